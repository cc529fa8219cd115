import pytest

from bedlam_rules import Level, score_hand, sets_in
from bedlam_rules.core import MoveCause, place, route, score_causes
from tests.builders import LETTERS, letters, refusal

EXTRAS = [{"name": "J", "count": 4, "wild": True}, {"name": "M", "count": 4, "move": -2}]


@pytest.mark.parametrize(
    ("hand", "rules", "expected"),
    [
        ("AAABCDEF", {}, (0, False, 3, None, False, 3)),
        ("AJJBCDEF", {}, (2, False, 3, None, False, 3)),
        ("AAAAABCD", {}, (0, False, 5, None, False, 5)),
        ("AAAAAJBC", {}, (1, True, 5, None, False, 5)),
        ("AAAAAABC", {"moves": [0, 1, 4]}, (0, False, 6, None, True, 4)),
        ("AAABCDEF", {"moves": [0, 1, 4, 9], "match_cap": 2}, (0, True, 2, None, True, 4)),
        ("AAAGGGEF", {"moves": [0, 1, 4, 9], "match_cap": 2}, (0, False, 3, "G", False, -2)),
        ("ACCCGGGF", {}, (0, False, 1, "C", False, -2)),
        ("AAAAGGGF", {}, (0, False, 4, "G", False, 4)),
        ("BBBCDEFG", {}, (0, False, 0, None, False, 0)),
        ("AAMMCDEF", {}, (0, False, 2, None, False, 2)),
    ],
)
def test_a_clause_is_a_cause_only_if_it_changed_its_stage(hand, rules, expected):
    theme = letters(rules=rules, deck={"extras": EXTRAS})
    it = score_causes(theme, Level.ADVANCED, tuple(hand), "A")
    assert it.score == score_hand(theme, [*hand], "A", level="advanced")
    assert [extra.name for extra in it.moving_extras] == (["M"] if "M" in hand else [])
    stages = it.wild_cards, it.capped, it.counting, it.set_picture, it.by_moves
    assert (*stages, it.move_before_extras) == expected


def test_sets_in_names_each_set_in_the_themes_order():
    hand = [*"GGGCCCAA"]
    assert sets_in(LETTERS, hand, "A", level="advanced") == ("C", "G")
    assert sets_in(LETTERS, hand, "A") == ()  # at the main level, as with score_hand
    assert sets_in(LETTERS, hand, "C", level="advanced") == ("G",)
    assert sets_in(LETTERS, hand, "A", level="main") == ()
    assert sets_in(letters(deck={"extras": EXTRAS}), [*"JJJMMMAA"], "A", level="advanced") == ()


def test_sets_in_checks_its_arguments():
    def message(theme, hand, picture):
        return refusal(sets_in, theme, [*hand], picture, level="advanced")[1]

    assert message(LETTERS, "AB", "A") == "the hand must have 8 cards, but has 2"
    assert message(LETTERS, "ABCDEFGH", "Z").startswith('"Z" is not a picture')
    assert "advanced_level = false" in message(
        letters(rules={"advanced_level": False}), "ABCDEFGH", "A"
    )


def test_a_set_is_no_cause_at_the_main_level():
    it = score_causes(LETTERS, Level.MAIN, tuple("ACCCGGGF"), "A")
    assert (it.score.move, it.set_picture, it.move_before_extras) == (1, None, 1)


@pytest.mark.parametrize(
    ("rules", "start", "steps", "causes"),
    [
        ({"carry_over": False}, 9, 2, []),
        ({"carry_over": False}, 9, 3, [MoveCause.HALTED]),
        ({"overshoot": "bounces"}, 20, 3, [MoveCause.BOUNCED]),
        ({"overshoot": "stays"}, 20, 3, [MoveCause.TOO_FAR]),
        ({"keep_crown": True}, 13, -2, []),
        ({"keep_crown": True}, 13, -3, [MoveCause.KEPT_CROWN]),
        ({}, 2, -2, []),
        ({}, 2, -3, [MoveCause.AT_START]),
    ],
)
def test_a_stop_is_a_cause_only_if_it_changed_the_move(rules, start, steps, causes):
    theme = letters(rules=rules)
    assert route(theme, place(theme, 0, start), steps).causes == causes
