"""Puts other people's text into HTML and SVG, as text, at a size that fits."""

import re
import unicodedata
from html import escape
from typing import Literal

from bedlam_rules.display.columns import width
from bedlam_rules.theme import Theme, check_theme_type, direction_of, printable_line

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
