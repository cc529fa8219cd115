"""Writes a command's output file whole, or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from bedlam_rules.cli.console import CommandError
from bedlam_rules.hosting import LARGEST_TEXT, Record


def check_destination(path: Path) -> None:
    """Refuse a file that cannot be written, before any time is spent on what would go in it."""
    if not os.path.isdir(path.parent):
        raise CommandError(f"cannot write {path}: there is no folder {path.parent}")
    if os.path.exists(path) and not os.path.isfile(path):
        raise CommandError(f"cannot write {path}: it is a folder or a device; name a file")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise CommandError(f"cannot write {path}: permission denied")


def check_replaceable(
    path: Path,
    kind: str,
    is_of_kind: Callable[[bytes], bool],
    *,
    largest: int = LARGEST_TEXT[Record],
) -> None:
    """Let new output replace old output of its kind, but nothing else: least of all the theme."""
    check_destination(path)
    if path.exists() and (size := path.stat().st_size):
        try:
            is_ours = size <= largest and is_of_kind(path.read_bytes())
        except OSError as error:
            raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
        if not is_ours:
            raise CommandError(
                f"{path} exists and is not {kind}, so it is untouched; choose another name"
            )


def write_whole(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Write a file. If that fails or is interrupted, whatever was there before is untouched."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".bedlam-rules-{os.urandom(8).hex()}.part") if replace else path
    try:
        file = draft.open("xb")
        try:
            with file:  # closed before it is moved or removed, as Windows requires
                if replace and target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
            if replace:
                draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
