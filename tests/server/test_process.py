"""The host as a process, spoken to in the messages of 1.1.0."""

import resource
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import httpx2
import pytest
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect

from tests.builders import BEDLAM
from tests.server.hosts import SERVE, Client, HostProcess

SLOW = BEDLAM.replace(timer={"seconds": 600})


@pytest.fixture
def table(folder):
    """Start a host, and a game of two people in it."""
    with ExitStack() as stack:

        def table(*options, theme=SLOW, **limits):
            host = HostProcess(theme, "--countdown", "0", *options, **limits)
            stack.callback(host.kill)
            host.client = partial(Client, stack, host)
            red = host.client(name="Red", players=2, level="main")
            blue = host.client(name="Blue", room=red.key["room"])
            red.send(start=True)
            for client in (red, blue):
                client.until(lambda it: "view" in it)
            return host, red, blue

        yield table
    assert "Traceback" not in "".join(path.read_text() for path in folder.glob("host.log"))


def test_late_resent_and_malformed_actions_are_refused_and_strangers_kept_out(table):
    host, red, blue = table()
    red.call()
    for action, envelope, code in [
        ({"type": "withdraw"}, {"number": 1}, "resent"),
        ({"type": "withdraw"}, {"turn": 2}, "late"),
        ({"type": "withdraw"}, {"game": 0}, "late"),
        ({"type": "withdraw"}, {"number": "2"}, "malformed"),
        ({"type": "dance"}, {}, "malformed"),
        ({"type": "time_up"}, {}, "not_allowed"),
    ]:
        red.act(action, **envelope)
        assert red.refusal()["code"] == code
    blue.act({"type": "accept", "caller": 0, "cards": blue.hand[:2]})
    assert blue.refusal() == {"code": "unequal_swap", "why": SLOW.phrase("refused_unequal_swap")}
    assert blue.last["view"]["hands"][0] is None

    room = red.key["room"]
    for hello, code in [
        ({"room": room, "token": "guess"}, "unknown_token"),
        ({"room": room, "name": "Third"}, "no_room"),
        ({"room": "nowhere", "name": "Lost"}, "no_room"),
        ({"name": "Crowd", "players": 99, "level": "main"}, "no_room"),
        ({}, "malformed"),
    ]:
        assert host.client(**hello).welcome["closed"] == code
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{host.port}/socket", origin="http://elsewhere.test", proxy=None
        ).__enter__()
    stored = b"".join(path.read_bytes() for path in Path().glob("games.sqlite*"))
    assert room.encode() in stored
    assert red.key["token"].encode() not in stored


def test_a_killed_host_resumes_mid_turn(table):
    host, red, _ = table()
    before = red.call(3)
    host.kill()
    host.start()
    again = host.client(**red.key)
    after = again.until(lambda it: "view" in it)
    assert (after["view"], after["number"]) == (before["view"], 1)
    assert after["seconds_left"] <= before["seconds_left"] + 0.5 < 600.5
    again.act({"type": "withdraw"}, number=1)
    assert again.refusal()["code"] == "resent"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_the_host_quietly_with_pages_open(table, stop):
    host, red, _ = table()
    red.call()
    with socket.create_connection(("127.0.0.1", host.port)) as unfinished:
        unfinished.sendall(b"GET / HTTP/1.1\r\n")
        host.process.send_signal(stop)
        assert host.process.wait(timeout=10) in (128 + stop, 128 + signal.SIGTERM)
    assert Path("host.log").read_text() == "stopped\n"


def test_a_failed_write_changes_nothing_and_play_goes_on_after_it(table):
    host, red, _ = table()
    other = sqlite3.connect("games.sqlite", isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    red.act({"type": "call", "cards": red.hand[:2]})
    assert red.refusal()["code"] == "not_saved"
    assert red.last["view"]["calls"] == [None, None]
    other.execute("ROLLBACK")
    red.call(1)
    host.kill()
    assert other.execute("SELECT count(*) FROM steps").fetchall() == [(1,)]
    other.close()
    host.start()
    assert host.client(**red.key).until(lambda it: True)["view"]["calls"] == [1, None]


@pytest.mark.slow
def test_1100_idle_connections_do_not_stop_a_host_that_may_open_1024_files(table):
    host, red, _ = table(most_files=1024)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 1500), limits[1]))
    with ExitStack() as idle:
        for _ in range(1100):
            idle.enter_context(socket.create_connection(("127.0.0.1", host.port)))
        red.call()
        assert "token" in welcome_of_a_page_that_retries(host)


def welcome_of_a_page_that_retries(host):
    for _ in range(40):
        with suppress(OSError, WebSocketException):
            return host.client(name="New", players=2, level="main").welcome
        time.sleep(0.5)
    pytest.fail("the host let nobody in")


def test_a_flood_does_not_leave_a_slow_reader_behind(table):
    _, red, blue = table()
    for number in range(1, 21):
        red.act({"type": "call", "cards": red.hand[: 1 + number // 20]}, number=number)
    red.until(lambda it: it["number"] == 20)
    heard = []
    blue.until(lambda it: heard.append(it) or it["view"]["calls"][0] == 2)
    assert len(heard) <= 2


@pytest.mark.release
def test_200_messages_wait_their_turn(table):
    _, red, _ = table("--grace", "600")  # or a bot in the silent seat would take the card
    for number in range(1, 201):
        red.act({"type": "call", "cards": red.hand[:1]}, number=number)
    assert red.until(lambda it: it["number"] > 1 or it["refused"])["number"] == 200


def test_a_host_header_that_a_stranger_could_have_chosen_is_refused(table):
    host, *_ = table("--public-url", "https://spiele.bücher.example/party")

    def answers(name):
        headers = {"Host": f"{name}:{host.port}", "Origin": f"http://{name}:{host.port}"}
        page = httpx2.get(host.address, headers=headers, trust_env=False)
        with socket.create_connection(("127.0.0.1", host.port)) as line:
            try:
                connect(
                    f"ws://{headers['Host']}/socket", sock=line, origin=headers["Origin"]
                ).__enter__().close()
            except InvalidStatus:
                return page.status_code, False
        return page.status_code, True

    ours = ["10.0.0.23", "[::1]", "localhost", "Den.local", socket.gethostname()]
    for name in [*ours, "spiele.xn--bcher-kva.example"]:
        assert answers(name) == (200, True), name
    for name in ("rebound.example", "localhost.example", f"{socket.gethostname()}.example"):
        assert answers(name) == (403, False), name


def test_a_page_that_loses_its_seat_to_another_is_told_so_even_if_it_is_behind(table):
    host, red, _ = table()
    red.act({"type": "call", "cards": red.hand[:1]})
    while not red.read()["view"]["calls"][0]:
        red.send(ready=True)
    again = host.client(**red.key)
    again.until(lambda it: "view" in it)
    red.act({"type": "withdraw"}, number=2)  # before it has said that it is ready
    assert red.read()["closed"] == "replaced"
    assert again.call(2)["number"] == 2


def test_a_bot_stands_in_for_a_player_until_they_return(table):
    host, red, blue = table("--grace", "0", theme=BEDLAM.replace(timer={"seconds": 6}))
    blue.socket.close()
    assert red.until(lambda it: it["view"]["calls"][1])["away"] == [1]
    back = host.client(**blue.key)
    back.until(lambda it: it["away"] == [])
    assert back.call(8)["number"] == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--database notes.txt", "cannot use notes.txt as the database: file is not a database"),
        ("--database other.db", "another program's database"),
        ("notes.txt", "notes.txt:1:"),
        ("gone.toml", "no such file"),
        ("--bot clever", "not a bot's name"),
        ("--public-url example.org", "needs a whole address"),
        ("--grace -1", "grace must be"),
    ],
)
def test_a_wrong_file_or_option_is_named_and_left_alone(folder, options, cause):
    Path("notes.txt").write_text("precious " * 100)
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE precious (it)")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = subprocess.run(
        [*SERVE, "--port", "0", *options.split()],
        capture_output=True,
        text=True,
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
