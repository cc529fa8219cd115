"""Matches the files of one art folder to a theme's cards and parts, by their names alone."""

from collections import defaultdict
from operator import attrgetter
from pathlib import Path
from typing import TypeAlias

import attrs

from bedlam_rules.base import Problem, ThemeError, closest, fold, listed, quote, suggest
from bedlam_rules.theme import (
    ANY_IMAGE,
    FACES,
    IMAGE_SUFFIXES,
    PART_NAMES,
    PARTS,
    PICTURES,
    Theme,
    names_fitting,
    names_for,
)
from bedlam_rules.theme_files.decoding import refusal

Slot: TypeAlias = tuple[str, str]
"""What a file is for: a kind of art, and the name of a card or part."""


@attrs.define
class Listing:
    """The file for each slot that a folder fills, and what is wrong with the other files."""

    files: dict[Slot, Path] = attrs.Factory(dict)
    errors: list[Problem] = attrs.Factory(list)
    warnings: list[Problem] = attrs.Factory(list)

    def warn(self, path: Path, message: str) -> None:
        self.warnings.append(about(path, message))


def about(path: Path, message: str) -> Problem:
    """A problem with a whole file."""
    return Problem(str(path), None, None, message)


def art_folder_of(theme_file: Path) -> Path | None:
    """The folder beside a theme's file that has the same name, in any capitals."""
    beside, name = theme_file.parent, theme_file.stem
    try:
        if (beside / name).is_dir():
            return beside / name
        namesakes = [it for it in beside.iterdir() if fold(it.name) == fold(name) and it.is_dir()]
    except OSError:
        return None
    return min(namesakes, key=attrgetter("name"), default=None)


def misnamed_folders(theme: Theme, theme_file: Path) -> list[Problem]:
    """Hint at folders of art that are named for the game, or nearly for its file, and not read."""
    try:
        files, folders = _entries(theme_file.parent)
        other_themes = {fold(it.stem) for it in files if it.suffix.lower() == ".toml"}
        return [
            about(folder, f"is not read; to use its art, rename it to {quote(theme_file.stem)}")
            for folder in folders
            if names_fitting(folder.name, [theme.name, theme_file.stem])
            and fold(folder.name) not in other_themes
            and list_art(theme, folder).files
        ]
    except ThemeError:  # a folder that cannot be read, and which nobody asked for
        return []


def list_art(theme: Theme, folder: Path) -> Listing:
    """Find the art in a folder and in its ``faces`` and ``parts``. No file is opened."""
    listing = Listing()
    files, subfolders = _entries(folder)
    files_by_kind, other_folders = {PICTURES: files, FACES: [], PARTS: []}, []
    for subfolder in subfolders:
        if (kind := f"{fold(subfolder.name)}/") in files_by_kind:
            files_by_kind[kind] += _entries(subfolder)[0]
        else:
            other_folders.append(subfolder)
    for kind, paths in files_by_kind.items():
        _match_files(theme, kind, paths, listing)
    for subfolder in other_folders:
        _hint_at_folder(theme, subfolder, listing)
    return listing


def _entries(folder: Path) -> tuple[list[Path], list[Path]]:
    """A folder's files and its folders, without the hidden ones that systems leave behind."""
    try:
        entries = sorted(folder.iterdir(), key=attrgetter("name"))
        shown = [it for it in entries if not it.name.startswith(".")]
        return [it for it in shown if not it.is_dir()], [it for it in shown if it.is_dir()]
    except OSError as error:
        raise refusal(str(folder), f"cannot be read: {error.strerror}") from None


def _is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES


def _match_files(theme: Theme, kind: str, paths: list[Path], listing: Listing) -> None:
    fitting = {path: names_fitting(path.stem, names_for(theme, kind)) for path in paths}
    rivals: dict[str, list[Path]] = defaultdict(list)
    for path in filter(_is_image, paths):
        if len(fitting[path]) == 1:
            rivals[fitting[path][0]].append(path)
    for name, files in rivals.items():
        listing.files[kind, name] = _best_of(files, name, listing)

    for path, names in fitting.items():
        lacks_art = any(name not in rivals for name in names)
        if not _is_image(path):
            if lacks_art:  # otherwise it is a note, or the drawing that the art was exported from
                listing.warn(path, f"is not named as a {ANY_IMAGE} image; export it as one")
        elif not names:
            listing.warn(path, _why_unmatched(theme, kind, path))
        elif len(names) > 1:
            message = f"fits {listed(map(quote, names))}; spell its name as one of them"
            (listing.errors if lacks_art else listing.warnings).append(about(path, message))


def _best_of(files: list[Path], name: str, listing: Listing) -> Path:
    """An exact name beats a loose one. A WebP copy gives way to the file that it was made from."""

    def is_loose(path: Path) -> bool:
        return fold(path.stem) != fold(name)

    def is_webp(path: Path) -> bool:
        return path.suffix.lower() == ".webp"

    best, *others = sorted(files, key=lambda path: (is_loose(path), is_webp(path)))
    for path in others:
        second = f"is a second piece of art for {quote(name)}"
        if is_loose(path) or is_webp(path):
            listing.warn(path, f"{second}, and {best.name} is used; remove one")
        else:
            listing.errors.append(about(path, f"{second}, beside {best.name}; remove one"))
    return best


def _why_unmatched(theme: Theme, kind: str, path: Path) -> str:
    names = names_for(theme, kind)
    if kind == PARTS and names_fitting(path.stem, theme.cards):
        fix = "a card's art goes in the folder above, or in faces if it is the whole card"
    elif kind != PARTS and (parts := names_fitting(path.stem, PART_NAMES)):
        fix = f"for the {parts[0]}, move it to {PARTS}{path.name} in the art folder"
    elif _is_image(Path(path.stem)) and names_fitting(Path(path.stem).stem, names):
        fix = f"its name has two endings, so rename it to {Path(path.stem).stem}{path.suffix}"
    else:
        fix = suggest(path.stem, names)
    return f"matches no {'part' if kind == PARTS else 'card'}; {fix}"


def _hint_at_folder(theme: Theme, subfolder: Path, listing: Listing) -> None:
    """Other folders are the designer's own business, unless they hold art that is missed."""
    if meant := closest(subfolder.name, ["faces", "parts"]):
        listing.warn(subfolder, f"is not read; did you mean to call it {quote(meant)}?")
        return
    try:
        images = sorted(filter(_is_image, subfolder.iterdir()), key=attrgetter("name"))
    except OSError:
        return
    filled = {name for _kind, name in listing.files}
    for path in images:
        for kind, home in ((PICTURES, "the folder above"), (PARTS, f"{PARTS}{path.name}")):
            if set(names_fitting(path.stem, names_for(theme, kind))) - filled:
                listing.warn(path, f"is in a folder that is not read; move it to {home}")
                return
