"""``bedlam-rules serve`` on one core, with rooms of four who play at a quick person's pace."""

import asyncio
import gc
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import attrs
from websockets.asyncio.client import ClientConnection, connect

from bedlam_rules.server.limits import MOST_OPEN_ROOMS
from benchmarks.release import ROOT, importing_from, release
from benchmarks.timing import show

SEATS = 4
ROOMS_COMPARED = 150  # which 1.2.0 can carry too
SECONDS_TO_ARRIVE = 30  # the rooms open over a turn, so that their timers do not end together
SPELLS, SECONDS_IN_A_SPELL = 5, 15
# Bedlam on a short board, so that games end and others are dealt while it is measured.
THEME = 'name = "Short"\nextends = "bedlam"\n[board]\nlength = 3\n'
SECONDS_TO_READ, SECONDS_FOR_A_CARD, SECONDS_AT_TIME_UP = 0.7, 0.45, 3
CARDS_IN_A_TRADE = 3


class Player:
    """Trades its spare cards by the main button, and times each reply."""

    def __init__(self, socket: ClientConnection, replies: list[float], seed: int) -> None:
        self.socket, self.replies, self.rng = socket, replies, Random(seed)
        self.latest: dict[str, Any] = {}
        self.number, self.sent_at = 0, 0.0

    async def listen(self) -> None:
        async for text in self.socket:
            message = json.loads(text)
            if "beat" in message:
                await self.send(ready=True)
                continue
            if self.sent_at and (message["number"] == self.number or message["refused"]):
                self.replies.append(perf_counter() - self.sent_at)
                self.sent_at = 0
            self.latest = message
            await self.send(ready=True)

    async def play(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_TO_READ)
            view = self.latest.get("view")
            if view is None:
                await self.send(start=True)
            elif view["phase"] == "swapping":
                await self.trade()
            else:
                await asyncio.sleep(SECONDS_AT_TIME_UP)
                if view["winners"]:
                    await self.send(again=True)
                else:
                    await self.send(next=True, game=self.latest["game"], turn=view["turn"])

    async def trade(self) -> None:
        """Pick as many cards as someone offers. If nobody does, make an offer and let it stand."""
        view = self.latest["view"]
        sizes = [it for seat, it in enumerate(view["calls"]) if it and seat != view["seat"]]
        if view["own_call"] and not sizes:
            return
        count = self.rng.choice(sizes) if sizes else self.rng.randint(1, CARDS_IN_A_TRADE)
        await asyncio.sleep(SECONDS_FOR_A_CARD * count)
        seen = self.latest
        hand = seen["view"]["hands"][seen["seat"]]
        spares = [card for card in hand if card not in seen["matching"]]
        if seen["view"]["phase"] == "swapping" and len(spares) >= count and not self.sent_at:
            self.number, self.sent_at = self.number + 1, perf_counter()
            cards, turn = self.rng.sample(spares, count), seen["view"]["turn"]
            await self.send(trade=cards, game=seen["game"], turn=turn, number=self.number)

    async def send(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))


def rooms() -> None:
    """Print, spell by spell, how quickly a full host replies and what it uses. Linux only."""
    if sys.platform == "linux":
        head = ["seconds in", "trades a second", "median reply, ms", "99th percentile, ms"]
        head += ["the same for a bare ping, ms", "use of the core", "memory, MB", "games begun"]
        rows = [
            [str(at * SECONDS_IN_A_SPELL), *spell.figures()]
            for at, spell in enumerate(_run(ROOT, MOST_OPEN_ROOMS, SPELLS), 1)
        ]
        show(f"{MOST_OPEN_ROOMS} rooms of {SEATS}, on one core", head, rows)


def trades() -> None:
    """Print all the host's CPU time for each trade, beside that of 1.2.0. Linux only."""
    if sys.platform == "linux":
        with release() as earlier:
            old, new = (_run(root, ROOMS_COMPARED, 3) for root in (earlier, ROOT))
        costs = [
            1e6 * sum(it.busy for it in run) / sum(len(it.replies) for it in run)
            for run in (new, old)
        ]
        row = [*(f"{cost:.0f}" for cost in costs), f"{costs[0] / costs[1]:.2f}"]
        show(f"A trade, with {ROOMS_COMPARED} rooms", ["µs", "µs in 1.2.0", "ratio"], [row])


@attrs.frozen
class Spell:
    """What was measured in one spell. The times are in seconds."""

    replies: tuple[float, ...]
    pings: tuple[float, ...]
    busy: float
    megabytes: float
    games: int

    def figures(self) -> list[str]:
        times = [median(self.replies), _slowest_in_100(self.replies), _slowest_in_100(self.pings)]
        return [
            f"{len(self.replies) / SECONDS_IN_A_SPELL:.0f}",
            *(f"{1000 * it:.1f}" for it in times),
            f"{self.busy / SECONDS_IN_A_SPELL:.0%}",
            f"{self.megabytes:.0f}",
            str(self.games),
        ]


def _run(root: Path, count: int, spells: int) -> list[Spell]:
    import resource

    import uvloop

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # One process stands in for all the phones. Its own delays would be counted as the host's, so
    # it has a quick event loop, and does not pause to collect garbage.
    gc.disable()
    try:
        with _host(root) as (pid, address):
            return uvloop.run(_measure(pid, address, count, spells))
    finally:
        gc.enable()


@contextmanager
def _host(root: Path) -> Iterator[tuple[int, str]]:
    command = [sys.executable, "-m", "bedlam_rules", "serve", "short.toml", "--port", "0"]
    with TemporaryDirectory() as folder:
        Path(folder, "short.toml").write_text(THEME)
        with subprocess.Popen(
            command, cwd=folder, env=importing_from(root), stdout=subprocess.PIPE, text=True
        ) as host:
            try:
                assert host.stdout
                address = host.stdout.readline().split()[-1]
                os.sched_setaffinity(host.pid, {min(os.sched_getaffinity(0))})
                yield host.pid, f"{address.replace('http', 'ws')}socket"
            finally:
                host.terminate()


async def _measure(pid: int, address: str, count: int, spells: int) -> list[Spell]:
    players: list[Player] = []
    replies: list[float] = []
    pings: list[float] = []
    rows = []
    async with asyncio.TaskGroup() as group:
        tasks = []
        for _ in range(count):
            for player in await _open_room(address, replies, seed=len(players)):
                players.append(player)
                tasks += [group.create_task(player.listen()), group.create_task(player.play())]
            await asyncio.sleep(SECONDS_TO_ARRIVE / count)
        tasks.append(group.create_task(_ping(players, pings)))
        for _ in range(spells):
            replies.clear()
            pings.clear()
            busy_before, _ = _usage(pid)
            await asyncio.sleep(SECONDS_IN_A_SPELL)
            busy, megabytes = _usage(pid)
            games = sum(player.latest["game"] for player in players[::SEATS])
            rows.append(Spell(tuple(replies), tuple(pings), busy - busy_before, megabytes, games))
        for task in tasks:
            task.cancel()
    await asyncio.gather(*(player.socket.close() for player in players))
    return rows


async def _open_room(address: str, replies: list[float], seed: int) -> list[Player]:
    players, where = [], {"players": SEATS, "level": "main"}
    for seat in range(SEATS):
        socket = await connect(address, proxy=None, ping_interval=None)
        players.append(Player(socket, replies, seed + seat))
        await players[-1].send(name=f"Player {seat}", protocol=2, **where)
        where = {"room": json.loads(await socket.recv())["room"]}
    return players


async def _ping(players: list[Player], pings: list[float]) -> None:
    """A ping is answered by the web server alone, so it shows what is owed to the machine."""
    rng = Random(0)
    while True:
        pings.append(await (await rng.choice(players).socket.ping()))
        await asyncio.sleep(0.05)


def _slowest_in_100(times: Sequence[float]) -> float:
    return quantiles(times, n=100)[-1]


def _usage(pid: int) -> tuple[float, float]:
    """A process's CPU seconds so far, and its memory in megabytes."""
    nanoseconds = int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
    kilobytes = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])
    return nanoseconds / 1e9, kilobytes / 1000
