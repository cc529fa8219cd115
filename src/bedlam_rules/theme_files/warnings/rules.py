"""Doubts about the rules and the board: what can never happen, and what does nothing."""

from collections.abc import Iterator
from typing import TypeAlias

from bedlam_rules.analysis import (
    can_happen,
    every_reach,
    most_matches,
    rules_within_reach,
)
from bedlam_rules.base import listed, quote
from bedlam_rules.core import Level, Outcome, copies, finish, judge
from bedlam_rules.theme import KeyPath, Settings, Theme, has_listed_lanes, path_of
from bedlam_rules.theme_files.warnings.endings import doubts_about_ending
from bedlam_rules.theme_files.writing import toml_line

Doubt: TypeAlias = tuple[KeyPath, str]


def doubts(theme: Theme, own: Settings) -> Iterator[Doubt]:
    """Yield the doubts about a theme whose file sets the keys of ``own``."""
    if theme.rules.advanced_level:
        yield from _out_of_reach(theme)
    yield from _lanes_alike(theme, own)
    for key, why in _idle_keys(theme, own):
        yield path_of(key), f"has no effect: {why}"
    most = most_matches(theme, theme.players.max)
    if len(theme.rules.moves) > most + 1 and not _has_usual_moves(theme):
        why = f"as no hand has more than {most} matches; remove the rest"
        yield ("rules", "moves"), f"has no effect past its first {most + 1} entries, {why}"
    yield from doubts_about_ending(theme)
    yield from _idle_on_the_board(theme)


def thousands(rules: object) -> Iterator[Doubt]:
    """Doubt a ``turn_limit`` written as 1.000."""
    if (
        isinstance(rules, dict)
        and isinstance(limit := rules.get("turn_limit"), float)
        and 0 < limit <= 10
    ):
        fix = f"write {limit:.0f} with no point, or {limit:.0f}000 if it marks thousands"
        yield ("rules", "turn_limit"), f"is read as {limit:.0f}; {fix}"


def _player_counts(theme: Theme) -> range:
    return range(theme.players.max, theme.players.min - 1, -1)


def _out_of_reach(theme: Theme) -> Iterator[Doubt]:
    missing = [
        outcome
        for outcome in (Outcome.BONUS, Outcome.PENALTY)
        if not any(can_happen(outcome, theme, players) for players in _player_counts(theme))
    ]
    if not missing:
        return
    rules, most = theme.rules, copies(theme, theme.players.max)[theme.pictures[0]]
    room = f"a hand has {theme.deck.hand} cards and the deck at most {most} of a picture"
    values = rules_within_reach(theme, theme.players.max) or {"advanced_level": False}
    fix = f"try {listed(toml_line(*pair) for pair in values.items())} under [rules]"
    if Outcome.BONUS in missing:
        needs = f"it takes {rules.bonus_needs} matches and a set of {rules.set_size}"
        yield ("rules", "bonus_needs"), f"nobody can win a bonus: {needs}, but {room}; {fix}"
    if Outcome.PENALTY in missing:
        key, why = "set_size", f"it takes a set of {rules.set_size} and too few matches, but {room}"
        if rules.bonus_needs == 1 and not rules.penalty_without_match:
            key, why = "bonus_needs", "one match is already enough for a bonus"
        yield ("rules", key), f"the twist can never happen: {why}; {fix}"


def _lanes_alike(theme: Theme, own: Settings) -> Iterator[Doubt]:
    lanes, pictures = theme.board.lanes, len(theme.pictures)
    if not has_listed_lanes(theme):
        if own.get("players.max", 0) > pictures:
            repeat = f"generated lanes repeat after {pictures}, which makes the seats unequal"
            fix = (
                f"add pictures, or set max = {pictures}"
                if theme.players.min <= pictures
                else "add pictures"
            )
            yield ("players", "max"), f"is {theme.players.max}, but {repeat}; {fix}"
        return
    for place, lane in enumerate(lanes):
        if (first := lanes.index(lane)) < place:
            alike = f"lanes {first} and {place} (counting from 0) are alike"
            fresh = [name for name in theme.pictures if (name, *lane[1:]) not in lanes]
            fix = f"try starting one on {listed(map(quote, fresh[:2]), 'or')}"
            message = f"{alike}, so their players will want the same cards"
            yield ("board", "lanes", place), f"{message}; {fix if fresh else 'change one'}"


def _has_usual_moves(theme: Theme) -> bool:
    counts = range(most_matches(theme, theme.players.max) + 1)
    return all(judge(theme.rules, Level.MAIN, count, False)[0] == count for count in counts)


def _idle_keys(theme: Theme, own: Settings) -> Iterator[tuple[str, str]]:
    rules, hand = theme.rules, theme.deck.hand
    if rules.swap_limit >= hand:
        yield (
            "rules.swap_limit",
            f"a hand has only {hand} cards; lower it to {hand - 1}, or remove it",
        )
    if rules.alike and rules.swap_limit == 1:
        yield "rules.alike", "with swap_limit = 1 every swap is alike; remove one of the two"
    if rules.moves and _has_usual_moves(theme):
        yield "rules.moves", "every hand moves one square for each match, as usual; remove it"

    if own.get("deck.hand") == len(theme.pictures) and "extends" not in own:
        yield "deck.hand", "a hand has a card for each picture anyway; remove it"


def _idle_on_the_board(theme: Theme) -> Iterator[Doubt]:
    overshoot = theme.rules.overshoot
    if overshoot != "wins" and not any(reach.overshoots for reach in every_reach(theme)):
        yield ("rules", "overshoot"), "has no effect: no move can pass the finish; remove it"
    if theme.rules.ties == "furthest" and (why := _why_none_goes_further(theme)):
        fix = 'set ties = "shared", which plays the same'
        yield ("rules", "ties"), f'is "furthest", which has no effect: {why}; {fix}'
    for start in _jumps_out_of_reach(theme):
        why = f"no move can end on {start}"
        yield ("board", "jumps", str(start)), f"has no effect: {why}; move it or remove it"


def _why_none_goes_further(theme: Theme) -> str | None:
    if theme.rules.overshoot != "wins":
        return f'with overshoot = "{theme.rules.overshoot}", no piece can pass the finish'
    finishes: set[int] = set()
    for reach in every_reach(theme):
        finishes |= {progress for progress in reach.stands if progress >= finish(theme)}
        if len(finishes) > 1:
            return None
    return f"every piece that finishes does so at progress {min(finishes)}" if finishes else None


def _jumps_out_of_reach(theme: Theme) -> list[int]:
    starts, reaches = {start for start, _ in theme.board.jumps}, every_reach(theme)
    while starts and (reach := next(reaches, None)):
        starts -= reach.lands
    return sorted(starts)
