"""Finds what is legal in a theme but probably not what its designer meant."""

from itertools import chain, islice
from pathlib import Path

from bedlam_rules.base import Problem
from bedlam_rules.theme import MOST_PROBLEMS, Theme, read_keys
from bedlam_rules.theme_files.art_loading import art_problems
from bedlam_rules.theme_files.decoding import read_text
from bedlam_rules.theme_files.loading import open_theme
from bedlam_rules.theme_files.parsing import parse_toml
from bedlam_rules.theme_files.warnings import names, rules, shadowing, translation


def find_warnings(theme: Theme, path: Path, places: tuple[Path, ...]) -> tuple[Problem, ...]:
    """List the doubts about a valid theme that was read from ``path``."""
    data, problems = parse_toml(read_text(path), str(path))
    own = read_keys(data, problems)
    extends = own.get("extends", "")
    doubts = chain(
        rules.doubts(theme, own),
        rules.thousands(data.get("rules")),
        names.doubts(theme),
        translation.doubts(theme, path, extends, places),
        shadowing.doubts(path, extends, places),
    )
    for key, message in islice(doubts, MOST_PROBLEMS):
        problems.add(key, message)
    about_art = art_problems(open_theme(path, places))
    return (*problems.found, *about_art[:MOST_PROBLEMS])
