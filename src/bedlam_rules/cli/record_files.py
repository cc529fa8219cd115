"""Reads the file of a saved game."""

import os
from pathlib import Path

from bedlam_rules.base import ThemeError
from bedlam_rules.cli.console import CommandError
from bedlam_rules.hosting import LARGEST_TEXT, Record, SaveError, check_size, loads
from bedlam_rules.theme_files import read_theme


def read_record(path: Path) -> Record:
    """Read a record, all of which is checked, or say what the file is instead."""
    if not os.path.isfile(path):
        what = "is not a file" if os.path.exists(path) else "there is no such file"
        raise CommandError(f"{path}: {what}; name a record, as play --save writes")
    try:
        check_size(path.stat().st_size, LARGEST_TEXT[Record])
        return loads(path.read_bytes(), Record)
    except OSError as error:
        raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
    except SaveError as error:
        if _is_theme_file(path):
            raise CommandError(f"{path}: this is a theme, not a saved game; try play") from None
        raise CommandError(f"{path}: {error}") from None


def _is_theme_file(path: Path) -> bool:
    try:
        read_theme(path)
    except ThemeError:
        return path.suffix.lower() == ".toml"
    return True
