"""Says what is off about a theme, when it is both beyond chance and large enough to matter."""

from collections.abc import Iterator, Sequence

from bedlam_rules.core import Level, counted, has_listed_lanes
from bedlam_rules.design.estimates import share
from bedlam_rules.design.report import Report
from bedlam_rules.playing import STALLED_AFTER

_FEWEST_GAMES = 100
_FALSE_ALARMS = 0.01  # the chance that any seat of a fair theme is called unfair
_UNFAIR_BY = 0.1  # of a fair share
_LONG_MINUTES = 30
_SHORT_TURNS = 3
_RARE_PER_GAME = 0.1
_MANY_TIES = 0.5


def find_faults(report: Report) -> Iterator[str]:
    """Yield a sentence for each fault."""
    finished = report.games - report.stalled
    if report.stalled:
        yield (
            f"{report.stalled:,} of {counted(report.games, 'game')} stalled: no piece got any "
            f"further in {STALLED_AFTER} turns. Set a turn_limit."
        )
    if finished >= _FEWEST_GAMES:
        yield from _unfair_seats(report, finished)
        yield from _pace(report)
        if report.level is Level.ADVANCED:
            yield from _unused_rules(report)
    elif finished:
        yield f"Too few games finished to judge the theme: it takes {_FEWEST_GAMES} or more."


def _unfair_seats(report: Report, finished: int) -> Iterator[str]:
    fair, pictures = 1 / report.players, len(report.theme.pictures)
    repeats = report.players > pictures and not has_listed_lanes(report.theme)
    crowded = f"Generated lanes repeat after {pictures}: add pictures, or lower players.max."
    for seat, wins in enumerate(report.wins_by_seat):
        sure = share(wins.value, finished, _FALSE_ALARMS / report.players)
        if not sure.low <= fair <= sure.high and abs(wins.value - fair) >= _UNFAIR_BY * fair:
            verdict = "favoured" if wins.value > fair else "at a disadvantage"
            fix = crowded if repeats else f"Look at lane {seat}."
            yield (
                f"Seat {seat} is {verdict}: it wins {wins.value:.1%} of games, "
                f"where a fair share is {fair:.1%}. {fix}"
            )


def _pace(report: Report) -> Iterator[str]:
    if report.minutes and report.minutes.low > _LONG_MINUTES:
        yield (
            f"Games are long: {report.minutes.value:.0f} minutes of swapping alone. "
            "Shorten the board, or set a turn_limit."
        )
    if report.turns and report.turns.high < _SHORT_TURNS:
        is_cut_short = 0 < report.theme.rules.turn_limit < _SHORT_TURNS
        fix = "Raise turn_limit." if is_cut_short else "Lengthen the board."
        yield f"Games are over in {report.turns.value:.1f} turns. {fix}"
    if report.ties and report.ties.low > _MANY_TIES:
        fix = "Everyone moves alike: try more pictures or players, or a shorter timer."
        if report.theme.rules.ties == "shared":
            fix = 'Try ties = "furthest".'
        yield f"{report.ties.value:.0%} of games end in a tie. {fix}"


def _unused_rules(report: Report) -> Iterator[str]:
    for what, seen, fix in (
        ("A bonus", report.bonuses, "Lower bonus_needs or set_size"),
        ("The twist", report.twists, "Lower set_size or raise bonus_needs"),
    ):
        if seen and seen.high < _RARE_PER_GAME:
            often = f"once in {1 / seen.value:,.0f} games" if seen.value else "in no game"
            yield f"{what} came up {often}. {fix}, or play with more players."


def compare(reports: Sequence[Report], names: Sequence[str]) -> Iterator[str]:
    """Yield a sentence for each way in which a later report clearly differs from the first."""
    figures = {
        "turns": "turns a game",
        "bonuses": "bonuses a game",
        "twists": "twists a game",
        "lead_changes": "lead changes a game",
    }
    judged = [report.games - report.stalled >= _FEWEST_GAMES for report in reports]
    for report, name, enough in zip(reports[1:], names[1:], judged[1:], strict=True):
        for figure, words in figures.items() if enough and judged[0] else ():
            new, old = getattr(report, figure), getattr(reports[0], figure)
            if new.low > old.high or new.high < old.low:
                way = "more" if new.value > old.value else "fewer"
                both = f"{new.value:.2f} against {old.value:.2f}"
                yield f"{name} has {way} {words} than {names[0]}: {both}."
