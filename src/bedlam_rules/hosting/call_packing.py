"""Whether the unseen cards can make up several calls, each of one picture and any extras (7.4).

This is bin packing, so it is a search. It takes the calls in order, treats equal piles as one, and
gives up on a branch as soon as counting shows that it must fail.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from bedlam_rules.theme import LARGEST_HAND, MOST_PLAYERS

NO_ROOM = LARGEST_HAND * MOST_PLAYERS + 1
"""What a call needs if its seat's hand has no room for the cards. No deck has so many."""


class Supply(NamedTuple):
    """The unseen copies of one picture, and how many each call would need if it were of that."""

    copies: int
    needs: tuple[int, ...]


def call_finder() -> Callable[[int, Iterable[Supply], int], bool]:
    """Give a test of whether so many calls can be made from these piles and this many extras."""

    def can_make(calls: int, piles: Iterable[Supply], extras: int) -> bool:
        if extras < 0 or not calls:
            return extras >= 0
        usable = [pile for pile in piles if pile.copies + extras >= min(pile.needs)]
        return bool(usable) and search(calls, tuple(sorted(usable, reverse=True)), extras)

    @cache
    def search(calls: int, piles: tuple[Supply, ...], extras: int) -> bool:
        least_needs = sum(map(min, zip(*(pile.needs for pile in piles), strict=True)))
        if extras >= least_needs:
            return True
        if sum(pile.copies for pile in piles) + extras < least_needs:
            return False
        if sum(map(_most_calls, piles)) + extras < calls:  # an extra can complete one more call
            return False
        rest = [Supply(pile.copies, pile.needs[1:]) for pile in piles]
        for at, pile in enumerate(piles):
            taken = min(pile.copies, pile.needs[0])
            left = [*rest[:at], Supply(pile.copies - taken, pile.needs[1:]), *rest[at + 1 :]]
            if can_make(calls - 1, left, extras - (pile.needs[0] - taken)):
                return True
        return False

    return can_make


def _most_calls(pile: Supply) -> int:
    """How many calls a pile could serve with no extras, if it served those that need least."""
    return sum(total <= pile.copies for total in accumulate(sorted(pile.needs)))
