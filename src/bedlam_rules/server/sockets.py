"""One WebSocket for each page, and the clock. Rooms do no waiting, so all of it is here."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from bedlam_rules import Theme
from bedlam_rules.server.limits import MESSAGES_A_SECOND, RefusedError, closing
from bedlam_rules.server.requests import Message, obey, parse, refuse
from bedlam_rules.server.room import Page, Room
from bedlam_rules.server.rooms import Rooms
from bedlam_rules.server.updates import clock, update

SECONDS_TO_SAY_HELLO = 5
SECONDS_BETWEEN_BEATS = 1.5  # on a quiet socket, so that a page can tell quiet from cut off
SECONDS_BEFORE_CLOSING = 0.25  # some clients drop a message that comes with the close
_STARTED_AT = time.time() - time.monotonic()

Clock = Callable[[], float]


def real_time() -> float:
    """The date in seconds, so that it means the same after a restart. It never jumps."""
    return _STARTED_AT + time.monotonic()


class Sockets:
    """Connects pages to rooms, and wakes each room at its deadline."""

    def __init__(self, rooms: Rooms, look_of: Callable[[Theme], object], now: Clock) -> None:
        self.rooms, self.look_of, self.now = rooms, look_of, now
        self._alarms: dict[Room, asyncio.TimerHandle] = {}

    async def talk(self, socket: WebSocket) -> None:
        """Seat one page, and serve it until it goes."""
        with suppress(WebSocketDisconnect, OSError):  # a TimeoutError is an OSError
            try:
                async with asyncio.timeout(SECONDS_TO_SAY_HELLO):
                    hello = await _read(socket)
                page, token = self.rooms.connect(hello, self.now())
            except RefusedError as refusal:
                await _turn_away(socket, closing(self.rooms.theme, refusal.cause))
            else:
                await self._serve(socket, page, token)

    async def _serve(self, socket: WebSocket, page: Page, token: str | None) -> None:
        room, writer = page.room, _Writer(socket, page, self.now)
        welcome = {"room": room.name, "token": token, "look": self.look_of(room.saved.theme)}
        self._set_alarm(room)
        tasks = [
            asyncio.create_task(writer.run(welcome)),
            asyncio.create_task(self._listen(socket, page, writer)),
        ]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self.rooms.disconnect(page, self.now())
            self._set_alarm(room)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _listen(self, socket: WebSocket, page: Page, writer: "_Writer") -> None:
        """Do what the page asks. A flood slows only the page that sends it."""
        while True:
            try:
                message = await _read(socket)
            except RefusedError as refusal:
                refuse(page, refusal.cause)
            else:
                if "ready" not in message:
                    obey(page, message, self.now())
                    self._set_alarm(page.room)
                elif not writer.is_page_ready:
                    writer.resume()
                    continue  # it answers an update of ours, so it is no part of a flood
            await asyncio.sleep(1 / MESSAGES_A_SECOND)

    def _set_alarm(self, room: Room) -> None:
        if alarm := self._alarms.pop(room, None):
            alarm.cancel()
        if room.pages and (deadline := room.deadline) is not None:
            loop = asyncio.get_running_loop()
            self._alarms[room] = loop.call_later(deadline - self.now(), self._ring, room)

    def _ring(self, room: Room) -> None:
        room.tick(self.now())
        self._set_alarm(room)


class _Writer:
    """Sends a page an update only when it has answered the last, so a slow one skips some."""

    def __init__(self, socket: WebSocket, page: Page, now: Clock) -> None:
        self.socket, self.page, self.now = socket, page, now
        self.is_page_ready = True
        self._has_work = asyncio.Event()
        page.on_news = self._has_work.set

    def resume(self) -> None:
        self.is_page_ready = True
        if self.page.has_news:
            self._has_work.set()

    async def run(self, welcome: Message) -> None:
        page = self.page
        await _send(self.socket, welcome)
        while not page.closed:
            self._has_work.clear()
            if page.has_news and self.is_page_ready:
                self.is_page_ready = False
                await _send(self.socket, update(page, self.now()))
            else:
                await self._wait()
        await _turn_away(self.socket, closing(page.room.saved.theme, page.closed))

    async def _wait(self) -> None:
        try:
            async with asyncio.timeout(SECONDS_BETWEEN_BEATS):
                await self._has_work.wait()
        except TimeoutError:
            await _send(self.socket, {"beat": clock(self.now())})


async def _read(socket: WebSocket) -> Message:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return parse(received.get("text"))


async def _send(socket: WebSocket, message: Message) -> None:
    await socket.send_text(msgspec.json.encode(message).decode())


async def _turn_away(socket: WebSocket, message: Message) -> None:
    await _send(socket, message)
    await asyncio.sleep(SECONDS_BEFORE_CLOSING)
    await socket.close()
