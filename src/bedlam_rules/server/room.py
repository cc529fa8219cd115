"""One room: its ``Session``, its time, and the rule that nothing is told until it is saved.

    lobby --start--> playing --a win--> result --each person, by "again"--> lobby

A room has no clock, socket or file of its own. It is given the time, a store and a generator, so
a test can play a whole evening in a moment. Nothing here awaits, so changes cannot interleave.
The game's time runs only while somebody with a seat is there.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from random import Random

import attrs

from bedlam_rules import Phase, RuleError
from bedlam_rules.hosting import Action, NextTurn, Sender, TimeUp
from bedlam_rules.playing import Session, Step
from bedlam_rules.server.notes import notes_after
from bedlam_rules.server.options import SECONDS_TO_READ_RESULT, SECONDS_UNTIL_VACANT, Options
from bedlam_rules.server.pages import Page, Pages
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.saved import Person, Saved
from bedlam_rules.server.store import OvertakenError, Store

SECONDS_BETWEEN_TICKS = 1  # at most, so that a bot stands in on time and a failed write is retried
SECONDS_BETWEEN_SAVES = 3  # of the timer, when nothing else happens
SEED_BITS = 128


class Room:
    """Whoever changes a room must then see that ``tick`` is called at the ``deadline``."""

    def __init__(
        self,
        name: str,
        saved: Saved,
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

    # Who is here

    def seat_of(self, page: Page) -> int | None:
        """The page's place among the people; ``None`` for a watcher."""
        digests = [person.digest for person in self.saved.people]
        return digests.index(page.person) if page.person in digests else None

    def check_seated(self, page: Page) -> int:
        """Give the page's seat, or refuse a watcher."""
        seat = self.seat_of(page)
        if seat is None:
            raise RefusedError("watching")
        return seat

    def present(self) -> list[Person]:
        return self.pages.present(self.saved.people)

    def away(self, now: float) -> dict[int, float]:
        return self.pages.away(self.saved.people, now)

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
        if any(self._ticked_at < it <= now for it in self._lobby_changes()):
            self.pages.tell()
        self._ticked_at = now
        if not self.is_running:
            self._session = None
            return
        session = self._session or self._resume(now)
        steps = session.advance(now)
        saved = _noting(steps, self.saved, are_by_clock=True)
        bots = self._seats_for_bots(now)
        for seat in bots ^ saved.bots:
            session.set_bot(seat, saved.bot if seat in bots else None)
        is_timer_due = now >= self._saved_at + SECONDS_BETWEEN_SAVES
        if steps or bots != saved.bots or is_timer_due or self.cannot_save:
            with suppress(RefusedError):
                self.commit(attrs.evolve(saved, bots=bots), now, steps)

    def _lobby_changes(self) -> list[float]:
        """The moments at which waiting alone changes what the lobby offers."""
        if self.saved.is_playing:
            return []
        moments = [left_at + SECONDS_UNTIL_VACANT for left_at in self.pages.left_at.values()]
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

    def submit(self, sender: Sender, action: Action, saved: Saved, now: float) -> None:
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
        self, saved: Saved, now: float, steps: Sequence[Step] = (), *, is_dealt: bool = False
    ) -> None:
        """Save, then tell the steps. If the write fails, the room stays as it was last saved."""
        saved = self._up_to_date(saved, now)
        try:
            saved = self._store.save(self.name, saved, now, steps, is_dealt=is_dealt)
        except RefusedError as error:
            self._go_back_to_last_save(error, now)
            raise
        self.saved, self._saved_at = saved, now
        self.pages.forget_all_but(saved.people)
        if saved.state is None or saved.state.phase is not Phase.MOVED:
            self.ready_for_next_turn.clear()
        if _has_time_up(steps):
            self.done_swapping.clear()
        if not saved.is_playing:
            self._session = None
        elif saved.session and any(isinstance(step.action, NextTurn) for step in steps):
            # Restoring drops the session's own record, so a long game takes no more memory.
            self._session = Session.from_data(saved.session)
        if steps or self.cannot_save:
            self.cannot_save = False
            self.pages.tell([event for step in steps for event in step.events])

    def _go_back_to_last_save(self, error: RefusedError, now: float) -> None:
        self._session = None
        if isinstance(error, OvertakenError):  # the pages will come back, to a fresh copy
            for page in self.pages:
                self.pages.close(page, error.cause, now)
        elif not self.cannot_save:
            self.cannot_save = True
            self.pages.tell()  # so that their clocks stop too

    def _up_to_date(self, saved: Saved, now: float) -> Saved:
        """Add what is kept outside ``saved`` between writes: the session, and who is away."""
        for seat, person in enumerate(saved.people):
            if person.left_at != (left_at := self.pages.left_at.get(person.digest)):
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


def _has_time_up(steps: Sequence[Step]) -> bool:
    return any(isinstance(step.action, TimeUp) for step in steps)


def _noting(steps: Sequence[Step], saved: Saved, *, are_by_clock: bool) -> Saved:
    """Take note of what the steps did to each seat."""
    if not steps or saved.state is None:
        return saved
    people_playing = set(range(saved.players)) - saved.bots
    notes = notes_after(saved.notes, saved.state, steps, people_playing if are_by_clock else ())
    for seat, person in enumerate(saved.people):
        if seat in saved.bots and any(step.sender == seat for step in steps):
            saved = saved.with_person(seat, attrs.evolve(person, missed_play=True))
    return attrs.evolve(saved, notes=notes)
