"""The deck: pages of nine cards, each followed by the page of their backs."""

from collections.abc import Sequence

from bedlam_rules.core import whole_deck
from bedlam_rules.display.printed_box.faces import Faces, fitted
from bedlam_rules.display.text_board import extra_label

CARD_WIDTH, CARD_HEIGHT = 63, 88
_ACROSS = _DOWN = 3


def card_pages(faces: Faces, players: int) -> list[str]:
    """Lay out the deck. The grid is centred, so a page flipped on its long edge lines up."""
    theme, per_page = faces.theme, _ACROSS * _DOWN
    deck, pages = whole_deck(theme, players), []
    fronts = {card: _front(faces, card) for card in theme.cards}
    back = f'<div class="card back"><div class="plate">{fitted(theme.name, 40, 26, 9)}</div></div>'
    for first in range(0, len(deck), per_page):
        cards = deck[first : first + per_page]
        pages.append(_page("fronts", [fronts[card] for card in cards], _cut_marks()))
        pages.append(_page("backs", [back] * len(cards), ""))
    return pages


def _page(side: str, cards: Sequence[str], marks: str) -> str:
    return (
        f'<section class="page"><div class="cards {side}">{"".join(cards)}{marks}</div></section>'
    )


def _cut_marks() -> str:
    down = (
        f'<i class="cut down" style="left:{CARD_WIDTH * at}mm"></i>' for at in range(_ACROSS + 1)
    )
    across = (
        f'<i class="cut across" style="top:{CARD_HEIGHT * at}mm"></i>' for at in range(_DOWN + 1)
    )
    return "".join([*down, *across])


def _front(faces: Faces, card: str) -> str:
    extra = next((it for it in faces.theme.deck.extras if it.name == card), None)
    label = extra_label(faces.theme, extra) if extra else ""
    index = f'{faces.index(card, 10)}<i class="shape"></i>'
    parts = [
        f'<div class="index">{index}</div><div class="index turned">{index}</div>',
        f'<div class="badge">{fitted(label, 24, 8, 5.5)}</div>' if label else "",
        faces.picture(card, 43),
        fitted(card, 31, 14, 5.6, "name") if faces.is_pictured(card) else "",
    ]
    return (
        f'<div class="card front {faces.kind(card)}"><div '
        f'class="frame">{"".join(parts)}</div></div>'
    )
