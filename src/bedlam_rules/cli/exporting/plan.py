"""What an export will hold: the name and the size of each file. Nothing is drawn here."""

from fractions import Fraction
from functools import cached_property
from math import sqrt

import attrs

from bedlam_rules.base import bad_setup
from bedlam_rules.cli.exporting.lists import card_file_name
from bedlam_rules.cli.exporting.sheets import Pixels, Sheet, plan_sheets
from bedlam_rules.core import check_players, whole_deck
from bedlam_rules.display import MM_AN_INCH, Proofs, board_proof
from bedlam_rules.theme import Art, Theme

BACK, ORDER_LIST = "cards/back.png", "cards.csv"
TABLETOP_BACK, SHEET_LIST = "tabletop/back.png", "tabletop/sheets.csv"
BOARD, BOX = "board.png", "box.pdf"
_LONGEST_SIDE, _MOST_PIXELS = 16_000, 40_000_000  # of one image, which a browser draws at once


@attrs.frozen(slots=False)
class Plan:
    """What to export. ``card`` and ``bleed`` are in inches."""

    theme: Theme
    art: Art
    players: int
    paper: str
    card: tuple[Fraction, Fraction]
    bleed: Fraction
    dpi: int

    def __attrs_post_init__(self) -> None:
        check_players(self.theme, self.players)
        width, height = self.with_bleed
        if width * height > _MOST_PIXELS:
            size = f"{width} by {height} pixels"
            raise bad_setup("dpi", f"a card of {size} is too large to draw; lower --dpi or --size")

    @property
    def cut(self) -> Pixels:
        """The size of a card once it is cut."""
        return round(self.card[0] * self.dpi), round(self.card[1] * self.dpi)

    @property
    def with_bleed(self) -> Pixels:
        """The size of a card's image for the printer."""
        width, height = (round((side + 2 * self.bleed) * self.dpi) for side in self.card)
        return width, height

    @cached_property
    def card_files(self) -> dict[str, str]:
        """The file of each card."""
        cards = enumerate(self.theme.cards, 1)
        return {card: f"cards/{card_file_name(number, card)}" for number, card in cards}

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        """The sheets for a virtual tabletop, by their files."""
        sheets = plan_sheets(whole_deck(self.theme, self.players), self.cut)
        return {f"tabletop/deck-{number}.png": it for number, it in enumerate(sheets, 1)}

    @cached_property
    def board(self) -> Proofs:
        """The drawing of the board."""
        return board_proof(self.theme, self.art, self.players)

    @property
    def board_dpi(self) -> int:
        """The dpi that was asked for, or less if the board would be too large to draw."""
        width, height = (side / MM_AN_INCH for side in self.board.size)
        most = min(_LONGEST_SIDE / max(width, height), sqrt(_MOST_PIXELS / (width * height)))
        return min(self.dpi, int(most))

    def names(self) -> list[str]:
        """Name every file."""
        cards = [*self.card_files.values(), BACK, ORDER_LIST]
        return [*cards, *self.sheets, TABLETOP_BACK, SHEET_LIST, BOARD, BOX]
