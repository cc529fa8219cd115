"""The deck: pages of nine cards, each followed by the page of their backs."""

from collections.abc import Sequence

from bedlam_rules.core import whole_deck
from bedlam_rules.display.printed_box.cards import card_back, card_front
from bedlam_rules.display.printed_box.faces import Faces, Size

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
