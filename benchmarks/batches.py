"""Batches against game by game and against OpenSpiel, on one core."""

from functools import partial

from bedlam_rules.design import simulate
from benchmarks import peers
from benchmarks.inputs import BEDLAM
from benchmarks.timing import Work, figures, microseconds


def batches() -> None:
    """Advanced Bedlam for 4. Game by game, a game costs the same however many there are."""
    games = partial(simulate, BEDLAM, 4, level="advanced")
    collectors = partial(games, games=20_000, bots=["collector"], batched=True)
    chances = sum(4 * 10 * turns * count for turns, count in collectors().lengths.items())
    works = {
        "slow": Work(partial(games, games=400), 400),
        **{f"{it:,}": Work(partial(games, games=it, batched=True), it) for it in (1000, 20_000)},
        "chance": Work(collectors, chances),
        "peer": peers.open_spiel_playouts(),
    }
    time = microseconds(works, rounds=5)
    figures(
        "Batches",
        {
            **{
                f"games a second, {it} batched / game by game": time["slow"] / time[it]
                for it in ("1,000", "20,000")
            },
            "thousands of games a second, 20,000 batched": 1000 / time["20,000"],
            "a collector's chance / a step of OpenSpiel's playouts": time["chance"] / time["peer"],
        },
    )
