"""One checked step of each peer, over the positions of seeded random games."""

from random import Random

import chess
import pyspiel

from benchmarks.timing import Work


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
