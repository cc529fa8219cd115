"""Reads the sizes that ``export`` takes, as a printer's guide writes them, into inches."""

import re
from argparse import ArgumentTypeError
from fractions import Fraction

from bedlam_rules.base import listed, quote

CARD_SIZES = {
    "poker": "2.5x3.5in",
    "bridge": "2.25x3.5in",
    "mini": "1.75x2.5in",
    "tarot": "2.75x4.75in",
}
_INCHES = {"in": Fraction(1), '"': Fraction(1), "mm": Fraction(10, 254), "cm": Fraction(100, 254)}
_NUMBER = r"(\d{1,4}/[1-9]\d?|\d{0,4}[.,]\d{1,6}|\d{1,4})"
_UNIT = r'\s*(in|"|mm|cm)(?:ch(?:es)?)?'
_SHORTEST_SIDE, _LONGEST_SIDE, _WIDEST_BLEED = 1, 8, Fraction(1, 2)
_LEAST_DPI, _MOST_DPI = 72, 1200


def card_size(typed: str) -> tuple[Fraction, Fraction]:
    """Read the name of a size, or a width and a height."""
    text = typed.strip().lower()
    pattern = rf"{_NUMBER}(?:{_UNIT})?\s*[x\u00d7]\s*{_NUMBER}{_UNIT}"
    if not (match := re.fullmatch(pattern, CARD_SIZES.get(text, text))):
        raise ArgumentTypeError(
            f"{quote(typed)} is not a size; use {listed(CARD_SIZES, 'or')}, "
            "or a width and height with a unit, such as 63x88mm or 2.5x3.5in"
        )
    across, across_unit, down, unit = match.groups()
    size = _inches(across, across_unit or unit), _inches(down, unit)
    if not all(_SHORTEST_SIDE <= side <= _LONGEST_SIDE for side in size):
        raise ArgumentTypeError(
            f"each side must be from 1 to 8 inches (26 to 203 mm), not {quote(typed)}"
        )
    return size


def bleed(typed: str) -> Fraction:
    """Read a length. Only 0 may go without a unit."""
    match = re.fullmatch(rf"{_NUMBER}(?:{_UNIT})?", typed.strip().lower())
    if not match or (not match[2] and _inches(match[1], "in")):
        raise ArgumentTypeError(
            f"{quote(typed)} is not a length with a unit, such as 3mm or 0.125in"
        )
    if (length := _inches(match[1], match[2] or "in")) > _WIDEST_BLEED:
        raise ArgumentTypeError(f"it must be at most half an inch (12.7 mm), not {quote(typed)}")
    return length


def dots_an_inch(typed: str) -> int:
    """Read a resolution."""
    if not re.fullmatch(r"\s*\d{1,4}\s*", typed) or not _LEAST_DPI <= int(typed) <= _MOST_DPI:
        limits = f"from {_LEAST_DPI} to {_MOST_DPI}"
        raise ArgumentTypeError(f"it must be a whole number {limits}, not {quote(typed)}")
    return int(typed)


def _inches(number: str, unit: str) -> Fraction:
    return Fraction(number.replace(",", ".")) * _INCHES[unit]
