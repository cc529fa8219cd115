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
        rest = [card for card in view.own_hand if card != view.own_piece.picture]
        in_a_set = [card for at, card in enumerate(rest) if rest[:at].count(card) >= 2]
        others = [card for at, card in enumerate(rest) if rest[:at].count(card) < 2]
        cards = in_a_set + sorted(others, key=lambda card: (card in needed, rng.random()))
        spare = len(cards) - sum(card in needed for card in others)
        if not spare or (self.left == 1 and not in_a_set):
            return Withdraw() if view.own_call else None
        calls = [
            (it, rng.random(), at) for at, it in enumerate(view.calls) if it and at != view.seat
        ]
        count, _, caller = max((it for it in calls if it[0] <= len(cards)), default=(0, 0, 0))
        return Accept(caller, cards[:count]) if count else Call(cards[:spare])
