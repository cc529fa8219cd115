"""Finds the bots, and the number of chances, that play most like some seats of recorded games.

Matches alone cannot tell: a poor bot with many chances gathers as many as a good one with few. It
makes far more swaps, though. So each setting is judged on everything that is counted, by how
likely its own games would be to give the totals that the records have.
"""

from collections.abc import Sequence

import attrs
import numpy as np

from bedlam_rules.design.playtesting.predictions import (
    GAMES,
    Floats,
    Lineup,
    Prediction,
    Setting,
    predict,
)
from bedlam_rules.design.playtesting.records import COUNTED, PlayedGame
from bedlam_rules.playing import BOT_NAMES

_BOTS = [name for name in BOT_NAMES if name != "idle"]
# Beyond a dozen, one chance more or less hardly shows.
_CHANCES = (*range(1, 13), 14, 16, 18, 20, 23, 26, 30, 35, 40, 50, 60, 80, 100)
_FIRST_GUESS = 4
_SWAPS = COUNTED.index("swaps")
_LEAST_VARIANCE = 0.5  # of a total, so that what never happened to the bots is not impossible
# Two points of the chi-squared distribution. The true setting is further than the first behind the
# best in under one playtest in 100, and its distance passes the second in one in 1,000.
_ALIKE_WITHIN, _FURTHEST_BY_CHANCE = 9.2, 18.5


@attrs.frozen
class Fit:
    """How well a lineup accounts for the records."""

    lineup: Lineup
    expected: Floats  # the totals that it predicts, of each thing counted
    luck: Floats  # the standard deviation of each
    distance: float  # how far off the records are: squared, in standard deviations
    misfit: float  # twice the negative log likelihood, by which lineups are compared

    @property
    def is_plausible(self) -> bool:
        """Whether luck could account for the difference."""
        return self.distance <= _FURTHEST_BY_CHANCE


def fit_people(games: Sequence[PlayedGame], seats: frozenset[int]) -> list[Fit]:
    """Give the best fit for the people's seats, and then those that cannot be told from it.

    A person among quick bots swaps more than among other people. So the other seats get a setting
    of their own, and whichever side is the larger is fitted first.
    """
    others = frozenset(range(max(it.players for it in games))) - seats
    if not others:
        return _fit(games, seats, None)
    people = _fit(games, seats, None)[0].lineup.setting if len(seats) > len(others) else None
    return _fit(games, seats, _fit(games, others, people)[0].lineup.setting)


def _fit(games: Sequence[PlayedGame], seats: frozenset[int], rest: Setting | None) -> list[Fit]:
    """For each bot, start at the chances that give the right swaps, and look to either side."""
    swaps = totals(games, seats)[_SWAPS]
    fits: dict[tuple[str, int], Fit] = {}

    def tried(bot: str, chances: int) -> Fit:
        if (bot, chances) not in fits:
            fits[bot, chances] = assess(games, Lineup(Setting((bot,), chances), seats, rest))
        return fits[bot, chances]

    starts = {}
    for bot in _BOTS:
        in_proportion = _FIRST_GUESS * swaps / max(tried(bot, _FIRST_GUESS).expected[_SWAPS], 1)
        starts[bot] = int(np.abs(np.array(_CHANCES) - in_proportion).argmin())
        tried(bot, _CHANCES[starts[bot]])
    for bot, start in starts.items():
        for onwards in (_CHANCES[start + 1 :], reversed(_CHANCES[:start])):
            last = tried(bot, _CHANCES[start])
            for chances in onwards:
                fit = tried(bot, chances)
                best = min(it.misfit for it in fits.values())
                if fit.misfit >= last.misfit and fit.misfit > best + _ALIKE_WITHIN:
                    break
                last = fit
    ranked = sorted(fits.values(), key=lambda it: it.misfit)
    return [it for it in ranked if it.misfit <= ranked[0].misfit + _ALIKE_WITHIN]


def totals(games: Sequence[PlayedGame], seats: frozenset[int]) -> Floats:
    """Add up each thing counted, over these seats of all the games."""
    by_seat = [it.counts[seat] for it in games for seat in _present(seats, it)]
    return np.array([sum(counts[name] for counts in by_seat) for name in COUNTED], np.float64)


def assess(games: Sequence[PlayedGame], lineup: Lineup) -> Fit:
    """Compare the records' totals with those that a lineup would give in as many turns."""
    expected, covariance = np.zeros(len(COUNTED)), _LEAST_VARIANCE * np.eye(len(COUNTED))
    for game in games:
        prediction = predict(game.theme, game.players, game.level, lineup)
        mean, spread = _one_turn(prediction, _present(lineup.seats, game))
        expected += game.turns * mean
        covariance += game.turns * spread * (1 + len(games) / GAMES)  # the bots had luck too
    off = totals(games, lineup.seats) - expected
    distance = float(off @ np.linalg.solve(covariance, off))
    misfit = distance + float(np.linalg.slogdet(covariance)[1])
    return Fit(lineup, expected, np.sqrt(covariance.diagonal()), distance, misfit)


def _one_turn(prediction: Prediction, seats: list[int]) -> tuple[Floats, Floats]:
    """Give the mean and covariance that one turn adds to these seats' totals.

    The turns of a game are not independent, so the covariance is taken over whole games.
    """
    mean = prediction.per_turn[seats].sum(axis=0)
    surprises = prediction.counts[seats].sum(axis=0) - np.outer(mean, prediction.turns)
    return mean, surprises @ surprises.T / prediction.turns.sum()


def _present(seats: frozenset[int], game: PlayedGame) -> list[int]:
    return sorted(seat for seat in seats if seat < game.players)
