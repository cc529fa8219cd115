"""Small draws whose simplest outcome is the plainest, so that failures shrink towards it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import TypeVar

from hypothesis import strategies as st

_T = TypeVar("_T")


@cache  # quicker than Hypothesis's own cache, and there are only a few hundred
def _up_to(high: int) -> st.SearchStrategy[int]:
    return st.integers(0, high)


def number(draw: st.DrawFn, low: int, high: int) -> int:
    """Draw an int that shrinks to ``low``."""
    return low + draw(_up_to(high - low)) if high > low else low


def pick(draw: st.DrawFn, options: Sequence[_T]) -> _T:
    """Draw an option, shrinking to the first."""
    return options[number(draw, 0, len(options) - 1)]


def one_in(draw: st.DrawFn, odds: int) -> bool:
    """Be true about once in ``odds`` times, shrinking to false."""
    return number(draw, 1, odds) == odds


@st.composite
def _part(draw: st.DrawFn, build: Callable[..., _T], arguments: list[object]) -> _T:
    return build(draw, *arguments)


def part(draw: st.DrawFn, build: Callable[..., _T], *arguments: object) -> _T:
    """Call ``build(draw, *arguments)`` as a strategy of its own.

    Shrinking can then make all its draws plain at once, without upsetting those that follow.
    """
    return draw(_part(build, list(arguments)))  # a list, which Hypothesis will not hash and keep


def repeats(draw: st.DrawFn, most: int) -> Iterator[int]:
    """Loop from 0 to ``most`` times. Each round is drawn by itself, so shrinking can drop any."""
    return takewhile(lambda left: number(draw, 0, left), range(most, 0, -1))


def some(draw: st.DrawFn, items: Sequence[_T], count: int) -> list[_T]:
    """Draw so many items without replacement, shrinking to the first of them in order."""
    pool = list(items)
    return [pool.pop(number(draw, 0, len(pool) - 1)) for _ in range(count)]
