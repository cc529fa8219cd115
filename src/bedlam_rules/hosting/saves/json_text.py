"""Parses JSON from a stranger: within limits, and with no room for two readings."""

import json
import re
from collections import Counter
from itertools import accumulate
from typing import NoReturn

from bedlam_rules.base import quote
from bedlam_rules.hosting.errors import SaveError

DEEPEST = 32
# The closing quote is optional, so that a truncated string is passed over once only.
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++)++', re.DOTALL)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


def check_size(length: int, limit: int) -> None:
    """Refuse text that is longer than its kind allows."""
    if length > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise SaveError("", f"the text is larger than {size}, the limit for its kind")


def decoded(text: str | bytes | bytearray) -> str:
    """Give JSON text as a string, from UTF-8, UTF-16 or UTF-32 if it comes as bytes."""
    try:
        return text if isinstance(text, str) else text.decode(json.detect_encoding(text))
    except UnicodeDecodeError as error:
        message = f"byte {error.start} is not valid {error.encoding.upper()}; save it as UTF-8"
        raise SaveError("", message) from None


def parse_json(text: str | bytes | bytearray) -> object:
    """Give the data of JSON text whose size has been checked."""
    text = decoded(text)
    if text.count("[") + text.count("{") > DEEPEST:
        depths = accumulate(map(_DEPTH_CHANGE.__getitem__, _ALL_BUT_BRACKETS.sub("", text)))
        if max(depths, default=0) > DEEPEST:
            raise SaveError("", f"the JSON is nested more than {DEEPEST} deep")
    try:
        return _DECODER.decode(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(error.doc.rstrip()) or "Unterminated" in error.msg
        cause = "it is empty or cut short" if cut_short else error.msg.removesuffix(" at")
        where = f"line {error.lineno}, column {error.colno}"
        raise SaveError("", f"not valid JSON at {where}: {cause}") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise SaveError("", f"the field {quote(name)} is given twice")
    return fields


def _integer(digits: str) -> int:
    if len(digits) > 100:
        raise SaveError("", f"a number of {len(digits)} digits is too long")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise SaveError("", f"{name} is not a JSON number")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant)
