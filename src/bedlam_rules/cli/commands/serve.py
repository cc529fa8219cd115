"""``bedlam-rules serve``."""

import io
import sys
from argparse import Namespace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bedlam_rules.cli.console import CommandError, console_encoding, say
from bedlam_rules.cli.editions import read_edition
from bedlam_rules.theme_files import as_path

if TYPE_CHECKING:
    from bedlam_rules.server import Addresses

_PACKAGES = ("ifaddr", "msgspec", "segno", "starlette", "uvicorn", "websockets")
_OPTIONS = ("bot", "pause", "patience", "courtesy", "grace")


def run(arguments: Namespace) -> int:
    """Host games until stopped."""
    if not all(map(find_spec, _PACKAGES)):
        raise CommandError('serving needs a web server: pip install "bedlam-rules[serve]"')
    from bedlam_rules.server import CannotServeError, Options, serve

    _, theme, art = read_edition(arguments)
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
    say("Ctrl-C stops the host. Games are saved, and go on when you start it again.")
    sys.stdout.flush()


def _qr_code(link: str) -> list[str]:
    import segno

    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(console_encoding())
    except UnicodeEncodeError:
        return []
    return drawing.getvalue().splitlines()
