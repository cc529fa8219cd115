"""What the rules allow at all: which moves a turn can bring, and the quickest way home."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import product
from math import inf
from typing import NamedTuple

import attrs

from bedlam_rules.analysis.hands import can_happen, kinds_of_hand
from bedlam_rules.core import Level, Outcome, Route, copies, finish, judge, place, route
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand


class Play(NamedTuple):
    """What a player does for their own piece in one turn: two moves, in steps (4.5)."""

    cards: int
    bonus: int = 0


def possible_plays(theme: Theme, players: int, level: Level, picture: str) -> dict[Play, Hand]:
    """Give every play that the deck allows on a square with ``picture``, with a hand that makes it.

    A play with no bonus is given a hand that wins one only if no other hand will do.
    The player then spends that bonus on a push.
    """
    plain, with_bonus = dict[Play, Hand](), dict[Play, Hand]()
    for (matches, has_set, added), hand in kinds_of_hand(theme, players, picture).items():
        move, outcome = judge(theme.rules, level, matches, has_set)
        if outcome is Outcome.BONUS:
            with_bonus[Play(move + added)] = hand
            with_bonus[Play(move + added, theme.rules.bonus)] = hand
        else:
            plain.setdefault(Play(move + added), hand)
    return with_bonus | plain


@lru_cache(maxsize=64)
def plays_by_picture(theme: Theme, players: int, level: Level) -> Mapping[str, frozenset[Play]]:
    """Give the plays that are possible on each picture. Pictures differ only in their copies."""
    deck = copies(theme, players)
    one_of_each_count = {deck[picture]: picture for picture in theme.pictures}
    plays = {
        count: frozenset(possible_plays(theme, players, level, picture))
        for count, picture in one_of_each_count.items()
    }
    return {picture: plays[deck[picture]] for picture in theme.pictures}


@lru_cache(maxsize=4)
def routes_on(theme: Theme) -> Callable[[int, int], Route]:
    """Give the core's ``route`` as a function of progress and steps, which remembers its answers.

    Pictures play no part in where a move ends, so one lane serves for all.
    """
    return cache(lambda progress, steps: route(theme, place(theme, 0, progress), steps))


@attrs.frozen
class WaysHome:
    """Where one piece can go by its own plays, and how soon it can be home."""

    ends: tuple[Mapping[Play, int], ...]
    """By progress, up to and including the finish: the progress at which each play ends."""
    _turns: Mapping[int, int]

    def turns_from(self, progress: int) -> float:
        """The fewest turns to the finish: 0 at or past it, and infinite if there is no way."""
        return self._turns.get(min(progress, len(self.ends) - 1), inf)

    def best_play(self, progress: int) -> Play | None:
        """The play that starts the quickest way; ``None`` if the piece is home or has no way.

        Of plays that are as quick, it is one with no bonus, and then the one that goes furthest.
        """
        if self.turns_from(progress) in (0, inf):
            return None
        ends = self.ends[progress]
        return min(ends, key=lambda play: (self.turns_from(ends[play]), play.bonus, -ends[play]))


def ways_home(theme: Theme, lane: int, plays_on: Callable[[str], Iterable[Play]]) -> WaysHome:
    """Work out the quickest ways along a lane, given the plays to choose from on each picture."""
    plays = {picture: frozenset(plays_on(picture)) for picture in set(theme.board.lanes[lane])}
    ends_from = _ends_on(theme)
    ends = tuple(
        ends_from(progress, plays[place(theme, lane, progress).picture])
        for progress in range(finish(theme) + 1)
    )
    onward = {progress: row.values() for progress, row in enumerate(ends)}
    return WaysHome(ends, _turns_to_finish(theme, onward))


@lru_cache(maxsize=4)
def _ends_on(theme: Theme) -> Callable[[int, frozenset[Play]], Mapping[Play, int]]:
    """Lanes and numbers of players mostly offer the same plays, so each square's are remembered."""
    route_from = routes_on(theme)

    @cache
    def ends_from(progress: int, plays: frozenset[Play]) -> Mapping[Play, int]:
        by_cards = {play: route_from(progress, play.cards).end.progress for play in sorted(plays)}
        return {play: route_from(at, play.bonus).end.progress for play, at in by_cards.items()}

    return ends_from


def _turns_to_finish(theme: Theme, onward: Mapping[int, Iterable[int]]) -> dict[int, int]:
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


class _SetRules(NamedTuple):
    set_size: int
    bonus_needs: int


def rules_within_reach(theme: Theme, players: int) -> dict[str, object] | None:
    """Give the nearest scoring keys that make both a bonus and the twist possible, if any do."""
    rules = theme.rules
    sizes, needs = range(rules.set_size, 1, -1), range(max(rules.bonus_needs, 2), 0, -1)
    candidates = [_SetRules(*pair) for pair in product(sizes, needs)]
    for set_size, bonus_needs in sorted(candidates, key=_merit, reverse=True):
        values: dict[str, object] = {"bonus_needs": bonus_needs, "set_size": set_size}
        if bonus_needs == 1:  # which leaves the twist only hands with no match
            values["penalty_without_match"] = True
        if set_size + bonus_needs <= theme.deck.hand:
            trial = theme.replace(rules=values)
            if all(
                can_happen(outcome, trial, players) for outcome in (Outcome.BONUS, Outcome.PENALTY)
            ):
                return values
    return None


def _merit(candidate: _SetRules) -> tuple[int, int]:
    """Prefer to keep both numbers high, and then to lower them least."""
    smaller_number = min(candidate.set_size, candidate.bonus_needs)
    cards_needed = candidate.set_size + candidate.bonus_needs
    return smaller_number, cards_needed
