from collections import Counter
from itertools import count, repeat

import pytest

from bedlam_rules import Level, Phase, Theme, arrange, deal, score_hand
from tests.builders import BEDLAM, ZOO, progress, refusal

THEME = Theme.from_data(ZOO)
HAND = list(THEME.pictures)
NO_THEME = 'theme must be a Theme, not "zoo"; get one from load_theme()'


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"theme": "zoo"}, NO_THEME),
        ({"players": 1}, "players of Zoo must be a whole number from 2 to 8, not 1"),
        ({"players": 9}, "players of Zoo must be a whole number from 2 to 8, not 9"),
        ({"players": "4"}, 'players of Zoo must be a whole number from 2 to 8, not "4"'),
        ({"players": 4.0}, "players of Zoo must be a whole number from 2 to 8, not 4.0"),
        ({"seed": None}, "seed must be a whole number of at most 512 bits, not None"),
        ({"seed": True}, "seed must be a whole number of at most 512 bits, not True"),
        ({"seed": 2**512}, "seed must be a whole number of at most 512 bits, not a huge number"),
        ({"level": "advance"}, '"advance" is not a level; did you mean "advanced"?'),
        ({"level": 2}, '2 is not a level; use "main" or "advanced"'),
        ({"lanes": [1, 1]}, "each seat needs a lane of its own, but lanes is [1, 1]"),
        ({"lanes": [0]}, "lanes needs a number for each of the 2 seats, but has 1"),
        ({"lanes": count()}, "lanes needs a number for each of the 2 seats, but has more"),
        ({"lanes": [0, 8]}, "lanes for seat 1 must be a whole number from 0 to 7, not 8"),
        ({"lanes": [-1, 0]}, "lanes for seat 0 must be a whole number from 0 to 7, not -1"),
        ({"lanes": {0, 1}}, "lanes must be a list in seat order, not a value of type set"),
        ({"lanes": {0: 1, 1: 0}}, "lanes must be a list in seat order, not a table"),
        ({"lanes": "01"}, 'lanes must be a list in seat order, not "01"'),
        ({"lanes": 3}, "lanes must be a list in seat order, not 3"),
    ],
)
def test_a_bad_deal_is_refused(change, message):
    arguments = {"theme": THEME, "players": 2, "seed": 1} | change
    assert refusal(deal, **arguments) == ("bad_setup", message)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"theme": "zoo"}, NO_THEME),
        ({"hands": None}, "hands must be a list in seat order, not None"),
        ({"hands": [HAND]}, "Zoo is for 2 to 8 players, but got 1 hand"),
        ({"hands": repeat(HAND)}, "Zoo is for 2 to 8 players, but got more hands than that"),
        ({"hands": [HAND, HAND[:3]]}, "seat 1's hand must have 4 cards, but has 3"),
        ({"hands": [repeat("Ape"), HAND]}, "seat 0's hand must have 4 cards, but has more"),
        (
            {"hands": [HAND, ["ape", *HAND[1:]]]},
            'in seat 1\'s hand, "ape" is not a picture; did you mean "Ape"?',
        ),
        (
            {"hands": [HAND, ["Bear", *HAND[1:]]]},
            "the hands must make up a deck, with 2 Ape and 2 Bear, but have 1 Ape and 3 Bear",
        ),
        ({"progress": [0, 22]}, "progress for seat 1 must be a whole number from 0 to 21, not 22"),
        ({"progress": [0] * 3}, "progress needs a number for each of the 2 seats, but has more"),
        ({"turn": 0}, f"turn must be a whole number from 1 to {2**53 - 1}, not 0"),
        (
            {"theme": THEME.replace(rules={"turn_limit": 5}), "turn": 6},
            "turn must be a whole number from 1 to 5, not 6",
        ),
    ],
)
def test_a_bad_arrangement_is_refused(change, message):
    arguments = {"theme": THEME, "hands": [HAND, HAND]} | change
    assert refusal(arrange, **arguments) == ("bad_setup", message)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"theme": "zoo"}, NO_THEME),
        ({"hand": "Ape"}, "the hand must have 4 cards, but has 1"),
        (
            {"hand": Counter(HAND)},
            "in the hand, cards must be a picture's name or a list of them, not a table; "
            "for a Counter, pass its elements()",
        ),
        ({"picture": "Bare"}, '"Bare" is not a picture; did you mean "Bear"?'),
        ({"picture": ["Ape"]}, 'a list of 1 is not a picture; use "Ape", "Bear", "Cat" or "Deer"'),
        ({"level": None}, 'None is not a level; use "main" or "advanced"'),
    ],
)
def test_a_hand_that_cannot_be_scored_is_refused(change, message):
    arguments = {"theme": THEME, "hand": HAND, "picture": "Ape"} | change
    assert refusal(score_hand, **arguments) == ("bad_setup", message)


def test_one_more_than_a_value_for_each_seat_is_all_that_is_read():
    lanes = iter(range(10))
    refusal(arrange, THEME, [HAND, HAND], lanes=lanes)
    assert next(lanes) == 3


def test_an_arrangement_is_as_asked():
    hands = (reversed(HAND) for _ in range(2))
    state = arrange(THEME, hands, level=Level.ADVANCED, lanes=(3, 1), progress=[21, 0], turn=9)
    assert (state.theme, state.level, state.players, state.turn) == (THEME, "advanced", 2, 9)
    assert (state.phase, state.hands) == (Phase.SWAPPING, (THEME.pictures,) * 2)
    assert ([piece.lane for piece in state.pieces], progress(state)) == ([3, 1], [21, 0])


def test_arranging_a_deal_gives_that_deal():
    dealt = deal(BEDLAM, 8, seed=3)
    assert arrange(BEDLAM, dealt.hands) == dealt
