"""The commands, their options and their help. Nothing that a command needs is loaded here."""

import argparse

from bedlam_rules import __version__
from bedlam_rules.cli.parser import balancing, games, publishing, themes
from bedlam_rules.cli.parser.options import Parser, epilog


def build_parser() -> argparse.ArgumentParser:
    """Declare the whole command line."""
    examples = ["new zoo", "check zoo.toml", "play zoo.toml", "print zoo.toml"]
    parser = Parser(
        prog="bedlam-rules",
        description="Write, balance, print and play themes for Bedlam and Pandemonio.",
        epilog=epilog(examples),
    )
    version = f"bedlam-rules {__version__}"
    parser.add_argument("--version", action="version", version=version, default=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for group in (themes, games, balancing, publishing):
        group.declare(commands)
    return parser
