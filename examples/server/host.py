"""Hosts one game on a local socket. Run it again on the same journal to resume.

    python examples/server/host.py game.journal --players 4

The protocol is described in docs/hosting.md.
"""

import argparse
import asyncio
import json
import re
import secrets
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from journal import Journal

from bedlam_rules import Phase, RuleError, check_win, deal, load_theme
from bedlam_rules.hosting import (
    HOST,
    Action,
    ChooseBonus,
    Event,
    NextTurn,
    SaveError,
    Sender,
    TimeUp,
    dumps,
    loads,
    step,
    to_data,
    view,
)

ENVELOPE = re.compile(rb"(\d{1,15}) (\d{1,15}) (.*)", re.DOTALL)  # turn, message number, action
LONGEST_LINE = 2**16
MOST_UNREAD = 2**23  # bytes; a client that falls this far behind is dropped, and may reconnect


class Host:
    """Owns the state. Judging an action never awaits, so actions cannot interleave."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.seats: dict[int, asyncio.StreamWriter] = {}
        self.deadline = 0.0
        self.all_here, self.started, self.all_chosen = (asyncio.Event() for _ in range(3))

    async def run(self, wait: float, patience: float, pause: float) -> None:
        """Keep the time, from wherever the journal left off, until somebody wins."""
        await until(self.all_here, wait)
        self.deadline = monotonic() + self.journal.seconds_left
        self.started.set()
        for seat in list(self.seats):
            self.update(seat, [])
        while (state := self.journal.state).phase is not Phase.OVER:
            if state.phase is Phase.SWAPPING:
                await asyncio.sleep(self.deadline - monotonic())
                self.take(HOST, TimeUp())
            elif state.phase is Phase.BONUS:
                self.all_chosen.clear()
                await until(self.all_chosen, patience)
                for seat in self.journal.state.pending_bonuses:
                    self.take(seat, ChooseBonus())  # for a player who never chose: move forward
            else:
                await asyncio.sleep(pause)
                self.deadline = monotonic() + state.theme.timer.seconds
                self.take(HOST, NextTurn())

    def take(self, sender: Sender, action: Action) -> None:
        """Judge an action, save it, and then tell everyone."""
        after, events = step(self.journal.state, sender, action)
        self.journal.add(sender, action, after, self.seconds_left())
        for seat in list(self.seats):
            self.update(seat, events)
        if not after.pending_bonuses:
            self.all_chosen.set()

    def seconds_left(self) -> float:
        return max(self.deadline - monotonic(), 0)

    def update(self, seat: int, events: Sequence[Event]) -> None:
        message = {
            "events": [to_data(event) for event in events],
            "view": to_data(view(self.journal.state, seat)),
            "number": self.journal.numbers[seat],
            "seconds_left": self.seconds_left(),
        }
        send(self.seats[seat], message)

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Talk to one connection. Its token alone says which seat it speaks for."""
        try:
            token = (await asyncio.wait_for(reader.readline(), 10)).strip()
            tokens = enumerate(self.journal.tokens)
            seat = next(
                (at for at, it in tokens if secrets.compare_digest(it.encode(), token)), None
            )
            if seat is None:
                send(writer, {"refused": None, "code": "unknown_token", "why": "no such seat"})
            else:
                await self.seat_client(seat, reader, writer)
        except (OSError, ValueError):  # gone, silent, or with a first line that never ends
            pass
        finally:
            writer.close()

    async def seat_client(
        self, seat: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        if old := self.seats.get(seat):
            old.close()
        self.seats[seat] = writer
        if len(self.seats) == self.journal.state.players:
            self.all_here.set()
        if self.started.is_set():
            self.update(seat, [])
        await self.started.wait()
        while not reader.at_eof() and not writer.is_closing():
            try:
                line = await reader.readline()
            except ValueError:
                line = b"(too long)"
            if line.strip() and (refusal := self.judge(seat, line)):
                send(writer, refusal)
            await asyncio.sleep(0)  # a flood from one client must not hold up the timer

    def judge(self, seat: int, line: bytes) -> dict[str, object] | None:
        """Take a client's line, or say why not."""
        envelope = ENVELOPE.fullmatch(line)
        if envelope is None:
            return {"refused": None, "code": "malformed", "why": "send: TURN NUMBER ACTION"}
        turn, number = int(envelope[1]), int(envelope[2])
        if number <= self.journal.numbers[seat]:
            return {"refused": number, "code": "resent", "why": "count up from 1"}
        self.journal.numbers[seat] = number
        if turn != self.journal.state.turn:
            return {"refused": number, "code": "late", "why": "that is not this turn"}
        try:
            self.take(seat, loads(envelope[3], Action))
        except SaveError as error:
            return {"refused": number, "code": "malformed", "why": str(error)}
        except RuleError as error:
            return {"refused": number, "code": error.code, "why": str(error)}
        return None


def send(writer: asyncio.StreamWriter, message: object) -> None:
    if writer.transport.get_write_buffer_size() > MOST_UNREAD:
        writer.transport.abort()
    if not writer.is_closing():
        writer.write(json.dumps(message).encode() + b"\n")


async def until(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)


async def main(arguments: argparse.Namespace) -> None:
    path: Path = arguments.journal
    if not path.exists():
        # Whoever knows the seed knows every hand, so it is unguessable and is never stored.
        theme, seed = load_theme(arguments.theme), secrets.randbits(128)
        start = deal(theme, arguments.players, seed=seed, level=arguments.level)
        Journal.create(path, start, [secrets.token_hex(16) for _ in range(start.players)])
    journal = Journal(path)
    host = Host(journal)

    server = await asyncio.start_server(host.serve, "127.0.0.1", arguments.port, limit=LONGEST_LINE)
    print(f"port {server.sockets[0].getsockname()[1]}")
    for seat, token in enumerate(journal.tokens):
        print(f"seat {seat} token {token}", flush=True)
    await host.run(arguments.wait, arguments.patience, arguments.pause)

    saved = path.with_name(f"{path.name}.json")
    saved.write_text(dumps(journal.record()))
    print(f"won by seats {list(check_win(journal.state))}; the record is {saved}")
    server.close()
    for writer in host.seats.values():
        writer.close()
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others, timeout=2)  # lets the last messages go out


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Host one game on a local socket.")
    parser.add_argument("journal", type=Path, help="the save: resumed if it exists")
    parser.add_argument("--theme", default="bedlam")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--level", default="advanced")
    parser.add_argument("--port", type=int, default=0, help="by default, any that is free")
    parser.add_argument("--wait", type=float, default=120, help="seconds for players to connect")
    parser.add_argument("--patience", type=float, default=15, help="seconds to choose a bonus")
    parser.add_argument("--pause", type=float, default=3, help="seconds between turns")
    try:
        asyncio.run(main(parser.parse_args()))
    except (OSError, ValueError) as error:
        sys.exit(f"cannot host: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped; run the same command to resume")
