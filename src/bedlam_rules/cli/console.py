"""Output. All of it passes through here, so no control character in a name reaches the terminal."""

import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence

from bedlam_rules.core.text import printable

_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"


class CommandError(Exception):
    """A command cannot go on, for a reason that its user can put right."""


def tolerate_any_console() -> None:
    """Escape what the console cannot encode, and discard output if there is no console at all."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def can_show(text: str) -> bool:
    """Tell whether the console's encoding has all of these characters."""
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def say(*lines: str) -> None:
    """Print lines of text."""
    for line in lines:
        print(printable(line))


def say_json(data: object) -> None:
    """Print data as JSON, in ASCII."""
    print(json.dumps(data, indent=2))


def complain(line: str) -> None:
    """Print a line to standard error."""
    print(printable(line), file=sys.stderr)


def width(text: str) -> int:
    """Count the terminal columns that text takes: two for a kanji or emoji, none for an accent."""
    columns, last, joined = 0, 0, False
    for char in text:
        if char == _AS_EMOJI and last == 1:
            columns, last = columns + 1, 2
        elif not joined and unicodedata.category(char) not in {"Mn", "Me", "Cf"}:
            last = 2 if unicodedata.east_asian_width(char) in "WF" else 1
            columns += last
        joined = char == _JOINER and last == 2
    return columns


def pad(text: str, columns: int) -> str:
    """Fill text out with spaces to a width."""
    return text + " " * (columns - width(text))


def table(rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
    """Lay out rows of equal length in columns."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [(indent + "  ".join(map(pad, row, widths))).rstrip() for row in cells]
