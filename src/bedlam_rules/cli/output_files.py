"""Writes a command's output file whole, or not at all."""

import os
from pathlib import Path

from bedlam_rules.cli.console import CommandError


def check_destination(path: Path) -> None:
    """Refuse a file that cannot be written, before any time is spent on what would go in it."""
    if not os.path.isdir(path.parent):
        raise CommandError(f"cannot write {path}: there is no folder {path.parent}")
    if os.path.exists(path) and not os.path.isfile(path):
        raise CommandError(f"cannot write {path}: it is a folder or a device; name a file")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise CommandError(f"cannot write {path}: permission denied")


def write_whole(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Write a file. If that fails or is interrupted, whatever was there before is untouched."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".bedlam-rules-{os.urandom(8).hex()}.part") if replace else path
    try:
        with draft.open("xb") as file:
            try:
                file.write(data)
                file.close()
                if replace:
                    draft.replace(target)
            except BaseException:
                draft.unlink(missing_ok=True)
                raise
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
