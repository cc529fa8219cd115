"""Whether games can end: where pieces are stranded, and when ties go on for ever.

Any hand can be gathered by swapping single cards, so a piece that has a way home by its own plays
can really take it. Opponents' pushes are counted generously, as if all could push in every turn.
So a piece that has no way home even with their help really has none.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import inf

import attrs

from bedlam_rules.analysis.reach import Play, possible_plays, routes_on, ways_home
from bedlam_rules.core import Level, copies, finish, place
from bedlam_rules.theme import Theme


@lru_cache(maxsize=64)
def plays_by_picture(theme: Theme, players: int, level: Level) -> Mapping[str, frozenset[Play]]:
    """Give the plays that are possible on each picture."""
    deck = copies(theme, players)
    one_of_each_count = {deck[picture]: picture for picture in theme.pictures}
    plays = {
        count: frozenset(possible_plays(theme, players, level, picture))
        for count, picture in one_of_each_count.items()
    }
    return {picture: plays[deck[picture]] for picture in theme.pictures}


@attrs.frozen
class Range:
    """Everywhere that a piece can get to on one lane, by its own plays and by pushes."""

    stands: frozenset[int]
    """Each progress at which it can end a turn."""
    lands: frozenset[int]
    """Each progress at which a move can land, before any jump."""
    overshoots: bool
    """Whether any of its moves is long enough to pass the finish."""


def range_of(theme: Theme, players: int, level: Level, lane: int) -> Range:
    """Follow a piece from the start through every turn that it could have."""
    plays, route_from = plays_by_picture(theme, players, level), routes_on(theme)
    has_bonus = any(play.bonus for some in plays.values() for play in some)
    pushes = [pushers * theme.rules.bonus for pushers in range(players if has_bonus else 1)]
    stands, lands, overshoots = {0}, set[int](), False
    after_cards: set[tuple[int, int]] = set()
    waiting = [0]
    while waiting:
        progress = waiting.pop()
        for play in plays[place(theme, lane, progress).picture]:
            first = route_from(progress, play.cards)
            lands.add(first.landed.progress)
            overshoots |= progress + play.cards > finish(theme)
            if (first.end.progress, play.bonus) in after_cards:
                continue
            after_cards.add((first.end.progress, play.bonus))
            overshoots |= first.end.progress + play.bonus > finish(theme)
            for pushed in pushes:
                second = route_from(first.end.progress, play.bonus - pushed)  # 5.3
                lands.add(second.landed.progress)
                if (end := second.end.progress) not in stands:
                    stands.add(end)
                    if end < finish(theme):
                        waiting.append(end)
    return Range(frozenset(stands), frozenset(lands), overshoots)


@attrs.frozen
class DeadEnd:
    """A lane on which a piece can be stranded, with no way home by its own plays."""

    players: int
    level: Level
    lane: int
    stranded: tuple[int, ...]
    """Each progress at which that can happen, ascending."""
    can_be_helped: bool
    """Whether the finish is within reach at all, if need be by being pushed."""

    @property
    def from_the_start(self) -> bool:
        return self.stranded[0] == 0


def dead_ends(theme: Theme, players: int, level: Level) -> Iterator[DeadEnd]:
    """Yield the lanes that can strand a piece, in order. Players may pick any lane (1.5)."""
    plays = plays_by_picture(theme, players, level)
    for lane in range(len(theme.board.lanes)):
        ways = ways_home(theme, lane, plays.__getitem__)
        no_way = {at for at in range(finish(theme)) if ways.turns_from(at) == inf}
        if no_way:
            stands = range_of(theme, players, level, lane).stands
            if stranded := tuple(sorted(no_way & stands)):
                yield DeadEnd(players, level, lane, stranded, max(stands) >= finish(theme))


def nobody_can_finish(players: int, found: Iterable[DeadEnd]) -> bool:
    """Tell whether a game's dead ends shut the lane of every seat."""
    return sum(it.lane < players and not it.can_be_helped for it in found) == players


def only_move(theme: Theme, players: int, level: Level) -> int | None:
    """Give the move that every hand makes on every seat's lane, if the cards make no difference."""
    plays = plays_by_picture(theme, players, level)
    pictures = {picture for lane in theme.board.lanes[:players] for picture in lane}
    first, *others = {play for picture in pictures for play in plays[picture]}
    return None if others else first.cards


def why_endless(theme: Theme, players: int, level: Level) -> str | None:
    """Say why no game can end, with each seat on its own lane and no head starts; or ``None``."""
    if theme.rules.turn_limit:
        return None
    if nobody_can_finish(players, dead_ends(theme, players, level)):
        return "no possible moves lead from the start to the finish"
    if theme.rules.ties == "play_on" and only_move(theme, players, level) is not None:
        return "every hand makes the same move, so the pieces stay level and play goes on for ever"
    return None
