"""Reads the theme and the art that ``print`` and ``export`` are asked for."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from bedlam_rules.base import Problem
from bedlam_rules.cli.console import complain
from bedlam_rules.cli.theme_lookup import theme_path
from bedlam_rules.theme import Art, Theme
from bedlam_rules.theme_files import read_found, read_found_art


class Edition(NamedTuple):
    """A theme, the file that it came from, and its art."""

    source: Path
    theme: Theme
    art: Art


def read_edition(arguments: Namespace) -> Edition:
    """Read the command's ``THEME`` and ``--art``, and warn of any doubtful art."""
    source = theme_path(arguments.theme)
    theme = read_found(source)
    return Edition(source, theme, read_found_art(source, folder=arguments.art, on_warning=_warn))


def _warn(problem: Problem) -> None:
    complain(f"warning: {problem}")
