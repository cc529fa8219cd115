"""The commands for writing a theme."""

from bedlam_rules.cli.parser.options import THEME_HELP, Commands, add_command, add_json, add_output


def declare(commands: Commands) -> None:
    """Add these commands to the command line."""
    add_command(
        commands, "themes", "list the themes that can be used by name, and where each is from", ""
    )

    new = add_command(
        commands,
        "new",
        "write a new theme file, with a note on every setting",
        "zoo",
        "quick --extends bedlam",
        "tiergarten --extends zoo --language de",
    )
    new.add_argument("name", metavar="NAME", help="writes NAME.toml, and never overwrites")
    new.add_argument("--extends", metavar="THEME", help=f"start from {THEME_HELP}")
    new.add_argument(
        "--language",
        metavar="TAG",
        help="write out every word and phrase, to translate into a language such as de or pt-BR",
    )

    check = add_command(
        commands,
        "check",
        "report every problem in themes and their art",
        "zoo.toml",
        "--strict --json bedlam",
    )
    check.add_argument("themes", metavar="THEME", nargs="+", help=THEME_HELP)
    check.add_argument(
        "--strict", action="store_true", help="fail if there are warnings, as well as errors"
    )
    add_json(check)

    show = add_command(
        commands, "show", "print a theme's values, board and scoring table", "pandemonio"
    )
    show.add_argument("theme", metavar="THEME", help=THEME_HELP)

    schema = add_command(commands, "schema", "print a JSON Schema", "-o theme.schema.json", "saves")
    add_output(schema, "write it to a file, in UTF-8")
    schema.add_argument(
        "of",
        nargs="?",
        choices=["theme", "saves"],
        default="theme",
        help="of theme files (the default), or of saves and messages",
    )
