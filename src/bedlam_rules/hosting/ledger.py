"""Counting cards: the arithmetic of a ledger, and keeping one up to date from view to view."""

from collections.abc import Sequence
from typing import Self, TypeAlias

import attrs

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.core import Phase, copies, largest_gift
from bedlam_rules.hosting.actions import Accept, Action
from bedlam_rules.hosting.events import Called, Event, Revealed, Swapped, TurnStarted
from bedlam_rules.hosting.views import View
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand

Counts: TypeAlias = Sequence[int]
"""A number for each kind of card, in the theme's order."""
Weights: TypeAlias = Sequence[float]

_BALANCING_ROUNDS = 6  # enough to bring the sums close; the rest is shared out directly
_LEAST_SHARE = 0.01  # of a card that a seat may hold, so that no surprise is ruled out


@attrs.define
class Account:
    """What is known of one hand. Each list has an entry for each kind of card."""

    fewest: list[int]
    most: list[int]
    expected: list[float]

    @classmethod
    def exactly(cls, hand: Counts) -> Self:
        """The account of a hand that has been seen."""
        return cls([*hand], [*hand], [*map(float, hand)])


@attrs.define
class Ledger:
    """An account for each seat. ``deck`` has the copies of each card, and ``hand`` is its size."""

    deck: Counts
    hand: int
    accounts: list[Account]

    @classmethod
    def dealt(cls, deck: Counts, players: int) -> Self:
        """The ledger of a deal that nobody has looked at."""
        accounts = [
            Account([0] * len(deck), [*deck], [copies / players for copies in deck])
            for _ in range(players)
        ]
        return cls(deck, sum(deck) // players, accounts)

    def swap_unseen(self, a: int, b: int, count: int, willing: Sequence[Weights]) -> None:
        """Two seats swap cards face down. ``willing`` is how readily each seat gives each card."""
        first, second = self.accounts[a], self.accounts[b]
        from_a, from_b = self._gift(first, count, willing[a]), self._gift(second, count, willing[b])
        self.accounts[a] = _after_swap(first, from_a, from_b)
        self.accounts[b] = _after_swap(second, from_b, from_a)

    def swap_seen(self, seat: int, partner: int, gained: Counts, surely_given: Counts) -> None:
        """A seat whose hand is known swaps, and has ``gained`` so many more or fewer of each card.

        ``surely_given`` is what it lost, and any card that is known to have gone both ways.
        """
        own, other = self.accounts[seat], self.accounts[partner]
        for card, gain in enumerate(gained):
            other.fewest[card] = max(other.fewest[card] - gain, surely_given[card])
            other.most[card] -= gain
            # It held what it gave, even if we expected it to hold less.
            other.expected[card] = max(other.expected[card], gain) - gain
        self.accounts[seat] = Account.exactly([*map(sum, zip(own.fewest, gained, strict=True))])

    def is_known(self, seat: int) -> bool:
        """Tell whether every card of a seat's hand is certain."""
        return sum(self.accounts[seat].fewest) == self.hand

    def allows(self, seat: int, hand: Counts) -> bool:
        """Tell whether a hand is within a seat's limits."""
        account = self.accounts[seat]
        limits = zip(account.fewest, hand, account.most, strict=True)
        return all(fewest <= count <= most for fewest, count, most in limits)

    def narrow(self) -> bool:
        """Draw conclusions until there are no more. Tell whether the limits can all be true.

        Hands are full and together make the deck. So a seat holds at least the copies that the
        others cannot, and at least the cards that it needs to fill its hand. Likewise for the most.
        """
        is_changing = True
        while is_changing:
            is_changing = False
            fewest_held = [
                *map(sum, zip(*(account.fewest for account in self.accounts), strict=True))
            ]
            most_held = [*map(sum, zip(*(account.most for account in self.accounts), strict=True))]
            for account in self.accounts:
                room, excess = self.hand - sum(account.fewest), sum(account.most) - self.hand
                for card, in_deck in enumerate(self.deck):
                    fewest, most = account.fewest[card], account.most[card]
                    can_add = min(room, in_deck - fewest_held[card], most - fewest)
                    can_remove = min(excess, most_held[card] - in_deck, most - fewest)
                    if can_add + can_remove < most - fewest or fewest > most:
                        return False
                    if min(can_add, can_remove) < most - fewest:
                        account.fewest[card] = most - can_remove
                        account.most[card] = fewest + can_add
                        is_changing = True
        return True

    def balance(self) -> None:
        """Scale the estimates so that each hand is full, and each card is somewhere."""
        room = [self.hand - sum(account.fewest) for account in self.accounts]
        placed = map(sum, zip(*(account.fewest for account in self.accounts), strict=True))
        unplaced = [copies - count for copies, count in zip(self.deck, placed, strict=True)]
        shares = _fitted([_open_shares(account) for account in self.accounts], room, unplaced)
        for account, row in zip(self.accounts, shares, strict=True):
            pairs = zip(account.fewest, row, strict=True)
            account.expected = [min(sure + share, float(self.hand)) for sure, share in pairs]

    def _gift(self, giver: Account, count: int, willing: Weights) -> Account:
        """Give the account of the cards that a seat hands over."""
        kept = self.hand - count
        return Account(
            fewest=[max(fewest - kept, 0) for fewest in giver.fewest],
            most=[min(most, count) for most in giver.most],
            expected=_likely_gift(giver.expected, count, willing),
        )


def _after_swap(held: Account, given: Account, received: Account) -> Account:
    cards = range(len(held.fewest))
    return Account(
        fewest=[
            max(held.fewest[card] - given.most[card], 0) + received.fewest[card] for card in cards
        ],
        most=[held.most[card] - given.fewest[card] + received.most[card] for card in cards],
        expected=[
            held.expected[card] - given.expected[card] + received.expected[card] for card in cards
        ],
    )


def _likely_gift(held: Weights, count: int, willing: Weights) -> list[float]:
    """Pick ``count`` cards one at a time, each as likely as it is plentiful and readily given."""
    left = [*held]
    for _ in range(count):
        odds = [number * weight for number, weight in zip(left, willing, strict=True)]
        total = sum(odds)
        left = [max(number - odd / total, 0.0) for number, odd in zip(left, odds, strict=True)]
    # A pick cannot take more of a card than is left, so the picks may come to too few.
    kept = (sum(held) - count) / (sum(left) or 1.0)
    return [before - kept * after for before, after in zip(held, left, strict=True)]


def _open_shares(account: Account) -> list[float]:
    """Give how many of each card a seat is thought to hold, beyond those that are certain."""
    return [
        min(max(expected - fewest, _LEAST_SHARE), most - fewest)
        for fewest, most, expected in zip(
            account.fewest, account.most, account.expected, strict=True
        )
    ]


def _fitted(table: list[list[float]], row_sums: Counts, column_sums: Counts) -> list[list[float]]:
    """Scale the rows and the columns in turn, until they have nearly the sums that are wanted.

    Then trim whatever is too large, and share out what is missing, so that the sums are exact.
    """
    for _ in range(_BALANCING_ROUNDS):
        table = _turned(_scaled(_turned(_scaled(table, row_sums)), column_sums))
    table = _scaled(
        table, [min(sum(row), total) for row, total in zip(table, row_sums, strict=True)]
    )
    rows_lack, columns_lack = _lacks(table, row_sums), _lacks(_turned(table), column_sums)
    missing = sum(rows_lack) or 1.0
    return [
        [share + row_lacks * lack / missing for share, lack in zip(row, columns_lack, strict=True)]
        for row, row_lacks in zip(table, rows_lack, strict=True)
    ]


def _scaled(table: list[list[float]], sums: Weights) -> list[list[float]]:
    factors = (wanted / (sum(row) or 1.0) for row, wanted in zip(table, sums, strict=True))
    return [[share * factor for share in row] for row, factor in zip(table, factors, strict=True)]


def _turned(table: list[list[float]]) -> list[list[float]]:
    return [[*column] for column in zip(*table, strict=True)]


def _lacks(table: list[list[float]], sums: Counts) -> list[float]:
    return [max(wanted - sum(row), 0.0) for row, wanted in zip(table, sums, strict=True)]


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
    elif view.hands == before.hands and not any(isinstance(event, Swapped) for event in events):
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
