"""The commands for writing a theme: ``themes``, ``new``, ``check`` and ``show``."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import capwords

import attrs

from bedlam_rules.base import Problem, ThemeError, counted, fold, quote
from bedlam_rules.cli.console import CommandError, console_encoding, say, say_json
from bedlam_rules.cli.options import (
    THEME_HELP,
    add_json,
    as_typed,
    choose_theme,
    set_command,
    theme_path,
)
from bedlam_rules.cli.output import check_destination, write_output
from bedlam_rules.display.lettering import table
from bedlam_rules.display.text_board import lane_table, legend
from bedlam_rules.display.words import scoring_table, worth_in_words
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files.discovery import (
    as_path,
    files_in,
    find_in,
    folders,
    is_path,
    is_shipped,
    parents_named,
    plugin_file,
    plugins,
    real_path,
    zip_of,
)
from bedlam_rules.theme_files.loading import ThemeFile, find_theme, open_theme, read_found
from bedlam_rules.theme_files.starter import starter_text
from bedlam_rules.theme_files.toml import dump_theme
from bedlam_rules.theme_files.warnings import find_warnings


def declare_themes(parser: ArgumentParser) -> None:
    set_command(parser, _run_themes, "")


def _run_themes(_arguments: Namespace) -> int:
    """List every source's themes, the one that wins a name first."""
    places = folders(())
    sources: list[tuple[str, str, Callable[[], Path]]] = [
        (
            path.stem,
            "shipped" if is_shipped(path) else str(path),
            partial(_found, path),
        )
        for folder in places
        for path in files_in(folder)
    ]
    sources += [
        (plugin.name, f"package {plugin.distribution}", partial(plugin_file, plugin))
        for plugin in plugins()
    ]
    rows = [["NAME", "FROM", "STATUS"]]
    for name, origin, locate in sorted(sources, key=lambda source: fold(source[0])):
        rows.append([name, origin, _status(name, locate, places)])
    say(*table(rows))
    statuses = [status for _name, _origin, status in rows]
    if any(status.startswith("hidden") for status in statuses):
        say(
            "",
            "A hidden theme has the name of another that is found first. Rename one to use both.",
        )
    if any(status.startswith("broken") for status in statuses):
        say("", "To see all that is wrong with a broken theme, run: bedlam-rules check NAME")
    return 0


def _found(path: Path) -> Path:
    return path


def _status(name: str, locate: Callable[[], Path], places: tuple[Path, ...]) -> str:
    try:
        winner = find_theme(name, places)
        if real_path(winner) != real_path(locate()):
            return f"hidden by {winner}"
        read_found(winner)
    except ThemeError as error:
        more = len(error.problems) - 1
        return f"broken: {error.problems[0]}" + (f" (and {more} more)" if more else "")
    return "ok"


def declare_new(parser: ArgumentParser) -> None:
    set_command(
        parser, _run_new, "zoo", "quick --extends bedlam", "tiergarten --extends zoo --language de"
    )
    parser.add_argument("name", metavar="NAME", help="writes NAME.toml, and never overwrites")
    parser.add_argument("--extends", metavar="THEME", help=f"start from {THEME_HELP}")
    parser.add_argument(
        "--language",
        metavar="TAG",
        help="write out every word and phrase, to translate into a language such as de or pt-BR",
    )


def _run_new(arguments: Namespace) -> int:
    """Write NAME.toml."""
    typed = arguments.name.strip()
    path = as_path(typed if typed.lower().endswith(".toml") else f"{typed}.toml")
    if path.name.startswith(".") or is_path(path.stem):
        raise CommandError(f"{quote(typed)} will not do as a name; try a word such as zoo")
    check_destination(path)
    if existing := find_in(path.parent, path.stem):
        raise CommandError(f"{existing} already exists, and is untouched; choose another name")
    parent = None if arguments.extends is None else _parent(arguments.extends, path)
    name = capwords(path.stem) if path.stem.islower() else path.stem
    write_output(path, starter_text(name, parent, arguments.language).encode())
    say(f"Wrote {path}. Edit it, then run: bedlam-rules check {as_typed(path)}")
    return 0


def _parent(typed: str, child: Path) -> ThemeFile:
    """Load the parent, making sure that the new file will find it by its name."""
    path = theme_path(typed)
    parent = open_theme(path, folders(()))
    found = next(parents_named((zip_of(path) or path).stem, child.parent, folders(())), None)
    if found is None or real_path(found) != real_path(path):
        message = (
            f"a theme extends another by name, and from {child} that name would not find {path}"
        )
        raise CommandError(f"{message}; put the two files in one folder")
    return parent


@attrs.frozen
class _Result:
    theme: str
    ok: bool
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()


def declare_check(parser: ArgumentParser) -> None:
    set_command(parser, _run_check, "zoo.toml", "--strict --json bedlam")
    parser.add_argument("themes", metavar="THEME", nargs="+", help=THEME_HELP)
    parser.add_argument(
        "--strict", action="store_true", help="fail if there are warnings, as well as errors"
    )
    add_json(parser)


def _run_check(arguments: Namespace) -> int:
    """Check each theme, whatever is wrong with the others."""
    results = [_check(typed, strict=arguments.strict) for typed in arguments.themes]
    ok = all(result.ok for result in results)
    if arguments.json:
        say_json({"ok": ok, "themes": [attrs.asdict(result) for result in results]})
    else:
        for result in results:
            _report(result)
    return 0 if ok else 1


def _check(typed: str, *, strict: bool) -> _Result:
    try:
        path = theme_path(typed)
        warnings = find_warnings(read_found(path), path, folders(()))
    except ThemeError as error:
        return _Result(typed, ok=False, problems=error.problems)
    return _Result(typed, ok=not (strict and warnings), warnings=warnings)


def _report(result: _Result) -> None:
    for severity, problems in (("error", result.problems), ("warning", result.warnings)):
        for problem in problems:  # as compilers write it, so that editors can jump to the line
            text = ": ".join(filter(None, [severity, problem.key, problem.message]))
            say(str(Problem(problem.source, problem.line, None, text)))
    if result.ok:
        doubts = f", with {counted(len(result.warnings), 'warning')}" if result.warnings else ""
        say(f"{result.theme}: ok{doubts}")
    elif result.warnings:
        doubts = counted(len(result.warnings), "warning")
        say(f"{result.theme}: fails --strict, with {doubts}")


def declare_show(parser: ArgumentParser) -> None:
    set_command(parser, _run_show, "pandemonio")
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)


def _run_show(arguments: Namespace) -> int:
    """Print every value after inheritance, the board and the scoring table."""
    theme = choose_theme(arguments.theme)
    say(*dump_theme(theme).split("\n"))
    say("The board, start square first", "")
    say(*legend(theme, console_encoding()), *lane_table(theme, console_encoding()), "")
    say(f"Scoring, in {theme.words.steps}", "", *table(_scoring(theme), "  "))
    for extra in theme.deck.extras:
        if extra.move:
            say(f"  Each {extra.name} held adds {extra.move:+}.")
    return 0


def _scoring(theme: Theme) -> list[list[str]]:
    head = [theme.phrase("column_matches"), theme.words.main]
    if theme.rules.advanced_level:
        head += [theme.phrase("column_no_set"), theme.phrase("column_set")]
    rows = [
        [
            str(matches),
            *(worth_in_words(theme, *worth) if worth else "impossible" for worth in worths),
        ]
        for matches, worths in scoring_table(theme, theme.players.max).items()
    ]
    return [head, *rows]
