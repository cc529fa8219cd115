"""Writes an export's folder whole or not at all, and replaces only what an earlier export wrote.

A hidden record in the folder holds the checksum of each file. A file that is not in the record, or
has been changed since, is somebody's own.
"""

import hashlib
import json
import os
import shutil
import tempfile
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from bedlam_rules.cli.console import CommandError
from bedlam_rules.cli.signals import handling_stops

RECORD = ".bedlam-rules-export.json"


def check_folder(folder: Path, names: Collection[str]) -> set[str]:
    """Refuse a folder where these files cannot go. Give the names of the earlier export's files."""
    if not os.path.isdir(folder.parent):
        raise CommandError(f"cannot write {folder}: there is no folder {folder.parent}")
    for place in sorted({folder, *((folder / name).parent for name in names)}):
        if os.path.lexists(place) and not os.path.isdir(place):
            raise CommandError(f"cannot write in {place}: it is not a folder")
    if not os.access(folder if os.path.exists(folder) else folder.parent, os.W_OK):
        raise CommandError(f"cannot write {folder}: permission denied")
    ours = _earlier_files(folder)
    for name in (*names, RECORD):
        if os.path.lexists(folder / name) and name not in ours:
            raise CommandError(
                f"{folder / name} is not as an export left it, so nothing was written; "
                "move it away, or choose another folder"
            )
    return ours


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Put these files in place of the earlier export's. On a failure, everything is put back."""
    ours = check_folder(folder, files)
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    files = {**files, RECORD: json.dumps({"sha256": checksums}, indent=2).encode()}
    try:
        # It takes a moment, and a request to stop must not come between a step and its undoing.
        with handling_stops(lambda *_: None), ExitStack() as undo:
            _make_folder(folder, undo)
            scratch = Path(tempfile.mkdtemp(prefix=".bedlam-rules-", suffix=".part", dir=folder))
            undo.callback(shutil.rmtree, scratch)
            for at, data in enumerate(files.values()):
                (scratch / f"new-{at}").write_bytes(data)
            for at, name in enumerate(sorted(ours)):
                _move(folder / name, scratch / f"old-{at}", undo)
            for at, name in enumerate(files):
                _make_folder((folder / name).parent, undo)
                _move(scratch / f"new-{at}", folder / name, undo)
            undo.pop_all()
            shutil.rmtree(scratch)
    except OSError as error:
        raise CommandError(f"cannot write {folder}: {error.strerror}") from None


def _make_folder(path: Path, undo: ExitStack) -> None:
    if not path.is_dir():
        path.mkdir()
        undo.callback(path.rmdir)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    source.rename(target)
    undo.callback(target.rename, source)


def _earlier_files(folder: Path) -> set[str]:
    """The record, and the files in it that are still as they were written."""
    try:
        checksums = dict(json.loads((folder / RECORD).read_bytes())["sha256"])
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return set()
    ours = {RECORD}
    for path in (
        *folder.glob("*"),
        *folder.glob("*/*"),
    ):  # whatever the record says, look no further
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        if name in checksums and path.is_file() and not path.is_symlink():
            with suppress(OSError), path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == checksums[name]:
                    ours.add(name)
    return ours
