"""``bedlam-rules tune``."""

import os
from argparse import Namespace
from pathlib import Path

from bedlam_rules.cli.art_copy import art_to_keep, copy_art
from bedlam_rules.cli.console import CommandError, require_extra, say
from bedlam_rules.cli.output_files import check_destination, write_whole
from bedlam_rules.cli.progress import progress_bar
from bedlam_rules.cli.theme_lookup import theme_path
from bedlam_rules.cli.tuning_text import before_and_after, verdict
from bedlam_rules.cli.workers import workers
from bedlam_rules.design import Tuning, tune
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files import as_path, dump_theme, folders, read_found, real_path

_OPTIONS = ("level", "minutes", "bots", "chances", "effort", "seed")


def run(arguments: Namespace) -> int:
    """Search for a fair board, and write the best that was found."""
    source = theme_path(arguments.theme)
    theme = read_found(source)
    if arguments.in_place:
        tuning = _tune_in_place(arguments, theme, source)
    else:
        tuning = _tune_to_a_new_file(arguments, theme, source)
    say("", *verdict(tuning, arguments.minutes))
    return 0 if tuning.met else 1


def _tune_to_a_new_file(arguments: Namespace, theme: Theme, source: Path) -> Tuning:
    path = as_path(arguments.output)
    check_destination(path)
    if os.path.lexists(path):
        is_source = real_path(path) == real_path(source)
        fix = "to change its board, use --in-place" if is_source else "choose another name"
        raise CommandError(f"{path} already exists, and is untouched; {fix}")
    art = art_to_keep(source)
    tuning = _tune(arguments, theme)
    try:  # so that neither the file nor the figures are lost if the other cannot be written
        write_whole(path, dump_theme(tuning.theme).encode(), replace=False)
    finally:
        say(*before_and_after(tuning))
    say(f"Wrote {path}.")
    copy_art(art, tuning.theme, path)
    return tuning


def _tune_in_place(arguments: Namespace, theme: Theme, path: Path) -> Tuning:
    _check_own_file(arguments.theme, path)
    require_extra("tomlkit", "--in-place needs")
    from bedlam_rules.cli.board_in_place import file_with_board, write_board

    file_with_board(path, theme)  # if this is going to fail, let it fail before the search
    tuning = _tune(arguments, theme)
    is_changed = tuning.theme != theme
    try:
        if is_changed:
            if read_found(path) != theme:
                raise CommandError(f"{path} was edited meanwhile, so it is untouched; tune again")
            write_board(path, tuning.theme)
    finally:
        say(*before_and_after(tuning))
    say(f"Changed the board in {path}." if is_changed else f"{path} is untouched.")
    return tuning


def _check_own_file(typed: str, path: Path) -> None:
    *own_folders, _shipped = map(real_path, folders(Path()))
    is_named_as_a_file = str(path) == str(as_path(typed))
    if not (is_named_as_a_file or real_path(path.parent) in own_folders):
        raise CommandError(
            f"{typed} is an installed theme, which --in-place does not change; "
            "write a copy with -o, or tune a file of your own that extends it"
        )
    check_destination(path)


def _tune(arguments: Namespace, theme: Theme) -> Tuning:
    require_extra("NumPy", "tuning needs")
    most = max(min(theme.players.max, len(theme.pictures)), theme.players.min)
    players = arguments.players or range(theme.players.min, most + 1)
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    with workers(arguments.jobs) as executor, progress_bar("Tuning") as show:
        return tune(theme, players, executor=executor, on_progress=show, **options)
