"""The page, its art, and one WebSocket for each player. docs/hosting.md has the protocol."""

import asyncio
import json
import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from messages import look, update
from rooms import Mailbox, Options, RefusedError, Room
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from store import Saved, Store

from bedlam_rules import Theme, deal
from bedlam_rules.hosting import Action, SaveError, from_data

PAGE = {"index.html": "text/html", "page.js": "text/javascript", "page.css": "text/css"}
HEADERS = {"Content-Security-Policy": "default-src 'self'", "Referrer-Policy": "no-referrer"}
SECONDS_TO_SAY_HELLO = 5
SECONDS_BETWEEN_REQUESTS = 0.05
LONGEST_NAME = 24
Art: TypeAlias = Mapping[str, tuple[bytes, str]]  # by card: the image, and its media type


class Host:
    """The rooms that have somebody in them. The rest are only in the store."""

    def __init__(self, theme: Theme, art: Art, store: Store, options: Options) -> None:
        self.theme, self.art, self.store, self.options = theme, art, store, options
        self.rooms: dict[str, Room] = {}
        self.files = {name: (Path(__file__).with_name("page") / name).read_bytes() for name in PAGE}
        self.app = Starlette(
            routes=[
                Route("/look", lambda _: JSONResponse(look(theme, art))),
                Route("/art", self.send_art),
                Route("/{name:path}", self.send_page),
                WebSocketRoute("/socket", self.talk),
            ]
        )

    async def send_page(self, request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in PAGE:
            return Response(status_code=404)
        return Response(self.files[name], headers=HEADERS, media_type=PAGE[name])

    async def send_art(self, request: Request) -> Response:
        if (found := self.art.get(request.query_params.get("card", ""))) is None:
            return Response(status_code=404)
        # An SVG that is opened by itself is a page, so its scripts are forbidden.
        headers = {"Content-Security-Policy": "sandbox", "Cache-Control": "max-age=600"}
        return Response(found[0], headers=headers, media_type=found[1])

    async def talk(self, socket: WebSocket) -> None:
        """Seat one page, and serve it until it goes."""
        origin = socket.headers.get("origin")
        if origin and urlsplit(origin).netloc != socket.headers.get("host"):
            await socket.close()
            return
        await socket.accept()
        with suppress(WebSocketDisconnect, OSError):
            try:
                room, token = self.admit(await asyncio.wait_for(read(socket), SECONDS_TO_SAY_HELLO))
                if (seat := room.seat_of(token)) is None:
                    raise RefusedError("unknown_token")
            except RefusedError as refusal:
                await turn_away(socket, refusal.args[0])
            else:
                await self.serve(socket, room, seat, token)

    def admit(self, hello: Mapping[str, Any]) -> tuple[Room, str]:
        """Find or make the room that a page asks for, and its token."""
        try:
            if "room" in hello:
                name = field(hello, "room", str)
                saved = self.store.load(name)
            else:
                name, players = secrets.token_urlsafe(9), field(hello, "players", int)
                level = deal(self.theme, players, seed=0, level=field(hello, "level", str)).level
                saved = Saved(self.theme, players, level)
                self.store.make_space()
        except (ValueError, sqlite3.Error):  # our errors for bad rules and bad saves among them
            saved = None
        if saved is None:
            raise RefusedError("no_room")
        room = self.rooms.get(name) or Room(name, saved, self.store, self.options)
        if "token" in hello:
            return room, field(hello, "token", str)
        shown = "".join(filter(str.isprintable, field(hello, "name", str))).strip()[:LONGEST_NAME]
        return room, room.join(shown or saved.theme.phrase("seat", seat=len(room.saved.people)))

    async def serve(self, socket: WebSocket, room: Room, seat: int, token: str) -> None:
        self.rooms[room.name], page, is_ready = room, room.enter(seat), asyncio.Event()
        welcome = {"room": room.name, "token": token, "look": look(room.saved.theme, self.art)}

        async def write() -> None:
            await socket.send_json(welcome)
            while await page.has_news.wait() and not page.is_replaced:
                page.has_news.clear()
                is_ready.clear()
                await socket.send_json(update(room, seat, page))
                await is_ready.wait()  # so a slow page skips updates, and is never left behind
            await turn_away(socket, "replaced")

        writing = asyncio.create_task(write())
        try:
            while not page.is_replaced:
                await obey(socket, room, seat, page, is_ready)
            is_ready.set()  # a page that is not told why would come back, and take the seat again
            await writing
        finally:
            room.leave(seat, page)
            if not room.pages:
                self.rooms.pop(room.name, None)
            writing.cancel()
            await asyncio.gather(writing, return_exceptions=True)


async def obey(
    socket: WebSocket, room: Room, seat: int, page: Mailbox, is_ready: asyncio.Event
) -> None:
    """Read one message, and do what it asks. A flood slows only the page that sends it."""
    try:
        message = await read(socket)
        if "ready" in message:
            is_ready.set()
            await asyncio.sleep(SECONDS_BETWEEN_REQUESTS / 10)
            return
        if "start" in message:
            room.start()
        elif not page.is_replaced:
            game, turn, number = (field(message, name, int) for name in ("game", "turn", "number"))
            room.act(seat, game, turn, number, from_data(message.get("action"), Action))
    except (RefusedError, SaveError) as error:
        page.refused = error.args[0] if isinstance(error, RefusedError) else "malformed"
        page.has_news.set()
    await asyncio.sleep(SECONDS_BETWEEN_REQUESTS)


async def turn_away(socket: WebSocket, reason: str) -> None:
    """Close a socket, and say why."""
    await socket.send_json({"closed": reason})
    await asyncio.sleep(0.25)  # some clients drop a message that comes with the close
    await socket.close()


async def read(socket: WebSocket) -> dict[str, Any]:
    """Wait for a JSON object."""
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(received.get("text") or ""), dict):
            return message
    raise RefusedError("malformed")


def field(message: Mapping[str, Any], name: str, kind: type) -> Any:
    """Give a field of a message, if it has the right type."""
    if type(message.get(name)) is not kind:
        raise RefusedError("malformed")
    return message[name]
