"""The commands that measure a theme and mend its balance."""

from bedlam_rules.cli.parser.options import (
    THEME_HELP,
    USUAL_PLAYERS,
    Commands,
    add_chances,
    add_command,
    add_json,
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
    about = "how many games to play (default: 1000)"
    simulate.add_argument("--games", type=int, default=1000, metavar="N", help=about)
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
    add_search_options(tune, "all that are allowed, up to the number of pictures")
    add_terms(tune)
    add_chances(tune)
    about = "allow N times the usual work, for a fairer board and a surer verdict (default: 1)"
    tune.add_argument("--effort", type=float, default=1, metavar="N", help=about)

    odds = add_command(
        commands, "odds", "print the exact odds of being dealt each kind of hand", "bedlam"
    )
    odds.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_json(odds)
