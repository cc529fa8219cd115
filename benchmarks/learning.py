"""``vector_env`` against OpenSpiel's playouts, and its memory over a long run. All on one core."""

import gc
import tracemalloc
from time import process_time

import numpy as np
from numpy.typing import NDArray

from bedlam_rules.learning import vector_env
from benchmarks import peers
from benchmarks.inputs import BEDLAM
from benchmarks.timing import Work, figures, microseconds

PLAYERS, CHANCES, KINDS = 4, 10, len(BEDLAM.cards)
STEPS_PER_TURN = CHANCES + 2
WARM_UP_TURNS = 12  # by then, games are ending and restarting in every turn


class _Learner:
    """Plays Bedlam among collectors. It offers a few cards, and never a match."""

    def __init__(self, games: int) -> None:
        self._env, self._rng = vector_env(BEDLAM, games), np.random.default_rng(1)
        self._observations, _ = self._env.reset(seed=1)
        self.seconds_in_steps = 0.0
        self.play(WARM_UP_TURNS)

    def play(self, turns: int) -> None:
        self.seconds_in_steps = 0.0
        for _ in range(turns * STEPS_PER_TURN):
            actions = self._choose()
            start = process_time()
            self._observations = self._env.step(actions)[0]
            self.seconds_in_steps += process_time() - start

    def _choose(self) -> NDArray[np.int64]:
        own_square = self._observations[:, 2 * KINDS : 3 * KINDS]
        counts = (self._rng.random(own_square.shape) < 0.4) & (own_square == 0)
        return np.column_stack([counts, self._rng.integers(PLAYERS, size=len(counts))])


def _chances(games: int, turns: int) -> Work:
    """Every step of some turns, with observations and restarts, but not the policy's own time."""
    learner = _Learner(games)
    chances = games * turns * CHANCES * PLAYERS
    return Work(lambda: learner.play(turns), chances, own_time=lambda: learner.seconds_in_steps)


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
        {**sizes, "peer": _by_processor_time(peers.open_spiel_playouts())}, rounds=7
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
            "millions of chances a second, 4,096 games": 1 / time["4,096"],
            "memory held: after 1,100 turns / after 100": _memory_growth(),
        },
    )
