"""The pieces and crowns to cut out."""

from bedlam_rules.display.palette import SEAT_COLOURS, ink_on, tint
from bedlam_rules.display.printed_box.faces import Faces, fitted

_USUAL_CROWN = '<svg viewBox="0 0 20 14"><path d="M1 13V2l5 5 4-6 4 6 5-5v11z"/></svg>'


def pieces_page(faces: Faces, players: int, print_note: str) -> str:
    """Give each seat a piece that folds into a tent, and a crown to hang on it.

    The page is cut up, so it also carries the note on printing, for whoever is sent only a PDF.
    """
    parts = faces.art.parts
    picture = '<i class="part-piece"></i>' if "piece" in parts else ""
    crown = '<i class="part-crown"></i>' if "crown" in parts else _USUAL_CROWN
    sets = (
        f'<div class="set" style="{seat_colours(seat)}">'
        f"{_folded('piece', f'{picture}<span>{seat + 1}</span>')}{_folded('crown', crown)}</div>"
        for seat in range(players)
    )
    caption = fitted(f"{faces.theme.phrase('cut_out')} {print_note}", 180, 14, 4, "caption")
    return f'<section class="page">{caption}<div class="sets">{"".join(sets)}</div></section>'


def seat_colours(seat: int) -> str:
    """The style that gives a seat's piece, and the number of its lane, one colour."""
    colour = SEAT_COLOURS[seat]
    return f"--fill:{colour};--ink:{ink_on(colour)};--pale:{tint(colour, 0.2)}"


def _folded(kind: str, side: str) -> str:
    return f'<div class="tent {kind}"><b>{side}</b><b>{side}</b></div>'
