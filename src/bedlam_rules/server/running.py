"""Starting and stopping: the checks, the database, the listening socket and the web server."""

import asyncio
import errno
import gc
import socket
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from bedlam_rules import RuleError, Theme, deal
from bedlam_rules.playing import Session
from bedlam_rules.server.addresses import Addresses, check_public_url, find_addresses
from bedlam_rules.server.limits import LARGEST_MESSAGE, Options
from bedlam_rules.server.rooms import Rooms
from bedlam_rules.server.sockets import real_time
from bedlam_rules.server.store import Store
from bedlam_rules.server.web import Site

SECONDS_BETWEEN_PINGS = 2.5
SECONDS_TO_ANSWER_A_PING = 3
SECONDS_TO_ASK = 3  # that a new connection has, to make a request
SECONDS_TO_STOP = 1
BACKLOG = 2048
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # every room waits for the collector, so it runs seldom


class CannotServeError(Exception):
    """An option, the database or the address cannot be used. The message says why."""


def serve(
    theme: Theme,
    art: Mapping[str, bytes],
    options: Options,
    *,
    host: str,
    port: int,
    database: Path,
    public_url: str | None = None,
    on_listening: Callable[[Addresses], object],
) -> None:
    """Host games until a signal says to stop. A bad option is refused before any file is made."""
    _check_options(theme, options)
    public_url = None if public_url is None else _checked_public_url(public_url)
    with _listen(host, port) as listener, closing(_open_store(database)) as store:
        addresses = find_addresses(host, listener.getsockname()[1], public_url)
        rooms = Rooms(theme, store, options, SystemRandom(), real_time())
        site = Site(rooms, art, addresses, real_time)
        on_listening(addresses)
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        server = web_server(site)
        with asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner:  # uvloop's
            runner.run(_run(server, listener))


def web_server(site: Site) -> uvicorn.Server:
    """The web server for a site, with the limits and the pings that the host relies on."""
    config = uvicorn.Config(
        site.app,
        http=_ImpatientHTTP,
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_ping_interval=SECONDS_BETWEEN_PINGS,
        ws_ping_timeout=SECONDS_TO_ANSWER_A_PING,
        ws_per_message_deflate=False,  # messages are small, and it would cost memory for each
        timeout_graceful_shutdown=SECONDS_TO_STOP,
        backlog=BACKLOG,
        lifespan="off",
        log_level="error",
        access_log=False,
    )
    return uvicorn.Server(config)


def _check_options(theme: Theme, options: Options) -> None:
    try:
        Session(
            deal(theme, theme.players.min, seed=0),
            bots={0: options.bot},
            seed=0,
            now=0,
            pause=options.pause,
            patience=options.patience,
            courtesy=options.courtesy,
        )
    except RuleError as error:
        raise CannotServeError(str(error)) from None
    if not options.grace >= 0:
        raise CannotServeError(f"grace must be a number of seconds, 0 or more, not {options.grace}")


def _checked_public_url(typed: str) -> str:
    try:
        return check_public_url(typed)
    except ValueError:
        message = f"--public-url needs a whole address, such as https://example.org/, not {typed}"
        raise CannotServeError(message) from None


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"port {port} is in use; stop what is using it, or choose another with --port"
        else:
            message = f"cannot listen on {host}, port {port}: {error}"
        raise CannotServeError(message) from None


def _open_store(database: Path) -> Store:
    try:
        return Store(database)
    except (sqlite3.Error, OSError) as error:
        raise CannotServeError(f"cannot use {database} as the database: {error}") from None


async def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    def on_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # Out of files, asyncio waits and accepts again by itself, but would log every attempt.
        if getattr(context.get("exception"), "errno", None) != errno.EMFILE:
            loop.default_exception_handler(context)

    asyncio.get_running_loop().set_exception_handler(on_error)
    await server.serve([listener])


class _ImpatientHTTP(H11Protocol):
    """Closes a connection that never asks for anything, before its like use up the files."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(SECONDS_TO_ASK, self._close_if_silent)

    def _close_if_silent(self) -> None:
        is_websocket = self.transport.get_protocol() is not self
        if self.cycle is None and not is_websocket:
            self.transport.close()
