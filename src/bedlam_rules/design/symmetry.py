"""Proves a board exactly fair, where its lanes are alike but for the names of the pictures.

Suppose that renaming the pictures leaves the deck and the set of lanes in use as they were, and
turns one lane into another. No rule or built-in bot knows a picture by its name, and jumps are
the same in every lane. So those two lanes win equally often.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from bedlam_rules.core import copies
from bedlam_rules.theme import Theme

Lane: TypeAlias = tuple[str, ...]
Renaming: TypeAlias = dict[str, str]


@lru_cache(maxsize=256)
def is_exactly_fair(theme: Theme, players: int) -> bool:
    """Tell whether some renaming turns the first lane into each of the others that are in use."""
    lanes, deck = theme.board.lanes[:players], copies(theme, players)
    first, *others = lanes

    def turns_into(target: Lane) -> bool:
        renaming = _extended({}, first, target, deck)
        return renaming is not None and _can_pair(others, _without(lanes, target), renaming, deck)

    return all(map(turns_into, others))


def _can_pair(
    lanes: Sequence[Lane], targets: Sequence[Lane], renaming: Renaming, deck: Mapping[str, int]
) -> bool:
    """Tell whether a renaming can be completed, so that it turns these lanes into the targets."""
    if not lanes:
        return True
    lane = max(lanes, key=lambda lane: len(renaming.keys() & lane))  # which has the fewest options
    for target in dict.fromkeys(targets):
        further = _extended(renaming, lane, target, deck)
        if further and _can_pair(_without(lanes, lane), _without(targets, target), further, deck):
            return True
    return False


def _extended(
    renaming: Renaming, lane: Lane, target: Lane, deck: Mapping[str, int]
) -> Renaming | None:
    """Add what it takes to turn a lane into a target, unless that clashes or changes the deck."""
    renaming = dict(renaming)
    for old, new in zip(lane, target, strict=True):
        if renaming.setdefault(old, new) != new or deck[old] != deck[new]:
            return None
    return renaming if len(set(renaming.values())) == len(renaming) else None


def _without(lanes: Sequence[Lane], lane: Lane) -> list[Lane]:
    rest = list(lanes)
    rest.remove(lane)
    return rest
