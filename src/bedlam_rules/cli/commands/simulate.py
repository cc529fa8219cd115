"""``bedlam-rules simulate``."""

import io
import logging
import os
import warnings
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import attrs

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.cli.console import complain, require_extra, say, say_json
from bedlam_rules.cli.output_files import check_destination, write_whole
from bedlam_rules.cli.progress import progress_bar
from bedlam_rules.cli.report_tables import overview, side_by_side
from bedlam_rules.cli.theme_lookup import choose_players, choose_theme
from bedlam_rules.cli.workers import workers
from bedlam_rules.core import Level, check_level, check_players, levels_of
from bedlam_rules.design import Report, fonts_for, plot, plot_overview, shown_text, simulate
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files import as_path

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


@attrs.frozen
class _Run:
    """One simulation, of the several that a command can ask for."""

    source: str  # the theme as it was typed
    theme: Theme
    level: Level
    players: int


def run(arguments: Namespace) -> int:
    """Simulate each theme at each level and number of players, and set the results together."""
    runs = _plan(arguments)
    path = None if arguments.plot is None else _check_plot(as_path(arguments.plot))
    reports = _play(runs, arguments)
    is_overview = len(runs) > len(arguments.themes)
    try:  # so that neither the plot nor the figures are lost if the other cannot be written
        if arguments.json:
            pairs = zip(runs, reports, strict=True)
            data = [{"source": it.source, **report.to_data()} for it, report in pairs]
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
        for it in runs:
            report = simulate(it.theme, it.players, level=it.level, **options)
            reports.append(report)
    return reports


def _names(runs: Sequence[_Run]) -> list[str]:
    """Call each theme by its name. Two drafts may share one, and then go by what was typed."""
    names, sources = [it.theme.name for it in runs], [it.source for it in runs]
    return names if len(set(names)) == len(set(sources)) else sources


def _check_plot(path: Path) -> Path:
    if path.suffix.lower() not in _PLOT_SUFFIXES:
        raise bad_setup("plot", f"--plot needs a .png, .svg or .pdf file, not {quote(str(path))}")
    check_destination(path)
    require_extra("Matplotlib", "plots need")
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
    write_whole(path, picture.getvalue())
