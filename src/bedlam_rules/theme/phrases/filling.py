"""Puts values into a phrase, so that they stay text and keep to their own direction."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import accumulate
from string import Template

from bedlam_rules.base import as_int, bad_setup, closest, listed, printable, quote
from bedlam_rules.theme.phrases.catalogue import PHRASES
from bedlam_rules.theme.phrases.direction import is_right_to_left
from bedlam_rules.theme.phrases.forms import Forms, text_for

START_ISOLATE, END_ISOLATE = "\u2068", "\u2069"


def fill_phrase(name: str, own: Mapping[str, Forms], values: Mapping[str, object]) -> str:
    """Give a theme's ``own`` wording of a phrase, or else the English, with the values in it."""
    if name not in PHRASES:
        match = closest(name, PHRASES)
        hint = f"; did you mean {quote(match)}?" if match else ""
        raise bad_setup("name", f"{quote(name)} is not a phrase{hint}")
    phrase = PHRASES[name]
    if missing := [it for it in phrase.placeholders if it not in values]:
        raise bad_setup("values", f"the phrase {quote(name)} needs a value for {listed(missing)}")
    text = text_for(own.get(name, phrase.english), as_int(values.get(phrase.number or "")))
    template, rtl = Template(text), is_right_to_left(text)
    return template.substitute(
        {it: isolated(str(values[it]), rtl=rtl) for it in template.get_identifiers()}
    )


def isolated(text: str, *, rtl: bool = False) -> str:
    """Make text printable, and fence it off if it runs against the line that it will stand in."""
    text = printable_line(text)
    against = "L" in map(unicodedata.bidirectional, text) if rtl else is_right_to_left(text)
    return f"{START_ISOLATE}{text}{END_ISOLATE}" if against else text


def printable_line(line: str) -> str:
    """As ``printable``, but keep paired isolates, which can reorder nothing around them."""
    if START_ISOLATE not in line:
        return printable(line)
    parts = re.split(f"([{START_ISOLATE}{END_ISOLATE}])", line)
    depths = list(accumulate(1 if mark == START_ISOLATE else -1 for mark in parts[1::2]))
    if depths[-1] or min(depths) < 0:
        return printable(line)
    return "".join(part if at % 2 else printable(part) for at, part in enumerate(parts))
