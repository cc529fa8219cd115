"""A game in words and pictures. Everything here returns text, and does no I/O.

``art`` is a mapping such as ``load_art`` gives: from keys such as ``"Ape"``, ``"faces/Ape"`` and
``"parts/back"`` to the bytes of a PNG, JPEG, WebP, HEIC or SVG image. None of its metadata is
passed on.
"""

from bedlam_rules.art import media_type
from bedlam_rules.display.lettering import direction
from bedlam_rules.display.palette import CardColour, colours
from bedlam_rules.display.printed_box.page import box
from bedlam_rules.display.rule_sheet import how_to_play
from bedlam_rules.display.svg_board import svg
from bedlam_rules.display.text_board import text
from bedlam_rules.display.words import explain

__all__ = [
    "CardColour",
    "box",
    "colours",
    "direction",
    "explain",
    "how_to_play",
    "media_type",
    "svg",
    "text",
]
