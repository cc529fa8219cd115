"""Finds the swaps that give seats the hands we want them to have.

A dealt hand earns a bonus about once in 15,000, so the interesting hands have to be built.
Every swap here is of one card, which any theme allows.
"""

from collections import Counter
from collections.abc import Mapping

from bedlam_rules.core import State, is_set, whole_deck
from bedlam_rules.hosting import Swap
from bedlam_rules.theme import Hand, Theme


def even_hands(theme: Theme, players: int) -> list[Hand]:
    """Share out the deck unshuffled. With no house rules, everyone has one card of each picture."""
    deck = whole_deck(theme, players)
    return [tuple(deck[seat::players]) for seat in range(players)]


def swaps_towards(state: State, wanted: Mapping[int, Mapping[str, int]]) -> list[Swap]:
    """Give each seat so many of some cards. The rest of its hand is kept from making the only set.

    The first seat is satisfied if the deck allows, and later ones as far as cards remain.
    """
    market, rules = _Market(state), state.theme.rules
    for seat, counts in wanted.items():
        for card, count in counts.items():
            market.settle(seat, card, count)
        others = [it for it in state.theme.pictures if it != state.pieces[seat].picture]
        if not any(is_set(rules, counts.get(picture, 0)) for picture in others):
            for picture in others:
                if is_set(rules, market.hands[seat][picture]):
                    market.settle(seat, picture, rules.set_size - 1)
    return market.swaps


def swaps_to(state: State, hands: Mapping[int, Hand]) -> list[Swap]:
    """Give some seats whole hands."""
    cards = state.theme.cards
    wanted = {seat: {card: hand.count(card) for card in cards} for seat, hand in hands.items()}
    return swaps_towards(state, wanted)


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
