"""The commands that turn a theme into things to print."""

from bedlam_rules.cli.parser.lengths import CARD_SIZES, bleed, card_size, dots_an_inch
from bedlam_rules.cli.parser.options import THEME_HELP, Commands, Parser, add_command, add_output


def declare(commands: Commands) -> None:
    """Add these commands to the command line."""
    box = add_command(
        commands,
        "print",
        "write the cards, board and rules as one file to print",
        "zoo.toml --paper letter",
        "zoo.toml -o zoo.pdf",
    )
    add_output(box, "an .html or .pdf file (default: the theme's name, with .html)")
    _add_edition(box)

    export = add_command(
        commands,
        "export",
        "write images for a print shop or a virtual tabletop",
        "zoo.toml -o zoo-export",
        "zoo.toml --size 63x88mm --bleed 3mm --dpi 600",
    )
    export.add_argument(
        "-o", "--output", metavar="FOLDER", help="(default: the theme's name, with -export)"
    )
    export.add_argument(
        "--size",
        type=card_size,
        default="poker",
        help=f"of the cut card: {', '.join(CARD_SIZES)}, or such as 63x88mm (default: poker)",
    )
    export.add_argument(
        "--bleed",
        type=bleed,
        default="1/8in",
        metavar="LENGTH",
        help="the border that the printer cuts off, such as 3mm or 0 (default: 1/8in)",
    )
    export.add_argument(
        "--dpi", type=dots_an_inch, default=300, metavar="N", help="pixels an inch (default: 300)"
    )
    _add_edition(export)


def _add_edition(parser: Parser) -> None:
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    parser.add_argument(
        "--players", type=int, metavar="N", help="(default: the most that can play)"
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="(default: a4)"
    )
    parser.add_argument(
        "--art",
        metavar="FOLDER",
        help="pictures named for the cards (default: zoo/, beside zoo.toml)",
    )
