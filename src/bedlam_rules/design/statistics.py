"""What a simulation found: its figures, how unfair the seats are, and how much could be chance.

The confidence intervals hold for rare events and few games too.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import exp, inf, lgamma, log, log1p, sqrt
from statistics import NormalDist

import attrs

from bedlam_rules.core import Level
from bedlam_rules.design.symmetry import is_exactly_fair
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.theme import Theme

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
    games, total, squares = (
        sum(value**power * tally[value] for value in tally) for power in range(3)
    )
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


@attrs.frozen(kw_only=True)
class Report:
    """The figures of a simulation; ``None`` or empty if no game finished.

    The wins are shares of all the games, and a ``stalled`` game is won by nobody. The other figures
    are of the games that finished.
    ``lengths`` gives the number of games of each length in turns. ``minutes`` counts the timer
    only. A tie splits its win. A bot's wins are for each seat that it holds, so an average bot
    has 1/players, as a fair seat does. ``ties`` is a share of games; ``bonuses``, ``twists`` and
    ``lead_changes`` are per game, and ``matches`` is what a seat holds in a turn. ``findings``
    says in sentences which faults these games show.
    """

    theme: Theme
    players: int
    level: Level
    bots: tuple[str, ...]
    chances: int
    seed: int
    games: int
    stalled: int
    lengths: dict[int, int] = attrs.field(factory=dict, hash=False)
    turns: Estimate | None = None
    minutes: Estimate | None = None
    wins_by_seat: tuple[Estimate, ...] = ()
    wins_by_bot: dict[str, Estimate] = attrs.field(factory=dict, hash=False)
    ties: Estimate | None = None
    bonuses: Estimate | None = None
    twists: Estimate | None = None
    lead_changes: Estimate | None = None
    matches: Estimate | None = None
    findings: tuple[str, ...] = ()
    batched: bool = False

    def to_data(self) -> dict[str, object]:
        """Give the report as JSON-ready data, with the theme by its name."""
        return {name: _plain(getattr(self, name)) for name in attrs.fields_dict(Report)}


def _plain(value: object) -> object:
    match value:
        case Theme():
            return value.name
        case Level():
            return value.value
        case Estimate():
            return attrs.asdict(value)
        case tuple():
            return list(map(_plain, value))
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
    return value


_RARELY = 0.05  # how often chance alone may pass the figure that is given for it


def is_exact(report: Report) -> bool:
    """Tell whether the lanes are proved fair. Any difference in their wins is then luck."""
    return set(report.bots) <= set(BOT_NAMES) and is_exactly_fair(report.theme, report.players)


def shares_of_wins(report: Report) -> list[float]:
    """Give each seat's share of the games that were won, which is what fairness is about."""
    finished = report.games - report.stalled
    return [min(wins.value * report.games / finished, 1) for wins in report.wins_by_seat]


def advantages(report: Report) -> list[float]:
    """Give each seat's advantage; none if no game finished."""
    return [0 if is_exact(report) else wins * report.players - 1 for wins in shares_of_wins(report)]


def worst_seat(report: Report) -> float:
    """How far from a fair share the wins of any seat are, as a part of that share."""
    return max(map(abs, advantages(report)), default=inf)


def worst_seat_by_chance(report: Report) -> float:
    """Give the worst seat that an exactly fair board stays within, 19 times in 20."""
    z = NormalDist().inv_cdf(1 - _RARELY / 2 / report.players)
    return min(z * sqrt(_most_noise(report)), report.players - 1)


def worst_seat_at_most(report: Report, risk: float) -> float:
    """Give the most that the worst seat can truly be, but for a chance of ``risk``.

    That is wrong only if the truly worst seat looks too good, so the seats need not share the risk.
    """
    if is_exact(report):
        return 0
    finished, players = report.games - report.stalled, report.players
    ranges = [share(wins, finished, 2 * risk) for wins in shares_of_wins(report)]
    return max((max(it.high * players - 1, 1 - it.low * players) for it in ranges), default=inf)


def is_fairer(new: Sequence[Report], old: Sequence[Report], risk: float) -> bool:
    """Tell whether one board is fairer than another beyond chance, taking all seats together.

    It compares the sums of the squared advantages. Luck swells both, so that is taken off first,
    in the way that least favours the new board.
    """
    if not all(report.wins_by_seat for report in (*new, *old)):
        return False
    old_sum = sum(_squares(report) - report.players * _most_noise(report) for report in old)
    new_sum = sum(_squares(report) - report.players * _least_noise(report) for report in new)
    # A square varies by 4 x advantage² x noise. The seats' luck sums to 0, which adds the rest.
    variance = sum(
        4 * _squares(report) * _most_noise(report) * report.players / (report.players - 1)
        for report in (*new, *old)
    )
    is_beyond_chance = old_sum - new_sum > NormalDist().inv_cdf(1 - risk) * sqrt(variance)
    return is_beyond_chance and max(map(worst_seat, new)) < max(map(worst_seat, old))


def _squares(report: Report) -> float:
    return sum(advantage**2 for advantage in advantages(report))


def _most_noise(report: Report) -> float:
    return _noise(report, sharing_a_tie=2)


def _least_noise(report: Report) -> float:
    return _noise(report, sharing_a_tie=report.players)


def _noise(report: Report, sharing_a_tie: int) -> float:
    """The variance that luck gives a fair seat's advantage. Shared wins vary less."""
    if report.ties is None:
        return inf
    if is_exact(report):
        return 0
    tied = report.ties.value
    mean_square = report.players * (1 - tied + tied / sharing_a_tie)
    return max(mean_square - 1, 0) / (report.games - report.stalled)
