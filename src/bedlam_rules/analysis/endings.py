"""Whether games can end: where a piece can be stranded, and whether a tie can go on for ever."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, product
from math import inf
from typing import NamedTuple

import attrs

from bedlam_rules.analysis.hands import can_happen
from bedlam_rules.analysis.reach import Play, WaysHome, plays_by_picture, routes_on, ways_home
from bedlam_rules.core import Level, Outcome, copies, finish, judge, levels_of, place
from bedlam_rules.theme import Extra, Theme
from bedlam_rules.theme.theme import every_number


class Game(NamedTuple):
    """One of the kinds of game that a theme allows."""

    players: int
    level: Level


def games_of(theme: Theme) -> list[Game]:
    """List every kind of game: the main level first, and the fewest players first."""
    counts = every_number(theme)
    return [Game(players, level) for level, players in product(levels_of(theme), counts)]


@attrs.frozen
class Reach:
    """Everywhere that a piece can get to, by its own plays and by being pushed."""

    stands: frozenset[int]
    """Each progress at which it can end a turn."""
    lands: frozenset[int]
    """Each progress at which a move can land, before any jump."""
    overshoots: bool
    """Whether any of its moves is long enough to pass the finish."""


def reach_of(theme: Theme, players: int, level: Level, lane: int) -> Reach:
    """Follow a piece from the start of a lane through every turn that it could have."""
    plays, turns = plays_by_picture(theme, players, level), _turns_on(theme)
    has_bonus = any(play.bonus for on_picture in set(plays.values()) for play in on_picture)
    pushers = players - 1 if has_bonus else 0
    stands, lands, overshoots = {0}, set[int](), False
    home, waiting = finish(theme), [0]
    while waiting:
        progress = waiting.pop()
        turn = turns.by_cards(progress, plays[place(theme, lane, progress).picture], pushers)
        waiting += (end for end in turn.stands - stands if end < home)
        stands |= turn.stands
        lands |= turn.lands
        overshoots |= turn.overshoots
    return Reach(frozenset(stands), frozenset(lands), overshoots)


class _Turns:
    """The reach of single turns on one board. It is remembered, as lanes and games repeat them."""

    def __init__(self, theme: Theme) -> None:
        self._theme, self._route_from = theme, routes_on(theme)
        self.by_cards, self._by_bonuses = cache(self._cards), cache(self._bonuses)

    def _cards(self, progress: int, plays: frozenset[Play], pushers: int) -> Reach:
        """A whole turn: the move by the cards, and then the move by the bonuses (4.5)."""
        stands, lands, overshoots = set[int](), set[int](), False
        for play in plays:
            first = self._route_from(progress, play.cards)
            second = self._by_bonuses(first.end.progress, play.bonus, pushers)
            stands |= second.stands
            lands |= second.lands | {first.landed.progress}
            overshoots |= second.overshoots or progress + play.cards > finish(self._theme)
        return Reach(frozenset(stands), frozenset(lands), overshoots)

    def _bonuses(self, progress: int, gain: int, pushers: int) -> Reach:
        """5.3: one move, of what the piece gained less any number of pushes."""
        moves = [gain - pushes * self._theme.rules.bonus for pushes in range(pushers + 1)]
        routes = [self._route_from(progress, steps) for steps in moves]
        return Reach(
            stands=frozenset(way.end.progress for way in routes),
            lands=frozenset(way.landed.progress for way in routes),
            overshoots=progress + gain > finish(self._theme),
        )


_turns_on = lru_cache(maxsize=4)(_Turns)


def every_reach(theme: Theme) -> Iterator[Reach]:
    """Lazily yield the reach of each lane in each kind of game, but for lanes that play alike."""
    for players, level in reversed(games_of(theme)):  # the largest decks reach furthest
        for first, *_ in _alike_lanes(theme, players, level):
            yield reach_of(theme, players, level, first)


def _alike_lanes(theme: Theme, players: int, level: Level) -> list[list[int]]:
    """Group the lanes that offer the same plays, square for square."""
    plays, groups = plays_by_picture(theme, players, level), dict[object, list[int]]()
    for lane, pictures in enumerate(theme.board.lanes):
        groups.setdefault(tuple(map(plays.get, pictures)), []).append(lane)
    return list(groups.values())


@attrs.frozen
class DeadEnd:
    """A lane on which a piece can be stranded, with no way home by its own plays."""

    players: int
    level: Level
    lane: int
    stranded: tuple[int, ...]
    """Each progress at which that can happen, ascending."""
    is_shut: bool
    """Whether the finish is out of reach from the start, even with the help of pushes."""


def dead_ends(theme: Theme, players: int, level: Level) -> list[DeadEnd]:
    """List the lanes that can strand a piece, in order. Players may pick any lane (1.5)."""
    plays = plays_by_picture(theme, players, level)
    on_every_picture = frozenset.intersection(*plays.values())
    if not _cut_off(theme, ways_home(theme, 0, lambda _picture: on_every_picture)):
        return []  # then no lane can be worse, and most themes are judged by this one walk
    found = []
    for lanes in _alike_lanes(theme, players, level):
        if cut_off := _cut_off(theme, ways_home(theme, lanes[0], plays.__getitem__)):
            stands = reach_of(theme, players, level, lanes[0]).stands
            if stranded := tuple(sorted(cut_off & stands)):
                is_shut = max(stands) < finish(theme)
                found += [DeadEnd(players, level, lane, stranded, is_shut) for lane in lanes]
    return sorted(found, key=lambda dead_end: dead_end.lane)


def _cut_off(theme: Theme, ways: WaysHome) -> set[int]:
    """Each progress with no way home, but for the starts of jumps, on which no move ends."""
    places = set(range(finish(theme))) - {start for start, _ in theme.board.jumps}
    return {progress for progress in places if ways.turns_from(progress) == inf}


def why_endless(theme: Theme, players: int, level: Level) -> str | None:
    """Say why no game can end, whatever the players do; or give ``None``."""
    if theme.rules.turn_limit:
        return None
    if shuts_every_seat(dead_ends(theme, players, level), players):
        return "no possible moves lead from the start to the finish"
    if theme.rules.ties == "play_on" and only_move(theme, players, level) is not None:
        return "every hand makes the same move, so the pieces stay level and play goes on for ever"
    return None


def shuts_every_seat(found: Iterable[DeadEnd], players: int) -> bool:
    """Tell whether the dead ends of one kind of game let nobody finish."""
    return {dead_end.lane for dead_end in found if dead_end.is_shut} >= set(range(players))


def only_move(theme: Theme, players: int, level: Level) -> int | None:
    """Give the move that every hand makes, if the cards make no difference."""
    plays = plays_by_picture(theme, players, level)
    pictures = {picture for lane in theme.board.lanes[:players] for picture in lane}
    first, *others = {play for picture in pictures for play in plays[picture]}
    return None if others else first.cards


def can_stay_level(theme: Theme, players: int) -> bool:
    """Tell whether two leaders at the finish can stay level for good, though both play to win.

    They stand on their first squares (4), and each gathers the picture there. That leaves the
    cards that both care about, which stay where they are unless ``redeal`` shares them out anew.
    The advanced level counts too, for its cap, unless a bonus could break the tie there.
    """
    starts = [lane[0] for lane in theme.board.lanes[:players]]
    levels = [Level.MAIN]
    if theme.rules.advanced_level and not can_happen(Outcome.BONUS, theme, players):
        levels.append(Level.ADVANCED)
    for level, pictures in product(levels, combinations(starts, 2)):
        best_moves = _best_moves(theme, players, level, *pictures)
        is_level = (first == second for first, second in best_moves)
        if all(is_level) if theme.rules.redeal else any(is_level):
            return True
    return False


def _best_moves(
    theme: Theme, players: int, level: Level, first: str, second: str
) -> Iterator[tuple[int, int]]:
    """Yield the best moves on two pictures, for ways of sharing the cards that both care about."""
    deck, contested = copies(theme, players), list(theme.deck.extras)
    if first == second:
        contested.append(Extra(first, deck[first], wild=True))

    def best_move(picture: str, counts: Iterable[int]) -> int:
        held = list(zip(contested, counts, strict=True))
        wilds = sum(count for card, count in held if card.wild)
        room = theme.deck.hand - sum(count for _, count in held)
        gathered = 0 if first == second else min(deck[picture], room)
        moves = (
            judge(theme.rules, level, wilds + number, False)[0] for number in range(gathered + 1)
        )
        return max(moves) + sum(card.move * count for card, count in held)

    for shares in product(*(_shares(card, players) for card in contested)):
        firsts, seconds = [part[0] for part in shares], [part[1] for part in shares]
        if max(sum(firsts), sum(seconds)) <= theme.deck.hand:
            yield best_move(first, firsts), best_move(second, seconds)


def _shares(card: Extra, players: int) -> list[tuple[int, int]]:
    """How many of a card each of two leaders may hold. With a third player, it can be none."""
    if players == 2:
        return [(count, card.count - count) for count in range(card.count + 1)]
    return [(0, 0), (1, 0)]
