"""What a parent app tells the game, and is told by it: who a player is, and who has won."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from inspect import isawaitable
from threading import RLock
from typing import TypeAlias, TypeVar, cast

import attrs
from starlette.concurrency import run_in_threadpool

from bedlam_rules.base import check_type
from bedlam_rules.hosting import Record
from bedlam_rules.server.limits import log
from bedlam_rules.server.store import Store

SECONDS_UNTIL_RETRY = 60  # of an ``on_game_over`` that has failed

_Given = TypeVar("_Given")
_Answer = TypeVar("_Answer")
Hook: TypeAlias = Callable[[_Given], _Answer | Awaitable[_Answer]]


@attrs.frozen
class Player:
    """A user of your app. Seats belong to the ``id``, and other players see only the ``name``."""

    id: str | int
    name: str

    def __attrs_post_init__(self) -> None:
        check_type(self.id, str | int, "a Player's id is stored, so pass str(id) for a UUID")
        check_type(self.name, str, "that is a Player's name")


@attrs.frozen
class GameResult:
    """A finished game. ``room`` and ``game`` together tell it from every other.

    ``players`` has, by seat, the id of the user who had it from the deal to the end, or ``None``.
    ``record.end.winners`` has the seats that won.
    """

    room: str
    game: int
    record: Record
    players: tuple[str | int | None, ...]


async def call(hook: Hook[_Given, _Answer], argument: _Given) -> _Answer:
    """Call a hook. One that is not async runs in a thread, so that no room waits for it."""
    answer = await run_in_threadpool(hook, argument)
    return cast(_Answer, await answer if isawaitable(answer) else answer)


class Herald:
    """Calls ``on_game_over`` for each game that the store lists as untold, until that succeeds."""

    def __init__(self, store: Store, hook: Hook[GameResult, object] | None, lock: RLock) -> None:
        self._store, self._hook, self._lock = store, hook, lock
        self._calls: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._retry_at: dict[tuple[str, int], float] = {}

    def start_calls(self) -> list[asyncio.Task[None]]:
        """Start the calls that are due, and give them."""
        with self._lock:
            return [
                self._start(game)
                for game in self._store.untold
                if game not in self._calls and self._retry_at.get(game, 0) <= time.monotonic()
            ]

    def _start(self, game: tuple[str, int]) -> asyncio.Task[None]:
        task = self._calls[game] = asyncio.create_task(self._tell(*game))
        task.add_done_callback(lambda _: self._calls.pop(game))
        return task

    async def _tell(self, room: str, game: int) -> None:
        try:
            with self._lock:
                record, players = self._store.record(room, game), self._store.untold[room, game]
            assert self._hook is not None
            assert record is not None
            await call(self._hook, GameResult(room, game, record, players))
            with self._lock:
                self._store.mark_told(room, game)
        except Exception:
            log.exception("on_game_over has failed, and will be called again for that game")
            self._retry_at[room, game] = time.monotonic() + SECONDS_UNTIL_RETRY
        else:
            self._retry_at.pop((room, game), None)
