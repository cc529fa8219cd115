"""Lays out art as the files of an art folder."""

import re

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.theme import (
    FACES,
    IMAGE_SUFFIXES,
    PARTS,
    PICTURES,
    Art,
    Theme,
    image_type,
    names_fitting,
    names_for,
    sort_art,
)

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.')  # a dot at the start would hide the file
_DEVICE_ON_WINDOWS = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


def art_files(theme: Theme, art: Art) -> dict[str, bytes]:
    """Give the files that ``read_art`` would read as this art, by their paths in the folder."""
    images, files = sort_art(theme, art), {}
    by_kind = {PICTURES: images.pictures, FACES: images.faces, PARTS: images.parts}
    for kind, by_name in by_kind.items():
        for name, data in by_name.items():
            media_type = image_type(name, data)
            suffix = next(it for it, its_type in IMAGE_SUFFIXES.items() if its_type == media_type)
            files[kind + _stem_for(name, names_for(theme, kind)) + suffix] = data
    return files


def _stem_for(name: str, names: tuple[str, ...]) -> str:
    """A file name that any system allows, and that fits this name alone."""
    stem = _DEVICE_ON_WINDOWS.sub(r"\1-", _NOT_IN_A_FILE_NAME.sub("-", name))
    if names_fitting(stem, names) != [name]:
        why = "only punctuation, which a file cannot have, tells it from another card"
        raise bad_setup("art", f"no file can be named for {quote(name)}: {why}; rename one")
    return stem
