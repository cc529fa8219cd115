"""Keeps a ledger up to date from one view to the next, by the events between them."""

from collections.abc import Sequence

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.core import Phase, copies, largest_gift
from bedlam_rules.hosting.actions import Accept, Action
from bedlam_rules.hosting.events import Called, Event, Revealed, Swapped, TurnStarted
from bedlam_rules.hosting.knowledge.ledger import Account, Ledger
from bedlam_rules.hosting.views import View
from bedlam_rules.theme import Hand, Theme

# How readily a player is taken to give up a match, where any other card is 1. A collector never
# does and a random bot always might, and this serves well against both.
_WILLING_TO_GIVE_A_MATCH = 0.15


def _counts(theme: Theme, hand: Hand) -> list[int]:
    """Count each kind of card in a hand."""
    return [hand.count(card) for card in theme.cards]


def ledger_of(view: View) -> Ledger:
    """Give what a view shows, with no memory of what came before."""
    ledger = _dealt(view)
    _settle(ledger, view)
    return ledger


def follow(
    ledger: Ledger, before: View, events: Sequence[Event], action: Action | None, view: View
) -> Ledger:
    """Give the ledger for ``view``, from that for ``before``, which is used up.

    Where it is plain that events are missing, the count starts again from the view.
    """
    if view.phase is not Phase.SWAPPING:
        return ledger_of(view)  # every hand is on show
    starts = [at for at, event in enumerate(events) if isinstance(event, TurnStarted)]
    if starts and events[starts[-1]] == TurnStarted(view.turn):
        ledger = _at_start_of_turn(before, events[: starts[-1]], view)
        events, action = events[starts[-1] :], None
    elif starts or (before.turn, before.phase) != (view.turn, view.phase):
        return ledger_of(view)
    elif view.hands == before.hands and not any(isinstance(it, Swapped) for it in events):
        return ledger

    swaps = [_checked(event, view) for event in events if isinstance(event, Swapped)]
    own_swaps = [swap for swap in swaps if view.seat in {swap.a, swap.b}]
    willing = [_willingness(view.theme, piece.picture) for piece in view.pieces]
    for swap in swaps:
        # The seat's hand before and after is known only if this was its one swap.
        if view.seat is not None and own_swaps == [swap] and ledger.is_known(view.seat):
            given = _accepted_with(action, swap, before, events)
            if not _enter_own_swap(ledger, swap, view, view.seat, given):
                return ledger_of(view)
        else:
            ledger.swap_unseen(swap.a, swap.b, swap.count, willing)
    return ledger if _settle(ledger, view) else ledger_of(view)


def _dealt(view: View) -> Ledger:
    return Ledger.dealt([*copies(view.theme, view.players).values()], view.players)


def _settle(ledger: Ledger, view: View) -> bool:
    """Enter the hands that a view shows, and tell whether the rest of the ledger agrees."""
    for seat, hand in enumerate(view.hands):
        if hand is not None:
            if not ledger.allows(seat, counts := _counts(view.theme, hand)):
                return False
            ledger.accounts[seat] = Account.exactly(counts)
    if not ledger.narrow():
        return False
    ledger.balance()
    return True


def _at_start_of_turn(before: View, earlier: Sequence[Event], view: View) -> Ledger:
    """6.4: everyone picks up the hand that they showed, unless there is a redeal (7.7)."""
    was_shown = before.turn == view.turn - 1 and before.phase is not Phase.SWAPPING
    shown = before.hands if was_shown else None
    for event in earlier:
        if isinstance(event, Revealed):
            shown = event.hands
        elif isinstance(event, TurnStarted):
            shown = None
    ledger = _dealt(view)
    if shown is not None and not view.theme.rules.redeal:
        ledger.accounts = [Account.exactly(_counts(view.theme, hand or ())) for hand in shown]
        if len(shown) != view.players or not ledger.narrow():
            raise bad_setup("events", "the hands that were shown are not from this view's game")
    return ledger


def _checked(swap: Swapped, view: View) -> Swapped:
    seats = range(view.players)
    are_two_seats = swap.a in seats and swap.b in seats and swap.a != swap.b
    if not are_two_seats or not 1 <= swap.count <= largest_gift(view.theme):
        raise bad_setup("events", f"{quote(swap)} cannot have happened in this view's game")
    return swap


def _willingness(theme: Theme, picture: str) -> list[float]:
    matches = {picture, *theme.deck.wilds}
    return [_WILLING_TO_GIVE_A_MATCH if card in matches else 1.0 for card in theme.cards]


def _accepted_with(
    action: Action | None, swap: Swapped, before: View, events: Sequence[Event]
) -> Hand:
    """Give the cards that the seat surely handed over in its one swap, if it knows of any.

    Its own call proves nothing: a swap that the host makes, with other cards, has the same event.
    """
    if not isinstance(action, Accept):
        return ()
    is_the_swap = (swap.a, swap.b, swap.count) == (action.caller, before.seat, len(action.cards))
    was_called = before.calls[swap.a] == swap.count or Called(swap.a, swap.count) in events
    return action.cards if is_the_swap and was_called else ()


def _enter_own_swap(ledger: Ledger, swap: Swapped, view: View, seat: int, given: Hand) -> bool:
    """Enter the seat's swap, and tell whether it can account for the change in its hand."""
    held, holds = ledger.accounts[seat].fewest, _counts(view.theme, view.own_hand)
    gained = [now - then for now, then in zip(holds, held, strict=True)]
    lost = [max(-gain, 0) for gain in gained]
    surely_given = [*map(max, lost, _counts(view.theme, given))]
    partner = swap.a if seat == swap.b else swap.b
    ledger.swap_seen(seat, partner, gained, surely_given)
    return sum(surely_given) <= swap.count
