"""On the board of ``letters``, the finish is 22. Among six players, a hand can hold 6 matches."""

import pytest

from bedlam_rules import Level
from bedlam_rules.analysis import guide_for
from tests.builders import letters


def guide(level=Level.MAIN, **tables):
    return guide_for(letters(**tables), level, 6)


def where(flags):
    return [progress for progress, flag in enumerate(flags) if flag]


def aims(guide):
    return {at: target for at, target in enumerate(guide.targets) if target < guide.hand}


def test_on_a_plain_board_more_matches_are_always_better():
    assert guide().targets == (8,) * 23


def test_near_an_exact_finish_the_target_is_the_distance_left():
    assert aims(guide(rules={"overshoot": "bounces"})) == {17: 5, 18: 4, 19: 3, 20: 2, 21: 1}


def test_the_target_takes_a_ladder_and_avoids_a_snake():
    assert aims(guide(board={"jumps": {2: 20}})) == {0: 2, 1: 1}
    assert aims(guide(board={"jumps": {9: 1}})) == {3: 5}


def test_a_square_with_no_way_home_is_worse_than_any_that_has_one():
    stuck = guide(rules={"moves": [0, 2, 2, 3], "overshoot": "stays"})
    assert stuck.targets[18] == 2  # three matches would go further, to 21, and never get home


def test_what_a_bonus_and_a_push_would_do():
    plain, snake = guide(), guide(board={"jumps": {9: 1}})
    assert where(plain.bonus_wins) == [20, 21, 22]
    assert (where(plain.bonus_harms), where(snake.bonus_harms)) == ([], [7])
    assert where(plain.push_harms) == [*range(1, 11), *range(12, 23)]
    assert where(plain.pushable) == [*range(23)]
    assert where(guide(rules={"push_finishers": False}).pushable) == [*range(22)]


@pytest.mark.parametrize(
    ("extra", "racing", "aiming"),
    [
        ({}, None, None),
        ({"wild": True}, "matching", "matching"),
        ({"move": 1}, "kept", "shed"),
        ({"move": -1}, "shed", "shed"),
        ({"wild": True, "move": -1}, "matching", "shed"),
        ({"wild": True, "move": -2}, "shed", "shed"),
    ],
)
def test_the_role_of_an_extra(extra, racing, aiming):
    found = guide(deck={"extras": [{"name": "X", **extra}]})
    for roles, expected in ((found.racing, racing), (found.aiming, aiming)):
        named = [role for role in ("matching", "kept", "shed") if "X" in getattr(roles, role)]
        assert named == ([expected] if expected else [])


def test_sets_count_only_at_the_advanced_level():
    assert (guide().has_sets, guide(Level.ADVANCED).has_sets) == (False, True)
