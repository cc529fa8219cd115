"""Loads a theme from a name, a file or text, following ``extends``."""

from collections.abc import Iterator
from pathlib import Path

import attrs

from bedlam_rules.base import ThemeError, closest, fold, listed, quote
from bedlam_rules.theme import Theme
from bedlam_rules.theme.checks import read_keys
from bedlam_rules.theme.inheritance import kept_cards
from bedlam_rules.theme.keys import NOT_INHERITED, Settings
from bedlam_rules.theme.theme import build_theme, settings_of
from bedlam_rules.theme.values import ProblemList
from bedlam_rules.theme_files import discovery
from bedlam_rules.theme_files.discovery import Search, StrPath
from bedlam_rules.theme_files.toml import clean_text, parse_toml, read_text, refusal

MOST_EXTENDS = 8
_LONGEST_FILE_NAME = 255
_MOST_LISTED = 20
_NONE_AT_ALL = "there are none at all, so a frozen app must collect the data of bedlam_rules"


@attrs.frozen
class ThemeFile:
    """A valid theme, with what only its file knows. ``path`` is ``None`` for a caller's text."""

    theme: Theme
    path: Path | None
    own: Settings  # the keys that the file itself sets
    parent: "ThemeFile | None"

    def names_for_parents_cards(self) -> dict[str, str]:
        """Give this theme's name for each card of its parent that it keeps."""
        cards = self.parent.theme.cards if self.parent else ()
        translated = self.own.get("translation") or {card: card for card in cards}
        kept = kept_cards(list(translated.values()), self.theme.cards)
        return {card: kept[name] for card, name in translated.items() if name in kept}


def load_theme(name: str, *, search: Search = ()) -> Theme:
    """Load the theme whose file has this name, in any letter case.

    Looks in the ``search`` folders, those of ``BEDLAM_RULES_THEME_PATH``, the shipped themes,
    then installed packages. A path is refused, so a player's choice is safe to pass.
    """
    places = discovery.folders(search)
    return open_theme(find_theme(name, places), places).theme


def read_found(path: Path) -> Theme:
    """Load a file that discovery has found, which may be in a zip."""
    return open_theme(path, discovery.folders(())).theme


def read_edited(path: Path, text: str) -> Theme:
    """Load the theme that a file would hold, if this were its text."""
    return _build(clean_text(text), discovery.folders(()), (path,)).theme


def read_theme(path: StrPath, *, search: Search = ()) -> Theme:
    """Load a theme file, or a ``.zip`` that holds one.

    A theme that it extends is looked for beside it, then by name.
    """
    return open_theme(discovery.theme_file(path), discovery.folders(search)).theme


def parse_theme(text: str, *, search: Search = ()) -> Theme:
    """Load a theme from TOML text. A theme that it extends is looked for by name."""
    return _build(clean_text(text), discovery.folders(search), (None,)).theme


def available_themes(*, search: Search = ()) -> tuple[str, ...]:
    """List the names that ``load_theme`` can find, sorted. No file is opened or checked."""
    return discovery.names(discovery.folders(search))


def find_theme(name: object, places: tuple[Path, ...]) -> Path:
    """Give the file that a theme's name stands for."""
    if not isinstance(name, str) or discovery.is_path(name) or len(name) > _LONGEST_FILE_NAME:
        message = f"{quote(name)} is not a theme's name; to load a file, use read_theme()"
        raise refusal(None, message)
    for path in discovery.files_named(name.strip(), places):
        return path
    raise refusal(None, _not_found(name, places))


def open_theme(path: Path, places: tuple[Path, ...]) -> ThemeFile:
    """Load a theme file, together with each that it extends."""
    return _load(path, places, ())


def _not_found(name: str, places: tuple[Path, ...]) -> str:
    names = discovery.names(places)
    match = closest(name.removesuffix(".toml"), names)
    known = [quote(name) for name in names[:_MOST_LISTED]]
    if len(names) > _MOST_LISTED:
        known.append("more")
    fix = f"did you mean {quote(match)}?" if match else f"the themes are {listed(known)}"
    asked_for = places[:-1]  # the last is the shipped folder
    missing = [folder for folder in asked_for if not discovery.is_folder(folder)]
    note = f" (there is no folder {listed(missing, 'or')})" if missing else ""
    return f"no theme is named {quote(name)}{note}; {fix if names else _NONE_AT_ALL}"


def _load(path: Path, places: tuple[Path, ...], children: tuple[Path | None, ...]) -> ThemeFile:
    return _build(read_text(path), places, (*children, path))


def _build(text: str, places: tuple[Path, ...], chain: tuple[Path | None, ...]) -> ThemeFile:
    """Make the theme at the end of ``chain``, where ``None`` stands for text with no file."""
    data, problems = parse_toml(text, str(chain[-1]) if chain[-1] else None)
    own = read_keys(data, problems)
    parent = None
    if own.get("extends"):
        try:
            if path := _find_parent(own["extends"], places, chain, problems):
                parent = _load(path, places, chain)
        except ThemeError as error:
            problems.found.extend(p for p in error.problems if p not in problems.found)
    settings = settings_of(parent.theme) if parent else {}
    inherited = {key: value for key, value in settings.items() if key not in NOT_INHERITED}
    return ThemeFile(build_theme(own, inherited, problems), chain[-1], own, parent)


def _find_parent(
    name: str, places: tuple[Path, ...], chain: tuple[Path | None, ...], problems: ProblemList
) -> Path | None:
    child = chain[-1]
    if discovery.is_path(name):
        problem = f"must be a theme's name, not the path {quote(name)}; put that file beside this"
    elif (path := next(_candidates(name, child, places), None)) is None:
        if child and fold(child.stem) == fold(name):
            problem = f"{quote(name)} is this file's own name, and no other theme has it (a cycle)"
        elif child and discovery.zip_of(child):
            problem = f"the zip has no theme named {quote(name)}; make it with bedlam-rules pack"
        else:
            problem = _not_found(name, (child.parent, *places) if child else places)
    elif any(link and _same_file(link, path) for link in chain):
        problem = f"makes a cycle: {_with_arrows(*chain, path)}; remove one of the links"
    elif len(chain) > MOST_EXTENDS:
        problem = f"makes a chain of more than {MOST_EXTENDS} extends: {_with_arrows(*chain, path)}"
    else:
        return path
    problems.add(("extends",), problem)
    return None


def _candidates(name: str, child: Path | None, places: tuple[Path, ...]) -> Iterator[Path]:
    if child is None:
        return discovery.files_named(name, places)
    if fold(child.stem) != fold(name):
        return discovery.parents_named(name, child.parent, places)
    # A file that extends its own name means the next source down from itself.
    own_place = [at for at, folder in enumerate(places) if _same_file(folder, child.parent)]
    below = places[own_place[0] + 1 :] if own_place else places
    return (path for path in discovery.files_named(name, below) if not _same_file(path, child))


def _same_file(first: Path, second: Path) -> bool:
    return discovery.real_path(first) == discovery.real_path(second)


def _with_arrows(*chain: Path | None) -> str:
    return " -> ".join(link.name for link in chain if link)
