"""The commands, their options and their help."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from bedlam_rules import __version__
from bedlam_rules.core import Level, printable, quote

_THEME_HELP = "a theme's name, or a .toml file"
_USUAL_PLAYERS = "4, or the nearest that is allowed"
_STATUS = "exit status: 0 on success, 1 on a problem with a theme or file, 2 on misuse"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # No abbreviations: one that works today would break when a later option shared it.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def build_parser() -> argparse.ArgumentParser:
    """Declare the whole command line."""
    examples = ["new zoo", "check zoo.toml", "play zoo.toml", "print zoo.toml"]
    parser = _Parser(
        prog="bedlam-rules",
        description="Write, balance, print and play themes for Bedlam and Pandemonio.",
        epilog=_epilog(examples),
    )
    version = f"bedlam-rules {__version__}"
    parser.add_argument("--version", action="version", version=version, default=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, about: str, *examples: str) -> argparse.ArgumentParser:
        epilog = _epilog([f"{name} {example}".strip() for example in examples])
        return commands.add_parser(name, help=about, description=about, epilog=epilog)

    command("themes", "list the themes, where each comes from, and any broken or hidden", "")

    new = command("new", "write a commented starter theme", "zoo", "quick --extends bedlam")
    new.add_argument("name", metavar="NAME", help="writes NAME.toml, and never overwrites")
    new.add_argument("--extends", metavar="THEME", help=f"start from {_THEME_HELP}")

    new.add_argument(
        "--language", metavar="TAG", help="write out every phrase, to translate: de, pt-BR"
    )

    check = command("check", "report every problem in themes", "zoo.toml", "--strict --json bedlam")
    check.add_argument("themes", metavar="THEME", nargs="+", help=_THEME_HELP)
    check.add_argument("--strict", action="store_true", help="fail on warnings too")
    _add_json(check)

    show = command("show", "print a theme's values, board and scoring table", "pandemonio")
    show.add_argument("theme", metavar="THEME", help=_THEME_HELP)

    schema = command("schema", "print a JSON Schema", "-o theme.schema.json", "saves")
    _add_output(schema, "write it to a file, in UTF-8")
    schema.add_argument(
        "of",
        nargs="?",
        choices=["theme", "saves"],
        default="theme",
        help="of theme files (the default), or of saves and messages",
    )

    play = command(
        "play",
        "watch a game between bots, or play among them",
        "bedlam --level advanced --save game.json",
        "bedlam --human",
    )
    play.add_argument("theme", metavar="THEME", help=_THEME_HELP)
    play.add_argument("--seed", type=int, metavar="N", help="repeat a game (default: a new one)")
    play.add_argument("--players", type=int, metavar="N", help=f"(default: {_USUAL_PLAYERS})")
    _add_terms(play)
    _add_chances(play)
    play.add_argument("--human", action="store_true", help="take a seat yourself")
    play.add_argument("--seat", type=int, metavar="N", help="the seat that you take (default: 0)")
    play.add_argument("--save", metavar="FILE", help="write the game's record, for replay")
    _add_verbose(play)

    replay = command("replay", "narrate a saved record", "game.json")
    replay.add_argument("file", metavar="FILE", help="a record, as play --save writes")
    _add_verbose(replay)

    simulate = command(
        "simulate",
        "play many games, and report on length, fairness and bonuses",
        "bedlam pandemonio --level advanced",
        "zoo.toml --players 2-6 --level both --games 10000 --plot zoo.png",
    )
    simulate.add_argument("themes", metavar="THEME", nargs="+", help=_THEME_HELP)
    simulate.add_argument("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    _add_search_options(simulate, _USUAL_PLAYERS)
    _add_terms(simulate, "both")
    _add_chances(simulate)
    simulate.add_argument(
        "--no-batch", action="store_true", help="play game by game, without NumPy"
    )
    simulate.add_argument("--plot", metavar="FILE", help="draw to a .png, .svg or .pdf file")
    _add_json(simulate)

    tune = command(
        "tune",
        "search for a fair board of the right length",
        "zoo.toml --players 2-6 --minutes 10 -o fair-zoo.toml",
    )
    tune.add_argument("theme", metavar="THEME", help=_THEME_HELP)
    _add_output(tune, "the theme to write; it never overwrites", required=True)
    tune.add_argument(
        "--minutes", type=float, metavar="N", help="of swapping (default: keep the length)"
    )
    _add_search_options(tune, "all that are allowed, up to the number of pictures")
    _add_terms(tune)

    box = command(
        "print", "write the cards, board and rules as one page to print", "zoo.toml --paper letter"
    )
    box.add_argument("theme", metavar="THEME", help=_THEME_HELP)
    _add_output(box, "(default: the theme's name, with .html)")
    box.add_argument("--players", type=int, metavar="N", help="(default: the most that can play)")
    box.add_argument(
        "--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="(default: a4)"
    )
    box.add_argument(
        "--art",
        metavar="FOLDER",
        help="pictures named for the cards (default: zoo/, beside zoo.toml)",
    )

    odds = command("odds", "print the exact odds of being dealt each kind of hand", "bedlam")
    odds.add_argument("theme", metavar="THEME", help=_THEME_HELP)
    _add_json(odds)
    return parser


def _epilog(examples: Sequence[str]) -> str:
    return "\n".join(["examples:", *(f"  bedlam-rules {it}" for it in examples), "", _STATUS])


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def _add_verbose(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--verbose", action="store_true", help="narrate every call and swap")


def _add_output(parser: argparse.ArgumentParser, about: str, *, required: bool = False) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=about, required=required)


def _add_terms(parser: argparse.ArgumentParser, *more_levels: str) -> None:
    levels = [*(level.value for level in Level), *more_levels]
    parser.add_argument("--level", choices=levels, default="main", help="(default: main)")
    parser.add_argument(
        "--bots",
        type=lambda names: [name.strip() for name in names.split(",")],
        default="collector,tactician",
        metavar="A,B",
        help="any of idle, random, novice, collector, tactician and expert (default: %(default)s)",
    )


def _add_chances(parser: argparse.ArgumentParser) -> None:
    about = "how often each seat may act in a turn (default: once per 3 seconds of the timer)"
    parser.add_argument("--chances", type=int, metavar="N", help=about)


def _add_search_options(parser: argparse.ArgumentParser, usual_players: str) -> None:
    about = f"a number, a range or a list, such as 4, 2-6 or 3,5 (default: {usual_players})"
    parser.add_argument("--players", type=_player_counts, metavar="N-M", help=about)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")


def _player_counts(typed: str) -> list[int]:
    counts: set[int] = set()
    for part in typed.split(","):
        ends = re.fullmatch(r"\s*\+?(\d{1,3})\s*(?:[-\u2013]\s*(\d{1,3})\s*)?", part)
        if not ends or not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise argparse.ArgumentTypeError(
                f"{quote(typed)} is not a number, nor a range such as 2-6"
            )
        counts.update(span)
    return sorted(counts)
