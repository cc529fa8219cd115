"""The options that several commands share, and the themes, art and records that they name."""

import argparse
import os
import re
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bedlam_rules.art import Art, Use
from bedlam_rules.base import Problem, ThemeError, quote
from bedlam_rules.cli.console import complain
from bedlam_rules.cli.main import epilog
from bedlam_rules.core import Level
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files.art_folders import read_found_art
from bedlam_rules.theme_files.discovery import (
    folders,
    has_theme_suffix,
    is_path,
    theme_file,
    zip_of,
)
from bedlam_rules.theme_files.loading import find_theme, read_found

if TYPE_CHECKING:
    from bedlam_rules.playing import BotMaker

THEME_HELP = "a theme's name, or a .toml or .zip file"
BOTS_HELP = "idle, random, novice, collector, tactician, expert, and your own as module:name"
BOTH_TABLES = "beginners, and then practised players"


def set_command(
    parser: argparse.ArgumentParser, run: Callable[[Namespace], int], *examples: str
) -> None:
    """Give a command the function that runs it and gives its exit status, and its examples."""
    parser.set_defaults(run=run)
    parser.epilog = epilog(f"{parser.prog} {example}".strip() for example in examples)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def add_verbose(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--verbose", action="store_true", help="tell every call and swap, and explain every move"
    )


def add_output(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=about)


def add_level(parser: argparse.ArgumentParser, *more_levels: str) -> None:
    levels = [*(level.value for level in Level), *more_levels]
    parser.add_argument("--level", choices=levels, default="main", help="(default: main)")


def read_bots(typed: str) -> "list[str | BotMaker]":
    """Read a list of bots, with commas between them. A user's own is imported and tried."""
    from bedlam_rules.cli.own_bots import import_bot

    names = [name.strip() for name in typed.split(",")]
    return [import_bot(name) if ":" in name else name for name in names]


def add_bots(parser: argparse.ArgumentParser, usual_bots: str) -> None:
    """Declare ``--bots`` and ``--chances``."""
    parser.add_argument(
        "--bots",
        type=read_bots,
        metavar="A,B",
        help=f"any of {BOTS_HELP} (default: {usual_bots})",
    )
    about = "how often each seat may act in a turn (default: once per 3 seconds of the timer)"
    parser.add_argument("--chances", type=int, metavar="N", help=about)


def theme_path(typed: str) -> Path:
    """Give the file that a theme's name or path stands for.

    The working folder comes first, as it does for ``extends``: that is the file being edited.
    """
    if is_path(typed) or has_theme_suffix(typed):
        return theme_file(typed)
    try:
        return find_theme(typed, folders(Path()))
    except ThemeError:
        if os.path.exists(typed):  # a file with another suffix, or a folder to refuse as one
            return Path(typed)
        raise


def choose_theme(typed: str) -> Theme:
    """Load a theme by its name or path."""
    return read_found(theme_path(typed))


class Edition(NamedTuple):
    """A theme, the file that it came from, and its art."""

    source: Path
    theme: Theme
    art: Art

    @property
    def name(self) -> str:
        """What the files that are made from it are called."""
        return (zip_of(self.source) or self.source).stem


def read_edition(arguments: Namespace, use: Use) -> Edition:
    """Read the command's ``THEME`` and ``--art``, and warn of any doubtful art."""
    source = theme_path(arguments.theme)
    theme = read_found(source)
    art = read_found_art(source, use, folder=arguments.art, on_warning=_warn)
    return Edition(source, theme, art)


def _warn(problem: Problem) -> None:
    complain(f"warning: {problem}")


def add_search_options(parser: argparse.ArgumentParser, usual_players: str) -> None:
    about = f"a number, a range or a list, such as 4, 2-6 or 3,5 (default: {usual_players})"
    parser.add_argument("--players", type=read_numbers, metavar="N-M", help=about)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")


def read_numbers(typed: str) -> list[int]:
    """Read a number, a range or a list of them, such as 4, 2-6 or 3,5."""
    numbers: set[int] = set()
    for part in typed.split(","):
        ends = re.fullmatch(r"\s*\+?(\d{1,3})\s*(?:[-\u2013]\s*(\d{1,3})\s*)?", part)
        if not ends or not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise argparse.ArgumentTypeError(
                f"{quote(typed)} is not a number, nor a range such as 2-6"
            )
        numbers.update(span)
    return sorted(numbers)


def as_typed(path: Path | str) -> str:
    """Give a path as it would be typed in a command."""
    return str(path) if re.fullmatch(r"[\w./\\-]+", str(path)) else f'"{path}"'
