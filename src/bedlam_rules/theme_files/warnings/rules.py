"""Doubts about the rules and the board: what can never happen, and what does nothing."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import TypeAlias

from bedlam_rules.analysis import (
    can_happen,
    explore,
    most_matches,
    possible_moves,
    rules_within_reach,
)
from bedlam_rules.base import listed, quote
from bedlam_rules.core import Level, Outcome, copies, finish, judge, levels_of
from bedlam_rules.theme import KeyPath, Settings, Theme, has_listed_lanes, path_of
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
    if (
        theme.board.jumps
        or theme.rules.moves
        or theme.deck.extras
        or theme.rules.overshoot != "wins"
    ):
        yield from _dead_ends(theme)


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


def _who_is_stranded(stuck: Mapping[tuple[int, Level], set[int]]) -> str:
    """Describe the worst case, given where pieces are stuck, by players and level."""
    if hopeless := [game for game, places in stuck.items() if 0 in places]:
        _, level = hopeless[0]
        counts = listed(sorted(players for players, at in hopeless if at is level), "or")
        return f"with {counts} players at the {level} level, nobody can finish"
    first_in: dict[int, tuple[int, Level]] = {}
    for game, places in stuck.items():
        first_in = dict.fromkeys(places, game) | first_in
    players, level = first_in[max(first_in)]
    where = listed(sorted(at for at, game in first_in.items() if game == (players, level))[-8:])
    game_is = f"with {players} players at the {level} level"
    return f"{game_is}, no possible moves finish from progress {where}"


def _cause_of_stranding(theme: Theme) -> tuple[str, str]:
    """Give the key to blame, and what to do with it."""
    if theme.rules.overshoot != "wins":
        return "rules.overshoot", 'set overshoot = "wins"'
    if theme.board.jumps:
        return "board.jumps", "move the jumps"
    return "rules.moves", "raise the moves"


def _dead_ends(theme: Theme) -> Iterator[Doubt]:
    reached: set[int] = set()
    stuck: dict[tuple[int, Level], set[int]] = {}
    overshoots = False
    for players, level in product(_player_counts(theme), levels_of(theme)):
        moves = possible_moves(theme, players, level)
        stops, stuck[players, level] = explore(theme, moves)
        reached |= stops
        overshoots |= any(
            at + max(moves.cards | moves.bonuses) > finish(theme)
            for at in stops
            if at < finish(theme)
        )
    if any(stuck.values()):
        key, fix = _cause_of_stranding(theme)
        yield path_of(key), f"{_who_is_stranded(stuck)}; let one match move 1, or {fix}"
    if theme.rules.overshoot != "wins" and not overshoots:
        yield ("rules", "overshoot"), "has no effect: no move can pass the finish; remove it"
    for start, _ in theme.board.jumps:
        if start not in reached:
            yield (
                ("board", "jumps", str(start)),
                f"has no effect: no move can end on {start}; move it or remove it",
            )
