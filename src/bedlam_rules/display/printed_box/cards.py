"""The one drawing of a card's front and of its back, for paper and for images, at any size."""

from bisect import bisect_left
from itertools import accumulate, pairwise, starmap
from math import cos, dist, radians, sin

from bedlam_rules.display.labels import extra_label
from bedlam_rules.display.printed_box.faces import Faces, Size, fitted
from bedlam_rules.theme import MOST_PICTURES

_DRAWN_FOR = Size(63, 88)  # the lengths below are for this card, and scale with the real one
_RING = Size(43, 64)
_EDGE = 3.6  # plain colour all round, since a printer's cut may stray by an eighth of an inch


def card_front(faces: Faces, card: str, size: Size) -> str:
    """Draw a card: its whole face if it has one, or else its picture and name on its colour."""
    classes = f"card front {faces.kind(card)}"
    if card in faces.art.faces:
        return f'<div class="{classes} whole face"></div>'
    scale, style = _scaling(size)
    index = f'{faces.index(card, 9 * scale)}<i class="shape"></i>'
    panel = (
        f'<div class="index">{index}</div><div class="index turned">{index}</div>'
        f"{_badge(faces, card, scale)}{faces.picture(card, 46 * scale)}"
    )
    name = ""
    if any(map(faces.is_pictured, faces.theme.cards)):  # so that all of a deck has one layout
        name = fitted(card, 54 * scale, 12 * scale, 8 * scale)
    return f'<div class="{classes}" style="{style}"><div class="panel">{panel}</div>{name}</div>'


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
    outline = [(_RING.width / 2 * sin(it), -_RING.height / 2 * cos(it)) for it in angles]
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
