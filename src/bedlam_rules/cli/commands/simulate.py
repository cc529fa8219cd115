"""``bedlam-rules simulate``."""

import io
import logging
import warnings
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from bedlam_rules.cli.console import CommandError, complain, say, say_json
from bedlam_rules.cli.output_files import check_destination, write_whole
from bedlam_rules.cli.progress import progress_bar
from bedlam_rules.cli.report_tables import summary
from bedlam_rules.cli.theme_lookup import choose_players, choose_theme
from bedlam_rules.cli.workers import workers
from bedlam_rules.core import bad_setup, check_players, quote
from bedlam_rules.design import Report, fonts_for, plot, require_matplotlib, shown_text, simulate

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def run(arguments: Namespace) -> int:
    """Simulate each theme on the same terms, and set the results side by side."""
    themes = [choose_theme(typed) for typed in arguments.themes]
    players = choose_players(arguments.players, themes)
    for theme in themes:
        check_players(theme, players)
    if arguments.plot is not None:
        _check_plot(Path(arguments.plot))

    options = {
        name: vars(arguments)[name] for name in ("games", "seed", "level", "bots", "chances")
    }
    reports: list[Report] = []
    with workers(arguments.jobs) as executor, progress_bar("Playing") as show:

        def on_progress(done: int) -> None:
            show((len(reports) + done / arguments.games) / len(themes))

        for theme in themes:
            report = simulate(theme, players, executor=executor, on_progress=on_progress, **options)
            reports.append(report)

    try:  # so that neither the plot nor the figures are lost if the other cannot be written
        if arguments.json:
            pairs = zip(arguments.themes, reports, strict=True)
            say_json({"reports": [{"source": typed, **it.to_data()} for typed, it in pairs]})
        else:
            names = [theme.name for theme in themes]
            say(*summary(reports, names if len(set(names)) == len(names) else arguments.themes))
    finally:
        if arguments.plot is not None:
            _write_plot(Path(arguments.plot), reports)
    return 0


def _check_plot(path: Path) -> None:
    if path.suffix.lower() not in _PLOT_SUFFIXES:
        raise bad_setup("plot", f"--plot needs a .png, .svg or .pdf file, not {quote(str(path))}")
    check_destination(path)
    try:
        require_matplotlib()
    except ModuleNotFoundError as error:
        raise CommandError(str(error)) from None


def _write_plot(path: Path, reports: Sequence[Report]) -> None:
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # chatter about weights
    if missing := fonts_for(shown_text(*reports))[1]:
        complain(f"warning: no installed font has {quote(missing)}, so the plot shows boxes there")
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # said once, above
        plot(*reports).savefig(picture, format=path.suffix[1:].lower())
    write_whole(path, picture.getvalue())
