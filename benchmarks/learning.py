"""``vector_env`` against OpenSpiel's playouts, and its memory over a long run. All on one core."""

import gc
import subprocess
import sys
import tracemalloc
from pathlib import Path
from time import process_time

import numpy as np
from numpy.typing import NDArray

from bedlam_rules.learning import as_bot, vector_env
from benchmarks import peers
from benchmarks.inputs import BEDLAM
from benchmarks.release import ROOT, importing_from, release
from benchmarks.timing import Work, figures, microseconds

PLAYERS, CHANCES, KINDS = 4, 10, len(BEDLAM.cards)
STEPS_PER_TURN = CHANCES + 2
WARM_UP_TURNS = 12  # by then, games are ending and restarting in every turn


class _Learner:
    """Plays Bedlam among collectors, or among copies of itself. It never offers a match."""

    def __init__(self, games: int, *, by_itself: bool = False) -> None:
        self._env = vector_env(
            BEDLAM, games, opponents=as_bot(self._choose) if by_itself else "collector"
        )
        self._rng, self.seconds_in_steps = np.random.default_rng(1), 0.0
        self._observations, _ = self._env.reset(seed=1)
        self.play(WARM_UP_TURNS)

    def play(self, turns: int) -> None:
        self.seconds_in_steps = -process_time()
        for _ in range(turns * STEPS_PER_TURN):
            self._observations = self._env.step(self._choose(self._observations))[0]
        self.seconds_in_steps += process_time()

    def _choose(self, observations: NDArray[np.float32]) -> NDArray[np.int64]:
        """The time that this takes is left out."""
        start = process_time()
        own_square = observations[:, 2 * KINDS : 3 * KINDS]
        counts = (self._rng.random(own_square.shape) < 0.4) & (own_square == 0)
        actions = np.column_stack([counts, self._rng.integers(PLAYERS, size=len(counts))])
        self.seconds_in_steps -= process_time() - start
        return actions


def _chances(games: int, turns: int, *, by_itself: bool = False) -> Work:
    """Every step of some turns, with observations and restarts, but not the policy's own time."""
    learner = _Learner(games, by_itself=by_itself)
    chances = games * turns * CHANCES * PLAYERS
    return Work(lambda: learner.play(turns), chances, own_time=lambda: learner.seconds_in_steps)


_AMONG_BOTS = """
from time import process_time
from bedlam_rules.learning import vector_env

games = vector_env("bedlam", 4096)
games.reset(seed=1)
actions, times = games.action_space.sample() // 5, []
for _ in range(30):
    start = process_time()
    for _ in range(12):
        games.step(actions)
    times.append(process_time() - start)
print(min(times[12:]))
"""


def _against_the_release() -> float:
    """A turn of 4,096 games among collectors, over the same in 1.2.0. The two take turns."""

    def run(root: Path) -> float:
        command = [sys.executable, "-c", _AMONG_BOTS]
        return float(subprocess.check_output(command, env=importing_from(root)))

    with release() as earlier:
        ours, theirs = zip(*((run(ROOT), run(earlier)) for _ in range(4)), strict=True)
    return float(min(ours) / min(theirs))


def _by_processor_time(work: Work) -> Work:
    spent = [0.0]

    def run() -> None:
        start = process_time()
        work.run()
        spent[0] = process_time() - start

    return Work(run, work.operations, own_time=lambda: spent[0])


def _memory_growth() -> float:
    """The memory that is held after 1,100 turns, over that after 100."""

    def held() -> int:
        gc.collect()  # which also empties Python's own stores of spare tuples
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    learner = _Learner(256)
    learner.play(100)
    early = held()
    learner.play(1000)
    late = held()
    tracemalloc.stop()
    return late / early


def learning() -> None:
    """Main Bedlam for 4. A chance is the learner's or an opponent's."""
    sizes = {"256": _chances(256, 16), "4,096": _chances(4096, 4), "16,384": _chances(16_384, 2)}
    time = microseconds(
        {
            **sizes,
            "self-play": _chances(4096, 4, by_itself=True),
            "peer": _by_processor_time(peers.open_spiel_playouts()),
        },
        rounds=7,
    )
    figures(
        "Learning",
        {
            **{
                f"a chance in {games} games / a step of OpenSpiel's playouts": (
                    time[games] / time["peer"]
                )
                for games in sizes
            },
            "the same for 4,096 games with a policy in every seat": time["self-play"]
            / time["peer"],
            "a turn of 4,096 games among collectors / the same in 1.2.0": _against_the_release(),
            "millions of chances a second, 4,096 games": 1 / time["4,096"],
            "memory held: after 1,100 turns / after 100": _memory_growth(),
        },
    )
