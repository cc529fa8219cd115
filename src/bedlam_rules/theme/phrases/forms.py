"""The forms of a phrase about a number, such as ``1``, ``2-4``, ``x2`` and ``other``."""

from enum import IntEnum, auto
from typing import TypeAlias

Forms: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of a form and its text, in the order in which they are tried."""

OTHER = "other"
FORM_PATTERN = "other|[0-9]{1,4}(-[0-9]{1,4})?|xx[0-9]{1,2}(-[0-9]{1,2})?|x[0-9](-[0-9])?"


class FormKind(IntEnum):
    """The kinds of form, in the order in which they are tried."""

    EXACT = auto()
    RANGE = auto()
    LAST_TWO_DIGITS = auto()
    LAST_DIGIT = auto()
    OTHER = auto()


def kind_of(form: str) -> FormKind:
    if form == OTHER:
        return FormKind.OTHER
    if form.startswith("xx"):
        return FormKind.LAST_TWO_DIGITS
    if form.startswith("x"):
        return FormKind.LAST_DIGIT
    return FormKind.RANGE if "-" in form else FormKind.EXACT


def numbers_of(form: str) -> range:
    """The numbers that a form other than ``other`` is for; for an ``x`` form, their last digits."""
    low, _, high = form.lstrip("x").partition("-")
    return range(int(low), int(high or low) + 1)


def format_of_form(form: str) -> int:
    """The format that brought in this kind of form."""
    return 3 if kind_of(form) is FormKind.LAST_TWO_DIGITS else 2


def text_for(forms: Forms, number: int | None) -> str:
    """Choose the text for a number. The last form is always ``other``."""
    for form, text in forms[:-1]:
        if number is not None and _is_for(form, number):
            return text
    return forms[-1][1]


def _is_for(form: str, number: int) -> bool:
    last_digits = form.count("x")
    return (number % 10**last_digits if last_digits else number) in numbers_of(form)
