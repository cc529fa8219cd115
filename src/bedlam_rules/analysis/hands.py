"""The hands that a theme's deck can make: counting them, and finding examples."""

from collections import Counter
from itertools import product
from math import comb

from bedlam_rules.core import Level, Outcome, copies, is_set, judge
from bedlam_rules.theme import Extra, Theme
from bedlam_rules.theme.cards import Hand


def has_even_deck(theme: Theme, players: int) -> bool:
    """Tell whether the deck has as many of each picture as of any other."""
    return len(set(map(copies(theme, players).get, theme.pictures))) == 1


def most_matches(theme: Theme, players: int) -> int:
    """The most matches that a hand can hold."""
    wilds = sum(extra.count for extra in theme.deck.extras if extra.wild)
    return min(copies(theme, players)[theme.pictures[0]] + wilds, theme.deck.hand)


def count_hands(theme: Theme, players: int, picture: str) -> Counter[tuple[int, bool, int]]:
    """Count the ways to deal a hand, by its matches, having a set, and its extras' moves."""
    deck, size = copies(theme, players), theme.deck.hand
    others = Counter({(0, False): 1})  # by cards held, and whether any of them are a set
    for other in set(theme.pictures) - {picture}:
        before, others = others, Counter()
        for (held, has_set), ways in before.items():
            for alike in range(min(deck[other], size - held) + 1):
                found = held + alike, has_set or is_set(theme.rules, alike)
                others[found] += ways * comb(deck[other], alike)
    rest = Counter({(0, 0, 0): 1})  # by cards held, matches and moves
    for card in (*theme.deck.extras, Extra(picture, deck[picture], wild=True)):
        earlier, rest = rest, Counter()
        for (held, matches, moves), ways in earlier.items():
            for alike in range(min(card.count, size - held) + 1):
                grown = held + alike, matches + alike * card.wild, moves + alike * card.move
                rest[grown] += ways * comb(card.count, alike)
    hands: Counter[tuple[int, bool, int]] = Counter()
    for ((held, matches, moves), ways), has_set in product(rest.items(), (False, True)):
        hands[matches, has_set, moves] += ways * others[size - held, has_set]
    return +hands


def kinds_of_hand(theme: Theme, players: int, picture: str) -> dict[tuple[int, bool, int], Hand]:
    """Give one hand from the deck for each kind that ``count_hands`` counts."""
    deck, size = copies(theme, players), theme.deck.hand
    others: dict[tuple[int, bool], Hand] = {(0, False): ()}  # by cards held, and having a set
    for other in (name for name in theme.pictures if name != picture):
        for (held, has_set), cards in list(others.items()):
            for alike in range(min(deck[other], size - held) + 1):
                found = held + alike, has_set or is_set(theme.rules, alike)
                others.setdefault(found, cards + (other,) * alike)
    rest: dict[tuple[int, int, int], Hand] = {(0, 0, 0): ()}  # by cards held, matches and moves
    for card in (*theme.deck.extras, Extra(picture, deck[picture], wild=True)):
        for (held, matches, moves), cards in list(rest.items()):
            for alike in range(min(card.count, size - held) + 1):
                grown = held + alike, matches + alike * card.wild, moves + alike * card.move
                rest.setdefault(grown, cards + (card.name,) * alike)
    return {
        (matches, has_set, moves): cards + others[size - held, has_set]
        for ((held, matches, moves), cards), has_set in product(rest.items(), (False, True))
        if (size - held, has_set) in others
    }


def example_hand(
    theme: Theme, players: int, picture: str, matches: int, *, has_set: bool
) -> Hand | None:
    """Give a hand from the deck with so many matches, and a set or none; ``None`` if there is none.

    It holds extras only where pictures run out.
    """
    deck, rules = copies(theme, players), theme.rules
    wilds = [extra.name for extra in theme.deck.extras if extra.wild for _ in range(extra.count)]
    tame = [extra.name for extra in theme.deck.extras if not extra.wild for _ in range(extra.count)]
    hand = ([picture] * deck[picture] + wilds)[:matches]
    others = [other for other in theme.pictures if other != picture]
    if has_set:
        # Of the pictures with enough copies the last has the fewest, so it leaves the most over.
        alike = [other for other in others if deck[other] >= rules.set_size][-1:]
        hand += alike * rules.set_size
        others = [other for other in others if not (rules.exact_set and other in alike)]
    if len(hand) != matches + has_set * rules.set_size or len(hand) > theme.deck.hand:
        return None
    held = Counter(hand)
    most = theme.deck.hand if has_set else rules.set_size - 1
    hand += [other for at in range(most) for other in others if held[other] <= at < deck[other]]
    hand = (hand + tame)[: theme.deck.hand]
    return tuple(sorted(hand, key=theme.cards.index)) if len(hand) == theme.deck.hand else None


def hand_for(outcome: Outcome, theme: Theme, players: int, picture: str) -> Hand | None:
    """Give a hand that wins a bonus, or is caught by the twist, on a square with ``picture``."""
    for matches in reversed(range(theme.deck.hand + 1)):
        if judge(theme.rules, Level.ADVANCED, matches, has_set=True)[1] is outcome and (
            hand := example_hand(theme, players, picture, matches, has_set=True)
        ):
            return hand
    return None


def can_happen(outcome: Outcome, theme: Theme, players: int) -> bool:
    """Tell whether a bonus, or the twist, is possible among so many players."""
    hands = (hand_for(outcome, theme, players, picture) for picture in theme.pictures)
    return theme.rules.advanced_level and any(hands)
