"""Worker processes that stop at once with the command, however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, cast

from bedlam_rules.base import check_number
from bedlam_rules.cli.console import CommandError
from bedlam_rules.cli.signals import STOP_SIGNALS, Stopped, handling_stops

_MOST_JOBS = 61  # the most that Windows allows


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Give a pool of ``jobs`` processes, or no pool for one job."""
    if check_number("jobs", jobs, 1, _MOST_JOBS) == 1:
        yield None
        return
    signals: list[int] = []

    def stop(number: int, _frame: object) -> None:
        # Raising here could leave one of the pool's locks held. Its tasks fail instead.
        signals.append(number)
        _kill_workers()

    try:
        with handling_stops(stop), _Pool(jobs, signals) as pool:
            try:
                pool.submit(int).result()  # forks now, before a progress bar starts its thread
                yield pool
            except BaseException:
                _kill_workers()
                raise
    except BrokenExecutor:
        raise CommandError("a worker process was killed; try fewer --jobs") from None
    finally:
        if signals:
            raise Stopped(signals[0])


class _Pool(ProcessPoolExecutor):
    def __init__(self, jobs: int, signals: Sequence[int]) -> None:
        super().__init__(jobs, initializer=_start_worker)
        self._signals = signals

    def submit(
        self, function: Callable[..., Any], /, *arguments: Any, **options: Any
    ) -> Future[Any]:
        # A terminal interrupts every process at once. Workers start here, and inherit the block.
        with _interrupts_blocked():
            future = super().submit(function, *arguments, **options)
        if self._signals:
            raise Stopped(self._signals[0])
        # Before Python 3.12, a pool that loses a worker trips over futures that were cancelled.
        vars(future)["cancel"] = lambda: False
        return future


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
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
    def die_with_parent() -> None:
        cast(Any, multiprocessing.parent_process()).join()
        os._exit(1)

    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    threading.Thread(target=die_with_parent, daemon=True).start()
