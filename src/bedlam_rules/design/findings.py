"""Says what is off about a theme, when it is both beyond chance and large enough to matter.

Each finding is a sentence about the fault, followed by one from ``advice`` about what to try.
"""

from collections.abc import Iterator, Sequence

from bedlam_rules.base import counted
from bedlam_rules.core import Level, Outcome
from bedlam_rules.design import advice
from bedlam_rules.design.estimates import Estimate, share
from bedlam_rules.design.report import Report
from bedlam_rules.playing import STALLED_AFTER

_FEWEST_GAMES = 100
_FALSE_ALARMS = 0.01  # the chance that any seat of a fair theme is called unfair
_UNFAIR_BY = 0.1  # of a fair share
_RARE_PER_GAME = 0.1
_MANY_TIES = 1 / 3  # of games
_COMPARED = {
    "turns": "turns a game",
    "bonuses": "bonuses a game",
    "twists": "twists a game",
    "lead_changes": "lead changes a game",
}


def find_faults(report: Report) -> Iterator[str]:
    """Yield a finding for each fault."""
    yield from _stalls(report)
    if _can_be_judged(report):
        yield from _unfair_seats(report)
        yield from _pace(report)
        yield from _ties(report)
        yield from _unused_rules(report)
    elif _finished(report):
        yield f"Too few games finished to judge the theme: it takes {_FEWEST_GAMES} or more."


def compare(reports: Sequence[Report], names: Sequence[str]) -> Iterator[str]:
    """Yield a sentence for each way in which a later report clearly differs from the first."""
    (first, first_name), *later = zip(reports, names, strict=True)
    for report, name in later:
        if not (_can_be_judged(first) and _can_be_judged(report)):
            continue
        for figure, words in _COMPARED.items():
            new, old = getattr(report, figure), getattr(first, figure)
            if new.low > old.high or new.high < old.low:
                way = "more" if new.value > old.value else "fewer"
                both = f"{new.value:.2f} against {old.value:.2f}"
                yield f"{name} has {way} {words} than {first_name}: {both}."


def _finished(report: Report) -> int:
    return report.games - report.stalled


def _can_be_judged(report: Report) -> bool:
    return _finished(report) >= _FEWEST_GAMES


def _stalls(report: Report) -> Iterator[str]:
    if not report.stalled:
        return
    fault = (
        f"{report.stalled:,} of {counted(report.games, 'game')} stalled: "
        f"no piece got any nearer the finish in {STALLED_AFTER} turns."
    )
    if _finished(report):
        left_out = counted(report.stalled, "game")
        fault += f" The wins leave out {left_out}, so a bot that stalls when behind looks too good."
    yield f"{fault} {advice.for_stalls(report)}"


def _unfair_seats(report: Report) -> Iterator[str]:
    fair = 1 / report.players
    for seat, wins in enumerate(report.wins_by_seat):
        # This is wider than the usual interval, since any of the seats could look unfair by luck.
        possible = share(wins.value, _finished(report), _FALSE_ALARMS / report.players)
        is_beyond_chance = not possible.low <= fair <= possible.high
        if is_beyond_chance and abs(wins.value - fair) >= _UNFAIR_BY * fair:
            verdict = "favoured" if wins.value > fair else "at a disadvantage"
            yield (
                f"Seat {seat} is {verdict}: it wins {wins.value:.1%} of games, "
                f"where a fair share is {fair:.1%}. {advice.for_unfair_seats(report)}"
            )


def _pace(report: Report) -> Iterator[str]:
    minutes, turns = report.minutes, report.turns
    if minutes and minutes.low > advice.MOST_MINUTES:
        fix = advice.for_long_games(report.theme)
        yield f"Games are long: {minutes.value:.0f} minutes of swapping alone. {fix}"
    if turns and turns.high < advice.FEWEST_TURNS:
        fix = advice.for_short_games(report.theme, turns.value)
        yield f"Games are over in {turns.value:.1f} turns. {fix}"


def _ties(report: Report) -> Iterator[str]:
    if report.ties and report.ties.low > _MANY_TIES:
        tied = report.ties.value
        yield f"{tied:.0%} of games end in a tie. {advice.for_ties(report, tied)}"


def _unused_rules(report: Report) -> Iterator[str]:
    if report.level is not Level.ADVANCED:
        return
    per_game: dict[Outcome, Estimate | None] = {
        Outcome.BONUS: report.bonuses,
        Outcome.PENALTY: report.twists,
    }
    rare = {key: it.value for key, it in per_game.items() if it and it.high < _RARE_PER_GAME}
    for outcome, times in rare.items():
        what = "A bonus" if outcome is Outcome.BONUS else "The twist"
        often = f"once in {1 / times:,.0f} games" if times else "in no game"
        fix = advice.for_unused_rules(report.theme, report.players, set(rare))
        yield f"{what} came up {often}. {fix}"
