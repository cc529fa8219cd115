"""A board in the search, and what is believed about it."""

from collections.abc import Sequence
from random import Random

import attrs
import numpy as np

from bedlam_rules.design.fairness import advantages
from bedlam_rules.design.report import Report
from bedlam_rules.design.tuning import boards
from bedlam_rules.design.tuning.aim import mean_minutes
from bedlam_rules.design.tuning.forecast import Floats, Forecast
from bedlam_rules.playing.batch import Numbers
from bedlam_rules.theme import Theme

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
        return boards.with_lanes(self.sized, self.lanes)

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
        self.stalled = max(it.stalled / it.games for it in reports)
        seen = np.concatenate([advantages(it) or [0] * it.players for it in reports])
        # A lane that is better than was thought for nine players is likely to be so for ten too.
        lanes = np.concatenate([np.arange(it.players) for it in reports])
        likeness = np.where(lanes[:, None] == lanes, _LIKENESS_OF_A_LANE, 0.0)
        np.fill_diagonal(likeness, 1)
        doubts = likeness * np.sqrt(np.outer(self.doubt, self.doubt))
        luck = np.eye(len(lanes)) / games
        weights = doubts @ np.linalg.inv(doubts + luck)  # Kalman's gain
        self.believed = self.believed + weights @ (seen - self.believed)
        self.doubt = np.diag(doubts - weights @ doubts)

    def mend(self, tries: int, rng: Random) -> None:
        """Make each random exchange that should help by more than the doubt that it adds."""
        forecast = boards.forecast_advantages(self.sized, self.forecasts, self.lanes)
        repeats = self._repeats(self.lanes)
        doubt_of_any_exchange = _ERROR_FOR_AN_EXCHANGE**2 / _players(self.forecasts)
        for _ in range(tries):
            lanes = boards.with_an_exchange(self.lanes, rng)
            if boards.has_twins(lanes):
                continue
            change = boards.forecast_advantages(self.sized, self.forecasts, lanes) - forecast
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
        return np.concatenate([it.repeats(lanes) for it in self.forecasts])


def draw_candidate(
    sized: Theme, forecasts: Sequence[Forecast], tries: int, rng: Random
) -> Candidate:
    """Draw a board. Until it is played, the forecast is all that is known of it."""
    lanes = boards.draw_lanes(sized, forecasts, tries, rng)
    counts = [it.players for it in forecasts]
    is_in_doubt = np.repeat([not boards.is_symmetric(sized, it) for it in counts], counts)
    believed = boards.forecast_advantages(sized, forecasts, lanes) * is_in_doubt
    doubt = is_in_doubt * _ERROR_FOR_A_BOARD**2 / _players(forecasts)
    return Candidate(sized, forecasts, lanes, believed, doubt)


def _players(forecasts: Sequence[Forecast]) -> Numbers:
    """Give the number of players that each entry of a candidate's arrays is for."""
    counts = [it.players for it in forecasts]
    return np.repeat(counts, counts)


def _unfairness(believed: Floats, doubt: Floats) -> float:
    mean_fourth_power = (believed**4 + 6 * believed**2 * doubt + 3 * doubt**2).mean()
    return float(np.sqrt(mean_fourth_power))
