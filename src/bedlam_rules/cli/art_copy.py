"""Gives a new theme file the art of the edition that it was made from."""

from pathlib import Path

from bedlam_rules.base import BedlamError, counted, listed, quote
from bedlam_rules.cli.console import CommandError, complain, say
from bedlam_rules.cli.output_files import write_whole
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files import art_files, art_folder_of, read_found_art


def art_to_keep(source: Path) -> dict[str, bytes]:
    """Read an edition's art, inherited art included. Faulty art is no reason to stop a command."""
    try:
        return read_found_art(source)
    except BedlamError as error:
        _warn_of(error, f"the art of {source} will not be copied")
        return {}


def copy_art(art: dict[str, bytes], theme: Theme, path: Path) -> None:
    """Put art in the folder of the theme at ``path``. Whatever is there already stays."""
    if not art:
        return
    folder = art_folder_of(path) or path.with_suffix("")
    try:
        present = read_found_art(path)
        missing = art_files(theme, {key: it for key, it in art.items() if key not in present})
        for name, data in missing.items():
            _make_folder((folder / name).parent)
            write_whole(folder / name, data, replace=False)
    except (BedlamError, CommandError) as error:
        _warn_of(error, f"{path} does not have all of the art")
        return
    if differing := [key for key, it in art.items() if present.get(key, it) != it]:
        keys = listed(map(quote, differing))
        complain(f"warning: {folder} already had other art for {keys}, which is untouched")
    if missing:
        say(f"Copied {counted(len(missing), 'piece of art', 'pieces of art')} to {folder}.")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make the folder {folder}: {error.strerror}") from None


def _warn_of(error: Exception, outcome: str) -> None:
    for line in [*str(error).split("\n"), outcome]:
        complain(f"warning: {line}")
