import pytest

from bedlam_rules import Level, Theme
from bedlam_rules.analysis import can_stay_level, only_move, why_endless
from tests.builders import letters

NO_WAY = "no possible moves lead from the start to the finish"
LEVEL = "every hand makes the same move, so the pieces stay level and play goes on for ever"
WILD, MUD = {"name": "Wild", "wild": True}, {"name": "Mud", "move": -1}


@pytest.mark.parametrize(
    ("rules", "players", "level", "why"),
    [
        ({}, 2, "main", None),
        ({"moves": [0, 3], "overshoot": "stays"}, 2, "main", NO_WAY),
        ({"moves": [0, 3], "overshoot": "stays", "turn_limit": 5}, 2, "main", None),
        ({"moves": [0, 0, 0, 1]}, 2, "main", NO_WAY),  # they have only two of a picture
        ({"moves": [0, 0, 0, 1]}, 3, "main", None),
        ({"moves": [0, 0, 1], "match_cap": 1}, 4, "main", None),
        ({"moves": [0, 0, 1], "match_cap": 1, "set_size": 9}, 4, "advanced", NO_WAY),
        ({"moves": [0, 0, 1], "match_cap": 1}, 4, "advanced", None),  # by bonuses alone
        ({"moves": [1, 1]}, 4, "main", None),  # everybody wins
        ({"moves": [1, 1], "ties": "play_on"}, 4, "main", LEVEL),
        ({"moves": [1, 1], "ties": "play_on"}, 4, "advanced", None),
        ({"moves": [1, 1, 1, 2], "ties": "play_on"}, 3, "main", None),
    ],
)
def test_why_no_game_can_end(rules, players, level, why):
    assert why_endless(letters(rules=rules), players, Level(level)) == why


@pytest.mark.parametrize(("lanes", "why"), [("EFA", NO_WAY), ("EAF", None), ("AEF", None)])
def test_a_game_can_end_if_the_lane_of_any_seat_is_open(lanes, why):
    # Two players have two of A, but only one of E and of F.
    board = {"lanes": [[picture] * 4 for picture in lanes]}
    theme = letters(board=board, players={"max": 3}, deck={"hand": 5}, rules={"moves": [0, 0, 1]})
    assert why_endless(theme, 2, Level.MAIN) == why


@pytest.mark.parametrize(("lanes", "move"), [("EFA", 3), ("EAF", None)])
def test_the_cards_make_no_difference_unless_they_do_on_the_lane_of_some_seat(lanes, move):
    board = {"lanes": [[picture] * 4 for picture in lanes]}
    theme = letters(board=board, players={"max": 3}, deck={"hand": 5}, rules={"moves": [3, 3, 4]})
    assert only_move(theme, 2, Level.MAIN) == move


@pytest.mark.parametrize(
    ("starts", "extras", "rules", "can"),
    [
        ("AB", [], {}, True),
        ("AB", [], {"redeal": True}, True),
        # Two players cannot share one card evenly, unless it makes no difference.
        ("AB", [WILD], {}, False),
        ("AB", [MUD], {}, False),
        ("AB", [WILD], {"moves": [0, 1, 2]}, True),
        ("AB", [WILD, MUD], {}, True),
        ("AB", [WILD | {"count": 2}], {}, True),
        # Seat 1's picture has a copy fewer, for which the wild card makes up.
        ("AH", [WILD], {}, True),
        ("AH", [{"name": "Blank"}], {}, False),
        # A third player can hold it.
        ("ABC", [MUD], {}, True),
        ("AHB", [{"name": "Blank"}], {}, True),
        # A new deal will favour one leader sooner or later, if both want some card.
        ("AB", [WILD | {"count": 2}], {"redeal": True}, False),
        ("ABC", [WILD], {"redeal": True}, False),
        ("AA", [], {}, True),
        ("AAA", [], {"redeal": True}, False),
        ("AAB", [], {"redeal": True}, True),
    ],
)
def test_whether_two_leaders_can_stay_level_for_good(starts, extras, rules, can):
    theme = letters(
        board={"lanes": [[picture, "D"] for picture in starts]},
        players={"max": len(starts)},
        deck={"extras": extras},
        rules=rules,
    )
    assert can_stay_level(theme, len(starts)) == can


def test_leaders_cannot_stay_level_by_holding_more_than_a_hand():
    extras = [{"name": "Boost", "count": 4, "move": 1}, MUD | {"move": -4}]  # all five cancel out
    theme = letters(pictures=list("ABC"), players={"max": 2}, rules={"moves": [1, 1]})
    for hand, can in ((4, False), (5, True)):
        assert can_stay_level(theme.replace(deck={"hand": hand, "extras": extras}), 2) == can


@pytest.mark.parametrize("has_advanced_level", [False, True])
def test_the_cap_of_the_advanced_level_can_keep_two_leaders_level(has_advanced_level):
    rules = {"match_cap": 1, "moves": [1, 1, 2], "advanced_level": has_advanced_level}
    uneven = {"players": {"max": 2}, "deck": {"hand": 3}, "rules": rules}
    theme = Theme.from_data({"name": "Five", "pictures": list("ABCDE"), **uneven})
    assert can_stay_level(theme, 2) is has_advanced_level
