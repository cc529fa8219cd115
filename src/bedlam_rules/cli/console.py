"""The terminal: output, progress, and requests to stop.

All output passes through here, so no control character in a name reaches the terminal. Every
request to stop behaves as Ctrl-C does, so that what is half done is cleaned up.
"""

import io
import json
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from types import FrameType
from typing import NoReturn

from bedlam_rules.base import printable
from bedlam_rules.theme.phrases import for_encoding, printable_line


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


def say_at_once(*lines: str) -> None:
    """Print lines before some slow work, so that they are not held back in a pipe."""
    say(*lines)
    sys.stdout.flush()


def say_json(data: object) -> None:
    """Print data as JSON, in ASCII."""
    print(json.dumps(data, indent=2))


def complain(line: str) -> None:
    """Print a line to standard error."""
    print(printable(line), file=sys.stderr)


_SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Give a function that shows how much is done, from 0 to 1, on standard error.

    In a terminal that is a bar, which leaves no trace. Elsewhere, slow work writes lines.
    """
    if not (sys.stderr.isatty() and find_spec("rich")):
        yield from _progress_in_lines(label)
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=1)
        yield lambda done: progress.update(task, completed=done)


def _progress_in_lines(label: str) -> Iterator[Callable[[float], None]]:
    latest, is_over = deque([0.0], maxlen=1), threading.Event()

    def write_lines() -> None:
        with suppress(OSError):  # nobody is reading
            while not is_over.wait(_SECONDS_BETWEEN_LINES):
                complain(f"{label}: {latest[0]:.0%} done")

    writer = threading.Thread(target=write_lines, daemon=True)
    writer.start()
    try:
        yield latest.append
    finally:
        is_over.set()
        writer.join()


STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Stopped(KeyboardInterrupt):
    """The command was sent the signal whose number is the one argument."""


def raise_stopped(number: int, _frame: FrameType | None) -> NoReturn:
    """Handle a signal by raising."""
    raise Stopped(number)


@contextmanager
def handling_stops(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """Handle each signal to stop, but for any that is ignored, as under nohup."""
    numbers = STOP_SIGNALS if threading.current_thread() is threading.main_thread() else []
    before = {
        number: signal.signal(number, handler)
        for number in numbers
        if signal.getsignal(number) not in (signal.SIG_IGN, None)
    }
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
