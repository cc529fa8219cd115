"""A short, strong bot on the public API alone, for the expert to be measured against."""

from collections.abc import Sequence
from random import Random

from bedlam_rules.hosting import Accept, Action, Call, Event, View, Withdraw


class RivalBot:
    """Trades all its spare cards at once, withholds what opponents need, and watches the clock."""

    left = 1

    def on_chance(self, left: int) -> None:
        self.left = left

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        if view.phase != "swapping":
            return None
        needed = {piece.picture for piece in view.pieces}
        others = [card for card in view.own_hand if card != view.own_piece.picture]
        rank = [
            0 if others[:at].count(it) >= 2 else 1 + (it in needed) for at, it in enumerate(others)
        ]
        cards = [
            card
            for _, _, card in sorted(
                (at, rng.random(), it) for at, it in zip(rank, others, strict=True)
            )
        ]
        spare = len(rank) - rank.count(2)
        if not spare or (self.left == 1 and 0 not in rank):
            return Withdraw() if view.own_call else None
        most = spare + (self.left > 8)  # early on, it parts with one needed card to make a trade
        fits = [
            (it, at)
            for at, it in enumerate(view.calls)
            if it and it <= min(most, len(cards)) and at != view.seat
        ]
        count, caller = max(fits, key=lambda fit: (fit[0], rng.random()), default=(0, 0))
        return Accept(caller, cards[:count]) if fits else Call(cards[:spare])
