"""Writes the commands' files, whole or not at all, and decides what they may replace.

A command replaces only its own earlier output, and only if nobody has edited it. To tell, it puts
a *seal* in the file: a comment with the command's name and the checksum of all the rest. A record
has no room for a comment, so it is replaced only if bots alone played it. An export lists its
checksums in a hidden file in its folder.
"""

import hashlib
import json
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from itertools import chain, count
from pathlib import Path
from zlib import crc32

from bedlam_rules.cli.console import CommandError, handling_stops
from bedlam_rules.hosting import Record

_CHECKSUMS = ".bedlam-rules-export.json"
_LARGEST_OUTPUT = 2**30
_SEAL = rb"bedlam-rules [a-z]+, sha256 [0-9a-f]{64}"


def check_output(path: Path, command: str | None = None) -> None:
    """Refuse a file that may not be written, before any time is spent on what would go in it.

    With no ``command``, it has to be a new file.
    """
    check_destination(path)
    if not os.path.lexists(path):
        return
    if command is None:
        raise CommandError(f"{path} already exists, and is untouched; choose another name")
    try:
        size = path.stat().st_size if path.exists() else 0
        if size == 0 or (size <= _LARGEST_OUTPUT and _is_as_written(path.read_bytes(), command)):
            return
    except OSError as error:
        raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
    what = "a game between bots" if command == "play" else f"as {command} wrote it"
    raise CommandError(
        f"{path} exists and is not {what}, so it is untouched; delete it, or choose another name"
    )


def write_output(path: Path, data: bytes, command: str | None = None) -> None:
    """Write a command's file. With no ``command`` it is a new one, which nothing will replace."""
    check_output(path, command)  # again, since making the data may have taken minutes
    if command is not None and command != "play":
        data = sealed(data, command)
    _write_whole(path, data, replace=command is not None)


def edit_in_place(path: Path, data: bytes) -> Path:
    """Change a designer's own file. What it held is kept in a new one, whose path is given."""
    backup = unused_path(path.with_name(f"{path.name}.bak"))
    _write_whole(backup, path.read_bytes(), replace=False, like=path)
    _write_whole(path, data, replace=True)
    return backup


def unused_path(path: Path) -> Path:
    """Give this path if it is free, or else the first like it that is, such as ``game-2.json``."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(option for option in chain([path], numbered) if not os.path.lexists(option))


def sealed(data: bytes, command: str) -> bytes:
    """Add a seal, in the way that the file's format has for a comment."""
    seal = f"bedlam-rules {command}, sha256 {hashlib.sha256(data).hexdigest()}".encode()
    at, comment = _comment_for(data, seal)
    return data[:at] + comment + data[at:]


def _comment_for(data: bytes, text: bytes) -> tuple[int, bytes]:
    """Give a comment for a PDF, PNG, zip, JSON, HTML or SVG file, and the place where it goes."""
    if data.startswith(b"%PDF"):  # only an offset follows this word, so nothing is moved
        return data.rfind(b"startxref"), b"% " + text + b"\n"
    if data.startswith(b"\x89PNG"):  # a chunk of text, before the 12 bytes of the last chunk
        chunk = b"tEXtComment\0" + text
        return len(data) - 12, (len(chunk) - 4).to_bytes(4) + chunk + crc32(chunk).to_bytes(4)
    if data.startswith(b"PK"):  # the two zeros that said there was no comment become its end
        return len(data) - 2, (len(text) + 2).to_bytes(2, "little") + text
    if data.startswith(b"{"):
        return 1, b'\n  "$comment": "' + text + b'",'
    return len(data), b"<!-- " + text + b" -->\n"


def _is_as_written(data: bytes, command: str) -> bool:
    if command == "play":
        return _is_game_of_bots(data)
    seal = re.search(_SEAL, data)
    if seal is None:
        return False
    _, comment = _comment_for(data, seal[0])
    return sealed(data.replace(comment, b"", 1), command) == data


def _is_game_of_bots(data: bytes) -> bool:
    from bedlam_rules.hosting import SaveError, dumps, loads  # which few commands need

    try:
        record = loads(data, Record)
    except SaveError:
        return False
    return record.people == () and data == f"{dumps(record)}\n".encode()


def _write_whole(path: Path, data: bytes, *, replace: bool, like: Path | None = None) -> None:
    """Write a file. If that fails or is interrupted, whatever was there before is untouched.

    It gets the permissions of the file that it replaces, or else of the one that it is ``like``.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".bedlam-rules-{os.urandom(8).hex()}.part") if replace else path
    try:
        file = draft.open("xb")
        try:
            with file:  # closed before it is moved or removed, as Windows requires
                if like or (replace and target.exists()):
                    shutil.copymode(like or target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave neither the old nor the new
            if replace:
                draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None


def check_destination(path: Path) -> None:
    """Refuse a place where no file can be written."""
    folder = Path(os.path.realpath(path)).parent if os.path.islink(path) else path.parent
    if not os.path.isdir(folder):
        raise CommandError(f"cannot write {path}: there is no folder {folder}")
    try:
        with suppress(FileNotFoundError):
            path.stat()
    except OSError as error:  # such as a name that is too long
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
    if path.exists() and not path.is_file():
        raise CommandError(f"cannot write {path}: it is a folder or a device; name a file")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise CommandError(f"cannot write {path}: permission denied")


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
    for name in (*names, _CHECKSUMS):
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
    files = {**files, _CHECKSUMS: json.dumps({"sha256": checksums}, indent=2).encode()}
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
    """The list of checksums, and the files in it that are still as they were written."""
    try:
        checksums = dict(json.loads((folder / _CHECKSUMS).read_bytes())["sha256"])
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return set()
    ours = {_CHECKSUMS}
    for path in (*folder.glob("*"), *folder.glob("*/*")):  # whatever the list says, look no further
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        if name in checksums and path.is_file() and not path.is_symlink():
            with suppress(OSError), path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == checksums[name]:
                    ours.add(name)
    return ours
