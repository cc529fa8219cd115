"""Small draws whose simplest outcome is the plainest, so that failures shrink towards it.

Each takes its numbers from a ``Draw``: Hypothesis's own ``draw`` function, or ``DrawnBytes``.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias, TypeVar

from hypothesis import strategies as st

_T = TypeVar("_T")
_BYTE_VALUES = 256


class DrawnBytes:
    """Bytes that were drawn all at once, to be read as numbers. Past its end it reads as zeros.

    How many numbers an action or a scene needs depends on the game. If Hypothesis drew them one by
    one, shrinking the game would shift every later draw. There are as many bytes in any game.
    """

    def __init__(self, data: bytes) -> None:
        self._unread = data

    def read(self, size: int) -> bytes:
        """Give the next bytes, or as many of them as are left."""
        data, self._unread = self._unread[:size], self._unread[size:]
        return data


Draw: TypeAlias = st.DrawFn | DrawnBytes

BLANK = DrawnBytes(b"")
"""No bytes at all, so that everything drawn from them is at its simplest."""


@cache  # quicker than Hypothesis's own cache, and there are only a few hundred
def _numbers_up_to(high: int) -> st.SearchStrategy[int]:
    return st.integers(0, high)


@cache
def _bytes_of_size(size: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=size, max_size=size)


def draw_bytes(draw: Draw, size: int = 10) -> DrawnBytes:
    """Draw so many bytes at once."""
    if isinstance(draw, DrawnBytes):
        return DrawnBytes(draw.read(size))
    return DrawnBytes(draw(_bytes_of_size(size)))


def number(draw: Draw, low: int, high: int) -> int:
    """Draw an int from ``low`` to ``high``, shrinking to ``low``."""
    choices = high - low + 1
    if isinstance(draw, DrawnBytes):
        size = 1 if choices <= _BYTE_VALUES else 2
        return low + int.from_bytes(draw.read(size)) % choices
    if choices == 1:
        return low
    return low + draw(_numbers_up_to(high - low))


def pick(draw: Draw, options: Sequence[_T]) -> _T:
    """Draw an option, shrinking to the first."""
    return options[number(draw, 0, len(options) - 1)]


def one_in(draw: Draw, odds: int) -> bool:
    """Be true about once in ``odds`` times, shrinking to false."""
    return number(draw, 1, odds) == odds


def sometimes(draw: Draw, odds: int, rare: _T, usual: _T) -> _T:
    """Choose between values already drawn, so that the other bytes read the same either way."""
    return rare if one_in(draw, odds) else usual


def some(draw: Draw, items: Sequence[_T], count: int) -> list[_T]:
    """Draw so many items without replacement, shrinking to the first of them in order."""
    pool = list(items)
    return [pool.pop(number(draw, 0, len(pool) - 1)) for _ in range(count)]


def repeats(draw: Draw, most: int) -> Iterator[None]:
    """Loop up to ``most`` times. Each round is drawn by itself, so shrinking can drop any."""
    for rounds_left in range(most, 0, -1):
        if number(draw, 0, rounds_left) == 0:
            return
        yield


def part(draw: Draw, build: Callable[..., _T], *arguments: object) -> _T:
    """Call ``build(draw, *arguments)`` as a strategy of its own.

    Shrinking can then make all its draws plain at once, without upsetting those that follow.
    """
    if isinstance(draw, DrawnBytes):
        return build(draw, *arguments)
    built: _T = draw(_built_by(build, arguments))
    return built


@st.composite
def _built_by(draw: st.DrawFn, build: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    return build(draw, *arguments)


_TEXTS = ("Anon", '<b>A "trial"</b>', "pl", "he", "pt-BR", "#2e8b57", "#ffffff", "#000000")
_SMALL_NUMBERS = (1, 2, 3, 0, -1, -2, 4)
_LONGEST_LIST = 6


def draw_value(draw: Draw, schema: Mapping[str, Any]) -> Any:
    """Draw a value that a schema allows. It may yet clash with a theme's other keys."""
    match schema:
        case {"enum": options}:
            return pick(draw, options)
        case {"type": "boolean"}:
            return one_in(draw, 2)
        case {"type": "integer", "minimum": low, "maximum": high}:
            return _whole_number(draw, low, high)
        case {"type": "number", "maximum": high}:
            return min(pick(draw, [1, 0.25, 1e-7, high]), high)
        case {"type": "string", "pattern": pattern} if texts := _texts_like(pattern):
            return pick(draw, texts)
        case {"type": "array", "items": item, "maxItems": most}:
            least = schema.get("minItems", 2)
            length = number(draw, least, max(least, min(most, _LONGEST_LIST)))
            return [draw_value(draw, item) for _ in range(length)]
    raise NotImplementedError(f"add a case to draw_value, in {__name__}, for the schema {schema}")


def _whole_number(draw: Draw, low: int, high: int) -> int:
    """Mostly a small one, since a game seldom meets a large limit, and now and then an extreme."""
    small = [small for small in _SMALL_NUMBERS if low <= small <= high] or [low]
    any_size = sometimes(draw, 4, pick(draw, [high, low]), number(draw, low, high))
    return sometimes(draw, 4, any_size, pick(draw, small))


def _texts_like(pattern: str) -> list[str]:
    return [text for text in _TEXTS if re.search(pattern, text)]
