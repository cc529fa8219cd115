"""``bedlam-rules replay``."""

import os
from argparse import Namespace
from pathlib import Path

from bedlam_rules.base import ThemeError
from bedlam_rules.cli.console import CommandError, console_encoding, say
from bedlam_rules.display import Commentary
from bedlam_rules.hosting import LARGEST_TEXT, Record, SaveError, check_size, loads, replay
from bedlam_rules.theme_files import as_path, read_theme


def run(arguments: Namespace) -> int:
    """Tell a saved game. The whole record is checked before any of it is told."""
    path = as_path(arguments.file)
    if not os.path.isfile(path):
        what = "is not a file" if os.path.exists(path) else "there is no such file"
        raise CommandError(f"{path}: {what}; name a record, as play --save writes")
    try:
        check_size(path.stat().st_size, LARGEST_TEXT[Record])
        record = loads(path.read_bytes(), Record)
    except OSError as error:
        raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
    except SaveError as error:
        if _is_theme_file(path):
            raise CommandError(f"{path}: this is a theme, not a saved game; try play") from None
        raise CommandError(f"{path}: {error}") from None
    state = record.start
    commentary = Commentary(state.theme, console_encoding(), arguments.verbose)
    say(*commentary.opening(state))
    for state, events in replay(record):
        say(*commentary.step(state, events))
    say(*commentary.closing(state))
    return 0


def _is_theme_file(path: Path) -> bool:
    try:
        read_theme(path)
    except ThemeError:
        return path.suffix.lower() == ".toml"
    return True
