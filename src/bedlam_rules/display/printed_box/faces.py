"""How a card's picture is drawn, at any size: on the card, on a square and in the rule sheet."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from bedlam_rules.display.art import data_url
from bedlam_rules.display.emblems import emblem
from bedlam_rules.display.markup import escaped, fitting_size
from bedlam_rules.display.palette import colours, tint, visible
from bedlam_rules.display.signs import signs
from bedlam_rules.theme import SortedArt, Theme, symbols_of

_ART = '<i class="art"></i>'


class Size(NamedTuple):
    """A width and a height in millimetres."""

    width: float
    height: float


def fitted(words: str, across: float, down: float, largest: float, kind: str = "") -> str:
    """Give a box of this size with the words centred in it, as large as will fit."""
    size = fitting_size(words, across, down, largest)
    style = f"width:{across:.1f}mm;height:{down:.1f}mm;font-size:{size}mm"
    return f'<div class="fit {kind}" style="{style}"><span>{escaped(words)}</span></div>'


@attrs.frozen
class Faces:
    """A theme's cards, with whatever art it has."""

    theme: Theme
    art: SortedArt

    def kind(self, card: str) -> str:
        """The class that gives an element a card's colour, shape and art."""
        return f"k{self.theme.cards.index(card)}"

    def styles(self) -> Iterator[str]:
        """Define those classes, and one for each part. Each image is in the page only once."""
        for card, (fill, ink) in colours(self.theme).items():
            kind, line = self.kind(card), visible(fill)
            shape = ",".join(f"{x:.2f}% {y:.2f}%" for x, y in emblem(self.theme, card))
            yield (
                f".{kind}{{--fill:{fill};--ink:{ink};--line:{line};--mid:{tint(line, 0.5)};"
                f"--pale:{tint(fill, 0.13)};--shape:polygon({shape})}}"
            )
            if card in self.art.pictures:
                yield _painted(f".{kind}>.art", self.art.pictures[card])
            if card in self.art.faces:
                also = "" if card in self.art.pictures else f",.{kind}>.art"
                yield _painted(f".{kind}.face{also}", self.art.faces[card])
        for part, data in self.art.parts.items():
            yield _painted(f".part-{part}", data)

    def has_art(self, card: str) -> bool:
        """Tell whether a card has a picture, or a whole face that can stand in for one."""
        return card in self.art.pictures or card in self.art.faces

    def is_pictured(self, card: str) -> bool:
        """Tell whether a card has art or a symbol, and not just its name."""
        return self.has_art(card) or card in symbols_of(self.theme)

    def picture(self, card: str, size: float) -> str:
        """Draw a card's art, or else its symbol or its name over its shape."""
        if self.has_art(card):
            return self._square(card, size, _ART)
        if symbol := symbols_of(self.theme).get(card):
            words = fitted(symbol, size * 0.8, size * 0.7, size * 0.52)
        else:
            words = fitted(card, size * 0.92, size * 0.7, size * 0.24)
        return self._square(card, size, f'<i class="shape"></i>{words}')

    def index(self, card: str, size: float) -> str:
        """Draw a card's art or sign, small."""
        sign = fitted(signs(self.theme)[card], size, size, size * 0.72, "sign")
        return self._square(card, size, _ART if self.has_art(card) else sign)

    def _square(self, card: str, size: float, inner: str) -> str:
        style = f"width:{size:.1f}mm;height:{size:.1f}mm"
        return f'<div class="picture {self.kind(card)}" style="{style}">{inner}</div>'


def _painted(selector: str, image: bytes) -> str:
    return f"{selector}{{background-image:url({data_url(image)})}}"
