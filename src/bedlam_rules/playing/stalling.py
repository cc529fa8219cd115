"""The rule by which a game has stalled. Bot games, batches and sessions all go by it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, TypeVar

import attrs

from bedlam_rules.core import State, finish
from bedlam_rules.theme import Theme

if TYPE_CHECKING:
    from numpy.typing import NDArray

STALLED_AFTER = 100  # turns in a row in which no piece gets nearer the finish than it has been

Count = TypeVar("Count", int, "NDArray[Any]")
"""A number for one game, or an array of them for a batch."""


def idle_turns_after(idle_turns: Count, furthest: Iterable[Any], reached: Iterable[Any]) -> Count:
    """Count one more turn, or start again if some seat has ``reached`` beyond its ``furthest``."""
    gains = sum(now > before for before, now in zip(furthest, reached, strict=True))
    counted: Count = (idle_turns + 1) * (gains == 0)
    return counted


def is_stalled(theme: Theme, idle_turns: Count) -> Any:
    """A game with a turn limit never stalls, since it is sure to end."""
    return (idle_turns >= STALLED_AFTER) & (not theme.rules.turn_limit)


@attrs.frozen
class Stalling:
    """How far each piece of one game has ever got, and for how many turns none has got further."""

    furthest: tuple[int, ...]
    idle_turns: int = 0

    @classmethod
    def at(cls, state: State) -> Self:
        """Start counting from a position."""
        home = finish(state.theme)
        return cls(tuple(min(piece.progress, home) for piece in state.pieces))

    def after_turn(self, state: State) -> "Stalling":
        """Count a turn that has ended in this state."""
        reached = self.at(state).furthest
        idle_turns = idle_turns_after(self.idle_turns, self.furthest, reached)
        return Stalling(tuple(map(max, self.furthest, reached)), idle_turns)
