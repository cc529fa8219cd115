"""What can be wrong with a theme, and when some games have shown it.

A fault is *shown* when all of its figure's confidence interval is past the limit.
"""

from collections.abc import Callable, Iterator, Sequence

import attrs

from bedlam_rules.core import Level
from bedlam_rules.design.statistics import (
    Estimate,
    Report,
    is_exact,
    share,
    shares_of_wins,
    worst_seat,
    worst_seat_by_chance,
)

FEWEST_GAMES = 100  # that must finish, for anything but stalls to be judged
UNFAIR_BY = 0.1  # of a fair share
_FALSE_ALARMS = 0.01  # the chance that any lane of a fair board is called unfair
_SMALLEST_SHARE = 0.001
_ONE_SIDED = 0.1  # the risk of an interval, of which only the nearer end is used


@attrs.frozen
class Fault:
    """One kind of fault. Its ``figure`` should stay under its ``limit``."""

    topic: str
    sentence: str  # with {} for the figure
    figure: Callable[[Report], Estimate | None]
    style: str
    limit: float
    is_least: bool = False  # the figure should stay over the limit instead
    noticeable: float | None = None  # a gain that makes a draft better, even within the limit

    def badness(self, report: Report) -> Estimate | None:
        """Give how far past the limit the figure is, or ``None`` if these games cannot say."""
        figure = self.figure(report) if self is STALLS or can_be_judged(report) else None
        if figure is None:
            return None
        past = [number - self.limit for number in attrs.astuple(figure)]
        return Estimate(-past[0], -past[2], -past[1]) if self.is_least else Estimate(*past)

    def is_shown(self, report: Report) -> bool:
        badness = self.badness(report)
        return badness is not None and badness.low > 0

    def is_likely(self, report: Report) -> bool:
        """Tell whether more games would probably show it."""
        badness = self.badness(report)
        if self is UNFAIR and badness and worst_seat(report) <= worst_seat_by_chance(report):
            return badness.low > 0
        return badness is not None and badness.value > 0

    def figures(self, reports: Sequence[Report]) -> str:
        """Give the range of the figure over some reports, as in "46% to 77%"."""
        return span([figure.value for figure in map(self.figure, reports) if figure], self.style)

    def told(self, reports: Sequence[Report]) -> str:
        return self.sentence.format(self.figures(reports))


def span(values: Sequence[float], style: str) -> str:
    """Give the least and the most of some figures, or one if they read alike."""
    return " to ".join(dict.fromkeys(written(end(values), style) for end in (min, max)))


def written(value: float, style: str) -> str:
    """Write a figure so that a small share never reads as none."""
    if style == ".1%" and 0 < value < _SMALLEST_SHARE:
        return f"under {_SMALLEST_SHARE:.1%}"
    return f"{value:{style}}"


def can_be_judged(report: Report) -> bool:
    return report.games - report.stalled >= FEWEST_GAMES


def stalled_share(report: Report) -> Estimate:
    return share(report.stalled / report.games, report.games)


def _at_the_limit(report: Report) -> Estimate:
    return share(report.lengths.get(report.theme.rules.turn_limit, 0) / report.games, report.games)


def _least_unfairness(report: Report, wins: float) -> float:
    """How far off a fair share a seat with these wins is shown to be."""
    finished, players = report.games - report.stalled, report.players
    # This interval is wide, since any of the seats could look unfair by luck.
    wide, usual = share(wins, finished, _FALSE_ALARMS / players), share(wins, finished, _ONE_SIDED)
    if is_exact(report) or wide.low <= 1 / players <= wide.high:
        return 0
    return max(usual.low * players - 1, 1 - usual.high * players)


def _worst_lane(report: Report) -> Estimate:
    wins, worst = shares_of_wins(report), worst_seat(report)
    least = max(_least_unfairness(report, extreme(wins)) for extreme in (min, max))
    return Estimate(worst, least, worst + worst_seat_by_chance(report))


def _if_advanced(name: str) -> Callable[[Report], Estimate | None]:
    return lambda report: getattr(report, name) if report.level is Level.ADVANCED else None


STALLS = Fault(
    "stalls", "{} of games stall, and nobody wins.", stalled_share, ".1%", 0, noticeable=0.01
)
LONG = Fault(
    "long games",
    "Games are long: {} minutes of swapping alone.",
    lambda report: report.minutes,
    ".0f",
    30,
)
SHORT = Fault(
    "short games",
    "Games are over in {} turns.",
    lambda report: report.turns,
    ".1f",
    3,
    is_least=True,
)
TIES = Fault(
    "ties", "{} of games end in a tie.", lambda report: report.ties, ".0%", 1 / 3, noticeable=0.05
)
CUT_SHORT = Fault(
    "games that reach the turn_limit",
    "{} of games last until the turn_limit.",
    _at_the_limit,
    ".0%",
    1 / 3,
    noticeable=0.1,
)
RARE_BONUS = Fault(
    "rare bonuses",
    "A bonus is rare: {} in a game.",
    _if_advanced("bonuses"),
    ".2f",
    0.1,
    is_least=True,
)
RARE_TWIST = Fault(
    "rare twists",
    "The twist is rare: {} in a game.",
    _if_advanced("twists"),
    ".2f",
    0.1,
    is_least=True,
)
UNFAIR = Fault(
    "unfair lanes", "The worst lane is {} off a fair share.", _worst_lane, ".0%", UNFAIR_BY
)
FAULTS = (STALLS, LONG, SHORT, TIES, CUT_SHORT, RARE_BONUS, RARE_TWIST, UNFAIR)


def findings(report: Report) -> Iterator[str]:
    """Yield a sentence for each fault that one report shows."""
    if UNFAIR.is_shown(report):
        yield from _unfair_seats(report)
    for fault in FAULTS:
        if fault is not UNFAIR and fault.is_shown(report):
            yield fault.told([report])
    if not can_be_judged(report) and report.stalled < report.games:
        yield f"Too few games finished to judge the theme: it takes {FEWEST_GAMES} or more."


def _unfair_seats(report: Report) -> Iterator[str]:
    fair, games = 1 / report.players, "finished games" if report.stalled else "games"
    for seat, wins in enumerate(shares_of_wins(report)):
        if _least_unfairness(report, wins) > UNFAIR_BY:
            verdict = "favoured" if wins > fair else "at a disadvantage"
            yield (
                f"Seat {seat} is {verdict}: it wins {wins:.1%} of {games}, "
                f"where a fair share is {fair:.1%}."
            )
