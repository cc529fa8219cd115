"""How the bots fare against each other, and what each makes of the game."""

from typing import Any

from bedlam_rules.design import simulate
from benchmarks.inputs import BEDLAM
from benchmarks.rival import RivalBot
from benchmarks.timing import show


def bots() -> None:
    """Advanced Bedlam for 4: 20,000 games in batches, or 1,000 where the rival plays."""
    rows = []
    for one, others in (
        *(("collector", "novice"), ("tactician", "collector"), ("expert", "tactician")),
        *(("rival", "tactician"), ("expert", "rival")),
    ):
        batched = "rival" not in {one, others}
        seated: list[Any] = [RivalBot if it == "rival" else it for it in (one, *[others] * 3)]
        report = simulate(
            BEDLAM,
            4,
            games=20_000 if batched else 1000,
            level="advanced",
            bots=seated,
            batched=batched,
        )
        wins = report.wins_by_bot[report.bots[0]]
        rows.append([one, others, f"{wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%})"])
    show("Bots", ("one", "against three", "wins (95% interval)"), rows)

    rows = []
    for bot in ("novice", "collector", "tactician", "expert"):
        data: Any = simulate(
            BEDLAM, 4, games=20_000, level="advanced", bots=[bot], batched=True
        ).to_data()
        means = (f"{data[it]['value']:.1f}" for it in ("turns", "matches", "bonuses", "twists"))
        rows.append([bot, *means, f"{data['ties']['value']:.0%}", str(data["stalled"])])
    show(
        "Games among one kind of bot",
        ("four of", "turns", "matches a turn", "bonuses", "twists", "tied", "stalled"),
        rows,
    )
