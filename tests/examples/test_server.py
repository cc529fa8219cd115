"""The example host, as a real process with real sockets and a real timer."""

import asyncio
import json
import runpy
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from bedlam_rules import State, check_win, dump_theme
from bedlam_rules.design import TacticianBot
from bedlam_rules.hosting import (
    HOST,
    BonusUsed,
    Call,
    ChooseBonus,
    Record,
    Swapped,
    View,
    dumps,
    from_data,
    loads,
    replay,
    to_data,
    view,
)
from tests.builders import BEDLAM, ROOT, position

SERVER = ROOT / "examples/server"
Client = runpy.run_path(SERVER / "client.py")["Client"]
Journal = runpy.run_path(SERVER / "journal.py")["Journal"]
pytestmark = pytest.mark.usefixtures("folder")


def run(test):
    return asyncio.run(asyncio.wait_for(test, 120))


@asynccontextmanager
async def hosting(players, *options):
    """Start the host on game.journal, and give its process, port and tokens."""
    host = await asyncio.create_subprocess_exec(
        *(sys.executable, SERVER / "host.py", "game.journal", "--players", str(players), *options),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        port, *tokens = [
            (await host.stdout.readline()).split()[-1].decode() for _ in range(players + 1)
        ]
        yield host, int(port), tokens
    finally:
        with suppress(ProcessLookupError):
            host.kill()
        await host.wait()


@asynccontextmanager
async def connection(port, token):
    """Give a function that sends a line, if there is one, and reads the next message."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**24)
    writer.write(f"{token}\n".encode())

    async def exchange(line=None):
        writer.write(b"" if line is None else line + b"\n")
        return json.loads(await reader.readline())

    try:
        yield exchange
    finally:
        writer.close()


JUNK = [
    b"\xff\xfe hello",
    b'{"type": "withdraw"}',
    b'%d %d {"type": "call", "cards": ["Joker"]}',
    b'%d %d {"type": "time_up"}',
    b'%d %d {"type": "withdraw", "seat": 0}',
    b'%d %d {"type": "call", "cards": ["Clo',
    b"%d %d " + b"[" * 5000,
    b"%d %d " + b"x" * 200_000,
]


async def send_junk(port, token, codes):
    async with connection(port, token) as exchange:
        turn = (await exchange())["view"]["turn"]
        for number, junk in enumerate(JUNK, 1):
            answer = await exchange(junk % (turn, number) if b"%d" in junk else junk)
            while "code" not in answer:
                turn, answer = answer["view"]["turn"], await exchange()
            codes.append(answer["code"])


async def kill_mid_turn(host):
    """Hold the host still while reading its journal, so that the turn cannot end meanwhile."""
    while True:
        host.send_signal(signal.SIGSTOP)
        await asyncio.sleep(0.01)
        whole_lines = Path("game.journal").read_text().rpartition("\n")[0]
        if '"next_turn"' in whole_lines and '"call"' in whole_lines.rpartition('"time_up"')[2]:
            return host.kill()
        host.send_signal(signal.SIGCONT)
        await asyncio.sleep(0.05)


def test_eight_clients_finish_a_game_through_junk_a_disconnection_and_a_kill(monkeypatch):
    theme = BEDLAM.replace(timer={"seconds": 0.6}, board={"length": 9}, rules={"turn_limit": 6})
    Path("quick.toml").write_text(dump_theme(theme), encoding="utf-8")
    monkeypatch.setenv("BEDLAM_RULES_THEME_PATH", ".")
    options = ["--theme", "quick", "--pause", "0.05", "--patience", "0.2"]
    told = [[] for _ in range(7)]
    clients = [Client(TacticianBot(), 0.08, lines.append) for lines in told]
    codes = []

    async def game():
        async with hosting(8, *options) as (host, port, tokens):
            playing = [
                asyncio.create_task(it.play(port, token))
                for it, token in zip(clients, tokens, strict=False)
            ]
            await send_junk(port, tokens[7], codes)
            playing[0].cancel()
            await kill_mid_turn(host)
        with open("game.journal", "a") as journal:
            journal.write('{"sender": 3, "act')  # as a kill in the middle of a write would leave it
        killed = Journal(Path("game.journal")).record()
        async with hosting(8, *options, "--port", str(port), "--wait", "0.5") as (host, _, same):
            assert same == tokens
            playing[0] = clients[0].play(port, tokens[0])
            last_views = await asyncio.gather(*playing)
            assert await host.wait() == 0
        return killed, last_views

    killed, last_views = run(game())
    record = loads(Path("game.journal.json").read_bytes(), Record)
    played = list(replay(record))
    end = played[-1][0]
    assert check_win(end)
    assert last_views == [view(end, seat) for seat in range(7)]
    assert (record.start, record.steps[: len(killed.steps)]) == (killed.start, killed.steps)
    assert played[len(killed.steps) - 1][0].phase == "swapping"
    assert any(isinstance(events[0], Swapped) for _, events in played[len(killed.steps) :])
    assert {sender for sender, _ in record.steps} >= {HOST, *range(7)}
    assert all(action == ChooseBonus() for sender, action in record.steps if sender == 7)
    assert (len(codes), codes[0]) == (len(JUNK), "malformed")
    assert all(lines[-1].endswith("!") for lines in told)


def begin(state, seconds):
    """Write a journal that starts from a position of our choice."""
    data = to_data(state)
    data["theme"]["timer"]["seconds"] = seconds
    tokens = [f"token{seat}" for seat in range(state.players)]
    Journal.create(Path("game.journal"), from_data(data, State), tokens)


def test_a_late_resent_or_strangers_message_does_not_land():
    begin(position(players=2, turn=5), seconds=3600)
    call = dumps(Call("A")).encode()

    async def talk():
        async with hosting(2, "--wait", "0") as (_, port, tokens):
            async with connection(port, "guess") as exchange:
                assert (await exchange())["code"] == "unknown_token"
            async with connection(port, tokens[0]) as exchange:
                assert from_data((await exchange())["view"], View).hands[1] is None
                assert (await exchange(b"4 1 " + call))["code"] == "late"
                assert (await exchange(b'5 2 {"type": "time_up"}'))["code"] == "not_allowed"
                assert (await exchange(b"5 3 " + call))["events"][0]["type"] == "called"
        async with (
            hosting(2, "--wait", "0") as (_, port, tokens),
            connection(port, tokens[0]) as exchange,
        ):
            assert (await exchange())["number"] == 3
            assert (await exchange(b"5 3 " + call))["code"] == "resent"

    run(talk())
    assert Journal(Path("game.journal")).steps == [(0, Call("A"))]
    assert Path("game.journal").stat().st_mode & 0o077 == 0


def test_a_player_who_never_chooses_a_bonus_moves_forward():
    begin(position("AAAAGGGF", players=4, at=[16]), seconds=0.01)

    async def game():
        async with hosting(4, "--wait", "0", "--patience", "0.05") as (host, _, _):
            return await host.stdout.read()

    assert run(game()).startswith(b"won by seats [0]")
    record = loads(Path("game.journal.json").read_bytes(), Record)
    assert BonusUsed(0, None) in list(replay(record))[-1][1]


def test_the_client_program_plays_to_the_end():
    begin(position(players=2, turn_limit=1), seconds=0.5)

    async def game():
        async with hosting(2) as (_, port, tokens):
            command = [sys.executable, SERVER / "client.py", "--think", "0.05", str(port)]
            clients = [
                await asyncio.create_subprocess_exec(
                    *command, token, stdout=asyncio.subprocess.PIPE
                )
                for token in tokens
            ]
            return [((await it.communicate())[0], it.returncode) for it in clients]

    first, second = run(game())
    assert first == second
    assert (first[0].splitlines()[-1][-1:], first[1]) == (b"!", 0)
