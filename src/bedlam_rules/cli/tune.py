"""The command ``tune``: searching, telling what was found, and writing the board."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from math import ceil, inf
from pathlib import Path

from bedlam_rules.art import ANY_USE
from bedlam_rules.base import BedlamError, counted, listed, quote, require_extra
from bedlam_rules.cli.console import CommandError, complain, progress_bar, say
from bedlam_rules.cli.options import (
    BOTH_TABLES,
    THEME_HELP,
    add_bots,
    add_level,
    add_search_options,
    set_command,
    theme_path,
)
from bedlam_rules.cli.output import check_destination, check_output, edit_in_place, write_output
from bedlam_rules.cli.survey_text import (
    NO_FIGURE,
    WORST_LANE,
    by_number,
    how_played,
    value_of,
    worst_lane,
)
from bedlam_rules.cli.workers import workers
from bedlam_rules.design import Report, Tuning, tune
from bedlam_rules.design.faults import FAULTS, UNFAIR_BY
from bedlam_rules.design.statistics import is_exact
from bedlam_rules.design.survey import (
    Survey,
    cases_of,
    choose_tables,
    in_runs,
    lengths,
    showing,
    what_is_wrong,
)
from bedlam_rules.design.tuning.tuner import MOST_EFFORT, is_shown_fairer, lanes_within
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import every_number
from bedlam_rules.theme_files.art_folders import art_files, art_folder_of, read_found_art
from bedlam_rules.theme_files.discovery import as_path, folders, real_path, zip_of
from bedlam_rules.theme_files.loading import read_found
from bedlam_rules.theme_files.toml import dump_theme

_OPTIONS = ("players", "level", "minutes", "bots", "chances", "effort", "seed")


def declare_tune(parser: ArgumentParser) -> None:
    set_command(
        parser,
        _run_tune,
        "zoo.toml --minutes 10 --in-place",
        "zoo.toml --players 4 --bots novice --chances 6 -o fair-zoo.toml",
    )
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    destination = parser.add_mutually_exclusive_group(required=True)
    about = "write a new theme, with a copy of the art; it never overwrites"
    destination.add_argument("-o", "--output", metavar="FILE", help=about)
    about = "change the board in THEME's own file, and keep the old file beside it"
    destination.add_argument("--in-place", action="store_true", help=about)
    about = "the minutes of swapping for a beginners' game (default: keep the lanes' length)"
    parser.add_argument("--minutes", type=float, metavar="N", help=about)
    add_search_options(parser, "all that are allowed, up to the number of pictures")
    add_level(parser)
    add_bots(parser, BOTH_TABLES)
    about = "allow N times the usual work, for a fairer board and a closer bound (default: 1)"
    parser.add_argument("--effort", type=float, default=1, metavar="N", help=about)


def _run_tune(arguments: Namespace) -> int:
    """Search for a fair board, and write the best that was found."""
    source = theme_path(arguments.theme)
    theme = read_found(source)
    if arguments.in_place:
        tuning = _tune_in_place(arguments, theme, source)
    else:
        tuning = _tune_to_a_new_file(arguments, theme, source)
    say("", *_answer(tuning, arguments))
    return 1 if tuning.verdict == "missed" else 0


def _tune_to_a_new_file(arguments: Namespace, theme: Theme, source: Path) -> Tuning:
    path = as_path(arguments.output)
    if real_path(path) == real_path(source):
        fix = "to change its board, use --in-place"
        raise CommandError(f"{path} already exists, and is untouched; {fix}")
    if path.suffix.lower() == ".zip":
        raise CommandError("tune writes a .toml file; give that to pack, if you want a zip")
    check_output(path)
    art = art_to_keep(source)
    tuning = _tune(arguments, theme)
    try:  # so that neither the file nor the figures are lost if the other cannot be written
        write_output(path, dump_theme(tuning.theme).encode())
    finally:
        say(*_before_and_after(tuning, arguments))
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
        say(*_before_and_after(tuning, arguments))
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
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    with workers(arguments.jobs) as executor, progress_bar("Tuning") as show:
        return tune(theme, executor=executor, on_progress=show, **options)


_KEPT = "The board is already as good as any that was found, so it is kept."


def _surveys(tuning: Tuning, arguments: Namespace) -> tuple[Survey, Survey]:
    """Give the reports from before and after by their cases, for every number of players."""
    tables = choose_tables(tuning.theme, arguments.bots, arguments.chances)

    def by_case(*groups: Sequence[Report]) -> Survey:
        survey: Survey = {}
        for reports in groups:
            numbers = sorted({report.players for report in reports})
            survey |= zip(cases_of([tuning.after[0].level], tables, numbers), reports, strict=True)
        return {
            case: survey[case]
            for case in cases_of([tuning.after[0].level], tables, every_number(tuning.theme))
            if case in survey
        }

    return by_case(tuning.before, tuning.others_before), by_case(tuning.after, tuning.others_after)


def _before_and_after(tuning: Tuning, arguments: Namespace) -> Iterator[str]:
    """Give a row for each number of players, and say what became of the board."""
    before, after = _surveys(tuning, arguments)
    is_kept = tuning.theme == tuning.before[0].theme
    rows = {case: _row(report) for case, report in after.items()}
    if not is_kept:
        rows = {case: rows[case] | {"was": worst_lane(before[case])} for case in rows}
    yield from by_number(rows)
    yield from ("", WORST_LANE, "At most: how far off it can truly be, with 99% confidence.")
    if not is_kept:
        yield "Was: the worst lane of the old board, which may have played fewer games."
    yield from how_played([after])
    yield "A game for three is played on the first three lanes, and so on."
    yield ""
    yield from [_KEPT] if is_kept else _changes(tuning.before, tuning.after)


def _row(report: Report) -> dict[str, str]:
    return {
        "minutes": value_of(report.minutes, ".1f"),
        "worst lane": worst_lane(report),
        "at most": NO_FIGURE if is_exact(report) else _rounded_up(lanes_within(report)),
    }


def _rounded_up(bound: float) -> str:
    return f"{ceil(100 * bound)}%" if bound < inf else NO_FIGURE


def _changes(old: Sequence[Report], new: Sequence[Report]) -> Iterator[str]:
    was, now = old[0].theme.board.length, new[0].theme.board.length
    if was != now:
        yield f"Lanes were {was} squares long, and are now {now}."
        if new[0].theme.board.jumps:
            yield (
                f"The jumps keep their numbers, but the far end has moved from {was - 1} to "
                f"{now - 1}. See that they are still where you want them."
            )
    if is_shown_fairer(new, old):
        yield "The new board is fairer than the old, by more than chance could explain."
    elif is_shown_fairer(old, new):
        yield "The new board is less fair than the old, by more than chance could explain."
    else:
        yield "These games do not show that either board is fairer than the other."


def _answer(tuning: Tuning, arguments: Namespace) -> Iterator[str]:
    """Say how long games take, what is wrong, and what is shown of the lanes."""
    _, after = _surveys(tuning, arguments)
    yield from lengths(after)
    yield from what_is_wrong(after)
    if any(showing(fault, after) for fault in FAULTS):
        yield "For advice on that, run simulate."
    if exact := {report.players for report in after.values() if is_exact(report)}:
        yield f"For {in_runs(exact)} players, the lanes are exactly fair, by their symmetry."
    rest = {report.players for report in tuning.after} - exact
    if rest and tuning.lanes_within < inf:
        bound = _rounded_up(tuning.lanes_within)
        yield f"For {in_runs(rest)} players, each lane is shown to be within {bound} of its share."
    aim = f"lanes within {UNFAIR_BY:.0%} of a fair share"
    if arguments.minutes:
        aim += f", and an average game within 10% of {arguments.minutes:g} minutes"
    if tuning.others_after:
        aim += f", for {in_runs(report.players for report in tuning.after)} players"
    if tuning.verdict == "met":
        yield f"It meets the aim: {aim}."
    elif tuning.verdict == "missed":
        yield from [
            f"This is the best that was found, but it misses the aim: {aim}.",
            *tuning.shortfalls,
        ]
    else:
        yield f"It may meet the aim: {aim}."
        effort = min(4 * arguments.effort, MOST_EFFORT)
        yield f"It takes more games to be sure: try --effort {effort:g}."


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
