"""Batches against game by game and against OpenSpiel, and the tuner. All on one core."""

from functools import partial
from time import perf_counter

from bedlam_rules import Theme
from bedlam_rules.design import mean_minutes, simulate, tune, worst_seat
from benchmarks import peers
from benchmarks.inputs import BEDLAM
from benchmarks.timing import Work, figures, microseconds, show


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


def tuner() -> None:
    """Six pictures, for 2 to 6 players."""
    theme, rows = Theme.from_data({"name": "Six", "pictures": list("ABCDEF")}), []
    for minutes in (5, 10):
        start = perf_counter()
        found = tune(theme, range(2, 7), minutes=minutes)
        worst = (f"{max(map(worst_seat, it)):.1%}" for it in (found.before, found.after))
        length = mean_minutes(found.after)
        rows.append([str(minutes), f"{length:.1f}", *worst, f"{perf_counter() - start:.0f}"])
    show("The tuner", ("minutes asked", "found", "worst seat before", "after", "seconds"), rows)
