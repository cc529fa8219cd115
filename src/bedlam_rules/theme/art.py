"""The keys of an edition's art, and which card or part each one means.

A key is a card's name for its picture, ``faces/`` and a card's name for its whole face, or one of
``parts/back``, ``parts/piece`` and ``parts/crown``.
"""

import string
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import attrs

from bedlam_rules.base import bad_setup, fold, listed, looks, quote, suggest
from bedlam_rules.theme.images import image_type
from bedlam_rules.theme.theme import Theme

Art: TypeAlias = Mapping[str, bytes]

PICTURES, FACES, PARTS = "", "faces/", "parts/"
"""The three kinds of art, each as the start of its keys."""
PART_NAMES = ("back", "piece", "crown")


@attrs.frozen
class SortedArt:
    """Sound images by what they are for. Cards are spelt as the theme spells them."""

    pictures: dict[str, bytes]
    faces: dict[str, bytes]
    parts: dict[str, bytes]


def sort_art(theme: Theme, art: Art | None) -> SortedArt:
    """Check a caller's art, and tell the pictures, the whole faces and the parts apart."""
    if not isinstance(art, Mapping | None):
        raise bad_setup("art", f"art must map the names of cards to bytes, not {quote(art)}")
    found: dict[str, dict[str, bytes]] = {PICTURES: {}, FACES: {}, PARTS: {}}
    for key, data in (art or {}).items():
        kind, name = _meaning_of(theme, key)
        if name in found[kind]:
            raise bad_setup("art", f"{quote(kind + name)} has two pieces of art; remove one")
        image_type(key, data)
        found[kind][name] = data
    return SortedArt(found[PICTURES], found[FACES], found[PARTS])


def names_for(theme: Theme, kind: str) -> tuple[str, ...]:
    """The names that one kind of art can have."""
    return PART_NAMES if kind == PARTS else theme.cards


def names_fitting(written: str, names: Iterable[str]) -> list[str]:
    """Give the name that was written, in any capitals, or else all that differ in punctuation."""
    names = tuple(names)
    exact = [name for name in names if fold(name) == fold(written)]
    return exact or [name for name in names if _bare(name) == _bare(written)]


def _bare(name: str) -> str:
    return "".join(
        char
        for char in looks(name)
        if char not in string.punctuation and unicodedata.category(char)[0] not in "PZ"
    )


def _meaning_of(theme: Theme, key: object) -> tuple[str, str]:
    if not isinstance(key, str):
        raise bad_setup("art", f"the art {quote(key)} matches no card; {suggest(key, theme.cards)}")
    kind = PICTURES
    if fold(key) not in map(fold, theme.cards):  # a card may be called "parts/back"
        kind = next((it for it in (FACES, PARTS) if key.lower().startswith(it)), PICTURES)
    written, names = key[len(kind) :], names_for(theme, kind)
    fitting = names_fitting(written, names)
    if not fitting:
        what = "part" if kind == PARTS else "card"
        fix = suggest(written, names)
        if kind != PARTS and fold(written) in PART_NAMES:
            fix = f"did you mean {quote(PARTS + fold(written))}?"
        raise bad_setup("art", f"the art {quote(key)} matches no {what}; {fix}")
    if len(fitting) > 1:
        cards = listed(map(quote, fitting))
        raise bad_setup("art", f"the art {quote(key)} fits {cards}; spell it as one of them")
    return kind, fitting[0]
