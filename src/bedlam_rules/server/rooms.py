"""The rooms that have a page in them. The rest are only in the store.

Every way into a room goes through here without waiting, so a link never has two rooms.
"""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from random import Random
from threading import RLock

from bedlam_rules import Theme
from bedlam_rules.hosting import Record
from bedlam_rules.server import requests
from bedlam_rules.server.hooks import Player
from bedlam_rules.server.limits import MOST_OPEN_ROOMS, Options, RefusedError
from bedlam_rules.server.requests import Hello, Message
from bedlam_rules.server.room import Page, Pages, Room
from bedlam_rules.server.saved import SavedRoom, digest_of_id
from bedlam_rules.server.seating import check_settings, digest_of
from bedlam_rules.server.store import Store

ROOM_NAME = re.compile(r"[\w-]{1,64}", re.ASCII)
KEY = re.compile(r"[\w-]{22,64}", re.ASCII)  # long enough not to be guessed


class Rooms:
    """``rng`` makes the tokens and the deals, so outside a test it is a ``SystemRandom``.

    Whoever uses the rooms or their store holds the ``lock``, since a test client gives each socket
    a thread of its own.
    """

    def __init__(
        self, theme: Theme, store: Store, options: Options, rng: Random, now: float
    ) -> None:
        self.theme, self.store, self.options, self.rng = theme, store, options, rng
        self.open: dict[str, Room] = {}
        self.lock = RLock()
        self._started_at = now

    def connect(
        self, message: Message, now: float, player: Player | None = None
    ) -> tuple[Page, str | None]:
        """Answer a page's first message with its place in a room, and its token if it has one.

        A ``player`` of the parent app is known by their id, so their token only says "I am back".
        """
        hello = requests.read(message, Hello)
        token = self._token(hello)
        digest = digest_of_id(player.id) if player else digest_of(token)
        if player:
            hello.name, hello.claim = player.name, None
        if hello.room is None:
            room = self._make(hello, f"{digest} {token}" if player else token, now)
        else:
            room = self.find(hello.room, now)
        if room.name not in self.open and len(self.open) >= MOST_OPEN_ROOMS:
            raise RefusedError("too_many_rooms")
        if hello.unless_playing and digest in room.pages.digests:
            raise RefusedError("replaced")
        try:
            if hello.token is None and "watch" in message:
                return requests.watch(room, now), None
            if hello.token is None:
                requests.ask_for_seat(room, hello, digest, now)
            if player and room.saved.knows(digest):
                self.store.note_last_room(digest, room.name)
            return requests.enter(Page(room, digest), now), token
        finally:
            if room.pages:
                self.open[room.name] = room

    def disconnect(self, page: Page, now: float) -> None:
        """Forget a page, and its room if that is now empty."""
        room = page.room
        requests.drop(page, now)
        # A page that was replaced may go long after its room was closed and opened again.
        if not room.pages and self.open.get(room.name) is room:
            del self.open[room.name]

    def find(self, name: str, now: float) -> Room:
        """Give the open room of that name, or else read it from the store."""
        if not ROOM_NAME.fullmatch(name):
            raise RefusedError("unknown_room")
        if (room := self.open.get(name)) and room.pages:
            return room
        return self._room(name, self.store.load(name, self.options), now)

    def finished_games(self, name: str, now: float) -> list[int]:
        """A record holds every hand, so only a finished game has one to give."""
        saved = self.find(name, now).saved
        playing = saved.game if saved.is_playing else None
        return [game for game in self.store.recorded_games(name) if game != playing]

    def record(self, name: str, game: int, now: float) -> Record | None:
        return self.store.record(name, game) if game in self.finished_games(name, now) else None

    def _make(self, hello: Hello, token: str, now: float) -> Room:
        players, level, bot = hello.players, hello.level, self.options.bot
        if players is None or level is None:
            raise RefusedError("malformed", "send room, or else players and level")
        check_settings(self.theme, players, level)
        # The name comes from the token, so a page that asks twice is given the same room.
        name = _url_safe(sha256(f"room of {token}".encode(errors="replace")).digest()[:9])
        try:
            return self.find(name, now)
        except RefusedError as refusal:
            if refusal.cause != "unknown_room":
                raise
        self.store.make_space(now, self.open)
        saved = SavedRoom(theme=self.theme, players=players, level=level, bot=bot)
        return self._room(name, saved, now)

    def _room(self, name: str, saved: SavedRoom, now: float) -> Room:
        left_at = {person.digest: person.left_at or saved.used or now for person in saved.people}
        pages = Pages(left_at, self._started_at)
        return Room(name, saved, pages, self.store, self.options, self.rng, now)

    def _token(self, hello: Hello) -> str:
        """A page may choose its own token, as ``key``, so that losing the answer loses nothing."""
        if hello.token is not None:
            return hello.token
        if hello.key is None:
            return _url_safe(self.rng.randbytes(16))
        if not KEY.fullmatch(hello.key):
            raise RefusedError("malformed", "key must be 22 to 64 letters, digits or dashes")
        return hello.key


def _url_safe(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
