"""One room: its game, its time, and the rule that nothing is told until it is saved.

    lobby --start--> playing --a win--> result --each person, by "again"--> lobby

A room has no clock, socket or file of its own. It is given the time, a store and a generator, so
a test can play a whole evening in a moment. Nothing here awaits, so changes cannot interleave.
The game's time runs only while somebody is there who has a seat, or is waiting for one.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

import attrs

from bedlam_rules import Phase, RuleError
from bedlam_rules.hosting import HOST, Action, Event, NextTurn, TimeUp, View
from bedlam_rules.playing import Step
from bedlam_rules.server.limits import (
    SECONDS_TO_READ_RESULT,
    SECONDS_UNTIL_VACANT,
    Options,
    RefusedError,
)
from bedlam_rules.server.saved import Person, SavedRoom, notes_after
from bedlam_rules.server.seating import Presence, let_in, news_of_seats
from bedlam_rules.server.store import OvertakenError, Store
from bedlam_rules.server.timed_game import TimedGame

MOST_EVENTS_KEPT = 100  # for a page that is behind


@attrs.define(eq=False)
class Page:
    """One connection, and what it has yet to hear. It is sent only the latest view."""

    room: "Room"
    digest: str | None  # of its token, which outlasts a change of seats; None for a watcher
    stood_in: bool = False  # whether a bot played for them before this page came
    events: deque[Event] = attrs.Factory(lambda: deque(maxlen=MOST_EVENTS_KEPT))
    notices: deque[str] = attrs.Factory(lambda: deque(maxlen=MOST_EVENTS_KEPT))  # about seats
    refused: RefusedError | None = None
    closed: str | None = None  # the cause, once the room has done with it
    last_table: tuple[View, dict[str, Any]] | None = None  # what it was last shown, and of which
    has_news: bool = True
    is_silent: bool = False  # whether it has stopped answering, and so counts as gone
    on_news: Callable[[], object] = lambda: None

    def wake(self) -> None:
        self.has_news = True
        self.on_news()


class Pages:
    """The pages of one room. ``left_at`` says, by digest, when each other token's page went.

    Nobody could come before the host ``started_at``, so that is not counted as time away.
    """

    def __init__(self, left_at: dict[str, float], started_at: float) -> None:
        self.left_at, self._started_at = left_at, started_at
        self.digests: frozenset[str] = frozenset()  # of the tokens that have a page
        self._pages: list[Page] = []

    def __iter__(self) -> Iterator[Page]:
        return iter(list(self._pages))  # a copy, so that a loop may close them

    def __len__(self) -> int:
        return len(self._pages)

    def add(self, page: Page) -> None:
        """Count a page as here: a new one, or one that had fallen silent."""
        if not page.is_silent:
            self._pages.append(page)
        page.is_silent = False
        if page.digest:
            self.digests |= {page.digest}
            self.left_at.pop(page.digest, None)

    def count_as_gone(self, page: Page, since: float) -> None:
        if page.digest and not page.is_silent:
            self.digests -= {page.digest}
            self.left_at[page.digest] = since
        page.is_silent = True

    def remove(self, page: Page, now: float) -> None:
        self.count_as_gone(page, now)
        self._pages.remove(page)

    def close(self, page: Page, cause: str, now: float) -> None:
        """Send a page away, and have it told why."""
        self.remove(page, now)
        page.closed = cause
        page.wake()

    def tell(self, events: Sequence[Event] = (), notices: Sequence[str] = ()) -> None:
        """Have every page sent an update."""
        for page in self._pages:
            page.events.extend(events)
            page.notices.extend(notices)
            page.wake()

    def has(self, person: Person) -> bool:
        return person.digest in self.digests or person.second_digest in self.digests

    def went_at(self, person: Person) -> float | None:
        """When the last page of a seat went; ``None`` while one is here."""
        if self.has(person):
            return None
        times = [self.left_at[digest] for digest in person.digests if digest in self.left_at]
        return max([*times, self._started_at])

    def presence(self, people: Sequence[Person], now: float) -> Presence:
        """Someone who has left for good has been away for ever."""
        if all(person.digest in self.digests for person in people):
            return Presence(self.digests, {})
        away = {
            seat: now - went_at if person.digest else inf
            for seat, person in enumerate(people)
            if (went_at := self.went_at(person)) is not None
        }
        return Presence(self.digests, away)

    def keep_to(self, saved: SavedRoom, now: float) -> None:
        """Send away each page whose token has ended, and forget when such pages went."""
        for page in self:
            if page.digest and not saved.knows(page.digest):
                self.close(page, saved.why_unknown(page.digest), now)
        self.left_at = {digest: at for digest, at in self.left_at.items() if saved.knows(digest)}


SECONDS_BETWEEN_TICKS = 1  # at most, while a bot may have to stand in, or a write be tried again
SECONDS_BETWEEN_SAVES = 3  # of the timer, when nothing else happens
SEED_BITS = 128


class Room:
    """Whoever changes a room must then see that ``tick`` is called at the ``deadline``."""

    def __init__(
        self,
        name: str,
        saved: SavedRoom,
        pages: Pages,
        store: Store,
        options: Options,
        rng: Random,
        now: float,
    ) -> None:
        self.name, self.saved, self.pages, self.options = name, saved, pages, options
        self.ready: set[int] = set()  # the seats that have had enough of the swapping or the pause
        self.cannot_save = False  # whether the last write failed
        self._store, self._rng = store, rng
        self._game: TimedGame | None = None  # while its time runs
        self._ticked_at = self._saved_at = self._running_since = now

    def new_seed(self) -> int:
        return self._rng.getrandbits(SEED_BITS)

    def draw_lots(self) -> list[int]:
        """Give each seat one of the first lanes."""
        return self._rng.sample(range(self.saved.players), self.saved.players)

    # Who is here

    def check_seated(self, page: Page) -> int:
        """Give the page's seat, or refuse a watcher."""
        seat = self.saved.seat_of(page.digest)
        if seat is None:
            raise RefusedError("watching")
        return seat

    def present(self) -> list[Person]:
        return list(filter(self.pages.has, self.saved.people))

    def presence(self, now: float) -> Presence:
        return self.pages.presence(self.saved.people, now)

    def _is_anyone_waiting(self) -> bool:
        return any(newcomer.digest in self.pages.digests for newcomer in self.saved.newcomers)

    def awaited(self) -> list[int]:
        """The seats that are not ready. Someone who is away is awaited until a bot stands in."""
        saved = self.saved
        return [at for at in range(len(saved.people)) if at not in saved.bots | self.ready]

    def _is_everyone_ready(self) -> bool:
        return bool(self.ready - self.saved.bots) and not self.awaited()

    # Time

    @property
    def is_stalled(self) -> bool:
        return self._game is not None and self._game.is_stalled

    @property
    def is_running(self) -> bool:
        is_anyone_here = any(map(self.pages.has, self.saved.people)) or self._is_anyone_waiting()
        return is_anyone_here and self.saved.is_playing

    @property
    def deadline(self) -> float | None:
        """When ``tick`` next has work to do, if nothing else happens."""
        if not (self.is_running or self._is_anyone_waiting()):
            return min((at for at in self._lobby_changes() if at > self._ticked_at), default=None)
        if self._game is None:  # the last write failed, or someone is waiting in the lobby
            return self._ticked_at + SECONDS_BETWEEN_TICKS
        if self._is_everyone_ready():
            return self._ticked_at
        due = self._game.deadline
        if due is not None and len(self.present()) == len(self.saved.people):
            return min(due, self._saved_at + SECONDS_BETWEEN_SAVES)
        return min(inf if due is None else due, self._ticked_at + SECONDS_BETWEEN_TICKS)

    def seconds_left(self, now: float) -> float:
        """Of the timer, the patience or the pause."""
        if self._game is None or self._game.is_stalled:
            return self.saved.seconds_left or 0
        return max(self._game.seconds_left - (now - self._ticked_at), 0)

    def tick(self, now: float) -> None:
        """Do what is due. If that cannot be saved, the game waits and tries again."""
        if any(self._ticked_at < at <= now for at in self._lobby_changes()):
            self.pages.tell()
        self._ticked_at = now
        if not self.is_running:
            self._game = None
            if not self.saved.is_playing and let_in(self.saved, self.presence(now)) != self.saved:
                with suppress(RefusedError):
                    self.commit(self.saved, now)
            return
        if self._game is None:
            self._game = TimedGame(self.saved, self.options, self.new_seed(), now)
            self._running_since = now
        steps = self._game.advance(now) or self._cut_the_wait_short(self._game, now)
        saved = _noting(steps, self.saved, are_by_clock=True)
        are_bots_due = self._seats_for_bots(saved, now) != saved.bots
        is_timer_due = now >= self._saved_at + SECONDS_BETWEEN_SAVES and not self.is_stalled
        if steps or are_bots_due or is_timer_due or self.cannot_save:
            with suppress(RefusedError):
                self.commit(saved, now, steps)

    def _cut_the_wait_short(self, game: TimedGame, now: float) -> Sequence[Step]:
        """Go on, if nobody wants to wait. A long timer takes several ticks to run down."""
        if game.is_stalled and (self.ready or self._is_anyone_waiting()):
            game.end_any_stall()
            self.pages.tell()
        if not self._is_everyone_ready():
            return ()
        if game.state.phase is Phase.MOVED:
            return [game.submit(HOST, NextTurn())]
        return game.hurry(now)

    def _lobby_changes(self) -> list[float]:
        """The moments at which waiting alone changes what the lobby offers."""
        if self.saved.is_playing:
            return []
        went = map(self.pages.went_at, self.saved.people)
        moments = [at + SECONDS_UNTIL_VACANT for at in went if at is not None]
        if self.saved.result:
            moments.append(self.saved.result.ended_at + SECONDS_TO_READ_RESULT)
        return moments

    def _seats_for_bots(self, saved: SavedRoom, now: float) -> frozenset[int]:
        # When a whole party comes back, the first to arrive does not set bots on the rest.
        seconds_running = now - self._running_since
        absent = [
            seat
            for seat, seconds in self.pages.presence(saved.people, now).away.items()
            if seconds == inf or min(seconds, seconds_running) >= self.options.grace
        ]
        return frozenset([*absent, *range(len(saved.people), saved.players)])

    # Saving, and telling

    def submit(self, seat: int, action: Action, number: int, now: float) -> None:
        """Take a person's action unless it is against the rules. ``number`` is theirs for it."""
        if self._game is None:
            raise RefusedError("not_saved" if self.saved.is_playing else "wrong_phase")
        try:
            step = self._game.submit(seat, action)
        except RuleError as error:
            raise RefusedError(error.code) from None
        if step.state.phase is not Phase.SWAPPING or self.saved.session is None:
            person = attrs.evolve(self.saved.people[seat], number=number)
            saved = self.saved.with_person(seat, person)
            self.commit(_noting([step], saved, are_by_clock=False), now, [step])
            return
        left = self._game.seconds_left
        try:
            self.saved = self._store.save_trade(self.name, self.saved, now, step, number, left)
        except RefusedError as error:
            self._go_back_to_last_save(error, now)
            raise
        self._saved_at = now
        self.pages.tell(step.events)

    def commit(
        self, saved: SavedRoom, now: float, steps: Sequence[Step] = (), *, is_dealt: bool = False
    ) -> None:
        """Save, then tell the steps. If the write fails, the room stays as it was last saved."""
        saved = self._up_to_date(saved, now, starts_turn=_starts_turn(steps))
        try:
            saved = self._store.save(self.name, saved, now, steps, is_dealt=is_dealt)
        except RefusedError as error:
            self._go_back_to_last_save(error, now)
            raise
        notices = list(news_of_seats(self.saved, saved))
        if notices or saved.newcomers != self.saved.newcomers:
            self.pages.keep_to(saved, now)
        has_other_bots = saved.bots != self.saved.bots
        self.saved, self._saved_at = saved, now
        if _has_time_up(steps) or _starts_turn(steps):
            self.ready.clear()
        if not saved.is_playing:
            self._game = None
        if steps or notices or self.cannot_save or (has_other_bots and self.ready):
            self.cannot_save = False
            self.pages.tell([event for step in steps for event in step.events], notices)

    def _go_back_to_last_save(self, error: RefusedError, now: float) -> None:
        self._game = None
        if isinstance(error, OvertakenError):  # the pages will come back, to a fresh copy
            for page in self.pages:
                self.pages.close(page, error.cause, now)
        elif not self.cannot_save:
            self.cannot_save = True
            self.pages.tell()  # so that their clocks stop too

    def _up_to_date(self, saved: SavedRoom, now: float, *, starts_turn: bool) -> SavedRoom:
        """Add what is kept outside ``saved`` between writes, and seat whoever may now sit down."""
        game = self._game
        if game:
            saved = attrs.evolve(saved, state=game.state, seconds_left=game.seconds_left)
            if game.state.winners:
                saved = saved.finished(now)
        if starts_turn or not saved.is_playing:
            saved = let_in(saved, self.pages.presence(saved.people, now))
        for seat, person in enumerate(saved.people):
            left_at = self.pages.went_at(person)
            seen = saved.arrivals if left_at is None else person.last_arrival_seen
            if (left_at, seen) != (person.left_at, person.last_arrival_seen):
                person = attrs.evolve(person, left_at=left_at, last_arrival_seen=seen)
                saved = saved.with_person(seat, person)
        if game and saved.is_playing:
            bots = self._seats_for_bots(saved, now)
            game.change_seats(to_bots=bots - saved.bots, to_people=saved.bots - bots)
            saved = attrs.evolve(saved, bots=bots, session=game.to_data(), trades=())
        return saved


def _starts_turn(steps: Sequence[Step]) -> bool:
    """A session stops at the start of a turn, so nothing has happened in it yet."""
    return bool(steps) and isinstance(steps[-1].action, NextTurn)


def _has_time_up(steps: Sequence[Step]) -> bool:
    return any(isinstance(step.action, TimeUp) for step in steps)


def _noting(steps: Sequence[Step], saved: SavedRoom, *, are_by_clock: bool) -> SavedRoom:
    """Take note of what the steps did to each seat."""
    if not steps or saved.state is None:
        return saved
    people_playing = set(range(saved.players)) - saved.bots
    notes = notes_after(saved.notes, saved.state, steps, people_playing if are_by_clock else ())
    for seat, person in enumerate(saved.people):
        if seat in saved.bots and any(step.sender == seat for step in steps):
            saved = saved.with_person(seat, attrs.evolve(person, missed_play=True))
    turns = saved.turns_by_people
    if turns is not None and _has_time_up(steps):
        turns = tuple(played + (seat in people_playing) for seat, played in enumerate(turns))
    return attrs.evolve(saved, notes=notes, turns_by_people=turns)
