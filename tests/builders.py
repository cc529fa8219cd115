"""Positions that can be read at a glance, and other things that many tests need."""

from collections import Counter
from itertools import chain
from pathlib import Path

import pytest

from bedlam_rules import RuleError, Theme, ThemeError, arrange, load_theme, read_theme, score_turn
from bedlam_rules.core import copies
from bedlam_rules.testing import themes
from bedlam_rules.theme.rules import RULES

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


def dealt(theme, *hands, players=4, at=(), level="main", turn=1):
    """Give the first seats these hands and this progress, and spread the other cards thinly."""
    rest = sorted((Counter(copies(theme, players)) - Counter(chain(*hands))).elements())
    others = players - len(hands)
    return arrange(
        theme,
        [*map(list, hands), *(rest[seat::others] for seat in range(others))],
        level=level,
        progress=[*at, *[0] * (players - len(at))],
        turn=turn,
    )


def position(*hands, players=6, at=(), level="advanced", turn=1, **rules):
    """As ``dealt``, on the board of ``LETTERS``."""
    theme = LETTERS.replace(rules=rules)
    return dealt(theme, *hands, players=players, at=at, level=level, turn=turn)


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


EXAMPLE_THEMES = {
    path.stem: read_theme(path) for path in sorted((ROOT / "examples/themes").glob("*.toml"))
}
HEBREW = Theme.from_data(
    {
        "name": "בלגן",
        "language": "he",
        "pictures": ["קוף", "דוב", "חתול", "צבי"],
        "words": {"piece": "כלי", "crown": "כתר"},
        "phrases": {"seat": "מושב $seat", "won": "$who ניצח!", "rule_aim": "החליפו קלפים."},
    }
)


def letters(**tables):
    """The theme of ``position``, with house rules."""
    return LETTERS.replace(**tables)


def at_every_limit(letter="W"):
    """A theme with the most and the longest of everything."""

    def name(tag):
        return f"{tag}{letter * 64}"[:64]

    words = ("piece", "crown", "step", "steps", "main", "advanced")
    return Theme.from_data(
        {
            "name": name("N"),
            "author": name("A"),
            "description": letter * 500,
            "pictures": [name(at) for at in range(16)],
            "symbols": {name(0): name("S"), name(1): "🦍"},
            "timer": {"name": name("T"), "seconds": 3600},
            "words": {word: name(word) for word in words},
            "players": {"max": 16},
            "deck": {
                "extras": [
                    {"name": name(f"X{at}"), "count": 4, "wild": True, "move": -50}
                    for at in range(4)
                ]
            },
            "board": {"length": 200, "jumps": {**dict.fromkeys(range(1, 60), 100), 395: 300}},
            "rules": {"moves": [50] * 17, "alike": True, "swap_limit": 15, "turn_limit": 10_000},
        }
    )


ANY_THEME = themes() | themes(house_rules=True) | themes(house_rules=True)


def is_within(old, new):
    """A later release may add keys, but not lose or change any."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def has_house_rules(theme):
    """Tell whether a theme plays by anything in clause 7."""
    for name, rule in RULES.items():
        value = getattr(theme.rules, name)
        if value in rule.house_values or (rule.is_house_rule and value != rule.default):
            return True
    return bool(theme.board.jumps or theme.deck.extras or theme.deck.hand != len(theme.pictures))
