"""Output. All of it passes through here, so no control character in a name reaches the terminal."""

import io
import json
import os
import sys
from contextlib import suppress

from bedlam_rules.base import printable
from bedlam_rules.display import for_encoding
from bedlam_rules.theme import printable_line


class CommandError(Exception):
    """A command cannot go on, for a reason that its user can put right."""


def tolerate_any_console() -> None:
    """Escape what the console cannot encode, and do without one if there is none at all."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # input that a caller has begun to read
                stream.reconfigure(errors="backslashreplace")


def console_encoding() -> str:
    """The encoding of standard output."""
    return sys.stdout.encoding or "utf-8"


def say(*lines: str) -> None:
    """Print lines of text."""
    for line in lines:
        print(for_encoding(printable_line(line), console_encoding()))


def as_json(data: object) -> str:
    """Give data as JSON, in ASCII."""
    return json.dumps(data, indent=2)


def say_json(data: object) -> None:
    """Print data as JSON."""
    print(as_json(data))


def complain(line: str) -> None:
    """Print a line to standard error."""
    print(printable(line), file=sys.stderr)


def require_extra(package: str, purpose: str) -> None:
    """Stop, saying which extra to install, if a package is missing."""
    from bedlam_rules.design import require

    try:
        require(package, purpose)
    except ModuleNotFoundError as error:
        raise CommandError(str(error)) from None
