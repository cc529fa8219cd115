"""The commands that measure a theme and mend its balance."""

from bedlam_rules.cli.parser.options import (
    THEME_HELP,
    USUAL_PLAYERS,
    Commands,
    add_chances,
    add_command,
    add_json,
    add_output,
    add_search_options,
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
    simulate.add_argument("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    add_search_options(simulate, USUAL_PLAYERS)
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
    )
    tune.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_output(tune, "the theme to write; it never overwrites", required=True)
    tune.add_argument(
        "--minutes", type=float, metavar="N", help="of swapping (default: keep the length)"
    )
    add_search_options(tune, "all that are allowed, up to the number of pictures")
    add_terms(tune)

    odds = add_command(
        commands, "odds", "print the exact odds of being dealt each kind of hand", "bedlam"
    )
    odds.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_json(odds)
