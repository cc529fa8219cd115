"""The commands ``play`` and ``replay``."""

import os
import secrets
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from bedlam_rules.base import ThemeError, check_number, check_seed
from bedlam_rules.cli.console import CommandError, complain, console_encoding, say
from bedlam_rules.cli.human_seat import HumanSeat
from bedlam_rules.cli.options import (
    THEME_HELP,
    add_bots,
    add_level,
    add_verbose,
    choose_theme,
    set_command,
)
from bedlam_rules.cli.output import check_output, unused_path, write_output
from bedlam_rules.display.text_board import Commentary
from bedlam_rules.hosting import HOST, Record, SaveError, dumps, loads, replay
from bedlam_rules.hosting.actions import SentAction
from bedlam_rules.hosting.narration import phrase_list
from bedlam_rules.hosting.saves.json_text import check_size
from bedlam_rules.hosting.saves.serialising import LARGEST_TEXT
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.playing.bot_game import DEFAULT_BOTS, BotGame, check_setup
from bedlam_rules.playing.saves import MOST_CHANCES
from bedlam_rules.theme.theme import usual_number
from bedlam_rules.theme_files.discovery import as_path
from bedlam_rules.theme_files.loading import read_theme


def declare_play(parser: ArgumentParser) -> None:
    set_command(parser, _run_play, "bedlam --level advanced --save game.json", "bedlam --human")
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a game (default: a new one)")
    about = "(default: 4, or the nearest that is allowed)"
    parser.add_argument("--players", type=int, metavar="N", help=about)
    add_level(parser)
    add_bots(parser, "%(default)s")
    parser.set_defaults(bots=",".join(DEFAULT_BOTS))
    parser.add_argument("--human", action="store_true", help="take a seat yourself")
    parser.add_argument("--seat", type=int, metavar="N", help="the seat that you take (default: 0)")
    parser.add_argument("--save", metavar="FILE", help="write the game's record, for replay")
    add_verbose(parser)


def _run_play(arguments: Namespace) -> int:
    """Tell a game as it is played, by bots or with a person among them, and save it if asked."""
    theme = choose_theme(arguments.theme)
    players = usual_number(theme) if arguments.players is None else arguments.players
    setup = check_setup(theme, players, arguments.level, arguments.bots, arguments.chances)
    seed = check_seed(secrets.randbelow(10**6) if arguments.seed is None else arguments.seed)
    path = None if arguments.save is None else as_path(arguments.save)
    if path:
        check_output(path, "play")
    if arguments.human or arguments.seat is not None:
        seat = check_number("seat", arguments.seat or 0, 0, players - 1)
        check_number("chances", setup.chances, 1, MOST_CHANCES, " for a person")
        commentary = Commentary(theme, console_encoding(), arguments.verbose, person=seat)
        _play_with_a_person(HumanSeat(setup, seed, seat, commentary), path)
    else:
        commentary = Commentary(theme, console_encoding(), arguments.verbose)
        _watch(BotGame(setup, seed), seed, commentary, path)
    return 0


def _watch(game: BotGame, seed: int, commentary: Commentary, path: Path | None) -> None:
    state, theme, steps, moves = game.start, game.start.theme, game.steps(), list[SentAction]()

    def save() -> None:
        if path:  # all of it, even if a closed pipe has cut the telling short
            moves.extend(step[:2] for step in steps)
            _save(path, Record(game.start, moves, people=()))

    try:
        names = (theme.phrase(f"bot_{name}") if name in BOT_NAMES else name for name in game.names)
        bots = phrase_list(theme, names, last="list_more")
        say(theme.phrase("seeded", seed=seed, bots=bots), *commentary.opening(state))
        for sender, action, events, state in steps:
            moves += [(sender, action)] if path else []
            say(*commentary.step(state, events))
            if sender is HOST:
                sys.stdout.flush()
        say(*commentary.closing(state))
    except OSError:
        save()
        raise
    save()


def _play_with_a_person(seat: HumanSeat, path: Path | None) -> None:
    try:
        with suppress(EOFError):
            seat.play()
    finally:
        if path:
            path = _save_somewhere(path, seat.session.record)
            say(seat.session.state.theme.phrase("saved", file=path))


def _save(path: Path, record: Record) -> None:
    write_output(path, f"{dumps(record)}\n".encode(), "play")


def _save_somewhere(path: Path, record: Record) -> Path:
    """A person's game is not lost if its name is taken, or its folder goes, while it is played."""
    places = [path, unused_path(path), unused_path(Path(gettempdir(), "bedlam-game.json"))]
    for place in dict.fromkeys(places):
        try:
            _save(place, record)
        except CommandError as error:
            complain(f"warning: {error}")
        else:
            return place
    raise CommandError("the game could not be saved anywhere")


def declare_replay(parser: ArgumentParser) -> None:
    set_command(parser, _run_replay, "game.json")
    parser.add_argument("file", metavar="FILE", help="a record, as play --save writes")
    add_verbose(parser)


def _run_replay(arguments: Namespace) -> int:
    """Tell a saved game. The whole record is checked before any of it is told."""
    record = read_record(as_path(arguments.file))
    state = record.start
    commentary = Commentary(state.theme, console_encoding(), arguments.verbose)
    say(*commentary.opening(state))
    for state, events in replay(record):
        say(*commentary.step(state, events))
    say(*commentary.closing(state))
    return 0


def read_record(path: Path) -> Record:
    """Read a record, all of which is checked, or say what the file is instead."""
    if not os.path.isfile(path):
        what = "is not a file" if os.path.exists(path) else "there is no such file"
        raise CommandError(f"{path}: {what}; name a record, as play --save writes")
    try:
        check_size(path.stat().st_size, LARGEST_TEXT[Record])
        return loads(path.read_bytes(), Record)
    except OSError as error:
        raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
    except SaveError as error:
        if _is_theme_file(path):
            raise CommandError(f"{path}: this is a theme, not a saved game; try play") from None
        raise CommandError(f"{path}: {error}") from None


def _is_theme_file(path: Path) -> bool:
    try:
        read_theme(path)
    except ThemeError:
        return path.suffix.lower() == ".toml"
    return True
