"""Says what is off about a theme, when it is both beyond chance and large enough to matter.

Advice names the keys and values to try, and only those that move the figure.
"""

from collections.abc import Collection, Iterator, Sequence
from math import ceil

from bedlam_rules.analysis import can_happen, dead_ends, rules_within_reach
from bedlam_rules.base import counted, listed
from bedlam_rules.core import Level, Outcome, finish
from bedlam_rules.design.estimates import share
from bedlam_rules.design.report import Report
from bedlam_rules.playing import STALLED_AFTER
from bedlam_rules.theme import LARGEST_HAND, LONGEST_LANE, Theme
from bedlam_rules.theme_files import toml_line

_FEWEST_GAMES = 100
_FALSE_ALARMS = 0.01  # the chance that any seat of a fair theme is called unfair
_UNFAIR_BY = 0.1  # of a fair share
_LONG_MINUTES = 30
_SHORT_TURNS = 3
_USUAL_TURNS = 8
_RARE_PER_GAME = 0.1
_MANY_TIES = 1 / 3
_MOST_TIES = 0.6
_LESS_TIME = "Try a shorter timer."


def find_faults(report: Report) -> Iterator[str]:
    """Yield a sentence for each fault."""
    finished = report.games - report.stalled
    if report.stalled:
        theme = report.theme
        stuck = any(
            it.lane < report.players for it in dead_ends(theme, report.players, report.level)
        )
        cause = "Some pieces can never finish: check says why. " if stuck else ""
        yield (
            f"{report.stalled:,} of {counted(report.games, 'game')} stalled: no piece got any "
            f"nearer the finish in {STALLED_AFTER} turns. {cause}{_try(turn_limit=30)}"
        )
    if finished >= _FEWEST_GAMES:
        yield from _unfair_seats(report, finished)
        yield from _pace(report)
        yield from _ties(report)
        if report.level is Level.ADVANCED:
            yield from _unused_rules(report)
    elif finished:
        yield f"Too few games finished to judge the theme: it takes {_FEWEST_GAMES} or more."


def _try(**values: object) -> str:
    return f"Try {listed(toml_line(*pair) for pair in values.items())}."


def _unfair_seats(report: Report, finished: int) -> Iterator[str]:
    fair, pictures = 1 / report.players, len(report.theme.pictures)
    crowded = (
        f"Some must share a picture: have {report.players} pictures, or at most {pictures} players."
    )
    for seat, wins in enumerate(report.wins_by_seat):
        if abs(wins.value - fair) < _UNFAIR_BY * fair:
            continue
        sure = share(wins.value, finished, _FALSE_ALARMS / report.players)
        if not sure.low <= fair <= sure.high:
            verdict = "favoured" if wins.value > fair else "at a disadvantage"
            fix = crowded if report.players > pictures else "Let tune draw a fairer board."
            yield (
                f"Seat {seat} is {verdict}: it wins {wins.value:.1%} of games, "
                f"where a fair share is {fair:.1%}. {fix}"
            )


def _pace(report: Report) -> Iterator[str]:
    theme = report.theme
    if report.minutes and report.minutes.low > _LONG_MINUTES:
        turns = int(_LONG_MINUTES * 60 / theme.timer.seconds)
        fix = (
            _try(turn_limit=turns)
            if turns >= _USUAL_TURNS
            else _try(seconds=60, turn_limit=_LONG_MINUTES)
        )
        yield f"Games are long: {report.minutes.value:.0f} minutes of swapping alone. {fix}"
    if report.turns and report.turns.high < _SHORT_TURNS:
        longer = min(ceil(theme.board.length * _USUAL_TURNS / report.turns.value), LONGEST_LANE)
        fix = _try(length=longer) if longer > theme.board.length else "Try smaller moves."
        if 0 < theme.rules.turn_limit < _SHORT_TURNS:
            fix = _try(turn_limit=0)
        elif any(end - start > theme.board.length for start, end in theme.board.jumps):
            fix = _try(jumps={})
        yield f"Games are over in {report.turns.value:.1f} turns. {fix}"


def _ties(report: Report) -> Iterator[str]:
    if report.ties and report.ties.low > _MANY_TIES:
        values = _tie_breakers(report, report.ties.value)
        fix = _try(**values) if values else _LESS_TIME
        yield f"{report.ties.value:.0%} of games end in a tie. {fix}"


def _tie_breakers(report: Report, tied: float) -> dict[str, object]:
    """Play on, up to a limit. Leaders who gather all they need each turn would stay level."""
    rules = report.theme.rules
    # Advice on long games never asks for so low a limit, so the two cannot pull opposite ways.
    is_cut_short = rules.turn_limit in report.lengths and rules.turn_limit < _USUAL_TURNS
    wanted: dict[str, object] = {"ties": "play_on", "overshoot": "wins"}
    if is_cut_short or not rules.turn_limit:
        wanted["turn_limit"] = 10 * (finish(report.theme) // 10 + 1)  # a turn a square, rounded up
    if not is_cut_short and (tied > _MOST_TIES or rules.ties == "play_on"):
        wanted |= {"redeal": True, "swap_limit": 1}
    return {key: value for key, value in wanted.items() if getattr(rules, key) != value}


def _unused_rules(report: Report) -> Iterator[str]:
    rare = {
        outcome: seen.value
        for outcome, seen in ((Outcome.BONUS, report.bonuses), (Outcome.PENALTY, report.twists))
        if seen and seen.high < _RARE_PER_GAME
    }
    theme, players = report.theme, report.players
    if rare and (values := _easier_scoring(theme, players, rare.keys())):
        fix = _try(**values)
    elif rare.keys() == {Outcome.PENALTY} and can_happen(Outcome.PENALTY, theme, players):
        fix = _LESS_TIME  # nobody is left short of matches
    else:
        fix = f"No key can help: with {players} players, keep to the main level."
    for outcome, seen in rare.items():
        often = f"once in {1 / seen:,.0f} games" if seen else "in no game"
        yield f"{'A bonus' if outcome is Outcome.BONUS else 'The twist'} came up {often}. {fix}"


def _easier_scoring(theme: Theme, players: int, rare: Collection[Outcome]) -> dict[str, object]:
    """Give one change for all that is rare, so that no two findings pull opposite ways."""
    rules = theme.rules
    if not all(can_happen(outcome, theme, players) for outcome in rare):
        values = rules_within_reach(theme, players) or {}
    elif rules.set_size > 2:
        values = {"set_size": rules.set_size - 1, "exact_set": False}
    elif Outcome.PENALTY not in rare:
        values = {"bonus_needs": max(rules.bonus_needs - 1, 1), "exact_set": False}
    else:
        needs = min(rules.bonus_needs + (Outcome.BONUS not in rare), LARGEST_HAND)
        harder = {"bonus_needs": needs}
        if not rules.penalty_without_match:
            values = {"penalty_without_match": True}
        elif can_happen(Outcome.BONUS, theme.replace(rules=harder), players):
            values = {**harder}
        else:
            values = {}
    return {key: value for key, value in values.items() if getattr(rules, key) != value}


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
