"""Parses JSON from a stranger: within limits, and with no room for two readings.

As Python's dicts and lists, JSON can take fifteen times its own size. So the steps of a long record
are only located here, and each is parsed when its turn comes to be checked.
"""

import json
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NoReturn

import attrs

from bedlam_rules.base import quote
from bedlam_rules.hosting.snapshots import SaveError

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


MOST_STEPS = 2_000_000
LARGEST_PARSED = 8 * 2**20
_STRING = rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_STEPS_OPEN = re.compile(rb'"steps"\s*+:\s*+\[\s*+')
# An object with objects one deep in it, and what follows it in a list.
_STEP = re.compile(
    rb'(\{(?:[^{}"]++|%b|\{(?:[^{}"]++|%b)*+\})*+\})\s*+(?:,\s*+(?=\{)|(?=\]))' % (_STRING, _STRING)
)


@attrs.frozen
class UnparsedSteps:
    """The steps of a record, as the places in its text at which they start and end."""

    text: bytes
    edges: "array[int]"

    def __iter__(self) -> Iterator[bytes]:
        return (self.text[start:end].rstrip(b", \t\r\n") for start, end in pairwise(self.edges))


def parse_long_record(text: str | bytes | bytearray) -> object:
    """Give a record's data, with ``UnparsedSteps`` for its steps."""
    if isinstance(text, str) or not json.detect_encoding(text).startswith("utf-8"):
        text = decoded(text).encode(errors="backslashreplace")
    text = bytes(text)
    too_much = SaveError(
        "", "the text is larger than 8 MiB, the limit for all but a record's steps"
    )
    if not (opening := _STEPS_OPEN.search(text, 0, LARGEST_PARSED)):
        raise too_much
    edges, end = array("L", [opening.end()]), opening.end()
    while match := _STEP.match(text, end, end + LARGEST_PARSED):
        edges.append(end := match.end())
        if len(edges) > MOST_STEPS + 1:
            raise SaveError("steps", f"has more than {MOST_STEPS:,} steps, the limit for a record")
    if text[end : end + 1] != b"]":
        raise SaveError(f"steps[{len(edges) - 1}]", "is not a step, or the text is cut short")
    rest = text[: opening.end()] + text[end:].rstrip()
    if len(rest) > LARGEST_PARSED:
        raise too_much
    data = parse_json(rest)
    if not isinstance(data, dict) or data.get("steps") != []:
        raise too_much
    return data | {"steps": UnparsedSteps(text, edges)}
