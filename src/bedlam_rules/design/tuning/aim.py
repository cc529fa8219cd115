"""Judges a board by the tuner's aim: fair seats, games that end, and the length that was asked.

Each part of the aim has a limit, and each figure has a range in which the truth lies. A part is met
if all of its range is within the limit, and missed if none is. Otherwise it takes more games.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, inf
from statistics import NormalDist, fmean
from typing import Literal, TypeAlias

import attrs

from bedlam_rules.analysis import has_even_deck
from bedlam_rules.base import listed
from bedlam_rules.design.advice import shortest_length
from bedlam_rules.design.statistics import Estimate, Report, share, standard_error, worst_seat_range
from bedlam_rules.theme.keys import LONGEST_LANE

Verdict: TypeAlias = Literal["met", "missed", "too few games to tell"]

FAIR_WITHIN = 0.05  # of a fair share
LENGTH_WITHIN = 0.1  # of the minutes that were asked for
MOST_STALLED = 0.01  # of games
LOOKS = (0.25, 0.5, 1.0)  # the figures are looked at after these parts of the most games
RISK_PER_LOOK = 0.01 / len(LOOKS)  # so that a verdict is 99% sure, whichever look gave it
_MORE_EFFORT = "To find out, tune again with a higher effort, which plays more games."
_LOTS = "draw lots for the lanes, so that everyone has the same chance of a good one"


@attrs.frozen
class Judgement:
    """The verdict on each part of the aim. Seats and stalls have one for each report."""

    seats: tuple[Verdict, ...]
    stalls: tuple[Verdict, ...]
    length: Verdict

    @property
    def verdict(self) -> Verdict:
        """The verdict on the whole."""
        parts = {*self.seats, *self.stalls, self.length}
        if "missed" in parts:
            return "missed"
        return "met" if parts == {"met"} else "too few games to tell"


def judge(reports: Sequence[Report], minutes: float | None) -> Judgement:
    """Judge one board by its reports, one for each number of players."""
    seats = [worst_seat_range(report, RISK_PER_LOOK, among=len(reports)) for report in reports]
    stalls = [
        share(report.stalled / report.games, report.games, RISK_PER_LOOK / len(reports))
        for report in reports
    ]
    length: Verdict = "met"
    if minutes:
        shortest, longest = minutes * (1 - LENGTH_WITHIN), minutes * (1 + LENGTH_WITHIN)
        length = _between(shortest, _minutes_range(reports), longest)
    return Judgement(
        seats=tuple(_between(0, seat, FAIR_WITHIN) for seat in seats),
        stalls=tuple(_between(0, stall, MOST_STALLED) for stall in stalls),
        length=length,
    )


def mean_minutes(reports: Iterable[Report]) -> float:
    """The mean length over some numbers of players. It is endless if one finished no game."""
    return fmean(report.minutes.value if report.minutes else inf for report in reports)


def _minutes_range(reports: Sequence[Report]) -> Estimate:
    error = hypot(*(standard_error(report.minutes) for report in reports if report.minutes)) / len(
        reports
    )
    reach, value = NormalDist().inv_cdf(1 - RISK_PER_LOOK / 2) * error, mean_minutes(reports)
    return Estimate(value, value - reach, value + reach)


def _between(least: float, figure: Estimate, most: float) -> Verdict:
    if least <= figure.low and figure.high <= most:
        return "met"
    return "missed" if figure.high < least or figure.low > most else "too few games to tell"


def shortfalls(reports: Sequence[Report], minutes: float | None) -> Iterator[str]:
    """Say what was missed and what to do about it, and then what is still in doubt."""
    found = judge(reports, minutes)

    def those(verdicts: Sequence[Verdict], wanted: Verdict) -> list[Report]:
        return [
            report for report, verdict in zip(reports, verdicts, strict=True) if verdict == wanted
        ]

    stalling = those(found.stalls, "missed")
    for report in stalling:
        stalled = report.stalled / report.games
        yield f"{_among([report])}, {stalled:.0%} of games stall. Set a turn_limit."
    if unfair := those(found.seats, "missed"):
        yield (
            f"{_among(unfair)}, no board that was found is fair: {_worst(unfair, len(reports))}. "
            f"{_way_to_fairness(unfair)} Until then, {_LOTS}."
        )
    if minutes and found.length == "missed" and mean_minutes(reports) < inf:
        yield _wrong_length(reports, minutes)

    in_doubt = those(found.seats, "too few games to tell")
    if unsure := [report for report in in_doubt if report.wins_by_seat and report not in stalling]:
        yield (
            f"{_among(unsure)}, there were too few games to tell whether every seat is within "
            f"{FAIR_WITHIN:.0%}: {_worst(unsure, len(reports))}. {_MORE_EFFORT}"
            + ("" if unfair else f" Or {_LOTS}.")
        )
    if unsure := those(found.stalls, "too few games to tell"):
        yield (
            f"{_among(unsure)}, there were too few games to tell whether over {MOST_STALLED:.0%} "
            f"of them stall. {_MORE_EFFORT}"
        )
    if found.length == "too few games to tell":
        yield (
            f"Games take about {mean_minutes(reports):.1f} minutes, but there were too few to tell "
            f"whether that is within {LENGTH_WITHIN:.0%} of {minutes:g}. {_MORE_EFFORT}"
        )


def _among(reports: Sequence[Report]) -> str:
    return f"With {listed((report.players for report in reports), 'or')} players"


def _worst(reports: Sequence[Report], among: int) -> str:
    ranges = [worst_seat_range(report, RISK_PER_LOOK, among=among) for report in reports]
    low, high = max(seat.low for seat in ranges), max(seat.high for seat in ranges)
    value = max(seat.value for seat in ranges)
    return f"the worst is {value:.1%} off a fair share (probably between {low:.1%} and {high:.1%})"


def _way_to_fairness(unfair: Sequence[Report]) -> str:
    theme = unfair[0].theme
    if unfair[-1].players > len(theme.pictures):
        return f"{len(theme.pictures)} pictures are too few: add some, or tune for fewer players."
    if not all(has_even_deck(theme, report.players) for report in unfair):
        return "The deck has more of some pictures than of others. Try a longer game."
    return "Try a longer game, more effort or another seed."


def _wrong_length(reports: Sequence[Report], minutes: float) -> str:
    theme, found = reports[0].theme, mean_minutes(reports)
    limit = theme.rules.turn_limit
    if found > minutes:
        is_shortest = theme.board.length == shortest_length(theme)
        why = "no shorter lane is allowed" if is_shortest else "no lane that was tried came nearer"
        fix = "Shorten the timer"
    elif limit and limit * theme.timer.seconds / 60 < minutes:
        why, fix = f"the turn_limit ends them after turn {limit}", "Raise it, or lengthen the timer"
    else:
        is_longest = theme.board.length == LONGEST_LANE
        why = "no longer lane is allowed" if is_longest else "no lane that was tried came nearer"
        fix = "Lengthen the timer"
    return (
        f"Games take {found:.1f} minutes, not {minutes:g}: {why}. "
        f"{fix}, which has seconds = {theme.timer.seconds:g}."
    )
