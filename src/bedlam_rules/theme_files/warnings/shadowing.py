"""The doubt about a file whose name hides another theme."""

from collections.abc import Iterator
from pathlib import Path

from bedlam_rules.base import ThemeError, fold, quote
from bedlam_rules.theme_files.decoding import read_text
from bedlam_rules.theme_files.discovery import files_named, real_path
from bedlam_rules.theme_files.warnings.rules import Doubt


def doubts(path: Path, extends: str, places: tuple[Path, ...]) -> Iterator[Doubt]:
    """Yield a doubt if asking for this file's name would miss a theme that has it too."""
    if fold(extends) == fold(path.stem):  # then hiding is the point
        return
    try:
        rivals = {real_path(other): other for other in files_named(path.stem, places)}
    except ThemeError:  # another source's fault is not this file's
        return
    if (real := real_path(path)) in rivals:
        hidden = list(rivals)[list(rivals).index(real) + 1 :]
    else:  # a draft: an installed copy of itself is no rival
        hidden = [it for it, other in rivals.items() if not _is_copy(Path(real), other, places)]
    if hidden:
        fix = f"rename this file, say to my-{path.name}, or add extends = {quote(path.stem)}"
        yield (), f"the name {quote(path.stem)} hides the theme in {hidden[0]}; {fix}"


def _is_copy(draft: Path, other: Path, places: tuple[Path, ...]) -> bool:
    in_package = real_path(other.parent) not in map(real_path, places)
    try:
        return (in_package and draft.parent.name == other.parent.name) or (
            read_text(draft) == read_text(other)
        )
    except ThemeError:
        return False
