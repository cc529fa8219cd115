"""The routes. docs/server.md lists them."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape
from importlib.resources import files
from pathlib import PurePosixPath
from string import Template

import segno
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from bedlam_rules import Theme
from bedlam_rules.art import ON_A_PHONE, sort_art, type_of
from bedlam_rules.display import direction
from bedlam_rules.hosting import dumps
from bedlam_rules.server.addresses import Addresses
from bedlam_rules.server.limits import RefusedError, why
from bedlam_rules.server.look import look
from bedlam_rules.server.rooms import Rooms
from bedlam_rules.server.sockets import Clock, Sockets
from bedlam_rules.server.updates import door

MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
# An SVG that is opened by itself is a page, so its scripts are forbidden.
ART_HEADERS = {"Content-Security-Policy": "sandbox", "Cache-Control": "max-age=600"}
FRESH = {"Cache-Control": "no-store"}
STATUSES = {"malformed": 400, "wrong_origin": 403, "unknown_room": 404, "not_saved": 503}
LONGEST_ADDRESS = 500  # so that its QR code can still be read
THEMES_KEPT = 8  # a room keeps the theme that it was made with, so a database may hold several


class Site:
    """Every handler is a coroutine, so all of them run in the one thread that has the database."""

    def __init__(
        self, rooms: Rooms, art: Mapping[str, bytes], addresses: Addresses, now: Clock
    ) -> None:
        self.rooms, self.addresses, self.now = rooms, addresses, now
        self.images = {
            kind + name: data
            for kind, by_name in sort_art(rooms.theme, art, ON_A_PHONE).by_kind().items()
            for name, data in by_name.items()
        }
        self.files = _page_files(rooms.theme)
        self.look_of = lru_cache(THEMES_KEPT)(self._look)
        self.sockets = Sockets(rooms, self.look_of, now)
        self.app = Starlette(
            routes=[
                Route("/look", self.send_look),
                Route("/art", self.send_art),
                Route("/door", self.send_door),
                Route("/invitation", self.send_invitation),
                Route("/record", self.send_record),
                Route("/{name:path}", self.send_file),
                WebSocketRoute("/socket", self.open_socket),
            ],
            exception_handlers={RefusedError: self.send_refusal},
        )

    def _look(self, theme: Theme) -> dict[str, object]:
        """A room that was made with another edition shows its symbols, and not this one's art."""
        served = self.rooms.theme
        images = self.images if (theme.name, theme.cards) == (served.name, served.cards) else {}
        return look(theme, images)

    async def send_file(self, request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in self.files:
            return Response(status_code=404)
        kind = MEDIA_TYPES[PurePosixPath(name).suffix]
        return Response(self.files[name], headers=PAGE_HEADERS, media_type=kind)

    async def send_look(self, _request: Request) -> Response:
        return JSONResponse(self.look_of(self.rooms.theme), headers=FRESH)

    async def send_art(self, request: Request) -> Response:
        if (image := self.images.get(request.query_params.get("card", ""))) is None:
            return Response(status_code=404)
        return Response(image, headers=ART_HEADERS, media_type=type_of(image).media_type)

    async def send_door(self, request: Request) -> Response:
        """Say who is in a room. A browser hides why a socket was refused, so this tells that."""
        asked = request.query_params
        if not self.addresses.allows(asked.get("origin"), request.headers.get("host")):
            raise RefusedError("wrong_origin")
        if not asked.get("room"):
            return JSONResponse({}, headers=FRESH)
        room = self.rooms.find(asked["room"], self.now())
        answer = door(room, self.now()) | {"look": self.look_of(room.saved.theme)}
        return JSONResponse(answer, headers=FRESH)

    async def send_invitation(self, request: Request) -> Response:
        """Give the link to a room, as a player whose page is at ``page`` should pass it on."""
        room = self.rooms.find(request.query_params.get("room", ""), self.now())
        page = request.query_params.get("page") or self.addresses.own
        if len(page.encode()) > LONGEST_ADDRESS:
            raise RefusedError("malformed")
        try:
            shared = self.addresses.for_friends(page)
        except ValueError:
            raise RefusedError("malformed") from None
        link = f"{shared or page}#{room.name}"
        code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True) if shared else None
        note = room.saved.theme.phrase("invite" if shared else "invite_local")
        return JSONResponse({"link": link, "note": note, "qr": code}, headers=FRESH)

    async def send_record(self, request: Request) -> Response:
        try:
            game = int(request.query_params.get("game", ""))
        except ValueError:
            raise RefusedError("malformed") from None
        record = self.rooms.record(request.query_params.get("room", ""), game, self.now())
        if record is None:
            return Response(status_code=404, headers=FRESH)
        headers = FRESH | {"Content-Disposition": f'attachment; filename="game-{game}.json"'}
        return Response(dumps(record), headers=headers, media_type="application/json")

    async def send_refusal(self, _request: Request, error: Exception) -> Response:
        assert isinstance(error, RefusedError)
        answer = {"cause": error.cause, "why": why(self.rooms.theme, error.cause)}
        return JSONResponse(answer, STATUSES[error.cause], FRESH)

    async def open_socket(self, socket: WebSocket) -> None:
        if self.addresses.allows(socket.headers.get("origin"), socket.headers.get("host")):
            await socket.accept()
            await self.sockets.talk(socket)
        else:
            await socket.close()


def _page_files(theme: Theme) -> dict[str, str]:
    """The page's files. It has its first words built in, to show if nothing else will load."""
    texts = {
        file.name: file.read_text(encoding="utf-8")
        for file in files("bedlam_rules.server").joinpath("page").iterdir()
        if PurePosixPath(file.name).suffix in MEDIA_TYPES
    }
    texts["index.html"] = Template(texts["index.html"]).substitute(
        name=escape(theme.name),
        language=escape(theme.language),
        direction=direction(theme),
        reconnecting=escape(theme.phrase("reconnecting")),
    )
    return texts
