"""Finds the swaps that give seats the hands we want them to have.

A dealt hand earns a bonus about once in 15,000, so the interesting hands have to be built.
Every swap here is of one card, which any theme allows.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

import attrs

from bedlam_rules.analysis import example_hand
from bedlam_rules.core import State, is_set, whole_deck
from bedlam_rules.hosting import Swap
from bedlam_rules.theme import Hand, Theme


@attrs.frozen
class Aim:
    """A hand to build: so many matches, with a set or without."""

    matches: int
    has_set: bool


def even_hands(theme: Theme, players: int) -> list[Hand]:
    """Share out the deck unshuffled. With no house rules, everyone has one card of each picture."""
    deck = whole_deck(theme, players)
    return [tuple(deck[seat::players]) for seat in range(players)]


@lru_cache(maxsize=256)
def sample_hands(theme: Theme, players: int, picture: str) -> tuple[Hand, ...]:
    """Give a hand for each number of matches, with a set and without, and with each extra added."""
    kinds = product((False, True), range(theme.deck.hand + 1))
    found = [example_hand(theme, players, picture, count, has_set=it) for it, count in kinds]
    hands = list(filter(None, found))
    for hand, extra in product(hands[:], theme.deck.extras):
        rest = sorted((card for card in hand if card != extra.name), key=lambda it: it != picture)
        count = min(extra.count, len(hand))
        hands.append((*rest[: len(hand) - count], *[extra.name] * count))
    return tuple(hands)


def swaps_towards(state: State, aims: Mapping[int, Aim]) -> list[Swap]:
    """Meet the aims in order. The first is met if the deck allows; later ones, as cards remain."""
    market, theme, rules = _Market(state), state.theme, state.theme.rules
    spoken_for = {state.pieces[seat].picture for seat in aims}
    for seat, aim in aims.items():
        square = state.pieces[seat].picture
        for extra in theme.deck.extras:
            market.settle(seat, extra.name, 0)
        market.settle(seat, square, aim.matches)
        others = [picture for picture in theme.pictures if picture != square]
        if aim.has_set:
            picture = min(others, key=spoken_for.__contains__)
            spoken_for.add(picture)
            market.settle(seat, picture, rules.set_size)
        else:
            for picture in others:
                if is_set(rules, market.hands[seat][picture]):
                    market.settle(seat, picture, rules.set_size - 1)
    return market.swaps


def swaps_to(state: State, hands: Mapping[int, Hand]) -> list[Swap]:
    """Give some seats exactly these hands."""
    market = _Market(state)
    for (seat, hand), card in product(hands.items(), state.theme.cards):
        market.settle(seat, card, hand.count(card))
    return market.swaps


class _Market:
    """Trades one card at a time, never disturbing a count that has been settled."""

    def __init__(self, state: State) -> None:
        self.hands = [Counter(hand) for hand in state.hands]
        self.settled: set[tuple[int, str]] = set()
        self.swaps: list[Swap] = []

    def settle(self, seat: int, picture: str, wanted: int) -> None:
        self.settled.add((seat, picture))
        while (held := self.hands[seat][picture]) != wanted:
            others = [at for at in range(len(self.hands)) if (at, picture) not in self.settled]
            pairs = ((other, seat) if held < wanted else (seat, other) for other in others)
            if not any(self._trade(giver, taker, picture) for giver, taker in pairs):
                return

    def _trade(self, giver: int, taker: int, picture: str) -> bool:
        gives, takes = self.hands[giver], self.hands[taker]
        if not gives[picture]:
            return False
        spares = [
            card
            for card in +takes
            if card != picture and self.settled.isdisjoint([(giver, card), (taker, card)])
        ]
        if not spares:
            return False
        spare = min(spares, key=lambda card: gives[card] - takes[card])  # so as to make no set
        gives.update({picture: -1, spare: 1})
        takes.update({picture: 1, spare: -1})
        self.swaps.append(Swap(giver, picture, taker, spare))
        return True
