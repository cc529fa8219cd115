"""The tuner's games on many boards."""

import numpy as np
import pytest

from bedlam_rules.design.tuning.boards import GamesOnBoards
from bedlam_rules.playing import CollectorBot
from bedlam_rules.playing.bot_game import check_setup
from tests.builders import BEDLAM

THEME = BEDLAM.replace(board={"length": 4})
# On the first board, the last two lanes are alike, so those seats fight over every picture.
BOARDS = np.array(
    [[[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 7]], [[4, 5, 6, 7], [4, 5, 6, 7], [0, 1, 2, 3]]]
)


@pytest.mark.parametrize("bot", ["collector", type("Mine", (CollectorBot,), {})])
def test_a_users_bot_is_watched_game_by_game_as_ours_are_in_batches(bot):
    theme = THEME.replace(players={"max": 3})
    games = GamesOnBoards(check_setup(theme, 3, "main", bot, 5), BOARDS, 1200, seed=1).play()
    for board, lone_seat in enumerate([0, 2]):  # chance alone gives 1, give or take 0.04
        assert games.shares_won[lone_seat, board::2].mean() > 1.12
    assert games.shares_won.mean(axis=0) == pytest.approx(1)
    for number, turn in enumerate(games.turns_seen, 1):
        assert turn.games.tolist() == np.flatnonzero(games.lengths >= number).tolist()
    first = games.turns_seen[0]
    assert (first.progress.any(), first.wanted[:, :2].T.tolist()) == (False, [[0, 4, 4], [4, 4, 0]])
