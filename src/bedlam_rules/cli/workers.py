"""Worker processes that stop at once with the command, however it ends.

A plain process pool waits for the tasks that are running, and one task may take hours. So when the
command is asked to stop, it kills its workers. Their tasks then fail, which ends the wait. If the
command is killed outright, each worker notices that its parent has gone, and exits.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from types import FrameType
from typing import Any, cast

from bedlam_rules.base import check_number
from bedlam_rules.cli.console import STOP_SIGNALS, CommandError, Stopped, handling_stops

_MOST_JOBS = 61  # the most that Windows allows


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Give a pool of ``jobs`` processes, or no pool for one job."""
    if check_number("jobs", jobs, 1, _MOST_JOBS) == 1:
        yield None
        return
    stop = _StopRequest()
    try:
        # The handler comes first, since a pool that is half made would leak its locks.
        with handling_stops(stop.handle), _Pool(jobs, stop) as pool:
            try:
                # Fork now. It is not safe once a progress bar has started its thread.
                pool.submit(_do_nothing).result()
                yield pool
            except BaseException:
                _kill_workers()
                raise
    except BrokenExecutor:
        raise CommandError("a worker process was killed; try fewer --jobs") from None
    finally:
        stop.raise_if_made()  # which is then the true cause of any error above


class _StopRequest:
    """Remembers a signal to stop, until it is safe to raise."""

    def __init__(self) -> None:
        self._signal_number: int | None = None

    def handle(self, signal_number: int, _frame: FrameType | None) -> None:
        """Handle a signal. Raising here could leave one of the pool's locks held."""
        self._signal_number = self._signal_number or signal_number
        _kill_workers()

    def raise_if_made(self) -> None:
        """Raise for a signal that came earlier."""
        if self._signal_number:
            raise Stopped(self._signal_number)


class _Pool(ProcessPoolExecutor):
    """A process pool that a signal can stop."""

    def __init__(self, jobs: int, stop: _StopRequest) -> None:
        super().__init__(jobs, initializer=_start_worker)
        self._stop = stop

    def submit(
        self, function: Callable[..., Any], /, *arguments: Any, **options: Any
    ) -> Future[Any]:
        # Ctrl-C goes to the workers too, and one that is still starting would print a traceback.
        # Workers start in this call, so they inherit the block until they are ready.
        with _stop_signals_blocked():
            future = super().submit(function, *arguments, **options)
        self._stop.raise_if_made()
        # Before Python 3.12, a pool that loses a worker trips over futures that were cancelled.
        future.cancel = _refuse_to_cancel  # type: ignore[method-assign]
        return future


def _do_nothing() -> None:
    pass


def _refuse_to_cancel() -> bool:
    return False


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _kill_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()


def _start_worker() -> None:
    """Drop the command's signal handlers, which a fork copies, and leave Ctrl-C to the command."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)  # sys.exit would end only this thread
