"""Times pieces of work against each other."""

import gc
from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from typing import Any

import attrs


@attrs.frozen
class Work:
    """Something to run, and how many operations one run is."""

    run: Callable[[], object]
    operations: int
    own_time: Callable[[], float] | None = None  # for a run that times only part of itself


def each(function: Callable[[Any], object], inputs: Sequence[Any]) -> Work:
    """Call a function once on each input."""

    def run() -> None:
        for item in inputs:
            function(item)

    return Work(run, len(inputs))


def microseconds(works: Mapping[str, Work], rounds: int = 15) -> dict[str, float]:
    """Give each work's mean time per operation in its best round.

    The works take turns, so a busy moment of the machine does not fall on one of them alone.
    """
    best = dict.fromkeys(works, float("inf"))
    gc.collect()
    gc.freeze()  # so that collections do not walk the prepared inputs
    for _ in range(rounds):
        for name, work in works.items():
            start = perf_counter()
            work.run()
            seconds = work.own_time() if work.own_time else perf_counter() - start
            best[name] = min(best[name], seconds * 1e6 / work.operations)
    gc.unfreeze()
    return best


def a_second(each_takes: float) -> str:
    """Turn microseconds into a number a second, with two significant figures."""
    return f"{float(f'{1e6 / each_takes:.2g}'):,.0f}"


def show(title: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table in Markdown."""
    print(f"\n### {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def figures(title: str, values: Mapping[str, float]) -> None:
    """Print a table of measures."""
    show(title, ("measure", "result"), [[name, f"{it:,.3g}"] for name, it in values.items()])
