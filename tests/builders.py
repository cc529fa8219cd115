"""Positions that can be read at a glance, and other things that many tests need."""

from collections import Counter
from pathlib import Path

import pytest

from bedlam_rules import RuleError, Theme, ThemeError, arrange, load_theme, score_turn

ROOT = Path(__file__).parents[1]
BEDLAM, PANDEMONIO = load_theme("bedlam"), load_theme("pandemonio")
ZOO = {"name": "Zoo", "pictures": ["Ape", "Bear", "Cat", "Deer"]}
ZOO_TOML = 'name = "Zoo"\npictures = ["Ape", "Bear", "Cat", "Deer"]\n'

# Every square of lane 0 shows A, of lane 1 B, and so on. The far end is 11 and the finish 22.
LETTERS = Theme.from_data(
    {
        "name": "Letters",
        "pictures": list("ABCDEFGH"),
        "board": {"lanes": [[picture] * 12 for picture in "ABCDEFGH"]},
    }
)
# With these hands, seats 0 and 1 each move 4 and win a bonus.
A_BONUS, B_BONUS = "AAAAGGGF", "BBBBHHHE"


def position(*hands, players=6, at=(), level="advanced", turn=1, **rules):
    """Give the first seats these hands and this progress, and spread the other cards thinly."""
    rest = sorted((Counter(LETTERS.pictures * players) - Counter("".join(hands))).elements())
    others = players - len(hands)
    return arrange(
        LETTERS.replace(rules=rules),
        [*map(list, hands), *(rest[seat::others] for seat in range(others))],
        level=level,
        progress=[*at, *[0] * (players - len(at))],
        turn=turn,
    )


def scored(*hands, **options):
    return score_turn(position(*hands, **options))


def progress(state, seats=None):
    return [piece.progress for piece in state.pieces[:seats]]


def refusal(function, *arguments, **options):
    """The code and message with which a call is refused."""
    with pytest.raises(RuleError) as caught:
        function(*arguments, **options)
    return caught.value.code, str(caught.value)


def problems(function, *arguments, **options):
    """The problems with which a theme is refused."""
    with pytest.raises(ThemeError) as caught:
        function(*arguments, **options)
    return caught.value.problems


def complaints(function, *arguments, **options):
    """Those problems, as they are printed."""
    return [str(problem) for problem in problems(function, *arguments, **options)]
