"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

_WIDTH = 30


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Give a function that shows how many of ``total`` games are done. The bar leaves no trace."""
    if not sys.stderr.isatty():
        yield lambda _done: None
    elif find_spec("rich"):
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task("Playing", total=total)
            yield lambda done: progress.update(task, completed=done)
    else:
        try:
            yield lambda done: _redraw(f"Playing [{'#' * (_WIDTH * done // total):{_WIDTH}}]")
        finally:
            _redraw(" " * (_WIDTH + 12) + "\r")


def _redraw(line: str) -> None:
    print(f"\r{line}", end="", file=sys.stderr, flush=True)
