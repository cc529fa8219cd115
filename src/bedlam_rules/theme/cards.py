"""Hands of cards, and the one bit trick in the library.

A pile of cards is an int with a six-bit counter for each kind of card. Adding two ints merges the
piles and subtracting one takes cards away, which is what makes a swap cheap and a state small.
No count passes 17, so a counter's top bit is set only after a subtraction has gone below zero.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NewType, TypeAlias

import attrs

from bedlam_rules.base import ErrorCode, RuleError, quote, suggest

Cards: TypeAlias = str | Iterable[str]
"""Cards as callers give them: picture names in any order, or a bare string for one card."""
Hand: TypeAlias = tuple[str, ...]
Pile = NewType("Pile", int)

MOST_PICTURES = 16
MOST_EXTRAS = 4
LARGEST_HAND = 16
NO_CARDS = Pile(0)

_WIDTH = 6
_COUNTER = (1 << _WIDTH) - 1
_OVERDRAWN = sum(1 << (_WIDTH * place + _WIDTH - 1) for place in range(MOST_PICTURES + MOST_EXTRAS))


def read_cards(cards: Cards, hand_size: int) -> Sequence[str]:
    """Collect a caller's cards, stopping one past a full hand in case they never end."""
    if (type(cards) is list or type(cards) is tuple) and len(cards) <= hand_size:
        return cards
    if isinstance(cards, str):
        return (cards,)
    # Iterating over a Counter would quietly give one card of each picture.
    if isinstance(cards, Mapping | bytes) or not isinstance(cards, Iterable):
        hint = "; for a Counter, pass its elements()" if isinstance(cards, Mapping) else ""
        message = f"cards must be a picture's name or a list of them, not {quote(cards)}{hint}"
        raise RuleError(ErrorCode.UNKNOWN_PICTURE, message)
    return tuple(islice(cards, hand_size + 1))


def holds(hand: Pile, cards: Pile) -> bool:
    """Tell whether all of ``cards`` are in ``hand``."""
    return not (hand - cards) & _OVERDRAWN


@lru_cache(maxsize=1024)  # every view asks, and few calls are open at once
def sizes(piles: tuple[Pile, ...]) -> tuple[int | None, ...]:
    """Count the cards in each pile, with ``None`` for an empty one."""
    # The remainder is the sum of the counters, as casting out nines sums digits.
    return tuple([pile % _COUNTER if pile else None for pile in piles])


@attrs.frozen
class Packer:
    """Converts between the names of one theme's cards and piles."""

    names: tuple[str, ...]
    _one_card: dict[str, int] = attrs.field(init=False, eq=False, repr=False)

    @_one_card.default
    def _number_the_cards(self) -> dict[str, int]:
        return {name: 1 << (_WIDTH * place) for place, name in enumerate(self.names)}

    def pack(self, cards: Iterable[str]) -> Pile:
        """Make a pile of at most 17 cards, refusing any that the theme does not have."""
        one_card = self._one_card
        pile = 0
        for card in cards:
            try:
                pile += one_card[card]
            except (KeyError, TypeError):
                message = f"{quote(card)} is not a picture; {suggest(card, self.names)}"
                raise RuleError(ErrorCode.UNKNOWN_PICTURE, message) from None
        return pile  # type: ignore[return-value]  # wrapping it in Pile() costs a call

    def trade(
        self,
        hands: tuple[Pile, ...],
        a: int,
        a_cards: Sequence[str],
        b: int,
        b_cards: Sequence[str],
    ) -> tuple[Pile, ...] | None:
        """Exchange cards between two hands; ``None`` unless both hold them, and equally many."""
        if not 0 < len(a_cards) == len(b_cards) <= LARGEST_HAND:
            return None
        one_card, a_gives, b_gives = self._one_card, 0, 0
        try:
            for card in a_cards:
                a_gives += one_card[card]
            for card in b_cards:
                b_gives += one_card[card]
        except (KeyError, TypeError):
            return None
        a_keeps, b_keeps = hands[a] - a_gives, hands[b] - b_gives
        if (a_keeps | b_keeps) & _OVERDRAWN:
            return None
        after: list[int] = [*hands]
        after[a] = a_keeps + b_gives
        after[b] = b_keeps + a_gives
        return tuple(after)  # type: ignore[arg-type]  # as in pack()

    def unpack(self, pile: Pile) -> Hand:
        """Name the cards of a pile, in the theme's order."""
        return _unpack(self.names, pile)


@lru_cache(maxsize=8192)  # views and searches ask for the same few hands again and again
def _unpack(pictures: tuple[str, ...], pile: int) -> Hand:
    cards: Hand = ()
    for picture in pictures:
        if count := pile & _COUNTER:
            cards += (picture,) * count
        pile >>= _WIDTH
    return cards


def selections(hand: Hand, allowed: Callable[[Hand], bool], picked: Hand = ()) -> Iterator[Hand]:
    """Yield each distinct pick of one or more cards, adding only to picks that are allowed."""
    for at, card in enumerate(hand):
        if (at == 0 or card != hand[at - 1]) and allowed(cards := (*picked, card)):
            yield cards
            yield from selections(hand[at + 1 :], allowed, cards)
