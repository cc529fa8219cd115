"""Puts the names of cards into file names and spreadsheets, as text and nothing more."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

_LONGEST_STEM = 40  # characters, of up to 4 bytes each; file systems allow 255 bytes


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
    csv.writer(text).writerows(
        [_as_text(it) if isinstance(it, str) else it for it in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula, number or date."""
    plain = unicodedata.normalize("NFKC", cell).strip()
    is_formula = plain.startswith(("=", "+", "-", "@"))
    is_number = any(map(str.isdigit, plain)) and not any(map(str.isalpha, plain))
    return f"'{cell}" if is_formula or is_number else cell
