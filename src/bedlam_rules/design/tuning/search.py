"""Searches for a fair board: draws many from the forecast, and plays them off in rounds."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import ceil

import attrs
import numpy as np

from bedlam_rules.design.advice import stretched
from bedlam_rules.design.batch_tally import batch_size
from bedlam_rules.design.simulation import in_parts, run_in_order
from bedlam_rules.design.survey import (
    Case,
    Simulator,
    Survey,
    share_out,
    work_of,
    work_of_a_game,
)
from bedlam_rules.design.symmetry import is_exactly_fair
from bedlam_rules.design.tuning.boards import GamesOnBoards, with_lanes
from bedlam_rules.design.tuning.forecast import draw_boards, learn_forecast
from bedlam_rules.playing.batch import Flags, Floats, Numbers
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.theme import Theme

_BOARDS_BY_ROUND = (81, 27, 9, 3)
_GAMES_TO_SIFT = 100  # for each opponent; a round that cannot give a board so many is left out
_SHARE_TO_WATCH, _SHARE_TO_DRAW = 0.4, 0.1  # of the work, at most; the rounds share the rest
_MOST_WATCHED, _MOST_GAMES_IN_A_ROUND = 1200, 20_000  # for each opponent
_FEWEST_DRAWN, _TRIES_A_CHOICE = 16, 4  # for each square and picture
_WORK_OF_A_TRY = 2e-8  # for each board, seat of each case, and pair of squares
_GAMES_TO_TIME, _MOST_LENGTHS_DRAWN = 300, 2
_LENGTH_LEEWAY = 0.05  # of the minutes that were asked for


@attrs.frozen
class Search:
    """One search. ``timed`` is a few games of each case, on a board of the length to draw."""

    simulator: Simulator
    timed: Survey
    weights: Mapping[Case, float]
    paced_by: list[Case]  # those whose mean length should be the minutes
    minutes: float | None
    work: float

    @property
    def theme(self) -> Theme:
        return next(iter(self.timed.values())).theme

    def best_board(self) -> Theme:
        """In each round the boards play more games, and the best third go on."""
        # Watching a game takes about as long again as playing it.
        watched = self._games(self.timed, self.work * _SHARE_TO_WATCH / 2, _MOST_WATCHED)
        watching = 2 * sum(watched[case] * work_of_a_game(self.timed[case]) for case in watched)
        work = self.work * (1 - _SHARE_TO_DRAW) - watching
        games = self._games(self.timed, work / len(_BOARDS_BY_ROUND), _MOST_GAMES_IN_A_ROUND)
        most = max(count / (case.players - 1) for case, count in games.items()) / _GAMES_TO_SIFT
        rounds = [count for count in _BOARDS_BY_ROUND if count <= most] or _BOARDS_BY_ROUND[-1:]
        boards = self._draw_to_length(watched, rounds[0])
        themes = [with_lanes(self.theme, lanes) for lanes in boards]
        in_doubt = {
            players: np.array([not is_exactly_fair(theme, players) for theme in themes])
            for players in {case.players for case in self.timed}
        }
        totals = {case: np.zeros((case.players + 3, len(boards))) for case in self.timed}
        left, are_timed = np.arange(len(boards)), self.paced_by if self.minutes else []
        for count in rounds:
            left = left[:count]
            cases = [it for it in self.timed if it in are_timed or in_doubt[it.players][left].any()]
            games = self._games(cases, work / len(rounds), _MOST_GAMES_IN_A_ROUND)
            for case, played in self._play_round(boards[left], games):
                totals[case][:, left] += played
            left = left[np.argsort(self._faults(totals, in_doubt)[left], kind="stable")]
        return themes[int(left[0])]

    def _games(self, cases: Iterable[Case], work: float, most: int) -> dict[Case, int]:
        return share_out(self.timed, {case: self.weights[case] for case in cases}, work, most)

    def _count(self, games: Mapping[Case, int]) -> None:
        self.simulator.seed += 1
        self.simulator.count(sum(work_of(self.timed[case], games[case]) for case in games))

    def _draw_to_length(self, watched: Mapping[Case, int], count: int) -> Numbers:
        """Drawn boards may play more slowly than the generated one, so they are timed in turn."""
        tried: dict[int, tuple[float, Numbers]] = {}
        theme, minutes = self.theme, self.minutes
        while theme.board.length not in tried and len(tried) < _MOST_LENGTHS_DRAWN:
            boards = self._draw(theme, watched, max(2 * count, _FEWEST_DRAWN))[:count]
            if not minutes:
                return boards
            games = dict.fromkeys(self.paced_by, _GAMES_TO_TIME)
            totals = dict(self._play_round(boards, games))
            taken = float(self._minutes(totals).mean())
            tried[theme.board.length] = abs(taken - minutes), boards
            if abs(taken / minutes - 1) > _LENGTH_LEEWAY:
                theme = stretched(theme, taken, minutes)
        return min(tried.values(), key=lambda entry: entry[0])[1]

    def _draw(self, theme: Theme, games: Mapping[Case, int], count: int) -> Numbers:
        seed = self.simulator.seed
        tasks = (partial(learn_forecast, case.setup(theme), games[case], seed) for case in games)
        forecasts = run_in_order(tasks, self.simulator.executor)
        self._count({case: 2 * watched for case, watched in games.items()})
        size = count * sum(case.players for case in games) * theme.board.length**2
        affordable = ceil(self.work * _SHARE_TO_DRAW / (_WORK_OF_A_TRY * size))
        tries = min(affordable, _TRIES_A_CHOICE * theme.board.length * len(theme.pictures))
        weighted = list(zip(forecasts, (self.weights[case] for case in games), strict=True))
        return draw_boards(theme, weighted, count, tries, seed)

    def _play_round(self, boards: Numbers, games: Mapping[Case, int]) -> list[tuple[Case, Floats]]:
        theme = with_lanes(self.theme, boards[0])  # which has their length
        batches = [
            (case, len(part))
            for case, count in games.items()
            for part in in_parts(range(max(count, len(boards))), batch_size(case.setup(theme)))
        ]
        tasks = (
            partial(_totals, case.setup(theme), boards, count, (self.simulator.seed, number))
            for number, (case, count) in enumerate(batches)
        )
        played = run_in_order(tasks, self.simulator.executor)
        self._count(games)
        return [(case, totals) for (case, _), totals in zip(batches, played, strict=True)]

    def _faults(self, totals: Mapping[Case, Floats], in_doubt: Mapping[int, Flags]) -> Floats:
        """Add up the squares of all that is wrong with each board. The worst cases count most."""
        unfairness, stalls = [], []
        for case, (*won, games, finished, _turns) in totals.items():
            squares = ((np.array(won) / np.maximum(games, 1) - 1) ** 2).mean(axis=0)
            unfairness.append(self.weights[case] * squares * (games > 0) * in_doubt[case.players])
            stalls.append((games - finished) / np.maximum(games, 1))
        faults: Floats = np.linalg.norm(unfairness, axis=0) + np.max(stalls, axis=0) ** 2
        if self.minutes:
            taken = np.minimum(self._minutes(totals), 2 * self.minutes)
            faults += np.maximum(np.abs(taken / self.minutes - 1) - _LENGTH_LEEWAY, 0) ** 2
        return faults

    def _minutes(self, totals: Mapping[Case, Floats]) -> Floats:
        """Give each board's mean length."""
        paced = (totals[case] for case in self.paced_by)
        turns = [all_turns / np.maximum(finished, 1) for *_, finished, all_turns in paced]
        minutes: Floats = np.mean(turns, axis=0) * self.theme.timer.seconds / 60
        return minutes


def _totals(setup: GameSetup, boards: Numbers, count: int, seed: Sequence[int]) -> Floats:
    """Give for each board its lanes' shares of wins, then its games, finished games and turns."""
    games = GamesOnBoards(setup, boards, count, seed).play()
    board = np.arange(count) % len(boards)
    rows = [*games.shares_won, np.ones(count), games.lengths > 0, games.lengths]
    return np.array([np.bincount(board, row, len(boards)) for row in rows], np.float64)
