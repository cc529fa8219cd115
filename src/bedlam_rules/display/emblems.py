"""A shape for each kind of card, which tells them apart in greyscale."""

from collections.abc import Callable
from math import cos, pi, sin, sqrt
from typing import TypeAlias

from bedlam_rules.display.palette import place_of
from bedlam_rules.theme import Theme

_Points: TypeAlias = list[tuple[float, float]]


def _round(corners: int, radius: Callable[[int], float] = lambda _: 1, turn: float = 0) -> _Points:
    angles = ((at, 2 * pi * (at + turn) / corners) for at in range(corners))
    return [(50 + 50 * radius(at) * sin(it), 50 - 50 * radius(at) * cos(it)) for at, it in angles]


def _star(points: int, inner: float) -> _Points:
    return _round(2 * points, lambda at: inner if at % 2 else 1)


def _flower(petals: int) -> _Points:
    return _round(24 * petals, lambda at: 0.72 + 0.28 * abs(cos(pi * at / 24)))


def _corners(*numbers: int) -> _Points:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _cross() -> _Points:
    half = _corners(28, 2, 72, 2, 72, 28, 98, 28, 98, 72, 72, 72)
    return [*half, *((100 - x, 100 - y) for x, y in half)]


def _dome() -> _Points:
    arch = [(50 - 46 * cos(pi * at / 60), 54 - 46 * sin(pi * at / 60)) for at in range(61)]
    return [*arch, (96, 90), (4, 90)]


def _heart() -> _Points:
    """A square on its point, with a half circle on each of its upper sides."""
    angles = [pi * (at / 40 - 0.25) for at in range(41)]
    right = [(70 + 20 * sqrt(2) * sin(it), 36 - 20 * sqrt(2) * cos(it)) for it in angles]
    return [*right, (50, 96), *((100 - x, y) for x, y in reversed(right))]


def _shapes() -> list[_Points]:
    """No shape is another one upside down, since a card can be held either way."""
    return [
        _round(120),
        _corners(8, 8, 92, 8, 92, 92, 8, 92),
        _star(5, 0.62),
        _round(4),
        _flower(6),
        _round(6),
        _star(12, 0.8),
        _cross(),
        _corners(50, 0, 100, 88, 0, 88),
        _flower(4),
        _dome(),
        _star(4, 0.55),
        _corners(4, 4, 96, 4, 76, 50, 96, 96, 4, 96, 24, 50),
        _corners(50, 0, 98, 40, 88, 40, 88, 96, 12, 96, 12, 40, 2, 40),
        _heart(),
        _corners(24, 10, 100, 10, 76, 90, 0, 90),
        _star(8, 0.62),
        _round(8, turn=0.5),
        _flower(10),
        _corners(24, 10, 76, 10, 100, 90, 0, 90),
    ]


def emblem(theme: Theme, card: str) -> _Points:
    """Give the corners of a card's shape, in a square of 100."""
    return _shapes()[place_of(theme, card)]
