"""What an export will hold: the name and the size of each file. Nothing is drawn here."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import ceil, sqrt
from typing import NamedTuple, TypeAlias

import attrs

from bedlam_rules.art import ON_PAPER, Art, SortedArt, Use, sort_art
from bedlam_rules.base import bad_setup, unaccented
from bedlam_rules.core import check_players, whole_deck
from bedlam_rules.display.printed_box.page import (
    MM_AN_INCH,
    Drawings,
    board_drawing,
    piece_drawings,
)
from bedlam_rules.theme import Theme

Pixels: TypeAlias = tuple[int, int]

# What Tabletop Simulator takes. The last cell is the back, which it shows for a hidden card.
_FEWEST_CELLS_A_SIDE, _MOST_COLUMNS, _MOST_ROWS, _LONGEST_SHEET = 2, 10, 7, 4096
_MOST_CARDS = _MOST_COLUMNS * _MOST_ROWS - 1


class Sheet(NamedTuple):
    """Some cards in reading order, on a grid of cells of one size."""

    cards: Sequence[str]
    columns: int
    rows: int
    cell: Pixels


def plan_sheets(deck: Sequence[str], card: Pixels) -> list[Sheet]:
    """Share a deck evenly among as few sheets as will hold it. All have the same grid."""
    each = ceil(len(deck) / ceil(len(deck) / _MOST_CARDS))
    grids = [
        (columns, rows)
        for columns in range(_FEWEST_CELLS_A_SIDE, _MOST_COLUMNS + 1)
        for rows in range(_FEWEST_CELLS_A_SIDE, _MOST_ROWS + 1)
        if columns * rows > each
    ]

    def scale(grid: tuple[int, int]) -> float:
        columns, rows = grid
        return min(1, _LONGEST_SHEET // columns / card[0], _LONGEST_SHEET // rows / card[1])

    def sharpest_then_smallest(grid: tuple[int, int]) -> tuple[float, int]:
        return -scale(grid), grid[0] * grid[1]

    best = min(grids, key=sharpest_then_smallest)
    cell = round(card[0] * scale(best)), round(card[1] * scale(best))
    return [Sheet(deck[first : first + each], *best, cell) for first in range(0, len(deck), each)]


_LONGEST_STEM = 40  # characters, of up to 4 bytes each; file systems allow 255 bytes


_PART_OF_A_NUMBER = (  # an exponent, a time, or a month in a language with Latin letters
    "([eaptz]|[ap]m|de)$|jan|feb|mar|apr|ma[yijg]|ju[nli]|aug|se[pt]|o[ckut]t|nov|de[cz]|mr[zt]|mei"
    "|fev|a[bv]r|aou|ene|ago|dic|gen|giu|lu[gt]|sty|kwi|cze|li[ps]|sie|wrz|paz|gru"
)


def card_file_name(number: int, card: str) -> str:
    """Name a card's image, such as ``03-Palm-Tree.png``, safely on every system.

    The number keeps apart the names that differ only in what is left out.
    """
    kept = "".join(
        char if unicodedata.category(char)[0] in "LMN" else " "
        for char in unicodedata.normalize("NFC", card)[:_LONGEST_STEM]
    )
    return "-".join([f"{number:02}", *kept.split()]) + ".png"


def as_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """Write a table that a spreadsheet opens. Excel needs the mark at its start to know UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet may take for a formula, number, date or time."""
    plain = unaccented(cell)
    is_formula = plain.startswith(("=", "+", "-", "@", "#"))
    words = re.findall("[a-z]+", plain)
    is_number = re.search(r"\d", plain) and all(re.match(_PART_OF_A_NUMBER, word) for word in words)
    return f"'{cell}" if is_formula or is_number or plain in ("true", "false") else cell


BACK, ORDER_LIST = "cards/back.png", "cards.csv"
TABLETOP_BACK, SHEET_LIST = "tabletop/back.png", "tabletop/sheets.csv"
BOARD, BOX, RULES = "board.png", "box.pdf", "rules.pdf"
_LONGEST_SIDE, _MOST_PIXELS = 16_000, 40_000_000  # of one image, which a browser draws at once


def largest_use(card: tuple[Fraction, Fraction], dpi: int) -> Use:
    """The most that an export shows of its art: on the image of a card, or in the box."""
    width, height = (float(side * dpi) for side in card)
    scale = max(1, ON_PAPER.width / width, ON_PAPER.height / height)
    return Use(width * scale, height * scale, inches=float(card[0]))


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
    def sorted_art(self) -> SortedArt:
        """The art, for the images of the cards and the board."""
        return sort_art(self.theme, self.art, largest_use(self.card, self.dpi))

    @cached_property
    def card_files(self) -> dict[str, str]:
        """The file of each card."""
        cards = enumerate(self.theme.cards, 1)
        return {card: f"cards/{card_file_name(number, card)}" for number, card in cards}

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        """The sheets for a virtual tabletop, by their files."""
        sheets = plan_sheets(whole_deck(self.theme, self.players), self.cut)
        return {f"tabletop/deck-{number}.png": sheet for number, sheet in enumerate(sheets, 1)}

    @cached_property
    def board(self) -> Drawings:
        """The drawing of the board."""
        return board_drawing(self.theme, self.sorted_art, self.players)

    @property
    def board_dpi(self) -> int:
        """The dpi that was asked for, or less if the board would be too large to draw."""
        width, height = (side / MM_AN_INCH for side in self.board.size)
        most = min(_LONGEST_SIDE / max(width, height), sqrt(_MOST_PIXELS / (width * height)))
        return min(self.dpi, int(most))

    @cached_property
    def pieces(self) -> dict[tuple[str, ...], Drawings]:
        """The drawings of the pieces and of the crowns, by their files."""
        numbers = range(1, self.players + 1)
        files = [tuple(f"pieces/{part}-{n:02}.png" for n in numbers) for part in ("piece", "crown")]
        drawings = piece_drawings(self.theme, self.sorted_art, self.players)
        return dict(zip(files, drawings, strict=True))

    def names(self) -> list[str]:
        """Name every file."""
        cards = [*self.card_files.values(), BACK, ORDER_LIST]
        return [
            *cards,
            *self.sheets,
            TABLETOP_BACK,
            SHEET_LIST,
            *chain(*self.pieces),
            BOARD,
            BOX,
            RULES,
        ]
