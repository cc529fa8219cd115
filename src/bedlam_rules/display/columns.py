"""Lines up text in a terminal's columns."""

import unicodedata
from collections.abc import Iterable, Sequence

from bedlam_rules.theme import printable_line

_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"


def can_encode(text: str, encoding: str) -> bool:
    """Tell whether an encoding has all of these characters."""
    return text.encode(encoding, "ignore").decode(encoding) == text


def width(text: str) -> int:
    """Count the terminal columns that text takes: two for a kanji or emoji, none for an accent."""
    columns, last, joined = 0, 0, False
    for char in text:
        if char == _AS_EMOJI or (last and "\U0001f3fb" <= char <= "\U0001f3ff"):  # or a skin tone
            columns, last = columns + (last == 1), 2
        elif not joined and not _has_no_width(char):
            last = 2 if unicodedata.east_asian_width(char) in "WF" else 1
            columns += last
        joined = char == _JOINER and last == 2
    return columns


def _has_no_width(char: str) -> bool:
    is_part_of_syllable = "\u1160" <= char <= "\u11ff"  # Korean, decomposed
    return is_part_of_syllable or unicodedata.category(char) in {"Mn", "Me", "Cf"}


def pad(text: str, columns: int) -> str:
    """Fill text out with spaces to a width."""
    return text + " " * (columns - width(text))


def table(rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
    """Lay out rows of equal length in columns."""
    cells = [[printable_line(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [(indent + "  ".join(map(pad, row, widths))).rstrip() for row in cells]


def in_rows(entries: Sequence[str], per_row: int, indent: str) -> list[str]:
    """Lay out a list in columns, so many entries to a row."""
    filled = [*entries, *[""] * (-len(entries) % per_row)]
    return table([filled[at : at + per_row] for at in range(0, len(filled), per_row)], indent)
