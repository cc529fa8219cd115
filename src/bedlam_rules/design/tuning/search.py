"""Searches for a board that is fair and as long as is asked, and weighs it against the old."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from copy import copy
from functools import partial
from math import ceil, inf
from random import Random
from typing import TypeAlias

import attrs
import numpy as np

from bedlam_rules.design.advice import resized, stretched
from bedlam_rules.design.batch_tally import batch_size, tally_batch
from bedlam_rules.design.simulation import Tally, in_parts, run_in_order, summarise
from bedlam_rules.design.statistics import Report, advantages, is_fairer, worst_seat_range
from bedlam_rules.design.tuning.aim import (
    FAIR_WITHIN,
    LENGTH_WITHIN,
    LOOKS,
    MOST_STALLED,
    RISK_PER_LOOK,
    judge,
    mean_minutes,
)
from bedlam_rules.design.tuning.forecast import (
    Floats,
    Forecast,
    draw_lanes,
    forecast_advantages,
    has_twins,
    is_symmetric,
    jumbled,
    learn_forecast,
    with_an_exchange,
    with_lanes,
)
from bedlam_rules.playing.batch import Numbers
from bedlam_rules.playing.bot_game import STALLED_AFTER, GameSetup
from bedlam_rules.theme import Theme

_FEWEST_GAMES = 20
_WORK_OF_A_CHANCE = 20  # beyond 1 for each count in the hands: one for each seat and kind of card


@attrs.define
class Trial:
    """One board, and the totals of its games so far by the number of players."""

    board: Theme
    seed: int
    games: int = 0
    tallies: defaultdict[int, Tally] = attrs.Factory(lambda: defaultdict(Tally))


@attrs.frozen
class BoardTester:
    """The terms on which every board is played, at each of the numbers of players."""

    setup: GameSetup
    counts: Sequence[int]
    rng: Random
    executor: Executor | None

    def setup_for(self, board: Theme, players: int) -> GameSetup:
        """Give the setup of one board's games."""
        return attrs.evolve(self.setup, theme=board, players=players)

    def new_trial(self, board: Theme) -> Trial:
        """Start a trial whose games no other trial has."""
        return Trial(board, self.rng.getrandbits(48))

    def play_up_to(self, games: float, *trials: Trial) -> None:
        """Play on until each trial has had so many games for each opponent."""
        wanted = max(round(games), _FEWEST_GAMES)
        tasks, totals = [], []
        for trial in trials:
            for players in self.counts:
                setup, opponents = self.setup_for(trial.board, players), players - 1
                numbers = range(trial.games * opponents, wanted * opponents)
                for part in in_parts(numbers, batch_size(setup)):
                    tasks.append(partial(tally_batch, setup, trial.seed + players, part))
                    totals.append(trial.tallies[players])
            trial.games = max(trial.games, wanted)
        for total, tally in zip(totals, run_in_order(tasks, self.executor), strict=True):
            total.add(tally)

    def reports(self, trial: Trial) -> tuple[Report, ...]:
        """Give a trial's figures for each number of players."""
        return tuple(
            summarise(
                self.setup_for(trial.board, players), trial.seed + players, tally, batched=True
            )
            for players, tally in trial.tallies.items()
        )

    def measure(self, boards: Sequence[Theme], games: float) -> list[tuple[Report, ...]]:
        """Give the figures of each board, over fresh games."""
        trials = list(map(self.new_trial, boards))
        self.play_up_to(games, *trials)
        return list(map(self.reports, trials))


def work_of_a_game(reports: Sequence[Report]) -> float:
    """The work of one game for each opponent, at all of these numbers of players together.

    One core does a few hundred million of these units in a second.
    """
    work = 0.0
    for report in reports:
        turns = sum(length * games for length, games in report.lengths.items())
        turns += report.stalled * 2 * STALLED_AFTER  # some progress, and then the long wait
        chances = turns / report.games * report.players * max(report.chances, 1)
        counts_in_hands = report.players * len(report.theme.cards)
        work += (report.players - 1) * chances * (_WORK_OF_A_CHANCE + counts_in_hands)
    return work


# How far forecasts are from the truth, in fair shares, as measured on themes of several kinds.
_ERROR_FOR_A_BOARD = 0.16  # this and the next are divided by the square root of the players
_ERROR_FOR_AN_EXCHANGE = 0.02
_ERROR_FOR_A_CHANGE = 0.5  # of the change that was forecast
_ERROR_FOR_A_REPEAT = 0.4  # for one more in a game; repeats matter most, and are forecast worst
_LIKENESS_OF_A_LANE = 0.6  # the correlation of its errors, between two numbers of players


@attrs.define
class Candidate:
    """Lanes to try. The arrays have an entry for each seat at each number of players."""

    sized: Theme  # the theme, with a generated board of this length
    forecasts: Sequence[Forecast]
    lanes: Numbers
    believed: Floats  # the best guess at each seat's advantage
    doubt: Floats  # the variance of that guess
    minutes: float = 0  # this and the next are as last played
    stalled: float = 0  # the share of games

    @property
    def board(self) -> Theme:
        """The theme with these lanes."""
        return with_lanes(self.sized, self.lanes)

    @property
    def unfairness(self) -> float:
        """The square of a typical advantage, in which the largest count for most."""
        return _unfairness(self.believed, self.doubt)

    @property
    def likely_worst_seat(self) -> float:
        """The worst seat, if each guess is out by two standard deviations."""
        return float((np.abs(self.believed) + 2 * np.sqrt(self.doubt)).max())

    def learn(self, reports: Sequence[Report], games: float) -> None:
        """Move the guess towards what some fresh games showed: further, the more there were."""
        self.minutes = mean_minutes(reports)
        self.stalled = max(report.stalled / report.games for report in reports)
        seen = np.concatenate([advantages(report) or [0] * report.players for report in reports])
        # A lane that is better than was thought for nine players is likely to be so for ten too.
        lanes = np.concatenate([np.arange(report.players) for report in reports])
        likeness = np.where(lanes[:, None] == lanes, _LIKENESS_OF_A_LANE, 0.0)
        np.fill_diagonal(likeness, 1)
        doubts = likeness * np.sqrt(np.outer(self.doubt, self.doubt))
        luck = np.eye(len(lanes)) / games
        weights = doubts @ np.linalg.inv(doubts + luck)  # Kalman's gain
        self.believed = self.believed + weights @ (seen - self.believed)
        self.doubt = np.diag(doubts - weights @ doubts)

    def mend(self, tries: int, rng: Random) -> None:
        """Make each random exchange that should help by more than the doubt that it adds."""
        forecast = forecast_advantages(self.sized, self.forecasts, self.lanes)
        repeats = self._repeats(self.lanes)
        doubt_of_any_exchange = _ERROR_FOR_AN_EXCHANGE**2 / _players(self.forecasts)
        for _ in range(tries):
            lanes = with_an_exchange(self.lanes, rng)
            if has_twins(lanes):
                continue
            change = forecast_advantages(self.sized, self.forecasts, lanes) - forecast
            believed = self.believed + change
            doubt = self.doubt + (_ERROR_FOR_A_CHANGE * change) ** 2 + doubt_of_any_exchange
            if _unfairness(believed, doubt) >= self.unfairness:
                continue
            new_repeats = self._repeats(lanes)
            doubt = doubt + (_ERROR_FOR_A_REPEAT * (new_repeats - repeats)) ** 2
            if _unfairness(believed, doubt) < self.unfairness:
                self.lanes, self.believed, self.doubt = lanes, believed, doubt
                forecast, repeats = forecast + change, new_repeats

    def _repeats(self, lanes: Numbers) -> Floats:
        return np.concatenate([forecast.repeats(lanes) for forecast in self.forecasts])


def draw_candidate(
    sized: Theme, forecasts: Sequence[Forecast], tries: int, rng: Random
) -> Candidate:
    """Draw a board. Until it is played, the forecast is all that is known of it."""
    lanes = draw_lanes(sized, forecasts, tries, rng)
    counts = [forecast.players for forecast in forecasts]
    is_in_doubt = np.repeat([not is_symmetric(sized, players) for players in counts], counts)
    believed = forecast_advantages(sized, forecasts, lanes) * is_in_doubt
    doubt = is_in_doubt * _ERROR_FOR_A_BOARD**2 / _players(forecasts)
    return Candidate(sized, forecasts, lanes, believed, doubt)


def _players(forecasts: Sequence[Forecast]) -> Numbers:
    """Give the number of players that each entry of a candidate's arrays is for."""
    counts = [forecast.players for forecast in forecasts]
    return np.repeat(counts, counts)


def _unfairness(believed: Floats, doubt: Floats) -> float:
    mean_fourth_power = (believed**4 + 6 * believed**2 * doubt + 3 * doubt**2).mean()
    return float(np.sqrt(mean_fourth_power))


ROUNDS = 6
_FEW_CANDIDATES, _MOST_CANDIDATES = 3, 16
_GAMES_TO_SIFT = 300  # for each opponent: with fewer, a round says little about a candidate
_FEWEST_WORTH_SIFTING = 5
_MOST_GAMES_WATCHED = 4000
_MOST_LENGTHS = 3
_CHANGES_TRIED = 1000  # in drawing a board, and again each time that it is mended
_LARGEST_QUICK_FORECAST = 500_000  # multiplications; a slower forecast gets fewer tries
# These are inside the aim's limits, to leave room for luck in the games that judge the board.
_CLEARLY_FAIR, _CLEARLY_LONG_ENOUGH = 0.7 * FAIR_WITHIN, 0.5 * LENGTH_WITHIN


@attrs.frozen
class Search:
    """One search. ``games`` is how many a round may play for each opponent, among all boards."""

    tester: BoardTester
    minutes: float | None
    games: float
    effort: float
    on_progress: Callable[[float], object]

    def best_board(self, sized: Theme) -> Theme:
        """Give the best board that is found, starting from a theme of about the right length."""
        candidates = self._first_round(sized)
        best = copy(candidates[0])  # as it was played, since mending can also do harm
        for done in range(1, ROUNDS):
            self.on_progress(done / ROUNDS)
            if best.likely_worst_seat <= _CLEARLY_FAIR:
                break
            candidates = candidates[: ceil(len(candidates) / 2)]
            self._mend(candidates)
            candidates = self._play_round(candidates)
            best = min(best, copy(candidates[0]), key=self._faults)
        return best.board

    def _first_round(self, sized: Theme) -> list[Candidate]:
        """Draw and play new boards, and boards of another length if these take the wrong time."""
        candidates: list[Candidate] = []
        for _ in range(_MOST_LENGTHS):
            drawn = self._play_round(self._draw(sized))
            candidates = sorted([*candidates, *drawn], key=self._faults)
            best = candidates[0]
            if not self.minutes or self._length_error(best) <= _CLEARLY_LONG_ENOUGH:
                break
            sized = stretched(best.sized, best.minutes, self.minutes)
            if best.minutes == inf or any(candidate.sized == sized for candidate in candidates):
                break
        return candidates[: len(drawn)]

    def _draw(self, sized: Theme) -> list[Candidate]:
        """Draw more boards than can be played, and give those with the best forecasts."""
        forecasts, tries = self._learn_forecasts(sized), self._tries(sized)
        wanted = min(ceil(self.games / _GAMES_TO_SIFT), _MOST_CANDIDATES)
        if wanted < _FEWEST_WORTH_SIFTING:
            wanted = 1  # it gains more from mending, with all the games, than from a choice
        count = max(wanted, ceil(_MOST_CANDIDATES * self.effort))
        if is_symmetric(sized, *self.tester.counts):
            wanted = count = min(wanted, _FEW_CANDIDATES)  # they differ only in their minutes
        drawn = [draw_candidate(sized, forecasts, tries, self.tester.rng) for _ in range(count)]
        self._mend(drawn)
        return sorted(drawn, key=lambda candidate: candidate.unfairness)[:wanted]

    def _learn_forecasts(self, sized: Theme) -> list[Forecast]:
        tester, tasks = self.tester, []
        board = jumbled(sized, tester.rng)
        for players in tester.counts:
            games = min(ceil(self.games * (players - 1)), _MOST_GAMES_WATCHED)
            setup, seed = tester.setup_for(board, players), tester.rng.getrandbits(64)
            tasks.append(partial(learn_forecast, setup, games, seed))
        return run_in_order(tasks, tester.executor)

    def _tries(self, sized: Theme) -> int:
        size = sized.board.length**2 * len(sized.pictures) * sum(self.tester.counts)
        return ceil(_CHANGES_TRIED * min(self.effort, 1) * min(_LARGEST_QUICK_FORECAST / size, 1))

    def _mend(self, candidates: Sequence[Candidate]) -> None:
        for candidate in candidates:
            if candidate.likely_worst_seat > _CLEARLY_FAIR:
                candidate.mend(self._tries(candidate.sized), self.tester.rng)

    def _play_round(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Share a round's games among the candidates, and give them back with the best first."""
        games = self.games / len(candidates)
        played = self.tester.measure([candidate.board for candidate in candidates], games)
        for candidate, reports in zip(candidates, played, strict=True):
            candidate.learn(reports, games)
        return sorted(candidates, key=self._faults)

    def _faults(self, candidate: Candidate) -> float:
        """Add up the squares of all that is wrong with a board."""
        wrong_length = min(max(self._length_error(candidate) - _CLEARLY_LONG_ENOUGH, 0), 1)
        stalls = max(candidate.stalled - MOST_STALLED, 0)
        return candidate.unfairness + wrong_length**2 + stalls**2

    def _length_error(self, candidate: Candidate) -> float:
        return abs(candidate.minutes / self.minutes - 1) if self.minutes else 0


Reports: TypeAlias = tuple[Report, ...]

# Each stage ends at whichever comes first: enough games for each opponent, or its bound on work.
_GAMES_TO_TIME, _WORK_TO_TIME = 100, 2e8
_GAMES_IN_A_ROUND, _WORK_IN_A_ROUND = 6400, 2.5e9
_GAMES_TO_JUDGE, _WORK_TO_JUDGE = 16_000, 8e9  # enough to show that a fair board is within 5%
_FEWEST_GAMES_TO_SHOW_FAIRNESS = 4000
_MOST_LENGTHS_TIMED = 5
_SEARCH_STARTS, _SEARCH_ENDS = 0.1, 0.7  # on the scale of progress


def before_and_after(
    tester: BoardTester,
    minutes: float | None,
    effort: float,
    on_progress: Callable[[float], object],
) -> tuple[Reports, Reports]:
    """Give the reports of the present board, and those of the board to use, which may be it."""
    theme = tester.setup.theme
    [glimpse] = tester.measure([theme], games=0)  # the fewest, to see how much work a game is
    timed = _fit_length(tester, minutes, work_of_a_game(glimpse))
    sized = timed[0].theme
    work = max(work_of_a_game(glimpse), work_of_a_game(timed))
    work_in_a_round, work_to_judge = _WORK_IN_A_ROUND, _WORK_TO_JUDGE
    if is_symmetric(sized, *tester.counts):
        work_to_judge *= 2  # any pattern is fair, so the search will leave most of its work undone
    elif work_to_judge / work < _FEWEST_GAMES_TO_SHOW_FAIRNESS:
        # The games are too large to prove a board fair, so more is spent on making it so.
        work_in_a_round, work_to_judge = 2 * work_in_a_round, work_to_judge / 2
    most_games = effort * min(_GAMES_TO_JUDGE, work_to_judge / work)
    looks = [part * most_games for part in LOOKS]

    present = tester.new_trial(theme)
    for games in looks:
        tester.play_up_to(games, present)
        before = tester.reports(present)
        verdict = judge(before, minutes).verdict
        on_progress(_SEARCH_STARTS * games / most_games)
        if verdict != "too few games to tell":
            break
    if verdict == "met":
        return before, before

    def on_search_progress(done: float) -> None:
        on_progress(_SEARCH_STARTS + done * (_SEARCH_ENDS - _SEARCH_STARTS))

    games_in_a_round = effort * min(_GAMES_IN_A_ROUND, work_in_a_round / work_of_a_game(timed))
    search = Search(tester, minutes, max(games_in_a_round, 1), effort, on_search_progress)
    found = tester.new_trial(search.best_board(sized))
    for games in looks:
        tester.play_up_to(max(games, present.games), present, found)
        before, after = tester.reports(present), tester.reports(found)
        on_progress(_SEARCH_ENDS + (1 - _SEARCH_ENDS) * games / most_games)
        is_settled = judge(after, minutes).verdict != "too few games to tell"
        if is_settled and _is_better(after, before, minutes):
            break
    return before, after if _is_better(after, before, minutes) else before


def _fit_length(tester: BoardTester, minutes: float | None, work: float) -> Reports:
    """Time generated boards until one is near the minutes asked for, and give its reports."""
    theme, timed = tester.setup.theme, dict[int, Reports]()
    board = resized(theme, theme.board.length)
    while board.board.length not in timed and len(timed) < _MOST_LENGTHS_TIMED:
        [reports] = tester.measure([board], min(_GAMES_TO_TIME, _WORK_TO_TIME / work))
        timed[board.board.length], work = reports, work_of_a_game(reports)
        if minutes:
            board = stretched(board, mean_minutes(reports), minutes)
    return min(timed.values(), key=lambda reports: _minutes_off(reports, minutes))


def _minutes_off(reports: Reports, minutes: float | None) -> float:
    return abs(mean_minutes(reports) - minutes) if minutes else 0


def _is_better(after: Reports, before: Reports, minutes: float | None) -> bool:
    """Tell whether the games give a reason to change the board. Luck alone must not be one."""
    new, old = judge(after, minutes), judge(before, minutes)
    if ("missed" in new.stalls) != ("missed" in old.stalls):
        return "missed" in old.stalls
    is_resized = after[0].theme.board.length != before[0].theme.board.length
    is_nearer = _minutes_off(after, minutes) < _minutes_off(before, minutes)
    if old.length != "met" and (new.length == "met" or (is_resized and is_nearer)):
        return True
    if old.length == "met" and new.length == "missed":
        return False
    was_unfair = any(
        worst_seat_range(report, RISK_PER_LOOK, among=len(before)).low for report in before
    )
    return (was_unfair and new.verdict == "met") or is_fairer(after, before, RISK_PER_LOOK)
