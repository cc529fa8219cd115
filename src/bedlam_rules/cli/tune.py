"""The command ``tune``: searching, telling what was found, and writing the board."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from bedlam_rules.art import ANY_USE
from bedlam_rules.base import BedlamError, counted, listed, quote, require_extra
from bedlam_rules.cli.console import CommandError, complain, progress_bar, say
from bedlam_rules.cli.options import (
    THEME_HELP,
    add_chances,
    add_level_and_bots,
    add_search_options,
    set_command,
    theme_path,
)
from bedlam_rules.cli.output import check_destination, check_output, edit_in_place, write_output
from bedlam_rules.cli.workers import workers
from bedlam_rules.design import Report, Tuning, tune
from bedlam_rules.design.statistics import is_fairer, worst_seat_range
from bedlam_rules.design.tuning.aim import RISK_PER_LOOK, mean_minutes
from bedlam_rules.display.lettering import table
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files.art_folders import art_files, art_folder_of, read_found_art
from bedlam_rules.theme_files.discovery import as_path, folders, real_path, zip_of
from bedlam_rules.theme_files.loading import read_found
from bedlam_rules.theme_files.toml import dump_theme

_OPTIONS = ("level", "minutes", "bots", "chances", "effort", "seed")


def declare_tune(parser: ArgumentParser) -> None:
    set_command(
        parser,
        _run_tune,
        "zoo.toml --players 2-6 --minutes 10 -o fair-zoo.toml",
        "zoo.toml --bots novice --chances 4 --in-place",
    )
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    destination = parser.add_mutually_exclusive_group(required=True)
    about = "write a new theme, with a copy of the art; it never overwrites"
    destination.add_argument("-o", "--output", metavar="FILE", help=about)
    about = "change the board in THEME's own file, and keep the old file beside it"
    destination.add_argument("--in-place", action="store_true", help=about)
    about = "the minutes of swapping that a game should take (default: keep the lanes' length)"
    parser.add_argument("--minutes", type=float, metavar="N", help=about)
    add_search_options(parser, "all that are allowed, up to the number of pictures")
    add_level_and_bots(parser)
    add_chances(parser)
    about = "allow N times the usual work, for a fairer board and a surer verdict (default: 1)"
    parser.add_argument("--effort", type=float, default=1, metavar="N", help=about)


def _run_tune(arguments: Namespace) -> int:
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
    if real_path(path) == real_path(source):
        fix = "to change its board, use --in-place"
        raise CommandError(f"{path} already exists, and is untouched; {fix}")
    check_output(path)
    art = art_to_keep(source)
    tuning = _tune(arguments, theme)
    try:  # so that neither the file nor the figures are lost if the other cannot be written
        write_output(path, dump_theme(tuning.theme).encode())
    finally:
        say(*before_and_after(tuning))
    say(f"Wrote {path}.")
    copy_art(art, tuning.theme, path)
    return tuning


def _tune_in_place(arguments: Namespace, theme: Theme, path: Path) -> Tuning:
    _check_own_file(arguments.theme, path)
    require_extra("design", "--in-place needs", "tomlkit")

    from bedlam_rules.cli.board_in_place import file_with_board

    file_with_board(path, theme)  # if this is going to fail, let it fail before the search
    tuning = _tune(arguments, theme)
    outcome = f"{path} is untouched."
    try:
        if tuning.theme != theme:
            if read_found(path) != theme:
                raise CommandError(f"{path} was edited meanwhile, so it is untouched; tune again")
            backup = edit_in_place(path, file_with_board(path, tuning.theme))
            outcome = f"Changed the board in {path}. The old file is kept as {backup}."
    finally:
        say(*before_and_after(tuning))
    say(outcome)
    return tuning


def _check_own_file(typed: str, path: Path) -> None:
    if archive := zip_of(path):
        fix = "unzip it first, or write a new file with -o"
        raise CommandError(f"{archive} is a zip, which cannot be edited in place; {fix}")
    *own_folders, _shipped = map(real_path, folders(Path()))
    is_named_as_a_file = str(path) == str(as_path(typed))
    if not (is_named_as_a_file or real_path(path.parent) in own_folders):
        raise CommandError(
            f"{typed} is an installed theme, which --in-place does not change; "
            "write a copy with -o, or tune a file of your own that extends it"
        )
    check_destination(path)


def _tune(arguments: Namespace, theme: Theme) -> Tuning:
    require_extra("design", "tuning needs", "NumPy")
    most = max(min(theme.players.max, len(theme.pictures)), theme.players.min)
    players = arguments.players or range(theme.players.min, most + 1)
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    with workers(arguments.jobs) as executor, progress_bar("Tuning") as show:
        return tune(theme, players, executor=executor, on_progress=show, **options)


_KEPT = "The board is already as good as any that was found, so it is kept."


def before_and_after(tuning: Tuning) -> list[str]:
    """Give a row for each number of players, and say what became of the board."""
    old, new = tuning.before, tuning.after
    is_kept = tuning.theme == old[0].theme
    boards = {"": old} if is_kept else {" before": old, " after": new}
    columns = {
        "players": [str(report.players) for report in old],
        "games": [f"{report.games:,}" for report in old],
        **{f"worst seat{when}": _worst_seats(reports) for when, reports in boards.items()},
        **{f"minutes{when}": list(map(_minutes, reports)) for when, reports in boards.items()},
    }
    bots = listed(dict.fromkeys(old[0].bots))
    return [
        f"Played at the {old[0].level} level by {bots} bots, "
        f"with {counted(old[0].chances, 'chance')} a turn.",
        "Worst seat: 10% means that some seat wins a tenth more or less often than it should.",
        "In brackets: where the true figure lies, with 99% confidence.",
        "",
        *table([list(columns), *zip(*columns.values(), strict=True)]),
        "",
        *([_KEPT] if is_kept else _changes(old, new)),
        _which_lanes(tuning),
    ]


def verdict(tuning: Tuning, minutes: float | None) -> list[str]:
    """Say whether the aim is met, and if not, why not."""
    if tuning.verdict == "met":
        length = f", and the average game is within 10% of {minutes:g} minutes" if minutes else ""
        return [f"Every seat is within 5% of a fair share{length}. It meets the aim."]
    if tuning.verdict == "missed":
        return [
            "This is the best that was found, but it does not meet the aim.",
            *tuning.shortfalls,
        ]
    return ["There were too few games to tell whether it meets the aim.", *tuning.shortfalls]


def _changes(old: Sequence[Report], new: Sequence[Report]) -> list[str]:
    lines = []
    was, now = old[0].theme.board.length, new[0].theme.board.length
    if was != now:
        lines.append(f"Lanes were {was} squares long, and are now {now}.")
        if new[0].theme.board.jumps:
            lines.append(
                f"The jumps keep their numbers, but the far end has moved from {was - 1} to "
                f"{now - 1}. See that they are still where you want them."
            )
    if len(old) > 1 and all(report.minutes for report in (*old, *new)):
        took, takes = mean_minutes(old), mean_minutes(new)
        lines.append(f"On average, games took {took:.1f} minutes, and now take {takes:.1f}.")
    if is_fairer(new, old, RISK_PER_LOOK):
        lines.append("The new board is fairer than the old, by more than chance could explain.")
    elif is_fairer(old, new, RISK_PER_LOOK):
        lines.append("The new board is less fair than the old, by more than chance could explain.")
    else:
        lines.append("These games do not show that either board is fairer than the other.")
    return lines


def _which_lanes(tuning: Tuning) -> str:
    fewest = tuning.after[0].players
    if fewest == len(tuning.theme.board.lanes):
        return "These figures are for games on all of the lanes."
    return f"These figures are for the first lanes: {fewest} players should use the first {fewest}."


def _worst_seats(reports: Sequence[Report]) -> list[str]:
    cells = []
    for report in reports:
        worst = worst_seat_range(report, RISK_PER_LOOK, among=len(reports))
        figures = f"{worst.value:.1%} ({worst.low:.1%} to {worst.high:.1%})"
        cells.append(figures if report.wins_by_seat else "-")
    return cells


def _minutes(report: Report) -> str:
    return f"{report.minutes.value:.1f}" if report.minutes else "-"


def art_to_keep(source: Path) -> dict[str, bytes]:
    """Read an edition's art, inherited art included. Faulty art is no reason to stop a command."""
    try:
        return read_found_art(source, ANY_USE)
    except BedlamError as error:
        _warn_of(error, f"the art of {source} will not be copied")
        return {}


def copy_art(art: dict[str, bytes], theme: Theme, path: Path) -> None:
    """Put art in the folder of the theme at ``path``. Whatever is there already stays."""
    if not art:
        return
    folder = art_folder_of(path) or path.with_suffix("")
    try:
        present = read_found_art(path, ANY_USE)
        missing = art_files(theme, {key: image for key, image in art.items() if key not in present})
        for name, data in missing.items():
            _make_folder((folder / name).parent)
            write_output(folder / name, data)
    except (BedlamError, CommandError) as error:
        _warn_of(error, f"{path} does not have all of the art")
        return
    if differing := [key for key, image in art.items() if present.get(key, image) != image]:
        keys = listed(map(quote, differing))
        complain(f"warning: {folder} already had other art for {keys}, which is untouched")
    if missing:
        say(f"Copied {counted(len(missing), 'piece of art', 'pieces of art')} to {folder}.")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make the folder {folder}: {error.strerror}") from None


def _warn_of(error: Exception, outcome: str) -> None:
    for line in [*str(error).split("\n"), outcome]:
        complain(f"warning: {line}")
