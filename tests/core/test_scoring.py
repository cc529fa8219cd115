from collections import Counter
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, strategies as st

from bedlam_rules import Outcome, score_hand
from bedlam_rules.analysis.hands import can_happen
from bedlam_rules.testing import hands, themes
from tests.builders import BEDLAM, PANDEMONIO

# The table under clause 3.8, by the number of matches. "+" is a bonus, and "x" cannot be held.
#                  0   1   2   3   4   5   6   7   8
MAIN =           " 0   1   2   3   4   5   6   7   8"  # fmt: skip
NO_SET =         " 0   1   2   3   4   5   5   5   5"  # fmt: skip
BEDLAM_SET =     " 0  -2  -2  -2   4+  5+  x   x   x"  # fmt: skip
PANDEMONIO_SET = "-2  -2  -2  -2   4+  5+  x   x   x"  # fmt: skip


def read(row):
    outcomes = (
        (cell, "bonus" if "+" in cell else "penalty" if "-" in cell else "plain")
        for cell in row.split()
    )
    return [(int(cell.rstrip("+")), outcome) for cell, outcome in outcomes if cell != "x"]


@pytest.mark.parametrize(
    ("theme", "level", "no_set", "with_set"),
    [
        (BEDLAM, "main", MAIN, MAIN),
        (PANDEMONIO, "main", MAIN, MAIN),
        (BEDLAM, "advanced", NO_SET, BEDLAM_SET),
        (PANDEMONIO, "advanced", NO_SET, PANDEMONIO_SET),
    ],
    ids=["Bedlam main", "Pandemonio main", "Bedlam advanced", "Pandemonio advanced"],
)
def test_every_hand_on_every_picture_scores_as_the_table_says(theme, level, no_set, with_set):
    every_hand = list(combinations_with_replacement(theme.pictures, 8))
    assert len(every_hand) == 6435
    table = {False: read(no_set), True: read(with_set)}
    for hand in every_hand:
        held = Counter(hand)
        sets = {picture for picture, count in held.items() if count >= 3}
        for picture in theme.pictures:
            score = score_hand(theme, hand, picture, level=level)
            expected = table[bool(sets - {picture})][held[picture]]
            assert (score.picture, score.matches) == (picture, held[picture])
            assert (score.move, score.outcome) == expected, (hand, picture)


def test_the_main_level_is_the_default():
    assert score_hand(BEDLAM, ["Clown"] * 8, "Clown").move == 8


@given(themes(), st.data())
def test_the_order_of_the_cards_makes_no_difference(theme, data):
    hand, picture = data.draw(hands(theme)), theme.pictures[0]
    score = score_hand(theme, hand, picture, level="advanced")
    assert score_hand(theme, reversed(hand), picture, level="advanced") == score


@pytest.mark.parametrize(
    ("rules", "for_bonus", "for_twist"),
    [
        ({}, 4, 3),
        ({"bonus_needs": 5}, 5, 3),
        ({"bonus_needs": 6}, None, 3),
        ({"bonus_needs": 1}, 3, None),
        ({"bonus_needs": 1, "penalty_without_match": True}, 3, 3),
        ({"set_size": 8}, None, None),
        ({"set_size": 8, "penalty_without_match": True}, None, 8),
    ],
)
def test_the_fewest_players_for_a_bonus_and_for_the_twist(rules, for_bonus, for_twist):
    theme = BEDLAM.replace(rules=rules)
    for outcome, fewest in ((Outcome.BONUS, for_bonus), (Outcome.PENALTY, for_twist)):
        assert next((it for it in range(2, 17) if can_happen(outcome, theme, it)), None) == fewest
