"""Batches against game by game and against OpenSpiel, on one core."""

from functools import partial

from bedlam_rules.design import simulate
from benchmarks import peers
from benchmarks.inputs import BEDLAM
from benchmarks.timing import Work, a_second, figures, microseconds, show


def batches() -> None:
    """Advanced Bedlam for 4. Game by game, a game costs the same however many there are."""
    games = partial(simulate, BEDLAM, 4, level="advanced")
    collectors = partial(games, games=20_000, bots=["collector"], batched=True)
    chances = sum(4 * 10 * turns * count for turns, count in collectors().lengths.items())
    playouts = peers.open_spiel_playouts()
    whole_games = {
        "game by game": Work(partial(games, games=400), 400),
        "1,000 in a batch": Work(partial(games, games=1000, batched=True), 1000),
        "20,000 in a batch": Work(partial(games, games=20_000, batched=True), 20_000),
        "OpenSpiel's playouts": Work(playouts.run, peers.PLAYOUTS),
    }
    time = microseconds(whole_games | {"chance": Work(collectors, chances)}, rounds=5)
    show("Batches", ("games", "a second"), [[name, a_second(time[name])] for name in whole_games])
    peers_step = time["OpenSpiel's playouts"] * peers.PLAYOUTS / playouts.operations
    ratio = time["chance"] / peers_step
    figures("A chance", {"a collector's chance / a step of OpenSpiel's playouts": ratio})
