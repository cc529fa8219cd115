"""``bedlam-rules play``."""

import secrets
from argparse import Namespace
from pathlib import Path

from bedlam_rules.cli.commentary import commentary
from bedlam_rules.cli.console import CommandError, say
from bedlam_rules.cli.output_files import check_destination, write_whole
from bedlam_rules.cli.theme_lookup import choose_players, choose_theme
from bedlam_rules.hosting import dumps
from bedlam_rules.playing import check_terms, play


def run(arguments: Namespace) -> int:
    """Play a game, save it if asked, and tell it."""
    theme = choose_theme(arguments.theme)
    players = choose_players(arguments.players, [theme])
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    options = {"level": arguments.level, "bots": arguments.bots, "chances": arguments.chances}
    if arguments.save is not None:
        _check_save(Path(arguments.save))
    record = play(theme, players, seed=seed, **options)
    if arguments.save is not None:  # before the telling, which a closed pipe can cut short
        write_whole(Path(arguments.save), f"{dumps(record)}\n".encode())

    seated = check_terms(theme, players, **options).seating(seed)
    say(f"Seed {seed}. From seat 0, the bots are: {', '.join(name for name, _ in seated)}.")
    for line in commentary(record, verbose=arguments.verbose):
        say(line)
    return 0


def _check_save(path: Path) -> None:
    """Let a new game replace an old one, but nothing else: least of all the theme."""
    check_destination(path)
    if path.exists():
        with path.open("rb") as file:
            start = file.read(100)
        if start and b'"type":"record"' not in start:
            message = f"{path} exists and is not a saved game, so it is untouched"
            raise CommandError(f"{message}; choose another name, such as game.json")
