"""How time and memory grow."""

import os
import subprocess
import sys
import tracemalloc
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from bedlam_rules import deal, swap
from bedlam_rules.design import simulate
from bedlam_rules.hosting import Record, replay
from benchmarks import inputs
from benchmarks.timing import Work, figures, microseconds


def _bytes_per_state() -> float:
    rng, history = Random(1), [deal(inputs.BEDLAM, 4, seed=1)]
    tracemalloc.start()
    for _ in range(100_000):
        history.append(swap(*inputs.random_swap(history[-1], rng)))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / 100_000


def _replay_growth() -> float:
    start = deal(inputs.BEDLAM, 4, seed=1)
    steps = [(sender, action) for _, sender, action in inputs.calls_and_accepts(start, 10**6)]

    def work(count: int) -> Work:
        record, repeats = Record(start, steps[:count]), 10**6 // count
        return Work(lambda: [deque(replay(record), 0) for _ in range(repeats)], 10**6)

    time = microseconds({"short": work(10**4), "long": work(10**6)}, rounds=3)
    return time["long"] / time["short"]


def _python(code: str) -> float:
    """Run code in a new process, and give the number that it prints."""
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package's bytecode is
    return float(subprocess.check_output([sys.executable, "-c", code], env=cached))


_LOAD = "import bedlam_rules; bedlam_rules.load_theme('bedlam')"
_HELP = "from bedlam_rules.cli.main import build_parser; build_parser([]).format_help()"


def _against_attrs(ours: str) -> float:
    """Time some code in a new process, as a multiple of importing attrs."""

    def seconds(code: str) -> float:
        return _python(f"from time import perf_counter as t; t0 = t(); {code}; print(t() - t0)")

    pairs = [(seconds(ours), seconds("import attrs")) for _ in range(20)]
    return min(pair[0] for pair in pairs) / min(pair[1] for pair in pairs)


def _peak_memory(games: int, *, batched: bool) -> float:
    """The peak resident size of a process that simulates short games. Linux only."""
    return _python(
        "from bedlam_rules import load_theme; from bedlam_rules.design import simulate\n"
        "theme = load_theme('bedlam').replace(board={'length': 4})\n"
        f"simulate(theme, 4, games={games}, chances=2, batched={batched})\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )


def _speed_up() -> float:
    with ProcessPoolExecutor(1) as one, ProcessPoolExecutor(2) as two:
        games = partial(simulate, inputs.BEDLAM, 4, games=1000)
        works = {"one": partial(games, executor=one), "two": partial(games, executor=two)}
        time = microseconds({name: Work(run, 1) for name, run in works.items()}, rounds=3)
    return time["one"] / time["two"]


def growth() -> None:
    """Memory, import time, replay and workers."""
    values = {
        "bytes per state, in a list of 100,000 swaps": _bytes_per_state(),
        "import and load_theme / import attrs": _against_attrs(_LOAD),
        "making the text of --help / import attrs": _against_attrs(_HELP),
        "replay, per action: 1,000,000 actions / 10,000": _replay_growth(),
        "games a second, game by game: 2 workers / 1": _speed_up(),
    }
    for batched, few, many in ((False, 1000, 30_000), (True, 100_000, 2_000_000)):
        if sys.platform == "linux":
            ratio = _peak_memory(many, batched=batched) / _peak_memory(few, batched=batched)
            values[f"peak memory{', batched' * batched}: {many:,} games / {few:,}"] = ratio
    figures("Scale", values)
