"""Finds the swaps that give seats the hands we want them to have.

A dealt hand earns a bonus about once in 15,000, so the interesting hands have to be built.
"""

from collections import Counter
from collections.abc import Mapping

import attrs

from bedlam_rules.core import State, is_set
from bedlam_rules.hosting import Swap


@attrs.frozen
class Aim:
    """A hand to build: so many matches, with a set or without."""

    matches: int
    has_set: bool


def swaps_towards(state: State, aims: Mapping[int, Aim]) -> list[Swap]:
    """Meet the aims in order. The first is met if the deck allows; later ones, as cards remain."""
    market, rules = _Market(state), state.theme.rules
    spoken_for = {state.pieces[seat].picture for seat in aims}
    for seat, aim in aims.items():
        square = state.pieces[seat].picture
        market.settle(seat, square, aim.matches)
        others = [picture for picture in state.theme.pictures if picture != square]
        if aim.has_set:
            picture = min(others, key=spoken_for.__contains__)
            spoken_for.add(picture)
            market.settle(seat, picture, rules.set_size)
        else:
            for picture in others:
                if is_set(rules, market.hands[seat][picture]):
                    market.settle(seat, picture, rules.set_size - 1)
    return market.swaps


def swaps_to_even(state: State) -> list[Swap]:
    """Give everyone one card of each picture. Under any rules, every piece then moves by one."""
    market = _Market(state)
    for seat in range(state.players):
        for picture in state.theme.pictures:
            market.settle(seat, picture, 1)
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
        spares = [
            card
            for card in +takes
            if card != picture and self.settled.isdisjoint([(giver, card), (taker, card)])
        ]
        if not gives[picture] or not spares:
            return False
        spare = min(spares, key=lambda card: gives[card] - takes[card])  # so as to make no set
        gives.update({picture: -1, spare: 1})
        takes.update({picture: 1, spare: -1})
        self.swaps.append(Swap(giver, picture, taker, spare))
        return True
