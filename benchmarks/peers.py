"""One checked step of each peer, over the positions of seeded random games."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean
from time import perf_counter
from typing import Any

import chess
import pyspiel
from pettingzoo.classic import texas_holdem_v4

from benchmarks.timing import Work

PLAYOUTS = 5000


def open_spiel_child() -> Work:
    """``child()`` on hearts, at every position: the deal's chance nodes, which are cheap, too."""
    rng, game, positions = Random(1), pyspiel.load_game("hearts"), []
    for _ in range(40):
        state = game.new_initial_state()
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())
            positions.append((state, action))
            state = state.child(action)

    def run() -> None:
        for state, action in positions:
            state.child(action)

    return Work(run, len(positions))


def python_chess_move() -> Work:
    """``is_legal``, ``copy(stack=False)`` and ``push``."""
    rng, positions = Random(1), []
    for _ in range(10):
        board = chess.Board()
        while not board.is_game_over():
            move = rng.choice(list(board.legal_moves))
            positions.append((board.copy(stack=False), move))
            board.push(move)

    def run() -> None:
        for board, move in positions:
            if board.is_legal(move):
                board.copy(stack=False).push(move)

    return Work(run, len(positions))


def open_spiel_playouts() -> Work:
    """Whole games of hearts between uniform random bots, all in C++."""
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def run() -> int:
        steps = 0
        for seed in range(PLAYOUTS):
            pyspiel.evaluate_bots(state := game.new_initial_state(), bots, seed)
            steps += state.move_number()
        return steps

    return Work(run, run())


def replay_episodes(table: Any, episodes: Iterable[tuple[int, Sequence[int]]]) -> None:
    """Take the actions of seeded episodes in a PettingZoo environment, observing before each."""
    for seed, actions in episodes:
        table.reset(seed=seed)
        for action in actions:
            table.last()
            table.step(action)


def texas_holdem_step() -> Work:
    """An observation and a step, in random hands. The time to reset between them is left out."""
    table, rng = texas_holdem_v4.env(), Random(1)
    spent: list[float] = []

    def run() -> None:
        spent.clear()
        for _ in range(100):
            table.reset()
            while not any(table.terminations.values()):
                action = rng.choice(
                    table.observe(table.agent_selection)["action_mask"].nonzero()[0]
                )
                start = perf_counter()
                table.last()
                table.step(action)
                spent.append(perf_counter() - start)

    return Work(run, 1, own_time=lambda: fmean(spent))
