"""The options and help that several commands share."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn, TypeAlias

from bedlam_rules.base import printable
from bedlam_rules.core import Level

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"  # noqa: SLF001  # it has no public name

THEME_HELP = "a theme's name, or a .toml file"
USUAL_PLAYERS = "4, or the nearest that is allowed"
_STATUS = "exit status: 0 on success, 1 on a problem with a theme or file, 2 on misuse"


class Parser(argparse.ArgumentParser):
    """A parser whose errors are safe to print."""

    def __init__(self, **options: Any) -> None:
        # No abbreviations: one that works today would break when a later option shared it.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def add_command(commands: Commands, name: str, about: str, *examples: str) -> Parser:
    """Declare a command. Its code is the ``run`` function of ``cli/commands/NAME.py``."""
    lines = [f"{name} {example}".strip() for example in examples]
    return commands.add_parser(name, help=about, description=about, epilog=epilog(lines))


def epilog(examples: Sequence[str]) -> str:
    return "\n".join(["examples:", *(f"  bedlam-rules {it}" for it in examples), "", _STATUS])


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def add_verbose(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--verbose", action="store_true", help="tell every call and swap, and explain every move"
    )


def add_output(parser: argparse.ArgumentParser, about: str, *, required: bool = False) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=about, required=required)


def add_terms(parser: argparse.ArgumentParser, *more_levels: str) -> None:
    levels = [*(level.value for level in Level), *more_levels]
    parser.add_argument("--level", choices=levels, default="main", help="(default: main)")
    parser.add_argument(
        "--bots",
        type=lambda names: [name.strip() for name in names.split(",")],
        default="collector,tactician",
        metavar="A,B",
        help="any of idle, random, novice, collector, tactician and expert (default: %(default)s)",
    )


def add_chances(parser: argparse.ArgumentParser) -> None:
    about = "how often each seat may act in a turn (default: once per 3 seconds of the timer)"
    parser.add_argument("--chances", type=int, metavar="N", help=about)
