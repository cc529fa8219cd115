"""A game in words and pictures. Everything here returns text, and does no I/O.

``art`` is a mapping such as ``load_art`` gives: from keys such as ``"Ape"``, ``"faces/Ape"`` and
``"parts/back"`` to the bytes of a PNG, JPEG, WebP or SVG image of at most 5 MiB.
"""

from bedlam_rules.display.art import data_url as data_url, media_type
from bedlam_rules.display.columns import in_rows as in_rows, table as table
from bedlam_rules.display.commentary import Commentary as Commentary
from bedlam_rules.display.explanations import explain
from bedlam_rules.display.markup import direction, xml_safe as xml_safe
from bedlam_rules.display.palette import CardColour, colours
from bedlam_rules.display.printed_box.faces import Size as Size
from bedlam_rules.display.printed_box.page import BOX_POLICY as BOX_POLICY, box
from bedlam_rules.display.printed_box.proofs import (
    MM_AN_INCH as MM_AN_INCH,
    Proofs as Proofs,
    board_proof as board_proof,
    card_proofs as card_proofs,
)
from bedlam_rules.display.rule_sheet import how_to_play
from bedlam_rules.display.svg_board import svg
from bedlam_rules.display.text_board import (
    for_encoding as for_encoding,
    lane_table as lane_table,
    legend as legend,
    padded_signs as padded_signs,
    race as race,
    text,
)
from bedlam_rules.display.verdicts import (
    Verdict as Verdict,
    scoring_table as scoring_table,
    verdict_words as verdict_words,
)
from bedlam_rules.theme import LARGEST_ART as LARGEST_ART, image_type as image_type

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
