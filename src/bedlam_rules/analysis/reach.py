"""What the rules allow at all: which moves a turn can bring, and where they can lead."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product

import attrs

from bedlam_rules.analysis.hands import can_happen, count_hands
from bedlam_rules.core import Level, Outcome, copies, finish, judge, levels_of, place, route
from bedlam_rules.theme import Theme


@attrs.frozen
class PossibleMoves:
    """The steps that a piece can be given by its cards, and then by the turn's bonuses."""

    cards: frozenset[int]
    bonuses: frozenset[int]


@lru_cache(maxsize=256)
def possible_moves(theme: Theme, players: int, level: Level) -> PossibleMoves:
    """Work out every move that some hand of the deck gives, on some square."""
    by_copies = {copies(theme, players)[picture]: picture for picture in theme.pictures}
    cards, has_bonus = set(), False
    for picture in by_copies.values():
        for matches, has_set, added in count_hands(theme, players, picture):
            move, outcome = judge(theme.rules, level, matches, has_set)
            cards.add(move + added)
            has_bonus |= outcome is Outcome.BONUS
    bonuses = {theme.rules.bonus, -theme.rules.bonus} if has_bonus else set()
    return PossibleMoves(frozenset(cards), frozenset(bonuses))


def explore(theme: Theme, moves: PossibleMoves) -> tuple[set[int], set[int]]:
    """Give every progress at which a move can end, and those from which none lead to the finish."""
    stops, onward, waiting = {0}, dict[int, set[int]](), [0]
    while waiting:
        if (progress := waiting.pop()) in onward or progress >= finish(theme):
            continue
        piece = place(theme, 0, progress)
        routes = [route(theme, piece, steps) for steps in moves.cards | moves.bonuses]
        stops.update(stop.progress for it in routes for stop in (piece, it.landed, it.end))
        onward[progress] = {it.end.progress for it in routes}
        waiting += onward[progress]
    return stops, onward.keys() - turns_to_finish(theme, onward).keys()


def turns_to_finish(theme: Theme, onward: Mapping[int, Iterable[int]]) -> dict[int, int]:
    """Give the fewest moves home from each progress that can get there, given where each leads."""
    sources = defaultdict[int, list[int]](list)
    for start, ends in onward.items():
        for end in ends:
            sources[min(end, finish(theme))].append(start)
    turns, waiting = {finish(theme): 0}, deque([finish(theme)])
    while waiting:
        end = waiting.popleft()
        for start in sources[end]:
            if start not in turns:
                turns[start] = turns[end] + 1
                waiting.append(start)
    return turns


def rules_within_reach(theme: Theme, players: int) -> dict[str, object] | None:
    """Give the nearest scoring keys that make both a bonus and the twist possible, if any do."""
    rules = theme.rules
    sizes, needs = range(rules.set_size, 1, -1), range(max(rules.bonus_needs, 2), 0, -1)
    nearest_first = sorted(product(sizes, needs), key=lambda it: (it[1] == 1, -min(it), -sum(it)))
    for set_size, bonus_needs in nearest_first:
        values: dict[str, object] = {"bonus_needs": bonus_needs, "set_size": set_size}
        if bonus_needs == 1:  # which leaves the twist only hands with no match
            values["penalty_without_match"] = True
        if set_size + bonus_needs <= theme.deck.hand:
            trial = theme.replace(rules=values)
            if all(can_happen(it, trial, players) for it in (Outcome.BONUS, Outcome.PENALTY)):
                return values
    return None


def can_always_end(theme: Theme) -> bool:
    """Tell whether a game can end, at every level, among the fewest players and among the most."""
    games = product({theme.players.min, theme.players.max}, levels_of(theme))
    return bool(theme.rules.turn_limit) or all(
        0 not in explore(theme, possible_moves(theme, *game))[1] for game in games
    )
