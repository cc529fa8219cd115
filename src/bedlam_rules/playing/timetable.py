"""When things fall due within one phase of a turn."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple


class Chance(NamedTuple):
    """A seat's chance to act. ``left`` is how many it has in this turn, counting this one."""

    due: float
    seat: int
    left: int


def spread(
    seats: Sequence[int], *, players: int, chances: int, seconds: float, ends: float
) -> deque[Chance]:
    """Give times to the last chances of a timer that runs out at ``ends``.

    The timer has an equal slot for every chance of every player. A chance is in the middle of its
    slot, so that none falls at the very start or end.
    """
    slots, timed = players * chances, deque[Chance]()
    for at, seat in enumerate(seats):
        to_go = len(seats) - at
        rounds_to_go = (to_go - 1) // players + 1
        timed.append(Chance(ends - seconds * (to_go - 0.5) / slots, seat, rounds_to_go))
    return timed
