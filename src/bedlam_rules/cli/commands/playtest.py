"""``bedlam-rules playtest``."""

import os
import shlex
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mode

import attrs

from bedlam_rules.base import ThemeError, bad_setup, quote
from bedlam_rules.cli.console import CommandError, complain, require_extra, say, say_json
from bedlam_rules.cli.playtest_text import playtest_lines
from bedlam_rules.cli.record_files import read_record
from bedlam_rules.cli.theme_lookup import choose_theme
from bedlam_rules.design import NamedSetting, PlayedGame, count_record, playtest
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files import as_path, available_themes, files_in, real_path

_UNKNOWN_FILE = "THEME.toml"


def run(arguments: Namespace) -> int:
    """Compare recorded games with the bots' games, and say how to tune for such players."""
    require_extra("NumPy", "playtest needs")
    games = _read_games(arguments.files)
    played = list(games.values())
    theme = played[0].theme
    found = playtest(played, _check_seats(arguments.seats, games))
    source = _find_source(theme, list(games))
    command = _tune_command(source or _UNKNOWN_FILE, played, found.settings[0])
    if arguments.json:
        files = list(map(str, games))
        say_json({"theme": theme.name, "files": files, **attrs.asdict(found), "command": command})
        return 0
    note = "" if source else f" Put the theme's file in place of {_UNKNOWN_FILE}."
    say(*playtest_lines(found, played), "", f"Next, tune for such players.{note}", f"  {command}")
    return 0


def _read_games(typed: Sequence[str]) -> dict[Path, PlayedGame]:
    paths = {real_path(path): path for path in map(as_path, typed)}  # one named twice counts once
    games = {path: count_record(read_record(path)) for path in paths.values()}
    _check_one_theme(games)
    if not any(game.turns for game in games.values()):
        raise CommandError(
            "these records have no scored turn; play at least one turn to its end before saving"
        )
    for path in [path for path, game in games.items() if not game.turns]:
        complain(f"warning: {path} has no scored turn, so it is left out")
        del games[path]
    return games


def _check_one_theme(games: Mapping[Path, PlayedGame]) -> None:
    (first, first_game), *others = games.items()
    for path, game in others:
        if game.theme != first_game.theme:
            one, other = quote(first_game.theme.name), quote(game.theme.name)
            other = "another version of it" if one == other else other
            raise CommandError(
                f"these records are of different themes: {first} is of {one}, and {path} is of "
                f"{other}; give the records of one theme at a time"
            )


def _check_seats(seats: list[int] | None, games: Mapping[Path, PlayedGame]) -> Sequence[int]:
    if seats is None:
        return range(max(game.players for game in games.values()))
    for path, game in games.items():
        if max(seats) >= game.players:
            has = f"{path} has only seats 0 to {game.players - 1}"
            raise bad_setup("seats", f"--seats names seat {max(seats)}, but {has}")
    return seats


def _find_source(theme: Theme, records: Sequence[Path]) -> str | None:
    """Give what to type for a theme. A record holds all of its theme, but not where it was."""
    nearby = dict.fromkeys([Path(), *(path.parent for path in records)])
    files = [str(path) for folder in nearby for path in files_in(folder)]
    for typed in [*files, *available_themes()]:
        with suppress(ThemeError):
            if choose_theme(typed) == theme:
                return typed
    return None


def _tune_command(source: str, games: Sequence[PlayedGame], setting: NamedSetting) -> str:
    words = ["bedlam-rules", "tune", f"./{source}" if source.startswith("-") else source]
    words += ["--level", mode(game.level for game in games).value]
    words += ["--bots", ",".join(setting.bots), "--chances", str(setting.chances)]
    words += ["-o", _unused_name(f"tuned-{Path(source).stem}")]
    return shlex.join(words)


def _unused_name(stem: str) -> str:
    name, number = f"{stem}.toml", 1
    while os.path.lexists(name):
        number += 1
        name = f"{stem}-{number}.toml"
    return name
