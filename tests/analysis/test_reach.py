from itertools import pairwise
from math import inf

import pytest

from bedlam_rules import Level
from bedlam_rules.analysis import Play, rules_within_reach, ways_home
from bedlam_rules.analysis.reach import _merit, _SetRules, plays_by_picture
from tests.builders import letters


def always(*plays):
    return lambda _picture: plays


def test_the_fewest_turns_home_are_counted_from_every_progress():
    theme = letters(board={"length": 4, "jumps": {1: 5}}, rules={"overshoot": "stays"})
    ways = ways_home(theme, 0, always(Play(2), Play(3)))
    assert [ways.turns_from(at) for at in range(8)] == [2, 2, 2, 1, 1, inf, 0, 0]
    best = [ways.best_play(at) for at in range(8)]
    assert best == [Play(3), Play(3), Play(2), Play(3), Play(2), None, None, None]


def test_a_play_ends_where_its_two_moves_take_it_one_after_the_other():
    theme = letters(board={"length": 4, "jumps": {1: 4}})
    ways = ways_home(theme, 0, always(Play(1), Play(1, bonus=3)))
    assert [tuple(row.values()) for row in ways.ends] == [
        *[(4, 7), (2, 5), (3, 6), (4, 7), (5, 8), (6, 9)],
        (7, 10),
    ]
    assert [ways.turns_from(at) for at in range(6)] == [1, 2, 1, 1, 1, 1]


def test_each_square_offers_the_plays_of_its_own_picture_on_its_own_lane():
    theme = letters(board={"lanes": [list("AAA"), list("ABC")]}, players={"max": 2})
    plays = {"A": [Play(1)], "B": [Play(3)], "C": [Play(0)]}
    slow, quick = (ways_home(theme, lane, plays.get) for lane in (0, 1))
    assert [slow.turns_from(at) for at in range(4)] == [4, 3, 2, 1]
    assert [quick.turns_from(at) for at in range(4)] == [2, 1, inf, 1]


def test_of_plays_that_are_as_quick_the_best_needs_no_bonus_and_goes_furthest():
    ways = ways_home(letters(), 0, always(Play(1), Play(2), Play(3), Play(3, bonus=2)))
    assert [ways.best_play(at) for at in (17, 20, 21)] == [Play(3, bonus=2), Play(3), Play(3)]


def test_a_picture_with_fewer_copies_has_fewer_plays():
    plays = plays_by_picture(letters(deck={"hand": 6}), 2, Level.MAIN)
    most = {picture: max(plays[picture]).cards for picture in plays}
    assert most == dict.fromkeys("ABCD", 2) | dict.fromkeys("EFGH", 1)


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


def test_an_extras_move_counts_in_a_hand_that_wins_a_bonus():
    extras = [{"name": "M", "count": 1, "move": 20}]
    theme = letters(deck={"extras": extras}, rules={"moves": [0, 0, 0, 0, 5]})
    plays = plays_by_picture(theme, 6, Level.ADVANCED)["A"]
    assert min(play.cards for play in plays) >= -theme.rules.penalty


def test_the_best_keys_stay_high_and_then_are_lowered_least():
    pairs = [(9, 1), (2, 2), (2, 5), (3, 3), (4, 3)]
    candidates = [_SetRules(set_size, bonus_needs) for set_size, bonus_needs in pairs]
    assert all(_merit(worse) < _merit(better) for worse, better in pairwise(candidates))
