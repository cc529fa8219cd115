"""Small draws whose simplest outcome is the plainest, so that failures shrink towards it."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from functools import cache
from itertools import islice, takewhile
from typing import Any, TypeVar, cast

from hypothesis import strategies as st

_T = TypeVar("_T")


@cache  # quicker than Hypothesis's own cache, and there are only a few hundred
def _up_to(high: int) -> st.SearchStrategy[int]:
    return st.integers(0, high)


class Tape:
    """Stands in for ``draw``, reading its numbers from bytes that were drawn beforehand.

    How many numbers an action or a scene needs depends on the game. Taking them from one draw
    keeps all later draws as they were, whatever shrinking does to the earlier ones.
    """

    def __init__(self, data: bytes) -> None:
        self.numbers = iter(data)


BLANK = cast(st.DrawFn, Tape(b""))
"""A tape that has run out, so that every number from it is the simplest."""


@cache
def _bytes(size: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=size, max_size=size)


def draw_tape(draw: st.DrawFn, size: int = 10) -> st.DrawFn:
    """Draw a tape of so many bytes."""
    return BLANK if draw is BLANK else cast(st.DrawFn, Tape(draw(_bytes(size))))


def number(draw: st.DrawFn | Tape, low: int, high: int) -> int:
    """Draw an int that shrinks to ``low``."""
    if isinstance(draw, Tape):
        read = bytes(islice(draw.numbers, 1 if high - low < 256 else 2))
        return low + int.from_bytes(read) % (high - low + 1)
    return low + draw(_up_to(high - low)) if high > low else low


def pick(draw: st.DrawFn, options: Sequence[_T]) -> _T:
    """Draw an option, shrinking to the first."""
    return options[number(draw, 0, len(options) - 1)]


def one_in(draw: st.DrawFn, odds: int) -> bool:
    """Be true about once in ``odds`` times, shrinking to false."""
    return number(draw, 1, odds) == odds


_building: ContextVar[Callable[[st.DrawFn], Any]] = ContextVar("building")


@st.composite
def _part(draw: st.DrawFn) -> Any:
    return _building.get()(draw)


_PART = _part()  # made once, since making a strategy costs as much as ten draws


def part(draw: st.DrawFn, build: Callable[..., _T], *arguments: object) -> _T:
    """Call ``build(draw, *arguments)`` as a strategy of its own.

    Shrinking can then make all its draws plain at once, without upsetting those that follow.
    """
    if draw is BLANK:
        return build(draw, *arguments)
    token = _building.set(lambda inner: build(inner, *arguments))
    try:
        return cast(_T, draw(_PART))
    finally:
        _building.reset(token)


def repeats(draw: st.DrawFn, most: int) -> Iterator[int]:
    """Loop from 0 to ``most`` times. Each round is drawn by itself, so shrinking can drop any."""
    return takewhile(lambda left: number(draw, 0, left), range(most, 0, -1))


def some(draw: st.DrawFn, items: Sequence[_T], count: int) -> list[_T]:
    """Draw so many items without replacement, shrinking to the first of them in order."""
    pool = list(items)
    return [pool.pop(number(draw, 0, len(pool) - 1)) for _ in range(count)]
