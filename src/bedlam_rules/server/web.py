"""The routes. docs/formats.md lists them."""

import asyncio
from base64 import b64encode
from collections.abc import Awaitable, Callable
from functools import lru_cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import PurePosixPath
from string import Template
from urllib.parse import urljoin, urlsplit

import segno
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket

from bedlam_rules import Theme
from bedlam_rules.art import SortedArt, type_of
from bedlam_rules.base import check_type
from bedlam_rules.display import direction
from bedlam_rules.hosting import dumps
from bedlam_rules.server.addresses import Addresses, is_loopback, is_our_page
from bedlam_rules.server.hooks import GameResult, Herald, Hook, Player, call
from bedlam_rules.server.limits import RefusedError
from bedlam_rules.server.look import look
from bedlam_rules.server.rooms import Rooms
from bedlam_rules.server.saved import digest_of_id
from bedlam_rules.server.sockets import Clock, Sockets
from bedlam_rules.server.updates import door

MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
# An SVG that is opened by itself is a page, so its scripts are forbidden.
ART_HEADERS = {"Content-Security-Policy": "sandbox", "Cache-Control": "private, max-age=600"}
FRESH = {"Cache-Control": "no-store"}
STATUSES = {
    "malformed": 400,
    "not_logged_in": 403,
    "wrong_origin": 403,
    "unknown_room": 404,
    "not_saved": 503,
}
LONGEST_ADDRESS = 500  # so that its QR code can still be read
THEMES_KEPT = 8  # a room keeps the theme that it was made with, so a database may hold several

_Answer = Callable[[Request, Player | None], Response]


class Site:
    """The app. ``serve`` adds its ``Addresses`` to ``app.state``, for pages on its own machine."""

    def __init__(
        self,
        rooms: Rooms,
        art: SortedArt,
        now: Clock,
        public_url: str | None = None,
        identify: Hook[HTTPConnection, Player | None] | None = None,
        on_game_over: Hook[GameResult, object] | None = None,
    ) -> None:
        self.rooms, self.now, self.public_url, self.identify = rooms, now, public_url, identify
        self.images = {
            kind + name: data
            for kind, by_name in art.by_kind().items()
            for name, data in by_name.items()
        }
        self.files = _page_files(rooms.theme)
        self.page_headers = _page_headers(self.files["index.html"])
        self.look_of = lru_cache(THEMES_KEPT)(self._look)
        self.herald = Herald(rooms.store, on_game_over, rooms.lock)
        self.sockets = Sockets(rooms, self.herald, self.look_of, now)
        answers = {
            "/look": self.send_look,
            "/art": self.send_art,
            "/door": self.send_door,
            "/invitation": self.send_invitation,
            "/records": self.send_records,
            "/record": self.send_record,
            "/{name:path}": self.send_file,
        }
        routes = [Route(path, self._endpoint(answer)) for path, answer in answers.items()]
        self.app = Starlette(routes=[*routes, WebSocketRoute("/socket", self.open_socket)])
        self.app.state.addresses = None

    def _endpoint(self, answer: _Answer) -> Callable[[Request], Awaitable[Response]]:
        """Every route asks who is there, and catches up on any results that the app has missed."""

        async def endpoint(request: Request) -> Response:
            calls = self.herald.start_calls()
            try:
                player = await self._player(request)
                with self.rooms.lock:
                    response = answer(request, player)
            except RefusedError as refusal:
                said = {"cause": refusal.cause} | refusal.in_words(self.rooms.theme)
                response = JSONResponse(said, STATUSES[refusal.cause], FRESH)
                if "text/html" in request.headers.get("accept", ""):  # a person is looking
                    response = PlainTextResponse(said["why"], response.status_code, FRESH)
            if calls:
                response.background = BackgroundTask(_wait_for, calls)
            return response

        return endpoint

    async def _player(self, connection: HTTPConnection) -> Player | None:
        """Give the parent app's user, or refuse a stranger. With no ``identify``, there is none."""
        if self.identify is None:
            return None
        player = await call(self.identify, connection)
        if player is None:
            raise RefusedError("not_logged_in")
        return check_type(player, Player, "identify must return Player(id, name), or None")

    def _look(self, theme: Theme) -> dict[str, object]:
        """A room that was made with another edition shows its symbols, and not this one's art."""
        served = self.rooms.theme
        images = self.images if (theme.name, theme.cards) == (served.name, served.cards) else {}
        return look(theme, images, list(self.rooms.options.bots))

    def send_file(self, request: Request, _player: Player | None) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in self.files:
            return Response(status_code=404)
        kind = MEDIA_TYPES[PurePosixPath(name).suffix]
        return Response(self.files[name], headers=self.page_headers, media_type=kind)

    def send_look(self, _request: Request, _player: Player | None) -> Response:
        return JSONResponse(self.look_of(self.rooms.theme), headers=FRESH)

    def send_art(self, request: Request, _player: Player | None) -> Response:
        if (image := self.images.get(request.query_params.get("card", ""))) is None:
            return Response(status_code=404)
        return Response(image, headers=ART_HEADERS, media_type=type_of(image).media_type)

    def send_door(self, request: Request, player: Player | None) -> Response:
        """Say who is in a room. A browser hides why a socket was refused, so this tells that."""
        asked, answer = request.query_params, dict[str, object]()
        if not is_our_page(asked.get("origin"), request.headers.get("host"), self.public_url):
            raise RefusedError("wrong_origin")
        if asked.get("room"):
            room = self.rooms.find(asked["room"], self.now())
            answer = door(room, self.now(), player) | {"look": self.look_of(room.saved.theme)}
        elif player:
            answer = {"last_room": self.rooms.store.last_room(digest_of_id(player.id))}
        return JSONResponse(answer | ({"you": player.name} if player else {}), headers=FRESH)

    def send_invitation(self, request: Request, _player: Player | None) -> Response:
        """Give the link to a room, as a player whose page is at ``page`` should pass it on."""
        room = self.rooms.find(request.query_params.get("room", ""), self.now())
        page = request.query_params.get("page") or urljoin(str(request.url), ".")
        if len(page.encode()) > LONGEST_ADDRESS:
            raise RefusedError("malformed")
        shared = self._for_friends(page)
        link = f"{shared or page}#{room.name}"
        code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True) if shared else None
        has_space = len(room.saved.people) < room.saved.players
        note = "invite_local" if not shared else "invite" if has_space else "invite_to_watch"
        answer = {"link": link, "note": room.saved.theme.phrase(note), "qr": code}
        return JSONResponse(answer, headers=FRESH)

    def _for_friends(self, page: str) -> str | None:
        """The address to send friends, given where a player's own page is. There may be none."""
        try:
            is_on_the_host = is_loopback(urlsplit(page).hostname or "localhost")
        except ValueError:
            raise RefusedError("malformed") from None
        addresses: Addresses | None = self.app.state.addresses
        if addresses and is_on_the_host:
            return next(iter(addresses.shared), None)
        return self.public_url or page

    def send_records(self, request: Request, _player: Player | None) -> Response:
        name = request.query_params.get("room", "")
        theme = self.rooms.find(name, self.now()).saved.theme
        records = [
            {"game": game, "label": theme.phrase("record_of_game", number=game)}
            for game in self.rooms.finished_games(name, self.now())
        ]
        return JSONResponse({"records": records}, headers=FRESH)

    def send_record(self, request: Request, _player: Player | None) -> Response:
        try:
            game = int(request.query_params.get("game", ""))
        except ValueError:
            raise RefusedError("malformed") from None
        record = self.rooms.record(request.query_params.get("room", ""), game, self.now())
        if record is None:
            return Response(status_code=404, headers=FRESH)
        headers = FRESH | {"Content-Disposition": f'attachment; filename="game-{game}.json"'}
        return Response(dumps(record), headers=headers, media_type="application/json")

    async def open_socket(self, socket: WebSocket) -> None:
        self.herald.start_calls()
        headers = socket.headers
        try:
            if not is_our_page(headers.get("origin"), headers.get("host"), self.public_url):
                raise RefusedError("wrong_origin")
            player = await self._player(socket)
        except RefusedError as refusal:
            await socket.close(WS_1008_POLICY_VIOLATION, refusal.cause)
        else:
            await socket.accept()
            await self.sockets.talk(socket, player)


async def _wait_for(calls: list[asyncio.Task[None]]) -> None:
    """A test client ends its event loop with the request, which would cut these calls off."""
    await asyncio.wait(calls)


def _page_headers(page: str) -> dict[str, str]:
    """Allow the page's own files, and the one script that is written in it."""
    script = page.partition("<script>")[2].partition("</script>")[0]
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'self'; img-src 'self' data:; script-src 'self' 'sha256-{digest}'"
    return {
        "Content-Security-Policy": policy,
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "private, no-cache",
    }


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
        old_browser=escape(theme.phrase("old_browser")),
        reconnecting=escape(theme.phrase("reconnecting")),
    )
    return texts
