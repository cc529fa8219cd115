"""Simulation reports as text."""

from collections.abc import Sequence

from bedlam_rules.base import counted, listed
from bedlam_rules.core import Level
from bedlam_rules.design import Estimate, Report, compare, worst_seat, worst_seat_by_chance
from bedlam_rules.display import table
from bedlam_rules.theme import isolated

_NO_FINDINGS = "Nothing is significantly off."
_NO_FIGURE = "-"
_MANY_GAMES = 1 / 3  # of those played
_TINY = 0.1  # with two decimal places, less than this could read as 0


def side_by_side(reports: Sequence[Report], names: Sequence[str]) -> list[str]:
    """Give a table with a column for each report, then what is off, then how they differ."""
    first = reports[0]
    terms = f"{counted(first.games, 'game')} of {first.players} players at the {first.level} level"
    columns = [_column(report) for report in reports]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    findings = [
        f"{isolated(name)}: {finding}"
        for report, name in zip(reports, names, strict=True)
        for finding in _findings(report) or [_NO_FINDINGS]
    ]
    return [
        f"{terms}, {_played_by(first)}.",
        "In brackets: the 95% confidence interval.",
        "",
        *table([["", *map(isolated, names)], *rows]),
        "",
        *findings,
        *compare(reports, names),
    ]


def overview(reports: Sequence[Report], names: Sequence[str]) -> list[str]:
    """Give a table with a row for each report, then what is off."""
    rows = [_row(report, name) for report, name in zip(reports, names, strict=True)]
    unneeded = set()
    if len(set(names)) == 1:
        unneeded.add("theme")
    if all(report.level is Level.MAIN for report in reports):
        unneeded.update(["bonuses", "twists"])
    headings = [heading for heading in rows[0] if heading not in unneeded]
    findings = [
        f"{isolated(f'{name}, {report.level}, {report.players} players')}: {finding}"
        for report, name in zip(reports, names, strict=True)
        for finding in [*_findings(report), *_doubts_about_seats(report)]
    ]
    return [
        f"{counted(reports[0].games, 'game')} a row, {_played_by(reports[0])}.",
        "Matches: the average for one player in one turn.",
        "Worst seat: 10% means that some seat wins a tenth more or less often than it should.",
        "By chance: luck alone can put the worst seat of a fair board this far off.",
        "",
        *table([headings, *([row[heading] for heading in headings] for row in rows)]),
        "",
        *(findings or [_NO_FINDINGS]),
    ]


def _findings(report: Report) -> list[str]:
    """Add a word on the turn limit. It is no fault in itself, since a designer may mean it."""
    limit = report.theme.rules.turn_limit
    cut_short = report.lengths.get(limit, 0) / report.games if limit else 0
    if cut_short <= _MANY_GAMES:
        return list(report.findings)
    return [
        *report.findings,
        f"{cut_short:.0%} of games last until the turn_limit, which is turn {limit}. "
        "If they should end with a race home, try shorter lanes or a higher limit.",
    ]


def _doubts_about_seats(report: Report) -> list[str]:
    """Explain a worst seat that is past its "by chance" figure, when nothing else is said."""
    if report.findings or not report.wins_by_seat:
        return []
    if worst_seat(report) <= worst_seat_by_chance(report):
        return []
    return [
        "The worst seat is further off than luck usually puts it, but too little to call it "
        "unfair. More --games would show its true size."
    ]


def _played_by(report: Report) -> str:
    how = "in batches" if report.batched else "one by one"
    return f"seed {report.seed}, played {how} by {listed(dict.fromkeys(report.bots))} bots"


def _row(report: Report, name: str) -> dict[str, str]:
    is_advanced, has_wins = report.level is Level.ADVANCED, bool(report.wins_by_seat)
    return {
        "theme": isolated(name),
        "level": str(report.level),
        "players": str(report.players),
        "turns": _value(report.turns, ".1f"),
        "minutes": _value(report.minutes, ".1f"),
        "matches": _value(report.matches, ".2f"),
        "tied": _value(report.ties, ".0%"),
        "worst seat": f"{worst_seat(report):.1%}" if has_wins else _NO_FIGURE,
        "by chance": f"{worst_seat_by_chance(report):.1%}" if has_wins else _NO_FIGURE,
        "bonuses": _value(report.bonuses, ".2f") if is_advanced else _NO_FIGURE,
        "twists": _value(report.twists, ".2f") if is_advanced else _NO_FIGURE,
        "stalled": f"{report.stalled:,}",
    }


def _column(report: Report) -> dict[str, str]:
    cells = {
        "chances a turn": str(report.chances),
        "turns": _with_interval(report.turns, ".1f"),
        "minutes of swapping": _with_interval(report.minutes, ".1f"),
        "matches a turn": _with_interval(report.matches, ".2f"),
    }
    by_seat = dict(enumerate(report.wins_by_seat))  # which is empty if no game finished
    for seat in range(report.players):
        cells[f"wins by seat {seat}"] = _wins(by_seat.get(seat), report)
    for bot in report.bots:
        cells[f"wins by each {bot} bot"] = _wins(report.wins_by_bot.get(bot), report)
    cells["tied games"] = _with_interval(report.ties, ".1%")
    if report.level is Level.ADVANCED:
        cells["bonuses a game"] = _with_interval(report.bonuses, ".2f")
        cells["twists a game"] = _with_interval(report.twists, ".2f")
    cells["lead changes a game"] = _with_interval(report.lead_changes, ".2f")
    cells["stalled games"] = f"{report.stalled:,}"
    return cells


def _wins(wins: Estimate | None, report: Report) -> str:
    cell = _with_interval(wins, ".1%")
    if wins and report.stalled:
        return f"{cell}, leaving out {counted(report.stalled, 'game')}"
    return cell


def _value(figure: Estimate | None, style: str) -> str:
    return _NO_FIGURE if figure is None else f"{figure.value:{style}}"


def _with_interval(figure: Estimate | None, style: str) -> str:
    if figure is None:
        return _NO_FIGURE
    if style == ".2f" and 0 < figure.high < _TINY:
        style = ".3f"
    return f"{figure.value:{style}} ({figure.low:{style}} to {figure.high:{style}})"
