from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import attrs
import pytest
from hypothesis import given

from bedlam_rules import Theme, score_hand
from bedlam_rules.design import odds
from tests.builders import ANY_THEME, BEDLAM


@pytest.mark.parametrize(
    ("players", "no_match", "too_few"),
    [(4, "11.4%", "15.2%"), (5, "13.4%", "17.3%"), (8, "16.2%", "20.1%")],
)
def test_the_odds_of_the_shipped_editions(players, no_match, too_few):
    found = odds(BEDLAM, players)
    assert f"{float(found.set_no_match):.1%}" == no_match
    assert f"{float(found.set_too_few):.1%}" == too_few


@pytest.mark.parametrize("exact_set", [False, True])
def test_the_odds_are_those_of_counting_every_deal(exact_set):
    rules = {"set_size": 2, "bonus_needs": 2, "penalty_without_match": True, "exact_set": exact_set}
    theme = Theme.from_data({"name": "T", "pictures": list("ABCDE"), "rules": rules})
    scores = [score_hand(theme, it, "A", level="advanced") for it in combinations("ABCDE" * 3, 5)]
    cases = Counter((it.outcome, it.outcome == "penalty" and it.matches > 0) for it in scores)
    order = [("plain", False), ("penalty", False), ("penalty", True), ("bonus", False)]
    assert attrs.astuple(odds(theme, 3)) == tuple(Fraction(cases[it], len(scores)) for it in order)


@given(ANY_THEME)
def test_the_odds_sum_to_one(theme):
    assert sum(attrs.astuple(odds(theme, theme.players.max))) == 1


def test_the_odds_under_house_rules_are_those_of_counting_every_deal():
    rules = {"set_size": 2, "bonus_needs": 2, "penalty_without_match": True}
    deck = {"hand": 4, "extras": [{"name": "W", "wild": True}, {"name": "M", "count": 2}]}
    theme = Theme.from_data({"name": "T", "pictures": list("ABCD"), "deck": deck, "rules": rules})
    hands = product(combinations("AAABBCCDDWMM", 4), "ABCD")
    scores = [score_hand(theme, *it, level="advanced") for it in hands]
    cases = Counter((it.outcome, it.outcome == "penalty" and it.matches > 0) for it in scores)
    order = [("plain", False), ("penalty", False), ("penalty", True), ("bonus", False)]
    assert attrs.astuple(odds(theme, 3)) == tuple(Fraction(cases[it], len(scores)) for it in order)
    assert odds(theme.replace(rules={"advanced_level": False}), 3).no_set == 1
