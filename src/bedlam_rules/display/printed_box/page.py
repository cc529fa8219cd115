"""``box``: the rule sheet, the deck, the board and the pieces, in one page to print."""

from bedlam_rules.base import bad_setup, fold, quote, suggest
from bedlam_rules.core import check_players
from bedlam_rules.display.art import Art, art_urls
from bedlam_rules.display.markup import escaped
from bedlam_rules.display.printed_box.board import board_pages, pieces_page
from bedlam_rules.display.printed_box.cards import card_pages
from bedlam_rules.display.printed_box.faces import Faces
from bedlam_rules.display.printed_box.rules import rules_pages
from bedlam_rules.display.printed_box.stylesheet import STYLESHEET
from bedlam_rules.theme import Theme, check_theme_type, is_right_to_left

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
BOX_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def box(
    theme: Theme, *, players: int | None = None, paper: str = "a4", art: Art | None = None
) -> str:
    """Give one self-contained HTML page with all that a table needs, to print from a browser.

    It has the deck and lanes for ``players``, by default the most. ``paper`` is "a4" or "letter".
    """
    players = check_players(
        theme, check_theme_type(theme).players.max if players is None else players
    )
    if not isinstance(paper, str) or fold(paper) not in PAPERS:
        raise bad_setup("paper", f"{quote(paper)} is not a size of paper; {suggest(paper, PAPERS)}")
    faces, (across, down) = Faces(theme, art_urls(theme, art)), PAPERS[fold(paper)]
    cards = card_pages(faces, players)
    pages = [
        *cards,
        *board_pages(faces, players),
        pieces_page(theme, players),
        rules_pages(faces, players),
    ]
    sizes = f"@page{{size:{across}mm {down}mm;margin:0}}"
    sizes += f":root{{--across:{across}mm;--down:{down - 0.4:g}mm}}"
    direction = "rtl" if is_right_to_left(theme.phrase("rule_aim")) else "ltr"
    return "\n".join(
        [
            f'<!DOCTYPE html><html lang="{theme.language}" '
            f'dir="{direction}"><head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{BOX_POLICY}">',
            f"<title>{escaped(theme.name)}</title><style>{sizes}{STYLESHEET}",
            *faces.styles(),
            "</style></head><body>",
            f'<p class="note">{escaped(theme.phrase("print_note", count=len(cards)))}</p>',
            *pages,
            "</body></html>\n",
        ]
    )
