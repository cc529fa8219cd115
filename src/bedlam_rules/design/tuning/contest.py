"""Plays many boards in one batch, to see which is the fairest."""

from collections.abc import Sequence

import numpy as np

from bedlam_rules.design.batch_tally import play_out, styles_of
from bedlam_rules.playing import Terms
from bedlam_rules.playing.batch import Counts, Flags, Games, Numbers, lanes_by_progress
from bedlam_rules.theme import Theme


class _ManyBoards(Games):
    """Games that differ in their lanes alone. They take the boards in turn."""

    def __init__(self, terms: Terms, boards: Sequence[Theme], numbers: range, seed: int) -> None:
        super().__init__(terms, len(numbers), np.random.default_rng(seed))
        self.wins = np.zeros((len(boards), terms.players))
        self._board: Numbers = np.array(numbers) % len(boards)
        self._all_lanes = np.stack([lanes_by_progress(it, terms.players) for it in boards])

    def pictures_at(self, rows: Numbers) -> Counts:
        return self._all_lanes[self._board, np.arange(len(rows))[:, None], rows]

    def winners(self) -> Flags:
        winners = super().winners()
        for seat, shares in enumerate(winners / np.maximum(winners.sum(axis=0), 1)):
            self.wins[:, seat] += np.bincount(self._board, shares, len(self.wins))
        return winners

    def next_turn(self, going_on: Flags) -> None:
        self._board = self._board[going_on]
        super().next_turn(going_on)


def count_wins(
    terms: Terms, boards: Sequence[Theme], numbers: range, seed: int
) -> list[list[float]]:
    """Give each board's wins by seat, over some of a contest's games."""
    games = _ManyBoards(terms, boards, numbers, seed)
    play_out(games, styles_of(terms))
    return [list(map(float, by_seat)) for by_seat in games.wins]
