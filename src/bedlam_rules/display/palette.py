"""The colours of cards and seats, and a shape for each card that tells them apart in greyscale."""

from collections.abc import Callable
from math import cos, pi, sin, sqrt
from typing import NamedTuple, TypeAlias

from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import MOST_PICTURES
from bedlam_rules.theme.keys import MOST_PLAYERS
from bedlam_rules.theme.theme import by_card, check_theme_type

# Each is dark enough for white words or light enough for black, and none lies dully between.
_USUAL = (
    *("#d53d1c", "#1f74d0", "#23863f", "#f7b818", "#8e5bd0", "#35c4c0", "#cf3586", "#8a6240"),
    *("#a3cf3c", "#3f46b5", "#9c1f35", "#56707f", "#ff9a47", "#11604f", "#e8a0ee", "#86c5f4"),
    *("#d9b84a", "#39404e", "#a0522d", "#6b7a1e"),
)
SEAT_COLOURS = _USUAL[:MOST_PLAYERS]
_BLACK, _WHITE = "#000000", "#ffffff"
_LEGIBLE = 4.5  # the contrast that WCAG asks of text; black or white always has it
_VISIBLE = 1.6  # enough to make out a shape or an outline on white paper


class CardColour(NamedTuple):
    """A card's colour, ``fill``, and an ``ink`` that is legible on it. Both are ``"#rrggbb"``."""

    fill: str
    ink: str


def colours(theme: Theme) -> dict[str, CardColour]:
    """Give each card its colour: the one in the theme's ``[colours]``, or else one of ours.

    The ink is white or black, with a contrast of at least 4.5 to 1 against that colour.
    """
    chosen = by_card(check_theme_type(theme), "colours")
    fills = {card: chosen.get(card, _USUAL[place_of(theme, card)]) for card in theme.cards}
    return {card: CardColour(fill, ink_on(fill)) for card, fill in fills.items()}


def place_of(theme: Theme, card: str) -> int:
    """Number a card for its usual colour and shape. Adding a picture changes no extra's number."""
    if card in theme.pictures:
        return theme.pictures.index(card)
    return MOST_PICTURES + theme.cards.index(card) - len(theme.pictures)


def ink_on(colour: str) -> str:
    """Choose the colour of text that stands on this one."""
    return _WHITE if _contrast_with_white(colour) >= _LEGIBLE else _BLACK


def tint(colour: str, strength: float) -> str:
    """Mix a colour with white."""
    return (
        "#" + bytes(round(255 - (255 - channel) * strength) for channel in _channels(colour)).hex()
    )


def visible(colour: str) -> str:
    """Darken a colour that would be lost on white paper."""
    while _contrast_with_white(colour) < _VISIBLE:
        colour = "#" + bytes(round(channel * 0.95) for channel in _channels(colour)).hex()
    return colour


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _contrast_with_white(colour: str) -> float:
    """The ratio that WCAG 2 defines: from 1 for white to 21 for black."""
    red, green, blue = (_linear(channel / 255) for channel in _channels(colour))
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return 1.05 / (luminance + 0.05)


def _linear(srgb: float) -> float:
    return srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4)


_Points: TypeAlias = list[tuple[float, float]]


def _round(corners: int, radius: Callable[[int], float] = lambda _: 1, turn: float = 0) -> _Points:
    angles = ((at, 2 * pi * (at + turn) / corners) for at in range(corners))
    return [
        (50 + 50 * radius(at) * sin(angle), 50 - 50 * radius(at) * cos(angle))
        for at, angle in angles
    ]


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
    right = [(70 + 20 * sqrt(2) * sin(angle), 36 - 20 * sqrt(2) * cos(angle)) for angle in angles]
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
