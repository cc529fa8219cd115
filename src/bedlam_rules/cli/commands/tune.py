"""``bedlam-rules tune``."""

import os
from argparse import Namespace

from bedlam_rules.cli.console import CommandError, require_extra, say
from bedlam_rules.cli.output_files import check_destination, write_whole
from bedlam_rules.cli.progress import progress_bar
from bedlam_rules.cli.report_tables import before_and_after
from bedlam_rules.cli.theme_lookup import choose_theme
from bedlam_rules.cli.workers import workers
from bedlam_rules.design import tune
from bedlam_rules.theme_files import as_path, dump_theme


def run(arguments: Namespace) -> int:
    """Search for a fair board, and write the best that was found as a whole theme."""
    theme, path = choose_theme(arguments.theme), as_path(arguments.output)
    check_destination(path)
    if os.path.lexists(path):
        raise CommandError(f"{path} already exists, and is untouched; choose another name")
    require_extra("NumPy", "tuning needs")
    most = max(min(theme.players.max, len(theme.pictures)), theme.players.min)
    players = arguments.players or range(theme.players.min, most + 1)
    options = {name: vars(arguments)[name] for name in ("level", "minutes", "bots", "seed")}
    with workers(arguments.jobs) as executor, progress_bar("Tuning") as show:
        tuning = tune(theme, players, executor=executor, on_progress=show, **options)
    try:  # so that the figures are not lost if the file cannot be written
        write_whole(path, dump_theme(tuning.theme).encode(), replace=False)
    finally:
        say(*before_and_after(tuning), "")
    if tuning.met:
        say(f"Wrote {path}. It meets the aim.")
    else:
        say(
            f"Wrote {path}, the best that was found, but it does not meet the aim.",
            *tuning.shortfalls,
        )
    return 0 if tuning.met else 1
