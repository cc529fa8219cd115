import pytest

from bedlam_rules import Level
from bedlam_rules.analysis import DeadEnd, dead_ends, every_reach, games_of
from bedlam_rules.analysis.endings import Reach, reach_of
from tests.builders import BEDLAM, letters

MAIN, ADVANCED = Level.MAIN, Level.ADVANCED


def test_the_kinds_of_game_come_main_level_first_and_fewest_players_first():
    theme = letters(players={"min": 3, "max": 4})
    assert games_of(theme) == [(3, MAIN), (4, MAIN), (3, ADVANCED), (4, ADVANCED)]


def test_a_piece_lands_on_the_start_of_a_jump_but_never_stands_there():
    theme = letters(board={"length": 4, "jumps": {2: 3}}, rules={"moves": [0, 2]})
    assert reach_of(theme, 2, MAIN, 0) == Reach({0, 3, 5, 7}, {0, 2, 3, 5, 7}, overshoots=True)


def test_a_move_that_ends_on_the_finish_does_not_overshoot():
    theme = letters(board={"length": 4}, rules={"moves": [0, 2]})
    assert reach_of(theme, 2, MAIN, 0) == Reach({0, 2, 4, 6}, {0, 2, 4, 6}, overshoots=False)


@pytest.mark.parametrize(
    ("players", "stands"), [(2, {0, 10}), (3, {0, 8, 9, 10, 11}), (4, {0, 7, 8, 9, 10, 11})]
)
def test_every_opponent_may_push_in_one_turn_if_a_bonus_can_be_won(players, stands):
    theme = letters(board={"length": 2}, rules={"moves": [0, 10], "bonus": 1, "bonus_needs": 1})
    assert reach_of(theme, players, ADVANCED, 0).stands == stands


def test_a_lane_is_shut_by_one_square_whose_picture_has_too_few_copies():
    theme = BEDLAM.replace(deck={"hand": 6}, board={"jumps": {16: 13}})
    shut = [DeadEnd(2, MAIN, lane, tuple(range(16)), is_shut=True) for lane in range(4)]
    assert dead_ends(theme, 2, MAIN) == shut
    assert dead_ends(theme, 3, MAIN) == []


def test_a_piece_is_stranded_only_where_it_can_get_to():
    theme = letters(rules={"moves": [0, 2, 2, 3], "overshoot": "stays"})
    assert dead_ends(theme, 2, MAIN) == []
    assert dead_ends(theme, 3, MAIN) == [DeadEnd(3, MAIN, lane, (21,), False) for lane in range(8)]


def test_a_lane_is_not_shut_if_a_push_could_get_a_piece_home():
    rules = {"moves": [0, 4], "bonus": 1, "bonus_needs": 1, "overshoot": "stays"}
    theme = letters(board={"length": 4, "jumps": {5: 0, 3: 6}}, rules=rules | {"keep_crown": False})
    assert dead_ends(theme, 3, MAIN)[0] == DeadEnd(3, MAIN, 0, (0, 4), is_shut=True)
    assert not dead_ends(theme, 3, ADVANCED)[0].is_shut


def test_lanes_that_play_alike_are_walked_once():
    theme = letters(deck={"hand": 6}, players={"max": 4}, rules={"advanced_level": False})
    # The deck is even for four players. For three and for two, pictures are of two kinds.
    assert [max(reach.stands) for reach in every_reach(theme)] == [24, 24, 23, 23, 22]
