"""The commands ``simulate`` and ``odds``."""

import io
import logging
import os
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

import attrs

from bedlam_rules.base import (
    bad_setup,
    check_number,
    check_seed,
    quote,
    require_extra,
)
from bedlam_rules.cli.console import complain, progress_bar, say, say_at_once, say_json
from bedlam_rules.cli.options import (
    BOTH_TABLES,
    THEME_HELP,
    add_bots,
    add_json,
    add_level,
    add_search_options,
    choose_theme,
    set_command,
)
from bedlam_rules.cli.output import check_output, write_output
from bedlam_rules.cli.survey_text import told
from bedlam_rules.cli.workers import workers
from bedlam_rules.core import check_level, check_players, levels_of
from bedlam_rules.design import odds
from bedlam_rules.design.advice import Advice, advise
from bedlam_rules.design.faults import FAULTS
from bedlam_rules.design.plots import fonts_for, plot_surveys, shown_text
from bedlam_rules.design.simulation import MOST_GAMES
from bedlam_rules.design.survey import (
    USUAL_GAMES,
    Case,
    Simulator,
    Survey,
    cases_of,
    choose_tables,
    showing,
)
from bedlam_rules.display.lettering import table
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import every_number
from bedlam_rules.theme_files.discovery import as_path

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def declare_simulate(parser: ArgumentParser) -> None:
    set_command(
        parser,
        _run_simulate,
        "zoo.toml",
        "zoo.toml new-zoo.toml",
        "bedlam --players 4 --level advanced --games 10000 --plot bedlam.png",
    )
    about = f"{THEME_HELP}; several are compared"
    parser.add_argument("themes", metavar="THEME", nargs="+", help=about)
    about = f"the games to play for each figure (default: {USUAL_GAMES}, or more if in doubt)"
    parser.add_argument("--games", type=int, metavar="N", help=about)
    add_search_options(parser, "all that are allowed")
    add_level(parser, "both")
    add_bots(parser, BOTH_TABLES)
    parser.add_argument("--no-advice", action="store_true", help="try no changes to the rules")
    parser.add_argument("--no-batch", action="store_true", help="play game by game, without NumPy")
    parser.add_argument("--plot", metavar="FILE", help="draw to a .png, .svg or .pdf file")
    add_json(parser)


@attrs.frozen
class _Draft:
    """A theme, and the ways in which it is to be played."""

    source: str  # as it was typed
    theme: Theme
    asked: list[Case]
    whole: list[Case]  # with every number of players, for trying advice


def _run_simulate(arguments: Namespace) -> int:
    """Play each theme, and say what is wrong. Then compare them, or try advice on a single one."""
    drafts = [_draft(typed, arguments) for typed in dict.fromkeys(arguments.themes)]
    check_seed(arguments.seed)
    if arguments.games is not None:
        check_number("games", arguments.games, 1, MOST_GAMES)
    path = None if arguments.plot is None else _check_plot(as_path(arguments.plot))
    who = drafts[0].asked[0].table
    batched = not arguments.no_batch and find_spec("numpy") is not None and who.can_be_batched
    with workers(arguments.jobs) as executor:
        simulators = [Simulator(arguments.seed, batched, executor) for _ in drafts]
        surveys = _play(drafts, simulators, arguments.games)
        named = dict(zip(_names(drafts), surveys, strict=True))
        try:  # so that neither the plot nor the figures are lost if the other cannot be written
            if not arguments.json:
                say_at_once(*told(named))
            is_advised = len(drafts) == 1 and not (arguments.no_advice or who.has_own_bots)
            advice = _try_advice(drafts[0], surveys[0], simulators[0]) if is_advised else []
            if arguments.json:
                say_json(_as_data(drafts, surveys, advice))
            elif advice:
                say("", _ADVICE)
                for each in advice:
                    say(f"- {each.text}", *(f"  {length}" for length in each.lengths))
        finally:
            if path:
                _write_plot(path, named)
    return 0


_ADVICE = "Advice, which was tried with every number of players:"


def _draft(typed: str, arguments: Namespace) -> _Draft:
    theme = choose_theme(typed)
    levels = (
        levels_of(theme) if arguments.level == "both" else [check_level(arguments.level, theme)]
    )
    numbers = [
        check_players(theme, players) for players in arguments.players or every_number(theme)
    ]
    whole = cases_of(
        levels, choose_tables(theme, arguments.bots, arguments.chances), every_number(theme)
    )
    return _Draft(typed, theme, [case for case in whole if case.players in numbers], whole)


def _play(
    drafts: Sequence[_Draft], simulators: Sequence[Simulator], games: int | None
) -> list[Survey]:
    surveys: list[Survey] = []
    with progress_bar("Playing") as show:

        def on_progress(done: float) -> None:
            show((len(surveys) + done) / len(drafts))

        for draft, simulator in zip(drafts, simulators, strict=True):
            surveys.append(simulator.survey(draft.theme, draft.asked, games, on_progress))
    return surveys


def _try_advice(draft: _Draft, survey: Survey, simulator: Simulator) -> list[Advice]:
    if not any(showing(fault, survey) for fault in FAULTS):
        return []
    with progress_bar("Trying advice") as show:
        return list(advise(draft.theme, draft.whole, survey, simulator, show))


def _as_data(
    drafts: Sequence[_Draft], surveys: Sequence[Survey], advice: Sequence[Advice]
) -> dict[str, object]:
    reports = [
        {"source": draft.source, "table": case.table.name, **report.to_data()}
        for draft, survey in zip(drafts, surveys, strict=True)
        for case, report in survey.items()
    ]
    return {"reports": reports, "advice": list(map(attrs.asdict, advice))}


def _names(drafts: Sequence[_Draft]) -> list[str]:
    """Call each theme by its name. Two drafts may share one, and then go by what was typed."""
    names = [draft.theme.name for draft in drafts]
    return names if len(set(names)) == len(names) else [draft.source for draft in drafts]


def _check_plot(path: Path) -> Path:
    if path.suffix.lower() not in _PLOT_SUFFIXES:
        raise bad_setup("plot", f"--plot needs a .png, .svg or .pdf file, not {quote(str(path))}")
    check_output(path, "simulate")
    require_extra("design", "plots need", "Matplotlib")
    return path


def _write_plot(path: Path, surveys: Mapping[str, Survey]) -> None:
    os.environ.pop("MPLBACKEND", None)  # a file needs none, and a notebook's may not be installed
    from matplotlib import style

    reports = [report for survey in surveys.values() for report in survey.values()]
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # chatter about weights
    if missing := fonts_for(shown_text(*reports) + "".join(surveys))[1]:
        complain(f"warning: no installed font has {quote(missing)}, so the plot shows boxes there")
    picture = io.BytesIO()
    with warnings.catch_warnings(), style.context("default"):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # said once, above
        figure = plot_surveys(surveys)
        figure.savefig(picture, format=path.suffix[1:].lower())
    write_output(path, picture.getvalue(), "simulate")


def declare_odds(parser: ArgumentParser) -> None:
    set_command(parser, _run_odds, "bedlam")
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_json(parser)


def _run_odds(arguments: Namespace) -> int:
    """Print the odds for each number of players that the theme allows."""
    theme = choose_theme(arguments.theme)
    rows = {players: attrs.asdict(odds(theme, players)) for players in every_number(theme)}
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
