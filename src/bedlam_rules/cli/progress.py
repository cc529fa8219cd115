"""A progress bar on standard error, when that is a terminal and Rich is installed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Give a function that shows how much is done, from 0 to 1. The bar leaves no trace."""
    if not (sys.stderr.isatty() and find_spec("rich")):
        yield lambda _done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=1)
        yield lambda done: progress.update(task, completed=done)
