"""The theme keys that bear on play, and themes that show what each one does.

Whatever has to follow the rules (the batches, the rule sheet, the second implementation) is tested
on every key in ``PLAY_KEYS``. A new key joins that list unless it is named in ``_LOOKS``.
"""

from functools import cache

import pytest

from bedlam_rules import Theme, ThemeError
from bedlam_rules.theme.keys import KEYS, nest
from bedlam_rules.theme.values import Choice, Flag, Whole

# Keys and tables that change only how a theme looks, reads or is stored.
_LOOKS = {
    *("format", "extends", "translation", "name", "author", "description", "language"),
    *("symbols", "colours", "captions", "crops", "notes", "phrases", "words", "timer.name"),
}
PLAY_KEYS = [dotted for dotted, key in KEYS.items() if _LOOKS.isdisjoint([dotted, key.table])]

# Among so many players, at the advanced level, every rule of these themes can come into play.
PLAYERS = 6
_PICTURES = ["Ape", "Bear", "Cat", "Deer", "Elk", "Fox", "Goat", "Hare"]
_BASE = {"name": "Trial", "pictures": _PICTURES}

# Values to try, the usual one first, where those that follow from a key's type will not do.
_VALUES = {
    "pictures": [_PICTURES, _PICTURES[:6]],
    "timer.seconds": [30, 6],
    "players.min": [2, PLAYERS],
    "players.max": [8, PLAYERS],
    "deck.hand": [8, 5, 11],
    "deck.extras": [
        [],
        [{"name": "Joker", "count": 4, "wild": True}],
        [{"name": "Mud", "count": 6, "move": -2}],
    ],
    "board.length": [12, 6],
    "board.lanes": [
        [(_PICTURES * 3)[lane : lane + 12] for lane in range(8)],
        [[picture] * 12 for picture in _PICTURES],
    ],
    "board.jumps": [{}, {3: 10, 4: 9, 5: 13}, {8: 1, 9: 2, 19: 12, 20: 13}],
    "rules.match_cap": [5, 2],
    "rules.turn_limit": [0, 2],
    "rules.moves": [[], [0, 1, 3, 6, 9], [-1, 0, 0, 2]],
    "rules.swap_limit": [0, 1, 2],
}

# Other settings without which a key would seldom make a difference.
_NEEDS = {
    "rules.exact_set": {"rules.set_size": 2},
    "rules.bonus": {"rules.set_size": 2, "rules.bonus_needs": 3},
    "rules.penalty": {"rules.set_size": 2},
    "rules.penalty_without_match": {"rules.set_size": 2, "rules.penalty": 5},
    "rules.keep_crown": {"rules.set_size": 2, "rules.penalty": 5},
    "rules.push_finishers": {"rules.set_size": 2, "rules.bonus_needs": 2, "rules.bonus": 4},
    "rules.ties": {"board.length": 5},
}


@cache
def themes_for(dotted):
    """Two or more themes that differ in this key alone. The first has its usual value."""
    settings = _BASE | _NEEDS.get(dotted, {})
    try:
        return tuple(Theme.from_data(nest(settings | {dotted: it})) for it in values_of(dotted))
    except ThemeError as error:
        pytest.fail(f"{error}\nGive {dotted} values that load, in _VALUES in tests/play_keys.py.")


def values_of(dotted):
    """The values that the key has in ``themes_for(dotted)``, in a theme file's shape."""
    if dotted in _VALUES:
        return _VALUES[dotted]
    usual = KEYS[dotted].default
    match KEYS[dotted].kind:
        case Flag() if usual is not None:
            return [usual, not usual]
        case Choice(options) if usual is not None:
            return [usual, *(option for option in options if option != usual)]
        case Whole(low, high) if usual is not None:
            nearby = (usual + 3, usual + 1, usual - 1)
            return [usual, *(number for number in nearby if low <= number <= high)]
    pytest.fail(
        f"The tests have no values to try for {dotted}. List some in _VALUES in "
        "tests/play_keys.py, or name the key in _LOOKS there if it has no bearing on play."
    )
