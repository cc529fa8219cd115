"""Batches against game by game and against OpenSpiel, and the tuner. All on one core."""

from functools import partial
from time import process_time

from bedlam_rules import Theme
from bedlam_rules.design import simulate, tune
from bedlam_rules.design.statistics import worst_seat, worst_seat_by_chance
from bedlam_rules.design.tuning.aim import mean_minutes
from benchmarks import peers
from benchmarks.inputs import BEDLAM, PARTY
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
    """Six pictures for 2 to 6 players, and a party edition for 8 to 12."""
    six = Theme.from_data({"name": "Six", "pictures": list("ABCDEF")})
    jobs = [(six, range(2, 7), 5), (six, range(2, 7), 10), (PARTY, range(8, 13), None)]
    rows = []
    for theme, players, minutes in jobs:
        start = process_time()
        found = tune(theme, players, minutes=minutes)
        seconds = process_time() - start
        worst = (f"{max(map(worst_seat, it)):.1%}" for it in (found.before, found.after))
        by_chance = f"{max(map(worst_seat_by_chance, found.after)):.1%}"
        lengths = [str(minutes or "-"), f"{mean_minutes(found.after):.1f}"]
        rows.append([theme.name, *lengths, *worst, by_chance, found.verdict, f"{seconds:.0f}"])
    head = ["theme", "minutes asked", "found", "worst seat before", "after", "by chance"]
    show("The tuner", [*head, "verdict", "CPU seconds"], rows)
