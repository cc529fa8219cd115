"""Worker processes that stop quietly on Ctrl-C."""

import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from bedlam_rules.cli.console import CommandError
from bedlam_rules.core import check_number

_MOST_JOBS = 61  # the most that Windows allows


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Give a pool of ``jobs`` processes, or no pool for one job."""
    if check_number("jobs", jobs, 1, _MOST_JOBS) == 1:
        yield None
        return
    # A terminal interrupts every process at once; only this one should answer.
    ignore = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore) as pool:
        try:
            pool.submit(int).result()  # forks now, before a progress bar starts its thread
            yield pool
        except BrokenExecutor:
            raise CommandError("a worker process was killed; try fewer --jobs") from None
