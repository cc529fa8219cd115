"""The command ``serve``."""

import io
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from bedlam_rules.art import ON_A_PHONE
from bedlam_rules.base import require_extra
from bedlam_rules.cli.console import CommandError, console_encoding, say, say_at_once
from bedlam_rules.cli.options import THEME_HELP, read_edition, set_command
from bedlam_rules.theme_files.discovery import as_path

if TYPE_CHECKING:
    from bedlam_rules.server.addresses import Addresses

_PACKAGES = ("ifaddr", "msgspec", "segno", "starlette", "uvicorn", "websockets")
_OPTIONS = ("bot", "pause", "patience", "courtesy", "grace")


def declare_serve(parser: ArgumentParser) -> None:
    set_command(parser, _run_serve, "", "zoo.toml --host 0.0.0.0")
    parser.set_defaults(art=None)  # an edition is served with its own art
    add = parser.add_argument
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


def _run_serve(arguments: Namespace) -> int:
    """Host games until stopped."""
    require_extra("serve", "serving needs", *_PACKAGES)
    from bedlam_rules.server.limits import Options
    from bedlam_rules.server.running import CannotServeError, serve

    _, theme, art = read_edition(arguments, ON_A_PHONE)
    given = {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}
    try:
        serve(
            theme,
            art,
            Options(**given),
            host=arguments.host,
            port=arguments.port,
            database=as_path(arguments.database),
            public_url=arguments.public_url,
            on_listening=announce,
        )
    except CannotServeError as error:
        raise CommandError(str(error)) from None
    return 0


def announce(addresses: "Addresses") -> None:
    """Say where to play, and who can."""
    best, *others = addresses.shared or [addresses.own]
    say(f"Play at {best}")
    if addresses.shared:
        say(*_qr_code(best), "Friends can scan this code, or open that address.")
        say(*(f"If they cannot reach it, try {other}" for other in others))
    elif addresses.is_open_to_network:
        say("Only this machine can join, because it is on no network.")
    else:
        say("Only this machine can join. To let in phones on your network, add --host 0.0.0.0")
    say_at_once("Ctrl-C stops the host. Games are saved, and go on when you start it again.")


def _qr_code(link: str) -> list[str]:
    import segno

    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(console_encoding())
    except UnicodeEncodeError:
        return []
    return drawing.getvalue().splitlines()
