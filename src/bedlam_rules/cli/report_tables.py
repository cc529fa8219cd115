"""Simulation reports as text."""

from collections.abc import Sequence

from bedlam_rules.base import counted, listed
from bedlam_rules.core import Level
from bedlam_rules.design import Estimate, Report, compare, worst_seat
from bedlam_rules.display import table
from bedlam_rules.theme import isolated


def side_by_side(reports: Sequence[Report], names: Sequence[str]) -> list[str]:
    """Give a table with a column for each report, then what is off, then how they differ."""
    first = reports[0]
    terms = f"{counted(first.games, 'game')} of {first.players} players at the {first.level} level"
    columns = [_figures(report) for report in reports]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    return [
        f"{terms}, {_played_by(first)}.",
        "In brackets: the 95% confidence interval.",
        *["", *table([["", *map(isolated, names)], *rows]), ""],
        *_findings(reports, names),
        *compare(reports, names),
    ]


def overview(reports: Sequence[Report], names: Sequence[str]) -> list[str]:
    """Give a table with a row for each report, then what is off."""
    rows = [
        {
            **({"theme": isolated(name)} if len(set(names)) > 1 else {}),
            "level": str(it.level),
            "players": str(it.players),
            "turns": _value(it.turns, ".1f"),
            "minutes": _value(it.minutes, ".1f"),
            "matches": _value(it.matches, ".2f"),
            "tied": _value(it.ties, ".0%"),
            "worst seat": _worst(it),
            **(
                {
                    name: _value(getattr(it, name) if it.level is Level.ADVANCED else None, ".2f")
                    for name in ("bonuses", "twists")
                }
                if any(other.level is Level.ADVANCED for other in reports)
                else {}
            ),
            "stalled": f"{it.stalled:,}",
        }
        for it, name in zip(reports, names, strict=True)
    ]
    labels = [
        f"{name}, {it.level}, {it.players} players" for it, name in zip(reports, names, strict=True)
    ]
    flagged = [(it, label) for it, label in zip(reports, labels, strict=True) if it.findings]
    return [
        f"{counted(reports[0].games, 'game')} a row, {_played_by(reports[0])}.",
        "The worst seat is how far one is off a fair share, by chance or not. Matches are a turn.",
        *["", *table([list(rows[0]), *(list(row.values()) for row in rows)]), ""],
        *(_findings(*zip(*flagged, strict=True)) if flagged else ["Nothing is significantly off."]),
    ]


def _played_by(report: Report) -> str:
    how = "in batches" if report.batched else "one by one"
    return f"seed {report.seed}, played {how} by {listed(dict.fromkeys(report.bots))} bots"


def _findings(reports: Sequence[Report], names: Sequence[str]) -> list[str]:
    return [
        f"{isolated(name)}: {finding}"
        for report, name in zip(reports, names, strict=True)
        for finding in report.findings or ["Nothing is significantly off."]
    ]


def _figures(report: Report) -> dict[str, str]:
    seats = dict(enumerate(report.wins_by_seat))
    advanced = {"bonuses a game": report.bonuses, "twists a game": report.twists}
    return {
        "chances a turn": str(report.chances),
        "turns": _show(report.turns, ".1f"),
        "minutes of swapping": _show(report.minutes, ".1f"),
        "matches a turn": _show(report.matches, ".2f"),
        **{f"wins by seat {at}": _show(seats.get(at), ".1%") for at in range(report.players)},
        **{
            f"wins by each {bot} bot": _show(report.wins_by_bot.get(bot), ".1%")
            for bot in report.bots
        },
        "tied games": _show(report.ties, ".1%"),
        **{
            label: _show(it, ".2f")
            for label, it in advanced.items()
            if report.level is Level.ADVANCED
        },
        "lead changes a game": _show(report.lead_changes, ".2f"),
        "stalled games": f"{report.stalled:,}",
    }


def _worst(report: Report) -> str:
    return f"{worst_seat(report):.1%}" if report.turns else "-"


def _value(figure: Estimate | None, style: str) -> str:
    return "-" if figure is None else f"{figure.value:{style}}"


def _show(figure: Estimate | None, style: str) -> str:
    if figure is None:
        return "-"
    style = ".3f" if style == ".2f" and 0 < figure.high < 0.1 else style  # or it would read as 0
    return f"{figure.value:{style}} ({figure.low:{style}} to {figure.high:{style}})"
