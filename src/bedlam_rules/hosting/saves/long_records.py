"""Opens a record that is too long to parse whole.

As Python's dicts and lists, JSON can take fifteen times its own size. So the steps are only located
here, and each is parsed when its turn comes to be checked.
"""

import json
import re
from array import array
from collections.abc import Iterator
from itertools import pairwise

import attrs

from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.saves.json_text import decoded, parse_json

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
