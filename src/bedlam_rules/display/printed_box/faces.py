"""How a card's picture is drawn, at any size: on the card, on a square and in the rule sheet."""

from collections.abc import Iterator, Mapping

import attrs

from bedlam_rules.display.emblems import emblem, tint
from bedlam_rules.display.markup import escaped, fitting_size
from bedlam_rules.display.signs import signs
from bedlam_rules.theme import Theme, symbols_of


def fitted(words: str, across: float, down: float, largest: float, kind: str = "") -> str:
    """Give a box of this size with the words centred in it, as large as will fit."""
    size = fitting_size(words, across, down, largest)
    style = f"width:{across:.1f}mm;height:{down:.1f}mm;font-size:{size}mm"
    return f'<div class="fit {kind}" style="{style}"><span dir="auto">{escaped(words)}</span></div>'


@attrs.frozen
class Faces:
    """A theme's pictures, with the art that some have."""

    theme: Theme
    urls: Mapping[str, str]

    def kind(self, card: str) -> str:
        """The class that gives an element a card's colour, shape and art."""
        return f"k{self.theme.cards.index(card)}"

    def styles(self) -> Iterator[str]:
        """Define those classes. Each piece of art is in the page only once."""
        for card in self.theme.cards:
            colour, corners = emblem(self.theme, card)
            shape = ",".join(f"{x:.1f}% {y:.1f}%" for x, y in corners)
            tints = f"--ink:{colour};--mid:{tint(colour, 0.5)};--pale:{tint(colour, 0.13)}"
            yield f".{self.kind(card)}{{{tints};--shape:polygon({shape})}}"
            if card in self.urls:
                yield f".{self.kind(card)} .art{{background-image:url({self.urls[card]})}}"

    def is_pictured(self, card: str) -> bool:
        """Tell whether a card has art or a symbol, and not just its name."""
        return card in self.urls or card in symbols_of(self.theme)

    def picture(self, card: str, size: float) -> str:
        """Draw a card's art, or else its symbol or its name over its shape."""
        inner = '<i class="art"></i>'
        if card not in self.urls:
            symbol = symbols_of(self.theme).get(card)
            inner = '<i class="shape"></i>' + (
                fitted(symbol, size * 0.8, size * 0.7, size * 0.52)
                if symbol
                else fitted(card, size * 0.92, size * 0.7, size * 0.24)
            )
        return self._square(card, size, inner)

    def index(self, card: str, size: float) -> str:
        """Draw a card's art or sign, small."""
        sign = fitted(signs(self.theme)[card], size, size, size * 0.72, "sign")
        return self._square(card, size, '<i class="art"></i>' if card in self.urls else sign)

    def _square(self, card: str, size: float, inner: str) -> str:
        style = f"width:{size:.1f}mm;height:{size:.1f}mm"
        return f'<div class="picture {self.kind(card)}" style="{style}">{inner}</div>'
