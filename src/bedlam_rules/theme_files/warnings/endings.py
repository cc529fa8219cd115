"""Doubts about whether games end: stranded pieces, cards that do not matter, and endless ties."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from bedlam_rules.analysis import (
    DeadEnd,
    can_stay_level,
    dead_ends,
    games_of,
    only_move,
    shuts_every_seat,
)
from bedlam_rules.base import listed, quote
from bedlam_rules.core import Level, finish, place
from bedlam_rules.theme import KeyPath, Theme, path_of

_MOST_PLACES_NAMED = 8


def doubts_about_ending(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    """Yield at most one doubt of each kind, about the worst case."""
    yield from _stranded_pieces(theme)
    yield from _cards_that_do_not_matter(theme)
    yield from _endless_ties(theme)


def _stranded_pieces(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    found = {game: dead_ends(theme, *game) for game in games_of(theme)}
    if hopeless := [game for game in found if shuts_every_seat(found[game], game.players)]:
        worst = found[hopeless[0]][0]
        counts = [game.players for game in hopeless if game.level is worst.level]
        fault = f"{_among(counts, worst.level)}, nobody can finish: {_blockage(theme, worst)}"
    elif every := [dead_end for in_game in found.values() for dead_end in in_game]:
        worst = max(every, key=_gravity)
        fault = f"{_among([worst.players], worst.level)}, {_stranding(theme, worst)}"
    else:
        return
    key, fix = _advice(theme, worst)
    yield path_of(key), f"{fault}; {fix}"


def _gravity(dead_end: DeadEnd) -> tuple[bool, bool]:
    """A seat's own lane matters more than one that may be picked, and a shut lane most of all."""
    is_a_seats_own = dead_end.lane < dead_end.players
    return is_a_seats_own, dead_end.is_shut


def _among(counts: Sequence[int], level: Level) -> str:
    return f"with {listed(counts, 'or')} players at the {level} level"


def _stranding(theme: Theme, dead_end: DeadEnd) -> str:
    if dead_end.is_shut:
        return f"one lane never reaches the finish: {_blockage(theme, dead_end)}"
    *earlier, last = dead_end.stranded[-_MOST_PLACES_NAMED:]
    places = listed([*earlier, _square(theme, dead_end.lane, last)], "or")
    stranded = f"no possible moves finish from progress {places}"
    return f"a piece can be stranded: {_lane(dead_end)}, {stranded}"


def _blockage(theme: Theme, dead_end: DeadEnd) -> str:
    furthest = _square(theme, dead_end.lane, dead_end.stranded[-1])
    return f"{_lane(dead_end)}, no piece gets past progress {furthest}"


def _lane(dead_end: DeadEnd) -> str:
    picked = ", which a player may pick" if dead_end.lane >= dead_end.players else ""
    return f"on lane {dead_end.lane} (counting from 0){picked}"


def _square(theme: Theme, lane: int, progress: int) -> str:
    piece = place(theme, lane, progress)
    way = "home" if piece.crowned else "out"
    return f"{progress} (square {piece.square} on the way {way}, {quote(piece.picture)})"


class _Change(NamedTuple):
    """A change to one key, in words, and as the theme that it gives."""

    key: str
    words: str
    changed: Theme


def _advice(theme: Theme, dead_end: DeadEnd) -> tuple[str, str]:
    """Give the key to blame and what to do. Each change is tried before it is advised."""
    changes, cures = list(_changes(theme, dead_end)), dict[str, str]()
    for key, words, changed in changes:
        if key not in cures and not dead_ends(changed, dead_end.players, dead_end.level):
            cures[key] = words
    if cures:
        return next(iter(cures)), ", or ".join(cures.values())
    keys = list(dict.fromkeys(change.key for change in changes))
    return keys[0], f"no one change is enough, so look at {listed(keys)} together"


def _changes(theme: Theme, dead_end: DeadEnd) -> Iterator[_Change]:
    """Yield changes that might free a piece. Of those to one key, the smallest comes first."""

    def to_rule(name: str, value: object, words: str) -> _Change:
        return _Change(f"rules.{name}", words, theme.replace(rules={name: value}))

    rules, jumps = theme.rules, dict(theme.board.jumps)
    if ahead := [start for start in jumps if start > dead_end.stranded[-1]]:
        others = {start: end for start, end in jumps.items() if start != ahead[0]}
        words = f"move or remove the jump at {ahead[0]}"
        yield _Change("board.jumps", words, theme.replace(board={"jumps": others}))
    if jumps:
        yield _Change("board.jumps", "remove the jumps", theme.replace(board={"jumps": {}}))
    if rules.moves:
        yield to_rule("moves", [rules.moves[0], 1, *rules.moves[2:]], "let one match move 1")
        yield to_rule("moves", [], "remove moves")
    if rules.overshoot != "wins":
        yield to_rule("overshoot", "wins", 'set overshoot = "wins"')
    if any(extra.move for extra in theme.deck.extras):
        still = [{"name": it.name, "count": it.count, "wild": it.wild} for it in theme.deck.extras]
        yield _Change(
            "deck.extras", "give the extras no move", theme.replace(deck={"extras": still})
        )
    if theme.deck.extras:
        yield _Change("deck.extras", "remove the extras", theme.replace(deck={"extras": []}))
    if dead_end.level is Level.ADVANCED:
        no_sets = theme.deck.hand  # a set then leaves no room for a match
        yield to_rule("set_size", no_sets, "raise set_size")
    if theme.deck.hand < len(theme.pictures) and not theme.deck.extras:
        hand = len(theme.pictures)
        yield _Change("deck.hand", f"set hand = {hand}", theme.replace(deck={"hand": hand}))


def _cards_that_do_not_matter(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    moves = {game: only_move(theme, *game) for game in games_of(theme)}
    if even := [game for game, move in moves.items() if move is not None and move > 0]:
        level, move = even[0].level, moves[even[0]]
        counts = [it.players for it in even if it.level is level and moves[it] == move]
        is_endless = theme.rules.ties == "play_on" and not theme.rules.turn_limit
        result = "no game can end" if is_endless else "nobody can get ahead"
        fault = f"every hand moves {move}, so the cards make no difference and {result}"
        yield ("rules", "moves"), f"{_among(counts, level)}, {fault}; let more matches move further"


def _endless_ties(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    if theme.rules.ties != "play_on" or theme.rules.turn_limit:
        return
    every_count = range(theme.players.min, theme.players.max + 1)
    if counts := [players for players in every_count if can_stay_level(theme, players)]:
        limit = 10 * ceil(finish(theme) / 10)  # a turn for each square, rounded up
        fault = "two leaders can gather equally good hands in every turn and stay level for ever"
        fix = f'set turn_limit = {limit}, or ties = "shared"'
        yield (
            ("rules", "ties"),
            f'is "play_on", but with {listed(counts, "or")} players, {fault}; {fix}',
        )
