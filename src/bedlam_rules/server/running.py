"""What ``serve`` puts round the app: the listening socket, a check of the Host, and Uvicorn."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Collection
from typing import Any

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from uvicorn.protocols.http.h11_impl import H11Protocol

from bedlam_rules.server.addresses import is_our_host
from bedlam_rules.server.limits import LARGEST_MESSAGE

SECONDS_TO_ASK = 3  # that a new connection has, to make a request
SECONDS_TO_STOP = 1
BACKLOG = 2048
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # every room waits for the collector, so it runs seldom


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket. Each connection inherits from it that it sends without delay."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def only_for_hosts(app: ASGIApp, names: Collection[str], refusal: str) -> ASGIApp:
    """Refuse a request that is addressed to a name which a stranger may have pointed here."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        if is_our_host(Headers(scope=scope).get("host", "localhost"), names):
            await app(scope, receive, send)
        elif scope["type"] == "http":
            await PlainTextResponse(refusal, 403)(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)

    return checked


def web_server(app: ASGIApp) -> uvicorn.Server:
    """Uvicorn, set up for many small messages."""
    config = uvicorn.Config(
        app,
        http=_ImpatientHTTP,
        # Under Windows's usual loop, one aborted connection closes the listener.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_ping_interval=None,  # the app has beats, and a ping's answer waits behind any flood
        ws_per_message_deflate=False,  # messages are small, and it would cost memory for each
        timeout_graceful_shutdown=SECONDS_TO_STOP,
        backlog=BACKLOG,
        lifespan="off",
        log_level="error",
        access_log=False,
    )
    return uvicorn.Server(config)


def run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Serve until a signal says to stop."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner:
        runner.get_loop().set_exception_handler(_report)
        runner.run(server.serve([listener]))


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Out of files, asyncio waits and accepts again by itself, but would log every attempt."""
    if getattr(context.get("exception"), "errno", None) != errno.EMFILE:
        loop.default_exception_handler(context)


class _ImpatientHTTP(H11Protocol):
    """Closes a connection that never asks for anything, before its like use up the files."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(SECONDS_TO_ASK, self._close_if_silent)

    def _close_if_silent(self) -> None:
        is_websocket = self.transport.get_protocol() is not self
        if self.cycle is None and not is_websocket:
            self.transport.close()
