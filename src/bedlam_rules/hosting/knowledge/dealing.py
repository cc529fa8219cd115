"""Guesses the hidden hands, putting cards where they are likely to be."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from bedlam_rules.core import State, shuffled
from bedlam_rules.hosting.knowledge.saving import certain_cards
from bedlam_rules.hosting.sampling import fill_in
from bedlam_rules.hosting.saves.knowledge_form import SavedKnowledge

_TINY = 1e-9  # keeps a seat that has room in the draw, in case no likelier one has


def deal_like(known: SavedKnowledge, salt: str) -> State:
    """Complete the view with the certain cards, and deal the others by the estimates."""
    return fill_in(
        known.view,
        lambda items, label: shuffled(items, salt + label),
        certain_cards(known),
        partial(_deal, known, salt),
    )


def _deal(known: SavedKnowledge, salt: str, deck: Sequence[str], hands: list[list[str]]) -> None:
    """Give each card to a seat, by its share of that card and the room that it has left."""
    theme, shares = known.view.theme, _shares(known)
    # How many of the cards that are still to be dealt each seat would get, were room no object.
    coming = [sum(shares[card][seat] for card in deck) for seat in range(len(hands))]
    for at, card in enumerate(deck):
        odds, kind = [], theme.cards.index(card)
        for seat, hand in enumerate(hands):
            room, share = theme.deck.hand - len(hand), shares[card][seat]
            may_hold_more = hand.count(card) < known.most[seat][kind]
            pull = share / max(coming[seat], _TINY) if may_hold_more else 0
            odds.append(room * (pull + _TINY))
            coming[seat] -= share
        hands[_draw(odds, f"{salt}:deal:{at}")].append(card)


def _shares(known: SavedKnowledge) -> dict[str, list[float]]:
    """For each card, how likely a copy whose place is not certain is to be in each seat's hand."""
    shares = {}
    for kind, card in enumerate(known.view.theme.cards):
        rows = zip(known.expected, known.fewest, strict=True)
        uncertain = [expected[kind] - fewest[kind] for expected, fewest in rows]
        shares[card] = [count / max(sum(uncertain), _TINY) for count in uncertain]
    return shares


def _draw(odds: Sequence[float], label: str) -> int:
    """Choose a place in a list, by these odds and a hash of the label."""
    from hashlib import sha256  # as in the core's shuffle, it is loaded only when it is needed

    fraction = int.from_bytes(sha256(label.encode()).digest()[:4]) / 2**32
    totals = [*accumulate(odds)]
    return bisect(totals, fraction * totals[-1])
