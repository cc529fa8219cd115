"""What is in the deck (1.1, 7.1), and its shuffle, which is the only source of chance."""

from collections.abc import Sequence
from typing import TypeVar

from bedlam_rules.theme import Theme

_T = TypeVar("_T")


def copies(theme: Theme, players: int) -> dict[str, int]:
    """1.1, 7.1: how many of each card are dealt, in the theme's order."""
    extras = {extra.name: extra.count for extra in theme.deck.extras}
    each, spare = divmod(players * theme.deck.hand - sum(extras.values()), len(theme.pictures))
    return {name: each + (at < spare) for at, name in enumerate(theme.pictures)} | extras


def whole_deck(theme: Theme, players: int) -> list[str]:
    """Every card, in the order from which they are shuffled (1.7)."""
    return [card for card, count in copies(theme, players).items() for _ in range(count)]


def shuffled(items: Sequence[_T], seed: int | str) -> list[_T]:
    """1.7: sort item k by the SHA-256 digest of ``{seed}:{k}``, which any language can repeat."""
    from hashlib import sha256  # loads OpenSSL, which a program that only reads themes can skip

    order = sorted(range(len(items)), key=lambda k: sha256(f"{seed}:{k}".encode()).digest())
    return [items[k] for k in order]
