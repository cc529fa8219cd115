"""Turns what was typed into themes and a number of players."""

import os
from collections.abc import Sequence
from pathlib import Path

from bedlam_rules.base import ThemeError
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files import as_path, find_theme, folders, is_path, read_found

_USUAL_PLAYERS = 4


def theme_path(typed: str) -> Path:
    """Give the file that a theme's name or path stands for.

    The working folder comes first, as it does for ``extends``: that is the file being edited.
    """
    if is_path(typed) or typed.lower().endswith(".toml"):
        return as_path(typed)
    try:
        return find_theme(typed, folders(Path()))
    except ThemeError:
        if os.path.exists(typed):  # a file with another suffix, or a folder to refuse as one
            return Path(typed)
        raise


def choose_theme(typed: str) -> Theme:
    """Load a theme by its name or path."""
    return read_found(theme_path(typed))


def choose_players(typed: int | None, themes: Sequence[Theme]) -> int:
    """Give the number asked for, or else the nearest to four that all the themes allow."""
    fewest = max(theme.players.min for theme in themes)
    most = min(theme.players.max for theme in themes)
    return max(min(_USUAL_PLAYERS, most), fewest) if typed is None else typed
