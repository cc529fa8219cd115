"""Pages to photograph: the box's own drawings of the cards and the board, one to a window."""

from collections.abc import Sequence

import attrs

from bedlam_rules.display.printed_box.board import whole_board
from bedlam_rules.display.printed_box.cards import card_back, card_front
from bedlam_rules.display.printed_box.faces import Faces, Size
from bedlam_rules.display.printed_box.page import document
from bedlam_rules.theme import Art, Theme, sort_art

MM_AN_INCH = 25.4
_CSS_PIXELS_AN_INCH = 96


@attrs.frozen
class Proofs:
    """Some drawings, all of one ``size`` in millimetres."""

    faces: Faces
    drawings: Sequence[str]
    size: Size

    def html(self, dpi: float) -> str:
        """Give a page of the drawings, one below another, each as large as the window."""
        style = (
            "html{scrollbar-width:none}.proof{display:grid;height:100vh;overflow:hidden}"
            f".proof>*{{zoom:{dpi / _CSS_PIXELS_AN_INCH}}}"
        )
        body = [f'<div class="proof" dir="ltr">{it}</div>' for it in self.drawings]
        return document(self.faces, style, body)


def card_proofs(theme: Theme, art: Art, size: Size) -> Proofs:
    """Draw each of the theme's cards in order, and then the back."""
    faces = Faces(theme, sort_art(theme, art))
    fronts = [card_front(faces, card, size) for card in theme.cards]
    return Proofs(faces, [*fronts, card_back(faces, size)], size)


def board_proof(theme: Theme, art: Art, players: int) -> Proofs:
    """Draw the board in one piece."""
    faces = Faces(theme, sort_art(theme, art))
    drawing, size = whole_board(faces, players)
    return Proofs(faces, [drawing], size)
