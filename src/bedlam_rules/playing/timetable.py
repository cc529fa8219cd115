"""A session's time: when things fall due, and how long a call is left for people to accept."""

from collections import deque
from collections.abc import Collection, Container, Iterable, Sequence
from typing import NamedTuple

import attrs

from bedlam_rules.core import Phase, State
from bedlam_rules.hosting import HOST, Call, view
from bedlam_rules.playing.scheduler import Taken

LONGEST_WAIT = 10**12  # seconds, which is for ever; a longer one would run the clock off its scale


class Chance(NamedTuple):
    """A seat's chance to act. ``left`` is how many it has in this turn, counting this one."""

    due: float
    seat: int
    left: int


@attrs.define(kw_only=True)
class Timetable:
    """The clock of one session. ``timer``, ``patience`` and ``pause`` are the phases' lengths."""

    players: int
    chances: int  # for each seat in a turn
    timer: float
    patience: float
    pause: float
    now: float
    ends: float = attrs.field(init=False)
    to_come: deque[Chance] = attrs.field(init=False)

    def begin(self, phase: Phase, order: Sequence[int], seconds_left: float | None = None) -> None:
        """Start a phase now, with chances for the seats in this order.

        With ``seconds_left``, start part of the way through, and drop the chances that are past.
        """
        length = self._length_of(phase)
        if seconds_left is None or phase is Phase.OVER:
            seconds_left = length
        self.plan(self.now + seconds_left, order)
        if seconds_left < length:
            self.to_come = deque(chance for chance in self.to_come if chance.due > self.now)

    def plan(self, ends: float, order: Sequence[int]) -> None:
        """Set when the phase ends, and make these seats' chances the last ones before then.

        The timer has an equal slot for every chance of every player. A chance is in the middle of
        its slot, so that none falls at the very start or end.
        """
        ends = min(ends, self.now + LONGEST_WAIT)
        self.ends, self.to_come = ends, deque()
        slots = self.players * self.chances
        for at, seat in enumerate(order):
            to_go = len(order) - at
            due = ends - self.timer * (to_go - 0.5) / slots
            rounds_to_go = (to_go - 1) // self.players + 1
            self.to_come.append(Chance(due, seat, rounds_to_go))

    def next_due(self, seats: Container[int]) -> float:
        """Give the time when one of these seats next has a chance, or else the phase ends."""
        for chance in self.to_come if seats else ():
            if chance.seat in seats:
                return chance.due
        return self.ends

    def reach_next_chance(self, by: float) -> Chance | None:
        """Move the clock on to the next chance and give it, if it is due by this time."""
        if not self.to_come or self.to_come[0].due > by:
            return None
        chance = self.to_come.popleft()
        self.now = max(chance.due, self.now)
        return chance

    def _length_of(self, phase: Phase) -> float:
        lengths = {
            Phase.SWAPPING: self.timer,
            Phase.BONUS: self.patience,
            Phase.MOVED: self.pause,
            Phase.OVER: 0,
        }
        return lengths[phase]


@attrs.define
class Courtesy:
    """How long a call is left for people, and when each seat last made one."""

    seconds: float
    called_at: dict[int, float]

    def note_calls(self, steps: Iterable[Taken], now: float) -> None:
        """Note the time of any call among these steps."""
        for sender, action, _events, _state in steps:
            if sender is not HOST and isinstance(action, Call):
                self.called_at[sender] = now

    def left_for_people(self, state: State, bots: Collection[int], now: float) -> list[int]:
        """Give the seats whose calls are still young, and that some person could accept."""
        if not self.seconds or len(bots) == state.players:
            return []
        people = set(range(state.players)).difference(bots)
        return [
            seat
            for seat in callers(state)
            if people - {seat} and now < self.called_at[seat] + self.seconds
        ]


def callers(state: State) -> list[int]:
    """Give the seats that have an open call."""
    return [seat for seat, count in enumerate(view(state, None).calls) if count]
