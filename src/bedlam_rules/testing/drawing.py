"""Small draws whose simplest outcome is the plainest, so that failures shrink towards it."""

from collections.abc import Sequence
from typing import TypeVar

from hypothesis import strategies as st

_T = TypeVar("_T")


def number(draw: st.DrawFn, low: int, high: int) -> int:
    """Draw an int that shrinks to ``low``."""
    return low + draw(st.integers(0, high - low))


def pick(draw: st.DrawFn, options: Sequence[_T]) -> _T:
    """Draw an option, shrinking to the first."""
    return options[number(draw, 0, len(options) - 1)]


def one_in(draw: st.DrawFn, odds: int) -> bool:
    """Be true about once in ``odds`` times, shrinking to false."""
    return number(draw, 1, odds) == odds


def some(draw: st.DrawFn, items: Sequence[_T], count: int) -> list[_T]:
    """Draw so many items without replacement, shrinking to the first of them in order."""
    pool = list(items)
    return [pool.pop(number(draw, 0, len(pool) - 1)) for _ in range(count)]
