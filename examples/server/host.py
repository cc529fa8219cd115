"""Hosts games in the browser. Run it again on the same database to resume them.

python examples/server/host.py [THEME] [--host ADDRESS] [--port N] [--database FILE]
"""

import argparse
import asyncio
import errno
import mimetypes
import socket
import sqlite3
import sys
from pathlib import Path
from typing import Any, cast

from hypercorn.asyncio import serve
from hypercorn.config import Config
from rooms import Options
from store import Store
from web import Art, Host

from bedlam_rules import BedlamError, Theme, deal, load_theme, read_theme
from bedlam_rules.display import svg
from bedlam_rules.playing import Session


def read_art(theme: Theme, folder: Path) -> Art:
    """Read the pictures in a folder that are named for cards, as ``bedlam-rules print`` does."""
    cards = {card.casefold(): card for card in theme.cards}
    art = {
        cards[path.stem.casefold()]: (path.read_bytes(), mimetypes.guess_type(path)[0] or "")
        for path in sorted(folder.glob("*"))
        if path.stem.casefold() in cards
        and path.suffix.lower() in {".png", ".jpg", ".jpeg", ".svg"}
    }
    images = {card: image for card, (image, _) in art.items()}
    svg(deal(theme, theme.players.min, seed=0), art=images)  # which names any that is no image
    return art


def main(arguments: argparse.Namespace) -> None:
    path = Path(arguments.theme)
    is_file = path.suffix.lower() == ".toml" or path.is_file()
    theme = read_theme(path) if is_file else load_theme(arguments.theme)
    art = read_art(theme, path.with_suffix("")) if is_file else {}
    options = Options(arguments.bot, arguments.pause, arguments.patience, arguments.grace)
    trial = deal(theme, theme.players.min, seed=0)  # so that bad options are refused now
    Session(
        trial, bots={0: options.bot}, seed=0, now=0, pause=options.pause, patience=options.patience
    )
    try:
        store = Store(arguments.database)
    except (sqlite3.Error, OSError) as error:
        sys.exit(f"cannot use {arguments.database} as the database: {error}")

    family = socket.AF_INET6 if ":" in arguments.host else socket.AF_INET
    listener = socket.create_server((arguments.host, arguments.port), family=family, backlog=2048)
    address = f"[{arguments.host}]" if family == socket.AF_INET6 else arguments.host
    print(f"Play at http://{address}:{listener.getsockname()[1]}/", flush=True)
    config = Config.from_mapping(
        bind=f"fd://{listener.detach()}",
        backlog=2048,
        loglevel="WARNING",
        keep_alive_timeout=3,  # closes connections that say nothing, before they use up the files
        read_timeout=30,
        websocket_ping_interval=10,
        websocket_max_message_size=2**14,
        graceful_timeout=0.5,
    )
    asyncio.run(run(Host(theme, art, store, options), config))


async def run(host: Host, config: Config) -> None:
    def on_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # Out of files, asyncio waits and accepts again by itself, but would log every attempt.
        if getattr(context.get("exception"), "errno", None) != errno.EMFILE:
            loop.default_exception_handler(context)

    asyncio.get_running_loop().set_exception_handler(on_error)
    await serve(cast(Any, host.app), config)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Host games in the browser.")
    add = parser.add_argument
    add("theme", nargs="?", default="bedlam", help="a theme's name, or a .toml file")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets in your whole network")
    add("--port", type=int, default=8000, help="0 takes any that is free")
    add("--database", type=Path, default=Path("games.sqlite"))
    add("--bot", default="collector", help="the bot that fills empty seats")
    add("--pause", type=float, default=6, help="seconds between turns")
    add("--patience", type=float, default=15, help="seconds to choose a bonus")
    add("--grace", type=float, default=5, help="seconds before a bot stands in for a player")
    try:
        main(parser.parse_args())
    except (OSError, OverflowError, BedlamError) as error:
        sys.exit(f"cannot host: {error}")
