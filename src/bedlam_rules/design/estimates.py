"""Means and shares, with their confidence intervals."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

import attrs


@attrs.frozen
class Estimate:
    """A figure from a sample, and the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float


def _z(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def share(value: float, games: int, risk: float = 0.05) -> Estimate:
    """Wilson's interval. A shared win varies less than a whole one, so ties leave it cautious."""
    spread = _z(risk) ** 2 / games
    centre = (value + spread / 2) / (1 + spread)
    reach = sqrt(spread * value * (1 - value) + spread**2 / 4) / (1 + spread)
    return Estimate(value, max(min(centre - reach, value), 0), min(max(centre + reach, value), 1))


def mean(tally: Counter[int]) -> Estimate:
    """The mean of counts, given how often each came up, with a normal interval."""
    games = tally.total()
    total = sum(value * times for value, times in tally.items())
    squares = sum(value * value * times for value, times in tally.items())
    variance = (games * squares - total * total) / (games * max(games - 1, 1))
    value, reach = total / games, _z(0.05) * sqrt(variance / games)
    return Estimate(value, max(value - reach, 0), value + reach)
