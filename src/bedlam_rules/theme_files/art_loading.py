"""Loads an edition's art: the images in its own folder, then those that it inherits."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from bedlam_rules.base import Problem, ThemeError, fold, quote
from bedlam_rules.theme import (
    LARGEST_ART,
    PARTS,
    PICTURES,
    image_doubts,
    image_fault,
    renamed_cards,
)
from bedlam_rules.theme_files import discovery
from bedlam_rules.theme_files.art_folders import (
    Listing,
    Slot,
    about,
    art_folder_of,
    list_art,
    misnamed_folders,
)
from bedlam_rules.theme_files.decoding import refusal
from bedlam_rules.theme_files.discovery import Search, StrPath
from bedlam_rules.theme_files.loading import ThemeFile, find_theme, open_theme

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
    """Load the art of a theme file, as the mapping that ``box`` and ``svg`` take.

    The art of ``zoo.toml`` is in the folder ``zoo`` beside it, or in ``folder`` if that is given.
    Whatever is not there comes from the themes that it extends. The keys are such as ``"Ape"``,
    ``"faces/Ape"`` and ``"parts/back"``, and a theme with no art gives an empty mapping.

    ``on_warning`` is called with a ``Problem`` for each doubtful file, such as one that matches no
    card. Images that cannot be used raise ``ThemeError``.
    """
    theme_file = open_theme(discovery.as_path(path), discovery.folders(search))
    return _art_of(theme_file, folder, on_warning)


def read_found_art(
    path: Path, *, folder: StrPath | None = None, on_warning: OnWarning = None
) -> dict[str, bytes]:
    """As ``read_art``, for a file that discovery has found, which may be in a zip."""
    return _art_of(open_theme(path, discovery.folders(())), folder, on_warning)


def art_problems(theme_file: ThemeFile) -> list[Problem]:
    """List all that is wrong with a theme's art, the worst first, and raise none of it."""
    warnings: list[Problem] = []
    try:
        _art_of(theme_file, None, warnings.append)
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
    theme_file: ThemeFile, folder: StrPath | None, on_warning: OnWarning
) -> dict[str, bytes]:
    if on_warning is not None and not callable(on_warning):
        raise TypeError(f"on_warning must be a function or None, not {quote(on_warning)}")
    theme = theme_file.theme
    own_folder = _folder_of(theme_file) if folder is None else _chosen_folder(folder)
    listing = list_art(theme, own_folder) if own_folder else Listing()
    if on_warning and own_folder is None and theme_file.path:
        listing.warnings += misnamed_folders(theme, theme_file.path)
    listing.files = _inherited_files(theme_file) | listing.files

    art: dict[str, bytes] = {}
    for (kind, name), path in listing.files.items():
        if kind != PICTURES and fold(kind + name) in map(fold, theme.cards):
            listing.warn(path, f"is not used, as a card is called {quote(kind + name)}; rename it")
        elif data := _read_image(path, listing):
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
    return _inherited_files(theme_file) | own


def _inherited_files(child: ThemeFile) -> dict[Slot, Path]:
    """The parent's parts, and its art for the cards that the child keeps, by the child's names."""
    parent = child.parent
    if parent is None:
        return {}
    names = renamed_cards(parent.theme.cards, child.theme.cards, translation=child.is_translation)
    return {
        (kind, name if kind == PARTS else names[name]): path
        for (kind, name), path in _all_files(parent).items()
        if kind == PARTS or name in names
    }


def _read_image(path: Path, listing: Listing) -> bytes | None:
    """Give an image that can be used. Whatever is wrong with it goes in the listing."""
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            listing.warn(path, "is a broken link, a device or a pipe; put the image itself here")
            return None
        with path.open("rb") as file:
            data = file.read(LARGEST_ART + 1)
    except OSError as error:
        listing.errors.append(about(path, f"cannot be read: {error.strerror}"))
        return None
    if fault := image_fault(data):
        listing.errors.append(about(path, fault))
        return None
    for doubt in image_doubts(data, path.suffix):
        listing.warn(path, doubt)
    return data
