"""From a view back to a full state, by filling in what the seat cannot see."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Protocol, TypeVar

from bedlam_rules.base import check_seed, check_type
from bedlam_rules.core import BonusChoice, Outcome, Phase, State, copies, push_targets, shuffled
from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.snapshots import restore, snapshot_at
from bedlam_rules.hosting.views import VIEW_HINT, View
from bedlam_rules.theme import Hand, Theme

_T = TypeVar("_T")


class Shuffler(Protocol):
    """Puts items in an order that depends on a label."""

    def __call__(self, items: Sequence[_T], label: str, /) -> list[_T]: ...


def sample_state(view: View, *, seed: int) -> State:
    """Give a full state that the view could be of, for a bot that searches.

    Unseen cards are dealt uniformly, and so are the cards of others' calls and their secret
    choices. Under ``alike``, open calls are made up first, so the deal is not quite uniform.
    It knows nothing of earlier turns.
    """
    salt = f"sample:{check_seed(seed)}"
    return fill_in(
        check_type(view, View, VIEW_HINT), lambda items, label: shuffled(items, salt + label)
    )


def fill_in(view: View, shuffle: Shuffler) -> State:
    """Complete a view, or raise ``SaveError`` if it is of no state."""
    theme = view.theme
    unseen = Counter(copies(theme, view.players))
    unseen.subtract(chain.from_iterable(filter(None, view.hands)))
    hidden = {seat: it for seat, it in enumerate(view.calls) if it and not view.hands[seat]}
    calls = _alike_calls(theme, hidden, unseen, shuffle) if theme.rules.alike else {}
    deck = iter(shuffle([*unseen.elements()], ""))
    hands = tuple(
        hand or (*calls.get(seat, ()), *islice(deck, theme.deck.hand - len(calls.get(seat, ()))))
        for seat, hand in enumerate(view.hands)
    )
    for seat, count in hidden.items():
        calls.setdefault(seat, tuple(shuffle(hands[seat], f":call:{seat}")[:count]))
    if view.seat is not None and (own := view.own_call):
        calls[view.seat] = own.cards
    choices = _fill_choices(view, shuffle) if view.phase is Phase.BONUS else view.bonuses_used
    return restore(snapshot_at(view, hands, tuple(map(calls.get, range(len(hands)))), choices))


def _alike_calls(
    theme: Theme, sizes: Mapping[int, int], unseen: Counter[str], shuffle: Shuffler
) -> dict[int, Hand]:
    """7.4: take a legal call of each size out of ``unseen``: one picture, topped up with extras."""
    extras = shuffle([card for card in unseen.elements() if card not in theme.pictures], ":extras")
    seats = sorted(sizes, key=sizes.__getitem__, reverse=True)
    wanted = tuple(sizes[seat] for seat in seats)
    calls: dict[int, Hand] = {}
    can_make = _call_finder(wanted)
    for at, seat in enumerate(seats):
        for picture in shuffle(theme.pictures, f":alike:{seat}"):
            alike = max(min(unseen[picture], sizes[seat]), 0)
            left = [unseen[it] - alike * (it == picture) for it in theme.pictures]
            if sizes[seat] <= theme.deck.hand and can_make(
                at + 1, left, len(extras) + alike - sizes[seat]
            ):
                calls[seat] = (picture,) * alike + tuple(
                    extras.pop() for _ in range(sizes[seat] - alike)
                )
                unseen.subtract(calls[seat])
                break
        else:
            raise SaveError("calls", "the unseen cards cannot make calls of these sizes, all alike")
    return calls


def _call_finder(wanted: tuple[int, ...]) -> Callable[[int, Iterable[int], int], bool]:
    """Give a test of whether the calls from some place on fit the pictures and extras that remain.

    This is bin packing, so it is a search: largest call first, with equal piles treated as one.
    """

    @cache
    def search(at: int, piles: tuple[int, ...], extras: int) -> bool:
        needs = sum(wanted[at:])
        if extras >= needs:
            return True
        # A pile can serve no more calls than the smallest call goes into it, and extras one each.
        most_calls = sum(pile // wanted[-1] for pile in piles) + extras
        if extras < 0 or sum(piles) + extras < needs or most_calls < len(wanted) - at:
            return False
        return any(
            can_make(
                at + 1,
                [*piles[:place], pile - wanted[at], *piles[place + 1 :]],
                extras - max(wanted[at] - pile, 0),
            )
            for place, pile in enumerate(piles)
        )

    def can_make(at: int, piles: Iterable[int], extras: int) -> bool:
        usable = (pile for pile in piles if pile > 0 and pile + extras >= wanted[-1])
        return search(at, tuple(sorted(usable, reverse=True)), extras)

    return can_make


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
