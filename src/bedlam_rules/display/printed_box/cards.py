"""The cards: their pictures, fronts and backs at any size, and pages of nine to cut out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, starmap
from math import cos, dist, radians, sin
from typing import NamedTuple

import attrs

from bedlam_rules.art import SortedArt, data_url, kept_part
from bedlam_rules.core import whole_deck
from bedlam_rules.display.lettering import escaped, fitting_size, signs
from bedlam_rules.display.palette import colours, emblem, tint, visible
from bedlam_rules.display.words import extra_label
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import MOST_PICTURES
from bedlam_rules.theme.theme import by_card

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

    def kept_part(self, card: str) -> tuple[int, int] | None:
        """Give the part to keep of a photo that fills its frame, or ``None`` if it is no such."""
        image = self.art.pictures.get(card) or self.art.faces.get(card)
        return kept_part(self.theme, card, image) if image else None

    def is_pictured(self, card: str) -> bool:
        """Tell whether a card has art or a symbol, and not just its name."""
        return self.has_art(card) or card in by_card(self.theme, "symbols")

    def picture(self, card: str, size: float) -> str:
        """Draw a card's art, or else its symbol or its name over its shape."""
        if self.has_art(card):
            return self._square(card, size, _ART)
        if symbol := by_card(self.theme, "symbols").get(card):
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
        photo = ""
        if kept := self.kept_part(card):
            photo, style = " photo", f"{style};--kept:{kept[0]}% {kept[1]}%"
        return f'<div class="picture{photo} {self.kind(card)}" style="{style}">{inner}</div>'


def _painted(selector: str, image: bytes) -> str:
    return f"{selector}{{background-image:url({data_url(image)})}}"


_DRAWN_FOR = Size(63, 88)  # the lengths below are for this card, and scale with the real one
_RING = Size(43, 64)
_EDGE = 3.6  # plain colour all round, since a printer's cut may stray by an eighth of an inch


def card_front(faces: Faces, card: str, size: Size) -> str:
    """Draw a card: its whole face if it has one, or else its picture and name on its colour."""
    classes = f"card front {faces.kind(card)}"
    scale, style = _scaling(size)
    caption = by_card(faces.theme, "captions").get(card, "")
    line = fitted(caption, 50 * scale, 10 * scale, 5 * scale, "line") if caption else ""
    if card in faces.art.faces:
        return f'<div class="{classes} whole face" style="{style}">{line}</div>'
    # A photo is no use at the size of an index, where it would only hide a part of itself.
    small = "" if faces.kept_part(card) else faces.index(card, 9 * scale)
    classes += "" if small else " with-photo"
    index = f'{small}<i class="shape"></i>'
    panel = (
        f"{faces.picture(card, (39 if caption else 46) * scale)}{_badge(faces, card, scale)}"
        f'<div class="index">{index}</div><div class="index turned">{index}</div>'
    )
    name = ""
    if any(map(faces.is_pictured, faces.theme.cards)):  # so that all of a deck has one layout
        name = fitted(card, 54 * scale, (10 if caption else 12) * scale, 8 * scale)
    return (
        f'<div class="{classes}" style="{style}"><div class="panel">{panel}</div>{name}{line}</div>'
    )


def card_back(faces: Faces, size: Size) -> str:
    """Draw the theme's own back, or else the game's name in a ring of the pictures' shapes."""
    if "back" in faces.art.parts:
        return '<div class="card back whole part-back"></div>'
    scale, style = _scaling(size)
    pictures, ring = faces.theme.pictures, []
    shapes = pictures * (MOST_PICTURES // len(pictures))
    for picture, (x, y) in zip(shapes, _round_an_oval(len(shapes)), strict=True):
        place = f"translate:{x * scale:.1f}mm {y * scale:.1f}mm"
        ring.append(f'<i class="shape {faces.kind(picture)}" style="{place}"></i>')
    name = fitted(faces.theme.name, 36 * scale, 30 * scale, 10 * scale)
    return (
        f'<div class="card back" style="{style}">'
        f'<div class="panel">{"".join(ring)}{name}</div></div>'
    )


def _round_an_oval(count: int) -> list[tuple[float, float]]:
    """Space points evenly round the back's ring. Equal angles would crowd them at its ends."""
    angles = [radians(degrees) for degrees in range(361)]
    outline = [(_RING.width / 2 * sin(angle), -_RING.height / 2 * cos(angle)) for angle in angles]
    along = [0, *accumulate(starmap(dist, pairwise(outline)))]
    return [outline[bisect_left(along, along[-1] * at / count)] for at in range(count)]


def _scaling(size: Size) -> tuple[float, str]:
    """Give the scale of a card's contents, and the style that tells it to the stylesheet."""
    edge = _EDGE * max(1, min(size) / _DRAWN_FOR.width)
    scale = min(
        (real - 2 * edge) / (drawn - 2 * _EDGE)
        for real, drawn in zip(size, _DRAWN_FOR, strict=True)
    )
    return scale, f"padding:{edge:.2f}mm;--unit:{scale:.3f}mm"


def _badge(faces: Faces, card: str, scale: float) -> str:
    """Say what an extra does."""
    if label := extra_label(faces.theme, card):
        return f'<div class="badge">{fitted(label, 22 * scale, 8 * scale, 5.5 * scale)}</div>'
    return ""


_CARD = Size(63, 88)
_ACROSS = _DOWN = 3
_LONGEST_MARK, _SHORTEST_MARK = 4, 3


def deck_pages(faces: Faces, players: int, page: Size) -> list[str]:
    """Lay out the deck. The grid is centred, so a page flipped on its long edge lines up."""
    theme, per_page = faces.theme, _ACROSS * _DOWN
    deck, pages = whole_deck(theme, players), []
    fronts = {card: card_front(faces, card, _CARD) for card in theme.cards}
    back, marks = card_back(faces, _CARD), _cut_marks(page)
    for first in range(0, len(deck), per_page):
        cards = deck[first : first + per_page]
        pages.append(_page("fronts", [fronts[card] for card in cards], marks))
        pages.append(_page("backs", [back] * len(cards), ""))
    return pages


def _page(side: str, cards: Sequence[str], marks: str) -> str:
    grid = f"repeat({_DOWN},{_CARD.height}mm)/repeat({_ACROSS},{_CARD.width}mm)"
    return (
        f'<section class="page"><div class="cards {side}" style="grid-template:{grid}">'
        f"{''.join(cards)}{marks}</div></section>"
    )


def _cut_marks(page: Size) -> str:
    """Mark both ends of every cut, within the part of the page that a printer can reach."""
    styles = []
    reach, length = _mark_in_margin((page.height - _DOWN * _CARD.height) / 2)
    for column in range(_ACROSS + 1):
        line = f"left:{column * _CARD.width - 0.1:g}mm;width:.2mm;height:{length:g}mm"
        styles += [f"{line};{end}:{-reach:g}mm" for end in ("top", "bottom")]
    reach, length = _mark_in_margin((page.width - _ACROSS * _CARD.width) / 2)
    for row in range(_DOWN + 1):
        line = f"top:{row * _CARD.height - 0.1:g}mm;height:.2mm;width:{length:g}mm"
        styles += [f"{line};{end}:{-reach:g}mm" for end in ("left", "right")]
    return "".join(f'<i class="cut" style="{style}"></i>' for style in styles)


def _mark_in_margin(margin: float) -> tuple[float, float]:
    """Give how far out from the cards a mark starts, and its length.

    Letter paper has hardly any margin above and below, so there a mark runs on between the cards.
    """
    reach = min(margin, _LONGEST_MARK)
    return reach, max(reach, _SHORTEST_MARK)
