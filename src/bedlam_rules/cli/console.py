"""Output. All of it passes through here, so no control character in a name reaches the terminal."""

import io
import json
import os
import sys

from bedlam_rules.core import printable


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


def console_encoding() -> str:
    """The encoding of standard output."""
    return sys.stdout.encoding or "utf-8"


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
