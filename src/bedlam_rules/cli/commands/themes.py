"""``bedlam-rules themes``."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bedlam_rules.base import ThemeError, fold
from bedlam_rules.cli.console import say
from bedlam_rules.display import table
from bedlam_rules.theme_files import (
    files_in,
    find_theme,
    folders,
    plugin_file,
    plugins,
    read_found,
    real_path,
    shipped_folder,
)


def run(_arguments: Namespace) -> int:
    """List every source's themes, the one that wins a name first."""
    places = folders(())
    sources: list[tuple[str, str, Callable[[], Path]]] = [
        (
            path.stem,
            "shipped" if real_path(folder) == real_path(shipped_folder()) else str(path),
            partial(_found, path),
        )
        for folder in places
        for path in files_in(folder)
    ]
    sources += [
        (plugin.name, f"package {plugin.distribution}", partial(plugin_file, plugin))
        for plugin in plugins()
    ]
    rows = [["NAME", "FROM", "STATUS"]]
    for name, origin, locate in sorted(sources, key=lambda source: fold(source[0])):
        rows.append([name, origin, _status(name, locate, places)])
    say(*table(rows))
    statuses = [status for _name, _origin, status in rows]
    if any(status.startswith("hidden") for status in statuses):
        say(
            "",
            "A hidden theme has the name of another that is found first. Rename one to use both.",
        )
    if any(status.startswith("broken") for status in statuses):
        say("", "To see all that is wrong with a broken theme, run: bedlam-rules check NAME")
    return 0


def _found(path: Path) -> Path:
    return path


def _status(name: str, locate: Callable[[], Path], places: tuple[Path, ...]) -> str:
    try:
        winner = find_theme(name, places)
        if real_path(winner) != real_path(locate()):
            return f"hidden by {winner}"
        read_found(winner)
    except ThemeError as error:
        more = len(error.problems) - 1
        return f"broken: {error.problems[0]}" + (f" (and {more} more)" if more else "")
    return "ok"
