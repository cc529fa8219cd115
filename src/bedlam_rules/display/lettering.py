"""Fits other people's text into a terminal's columns, into HTML and SVG, and into short signs."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate, takewhile
from typing import Literal

from bedlam_rules.base import looks
from bedlam_rules.theme import Theme
from bedlam_rules.theme.phrases import can_encode, printable_line
from bedlam_rules.theme.theme import by_card, check_theme_type, direction_of

_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"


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


_NOT_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}
_LINE_HEIGHT = 1.2
_BREAK = re.compile(r"(?<=\w-)(?=[^\W\d])")  # a line may also end at a hyphen between words


def direction(theme: Theme) -> Literal["ltr", "rtl"]:
    """Give the direction in which the theme's language is written, as HTML's ``dir`` spells it."""
    return direction_of(check_theme_type(theme))


def xml_safe(text: str) -> str:
    """Replace the characters that a theme may have and XML may not."""
    return text.translate(_NOT_XML)


def escaped(text: str) -> str:
    """Make any text safe between tags, or in a quoted attribute."""
    return escape(xml_safe(printable_line(text)))


def ems(text: str) -> float:
    """Guess the width of text in bold type, erring on the wide side."""
    broad = sum(_may_be_broad(char) for char in text if width(char) == 1)
    return 0.66 * width(text) + 0.45 * broad + 0.15 * sum(map(str.isupper, text))


def _may_be_broad(char: str) -> bool:
    """Most Latin and Hebrew letters are narrow, with accents or without. Of others we can't say."""
    letter = unicodedata.normalize("NFD", char)[0]
    if letter.isascii():
        return letter in "mwMW@%"
    return not unicodedata.name(letter, "").startswith("HEBREW LETTER")


def fitting_size(text: str, across: float, down: float, largest: float) -> float:
    """Give a size of type at which text should fit a box. Words are broken only if they must be."""
    size, words = largest, [ems(word) for word in _BREAK.sub(" ", text).split()]
    while True:
        room, lines, used = across / size, 1, 0.0
        for word in words:
            if used and used + word > room:
                lines, used = lines + 1, 0
            if word > room:
                lines += int(word / max(room - 1.4, 1))
            used = min(used + word, room) + 0.35
        is_whole = max(words, default=0) <= room or size < largest * 0.35
        if is_whole and lines * size * _LINE_HEIGHT <= down:
            return round(size, 2)
        size *= 0.95


WIDEST_SIGN = 4


@lru_cache(maxsize=32)
def signs(theme: Theme, encoding: str = "utf-8") -> Mapping[str, str]:
    """Give each card a sign of its own: its symbol, an abbreviation, or failing those a number."""
    short, symbols = _abbreviations(theme.cards), by_card(theme, "symbols")
    own = [
        symbol if 0 < width(symbol := symbols.get(card, "")) <= WIDEST_SIGN else short[at]
        for at, card in enumerate(theme.cards)
    ]
    numbers = [str(at + 1) for at in range(len(short))]
    chosen = next(
        option
        for option in (own, short, numbers)
        if len(set(map(looks, option)) - {""}) == len(option)
        and can_encode("".join(option), encoding)
    )
    return dict(zip(theme.cards, chosen, strict=True))


def _abbreviations(names: Sequence[str]) -> list[str]:
    """Take each name's start. Names that start alike add the letters at which they part."""
    short = [_cut(name[:3]).strip() for name in names]
    for start in {sign for sign in short if short.count(sign) > 1}:
        alike = {at: name.replace(" ", "") for at, name in enumerate(names) if short[at] == start}
        columns = zip(*alike.values(), strict=False)
        shared = len([*takewhile(lambda letters: len(set(letters)) == 1, columns)])
        for skip in (max(shared - 1, 1), max(shared, 1), -3, -1):
            tried = [_cut(name[0] + name[skip:]) for name in alike.values()]
            if len(set(tried)) == len(tried):
                break
        for at, sign in zip(alike, tried, strict=True):
            short[at] = sign
    return short


def _cut(text: str) -> str:
    return max((start for start in accumulate(text) if width(start) <= WIDEST_SIGN), key=len)
