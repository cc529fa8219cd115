"""What one seat knows, and what it may do."""

from collections.abc import Iterator
from functools import partial
from typing import NoReturn, final

import attrs

from bedlam_rules.base import ErrorCode, RuleError, check_type
from bedlam_rules.core import (
    HasOpenFacts,
    OpenFacts,
    Phase,
    Piece,
    State,
    check_seat,
    may_give,
    push_targets,
    unfrozen,
)
from bedlam_rules.hosting.actions import Accept, Action, Call, ChooseBonus, Withdraw
from bedlam_rules.theme.cards import NO_CARDS, Hand, Pile, selections, sizes

_SWAPPING = Phase.SWAPPING
VIEW_HINT = "get one from view(state, seat)"  # passing the state instead is an easy slip


@final
@attrs.frozen(init=False, repr=False, weakref_slot=False)
class View(HasOpenFacts):
    """A game as ``seat`` sees it, or as a spectator does if ``seat`` is ``None``.

    While swapping, other seats' ``hands`` are ``None``. ``calls`` has the size of each seat's
    open call, or ``None``. ``own_choice`` is the seat's bonus choice in this turn, once made.
    """

    seat: int | None
    hands: tuple[Hand | None, ...]
    calls: tuple[int | None, ...]
    _own_call: Pile
    own_choice: ChooseBonus | None

    def __init__(self, *_args: NoReturn, **_kwargs: NoReturn) -> None:
        raise TypeError("make a View with view()")

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View for {who} of {self._summary()}>"

    @property
    def own_call(self) -> Call | None:
        """The seat's open call."""
        return Call(self.theme._packer.unpack(self._own_call)) if self._own_call else None

    @property
    def own_hand(self) -> Hand:
        """The seat's cards; ``()`` for a spectator."""
        return () if self.seat is None else self.hands[self.seat] or ()

    @property
    def own_piece(self) -> Piece:
        """The seat's piece. A spectator has none, so asking is a ``RuleError``."""
        if self.seat is None:
            raise RuleError(ErrorCode.UNKNOWN_SEAT, "a spectator has no piece")
        return self._facts.pieces[self.seat]


_UnfrozenView = unfrozen(View)


def new_view(
    facts: OpenFacts,
    seat: int | None,
    hands: tuple[Hand | None, ...],
    calls: tuple[int | None, ...],
    own_call: Pile,
    own_choice: ChooseBonus | None,
) -> View:
    """Make a view from its parts, unchecked."""
    seen = _UnfrozenView()
    seen._facts, seen.seat, seen.hands = facts, seat, hands
    seen.calls, seen._own_call, seen.own_choice = calls, own_call, own_choice
    seen.__class__ = View
    return seen  # type: ignore[no-any-return]


def view(state: State, seat: int | None) -> View:
    """Give what ``seat`` may know of a state; with ``None``, what a spectator may."""
    facts = check_type(state, State)._facts
    seat = None if seat is None else check_seat(len(facts.pieces), seat)
    calls = sizes(state._calls)
    if facts.phase is not _SWAPPING:
        choices = dict(state._choices + facts.bonuses_used)
        choice = ChooseBonus(choices[seat]) if seat in choices else None
        return new_view(facts, seat, state.hands, calls, NO_CARDS, choice)
    hands: list[Hand | None] = [None] * len(calls)
    if seat is None:
        return new_view(facts, seat, tuple(hands), calls, NO_CARDS, None)
    hands[seat] = facts.theme._packer.unpack(state._hands[seat])
    return new_view(facts, seat, tuple(hands), calls, state._calls[seat], None)


def legal_actions(view: View) -> Iterator[Action]:
    """Lazily yield each distinct action that the view's seat may take, in no promised order."""
    seat = check_type(view, View, VIEW_HINT).seat
    if seat is None:
        return
    if seat in view.pending_bonuses:
        yield from map(ChooseBonus, [None, *push_targets(view.theme, view.pieces, seat)])
    if view.phase is not _SWAPPING:
        return
    if view.calls[seat]:
        yield Withdraw()
    callers: dict[int | None, list[int]] = {}
    for caller, count in enumerate(view.calls):
        if caller != seat:
            callers.setdefault(count, []).append(caller)
    for cards in selections(view.own_hand, partial(may_give, view.theme)):
        yield Call(cards)
        for caller in callers.get(len(cards), ()):
            yield Accept(caller, cards)
