"""Boards for the tuner to try: one pattern of squares, with the pictures passed round."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

from bedlam_rules.core import LONGEST_LANE, Theme, ThemeError

_SKETCHES = 400  # for each board that is tried in play
_NEAR = 6  # squares; pieces further apart than this seldom meet


def with_lanes(theme: Theme, lanes: Sequence[Sequence[str]]) -> Theme:
    """Give a theme another board, and keep the keys that setting ``lanes`` would drop."""
    jumps, most = dict(theme.board.jumps), theme.players.max
    return theme.replace(board={"lanes": lanes, "jumps": jumps}, players={"max": most})


def nearest_length(theme: Theme, length: int) -> int:
    """Give the nearest length of lane that the theme's jumps allow."""
    for nearby in sorted(range(2, LONGEST_LANE + 1), key=lambda it: abs(it - length)):
        with suppress(ThemeError):
            return theme.replace(
                board={"length": nearby, "jumps": dict(theme.board.jumps)}
            ).board.length
    return theme.board.length


def promising_board(theme: Theme, length: int, rng: Random) -> Theme:
    """Sketch many patterns, and give the theme with the one that looks fairest."""
    count = len(theme.pictures)
    pattern = min(
        (_sketch(count, length, rng) for _ in range(_SKETCHES)), key=partial(_lopsidedness, count)
    )
    shifts = rng.sample(range(count), count)
    # Lanes beyond the number of pictures would repeat, so they start further along the pattern.
    lanes = [
        [
            theme.pictures[(pattern[(at + lane // count) % length] + shifts[lane % count]) % count]
            for at in range(length)
        ]
        for lane in range(theme.players.max)
    ]
    return with_lanes(theme, lanes)


def _sketch(count: int, length: int, rng: Random) -> list[int]:
    """Deal out all the pictures again and again, with no two alike side by side."""
    pattern: list[int] = []
    while len(pattern) < length:
        if (run := rng.sample(range(count), count))[:1] != pattern[-1:]:
            pattern += run
    return pattern[:length]


def _lopsidedness(count: int, pattern: Sequence[int]) -> float:
    """Two seats want one picture when the squares that they stand on differ as their lanes do.

    So a pattern treats any two lanes alike if every difference is as common as any other, among
    squares that are near each other on the way out and back.
    """
    way, score = [*pattern, *pattern[-2::-1]], 0.0
    for apart in range(1, _NEAR + 1):
        found = Counter((b - a) % count for a, b in zip(way, way[apart:], strict=False))
        usual = (found.total() - found[0]) / (count - 1)
        score += sum((found[it] - usual) ** 2 for it in range(1, count)) / apart
    return score
