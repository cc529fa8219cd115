"""Everything that a seat might try, legal or not."""

from itertools import combinations_with_replacement

from bedlam_rules.hosting import Accept, Call, ChooseBonus, NextTurn, Swap, TimeUp, Withdraw


def attempts(state, most_cards):
    seats = range(-1, state.players + 1)
    pictures = state.theme.cards
    yield from (Withdraw(), TimeUp(), NextTurn(), Swap(0, pictures[0], 1, pictures[0]))
    yield from (Call("Forgery"), *(Accept(seat, "Forgery") for seat in seats))
    yield from map(ChooseBonus, [None, *seats])
    for count in range(most_cards + 1):
        for cards in combinations_with_replacement(pictures, count):
            yield Call(cards)
            yield from (Accept(seat, cards) for seat in seats)
