"""An edition as one ``.zip``: reading one where it is, without unpacking it, and making one."""

import errno
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import BinaryIO, cast

import attrs

from bedlam_rules.base import ThemeError, fold, listed, quote
from bedlam_rules.theme_files.toml import parse_toml, read_text, refusal

LARGEST_ZIP, MOST_FILES = 2**30, 1000
_LONGEST_INDEX = 2**20  # bytes, which is ample for that many files
_END_OF_INDEX, _LONGEST_END = b"PK\5\6", 2**16 + 22  # it ends the zip, but for a comment
_MOST_THEMES_COMPARED = 16
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be unpacked in bounds
_ENCRYPTED = 1  # its bit in a file's flags
_DAMAGED = "is cut short or damaged; copy the zip again"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


@attrs.frozen
class InZip:
    """A file or folder in a zip, with as much of ``Path`` as loading a theme and its art needs.

    ``zipfile.Path`` would show hidden files, keep the zip open, and raise errors of its own.
    """

    archive: Path
    files: Mapping[PurePosixPath, zipfile.ZipInfo] = attrs.field(eq=False, repr=False)
    at: PurePosixPath

    def __str__(self) -> str:
        return str(self.archive / self.at)

    def __truediv__(self, name: str) -> "InZip":
        return attrs.evolve(self, at=self.at / name)

    name = property(lambda self: self.at.name)
    stem = property(lambda self: self.at.stem)
    suffix = property(lambda self: self.at.suffix)
    parent = property(lambda self: attrs.evolve(self, at=self.at.parent))

    def is_file(self) -> bool:
        return self.at in self.files

    def is_dir(self) -> bool:
        return not self.is_file() and any(self.iterdir())

    def iterdir(self) -> Iterator["InZip"]:
        here = self.at.parts
        inside = (file.parts[len(here) :] for file in self.files if file.parts[: len(here)] == here)
        return (self / name for name in dict.fromkeys(parts[0] for parts in inside if parts))

    def open(self, _mode: str) -> BinaryIO:
        member = self.files[self.at]
        if member.flag_bits & _ENCRYPTED:
            raise OSError(errno.EACCES, "it has a password; zip it again without one")
        if member.compress_type not in _METHODS:
            raise OSError(errno.EINVAL, "it is compressed in an unusual way; make a plain zip")
        try:
            with _open_zip(self.archive) as archive, archive.open(member) as file:
                return io.BytesIO(file.read(member.file_size))
        except _DAMAGE:
            raise OSError(errno.EIO, f"it {_DAMAGED}") from None


def theme_in(archive: Path) -> Path:
    """Give the theme file that a zip stands for, which may be in a folder."""
    files = _list_files(archive)
    inside = [InZip(archive, files, at) for at in sorted(files) if at.suffix.lower() == ".toml"]
    themes = cast(list[Path], inside)
    if not themes:
        fix = "zip the theme's file together with its art folder, or run bedlam-rules pack"
        raise refusal(str(archive), f"holds no .toml file; {fix}")
    namesakes = [theme for theme in themes if fold(theme.stem) == fold(archive.stem)]
    chosen = namesakes or _not_extended(themes)
    if len(chosen) != 1:
        some = [quote(str(theme.at)) for theme in inside[:_MOST_THEMES_COMPARED]]
        fix = "give the zip the name of the one that you want, or zip that one alone"
        raise refusal(str(archive), f"holds {len(themes)} themes, {listed(some)}; {fix}")
    return chosen[0]


def _not_extended(themes: list[Path]) -> list[Path]:
    """A theme that another one extends is there only to serve it."""
    if not 1 < len(themes) <= _MOST_THEMES_COMPARED:
        return themes
    parents = set()
    for theme in themes:
        data, _ = parse_toml(read_text(theme), str(theme))
        parents |= {fold(str(data.get("extends", "")))} - {fold(theme.stem)}
    return [theme for theme in themes if fold(theme.stem) not in parents]


def _list_files(archive: Path) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """List a zip's files, without the hidden ones that systems add."""
    source = str(archive)
    too_many = refusal(
        source, f"holds more than {MOST_FILES} files; zip only the theme and its art"
    )
    try:
        if _size_of_index(archive) > _LONGEST_INDEX:  # which would be slow even to count
            raise too_many
        with _open_zip(archive) as opened:
            members = [member for member in opened.infolist() if not member.is_dir()]
    except ThemeError:
        raise
    except OSError as error:
        raise refusal(source, f"cannot be read: {error.strerror}") from None
    except _DAMAGE:
        raise refusal(source, f"is not a zip, or it {_DAMAGED}") from None
    if len(members) > MOST_FILES:
        raise too_many
    if sum(member.file_size for member in members) > LARGEST_ZIP:
        raise refusal(source, "holds more than 1 GiB; run bedlam-rules pack, which shrinks photos")
    files = {PurePosixPath(each.filename.replace("\\", "/").lstrip("/")): each for each in members}
    return {
        at: member
        for at, member in files.items()
        if at.parts and not any(part.startswith((".", "__MACOSX")) for part in at.parts)
    }


def _size_of_index(archive: Path) -> int:
    with archive.open("rb") as file:
        file.seek(max(archive.stat().st_size - _LONGEST_END, 0))
        _, found, end = file.read().rpartition(_END_OF_INDEX)
    return int.from_bytes(end[8:12], "little") if found else 0


def _open_zip(archive: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(archive, metadata_encoding="utf-8")  # as Finder writes names
    except UnicodeDecodeError:
        return zipfile.ZipFile(archive, metadata_encoding="cp850")  # as Explorer may


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Make a zip that says nothing of when, or by whom, it was made."""
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16  # the permissions of a file that anyone may read
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return result.getvalue()
