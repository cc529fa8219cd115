"""Runs a command, and turns whatever stops it into a plain message and an exit status."""

import argparse
import errno
import os
import signal
import sys
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from bedlam_rules import __version__
from bedlam_rules.base import BedlamError, MissingExtraError, RuleError, printable
from bedlam_rules.cli.console import (
    CommandError,
    Stopped,
    complain,
    handling_stops,
    raise_stopped,
    tolerate_any_console,
)

COMMANDS = {
    "themes": ("themes", "list the themes that can be used by name, and where each is from"),
    "new": ("themes", "write a new theme file, with a note on every setting"),
    "check": ("themes", "report every problem in themes and their art"),
    "show": ("themes", "print a theme's values, board and scoring table"),
    "schema": ("schema", "print a JSON Schema"),
    "play": ("play", "watch a game between bots, or play among them"),
    "serve": ("serve", "host games for friends to play in a browser"),
    "replay": ("play", "narrate a saved record"),
    "simulate": ("simulate", "play many games, and report on length, fairness and bonuses"),
    "tune": ("tune", "search for a fair board of the right length"),
    "playtest": ("playtest", "find the bots that play most like the people in some saved games"),
    "odds": ("simulate", "print the exact odds of being dealt each kind of hand"),
    "print": ("printing", "write the cards, board and rules as one file to print"),
    "pack": ("printing", "write a theme and its art as one .zip, to send to a friend"),
    "export": ("printing", "write images for a print shop or a virtual tabletop"),
}
"""Each command's file in this package, which has its ``declare_NAME``, and its line of help."""

_STATUS = "exit status: 0 on success, 1 on a problem with a theme or file, 2 on misuse"


class Parser(argparse.ArgumentParser):
    """A parser whose errors are safe to print."""

    def __init__(self, **options: Any) -> None:
        # No abbreviations: one that works today would break when a later option shared it.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def build_parser(in_full: Container[str] = COMMANDS) -> Parser:
    """Declare the command line. Only the commands that are wanted ``in_full`` are imported."""
    examples = ["new zoo", "check zoo.toml", "play zoo.toml", "print zoo.toml"]
    parser = Parser(
        prog="bedlam-rules",
        description="Write, balance, print and play themes for Bedlam and Pandemonio.",
        epilog=epilog(f"bedlam-rules {example}" for example in examples),
    )
    version = f"bedlam-rules {__version__}"
    parser.add_argument("--version", action="version", version=version, default=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (file, about) in COMMANDS.items():
        command = commands.add_parser(name, help=about, description=about)
        if name in in_full:
            getattr(import_module(f"bedlam_rules.cli.{file}"), f"declare_{name}")(command)
    return parser


def epilog(examples: Iterable[str]) -> str:
    """The end of a page of help."""
    return "\n".join(["examples:", *(f"  {example}" for example in examples), "", _STATUS])


_PROBLEM, _MISUSE, _SIGNALLED, _PIPE_CLOSED = 1, 2, 128, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    tolerate_any_console()
    try:
        try:
            with handling_stops(raise_stopped):
                return _run(argv)
        finally:
            sys.stdout.flush()  # so that a closed pipe shows here, and not as Python exits
    except KeyboardInterrupt as stop:
        with suppress(OSError):  # the terminal may be what has gone
            complain("stopped")
        return _SIGNALLED + int(stop.args[0] if isinstance(stop, Stopped) else signal.SIGINT)
    except OSError as error:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in {errno.EPIPE, errno.EINVAL} and not error.filename:  # EINVAL on Windows
            return _PIPE_CLOSED
        complain(f"error: {error.strerror or error}")
        return _PROBLEM


def _run(argv: Sequence[str] | None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    command = [word for word in argv if word in COMMANDS][:1]
    arguments = build_parser(command).parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except (BedlamError, CommandError, MissingExtraError) as error:
        for line in str(error).split("\n") if isinstance(error, BedlamError) else [error]:
            complain(f"error: {line}")
        return _MISUSE if isinstance(error, RuleError) else _PROBLEM  # rules refuse only options
    return status
