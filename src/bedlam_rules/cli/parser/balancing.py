"""The commands that measure a theme and mend its balance."""

import argparse
import re

from bedlam_rules.base import quote
from bedlam_rules.cli.parser.options import (
    THEME_HELP,
    USUAL_PLAYERS,
    Commands,
    add_chances,
    add_command,
    add_json,
    add_terms,
)


def declare(commands: Commands) -> None:
    """Add these commands to the command line."""
    simulate = add_command(
        commands,
        "simulate",
        "play many games, and report on length, fairness and bonuses",
        "bedlam pandemonio --level advanced",
        "zoo.toml --players 2-6 --level both --games 10000 --plot zoo.png",
    )
    simulate.add_argument("themes", metavar="THEME", nargs="+", help=THEME_HELP)
    about = "how many games to play (default: 1000)"
    simulate.add_argument("--games", type=int, default=1000, metavar="N", help=about)
    _add_search_options(simulate, USUAL_PLAYERS)
    add_terms(simulate, "both")
    add_chances(simulate)
    simulate.add_argument(
        "--no-batch", action="store_true", help="play game by game, without NumPy"
    )
    simulate.add_argument("--plot", metavar="FILE", help="draw to a .png, .svg or .pdf file")
    add_json(simulate)

    tune = add_command(
        commands,
        "tune",
        "search for a fair board of the right length",
        "zoo.toml --players 2-6 --minutes 10 -o fair-zoo.toml",
        "zoo.toml --bots novice --chances 4 --in-place",
    )
    tune.add_argument("theme", metavar="THEME", help=THEME_HELP)
    destination = tune.add_mutually_exclusive_group(required=True)
    about = "write a new theme, with a copy of the art; it never overwrites"
    destination.add_argument("-o", "--output", metavar="FILE", help=about)
    about = "change the board in THEME's own file, and keep everything else in it"
    destination.add_argument("--in-place", action="store_true", help=about)
    about = "the minutes of swapping that a game should take (default: keep the lanes' length)"
    tune.add_argument("--minutes", type=float, metavar="N", help=about)
    _add_search_options(tune, "all that are allowed, up to the number of pictures")
    add_terms(tune)
    add_chances(tune)
    about = "allow N times the usual work, for a fairer board and a surer verdict (default: 1)"
    tune.add_argument("--effort", type=float, default=1, metavar="N", help=about)

    playtest = add_command(
        commands,
        "playtest",
        "find the bots that play most like the people in some saved games",
        "monday.json tuesday.json",
        "game.json --seats 0",
    )
    about = "a saved game, from the terminal or the browser"
    playtest.add_argument("files", metavar="GAME", nargs="+", help=about)
    about = "the seats that people held in every game, from 0, such as 0, 0-2 or 1,3 (default: all)"
    playtest.add_argument("--seats", type=_numbers, metavar="N-M", help=about)
    add_json(playtest)

    odds = add_command(
        commands, "odds", "print the exact odds of being dealt each kind of hand", "bedlam"
    )
    odds.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_json(odds)


def _add_search_options(parser: argparse.ArgumentParser, usual_players: str) -> None:
    about = f"a number, a range or a list, such as 4, 2-6 or 3,5 (default: {usual_players})"
    parser.add_argument("--players", type=_numbers, metavar="N-M", help=about)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")


def _numbers(typed: str) -> list[int]:
    """Read a number, a range or a list of them, such as 4, 2-6 or 3,5."""
    numbers: set[int] = set()
    for part in typed.split(","):
        ends = re.fullmatch(r"\s*\+?(\d{1,3})\s*(?:[-\u2013]\s*(\d{1,3})\s*)?", part)
        if not ends or not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise argparse.ArgumentTypeError(
                f"{quote(typed)} is not a number, nor a range such as 2-6"
            )
        numbers.update(span)
    return sorted(numbers)
