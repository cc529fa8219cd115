"""Between a ledger, which changes as it is worked on, and the frozen facts that are kept."""

from math import isclose
from typing import cast

from bedlam_rules.core import copies
from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.knowledge.ledger import Account, Ledger
from bedlam_rules.hosting.sampling import fill_in
from bedlam_rules.hosting.saves.json_types import check_parsed
from bedlam_rules.hosting.saves.knowledge_form import KNOWLEDGE, SavedKnowledge
from bedlam_rules.hosting.snapshots import check_by_seat
from bedlam_rules.hosting.views import View
from bedlam_rules.theme import Hand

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
        has_the_certain = all(it >= sure for it, sure in zip(row, saved.fewest[seat], strict=True))
        if not has_the_certain or not isclose(sum(row), theme.deck.hand, abs_tol=_ROUNDING):
            message = f"must add up to {theme.deck.hand} cards, the certain ones among them"
            raise SaveError(f"expected[{seat}]", message)
    totals = map(sum, zip(*saved.expected, strict=True))
    for (card, count), total in zip(copies(theme, saved.view.players).items(), totals, strict=True):
        if not isclose(total, count, abs_tol=_ROUNDING):
            raise SaveError("expected", f"must add up to the deck's {count} of {card}")
