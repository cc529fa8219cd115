"""The command ``serve``."""

import errno
import socket
import sys
from argparse import ArgumentParser, Namespace
from itertools import zip_longest
from typing import TYPE_CHECKING

from bedlam_rules.art import ON_A_PHONE
from bedlam_rules.base import RuleError, require_extra
from bedlam_rules.cli.console import CommandError, console_encoding, say, say_at_once
from bedlam_rules.cli.options import BOTS_HELP, THEME_HELP, read_bots, read_edition, set_command
from bedlam_rules.playing import BOT_NAMES

if TYPE_CHECKING:
    from bedlam_rules.server.addresses import Addresses

_OPTIONS = ("public_url", "pause", "patience", "courtesy", "grace", "countdown")
_BLACK_ON_WHITE, _PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[0m"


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
    about = "the bot that a new room starts with, and any more for the lobby to offer: "
    about += f"any of {BOTS_HELP} (default: collector)"
    add("--bot", "--bots", type=read_bots, metavar="A,B", help=about)
    waits = {
        "--pause": "between turns, unless everyone is ready sooner (default: 10)",
        "--patience": "to choose a bonus (default: 15)",
        "--courtesy": "that bots leave a new offer for people (default: 3)",
        "--grace": "before a bot stands in for a player who is away (default: 5)",
        "--countdown": "before the first turn (default: 3)",
    }
    for option, about in waits.items():
        add(option, type=float, metavar="S", help=f"seconds {about}")


def _run_serve(arguments: Namespace) -> int:
    """Host games until stopped. A bad option is refused before any file is made."""
    require_extra("serve", "serving needs", "uvicorn", "websockets")
    from bedlam_rules.server import create_app
    from bedlam_rules.server.addresses import check_public_url, find_addresses, own_names
    from bedlam_rules.server.running import only_for_hosts, run, web_server

    _, theme, art = read_edition(arguments, ON_A_PHONE)
    given = {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}
    if arguments.bot:
        named = {getattr(bot, "__name__", bot): bot for bot in arguments.bot}
        own = {name: bot for name, bot in named.items() if name not in BOT_NAMES}
        given |= {"bot": next(iter(named)), "bots": own}
    with _listen(arguments.host, arguments.port) as listener:
        try:
            app = create_app(theme, art=art, database=arguments.database, **given)
        except RuleError as error:
            raise CommandError(str(error)) from None
        public_url = arguments.public_url and check_public_url(arguments.public_url)
        app.state.addresses = find_addresses(arguments.host, listener.getsockname()[1], public_url)
        names = own_names(arguments.host, public_url)
        server = web_server(only_for_hosts(app, names, theme.phrase("wrong_origin")))
        announce(app.state.addresses)
        run(server, listener)
    return 0


def _listen(host: str, port: int) -> socket.socket:
    from bedlam_rules.server.running import listen

    try:
        return listen(host, port)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"port {port} is in use; stop what is using it, or choose another with --port"
        else:
            message = f"cannot listen on {host}, port {port}: {error}"
        raise CommandError(message) from None


def announce(addresses: "Addresses") -> None:
    """Say where to play, and who can."""
    best, *others = addresses.shared or [addresses.own]
    say(f"Play at {best}")
    if addresses.shared:
        _draw_qr_code(best)
        say("Friends can scan this code, or open that address.")
        say(*(f"If they cannot reach it, try {other}" for other in others))
    elif addresses.is_open_to_network:
        say("Only this machine can join, because it is on no network.")
    else:
        say("Only this machine can join. To let in phones on your network, add --host 0.0.0.0")
    say_at_once("Ctrl-C stops the host. Games are saved, and go on when you start it again.")


def _draw_qr_code(link: str) -> None:
    """Draw it dark on light, whatever the terminal's own colours, two rows to a line."""
    import segno

    blocks = " ▄▀█"
    if blocks.encode(console_encoding(), errors="replace").count(b"?"):
        return
    start, end = (_BLACK_ON_WHITE, _PLAIN) if sys.stdout.isatty() else ("", "")
    rows = list(segno.make_qr(link).matrix_iter(border=2))
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0]):
        line = "".join(blocks[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        print(start + line + end)
