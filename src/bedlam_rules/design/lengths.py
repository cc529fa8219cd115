"""Boards of another length."""

from contextlib import suppress

from bedlam_rules.base import ThemeError
from bedlam_rules.theme import LONGEST_LANE, Theme

_SHORTEST_LANE = 2


def resized(theme: Theme, length: int) -> Theme:
    """Give a theme a generated board, of the nearest length that its jumps allow."""
    for nearby in sorted(range(_SHORTEST_LANE, LONGEST_LANE + 1), key=lambda it: abs(it - length)):
        with suppress(ThemeError):
            return theme.replace(board={"length": nearby, "jumps": dict(theme.board.jumps)})
    return theme


def shortest_length(theme: Theme) -> int:
    """The fewest squares that leave room for a theme's jumps."""
    return resized(theme, _SHORTEST_LANE).board.length


def stretched(theme: Theme, taken: float, wanted: float) -> Theme:
    """Give the generated board that should take the minutes wanted, if this one takes those."""
    if not taken:  # under a timer so tiny that the minutes round to nothing
        return resized(theme, LONGEST_LANE)
    steps = min((theme.board.length - 1) * wanted / taken, LONGEST_LANE)
    return resized(theme, 1 + round(steps))
