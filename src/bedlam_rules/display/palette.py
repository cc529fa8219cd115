"""The colours of cards and seats. Paper, SVG and screens all take them from here."""

from typing import NamedTuple

from bedlam_rules.theme import MOST_PICTURES, MOST_PLAYERS, Theme, check_theme_type, colours_of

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
    chosen = colours_of(check_theme_type(theme))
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
    return "#" + bytes(round(255 - (255 - it) * strength) for it in _channels(colour)).hex()


def visible(colour: str) -> str:
    """Darken a colour that would be lost on white paper."""
    while _contrast_with_white(colour) < _VISIBLE:
        colour = "#" + bytes(round(it * 0.95) for it in _channels(colour)).hex()
    return colour


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _contrast_with_white(colour: str) -> float:
    """The ratio that WCAG 2 defines: from 1 for white to 21 for black."""
    red, green, blue = (_linear(it / 255) for it in _channels(colour))
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return 1.05 / (luminance + 0.05)


def _linear(srgb: float) -> float:
    return srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4)
