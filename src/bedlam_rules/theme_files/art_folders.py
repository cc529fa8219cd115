"""An edition's art folder: matching its files to cards, loading them, and laying one out."""

import re
from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import TypeAlias

import attrs

from bedlam_rules.art import (
    ANY_IMAGE,
    ANY_USE,
    FACES,
    HEIC,
    LARGEST_ART,
    ON_PAPER,
    PART_NAMES,
    PARTS,
    PICTURES,
    TYPE_BY_SUFFIX,
    WEBP,
    Art,
    BadImageError,
    Frame,
    Use,
    names_fitting,
    names_for,
    sort_art,
    type_of,
)
from bedlam_rules.base import Problem, ThemeError, bad_setup, closest, fold, listed, quote, suggest
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import by_card
from bedlam_rules.theme_files import discovery
from bedlam_rules.theme_files.art_fitting import fit
from bedlam_rules.theme_files.discovery import Search, StrPath
from bedlam_rules.theme_files.loading import ThemeFile, find_theme, open_theme
from bedlam_rules.theme_files.toml import dump_theme, refusal

_FOR_CHECKING = Use(150, 210, ON_PAPER.inches)  # the shape of a card, and quick to prepare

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
        namesakes = [
            entry for entry in beside.iterdir() if fold(entry.name) == fold(name) and entry.is_dir()
        ]
    except OSError:
        return None
    return min(namesakes, key=attrgetter("name"), default=None)


def misnamed_folders(theme: Theme, theme_file: Path) -> list[Problem]:
    """Hint at folders of art that are named for the game, or nearly for its file, and not read."""
    try:
        files, folders = _entries(theme_file.parent)
        other_themes = {fold(file.stem) for file in files if file.suffix.lower() == ".toml"}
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
        shown = [entry for entry in entries if not entry.name.startswith(".")]
        folders = [entry for entry in shown if entry.is_dir()]
        return [entry for entry in shown if not entry.is_dir()], folders
    except OSError as error:
        raise refusal(str(folder), f"cannot be read: {error.strerror}") from None


def _is_image(path: Path) -> bool:
    return path.suffix.lower() in TYPE_BY_SUFFIX


def _is_heic(path: Path) -> bool:
    return path.suffix.lower() in HEIC.suffixes


def _match_files(theme: Theme, kind: str, paths: list[Path], listing: Listing) -> None:
    fitting = {path: names_fitting(path.stem, names_for(theme, kind)) for path in paths}
    rivals: dict[str, list[Path]] = defaultdict(list)
    # A HEIC is often the original of the other art for its card, so it comes last and gives way.
    for path in sorted(filter(_is_image, paths), key=_is_heic):
        if len(fitting[path]) == 1 and not (_is_heic(path) and fitting[path][0] in rivals):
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
        return path.suffix.lower() in WEBP.suffixes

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
        fix = suggest(path.stem, names).replace("use ", "rename it to ", 1)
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


OnWarning: TypeAlias = Callable[[Problem], object] | None


def load_art(
    name: str, *, search: Search = (), folder: StrPath | None = None, on_warning: OnWarning = None
) -> dict[str, bytes]:
    """Load the art of the theme that ``load_theme`` finds by this name. See ``read_art``."""
    places = discovery.folders(search)
    return _art_of(open_theme(find_theme(name, places), places), folder, on_warning)


def read_art(
    path: StrPath,
    *,
    search: Search = (),
    folder: StrPath | None = None,
    on_warning: OnWarning = None,
) -> dict[str, bytes]:
    """Load the art of a theme file or ``.zip``, as the mapping that ``box`` and ``svg`` take.

    The art of ``zoo.toml`` is in the folder ``zoo`` beside it, or in ``folder`` if that is given.
    Whatever is not there comes from the themes that it extends. The keys are such as ``"Ape"``,
    ``"faces/Ape"`` and ``"parts/back"``, and a theme with no art gives an empty mapping.

    Each image is prepared: upright, in sRGB, with no metadata, and as a JPEG, PNG or SVG. Any but a
    plain SVG needs the extra ``art``.

    ``on_warning`` is called with a ``Problem`` for each doubtful file, such as one that matches no
    card. Images that cannot be used raise ``ThemeError``.
    """
    theme_file = open_theme(discovery.theme_file(path), discovery.folders(search))
    return _art_of(theme_file, folder, on_warning)


def read_found_art(
    path: Path, use: Use, *, folder: StrPath | None = None, on_warning: OnWarning = None
) -> dict[str, bytes]:
    """As ``read_art``, for one use, and for a file that was found, which may be in a zip."""
    return _art_of(open_theme(path, discovery.folders(())), folder, on_warning, use)


def art_problems(theme_file: ThemeFile) -> list[Problem]:
    """List all that is wrong with a theme's art, the worst first, and raise none of it."""
    warnings: list[Problem] = []
    try:
        _art_of(theme_file, None, warnings.append, _FOR_CHECKING)
    except ThemeError as error:
        return [*error.problems, *warnings]
    return warnings


def has_art_for_cards(theme_file: ThemeFile) -> bool:
    """Tell whether any card has a picture or a face, of the theme's own or inherited."""
    try:
        return any(kind != PARTS for kind, _name in _all_files(theme_file))
    except ThemeError:
        return False


def _art_of(
    theme_file: ThemeFile, folder: StrPath | None, on_warning: OnWarning, use: Use = ANY_USE
) -> dict[str, bytes]:
    if on_warning is not None and not callable(on_warning):
        raise TypeError(f"on_warning must be a function or None, not {quote(on_warning)}")
    theme = theme_file.theme
    own_folder = _folder_of(theme_file) if folder is None else _chosen_folder(folder)
    listing = list_art(theme, own_folder) if own_folder else Listing()
    if on_warning and own_folder is None and theme_file.path:
        listing.warnings += misnamed_folders(theme, theme_file.path)
    listing.files = _with_inherited(theme_file, listing.files)

    art: dict[str, bytes] = {}
    crops = by_card(theme, "crops")
    for (kind, name), path in listing.files.items():
        crop = crops.get(name) if kind == PICTURES else None
        if kind != PICTURES and fold(kind + name) in map(fold, theme.cards):
            listing.warn(path, f"is not used, as a card is called {quote(kind + name)}; rename it")
        elif data := _read_image(path, use.frame_for(kind, name), listing, crop):
            art[kind + name] = data
    if on_warning:
        for warning in listing.warnings:
            on_warning(warning)
    if listing.errors:
        raise ThemeError(*listing.errors)
    return art


def _folder_of(theme_file: ThemeFile) -> Path | None:
    return art_folder_of(theme_file.path) if theme_file.path else None


def _chosen_folder(folder: StrPath) -> Path:
    path = discovery.as_path(folder)
    if not discovery.is_folder(path):
        raise refusal(None, f"there is no folder {path}; name a folder of pictures")
    return path


def _all_files(theme_file: ThemeFile) -> dict[Slot, Path]:
    """A parent's art. Nothing is said of stray files, which are not its child's concern."""
    folder = _folder_of(theme_file)
    own = list_art(theme_file.theme, folder).files if folder else {}
    return _with_inherited(theme_file, own)


def _inherited_files(child: ThemeFile) -> dict[Slot, Path]:
    """The parent's parts, and its art for the cards that the child keeps, by the child's names."""
    parent = child.parent
    if parent is None:
        return {}
    names = child.names_for_parents_cards()
    return {
        (kind, name if kind == PARTS else names[name]): path
        for (kind, name), path in _all_files(parent).items()
        if kind == PARTS or name in names
    }


def _with_inherited(child: ThemeFile, own: dict[Slot, Path]) -> dict[Slot, Path]:
    """Our shipped pictures give way to a look that a child chose itself: a symbol or a face."""
    chosen = {*child.own.get("symbols", ()), *(name for kind, name in own if kind == FACES)}
    inherited = {
        (kind, name): path
        for (kind, name), path in _inherited_files(child).items()
        if not (name in chosen and kind == PICTURES and discovery.is_shipped(path.parent))
    }
    return inherited | own


def _read_image(path: Path, frame: Frame, listing: Listing, crop: str | None) -> bytes | None:
    """Give an image, prepared. Whatever is wrong with it goes in the listing."""
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            listing.warn(path, "is a broken link, a device or a pipe; put the image itself here")
            return None
        with path.open("rb") as file:
            data = file.read(LARGEST_ART + 1)
        prepared = fit(data, frame, lambda doubt: listing.warn(path, doubt), crop=crop)
    except OSError as error:
        listing.errors.append(about(path, f"cannot be read: {error.strerror}"))
        return None
    except BadImageError as error:
        listing.errors.append(about(path, str(error)))
        return None
    if (kind := type_of(data)) is not TYPE_BY_SUFFIX[path.suffix.lower()]:
        listing.warn(path, f"is really {kind.name} image; rename it to end in {kind.suffixes[0]}")
    return prepared


_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.')  # a dot at the start would hide the file
_DEVICE_ON_WINDOWS = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


def art_files(theme: Theme, art: Art) -> dict[str, bytes]:
    """Give the files that ``read_art`` would read as this art, by their paths in the folder."""
    return {
        kind + _stem_for(name, names_for(theme, kind)) + type_of(data).suffixes[0]: data
        for kind, by_name in sort_art(theme, art, ANY_USE).by_kind().items()
        for name, data in by_name.items()
    }


def _stem_for(name: str, names: tuple[str, ...]) -> str:
    """A file name that any system allows, and that fits this name alone."""
    stem = _DEVICE_ON_WINDOWS.sub(r"\1-", _NOT_IN_A_FILE_NAME.sub("-", name))
    if names_fitting(stem, names) != [name]:
        why = "only punctuation, which a file cannot have, tells it from another card"
        raise bad_setup("art", f"no file can be named for {quote(name)}: {why}; rename one")
    return stem


def packed(theme: Theme, art: Art, name: str) -> bytes:
    """Give a zip of a theme that stands alone, as ``name``, and its art."""
    from bedlam_rules.theme_files.archives import zipped  # zipfile is slow to import

    images = {f"{name}/{file}": data for file, data in art_files(theme, art).items()}
    return zipped({f"{name}.toml": dump_theme(theme).encode(), **images})
