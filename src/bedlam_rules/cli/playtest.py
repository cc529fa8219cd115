"""The command ``playtest``."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mode
from typing import TYPE_CHECKING

import attrs

from bedlam_rules.base import ThemeError, bad_setup, counted, listed, quote, require_extra
from bedlam_rules.cli.console import CommandError, complain, progress_bar, say, say_json
from bedlam_rules.cli.options import add_json, choose_theme, read_numbers, set_command
from bedlam_rules.cli.output import unused_path
from bedlam_rules.cli.play import read_record
from bedlam_rules.core import Level
from bedlam_rules.display.lettering import table
from bedlam_rules.hosting import Record, TimeUp
from bedlam_rules.theme import Theme
from bedlam_rules.theme.phrases import isolated
from bedlam_rules.theme_files.discovery import as_path, files_in, real_path
from bedlam_rules.theme_files.loading import available_themes

if TYPE_CHECKING:
    from bedlam_rules.design.playtest import NamedSetting, PlayedGame, Playtest

_UNKNOWN_FILE = "THEME.toml"


def declare_playtest(parser: ArgumentParser) -> None:
    set_command(parser, _run_playtest, "monday.json tuesday.json", "game.json --seats 0")
    about = "a saved game, from the terminal or the browser"
    parser.add_argument("files", metavar="GAME", nargs="+", help=about)
    about = "the seats to measure, such as 0, 0-2 or 1,3 (default: those that people played)"
    parser.add_argument("--seats", type=read_numbers, metavar="N-M", help=about)
    add_json(parser)


def _run_playtest(arguments: Namespace) -> int:
    """Compare recorded games with the bots' games, and say how to tune for such players."""
    require_extra("design", "playtest needs", "NumPy")
    from bedlam_rules.design.playtest import playtest

    with progress_bar("Comparing the records with bots") as show:
        games, how_chosen = _choose_seats(_read_records(arguments.files), arguments.seats)
        played = list(games.values())
        found = playtest(played, show)
    theme = played[0].theme
    source = _find_source(theme, list(games))
    command = _tune_command(source or _UNKNOWN_FILE, played, found.settings[0])
    if arguments.json:
        files = list(map(str, games))
        say_json({"theme": theme.name, "files": files, **attrs.asdict(found), "command": command})
        return 0
    note = "" if source else f" Put the theme's file in place of {_UNKNOWN_FILE}."
    say(
        *playtest_lines(found, played, how_chosen),
        "",
        f"Next, tune for such players.{note}",
        f"  {command}",
    )
    return 0


def _read_records(typed: Sequence[str]) -> dict[Path, Record]:
    """Read each game once, however many files hold it, and leave out those with nothing scored."""
    paths: dict[Record, Path] = {}
    for path in {real_path(path): path for path in map(as_path, typed)}.values():
        if (first := paths.setdefault(read_record(path), path)) != path:
            complain(f"warning: {path} is the same game as {first}, so it is counted once")
    records = {path: record for record, path in paths.items()}
    _check_one_theme(records)
    unscored = [
        path
        for path, record in records.items()
        if not any(isinstance(action, TimeUp) for _sender, action in record.steps)
    ]
    if len(unscored) == len(records):
        raise CommandError(
            "these records have no scored turn; play at least one turn to its end before saving"
        )
    for path in unscored:
        complain(f"warning: {path} has no scored turn, so it is left out")
        del records[path]
    return records


def _choose_seats(
    records: Mapping[Path, Record], asked: list[int] | None
) -> tuple[dict[Path, PlayedGame], str]:
    """Count the seats that were asked for, or else the people's, and say how they were chosen."""
    from bedlam_rules.design.playtest import count_record

    has_people = any(record.people != () for record in records.values())
    games = {}
    for path, record in records.items():
        every_seat = range(record.start.players)
        if asked and max(asked) not in every_seat:
            has = f"{path} has only seats 0 to {every_seat[-1]}"
            raise bad_setup("seats", f"--seats names seat {max(asked)}, but {has}")
        if record.people == () and has_people and not asked:
            complain(f"warning: bots played all of {path}, so it is left out")
        else:
            games[path] = count_record(record, asked or record.people or every_seat)
    if asked:
        return games, "as --seats asked"
    if any(record.people is None for record in records.values()):
        return games, "since a record does not say who the people were (name them with --seats)"
    return games, "which people played" if has_people else "though bots played them all"


def _check_one_theme(records: Mapping[Path, Record]) -> None:
    (first, first_theme), *others = ((path, record.start.theme) for path, record in records.items())
    for path, theme in others:
        if theme != first_theme:
            one, other = quote(first_theme.name), quote(theme.name)
            other = "another version of it" if one == other else other
            raise CommandError(
                f"these records are of different themes: {first} is of {one}, and {path} is of "
                f"{other}; give the records of one theme at a time"
            )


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
    words += ["-o", str(unused_path(Path(f"tuned-{Path(source).stem}.toml")))]
    return shlex.join(words)


_FEW_GAMES = 3


def playtest_lines(found: Playtest, games: Sequence[PlayedGame], how_chosen: str) -> list[str]:
    """Name the nearest bots, set the people's figures beside theirs, and say what to trust."""
    best = found.settings[0]
    columns = ["matches", "swaps"]
    if any(game.level is Level.ADVANCED for game in games):
        columns += ["bonuses", "twists"]
    return [
        f"{isolated(games[0].theme.name)}: {counted(found.games, 'game')}, "
        f"with {counted(found.scored_turns, 'scored turn')} in all. "
        f"Measured: {'seat' if len(found.seats) == 1 else 'seats'} {listed(found.seats)}, "
        f"{how_chosen}.",
        f"These people play most like {_options(best)}.",
        *_others(found),
        "",
        "Each figure is the average for one player in one turn.",
        "In brackets: the same figure for the bots that play most like them.",
        "",
        *table(_rows(found, columns)),
        "",
        f"The usual bots are the practised players of simulate and tune: {_options(found.usual)}.",
        *_lengths(found),
        "",
        *_trust(found),
    ]


def _options(setting: NamedSetting) -> str:
    return f"--bots {','.join(setting.bots)} --chances {setting.chances}"


def _others(found: Playtest) -> Iterator[str]:
    if not found.fits:
        yield "No bot plays much like them, so take even that as a rough guide."
    if len(found.settings) > 1:
        by_bot = defaultdict[str, list[int]](list)
        for setting in found.settings:
            by_bot[setting.bots[0]].append(setting.chances)
        yield "These records cannot tell the following apart:"
        for bot, chances in by_bot.items():
            yield f"  {bot}, with {_span(chances)}"
    if found.other_seats:
        yield f"The other seats played like {_options(found.other_seats)}, which is allowed for."


def _span(chances: Sequence[int]) -> str:
    most = counted(max(chances), "chance")
    return most if len(chances) == 1 else f"{min(chances)} to {most}"


def _rows(found: Playtest, names: Sequence[str]) -> list[list[str]]:
    who = {f"seat {seat}": figures for seat, figures in found.seats.items()}
    if len(who) > 1:
        who["all of them"] = found.people
    rows = [["", "turns", *names]]
    for label, seat in who.items():
        cells = (f"{seat.played[name]:.2f} ({seat.predicted[name]:.2f})" for name in names)
        rows.append([label, f"{seat.turns:,}", *cells])
    rows.append(["usual bots", "", *(f"{found.usual_figures[name]:.2f}" for name in names)])
    return rows


def _lengths(found: Playtest) -> Iterator[str]:
    if found.turns is None:
        yield "No game was played to its end."
    elif found.finished == 1:
        yield f"The finished game took {counted(round(found.turns), 'turn')}."
    else:
        yield f"The {found.finished:,} finished games took {found.turns:.1f} turns on average."
    yield f"The nearest bots {_take(found.settings[0])}, and the usual bots {_take(found.usual)}."


def _take(setting: NamedSetting) -> str:
    return "never finish" if setting.turns is None else f"take {setting.turns:.1f} turns"


def _trust(found: Playtest) -> Iterator[str]:
    luck = listed(f"{name} by {found.luck[name]:.2f}" for name in ("matches", "swaps"))
    yield f"Luck alone could have moved the people's {luck}."
    lengths = [setting.turns for setting in found.settings if setting.turns]
    if lengths and f"{min(lengths):.1f}" != f"{max(lengths):.1f}":
        yield (
            f"The settings that fit give games of {min(lengths):.1f} to "
            f"{max(lengths):.1f} turns. More records would narrow that."
        )
    if found.games < _FEW_GAMES:
        yield f"People play differently once they know a game, so record {_FEW_GAMES} or more."
    if len(found.seats) == 1:
        yield "One seat shows one person's habits. Other people may play quite differently."
