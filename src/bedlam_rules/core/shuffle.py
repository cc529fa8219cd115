"""The only source of chance: a shuffle that any language can repeat from its seed (1.7)."""

from collections.abc import Sequence
from typing import TypeVar

from bedlam_rules.core.errors import ErrorCode, RuleError
from bedlam_rules.core.legality import as_int
from bedlam_rules.core.text import quote

_T = TypeVar("_T")
_SEED_BITS = 512


def check_seed(seed: object) -> int:
    """Give ``seed`` as an int, if it is one that can name a shuffle."""
    number = as_int(seed)
    if number is None or number.bit_length() > _SEED_BITS:
        message = f"seed must be a whole number of at most {_SEED_BITS} bits, not {quote(seed)}"
        raise RuleError(ErrorCode.BAD_SETUP, message)
    return number


def shuffled(items: Sequence[_T], seed: int | str) -> list[_T]:
    """Sort item k by the SHA-256 digest of ``{seed}:{k}``."""
    from hashlib import sha256  # loads OpenSSL, which a program that only reads themes can skip

    order = sorted(range(len(items)), key=lambda k: sha256(f"{seed}:{k}".encode()).digest())
    return [items[k] for k in order]
