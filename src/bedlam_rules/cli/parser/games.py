"""The commands that play or replay one game."""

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

    replay = add_command(commands, "replay", "narrate a saved record", "game.json")
    replay.add_argument("file", metavar="FILE", help="a record, as play --save writes")
    add_verbose(replay)
