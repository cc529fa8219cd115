"""Simulation reports as text, side by side."""

from collections.abc import Sequence

from bedlam_rules.core import counted, listed
from bedlam_rules.design import Estimate, Report, compare
from bedlam_rules.display import table


def summary(reports: Sequence[Report], names: Sequence[str]) -> list[str]:
    """Give a table with a column for each report, then what is off, then how they differ."""
    first = reports[0]
    terms = f"{counted(first.games, 'game')} of {first.players} players at the {first.level} level"
    columns = [_figures(report) for report in reports]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    lines = [
        f"{terms}, seed {first.seed}, played by {listed(dict.fromkeys(first.bots))} bots.",
        "In brackets: the 95% confidence interval.",
        "",
        *table([["", *names], *rows]),
        "",
    ]
    for report, name in zip(reports, names, strict=True):
        findings = report.findings or ["Nothing is significantly off."]
        lines += [f"{name}: {finding}" for finding in findings]
    return [*lines, *compare(reports, names)]


def _figures(report: Report) -> dict[str, str]:
    seats = dict(enumerate(report.wins_by_seat))
    return {
        "chances a turn": str(report.chances),
        "turns": _show(report.turns, ".1f"),
        "minutes of swapping": _show(report.minutes, ".1f"),
        **{f"wins by seat {at}": _show(seats.get(at), ".1%") for at in range(report.players)},
        **{
            f"wins by each {bot} bot": _show(report.wins_by_bot.get(bot), ".1%")
            for bot in report.bots
        },
        "tied games": _show(report.ties, ".1%"),
        "bonuses a game": _show(report.bonuses, ".2f"),
        "twists a game": _show(report.twists, ".2f"),
        "lead changes a game": _show(report.lead_changes, ".2f"),
        "stalled games": f"{report.stalled:,}",
    }


def _show(figure: Estimate | None, style: str) -> str:
    if figure is None:
        return "-"
    return f"{figure.value:{style}} ({figure.low:{style}} to {figure.high:{style}})"
