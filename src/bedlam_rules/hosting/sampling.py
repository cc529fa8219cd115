"""From a view back to a full state, by filling in what the seat cannot see."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, islice
from typing import Protocol, TypeAlias, TypeVar

from bedlam_rules.base import check_seed, check_type
from bedlam_rules.core import BonusChoice, Outcome, Phase, State, copies, push_targets, shuffled
from bedlam_rules.hosting.call_packing import NO_ROOM, Supply, call_finder
from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.snapshots import restore, snapshot_at
from bedlam_rules.hosting.views import VIEW_HINT, View
from bedlam_rules.theme import Hand, Theme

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
    hidden = {seat: it for seat, it in enumerate(view.calls) if it and not view.hands[seat]}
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
            piles = [Supply(left[it], needs[it][at + 1 :]) for it in theme.pictures]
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
