"""The rooms that have a page in them. The rest are only in the store.

Every way into a room goes through here without waiting, so a link never has two rooms.
"""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from random import Random

from bedlam_rules import Theme
from bedlam_rules.hosting import Record
from bedlam_rules.server import arrivals
from bedlam_rules.server.options import MOST_OPEN_ROOMS, Options
from bedlam_rules.server.pages import Page, Pages
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.requests import Message, field
from bedlam_rules.server.room import Room
from bedlam_rules.server.saved import Saved
from bedlam_rules.server.seating import check_settings
from bedlam_rules.server.store import Store

ROOM_NAME = re.compile(r"[\w-]{1,64}", re.ASCII)
KEY = re.compile(r"[\w-]{22,64}", re.ASCII)  # long enough not to be guessed


class Rooms:
    """``rng`` makes the tokens and the deals, so outside a test it is a ``SystemRandom``."""

    def __init__(
        self, theme: Theme, store: Store, options: Options, rng: Random, now: float
    ) -> None:
        self.theme, self.store, self.options, self.rng = theme, store, options, rng
        self.open: dict[str, Room] = {}
        self._started_at = now

    def connect(self, hello: Message, now: float) -> tuple[Page, str | None]:
        """Answer a page's first message with its place in a room, and its token if it has one."""
        token = self._token(hello)
        if "room" in hello:
            room = self.find(field(hello, "room", str), now)
        else:
            room = self._make(hello, token, now)
        if room.name not in self.open and len(self.open) >= MOST_OPEN_ROOMS:
            raise RefusedError("too_many_rooms")
        try:
            if "token" in hello:
                return arrivals.enter(room, token, now), token
            if "watch" in hello:
                return arrivals.watch(room, now), None
            if "claim" in hello:
                return arrivals.claim(room, field(hello, "claim", str), token, now), token
            return arrivals.join(room, field(hello, "name", str), token, now), token
        finally:
            if room.pages:
                self.open[room.name] = room

    def disconnect(self, page: Page, now: float) -> None:
        """Forget a page, and its room if that is now empty."""
        room = page.room
        arrivals.drop(page, now)
        # A page that was replaced may go long after its room was closed and opened again.
        if not room.pages and self.open.get(room.name) is room:
            del self.open[room.name]

    def find(self, name: str, now: float) -> Room:
        """Give the open room of that name, or else read it from the store."""
        if not ROOM_NAME.fullmatch(name):
            raise RefusedError("unknown_room")
        if (room := self.open.get(name)) and room.pages:
            return room
        return self._room(name, self.store.load(name, self.options.bot), now)

    def record(self, name: str, game: int, now: float) -> Record | None:
        """A record holds every hand, so only a finished game has one to give."""
        saved = self.find(name, now).saved
        last_finished = saved.game - 1 if saved.is_playing else saved.game
        return self.store.record(name, game) if 1 <= game <= last_finished else None

    def _make(self, hello: Message, token: str, now: float) -> Room:
        players, level = field(hello, "players", int), field(hello, "level", str)
        check_settings(self.theme, players, level, self.options.bot)
        # The name comes from the token, so a page that asks twice is given the same room.
        name = _url_safe(sha256(f"room of {token}".encode(errors="replace")).digest()[:9])
        try:
            return self.find(name, now)
        except RefusedError as refusal:
            if refusal.cause != "unknown_room":
                raise
        self.store.make_space(now, self.open)
        return self._room(name, Saved(self.theme, players, level, self.options.bot), now)

    def _room(self, name: str, saved: Saved, now: float) -> Room:
        # Nobody could come while the host was stopped, so that is not counted as time away.
        left_at = {
            person.digest: max(person.left_at or saved.used or now, self._started_at)
            for person in saved.people
        }
        return Room(name, saved, Pages(left_at), self.store, self.options, self.rng, now)

    def _token(self, hello: Message) -> str:
        """A page may choose its own token, as ``key``, so that losing the answer loses nothing."""
        if "token" in hello:
            return field(hello, "token", str)
        if "key" not in hello:
            return _url_safe(self.rng.randbytes(16))
        if not KEY.fullmatch(key := field(hello, "key", str)):
            raise RefusedError("malformed")
        return key


def _url_safe(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
