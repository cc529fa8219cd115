"""What a simulation found: its figures, how unfair the seats are, and how much could be chance."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import NormalDist

import attrs

from bedlam_rules.core import Level
from bedlam_rules.design.estimates import Estimate, share
from bedlam_rules.theme import Theme


@attrs.frozen(kw_only=True)
class Report:
    """The figures of a simulation; ``None`` or empty if no game finished.

    The wins are shares of all the games, and a ``stalled`` game is won by nobody. The other figures
    are of the games that finished.
    ``lengths`` gives the number of games of each length in turns. ``minutes`` counts the timer
    only. A tie splits its win. A bot's wins are for each seat that it holds, so an average bot
    has 1/players, as a fair seat does. ``ties`` is a share of games; ``bonuses``, ``twists`` and
    ``lead_changes`` are per game, and ``matches`` is what a seat holds in a turn. ``findings``
    says in sentences what is significantly off.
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


def shares_of_wins(report: Report) -> list[float]:
    """Give each seat's share of the games that were won, which is what fairness is about."""
    finished = report.games - report.stalled
    return [min(wins.value * report.games / finished, 1) for wins in report.wins_by_seat]


def advantages(report: Report) -> list[float]:
    """Give each seat's advantage; none if no game finished."""
    return [wins * report.players - 1 for wins in shares_of_wins(report)]


def worst_seat(report: Report) -> float:
    """How far from a fair share the wins of any seat are, as a part of that share."""
    return max(map(abs, advantages(report)), default=inf)


def worst_seat_by_chance(report: Report) -> float:
    """Give the worst seat that an exactly fair board stays within, 19 times in 20."""
    z = NormalDist().inv_cdf(1 - _RARELY / 2 / report.players)
    return min(z * sqrt(_most_noise(report)), report.players - 1)


def worst_seat_range(report: Report, risk: float, *, among: int = 1) -> Estimate:
    """Give the worst seat, and the least and the most that it can truly be.

    Each end is wrong with a chance of at most ``risk``. The low end keeps that promise for so many
    reports together as this one is ``among``.
    """
    finished, players = report.games - report.stalled, report.players
    low = high = 0.0
    for wins in shares_of_wins(report):
        # Any seat could look unfair by luck, so all of them share the risk of the low end.
        wide = share(wins, finished, risk / (players * among))
        low = max(low, wide.low * players - 1, 1 - wide.high * players)
        # The high end is wrong only if the truly worst seat looks too good, on its own side.
        narrow = share(wins, finished, 2 * risk)
        high = max(high, narrow.high * players - 1, 1 - narrow.low * players)
    return Estimate(worst_seat(report), low, high if finished else inf)


def is_fairer(new: Sequence[Report], old: Sequence[Report], risk: float) -> bool:
    """Tell whether one board is fairer than another beyond chance, taking all seats together.

    It compares the sums of the squared advantages. Luck swells both, so that is taken off first,
    in the way that least favours the new board.
    """
    if not all(report.wins_by_seat for report in (*new, *old)):
        return False
    old_sum = sum(_squares(it) - it.players * _most_noise(it) for it in old)
    new_sum = sum(_squares(it) - it.players * _least_noise(it) for it in new)
    # A square varies by 4 x advantage² x noise. The seats' luck sums to 0, which adds the rest.
    variance = sum(
        4 * _squares(it) * _most_noise(it) * it.players / (it.players - 1) for it in (*new, *old)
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
    tied = report.ties.value
    mean_square = report.players * (1 - tied + tied / sharing_a_tie)
    return max(mean_square - 1, 0) / (report.games - report.stalled)
