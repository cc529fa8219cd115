"""From a view back to a full state, by filling in what the seat cannot see."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, chain, islice
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from bedlam_rules.base import check_seed, check_type
from bedlam_rules.core import BonusChoice, Outcome, Phase, State, copies, push_targets, shuffled
from bedlam_rules.hosting.snapshots import SaveError, restore, snapshot_at
from bedlam_rules.hosting.views import VIEW_HINT, View
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import LARGEST_HAND, Hand
from bedlam_rules.theme.keys import MOST_PLAYERS

NO_ROOM = LARGEST_HAND * MOST_PLAYERS + 1
"""What a call needs if its seat's hand has no room for the cards. No deck has so many."""


class Supply(NamedTuple):
    """The unseen copies of one picture, and how many each call would need if it were of that."""

    copies: int
    needs: tuple[int, ...]


def call_finder() -> Callable[[int, Iterable[Supply], int], bool]:
    """Give a test of whether so many calls can be made from these piles and this many extras."""

    def can_make(calls: int, piles: Iterable[Supply], extras: int) -> bool:
        if extras < 0 or not calls:
            return extras >= 0
        usable = [pile for pile in piles if pile.copies + extras >= min(pile.needs)]
        return bool(usable) and search(calls, tuple(sorted(usable, reverse=True)), extras)

    @cache
    def search(calls: int, piles: tuple[Supply, ...], extras: int) -> bool:
        least_needs = sum(map(min, zip(*(pile.needs for pile in piles), strict=True)))
        if extras >= least_needs:
            return True
        if sum(pile.copies for pile in piles) + extras < least_needs:
            return False
        if sum(map(_most_calls, piles)) + extras < calls:  # an extra can complete one more call
            return False
        rest = [Supply(pile.copies, pile.needs[1:]) for pile in piles]
        for at, pile in enumerate(piles):
            taken = min(pile.copies, pile.needs[0])
            left = [*rest[:at], Supply(pile.copies - taken, pile.needs[1:]), *rest[at + 1 :]]
            if can_make(calls - 1, left, extras - (pile.needs[0] - taken)):
                return True
        return False

    return can_make


def _most_calls(pile: Supply) -> int:
    """How many calls a pile could serve with no extras, if it served those that need least."""
    return sum(total <= pile.copies for total in accumulate(sorted(pile.needs)))


_T = TypeVar("_T")


class Shuffler(Protocol):
    """Puts items in an order that depends on a label."""

    def __call__(self, items: Sequence[_T], label: str, /) -> list[_T]: ...


Dealer: TypeAlias = Callable[[Sequence[str], list[list[str]]], None]
"""Adds every card of a deck to hands that are not yet full."""


def sample_state(view: View, *, seed: int) -> State:
    """Give a full state that the view could be of, for a bot that searches.

    Unseen cards are dealt uniformly, and so are the cards of others' calls and their secret
    choices. Under ``alike``, open calls are made up first, so the deal is not quite uniform.
    It knows nothing of earlier turns or swaps: for that, use ``Knowledge``.
    """
    salt = f"sample:{check_seed(seed)}"
    return fill_in(
        check_type(view, View, VIEW_HINT), lambda items, label: shuffled(items, salt + label)
    )


def fill_in(
    view: View, shuffle: Shuffler, certain: Sequence[Hand] = (), deal: Dealer | None = None
) -> State:
    """Complete a view, or raise ``SaveError`` if it is of no state.

    Each hidden hand starts with its seat's ``certain`` cards, if those are given. ``deal`` then
    fills the hands from a shuffled deck; by default it cuts the deck in seat order.
    """
    theme = view.theme
    certain = certain or [()] * view.players
    hands = [[*(hand or known)] for hand, known in zip(view.hands, certain, strict=True)]
    unseen = Counter(copies(theme, view.players))
    unseen.subtract(chain.from_iterable(hands))
    hidden = {
        seat: count for seat, count in enumerate(view.calls) if count and not view.hands[seat]
    }
    calls = _alike_calls(theme, hidden, hands, unseen, shuffle) if theme.rules.alike else {}
    deck = shuffle([*unseen.elements()], "")
    if deal:
        deal(deck, hands)
    else:
        cards = iter(deck)
        for seat, hand in enumerate(hands):
            if not view.hands[seat]:
                hand += islice(cards, theme.deck.hand - len(hand))
    for seat, count in hidden.items():
        calls.setdefault(seat, tuple(shuffle(hands[seat], f":call:{seat}")[:count]))
    if view.seat is not None and (own := view.own_call):
        calls[view.seat] = own.cards
    choices = _fill_choices(view, shuffle) if view.phase is Phase.BONUS else view.bonuses_used
    by_seat = tuple(map(calls.get, range(len(hands))))
    return restore(snapshot_at(view, tuple(map(tuple, hands)), by_seat, choices))


def _alike_calls(
    theme: Theme,
    sizes: Mapping[int, int],
    hands: list[list[str]],
    unseen: Counter[str],
    shuffle: Shuffler,
) -> dict[int, Hand]:
    """7.4: make up a legal call of each size: one picture, topped up with extras.

    A call uses what its seat is known to hold. The rest is moved from ``unseen`` to its hand.
    """
    extras = shuffle([card for card in unseen.elements() if card not in theme.pictures], ":extras")
    seats = sorted(sizes, key=sizes.__getitem__, reverse=True)

    def held_for(seat: int, picture: str) -> list[str]:
        usable = [card for card in hands[seat] if card == picture or card not in theme.pictures]
        return usable[: sizes[seat]]

    def lacks(seat: int, picture: str) -> int:
        count = sizes[seat] - len(held_for(seat, picture))
        return count if count <= theme.deck.hand - len(hands[seat]) else NO_ROOM

    needs = {picture: tuple(lacks(seat, picture) for seat in seats) for picture in theme.pictures}
    can_make, calls = call_finder(), dict[int, Hand]()
    for at, seat in enumerate(seats):
        for picture in shuffle(theme.pictures, f":alike:{seat}"):
            need = needs[picture][at]
            alike = max(min(unseen[picture], need), 0)
            left = unseen - Counter({picture: alike})
            piles = [Supply(left[picture], needs[picture][at + 1 :]) for picture in theme.pictures]
            if can_make(len(seats) - at - 1, piles, len(extras) + alike - need):
                added = [picture] * alike + [extras.pop() for _ in range(need - alike)]
                calls[seat] = (*held_for(seat, picture), *added)
                hands[seat] += added
                unseen.subtract(added)
                break
        else:
            raise SaveError("calls", "the unseen cards cannot make calls of these sizes, all alike")
    return calls


def _fill_choices(view: View, shuffle: Shuffler) -> tuple[BonusChoice, ...]:
    def push_of(seat: int) -> int | None:
        if seat == view.seat and view.own_choice:
            return view.own_choice.push
        return shuffle([None, *push_targets(view.theme, view.pieces, seat)], f":push:{seat}")[0]

    return tuple(
        (seat, push_of(seat))
        for seat, score in enumerate(view.scores)
        if score.outcome is Outcome.BONUS and seat not in view.pending_bonuses
    )
