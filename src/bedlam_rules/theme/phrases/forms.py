"""The forms of a phrase about a number, such as ``1``, ``2-4``, ``x2-4`` and ``other``."""

from typing import TypeAlias

Forms: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of a form and its text, in the order in which they are tried."""

OTHER = "other"
FORM_PATTERN = "other|[0-9]{1,4}(-[0-9]{1,4})?|x[0-9](-[0-9])?"


def numbers_of(form: str) -> range:
    """The numbers that a form other than ``other`` is for; for an ``x`` form, their last digits."""
    low, _, high = form.removeprefix("x").partition("-")
    return range(int(low), int(high or low) + 1)


def rank_of(form: str) -> int:
    """Exact forms are tried first, then ranges, then last digits, then ``other``."""
    return 3 if form == OTHER else 2 if form.startswith("x") else int("-" in form)


def text_for(forms: Forms, number: int | None) -> str:
    """Choose the text for a number. The last form is always ``other``."""
    for form, text in forms[:-1]:
        if number is not None and (number % 10 if form[0] == "x" else number) in numbers_of(form):
            return text
    return forms[-1][1]
