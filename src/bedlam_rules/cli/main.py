"""Runs a command, and turns whatever stops it into a plain message and an exit status."""

import errno
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from bedlam_rules.base import BedlamError, RuleError
from bedlam_rules.cli.console import CommandError, complain, tolerate_any_console
from bedlam_rules.cli.parser import build_parser
from bedlam_rules.cli.signals import Stopped, handling_stops, raise_stopped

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
    arguments = build_parser().parse_args(argv)
    try:
        status: int = import_module(f"bedlam_rules.cli.commands.{arguments.command}").run(arguments)
    except (BedlamError, CommandError) as error:
        for line in str(error).split("\n") if isinstance(error, BedlamError) else [error]:
            complain(f"error: {line}")
        return _MISUSE if isinstance(error, RuleError) else _PROBLEM  # rules refuse only options
    return status
