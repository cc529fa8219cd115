"""Where themes are found by name: folders first, then the shipped themes, then packages."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import TypeAlias, cast

import attrs

from bedlam_rules.base import fold, listed, quote
from bedlam_rules.theme_files.toml import refusal

StrPath: TypeAlias = str | os.PathLike[str]
Search: TypeAlias = StrPath | Iterable[StrPath]

PATH_VARIABLE = "BEDLAM_RULES_THEME_PATH"
ENTRY_POINT_GROUP = "bedlam_rules.themes"


@attrs.frozen
class Plugin:
    """An installed distribution's offer of a theme."""

    name: str
    package: str
    distribution: str


def shipped_folder() -> Path:
    """The themes inside the installed package, or else ``themes/`` beside a checkout's ``src/``."""
    package = Path(__file__).parents[1]
    if not package.is_dir():  # it is in a zip file, whose reader is slow to import
        from importlib.resources import files

        return _as_folder(files("bedlam_rules")) / "themes"
    if package.parent.name == "src":
        return next(filter(Path.is_dir, [package / "themes"]), package.parents[1] / "themes")
    return package / "themes"


def _as_folder(resource: object) -> Path:
    # A folder in a zip file is a zipfile.Path, which has all of Path that this package uses.
    return cast(Path, resource)


def as_path(path: object) -> Path:
    """Give a caller's path as a ``Path``, with ``~`` for a home folder expanded."""
    if isinstance(path, str) or (isinstance(path, os.PathLike) and type(os.fspath(path)) is str):
        is_literal = os.path.lexists(path) or "\0" in os.fspath(path)
        return Path(path if is_literal else os.path.expanduser(path))
    raise refusal(None, f"a path must be a str or a Path, not {quote(path)}")


def theme_file(path: object) -> Path:
    """Give the theme's file at a caller's path. For a ``.zip``, that is the one inside it."""
    file = as_path(path)
    if file.suffix.lower() != ".zip" or not os.path.isfile(file):
        return file
    from bedlam_rules.theme_files.archives import theme_in  # zipfile is slow to import

    return theme_in(file)


def zip_of(path: Path) -> Path | None:
    """Give the zip that ``theme_file`` found a file in, if it did."""
    return getattr(path, "archive", None)


def is_shipped(theme: Path) -> bool:
    """Tell whether a theme's file is one of those that come with the library."""
    return real_path(theme.parent) == real_path(shipped_folder())


def folders(search: Search) -> tuple[Path, ...]:
    """The folders to look in, in order, each once. As in PATH, some may be missing."""
    is_many = isinstance(search, Iterable) and not isinstance(search, str)
    asked = [*search] if is_many else [search]  # type: ignore[misc]  # narrowed just above
    from_variable = filter(None, os.environ.get(PATH_VARIABLE, "").split(os.pathsep))
    found: dict[str, Path] = {}
    for folder in [*map(as_path, [*asked, *from_variable]), shipped_folder()]:
        found.setdefault(real_path(folder), folder)
    return tuple(found.values())


def real_path(path: Path) -> str:
    """One spelling for all the paths to a file, which may be in a zip."""
    return str(path) if "\0" in str(path) else os.path.realpath(str(path))


def is_folder(path: Path) -> bool:
    """Tell whether there is a folder at a path, however odd the path is."""
    return zip_of(path) is not None or os.path.isdir(str(path))


def is_path(name: str) -> bool:
    """Tell whether a theme's name could lead outside the folders."""
    return any(part in name for part in ("/", "\\", ".."))


def has_theme_suffix(name: str) -> bool:
    """Tell whether a name ends as that of a theme file or a packed edition does."""
    return name.lower().endswith((".toml", ".zip"))


def files_in(folder: Path) -> list[Path]:
    """The theme files in a folder. Hidden files, which editors leave behind, are not themes."""
    try:
        paths = [
            entry
            for entry in folder.iterdir()
            if entry.suffix.lower() == ".toml" and not entry.is_dir()
        ]
    except (OSError, ValueError):
        return []
    themes = (path for path in paths if not path.name.startswith(".") and not is_path(path.stem))
    return sorted(themes, key=attrgetter("name"))


def find_in(folder: Path, name: str) -> Path | None:
    """The folder's file for a theme's name, in any letter case."""
    matches = [path for path in files_in(folder) if fold(path.stem) == fold(name)]
    if len(matches) > 1:
        both = listed(quote(path.name) for path in matches)
        raise refusal(str(folder), f"{both} name the same theme; rename one")
    return matches[0] if matches else None


def files_named(name: str, places: Iterable[Path]) -> Iterator[Path]:
    """Yield each source's file for a name, best first. Packages are scanned only if reached."""
    for folder in places:
        if path := find_in(folder, name):
            yield path
    offers = [plugin for plugin in plugins() if fold(plugin.name) == fold(name)]
    if len(offers) > 1:
        both = listed(quote(plugin.distribution) for plugin in offers)
        raise refusal(None, f"the packages {both} each offer {quote(name)}; uninstall all but one")
    yield from map(plugin_file, offers)


def parents_named(name: str, beside: Path, places: Iterable[Path]) -> Iterator[Path]:
    """As ``files_named``, for a child in the folder ``beside``. A zip there comes last."""
    yield from files_named(name, (beside, *places))
    if os.path.isfile(archive := os.path.join(str(beside), f"{name}.zip")):
        yield theme_file(archive)


def plugins() -> list[Plugin]:
    """The themes that installed distributions offer. Of one installed twice, the first counts."""
    from importlib.metadata import distributions  # slow to import, and shipped themes need none

    # Not entry_points(), which one package's damaged metadata stops for all.
    found: dict[tuple[str, str], Plugin] = {}
    seen: set[str] = set()
    for distribution in distributions():
        with suppress(Exception):
            name = str(distribution.name)
            if (normal := re.sub(r"[-_.]+", "-", name).lower()) not in seen:
                seen.add(normal)
                for entry in distribution.entry_points.select(group=ENTRY_POINT_GROUP):
                    found.setdefault(
                        (fold(entry.name), name), Plugin(entry.name, entry.value, name)
                    )
    return [found[key] for key in sorted(found) if not is_path(found[key].name)]


def plugin_file(plugin: Plugin) -> Path:
    """Locate a plugin's file without running any of its code."""
    from importlib.util import find_spec

    source, package = f"package {plugin.distribution}", quote(plugin.package)
    if not plugin.package.isidentifier():  # finding "a.b" would import "a"
        message = f"the entry point {quote(plugin.name)} must name a top-level package"
        raise refusal(source, f"{message} (letters, digits and underscores), not {package}")
    try:
        spec = find_spec(plugin.package)
    except (ImportError, ValueError):
        spec = None
    if spec is None or spec.submodule_search_locations is None:
        raise refusal(source, f"its entry point names {package}, which is not an installed package")
    places = [Path(folder) for folder in spec.submodule_search_locations]
    if spec.origin and (reader := getattr(spec.loader, "get_resource_reader", None)):
        places.append(_as_folder(reader(spec.name).files()))  # what files() gives, with no import
    for folder in places:
        if path := find_in(folder, plugin.name):
            return path
    raise refusal(source, f"{package} has no file {plugin.name}.toml; add it and reinstall")


def names(places: Iterable[Path]) -> tuple[str, ...]:
    """Every theme's name, as its best source spells it, sorted."""
    stems = [path.stem for folder in places for path in files_in(folder)]
    spelling: dict[str, str] = {}
    for name in [*stems, *(plugin.name for plugin in plugins())]:
        spelling.setdefault(fold(name), name)
    return tuple(spelling[key] for key in sorted(spelling))
