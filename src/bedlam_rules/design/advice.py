"""Says what is off about a theme, and what a designer can do about it.

A finding is a fault that is both beyond chance and large enough to matter, then what to try.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import ceil

from bedlam_rules.analysis import can_happen, dead_ends, rules_within_reach
from bedlam_rules.base import ThemeError, counted, listed
from bedlam_rules.core import Level, Outcome, finish
from bedlam_rules.design.statistics import Estimate, Report, share, shares_of_wins
from bedlam_rules.playing.bot_game import STALLED_AFTER
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import LARGEST_HAND
from bedlam_rules.theme.keys import LONGEST_LANE
from bedlam_rules.theme.theme import has_listed_lanes
from bedlam_rules.theme_files.toml import toml_line

_SHORTEST_LANE = 2


def resized(theme: Theme, length: int) -> Theme:
    """Give a theme a generated board, of the nearest length that its jumps allow."""
    for nearby in sorted(
        range(_SHORTEST_LANE, LONGEST_LANE + 1), key=lambda option: abs(option - length)
    ):
        with suppress(ThemeError):
            return theme.replace(board={"length": nearby, "jumps": dict(theme.board.jumps)})
    return theme


def shortest_length(theme: Theme) -> int:
    """The fewest squares that leave room for a theme's jumps."""
    return resized(theme, _SHORTEST_LANE).board.length


def stretched(theme: Theme, taken: float, wanted: float) -> Theme:
    """Give the generated board that should take the minutes wanted, if this one takes those."""
    if not taken:  # under a timer so tiny that the minutes round to nothing
        return resized(theme, LONGEST_LANE)
    steps = min((theme.board.length - 1) * wanted / taken, LONGEST_LANE)
    return resized(theme, 1 + round(steps))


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
    stuck_lanes = [
        dead_end.lane for dead_end in dead_ends(report.theme, report.players, report.level)
    ]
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
    yield f"{fault} {for_stalls(report)}"


def _unfair_seats(report: Report) -> Iterator[str]:
    fair, games = 1 / report.players, "finished games" if report.stalled else "games"
    for seat, wins in enumerate(shares_of_wins(report)):
        # This is wider than the usual interval, since any of the seats could look unfair by luck.
        possible = share(wins, _finished(report), _FALSE_ALARMS / report.players)
        is_beyond_chance = not possible.low <= fair <= possible.high
        if is_beyond_chance and abs(wins - fair) >= _UNFAIR_BY * fair:
            verdict = "favoured" if wins > fair else "at a disadvantage"
            yield (
                f"Seat {seat} is {verdict}: it wins {wins:.1%} of {games}, "
                f"where a fair share is {fair:.1%}. {for_unfair_seats(report)}"
            )


def _pace(report: Report) -> Iterator[str]:
    minutes, turns = report.minutes, report.turns
    if minutes and minutes.low > MOST_MINUTES:
        fix = for_long_games(report.theme)
        yield f"Games are long: {minutes.value:.0f} minutes of swapping alone. {fix}"
    if turns and turns.high < FEWEST_TURNS:
        fix = for_short_games(report.theme, turns.value)
        yield f"Games are over in {turns.value:.1f} turns. {fix}"


def _ties(report: Report) -> Iterator[str]:
    if report.ties and report.ties.low > _MANY_TIES:
        tied = report.ties.value
        yield f"{tied:.0%} of games end in a tie. {for_ties(report, tied)}"


def _unused_rules(report: Report) -> Iterator[str]:
    if report.level is not Level.ADVANCED:
        return
    per_game: dict[Outcome, Estimate | None] = {
        Outcome.BONUS: report.bonuses,
        Outcome.PENALTY: report.twists,
    }
    rare = {
        key: rate.value for key, rate in per_game.items() if rate and rate.high < _RARE_PER_GAME
    }
    for outcome, times in rare.items():
        what = "A bonus" if outcome is Outcome.BONUS else "The twist"
        often = f"once in {1 / times:,.0f} games" if times else "in no game"
        fix = for_unused_rules(report.theme, report.players, set(rare))
        yield f"{what} came up {often}. {fix}"
