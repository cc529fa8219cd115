"""Means and shares, with confidence intervals that hold for rare events and few games too."""

from collections import Counter
from functools import lru_cache
from math import exp, lgamma, log, log1p, sqrt
from statistics import NormalDist

import attrs

_RISK = 0.05
_Z = NormalDist().inv_cdf(1 - _RISK / 2)
_UNSEEN = -log(_RISK / 2)  # something can be this common, and still be missed by a whole sample


@attrs.frozen
class Estimate:
    """A figure from a sample, and the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float


def scaled(estimate: Estimate, factor: float) -> Estimate:
    """The same estimate in another unit."""
    return Estimate(estimate.value * factor, estimate.low * factor, estimate.high * factor)


def standard_error(estimate: Estimate) -> float:
    """The standard error that an estimate's interval implies."""
    return (estimate.high - estimate.low) / (2 * _Z)


def share(value: float, games: int, risk: float = _RISK) -> Estimate:
    """Clopper and Pearson's interval. A shared win varies less than a whole one, so it holds."""
    hits = value * games
    low = _beta_quantile(risk / 2, hits, games - hits + 1) if value > 0 else 0.0
    high = 1 - _beta_quantile(risk / 2, games - hits, hits + 1) if value < 1 else 1.0
    return Estimate(value, low, high)


def mean(tally: Counter[int]) -> Estimate:
    """The mean of counts, given how often each came up, with Student's t interval.

    It reaches further towards a long tail. Games that all came out alike still leave room for one
    that would not, and one game alone is taken to have a spread as large as itself.
    """
    games, total, squares = _sums(tally)
    value = total / games
    spread = (games * squares - total * total) / (games * (games - 1)) if games > 1 else value**2
    reach = max(_t_quantile(max(games - 1, 1)) * sqrt(spread / games), _UNSEEN / games)
    cubes = sum((count * games - total) ** 3 * times for count, times in tally.items()) / games**4
    lean = (2 * _Z**2 + 1) * cubes / (6 * spread * games) if spread else 0  # Johnson's correction
    return Estimate(value, max(value - reach + min(lean, 0), 0), value + reach + max(lean, 0))


def rate(tally: Counter[int]) -> Estimate:
    """The mean of how often something happens in a game, which may be almost never.

    The t interval is widened to take in a gamma interval, which for rare events is Poisson's.
    """
    usual, (games, total, squares) = mean(tally), _sums(tally)
    spread, jump = squares - total * total / games, max(*tally, 1)
    low = _gamma_quantile(-_Z, total, spread) / games if spread else usual.low
    high = _gamma_quantile(_Z, total + jump, spread + jump * jump) / games
    return Estimate(usual.value, min(usual.low, low), max(usual.high, high))


def _sums(tally: Counter[int]) -> tuple[int, int, int]:
    games, total, squares = (sum(it**power * tally[it] for it in tally) for power in range(3))
    return games, total, squares


def _gamma_quantile(z: float, centre: float, variance: float) -> float:
    """Wilson and Hilferty's approximation, for a gamma with this mean and variance."""
    ninth = variance / centre**2 / 9
    return centre * max(1 - ninth + z * sqrt(ninth), 0) ** 3


def _t_quantile(freedom: int) -> float:
    tail = _beta_quantile(_RISK, min(freedom, 10**4) / 2, 0.5)
    return sqrt(min(freedom, 10**4) * (1 - tail) / tail)


@lru_cache(maxsize=1024)
def _beta_quantile(chance: float, a: float, b: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(44):
        middle = (low + high) / 2
        low, high = (middle, high) if _beta_below(middle, a, b) < chance else (low, middle)
    return low


def _beta_below(x: float, a: float, b: float) -> float:
    """The beta distribution's chance of being below ``x``, by its continued fraction."""
    if x > (a + 1) / (a + b + 2):  # where the fraction is slow to settle
        return 1 - _beta_below(1 - x, b, a)
    front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) / a
    fraction, upper, lower, m = 1.0, 1.0, 0.0, 0
    while front and abs(upper * lower - 1) > 1e-10:
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        m += 1
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        for term in (odd, even):
            upper, lower = 1 + term / upper, 1 / (1 + term * lower)
            fraction *= upper * lower
    return front / fraction
