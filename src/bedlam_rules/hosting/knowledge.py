"""``Knowledge``: a ledger as a frozen value, which can be saved, and can guess the hidden hands."""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate
from math import isclose
from types import MappingProxyType
from typing import NoReturn, Self, cast, final

import attrs

from bedlam_rules.base import bad_setup, check_seed, check_type
from bedlam_rules.core import State, copies, shuffled
from bedlam_rules.hosting.actions import Action
from bedlam_rules.hosting.events import Event
from bedlam_rules.hosting.ledger import Account, Ledger, follow, ledger_of
from bedlam_rules.hosting.sampling import fill_in
from bedlam_rules.hosting.saves.forms import VIEWS, by_seat
from bedlam_rules.hosting.saves.json_types import (
    Array,
    Integer,
    Number,
    Object,
    OneOf,
    Tagged,
    check_parsed,
)
from bedlam_rules.hosting.snapshots import SaveError, check_by_seat
from bedlam_rules.hosting.views import VIEW_HINT, View
from bedlam_rules.theme.cards import LARGEST_HAND, MOST_EXTRAS, MOST_PICTURES, Hand
from bedlam_rules.theme.values import Whole


@attrs.frozen
class SavedKnowledge:
    """A view, and three tables with a row for each seat and a column for each kind of card."""

    view: View
    fewest: tuple[tuple[int, ...], ...]
    most: tuple[tuple[int, ...], ...]
    expected: tuple[tuple[float, ...], ...]


_MOST_KINDS = MOST_PICTURES + MOST_EXTRAS
_LIMITS = by_seat(Array(Integer(Whole(0, LARGEST_HAND)), _MOST_KINDS))
_KNOWLEDGE = Object(
    SavedKnowledge,
    {
        "view": OneOf(VIEWS),
        "fewest": _LIMITS,
        "most": _LIMITS,
        "expected": by_seat(Array(Number(0, LARGEST_HAND), _MOST_KINDS)),
    },
)
KNOWLEDGE = OneOf({SavedKnowledge: Tagged("knowledge", _KNOWLEDGE, has_format=True)})


_ROUNDING = 1e-6


def as_saved(ledger: Ledger, view: View) -> SavedKnowledge:
    """Freeze a ledger."""
    return SavedKnowledge(
        view,
        fewest=tuple(tuple(account.fewest) for account in ledger.accounts),
        most=tuple(tuple(account.most) for account in ledger.accounts),
        expected=tuple(tuple(account.expected) for account in ledger.accounts),
    )


def as_ledger(saved: SavedKnowledge) -> Ledger:
    """Make a ledger to work on."""
    theme, rows = saved.view.theme, zip(saved.fewest, saved.most, saved.expected, strict=True)
    accounts = [Account([*fewest], [*most], [*expected]) for fewest, most, expected in rows]
    return Ledger([*copies(theme, saved.view.players).values()], theme.deck.hand, accounts)


def certain_cards(saved: SavedKnowledge) -> tuple[Hand, ...]:
    """Name the cards that each seat surely holds."""
    cards = saved.view.theme.cards
    return tuple(
        tuple(card for card, count in zip(cards, row, strict=True) for _ in range(count))
        for row in saved.fewest
    )


def load_knowledge(data: object) -> SavedKnowledge:
    """Read the facts, or raise ``SaveError`` if they are malformed or contradict each other."""
    saved = cast(SavedKnowledge, KNOWLEDGE.read(check_parsed(data)))
    view, kinds = saved.view, len(saved.view.theme.cards)
    for name in ("fewest", "most", "expected"):
        check_by_seat(name, getattr(saved, name), view.players)
        for seat, row in enumerate(getattr(saved, name)):
            if len(row) != kinds:
                raise SaveError(f"{name}[{seat}]", f"needs an entry for each of the {kinds} cards")
    _check_limits(saved)
    _check_estimates(saved)
    return saved


def _check_limits(saved: SavedKnowledge) -> None:
    certain = certain_cards(saved)
    for seat, hand in enumerate(saved.view.hands):
        if hand is not None and hand != certain[seat]:
            raise SaveError(f"fewest[{seat}]", "is not the hand that the view shows")
    if not as_ledger(saved).narrow():
        raise SaveError("fewest", "no deal has at least these cards, and at most those of most")
    try:
        fill_in(saved.view, lambda items, _label: list(items), certain)
    except SaveError:
        raise SaveError("fewest", "leaves no way to make the view's calls, all alike") from None


def _check_estimates(saved: SavedKnowledge) -> None:
    theme = saved.view.theme
    for seat, row in enumerate(saved.expected):
        has_the_certain = all(
            expected >= sure for expected, sure in zip(row, saved.fewest[seat], strict=True)
        )
        if not has_the_certain or not isclose(sum(row), theme.deck.hand, abs_tol=_ROUNDING):
            message = f"must add up to {theme.deck.hand} cards, the certain ones among them"
            raise SaveError(f"expected[{seat}]", message)
    totals = map(sum, zip(*saved.expected, strict=True))
    for (card, count), total in zip(copies(theme, saved.view.players).items(), totals, strict=True):
        if not isclose(total, count, abs_tol=_ROUNDING):
            raise SaveError("expected", f"must add up to the deck's {count} of {card}")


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


@final
@attrs.frozen(init=False, repr=False, slots=False)
class Knowledge:
    """What one seat, or a spectator, can tell about every hand by counting cards.

    Start with ``Knowledge.of(view)``, and call ``after`` with each new view. It is a frozen value,
    and as secret as the view.

    >>> from bedlam_rules import deal, load_theme
    >>> from bedlam_rules.hosting import view
    >>> state = deal(load_theme("bedlam"), 2, seed=7)
    >>> Knowledge.of(view(state, 0)).certain == state.hands  # the other player has the rest
    True
    """

    _facts: SavedKnowledge

    def __init__(self, *_args: NoReturn, **_kwargs: NoReturn) -> None:
        raise TypeError("make a Knowledge with Knowledge.of(view)")

    def __repr__(self) -> str:
        return f"<Knowledge from {self._facts.view!r}>"

    def __getstate__(self) -> dict[str, object]:
        return {"_facts": self._facts}  # without the cached properties

    @classmethod
    def of(cls, view: View) -> Self:
        """Give what a view shows, with no memory of what came before it."""
        return cls._made(as_saved(ledger_of(check_type(view, View, VIEW_HINT)), view))

    def after(self, view: View, events: Iterable[Event], *, action: Action | None = None) -> Self:
        """Give the knowledge at a later ``view``. ``events`` must be all those since the last one.

        ``action`` is what this seat did since then, if anything. Passing it tells a little more.
        """
        before = self._facts.view
        check_type(view, View, VIEW_HINT)
        if (view.seat, view.players, view.theme) != (before.seat, before.players, before.theme):
            message = "the view is of another seat or game; start again with Knowledge.of(view)"
            raise bad_setup("view", message)
        if action is not None and not isinstance(action, Action):
            raise TypeError(f"expected an action or None, not a {type(action).__name__}")
        ledger = follow(as_ledger(self._facts), before, _listed(events), action, view)
        return self._made(as_saved(ledger, view))

    @cached_property
    def certain(self) -> tuple[tuple[str, ...], ...]:
        """By seat, the cards that it surely holds, in the theme's order. It is never wrong."""
        return certain_cards(self._facts)

    @cached_property
    def expected(self) -> tuple[Mapping[str, float], ...]:
        """By seat, how many of each card it holds on average, if players tend to keep matches."""
        cards = self._facts.view.theme.cards
        rows = (dict(zip(cards, row, strict=True)) for row in self._facts.expected)
        return tuple(map(MappingProxyType, rows))

    def sample(self, *, seed: int) -> State:
        """Guess a full state that fits the view and has every certain card.

        The other cards tend to go where they are expected.
        """
        return deal_like(self._facts, f"knowledge:{check_seed(seed)}")

    def to_data(self) -> dict[str, object]:
        """Give data that is ready for ``json.dumps``."""
        return KNOWLEDGE.write(self._facts)

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Load what ``to_data`` gave, or raise ``SaveError``."""
        return cls._made(load_knowledge(data))

    @classmethod
    def _made(cls, facts: SavedKnowledge) -> Self:
        knowledge = object.__new__(cls)
        knowledge.__attrs_init__(facts)
        return knowledge


def _listed(events: Iterable[Event]) -> list[Event]:
    if isinstance(events, str) or not isinstance(events, Iterable):
        raise TypeError(f"expected a list of events, not a {type(events).__name__}")
    listed = list(events)
    for event in listed:
        if not isinstance(event, Event):
            raise TypeError(f"expected a list of events, but one is a {type(event).__name__}")
    return listed
