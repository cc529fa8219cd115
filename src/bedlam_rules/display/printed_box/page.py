"""``box``, which is one page to print, and pages of its drawings for a browser to photograph."""

from collections.abc import Iterable, Sequence

import attrs

from bedlam_rules.art import AS_A_THUMBNAIL, ON_PAPER, Art, SortedArt, sort_art
from bedlam_rules.base import bad_setup, fold, quote, suggest
from bedlam_rules.core import check_players
from bedlam_rules.display.lettering import direction, escaped
from bedlam_rules.display.printed_box.board import (
    CROWN,
    PIECE,
    board_pages,
    crown,
    piece,
    pieces_page,
    whole_board,
)
from bedlam_rules.display.printed_box.cards import Faces, Size, card_back, card_front, deck_pages
from bedlam_rules.display.printed_box.rules import rules_pages
from bedlam_rules.display.printed_box.stylesheet import STYLESHEET
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import check_theme_type

_PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
_BORDER = 6.35  # the quarter of an inch that a printer cannot reach, and some browsers insist on
_SLACK = 0.4  # so that rounding never spills a page on to a second sheet
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def box(
    theme: Theme, *, players: int | None = None, paper: str = "a4", art: Art | None = None
) -> str:
    """Give one self-contained HTML page with all that a table needs, to print from a browser.

    It has the deck and lanes for ``players``, by default the most. ``paper`` is "a4" or "letter".
    ``art`` is a mapping such as ``load_art`` gives.
    """
    players = check_players(
        theme, check_theme_type(theme).players.max if players is None else players
    )
    printable, style = _page(paper)
    faces = Faces(theme, sort_art(theme, art, ON_PAPER))
    cards = deck_pages(faces, players, printable)
    note = theme.phrase("print_note", count=len(cards))
    body = [
        f'<p class="note">{escaped(note)}</p>',
        *cards,
        *board_pages(faces, players),
        pieces_page(faces, players, note),
        rules_pages(faces, players),
    ]
    return document(faces, style, body)


def rules_alone(theme: Theme, players: int, paper: str, art: Art) -> str:
    """Give a page that has only the rule sheet of the box."""
    faces = Faces(theme, sort_art(theme, art, AS_A_THUMBNAIL))
    return document(faces, _page(paper)[1], [rules_pages(faces, players)])


def _page(paper: object) -> tuple[Size, str]:
    """Give the part of a sheet that can be printed on, and the style that sets the page up."""
    if not isinstance(paper, str) or fold(paper) not in _PAPERS:
        hint = suggest(paper, _PAPERS)
        raise bad_setup("paper", f"{quote(paper)} is not a size of paper; {hint}")
    sheet = _PAPERS[fold(paper)]
    printable = Size(sheet.width - 2 * _BORDER, sheet.height - 2 * _BORDER - _SLACK)
    return printable, (
        f"@page{{size:{sheet.width}mm {sheet.height}mm;margin:{_BORDER}mm 0}}"
        f":root{{--across:{sheet.width}mm;--down:{printable.height:g}mm;--border:{_BORDER}mm}}"
    )


def document(faces: Faces, style: str, body: Iterable[str]) -> str:
    """Make a page that holds its own styles and art, and may run and fetch nothing."""
    theme = faces.theme
    return "\n".join(
        [
            f'<!DOCTYPE html><html lang="{theme.language}" dir="{direction(theme)}">'
            '<head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{escaped(theme.name)}</title><style>{style}{STYLESHEET}",
            *faces.styles(),
            "</style></head><body>",
            *body,
            "</body></html>\n",
        ]
    )


MM_AN_INCH = 25.4
_CSS_PIXELS_AN_INCH = 96


@attrs.frozen
class Drawings:
    """Some drawings, all of one ``size`` in millimetres."""

    faces: Faces
    drawings: Sequence[str]
    size: Size

    def html(self, dpi: float, height: int) -> str:
        """Give a page of the drawings, one below another, as wide as the window and so high."""
        style = (
            "html{scrollbar-width:none}"
            f".proof{{display:grid;height:{height}px;overflow:hidden}}"
            "html>body{background:none}.proof>.whole{background-color:transparent}"
            ".proof>b{min-width:100%;min-height:100%}"
            f".proof>*{{zoom:{dpi / _CSS_PIXELS_AN_INCH}}}"
        )
        body = [f'<div class="proof" dir="ltr">{drawing}</div>' for drawing in self.drawings]
        return document(self.faces, style, body)


def card_drawings(theme: Theme, art: SortedArt, size: Size) -> Drawings:
    """Draw each of the theme's cards in order, and then the back."""
    faces = Faces(theme, art)
    fronts = [card_front(faces, card, size) for card in theme.cards]
    return Drawings(faces, [*fronts, card_back(faces, size)], size)


def board_drawing(theme: Theme, art: SortedArt, players: int) -> Drawings:
    """Draw the board in one piece."""
    faces = Faces(theme, art)
    drawing, size = whole_board(faces, players)
    return Drawings(faces, [drawing], size)


def piece_drawings(theme: Theme, art: SortedArt, players: int) -> tuple[Drawings, Drawings]:
    """Draw one side of each seat's piece, and of each seat's crown."""
    faces, seats = Faces(theme, art), range(players)
    return (
        Drawings(faces, [piece(faces, seat) for seat in seats], PIECE),
        Drawings(faces, [crown(faces, seat) for seat in seats], CROWN),
    )
