"""Runs pieces of work here, or on any executor."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TypeVar
from uuid import uuid4

_MOST_TASKS_AT_ONCE = 512  # enough for a cluster, and a bound on memory
_T = TypeVar("_T")


def in_parts(numbers: range, size: int) -> Iterator[range]:
    """Share out the numbers of some games, so many at a time."""
    return (numbers[first : first + size] for first in range(0, len(numbers), size))


def run_tasks(
    tasks: Iterator[Callable[[], _T]], executor: Executor | None
) -> Generator[_T, None, None]:
    """Yield the results of tasks, in any order. Closing this cancels those that have not begun."""
    if executor is None:
        yield from (task() for task in tasks)
        return
    running: set[Future[_T]] = set()
    try:
        while True:
            for task in islice(tasks, _MOST_TASKS_AT_ONCE - len(running)):
                running.add(executor.submit(_run_task, task, uuid4().hex))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for future in running:  # one by one: Dask's executor rejects shutdown(cancel_futures=True)
            future.cancel()


def run_in_order(tasks: Iterable[Callable[[], _T]], executor: Executor | None) -> list[_T]:
    """Give the results of tasks, in the order of the tasks."""
    numbered = (partial(_numbered, number, task) for number, task in enumerate(tasks))
    with closing(run_tasks(numbered, executor)) as done:
        results = dict(done)
    return [results[number] for number in sorted(results)]


def _run_task(task: Callable[[], _T], _unique: str) -> _T:
    """Dask takes equal calls for one task, so cancelling one run would cancel its repeat too."""
    return task()


def _numbered(number: int, task: Callable[[], _T]) -> tuple[int, _T]:
    return number, task()
