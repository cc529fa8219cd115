"""The commands ``simulate`` and ``odds``."""

import io
import logging
import os
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

import attrs

from bedlam_rules.base import bad_setup, counted, listed, quote, require_extra
from bedlam_rules.cli.console import complain, progress_bar, say, say_json
from bedlam_rules.cli.options import (
    THEME_HELP,
    USUAL_PLAYERS,
    add_chances,
    add_json,
    add_level_and_bots,
    add_search_options,
    choose_players,
    choose_theme,
    set_command,
)
from bedlam_rules.cli.output import check_output, write_output
from bedlam_rules.cli.workers import workers
from bedlam_rules.core import Level, check_level, check_players, levels_of
from bedlam_rules.design import Estimate, Report, odds, plot, simulate
from bedlam_rules.design.advice import compare
from bedlam_rules.design.plots import fonts_for, plot_overview, shown_text
from bedlam_rules.design.statistics import worst_seat, worst_seat_by_chance
from bedlam_rules.display.lettering import table
from bedlam_rules.theme import Theme
from bedlam_rules.theme.phrases import isolated
from bedlam_rules.theme_files.discovery import as_path

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


@attrs.frozen
class _Run:
    """One simulation, of the several that a command can ask for."""

    source: str  # the theme as it was typed
    theme: Theme
    level: Level
    players: int


def declare_simulate(parser: ArgumentParser) -> None:
    set_command(
        parser,
        _run_simulate,
        "bedlam pandemonio --level advanced",
        "zoo.toml --players 2-6 --level both --games 10000 --plot zoo.png",
    )
    parser.add_argument("themes", metavar="THEME", nargs="+", help=THEME_HELP)
    about = "how many games to play (default: 1000)"
    parser.add_argument("--games", type=int, default=1000, metavar="N", help=about)
    add_search_options(parser, USUAL_PLAYERS)
    add_level_and_bots(parser, "both")
    add_chances(parser)
    parser.add_argument("--no-batch", action="store_true", help="play game by game, without NumPy")
    parser.add_argument("--plot", metavar="FILE", help="draw to a .png, .svg or .pdf file")
    add_json(parser)


def _run_simulate(arguments: Namespace) -> int:
    """Simulate each theme at each level and number of players, and set the results together."""
    runs = _plan(arguments)
    path = None if arguments.plot is None else _check_plot(as_path(arguments.plot))
    reports = _play(runs, arguments)
    is_overview = len(runs) > len(arguments.themes)
    try:  # so that neither the plot nor the figures are lost if the other cannot be written
        if arguments.json:
            pairs = zip(runs, reports, strict=True)
            data = [{"source": run.source, **report.to_data()} for run, report in pairs]
            say_json({"reports": data})
        elif is_overview:
            say(*overview(reports, _names(runs)))
        else:
            say(*side_by_side(reports, _names(runs)))
    finally:
        if path:
            _write_plot(path, reports, is_overview=is_overview)
    return 0


def _plan(arguments: Namespace) -> list[_Run]:
    themes = [choose_theme(typed) for typed in arguments.themes]
    counts = arguments.players or [choose_players(None, themes)]
    return [
        _Run(typed, theme, check_level(level, theme), check_players(theme, players))
        for typed, theme in zip(arguments.themes, themes, strict=True)
        for level in (levels_of(theme) if arguments.level == "both" else [arguments.level])
        for players in counts
    ]


def _play(runs: Sequence[_Run], arguments: Namespace) -> list[Report]:
    options = {name: getattr(arguments, name) for name in ("games", "seed", "bots", "chances")}
    options["batched"] = not arguments.no_batch and find_spec("numpy") is not None
    reports: list[Report] = []
    with workers(arguments.jobs) as executor, progress_bar("Playing") as show:

        def on_progress(done: int) -> None:
            show((len(reports) + done / arguments.games) / len(runs))

        options |= {"executor": executor, "on_progress": on_progress}
        for run in runs:
            report = simulate(run.theme, run.players, level=run.level, **options)
            reports.append(report)
    return reports


def _names(runs: Sequence[_Run]) -> list[str]:
    """Call each theme by its name. Two drafts may share one, and then go by what was typed."""
    names, sources = [run.theme.name for run in runs], [run.source for run in runs]
    return names if len(set(names)) == len(set(sources)) else sources


def _check_plot(path: Path) -> Path:
    if path.suffix.lower() not in _PLOT_SUFFIXES:
        raise bad_setup("plot", f"--plot needs a .png, .svg or .pdf file, not {quote(str(path))}")
    check_output(path, "simulate")
    require_extra("design", "plots need", "Matplotlib")
    return path


def _write_plot(path: Path, reports: Sequence[Report], *, is_overview: bool) -> None:
    os.environ.pop("MPLBACKEND", None)  # a file needs none, and a notebook's may not be installed
    from matplotlib import style

    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # chatter about weights
    if missing := fonts_for(shown_text(*reports))[1]:
        complain(f"warning: no installed font has {quote(missing)}, so the plot shows boxes there")
    picture = io.BytesIO()
    with warnings.catch_warnings(), style.context("default"):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # said once, above
        figure = plot_overview(reports) if is_overview else plot(*reports)
        figure.savefig(picture, format=path.suffix[1:].lower())
    write_output(path, picture.getvalue(), "simulate")


_NO_FINDINGS = "Nothing is significantly off."
_NO_FIGURE = "-"
_MANY_GAMES = 1 / 3  # of those played
_TINY = 0.1  # with two decimal places, less than this could read as 0


def side_by_side(reports: Sequence[Report], names: Sequence[str]) -> list[str]:
    """Give a table with a column for each report, then what is off, then how they differ."""
    first = reports[0]
    setup = f"{counted(first.games, 'game')} of {first.players} players at the {first.level} level"
    columns = [_column(report) for report in reports]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    findings = [
        f"{isolated(name)}: {finding}"
        for report, name in zip(reports, names, strict=True)
        for finding in _findings(report) or [_NO_FINDINGS]
    ]
    return [
        f"{setup}, {_played_by(first)}.",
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
        cells[f"wins by seat {seat}"] = _with_interval(by_seat.get(seat), ".1%")
    for bot in report.bots:
        cells[f"wins by each {bot} bot"] = _with_interval(report.wins_by_bot.get(bot), ".1%")
    cells["tied games"] = _with_interval(report.ties, ".1%")
    if report.level is Level.ADVANCED:
        cells["bonuses a game"] = _with_interval(report.bonuses, ".2f")
        cells["twists a game"] = _with_interval(report.twists, ".2f")
    cells["lead changes a game"] = _with_interval(report.lead_changes, ".2f")
    cells["stalled games"] = f"{report.stalled:,}"
    return cells


def _value(figure: Estimate | None, style: str) -> str:
    return _NO_FIGURE if figure is None else f"{figure.value:{style}}"


def _with_interval(figure: Estimate | None, style: str) -> str:
    if figure is None:
        return _NO_FIGURE
    if style == ".2f" and 0 < figure.high < _TINY:
        style = ".3f"
    return f"{figure.value:{style}} ({figure.low:{style}} to {figure.high:{style}})"


def declare_odds(parser: ArgumentParser) -> None:
    set_command(parser, _run_odds, "bedlam")
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_json(parser)


def _run_odds(arguments: Namespace) -> int:
    """Print the odds for each number of players that the theme allows."""
    theme = choose_theme(arguments.theme)
    allowed = range(theme.players.min, theme.players.max + 1)
    rows = {players: attrs.asdict(odds(theme, players)) for players in allowed}
    if arguments.json:
        exact = [
            {"players": players, **{case: str(chance) for case, chance in row.items()}}
            for players, row in rows.items()
        ]
        say_json({"theme": theme.name, "odds": exact})
        return 0
    if not theme.rules.advanced_level:
        say(f"{theme.name} has only the main level, at which every kind of hand is scored alike.")
        return 0
    needs = theme.rules.bonus_needs
    head = ["players", "no set", "set, no match", "set, too few matches", f"set, {needs} or more"]
    body = [[str(players), *map(_percent, row.values())] for players, row in rows.items()]
    say(f"{theme.name}: the chance of being dealt each kind of hand", "", *table([head, *body]))
    return 0


def _percent(chance: Fraction) -> str:
    if chance in {0, 1}:
        return "always" if chance else "never"
    if chance < Fraction(1, 200):
        return f"1 in {round(1 / chance):,}"
    return "over 99.9%" if chance > Fraction(999, 1000) else f"{float(chance):.1%}"
