"""The packed piles, against the obvious version with Counters."""

from collections import Counter
from itertools import combinations

from hypothesis import example, given, strategies as st

from bedlam_rules.theme.cards import Packer, holds, selections, sizes

DECK = Packer(tuple("ABCDEFGHIJKLMNOPQRST"))
piles = st.lists(st.sampled_from("AABBOP") | st.sampled_from(DECK.names), max_size=17)


@given(piles)
@example(["T"] * 17)
def test_a_pile_keeps_its_cards(cards):
    pile = DECK.pack(cards)
    assert DECK.unpack(pile) == tuple(sorted(cards))
    assert sizes((pile,)) == (len(cards) or None,)


@given(piles, piles)
@example([], ["T"] * 17)
@example(["B"], ["A"])
@example(["A"] * 16, ["A"] * 16)
def test_holding_is_as_for_counters(hand, cards):
    assert holds(DECK.pack(hand), DECK.pack(cards)) == (Counter(cards) <= Counter(hand))
    assert holds(DECK.pack(hand), DECK.pack(hand[::2]))


@given(piles, piles, st.lists(st.sampled_from("ABP"), max_size=1), st.booleans())
def test_trading_is_as_for_counters(first, second, extra, to_first):
    count = min(len(first), len(second)) // 2
    gives = [first[:count] + extra, second[:count] + (extra if to_first else [])]
    held, given_up = [Counter(first), Counter(second)], list(map(Counter, gives))
    traded = DECK.trade((DECK.pack(first), 0, DECK.pack(second)), 0, gives[0], 2, gives[1])
    if 0 < len(gives[0]) == len(gives[1]) and given_up[0] <= held[0] and given_up[1] <= held[1]:
        assert [Counter(DECK.unpack(pile)) for pile in traded] == [
            held[0] - given_up[0] + given_up[1],
            Counter(),
            held[1] - given_up[1] + given_up[0],
        ]
    else:
        assert traded is None


@given(piles.map(lambda cards: tuple(sorted(cards[:8]))))
def test_each_selection_is_listed_once(hand):
    expected = {picks for count in range(1, 9) for picks in combinations(hand, count)}
    assert sorted(selections(hand, bool)) == sorted(expected)
