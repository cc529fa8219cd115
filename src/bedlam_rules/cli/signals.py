"""Makes every request to stop behave as Ctrl-C does, so that what is half done is cleaned up."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

STOP_SIGNALS = [
    getattr(signal, it) for it in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, it)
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
