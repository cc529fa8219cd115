"""``bedlam-rules play``."""

import secrets
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from bedlam_rules.base import check_number, check_seed
from bedlam_rules.cli.console import console_encoding, say
from bedlam_rules.cli.human_seat import HumanSeat
from bedlam_rules.cli.output_files import check_replaceable, write_whole
from bedlam_rules.cli.theme_lookup import choose_players, choose_theme
from bedlam_rules.display import Commentary
from bedlam_rules.hosting import HOST, Move, Record, SaveError, dumps, loads, phrase_list
from bedlam_rules.playing import MOST_CHANCES, BotGame, check_terms
from bedlam_rules.theme_files import as_path


def run(arguments: Namespace) -> int:
    """Tell a game as it is played, by bots or with a person among them, and save it if asked."""
    theme = choose_theme(arguments.theme)
    players = choose_players(arguments.players, [theme])
    terms = check_terms(theme, players, arguments.level, arguments.bots, arguments.chances)
    seed = check_seed(secrets.randbelow(10**6) if arguments.seed is None else arguments.seed)
    path = None if arguments.save is None else as_path(arguments.save)
    if path:
        check_replaceable(path, "a saved game", _is_record)
    if arguments.human or arguments.seat is not None:
        seat = check_number("seat", arguments.seat or 0, 0, players - 1)
        check_number("chances", terms.chances, 1, MOST_CHANCES, " for a person")
        commentary = Commentary(theme, console_encoding(), arguments.verbose, person=seat)
        _play_with_a_person(HumanSeat(terms, seed, seat, commentary), path)
    else:
        commentary = Commentary(theme, console_encoding(), arguments.verbose)
        _watch(BotGame(terms, seed), seed, commentary, path)
    return 0


def _watch(game: BotGame, seed: int, commentary: Commentary, path: Path | None) -> None:
    state, theme, steps, moves = game.start, game.start.theme, game.steps(), list[Move]()

    def save() -> None:
        if path:  # all of it, even if a closed pipe has cut the telling short
            moves.extend(it[:2] for it in steps)
            _save(path, Record(game.start, moves))

    try:
        bots = phrase_list(
            theme, (theme.phrase(f"bot_{it}") for it in game.names), last="list_more"
        )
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
            _save(path, seat.session.record)
            say(seat.session.state.theme.phrase("saved", file=path))


def _save(path: Path, record: Record) -> None:
    write_whole(path, f"{dumps(record)}\n".encode())


def _is_record(data: bytes) -> bool:
    with suppress(SaveError):
        return b'"type":"record"' in data[:100] or bool(loads(data, Record))
    return False
