"""A designer's pictures, checked and made ready to embed. As images, they run nothing."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeAlias
from xml.etree import ElementTree

from bedlam_rules.base import bad_setup, fold, quote, suggest
from bedlam_rules.theme import Theme

Art: TypeAlias = Mapping[str, bytes]
LARGEST_ART = 5 * 2**20


def art_urls(theme: Theme, art: Art | None) -> dict[str, str]:
    """Give a ``data:`` URL for each card that has art."""
    if not isinstance(art, Mapping | None):
        raise bad_setup("art", f"art must map the names of cards to bytes, not {quote(art)}")
    cards, urls = {fold(card): card for card in theme.cards}, {}
    for name, data in (art or {}).items():
        if not isinstance(name, str) or fold(name) not in cards:
            raise bad_setup(
                "art", f"the art {quote(name)} matches no card; {suggest(name, theme.cards)}"
            )
        if (card := cards[fold(name)]) in urls:
            raise bad_setup("art", f"{quote(card)} has two pieces of art; remove one")
        urls[card] = f"data:{image_type(name, data)};base64,{base64.b64encode(data).decode()}"
    return urls


def image_type(name: str, data: object) -> str:
    """Give the media type of a piece of art, or refuse it."""
    if not isinstance(data, bytes):
        raise bad_setup("art", f"the art {quote(name)} must be bytes, not {quote(data)}")
    if len(data) > LARGEST_ART:
        raise bad_setup("art", f"the art {quote(name)} is larger than 5 MiB; scale it down")
    if data.startswith(b"\x89PNG\r\n\x1a\n") and b"IEND" in data:
        return "image/png"
    if data.startswith(b"\xff\xd8\xff") and b"\xff\xd9" in data:
        return "image/jpeg"
    with suppress(ElementTree.ParseError, LookupError, ValueError):
        if ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg":
            return "image/svg+xml"
    fix = 'export it again (an SVG needs xmlns="http://www.w3.org/2000/svg")'
    raise bad_setup("art", f"the art {quote(name)} is not a whole PNG, JPEG or SVG image; {fix}")
