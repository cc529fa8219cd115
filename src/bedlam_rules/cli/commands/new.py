"""``bedlam-rules new``."""

import re
from argparse import Namespace
from pathlib import Path
from string import capwords

from bedlam_rules.base import quote
from bedlam_rules.cli.console import CommandError, say
from bedlam_rules.cli.output_files import check_destination, write_whole
from bedlam_rules.cli.theme_lookup import theme_path
from bedlam_rules.theme_files import (
    ThemeFile,
    as_path,
    files_named,
    find_in,
    folders,
    is_path,
    open_theme,
    real_path,
)
from bedlam_rules.theme_files.starter import starter_text


def run(arguments: Namespace) -> int:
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
    write_whole(path, starter_text(name, parent, arguments.language).encode(), replace=False)
    say(f"Wrote {path}. Edit it, then run: bedlam-rules check {_as_typed(path)}")
    return 0


def _parent(typed: str, child: Path) -> ThemeFile:
    """Load the parent, making sure that the new file will find it by its name."""
    path = theme_path(typed)
    parent = open_theme(path, folders(()))
    found = next(files_named(path.stem, (child.parent, *folders(()))), None)
    if found is None or real_path(found) != real_path(path):
        message = (
            f"a theme extends another by name, and from {child} that name would not find {path}"
        )
        raise CommandError(f"{message}; put the two files in one folder")
    return parent


def _as_typed(path: Path) -> str:
    return str(path) if re.fullmatch(r"[\w./\\-]+", str(path)) else f'"{path}"'
