"""Finds what is legal in a theme but probably not what its designer meant."""

from itertools import chain, islice
from pathlib import Path

from bedlam_rules.base import Problem
from bedlam_rules.theme import MOST_PROBLEMS, Theme
from bedlam_rules.theme_files.art_loading import art_problems
from bedlam_rules.theme_files.decoding import read_text
from bedlam_rules.theme_files.loading import open_theme
from bedlam_rules.theme_files.parsing import parse_toml
from bedlam_rules.theme_files.warnings import names, rules, shadowing, translation


def find_warnings(theme: Theme, path: Path, places: tuple[Path, ...]) -> tuple[Problem, ...]:
    """List the doubts about a valid theme that was read from ``path``."""
    data, problems = parse_toml(read_text(path), str(path))
    file = open_theme(path, places)
    doubts = chain(
        rules.doubts(theme, file.own),
        rules.thousands(data.get("rules")),
        names.doubts(theme),
        translation.doubts(file),
        shadowing.doubts(path, file.own.get("extends", ""), places),
    )
    for key, message in islice(doubts, MOST_PROBLEMS):
        problems.add(key, message)
    return (*problems.found, *art_problems(file)[:MOST_PROBLEMS])
