"""What a designer can do about each fault that a simulation finds.

Advice names the keys and values to try, and only those that move the figure. The theme's file must
still load once they are written into it.
"""

from collections.abc import Mapping
from math import ceil

from bedlam_rules.analysis import can_happen, dead_ends, rules_within_reach
from bedlam_rules.base import listed
from bedlam_rules.core import Outcome, finish
from bedlam_rules.design.lengths import resized
from bedlam_rules.design.report import Report
from bedlam_rules.theme import LARGEST_HAND, Theme, has_listed_lanes
from bedlam_rules.theme_files import toml_line

MOST_MINUTES = 30  # a game that takes more is too long
FEWEST_TURNS = 3  # and one that takes fewer is too short
_USUAL_TURNS = 8
_AMPLE_TURNS = 30  # a turn_limit that few games reach
_HIGHEST_TURN_LIMIT = 10_000
_SECONDS_IN_A_MINUTE = 60
_SMALLEST_SET = 2
_MOSTLY_TIED = 0.6  # of games
_LESS_TIME = "Try a shorter timer."


def for_stalls(report: Report) -> str:
    """Advise on games that never end."""
    fix = _try({"turn_limit": _AMPLE_TURNS})
    stuck_lanes = [it.lane for it in dead_ends(report.theme, report.players, report.level)]
    if any(lane < report.players for lane in stuck_lanes):
        return f"Some pieces can never finish: check says why. {fix}"
    return fix


def for_unfair_seats(report: Report) -> str:
    """Advise on seats that win too often or too seldom."""
    players, pictures = report.players, len(report.theme.pictures)
    if players > pictures:
        return f"Some must share a picture: have {players} pictures, or at most {pictures} players."
    return "Let tune draw a fairer board."


def for_long_games(theme: Theme) -> str:
    """Limit the turns. If that would leave too few, shorten the timer as well."""
    turns = int(min(MOST_MINUTES * _SECONDS_IN_A_MINUTE / theme.timer.seconds, _HIGHEST_TURN_LIMIT))
    if turns >= _USUAL_TURNS:
        return _try({"turn_limit": turns})
    return _try({"seconds": _SECONDS_IN_A_MINUTE, "turn_limit": _AMPLE_TURNS})


def for_short_games(theme: Theme, turns: float) -> str:
    """Remove whatever cuts games short, or else lengthen the board."""
    length = theme.board.length
    if 0 < theme.rules.turn_limit < FEWEST_TURNS:
        return _try({"turn_limit": 0})
    if any(end - start > length for start, end in theme.board.jumps):
        return _try({"jumps": {}})
    longer = resized(theme, ceil(length * _USUAL_TURNS / turns)).board.length
    if longer <= length:
        return "Try smaller moves."
    if has_listed_lanes(theme):  # a file may list lanes or give their length, but not both
        minutes = max(round(_USUAL_TURNS * theme.timer.seconds / _SECONDS_IN_A_MINUTE), 1)
        return f"List lanes of {longer} squares, or let tune draw them with --minutes {minutes}."
    return _try({"length": longer})


def for_ties(report: Report, tied: float) -> str:
    """Play ties on, up to a limit. ``tied`` is the share of games that end in one."""
    rules = report.theme.rules
    # Advice on long games never asks for so low a limit, so the two cannot pull opposite ways.
    is_cut_short = rules.turn_limit in report.lengths and rules.turn_limit < _USUAL_TURNS
    wanted: dict[str, object] = {"ties": "play_on", "overshoot": "wins"}
    if is_cut_short or not rules.turn_limit:
        wanted["turn_limit"] = 10 * (finish(report.theme) // 10 + 1)  # a turn a square, rounded up
    if not is_cut_short and (tied > _MOSTLY_TIED or rules.ties == "play_on"):
        # Leaders who gather all that they need each turn would stay level, so make that harder.
        wanted |= {"redeal": True, "swap_limit": 1}
    changes = _not_yet_set(report.theme, wanted)
    return _try(changes) if changes else _LESS_TIME


def for_unused_rules(theme: Theme, players: int, rare: set[Outcome]) -> str:
    """Give one change for all that is rare, so that no two findings pull opposite ways."""
    if changes := _not_yet_set(theme, _easier_scoring(theme, players, rare)):
        return _try(changes)
    if rare == {Outcome.PENALTY} and can_happen(Outcome.PENALTY, theme, players):
        return _LESS_TIME  # with so much time, nobody is left short of matches
    return f"No key can help: with {players} players, keep to the main level."


def _easier_scoring(theme: Theme, players: int, rare: set[Outcome]) -> Mapping[str, object]:
    """A bonus takes a set and enough matches. The twist takes a set and too few."""
    rules = theme.rules
    if not all(can_happen(outcome, theme, players) for outcome in rare):
        return rules_within_reach(theme, players) or {}
    if rules.set_size > _SMALLEST_SET:
        return {"set_size": rules.set_size - 1, "exact_set": False}
    if rare == {Outcome.BONUS}:
        return {"bonus_needs": max(rules.bonus_needs - 1, 1), "exact_set": False}
    if not rules.penalty_without_match:
        return {"penalty_without_match": True}
    if rare == {Outcome.PENALTY}:  # so a bonus can afford to need one more match
        harder = {"bonus_needs": min(rules.bonus_needs + 1, LARGEST_HAND)}
        if can_happen(Outcome.BONUS, theme.replace(rules=harder), players):
            return harder
    return {}


def _not_yet_set(theme: Theme, rules: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in rules.items() if getattr(theme.rules, key) != value}


def _try(values: Mapping[str, object]) -> str:
    return f"Try {listed(toml_line(key, value) for key, value in values.items())}."
