"""``simulate`` and ``tune`` beside release 1.2.0, and what the tuner's forecast is worth."""

import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from unittest.mock import patch

from bedlam_rules import Theme, dump_theme
from bedlam_rules.design import simulate, tune
from bedlam_rules.design.statistics import worst_seat, worst_seat_by_chance
from bedlam_rules.design.tuning import search
from benchmarks.inputs import PARTY
from benchmarks.release import ROOT, importing_from, release
from benchmarks.timing import show


def _plain(pictures: int, fewest: int, most: int) -> Theme:
    tables = {"pictures": list("ABCDEFGHIJKL"[:pictures]), "players": {"min": fewest, "max": most}}
    return Theme.from_data({"name": "Plain", **tables})


_THEMES = {
    "six": _plain(6, 2, 6),
    "seven": _plain(7, 2, 5),
    "twelve": _plain(12, 6, 12),
    "party": PARTY,
}
_MINUTES = {"six": 10, "seven": 6, "twelve": 10, "party": None}


def commands() -> None:
    """Each command as it is typed, in a process of its own."""
    with TemporaryDirectory() as name, release() as earlier:
        folder = Path(name)

        def run(root: Path, line: str) -> tuple[float, str]:
            command, start = [sys.executable, "-m", "bedlam_rules", *line.split()], perf_counter()
            done = subprocess.run(
                command, cwd=folder, env=importing_from(root), capture_output=True, text=True
            )
            assert done.stdout, done.stderr
            return perf_counter() - start, done.stdout

        def row(line: str, seconds: float, old: float, result: str = "") -> list[str]:
            return [f"`{line}`", f"{seconds:.1f}", f"{seconds / old:.2f}", result]

        old = min(run(earlier, "simulate bedlam")[0] for _ in range(5))
        rows = [
            row(line, run(ROOT, line)[0], old)
            for line in ("simulate bedlam --no-advice", "simulate bedlam")
        ]
        for name, theme in _THEMES.items():
            without_format = dump_theme(theme).replace("format = 4\n", "")
            (folder / f"{name}.toml").write_text(without_format, encoding="utf-8")
            line = f"tune {name}.toml" + (f" --minutes {_MINUTES[name]}" if _MINUTES[name] else "")
            old, _ = run(earlier, f"{line} -o old-{name}.toml")
            seconds, said = run(ROOT, f"{line} -o new-{name}.toml")
            rows.append(
                row(line, seconds, old, said.partition("shown to be ")[2].partition(" of")[0])
            )
    show("Balancing", ["command", "seconds", "as a multiple of 1.2.0's", "lanes"], rows)


_SEEDS, _FRESH_GAMES = range(4), 8000  # for each opponent
_NO_FORECAST: dict[str, Any] = {
    "_SHARE_TO_WATCH": 1e-9,
    "_SHARE_TO_DRAW": 1e-9,
    "_TRIES_A_CHOICE": 0,
}
# The present board is given up and hardly judged, since only the search is of interest.
_NO_JUDGING: dict[str, Any] = {
    "_is_better": lambda *_: True,
    "_GAMES_TO_JUDGE": 10,
    "_GAMES_TO_PROVE": 10,
}


def forecast(*names: str) -> None:
    """The same search from random patterns, with the forecast's work given to the rounds."""
    rows = []
    for name in names or _THEMES:
        theme, cells = _THEMES[name], []
        numbers = range(max(theme.players.min, theme.players.max - 3), theme.players.max)
        for variant in (nullcontext(), patch.multiple(search, **_NO_FORECAST)):
            with variant, patch.multiple("bedlam_rules.design.tuning.tuner", **_NO_JUDGING):
                boards = [tune(theme, minutes=_MINUTES[name], seed=seed).theme for seed in _SEEDS]
            fresh = [
                [
                    simulate(
                        board, players, games=_FRESH_GAMES * (players - 1), seed=99, batched=True
                    )
                    for players in numbers
                ]
                for board in boards
            ]
            worst = [max(map(worst_seat, reports)) for reports in fresh]
            cells.append(f"{fmean(worst):.1%} ± {stdev(worst) / len(worst) ** 0.5:.1%}")
        rows.append([name, *cells, f"{max(map(worst_seat_by_chance, fresh[0])):.1%}"])
    show("The forecast", ["theme", "worst lane with it", "without it", "by chance"], rows)
