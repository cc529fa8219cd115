import pytest

from bedlam_rules.analysis.reach import (
    PossibleMoves,
    can_always_end,
    explore,
    rules_within_reach,
    turns_to_finish,
)
from tests.builders import letters


def test_exploring_finds_where_moves_end_and_where_a_piece_is_stranded():
    theme = letters(board={"length": 4, "jumps": {3: 5}}, rules={"overshoot": "stays"})
    assert explore(theme, PossibleMoves(frozenset({0, 3}), frozenset())) == ({0, 3, 5}, {0, 5})
    assert explore(theme, PossibleMoves(frozenset({2}), frozenset({3}))) == (
        {0, 2, 3, 4, 5, 6},
        {5},
    )
    assert explore(theme, PossibleMoves(frozenset({6, 1}), frozenset({1}))) == (
        {0, 1, 2, 3, 5, 6},
        set(),
    )


def test_the_fewest_turns_home_are_counted_backwards():
    theme = letters(board={"length": 3})
    assert turns_to_finish(theme, {0: [1, 2], 1: [2], 2: [9, 1], 3: [3]}) == {
        4: 0,
        2: 1,
        0: 2,
        1: 2,
    }


@pytest.mark.parametrize(
    ("rules", "ends"),
    [
        ({}, True),
        ({"moves": [0, 3], "overshoot": "stays"}, False),
        ({"moves": [0, 3], "overshoot": "stays", "turn_limit": 5}, True),
        ({"moves": [0, 0, 0, 1]}, False),  # two players have only two of a picture
        ({"moves": [0, 2, 2, 3], "overshoot": "stays"}, True),
        ({"moves": [0, 0, 1], "match_cap": 1, "set_size": 9}, False),
        ({"moves": [0, 0, 1], "match_cap": 1, "advanced_level": False}, True),
    ],
)
def test_whether_every_game_can_end(rules, ends):
    assert can_always_end(letters(rules=rules)) == ends


@pytest.mark.parametrize(
    ("tables", "players", "values"),
    [
        ({}, 8, {"bonus_needs": 4, "set_size": 3}),
        ({}, 3, {"bonus_needs": 3, "set_size": 3}),
        ({}, 2, {"bonus_needs": 2, "set_size": 2}),
        ({"deck": {"hand": 6}}, 8, {"bonus_needs": 3, "set_size": 3}),
        ({"rules": {"bonus_needs": 1}}, 8, {"bonus_needs": 2, "set_size": 3}),
        ({"rules": {"set_size": 7, "bonus_needs": 2}}, 8, {"bonus_needs": 2, "set_size": 6}),
        (
            {"pictures": list("ABC")},
            8,
            {"bonus_needs": 1, "set_size": 2, "penalty_without_match": True},
        ),
        ({"pictures": list("ABC"), "deck": {"hand": 2}}, 8, None),
    ],
)
def test_the_nearest_keys_that_bring_the_bonus_and_the_twist_within_reach(tables, players, values):
    assert rules_within_reach(letters(**tables), players) == values
