"""How the bots fare against each other."""

from concurrent.futures import ProcessPoolExecutor

from bedlam_rules.design import simulate
from benchmarks.inputs import BEDLAM
from benchmarks.timing import show


def bots() -> None:
    """10,000 advanced games of Bedlam for each pairing, with two seats each."""
    rows = []
    with ProcessPoolExecutor() as pool:
        for pair in (("tactician", "collector"), ("collector", "random")):
            report = simulate(BEDLAM, 4, games=10_000, level="advanced", bots=pair, executor=pool)
            wins = [report.wins_by_bot[bot] for bot in pair]
            cells = (f"{it.value:.1%} ({it.low:.1%} to {it.high:.1%})" for it in wins)
            rows.append([" against ".join(pair), *cells])
    show("Bots", ("wins per seat (95% interval)", "first", "second"), rows)
