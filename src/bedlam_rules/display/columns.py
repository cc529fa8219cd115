"""Lines up text in a terminal's columns."""

import unicodedata
from collections.abc import Iterable, Sequence

from bedlam_rules.core import printable

_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"


def can_encode(text: str, encoding: str) -> bool:
    """Tell whether an encoding has all of these characters."""
    return text.encode(encoding, "ignore").decode(encoding) == text


def width(text: str) -> int:
    """Count the terminal columns that text takes: two for a kanji or emoji, none for an accent."""
    columns, last, joined = 0, 0, False
    for char in text:
        if char == _AS_EMOJI and last == 1:
            columns, last = columns + 1, 2
        elif not joined and unicodedata.category(char) not in {"Mn", "Me", "Cf"}:
            last = 2 if unicodedata.east_asian_width(char) in "WF" else 1
            columns += last
        joined = char == _JOINER and last == 2
    return columns


def pad(text: str, columns: int) -> str:
    """Fill text out with spaces to a width."""
    return text + " " * (columns - width(text))


def table(rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
    """Lay out rows of equal length in columns."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [(indent + "  ".join(map(pad, row, widths))).rstrip() for row in cells]
