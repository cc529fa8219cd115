"""One room: its ``Session``, its time, and the rule that nothing is told until it is saved.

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

import attrs

from bedlam_rules import Phase, RuleError
from bedlam_rules.hosting import Action, Event, NextTurn, Sender, TimeUp
from bedlam_rules.playing import Session, Step
from bedlam_rules.server.limits import (
    SECONDS_TO_READ_RESULT,
    SECONDS_UNTIL_VACANT,
    Options,
    RefusedError,
)
from bedlam_rules.server.saved import Person, SavedRoom, notes_after
from bedlam_rules.server.seating import Presence, let_in, news_of_seats
from bedlam_rules.server.store import OvertakenError, Store

MOST_EVENTS_KEPT = 100  # for a page that is behind


@attrs.define(eq=False)
class Page:
    """One connection, and what it has yet to hear. It holds no views: it gets only the latest."""

    room: "Room"
    digest: str | None  # of its token, which outlasts a change of seats; None for a watcher
    stood_in: bool = False  # whether a bot played for them before this page came
    events: deque[Event] = attrs.Factory(lambda: deque(maxlen=MOST_EVENTS_KEPT))
    notices: deque[str] = attrs.Factory(lambda: deque(maxlen=MOST_EVENTS_KEPT))  # about seats
    refused: str | None = None
    closed: str | None = None  # the cause, once the room has done with it
    has_news: bool = True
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
        self._pages.append(page)
        if page.digest:
            self.digests |= {page.digest}
            self.left_at.pop(page.digest, None)

    def remove(self, page: Page, now: float) -> None:
        self._pages.remove(page)
        if page.digest:
            self.digests -= {page.digest}
            self.left_at[page.digest] = now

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


SECONDS_BETWEEN_TICKS = 1  # at most, so that a bot stands in on time and a failed write is retried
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
        self.ready_for_next_turn: set[str] = set()
        self.done_swapping: set[str] = set()  # as above, these are people's digests
        self.cannot_save = False  # whether the last write failed
        self._store, self._rng = store, rng
        self._session: Session | None = None  # while the game's time runs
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

    # Time

    @property
    def is_running(self) -> bool:
        return self.saved.is_playing and (bool(self.present()) or self._is_anyone_waiting())

    @property
    def deadline(self) -> float | None:
        """When ``tick`` next has work to do, if nothing else happens."""
        if not (self.is_running or self._is_anyone_waiting()):
            return min((at for at in self._lobby_changes() if at > self._ticked_at), default=None)
        if self._session is None:  # the last write failed, or someone is waiting in the lobby
            return self._ticked_at + SECONDS_BETWEEN_TICKS
        due = self._session.deadline
        return min(inf if due is None else due, self._ticked_at + SECONDS_BETWEEN_TICKS)

    def seconds_left(self, now: float) -> float:
        """Of the timer, the patience or the pause."""
        if self._session is None:
            return self.saved.seconds_left or 0
        return max(self._session.seconds_left - (now - self._ticked_at), 0)

    def tick(self, now: float) -> None:
        """Do what is due. If that cannot be saved, the game waits and tries again."""
        if any(self._ticked_at < at <= now for at in self._lobby_changes()):
            self.pages.tell()
        self._ticked_at = now
        if not self.is_running:
            self._session = None
            if not self.saved.is_playing and let_in(self.saved, self.presence(now)) != self.saved:
                with suppress(RefusedError):
                    self.commit(self.saved, now)
            return
        session = self._session or self._resume(now)
        steps = session.advance(now)
        saved = _noting(steps, self.saved, are_by_clock=True)
        are_bots_due = self._seats_for_bots(saved, now) != saved.bots
        is_timer_due = now >= self._saved_at + SECONDS_BETWEEN_SAVES
        if steps or are_bots_due or is_timer_due or self.cannot_save:
            with suppress(RefusedError):
                self.commit(saved, now, steps)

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

    def _resume(self, now: float) -> Session:
        saved, options = self.saved, self.options
        assert saved.state is not None
        if saved.session:
            self._session = Session.from_data(saved.session, now=now)
        else:
            self._session = Session(
                saved.state,
                seed=self.new_seed(),
                now=now,
                seconds_left=saved.seconds_left,
                pause=options.pause,
                patience=options.patience,
                courtesy=options.courtesy,
            )
        self._running_since = now
        return self._session

    # Saving, and telling

    def submit(self, sender: Sender, action: Action, saved: SavedRoom, now: float) -> None:
        """Take an action unless it is against the rules, and commit it along with ``saved``."""
        try:
            steps = [self._running_session().submit(sender, action)]
        except RuleError as error:
            raise RefusedError(error.code) from None
        self.commit(_noting(steps, saved, are_by_clock=False), now, steps)

    def run_down_the_timer(self, now: float) -> None:
        """End the swapping now. The bots first have all their chances, so nobody gains by it."""
        session, steps = self._running_session(), list[Step]()
        while session.deadline is not None:
            latest = session.advance(session.deadline)
            steps += latest
            if _has_time_up(latest):
                break
        self._session = Session.from_data(session.to_data(), now=now)  # back to the real time
        self.commit(_noting(steps, self.saved, are_by_clock=True), now, steps)

    def _running_session(self) -> Session:
        if self._session is None:
            raise RefusedError("not_saved" if self.saved.is_playing else "wrong_phase")
        return self._session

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
        self.saved, self._saved_at = saved, now
        if saved.state is None or saved.state.phase is not Phase.MOVED:
            self.ready_for_next_turn.clear()
        if _has_time_up(steps):
            self.done_swapping.clear()
        if not saved.is_playing:
            self._session = None
        elif saved.session and _starts_turn(steps):
            # Restoring drops the session's own record, so a long game takes no more memory.
            self._session = Session.from_data(saved.session)
        if steps or notices or self.cannot_save:
            self.cannot_save = False
            self.pages.tell([event for step in steps for event in step.events], notices)

    def _go_back_to_last_save(self, error: RefusedError, now: float) -> None:
        self._session = None
        if isinstance(error, OvertakenError):  # the pages will come back, to a fresh copy
            for page in self.pages:
                self.pages.close(page, error.cause, now)
        elif not self.cannot_save:
            self.cannot_save = True
            self.pages.tell()  # so that their clocks stop too

    def _up_to_date(self, saved: SavedRoom, now: float, *, starts_turn: bool) -> SavedRoom:
        """Add what is kept outside ``saved`` between writes, and seat whoever may now sit down."""
        session = self._session
        if session:
            saved = attrs.evolve(saved, state=session.state, seconds_left=session.seconds_left)
            if session.state.winners:
                saved = saved.finished(now)
        if starts_turn or not saved.is_playing:
            saved = let_in(saved, self.pages.presence(saved.people, now))
        for seat, person in enumerate(saved.people):
            left_at = self.pages.went_at(person)
            seen = saved.arrivals if left_at is None else person.last_arrival_seen
            if (left_at, seen) != (person.left_at, person.last_arrival_seen):
                person = attrs.evolve(person, left_at=left_at, last_arrival_seen=seen)
                saved = saved.with_person(seat, person)
        if session and saved.is_playing:
            bots = self._seats_for_bots(saved, now)
            for seat in bots ^ saved.bots:
                session.set_bot(seat, saved.bot if seat in bots else None)
            saved = attrs.evolve(saved, bots=bots, session=session.to_data())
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
