"""The only source of chance: a shuffle that any language can repeat from its seed (1.7)."""

from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


def shuffled(items: Sequence[_T], seed: int | str) -> list[_T]:
    """Sort item k by the SHA-256 digest of ``{seed}:{k}``."""
    from hashlib import sha256  # loads OpenSSL, which a program that only reads themes can skip

    order = sorted(range(len(items)), key=lambda k: sha256(f"{seed}:{k}".encode()).digest())
    return [items[k] for k in order]
