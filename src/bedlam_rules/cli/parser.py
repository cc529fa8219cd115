"""The commands, their options and their help."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from bedlam_rules.core import Level, printable

_THEME_HELP = "a theme's name, or a .toml file"
_STATUS = "exit status: 0 on success, 1 on a problem with a theme or file, 2 on misuse"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # No abbreviations: one that works today would break when a later option shared it.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"bedlam-rules {version('bedlam-rules')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    """Declare the whole command line."""
    examples = ["new zoo", "check zoo.toml", "play zoo.toml", "simulate zoo.toml bedlam"]
    parser = _Parser(
        prog="bedlam-rules",
        description="Write, check and try out themes for Bedlam and Pandemonio.",
        epilog=_epilog(examples),
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, about: str, *examples: str) -> argparse.ArgumentParser:
        epilog = _epilog([f"{name} {example}".strip() for example in examples])
        return commands.add_parser(name, help=about, description=about, epilog=epilog)

    command("themes", "list the themes, where each comes from, and any broken or hidden", "")

    new = command("new", "write a commented starter theme", "zoo", "quick --extends bedlam")
    new.add_argument("name", metavar="NAME", help="writes NAME.toml, and never overwrites")
    new.add_argument("--extends", metavar="THEME", help=f"start from {_THEME_HELP}")

    check = command("check", "report every problem in themes", "zoo.toml", "--strict --json bedlam")
    check.add_argument("themes", metavar="THEME", nargs="+", help=_THEME_HELP)
    check.add_argument("--strict", action="store_true", help="fail on warnings too")
    _add_json(check)

    show = command("show", "print a theme's values, board and scoring table", "pandemonio")
    show.add_argument("theme", metavar="THEME", help=_THEME_HELP)

    schema = command("schema", "print a JSON Schema", "> theme.schema.json", "saves")
    schema.add_argument(
        "of",
        nargs="?",
        choices=["theme", "saves"],
        default="theme",
        help="of theme files (the default), or of saves and messages",
    )

    play = command(
        "play", "narrate a game between bots", "bedlam --level advanced --save game.json"
    )
    play.add_argument("theme", metavar="THEME", help=_THEME_HELP)
    play.add_argument("--seed", type=int, metavar="N", help="repeat a game (default: a new one)")
    _add_match_options(play)
    play.add_argument("--save", metavar="FILE", help="write the game's record, for replay")
    _add_verbose(play)

    replay = command("replay", "narrate a saved record", "game.json")
    replay.add_argument("file", metavar="FILE", help="a record, as play --save writes")
    _add_verbose(replay)

    simulate = command(
        "simulate",
        "play many games, and report on length, fairness and bonuses",
        "bedlam pandemonio --level advanced",
        "zoo.toml --games 10000 --jobs 4 --plot zoo.png",
    )
    simulate.add_argument("themes", metavar="THEME", nargs="+", help=_THEME_HELP)
    simulate.add_argument("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    simulate.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    _add_match_options(simulate)
    simulate.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    simulate.add_argument("--plot", metavar="FILE", help="draw to a .png, .svg or .pdf file")
    _add_json(simulate)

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


def _add_match_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="(default: 4, or the nearest that is allowed)")
    add("--level", choices=[level.value for level in Level], default="main", help="(default: main)")
    add(
        "--bots",
        type=lambda names: [name.strip() for name in names.split(",")],
        default="collector,tactician",
        metavar="A,B",
        help="any of idle, random, collector and tactician (default: %(default)s)",
    )
    add(
        "--chances",
        type=int,
        metavar="N",
        help="how often each bot may act in a turn (default: once per 3 seconds of the timer)",
    )
