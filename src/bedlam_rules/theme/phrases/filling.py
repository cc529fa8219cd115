"""Puts values into a phrase, so that they stay text and keep to their own direction."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import accumulate
from string import Template

from bedlam_rules.base import as_int, bad_setup, closest, listed, printable, quote
from bedlam_rules.theme.phrases.catalogue import PHRASES
from bedlam_rules.theme.phrases.direction import Direction, direction_of_wording
from bedlam_rules.theme.phrases.forms import Forms, text_for

START_ISOLATE, END_ISOLATE = "\u2068", "\u2069"
# Unicode's classes of the characters that set a direction. Arabic digits (AN) turn a comma round.
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = frozenset({"L"}), frozenset({"R", "AL", "AN"})


def fill_phrase(
    name: str, own: Mapping[str, Forms], values: Mapping[str, object], direction: Direction
) -> str:
    """Give a theme's ``own`` wording of a phrase, or else the English, with the values in it.

    A wording with no letters, such as "$items, $item", runs in the theme's ``direction``.
    """
    if name not in PHRASES:
        match = closest(name, PHRASES)
        hint = f"; did you mean {quote(match)}?" if match else ""
        raise bad_setup("name", f"{quote(name)} is not a phrase{hint}")
    phrase = PHRASES[name]
    if missing := [it for it in phrase.placeholders if it not in values]:
        raise bad_setup("values", f"the phrase {quote(name)} needs a value for {listed(missing)}")
    text = text_for(own.get(name, phrase.english), as_int(values.get(phrase.number or "")))
    template, rtl = Template(text), (direction_of_wording(text) or direction) == "rtl"
    return template.substitute(
        {it: isolated(str(values[it]), rtl=rtl) for it in template.get_identifiers()}
    )


def isolated(text: str, *, rtl: bool = False) -> str:
    """Make text printable, and fence it off if it runs against the line that it will stand in.

    What is fenced off already does not count. A second fence round a list of fenced names would
    have no letters of its own, and would lay them out from left to right in any language.
    """
    text = printable_line(text)
    if text.isascii() and not rtl:
        return text
    against = _LEFT_TO_RIGHT if rtl else _RIGHT_TO_LEFT
    if against.isdisjoint(map(unicodedata.bidirectional, _outside_isolates(text))):
        return text
    return f"{START_ISOLATE}{text}{END_ISOLATE}"


def _outside_isolates(text: str) -> Iterator[str]:
    depth = 0
    for char in text:
        depth += (char == START_ISOLATE) - (char == END_ISOLATE)
        if depth == 0:
            yield char


def printable_line(line: str) -> str:
    """As ``printable``, but keep paired isolates, which can reorder nothing around them."""
    if START_ISOLATE not in line:
        return printable(line)
    parts = re.split(f"([{START_ISOLATE}{END_ISOLATE}])", line)
    depths = list(accumulate(1 if mark == START_ISOLATE else -1 for mark in parts[1::2]))
    if depths[-1] or min(depths) < 0:
        return printable(line)
    return "".join(part if at % 2 else printable(part) for at, part in enumerate(parts))
