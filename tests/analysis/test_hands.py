"""What the deck can make, against listing every hand."""

from collections import Counter
from itertools import combinations, product

import pytest

from bedlam_rules import Level, Outcome, Theme, score_hand
from bedlam_rules.analysis.hands import (
    can_happen,
    count_hands,
    example_hand,
    hand_for,
    has_even_deck,
    kinds_of_hand,
    most_matches,
)
from bedlam_rules.analysis.reach import Play, possible_plays
from bedlam_rules.core.deck import whole_deck
from bedlam_rules.core.scoring import is_set
from tests.builders import LETTERS, letters

SMALL = [
    Theme.from_data({"name": "T", "pictures": list(pictures), "deck": deck, "rules": rules})
    for pictures, deck in [
        ("ABC", {}),
        ("ABCD", {"hand": 2}),
        ("ABC", {"hand": 5}),
        (
            "ABCD",
            {
                "hand": 4,
                "extras": [
                    {"name": "W", "count": 2, "wild": True, "move": 1},
                    {"name": "M", "count": 2, "move": -2},
                ],
            },
        ),
    ]
    for rules in (
        {"set_size": 2, "bonus_needs": 2},
        {"set_size": 2, "exact_set": True, "bonus_needs": 1},
        {"bonus_needs": 2},
    )
]
GAMES = list(product(SMALL, (2, 3)))


def every_hand(theme, players):
    return list(combinations(whole_deck(theme, players), theme.deck.hand))


def facts(theme, hand, picture):
    has_set = any(is_set(theme.rules, hand.count(it)) for it in theme.pictures if it != picture)
    return hand.count(picture) + hand.count("W"), has_set, hand.count("W") - 2 * hand.count("M")


@pytest.mark.parametrize(("theme", "players"), GAMES)
def test_hands_are_counted_and_examples_found_as_by_listing_them(theme, players):
    hands = every_hand(theme, players)
    for picture in theme.pictures:
        listed = Counter(facts(theme, hand, picture) for hand in hands)
        assert dict(count_hands(theme, players, picture)) == listed
        kinds = kinds_of_hand(theme, players, picture)
        assert kinds.keys() == listed.keys()
        for kind, hand in kinds.items():
            assert tuple(sorted(hand, key=theme.cards.index)) in hands
            assert facts(theme, hand, picture) == kind
        for wanted in product(range(theme.deck.hand + 2), (False, True)):
            hand = example_hand(theme, players, picture, wanted[0], has_set=wanted[1])
            if hand:
                assert (hand in hands, facts(theme, hand, picture)[:2]) == (True, wanted)
            elif wanted[1] or not theme.rules.exact_set:
                assert wanted not in {it[:2] for it in listed}


@pytest.mark.parametrize(("theme", "players"), GAMES)
def test_what_can_happen_is_what_some_hand_scores(theme, players):
    hands = set(every_hand(theme, players))
    for level in Level:
        scores = {score_hand(theme, *it, level=level) for it in product(hands, theme.pictures)}
        outcomes = {it.outcome for it in scores}
        for picture in theme.pictures:
            here = [it for it in scores if it.picture == picture]
            plain = {Play(it.move) for it in here if it.outcome != "bonus"}
            with_bonus = {Play(it.move, 2) for it in here if it.outcome == "bonus"}
            plays = possible_plays(theme, players, level, picture)
            assert plays.keys() == {Play(it.move) for it in here} | with_bonus
            for play, hand in plays.items():
                score = score_hand(theme, hand, picture, level=level)
                assert (score.move, score.outcome != "bonus") == (play.cards, play in plain)
    assert most_matches(theme, players) == max(it.matches for it in scores)
    for outcome in (Outcome.BONUS, Outcome.PENALTY):
        assert can_happen(outcome, theme, players) == (outcome in outcomes)
        assert not can_happen(outcome, theme.replace(rules={"advanced_level": False}), players)


def test_an_example_has_the_most_matches_and_extras_only_where_pictures_run_out():
    theme = letters(deck={"extras": [{"name": "Mud"}]})
    assert "".join(hand_for(Outcome.BONUS, LETTERS, 6, "A")) == "AAAAAHHH"
    assert "".join(hand_for(Outcome.PENALTY, theme, 6, "B")) == "ABBBCHHH"
    assert "".join(example_hand(theme, 6, "A", 0, has_set=False)) == "BBCDEFGH"


def test_hands_that_come_about_in_several_ways_are_all_counted():
    theme = letters(pictures=list("ABC"), deck={"extras": [{"name": "X"}, {"name": "Y"}]})
    assert count_hands(theme, 3, "A").total() == len(every_hand(theme, 3))


def test_a_deck_is_even_when_its_pictures_are_whatever_its_extras():
    theme = letters(deck={"hand": 6, "extras": [{"name": "Mud", "count": 4}]})
    assert [players for players in range(2, 9) if has_even_deck(theme, players)] == [2, 6]


def test_an_example_is_in_the_order_of_a_hand():
    theme = letters(pictures=list("CBA"))
    assert example_hand(theme, 3, "A", 1, has_set=False) == ("C", "B", "A")


def test_a_hand_for_the_twist_may_have_no_match():
    theme = letters(rules={"bonus_needs": 1, "penalty_without_match": True})
    assert "A" not in hand_for(Outcome.PENALTY, theme, 6, "A")
