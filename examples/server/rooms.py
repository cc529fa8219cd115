"""A room: its people, its ``Session``, and the rule that nothing is told until it is saved.

Nothing here awaits in the middle of a change, so changes cannot interleave.
"""

import asyncio
import logging
import secrets
import sqlite3
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from math import inf
from time import monotonic
from typing import Any

import attrs
from store import Person, Saved, Store

from bedlam_rules import RuleError, State, deal
from bedlam_rules.hosting import Action, Event
from bedlam_rules.playing import Session, Step

log = logging.getLogger("bedlam.host")


class RefusedError(Exception):
    """A page's request is refused. Its one argument is an ``ErrorCode``, or a code of our own."""


@attrs.frozen
class Options:
    """Waits are in seconds. ``grace`` is how long a seat is empty before a bot stands in."""

    bot: str
    pause: float
    patience: float
    grace: float


@attrs.define
class Mailbox:
    """What one page has yet to hear. It holds no views: the page gets only the latest."""

    events: deque[Event] = attrs.Factory(lambda: deque(maxlen=100))
    refused: str | None = None
    has_news: asyncio.Event = attrs.Factory(asyncio.Event)
    is_replaced: bool = False


class Room:
    """Its clock runs only while somebody is there."""

    def __init__(self, name: str, saved: Saved, store: Store, options: Options) -> None:
        self.name, self.saved, self.store, self.options = name, saved, store, options
        self.pages: dict[int, Mailbox] = {}
        self.session: Session | None = None
        self.bots: set[int] = set()
        self.left_at = dict.fromkeys(range(len(saved.people)), monotonic())
        self._saved_at = monotonic()
        self._timer: asyncio.TimerHandle | None = None

    def seat_of(self, token: str) -> int | None:
        """A token alone says which seat a connection speaks for."""
        people = enumerate(self.saved.people)
        return next(
            (at for at, it in people if secrets.compare_digest(it.digest, _digest(token))), None
        )

    def join(self, name: str) -> str:
        """Give a newcomer the next seat, even from a bot in the middle of a game, and a token."""
        if len(self.saved.people) == self.saved.players:
            raise RefusedError("no_room")
        token = secrets.token_urlsafe(16)
        self._commit(people=(*self.saved.people, Person(name, _digest(token))))
        return token

    def enter(self, seat: int) -> Mailbox:
        """Connect a page, in place of any other for that seat."""
        if old := self.pages.get(seat):
            old.is_replaced = True
            old.has_news.set()
        self.pages[seat] = Mailbox()
        self.left_at.pop(seat, None)
        self.tick()
        self._tell(())
        return self.pages[seat]

    def leave(self, seat: int, page: Mailbox) -> None:
        """Disconnect a page. If it was the last, the game waits."""
        if self.pages.get(seat) is page:
            self.tick()
            del self.pages[seat]
            self.left_at[seat] = monotonic()
            self._tell(())
            if not self.pages:
                with suppress(RefusedError):
                    self._commit()
                self.session = None

    def start(self) -> None:
        """Deal a game, unless one is being played."""
        saved = self.saved
        if saved.state is None or saved.state.winners:
            # Whoever knows the seed knows every hand, so it is unguessable and is never stored.
            state = deal(saved.theme, saved.players, seed=secrets.randbits(128), level=saved.level)
            self.session = None
            self._commit(state=state, game=saved.game + 1, seconds_left=None)
            self.tick()
            self._tell(())

    def act(self, seat: int, game: int, turn: int, number: int, action: Action) -> None:
        """Take a person's action, unless it is late, sent twice or against the rules."""
        self.tick()
        people = list(self.saved.people)
        if number <= people[seat].number:
            raise RefusedError("resent")
        if self.session is None or (game, turn) != (self.saved.game, self.session.state.turn):
            raise RefusedError("late")
        try:
            step = self.session.submit(seat, action)
        except RuleError as error:
            raise RefusedError(error.code) from None
        people[seat] = attrs.evolve(people[seat], number=number)
        self._commit([step], people=tuple(people))
        self.tick()

    def tick(self) -> None:
        """Do what is due, and arrange to be called again."""
        if self._timer:
            self._timer.cancel()
        if not self.pages or self.saved.state is None:
            return
        now, session = monotonic(), self.session or self._resume(self.saved.state)
        steps = session.advance(now)
        away = {at for at, since in self.left_at.items() if now - since >= self.options.grace}
        bots = away | set(range(len(self.saved.people), self.saved.players))
        for seat in bots ^ self.bots:
            session.set_bot(seat, self.options.bot if seat in bots else None)
        self.bots, wait = bots, 1.0
        with suppress(RefusedError):
            if steps or (session.deadline and now - self._saved_at > 1):  # the timer is saved too
                self._commit(steps)
            wait = min((session.deadline or inf) - now, wait)
        self._timer = asyncio.get_running_loop().call_later(wait, self.tick)

    def _resume(self, state: State) -> Session:
        self.bots = set()
        self.session = Session(
            state,
            seed=secrets.randbits(128),
            now=monotonic(),
            seconds_left=self.saved.seconds_left,
            pause=self.options.pause,
            patience=self.options.patience,
        )
        return self.session

    def _commit(self, steps: Sequence[Step] = (), **changes: Any) -> None:
        """Save, then tell. If the write fails, the game goes back to what was last saved."""
        if self.session:
            changes |= {"state": self.session.state, "seconds_left": self.session.seconds_left}
        saved = attrs.evolve(self.saved, **changes)
        try:
            self.store.save(self.name, saved, steps)
        except sqlite3.Error as error:
            log.error("cannot save, so the game is waiting: %s", error)
            self.session = None
            raise RefusedError("not_saved") from None
        self.saved, self._saved_at = saved, monotonic()
        if steps:
            self._tell([event for step in steps for event in step.events])

    def _tell(self, events: Sequence[Event]) -> None:
        for page in self.pages.values():
            page.events.extend(events)
            page.has_news.set()


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
