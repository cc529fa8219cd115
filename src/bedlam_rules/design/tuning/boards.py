"""Many boards at once: their patterns, and one batch of games that is shared among them.

Each board has one *pattern* of pictures, and each lane shows it *shifted* some way round the list
of pictures. So the lanes are alike in themselves, and differ only in how they meet the others.
Arrays give a picture by its place in the theme's list.
"""

from collections.abc import Sequence
from functools import cache

import attrs
import numpy as np

from bedlam_rules.core import finish, place
from bedlam_rules.design.batch_tally import play_out
from bedlam_rules.playing.batch import Counts, Flags, Games, Numbers, Scores, batch_players
from bedlam_rules.playing.bot_game import BotGame, GameSetup
from bedlam_rules.playing.bots import can_all_be_batched
from bedlam_rules.theme import Theme

_MOST_TURNS_WATCHED = 100  # which bounds the memory that long games take


def random_patterns(theme: Theme, count: int, rng: np.random.Generator) -> Numbers:
    """Give ``[board, square]``. No picture is on two squares side by side."""
    steps = rng.integers(1, len(theme.pictures), (count, theme.board.length))
    patterns: Numbers = steps.cumsum(axis=1) % len(theme.pictures)
    return patterns


def even_shifts(theme: Theme, count: int, rng: np.random.Generator) -> Numbers:
    """Give ``[board, lane]``, such that the first few lanes are spaced evenly round the pictures.

    Among six pictures the shifts might be 0, 3, 1, 4, 2, 5. The first two lanes are then opposite
    each other, so a game for two is exactly fair.
    """
    rows = []
    for _ in range(count):
        shifts, gap = [0], 1
        for factor in rng.permutation(_prime_factors(len(theme.pictures))):
            shifts = [shift + gap * step for shift in shifts for step in rng.permutation(factor)]
            gap *= factor
        rows.append(np.resize(shifts, theme.players.max))
    return np.array(rows)


def _prime_factors(number: int) -> list[int]:
    first = next((divisor for divisor in range(2, number + 1) if number % divisor == 0), None)
    return [] if first is None else [first, *_prime_factors(number // first)]


def lanes_from(theme: Theme, patterns: Numbers, shifts: Numbers) -> Numbers:
    """Give ``[board, lane, square]``."""
    pictures, length = len(theme.pictures), theme.board.length
    # With more lanes than pictures the shifts come round again, and then start a square further on.
    head_start = np.arange(theme.players.max)[:, None] // pictures
    lanes: Numbers = patterns[:, (np.arange(length) + head_start) % length] + shifts[:, :, None]
    return lanes % pictures


def with_lanes(theme: Theme, lanes: Numbers) -> Theme:
    """Give a theme with these lanes, and all else as it was."""
    named = [[theme.pictures[picture] for picture in lane] for lane in lanes]
    jumps, most = dict(theme.board.jumps), theme.players.max  # setting lanes would drop these
    return theme.replace(board={"lanes": named, "jumps": jumps}, players={"max": most})


def squares_by_progress(theme: Theme) -> Numbers:
    return np.array([place(theme, 0, progress).square for progress in range(finish(theme) + 1)])


@attrs.frozen
class Turn:
    """The start of one turn, in the games that were still going. The arrays are seats by games."""

    games: Numbers  # their numbers in the batch
    progress: Numbers
    wanted: Counts


class GamesOnBoards(Games):
    """Games that take the boards in rotation, and note who won and where the pieces stood."""

    def __init__(
        self, setup: GameSetup, boards: Numbers, count: int, seed: int | Sequence[int]
    ) -> None:
        super().__init__(setup, count, np.random.default_rng(seed))
        self._lanes = boards
        self.boards = boards[:, : setup.players, squares_by_progress(setup.theme)].astype(np.int8)
        self.turns_seen: list[Turn] = []
        self.shares_won = np.ones((setup.players, count))  # 1 is a fair share
        self.lengths = np.zeros(count)  # in turns, or 0 for a game that stalled
        self._going = np.arange(count)

    def play(self) -> "GamesOnBoards":
        if can_all_be_batched(self.setup.bots):
            play_out(self, batch_players(self.setup))
        else:
            self._play_one_by_one()
        return self

    def _play_one_by_one(self) -> None:
        """Note the same of bots that cannot be batched."""
        theme, themes = self.theme, cache(lambda at: with_lanes(self.theme, self._lanes[at]))
        stood: list[dict[int, list[int]]] = [{} for _ in range(_MOST_TURNS_WATCHED)]
        for game in range(self.count):
            setup = attrs.evolve(self.setup, theme=themes(game % len(self.boards)))
            for state in BotGame(setup, int(self.rng.integers(2**62))).turns():
                if state.turn <= _MOST_TURNS_WATCHED:
                    stood[state.turn - 1][game] = [it.progress for it in state.pieces_before]
            if state.winners:
                self.shares_won[:, game] = 0
                self.shares_won[list(state.winners), game] = state.players / len(state.winners)
                self.lengths[game] = state.turn
        for by_game in filter(None, stood):
            self._going = np.array(list(by_game))
            rows = np.minimum(np.array(list(by_game.values())).T, finish(theme))
            self.turns_seen.append(Turn(self._going, rows, self.pictures_at(rows)))

    def pictures_at(self, rows: Numbers) -> Counts:
        seats = np.arange(self.setup.players)[:, None]
        pictures: Counts = self.boards[self._going % len(self.boards), seats, rows]
        return pictures

    def score_turn(self) -> Scores:
        if len(self.turns_seen) < _MOST_TURNS_WATCHED:
            self.turns_seen.append(Turn(self._going, self.rows, self.pictures_at(self.rows)))
        return super().score_turn()

    def winners(self) -> Flags:
        winners = super().winners()
        over = winners.any(axis=0)
        won = winners[:, over]
        self.shares_won[:, self._going[over]] = won / won.mean(axis=0)
        self.lengths[self._going[over]] = self.turn[over]
        return winners

    def next_turn(self, going_on: Flags) -> None:
        self._going = self._going[going_on]
        super().next_turn(going_on)
