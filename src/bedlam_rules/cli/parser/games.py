"""The commands that play, host or replay games."""

from bedlam_rules.cli.parser.options import (
    THEME_HELP,
    USUAL_PLAYERS,
    Commands,
    add_chances,
    add_command,
    add_terms,
    add_verbose,
)


def declare(commands: Commands) -> None:
    """Add these commands to the command line."""
    play = add_command(
        commands,
        "play",
        "watch a game between bots, or play among them",
        "bedlam --level advanced --save game.json",
        "bedlam --human",
    )
    play.add_argument("theme", metavar="THEME", help=THEME_HELP)
    play.add_argument("--seed", type=int, metavar="N", help="repeat a game (default: a new one)")
    play.add_argument("--players", type=int, metavar="N", help=f"(default: {USUAL_PLAYERS})")
    add_terms(play)
    add_chances(play)
    play.add_argument("--human", action="store_true", help="take a seat yourself")
    play.add_argument("--seat", type=int, metavar="N", help="the seat that you take (default: 0)")
    play.add_argument("--save", metavar="FILE", help="write the game's record, for replay")
    add_verbose(play)

    _declare_serve(commands)

    replay = add_command(commands, "replay", "narrate a saved record", "game.json")
    replay.add_argument("file", metavar="FILE", help="a record, as play --save writes")
    add_verbose(replay)


def _declare_serve(commands: Commands) -> None:
    serve = add_command(
        commands,
        "serve",
        "host games for friends to play in a browser",
        "",
        "zoo.toml --host 0.0.0.0",
    )
    serve.set_defaults(art=None)  # an edition is served with its own art
    add = serve.add_argument
    add(
        "theme",
        metavar="THEME",
        nargs="?",
        default="bedlam",
        help=f"{THEME_HELP} (default: bedlam)",
    )
    add(
        "--host",
        metavar="ADDRESS",
        default="127.0.0.1",
        help="0.0.0.0 lets in your whole network (default: only this machine)",
    )
    add("--port", type=int, metavar="N", default=8000, help="0 takes any free one (default: 8000)")
    add(
        "--public-url", metavar="URL", help="the address that friends use, behind a proxy or tunnel"
    )
    add(
        "--database",
        metavar="FILE",
        default="games.sqlite",
        help="where games are kept (default: %(default)s)",
    )
    add("--bot", metavar="NAME", help="the bot that a new room starts with (default: collector)")
    waits = {
        "--pause": "between turns, unless everyone is ready sooner (default: 10)",
        "--patience": "to choose a bonus (default: 15)",
        "--courtesy": "that bots leave a new offer for people (default: 3)",
        "--grace": "before a bot stands in for a player who is away (default: 5)",
    }
    for option, about in waits.items():
        add(option, type=float, metavar="S", help=f"seconds {about}")
