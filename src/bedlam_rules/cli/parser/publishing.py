"""The commands that turn a theme into things to print."""

from bedlam_rules.cli.parser.options import THEME_HELP, Commands, add_command, add_output


def declare(commands: Commands) -> None:
    """Add these commands to the command line."""
    box = add_command(
        commands,
        "print",
        "write the cards, board and rules as one page to print",
        "zoo.toml --paper letter",
    )
    box.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_output(box, "(default: the theme's name, with .html)")
    box.add_argument("--players", type=int, metavar="N", help="(default: the most that can play)")
    box.add_argument(
        "--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="(default: a4)"
    )
    box.add_argument(
        "--art",
        metavar="FOLDER",
        help="pictures named for the cards (default: zoo/, beside zoo.toml)",
    )
