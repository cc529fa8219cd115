"""One room: its pages, its ``Session``, and the rule that nothing is told until it is saved.

    lobby --start--> playing --a win--> result --each person, by "again"--> lobby

A room has no clock, socket or file of its own. It is given the time, a store and a generator, so
a test can play a whole evening in a moment. Nothing here awaits, so changes cannot interleave.
The game's time runs only while somebody with a seat is there.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from random import Random

import attrs

from bedlam_rules import Phase, RuleError, deal
from bedlam_rules.hosting import HOST, Accept, Action, Call, Event, NextTurn, Sender, view
from bedlam_rules.playing import Session, Step
from bedlam_rules.server import seating
from bedlam_rules.server.notes import SeatNotes, notes_after
from bedlam_rules.server.options import (
    MOST_WATCHERS,
    SECONDS_TO_READ_RESULT,
    SECONDS_UNTIL_VACANT,
    Options,
)
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.saved import Person, Saved
from bedlam_rules.server.store import OvertakenError, Store

SECONDS_BETWEEN_SAVES = 1  # of the timer, when nothing else happens
MOST_EVENTS_KEPT = 100  # for a page that is behind
SEED_BITS = 128


@attrs.define(eq=False)
class Page:
    """One connection, and what it has yet to hear. It holds no views: it gets only the latest."""

    room: "Room"
    person: str | None  # their digest, which outlasts a change of seats; None for a watcher
    stood_in: bool = False  # whether a bot played for them before this page came
    events: deque[Event] = attrs.Factory(lambda: deque(maxlen=MOST_EVENTS_KEPT))
    refused: str | None = None
    closed: str | None = None  # the cause, once the room has done with it
    has_news: bool = True
    on_news: Callable[[], object] = lambda: None

    def wake(self) -> None:
        self.has_news = True
        self.on_news()


class Room:
    """Whoever calls a method must then see that ``tick`` is called at the ``deadline``."""

    def __init__(
        self, name: str, saved: Saved, store: Store, options: Options, rng: Random, now: float
    ) -> None:
        self.name, self.saved, self.options = name, saved, options
        self.pages: list[Page] = []
        self.ready_for_next_turn: set[str] = set()
        self._store, self._rng = store, rng
        self._session: Session | None = None  # while the game's time runs
        self._left_at = {it.digest: it.left_at or now for it in saved.people}
        self._ticked_at = self._saved_at = self._running_since = now

    # Who is here

    def seat_of(self, page: Page) -> int | None:
        """The page's place among the people; ``None`` for a watcher."""
        digests = [person.digest for person in self.saved.people]
        return digests.index(page.person) if page.person in digests else None

    def away(self, now: float) -> dict[int, float]:
        """How long each person has been without a page: for ever, if they have left."""
        return {
            seat: now - self._left_at[person.digest] if person.digest else inf
            for seat, person in enumerate(self.saved.people)
            if not person.digest or person.digest in self._left_at
        }

    def still_reading(self, now: float) -> list[Person]:
        """Those for whom the next game waits, as they are here and looking at the result."""
        result = self.saved.result
        if result is None or now >= result.ended_at + SECONDS_TO_READ_RESULT:
            return []
        return [it for it in self.present() if it.result_seat is not None]

    def present(self) -> list[Person]:
        """The people who have a page."""
        return [it for it in self.saved.people if it.digest and it.digest not in self._left_at]

    # Coming and going

    def join(self, name: str, token: str, now: float) -> Page:
        """Seat a newcomer. Joining again with the same token only brings them back."""
        self.tick(now)
        if seating.seat_of_token(self.saved, token) is None:
            self._commit(seating.join(self.saved, self.away(now), name, token), now)
        return self.enter(token, now)

    def claim(self, name: str, token: str, now: float) -> Page:
        """Give a person who is away their seat, under a new token."""
        self.tick(now)
        if seating.seat_of_token(self.saved, token) is None:
            away, grace = self.away(now), self.options.grace
            self._commit(seating.claim(self.saved, away, grace, name, token), now)
        return self.enter(token, now)

    def enter(self, token: str, now: float) -> Page:
        """Connect a person's page, in place of any other of theirs."""
        self.tick(now)
        seat = seating.seat_of_token(self.saved, token)
        if seat is None:
            raise RefusedError("unknown_token")
        person = self.saved.people[seat]
        if (back := seating.come_back(self.saved, seat, token)).people != self.saved.people:
            self._commit(back, now)
        for old in [it for it in self.pages if it.person == person.digest]:
            self._close(old, "replaced")
        self._left_at.pop(person.digest, None)
        page = Page(self, person.digest, stood_in=person.missed_play and self.saved.is_playing)
        self.pages.append(page)
        self.tick(now)
        self._tell()
        return page

    def watch(self, now: float) -> Page:
        """Connect a page that has no seat."""
        if sum(it.person is None for it in self.pages) >= MOST_WATCHERS:
            raise RefusedError("too_many_watchers")
        if self.saved.used is None:  # a big screen may open a room before anybody sits down
            self._commit(self.saved, now)
        page = Page(self, None)
        self.pages.append(page)
        return page

    def drop(self, page: Page, now: float) -> None:
        """A page has gone. Its person keeps their seat."""
        self.tick(now)
        if page not in self.pages:
            return
        self.pages.remove(page)
        if page.person:
            self._left_at[page.person] = now
            with suppress(RefusedError):
                self._commit(self.saved, now)
            self.tick(now)
            self._tell()

    def leave(self, page: Page, now: float) -> None:
        """Give up a seat for good."""
        self._commit(seating.leave(self.saved, self._seat(page)), now)
        self._close(page, "left")
        self.tick(now)
        self._tell()

    # Between games

    def configure(self, page: Page, players: int, level: str, bot: str, now: float) -> None:
        """Change the settings of the next game."""
        self._seat(page)
        self._commit(seating.configure(self.saved, self.away(now), players, level, bot), now)
        self._tell()

    def go_to_lobby(self, page: Page, now: float) -> None:
        """Take one person from the result to the lobby. The others go on reading it."""
        seat = self._seat(page)
        person = attrs.evolve(self.saved.people[seat], result_seat=None)
        self._commit(self.saved.with_person(seat, person), now)
        self._tell()

    def start(self, page: Page, now: float) -> None:
        """Deal a game, unless one is being played."""
        saved, is_in_lobby = self.saved, self.saved.people[self._seat(page)].result_seat is None
        if saved.is_playing:
            return
        if is_in_lobby and self.still_reading(now):
            raise RefusedError("early")
        seed = self._rng.getrandbits(SEED_BITS)
        people = [attrs.evolve(it, result_seat=None, missed_play=False) for it in saved.people]
        dealt = attrs.evolve(
            saved,
            people=tuple(people),
            game=saved.game + 1,
            state=deal(saved.theme, saved.players, seed=seed, level=saved.level),
            seconds_left=saved.theme.timer.seconds,
            notes=(SeatNotes(),) * saved.players,
            result=None,
            is_recorded=True,
        )
        self._commit(dealt, now, is_dealt=True)
        for behind in self.pages:
            behind.events.clear()  # the last game may have had other seats
        self.tick(now)
        self._tell()

    # Playing

    def act(self, page: Page, number: int, action: Action, now: float) -> None:
        """Take a person's action, unless it is against the rules."""
        seat = self._seat(page)
        person = attrs.evolve(self.saved.people[seat], number=number)
        self._submit(seat, action, self.saved.with_person(seat, person), now)

    def trade_for(self, page: Page, cards: Sequence[str], caller: int | None) -> Action:
        """What the main button comes to: taking an open call of that size, or else making one.

        The ``caller`` that the player chose comes first, then people, then the oldest call.
        """
        seat, saved = self._seat(page), self.saved
        calls = view(saved.state, None).calls if saved.state else ()
        fitting = [at for at, count in enumerate(calls) if count == len(cards) and at != seat]
        if not fitting:
            return Call(cards)

        def place_in_queue(at: int) -> tuple[bool, bool, int]:
            return at != caller, at in saved.bots, saved.notes[at].called_at

        return Accept(min(fitting, key=place_in_queue), cards)

    def be_ready_for_next_turn(self, page: Page, now: float) -> None:
        """The pause between turns ends early, once everyone who is here has read enough."""
        person, state = self.saved.people[self._seat(page)], self.saved.state
        if state is None or state.phase is not Phase.MOVED:
            raise RefusedError("late")
        self.ready_for_next_turn.add(person.digest)
        if all(it.digest in self.ready_for_next_turn for it in self.present()):
            self._submit(HOST, NextTurn(), self.saved, now)
        self._tell()

    def check_in_time(self, page: Page, game: int, turn: int, number: int | None) -> None:
        """Refuse what was meant for another turn, or has been taken once already."""
        person, state = self.saved.people[self._seat(page)], self.saved.state
        if number is not None and number <= person.number:
            raise RefusedError("resent")
        if state is None or (game, turn) != (self.saved.game, state.turn):
            raise RefusedError("late")

    # Time

    @property
    def is_running(self) -> bool:
        return self.saved.is_playing and bool(self.present())

    @property
    def deadline(self) -> float | None:
        """When ``tick`` next has work to do, if nothing else happens."""
        if not self.is_running:
            return min((it for it in self._lobby_changes() if it > self._ticked_at), default=None)
        if self._session is None:  # the last write failed
            return self._ticked_at + SECONDS_BETWEEN_SAVES
        due = self._session.deadline
        return min(inf if due is None else due, self._saved_at + SECONDS_BETWEEN_SAVES)

    def seconds_left(self, now: float) -> float:
        """Of the timer, the patience or the pause."""
        if self._session is None:
            return self.saved.seconds_left or 0
        return max(self._session.seconds_left - (now - self._ticked_at), 0)

    def tick(self, now: float) -> None:
        """Do what is due. If that cannot be saved, the game waits and tries again."""
        if any(self._ticked_at < it <= now for it in self._lobby_changes()):
            self._tell()
        self._ticked_at = now
        if not self.is_running:
            self._session = None
            return
        session = self._session or self._resume(now)
        steps = session.advance(now)
        saved = self._noting(steps, self.saved, are_by_clock=True)
        bots = self._seats_for_bots(now)
        for seat in bots ^ saved.bots:
            session.set_bot(seat, saved.bot if seat in bots else None)
        is_timer_due = now >= self._saved_at + SECONDS_BETWEEN_SAVES
        if steps or bots != saved.bots or is_timer_due:
            with suppress(RefusedError):
                self._commit(attrs.evolve(saved, bots=bots), now, steps)

    def _lobby_changes(self) -> list[float]:
        """The moments at which waiting alone changes what the lobby offers."""
        if self.saved.is_playing:
            return []
        moments = [left_at + SECONDS_UNTIL_VACANT for left_at in self._left_at.values()]
        if self.saved.result:
            moments.append(self.saved.result.ended_at + SECONDS_TO_READ_RESULT)
        return moments

    def _seats_for_bots(self, now: float) -> frozenset[int]:
        # When a whole party comes back, the first to arrive does not set bots on the rest.
        seconds_running = now - self._running_since
        absent = [
            seat
            for seat, seconds in self.away(now).items()
            if seconds == inf or min(seconds, seconds_running) >= self.options.grace
        ]
        return frozenset([*absent, *range(len(self.saved.people), self.saved.players)])

    def _resume(self, now: float) -> Session:
        saved, options = self.saved, self.options
        assert saved.state is not None
        if saved.session:
            self._session = Session.from_data(saved.session, now=now)
        else:
            self._session = Session(
                saved.state,
                seed=self._rng.getrandbits(SEED_BITS),
                now=now,
                seconds_left=saved.seconds_left,
                pause=options.pause,
                patience=options.patience,
                courtesy=options.courtesy,
            )
        self._running_since = now
        return self._session

    # Saving, and telling

    def _submit(self, sender: Sender, action: Action, saved: Saved, now: float) -> None:
        if self._session is None:
            raise RefusedError("not_saved" if saved.is_playing else "wrong_phase")
        try:
            steps = [self._session.submit(sender, action)]
        except RuleError as error:
            raise RefusedError(error.code) from None
        self._commit(self._noting(steps, saved, are_by_clock=False), now, steps)

    def _noting(self, steps: Sequence[Step], saved: Saved, *, are_by_clock: bool) -> Saved:
        """Take note of what the steps did to each seat."""
        if not steps or saved.state is None:
            return saved
        people_playing = set(range(saved.players)) - saved.bots
        notes = notes_after(saved.notes, saved.state, steps, people_playing if are_by_clock else ())
        for seat, person in enumerate(saved.people):
            if seat in saved.bots and any(step.sender == seat for step in steps):
                saved = saved.with_person(seat, attrs.evolve(person, missed_play=True))
        return attrs.evolve(saved, notes=notes)

    def _commit(
        self, saved: Saved, now: float, steps: Sequence[Step] = (), *, is_dealt: bool = False
    ) -> None:
        """Save, then tell. If the write fails, the room stays as it was last saved."""
        saved = self._up_to_date(saved, now)
        try:
            saved = self._store.save(self.name, saved, now, steps, is_dealt=is_dealt)
        except RefusedError as error:
            self._session = None
            if isinstance(error, OvertakenError):  # the pages will come back, to a fresh copy
                for page in list(self.pages):
                    self._close(page, error.cause)
                self._left_at = {it.digest: now for it in self.saved.people}
            raise
        self.saved, self._saved_at = saved, now
        connected = {page.person for page in self.pages}
        self._left_at = {
            it.digest: self._left_at.get(it.digest, now)
            for it in saved.people
            if it.digest not in connected
        }
        if saved.state is None or saved.state.phase is not Phase.MOVED:
            self.ready_for_next_turn.clear()
        if not saved.is_playing:
            self._session = None
        elif saved.session and any(isinstance(step.action, NextTurn) for step in steps):
            # Restoring drops the session's own record, so a long game takes no more memory.
            self._session = Session.from_data(saved.session)
        if steps:
            self._tell([event for step in steps for event in step.events])

    def _up_to_date(self, saved: Saved, now: float) -> Saved:
        """Add what is kept outside ``saved`` between writes: the session, and who is away."""
        for seat, person in enumerate(saved.people):
            if person.left_at != (left_at := self._left_at.get(person.digest)):
                saved = saved.with_person(seat, attrs.evolve(person, left_at=left_at))
        if session := self._session:
            saved = attrs.evolve(
                saved,
                state=session.state,
                seconds_left=session.seconds_left,
                session=session.to_data(),
            )
            if session.state.winners:
                return saved.finished(now)
        return saved

    def _seat(self, page: Page) -> int:
        seat = self.seat_of(page)
        if seat is None:
            raise RefusedError("watching")
        return seat

    def _close(self, page: Page, cause: str) -> None:
        if page in self.pages:
            self.pages.remove(page)
        page.closed = cause
        page.wake()

    def _tell(self, events: Sequence[Event] = ()) -> None:
        for page in self.pages:
            page.events.extend(events)
            page.wake()
