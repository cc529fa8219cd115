"""One WebSocket for each page, and the clock. Rooms do no waiting, so all of it is here.

The web server may seldom ping, or never. So a page shows that it is there by answering: a page
that leaves the beats unanswered is sent an update, and one that ignores that too counts as gone.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from threading import get_ident
from typing import NamedTuple

import msgspec
from starlette.status import WS_1009_MESSAGE_TOO_BIG
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from bedlam_rules import Theme
from bedlam_rules.server.hooks import Herald, Player
from bedlam_rules.server.limits import LARGEST_MESSAGE, MESSAGES_A_SECOND, RefusedError, closing
from bedlam_rules.server.requests import Message, enter, fall_silent, obey, parse, refuse
from bedlam_rules.server.room import Page, Room
from bedlam_rules.server.rooms import Rooms
from bedlam_rules.server.updates import clock, update

SECONDS_TO_SAY_HELLO = 5
SECONDS_BETWEEN_BEATS = 1.5  # on a quiet socket, so that a page can tell quiet from cut off
BEATS_UNTIL_ASKED, BEATS_UNTIL_SILENT = 2, 4  # in a row, with nothing heard from the page
SECONDS_OF_A_BURST = 0.15  # of messages that a page may send at once
SECONDS_BEFORE_CLOSING = 0.25  # some clients drop a message that comes with the close
_STARTED_AT = time.time() - time.monotonic()

Clock = Callable[[], float]


def real_time() -> float:
    """The date in seconds, so that it means the same after a restart. It never jumps."""
    return _STARTED_AT + time.monotonic()


class _Alarm(NamedTuple):
    loop: asyncio.AbstractEventLoop
    deadline: float
    handle: asyncio.TimerHandle


class Sockets:
    """Connects pages to rooms, and wakes each room at its deadline."""

    def __init__(
        self, rooms: Rooms, herald: Herald, look_of: Callable[[Theme], object], now: Clock
    ) -> None:
        self.rooms, self.herald, self.look_of, self.now = rooms, herald, look_of, now
        self._loops: dict[Page, asyncio.AbstractEventLoop] = {}  # a test client has one for each
        self._alarms: dict[Room, _Alarm] = {}

    async def talk(self, socket: WebSocket, player: Player | None) -> None:
        """Seat one page, and serve it until it goes."""
        with suppress(WebSocketDisconnect, OSError):  # a TimeoutError is an OSError
            try:
                async with asyncio.timeout(SECONDS_TO_SAY_HELLO):
                    hello = await _read(socket)
                with self.rooms.lock:
                    page, token = self.rooms.connect(hello, self.now(), player)
                    self._loops[page] = asyncio.get_running_loop()
                    self.after_change(page.room)
            except RefusedError as refusal:
                await _turn_away(socket, closing(self.rooms.theme, refusal))
            else:
                await self._serve(socket, page, token)

    async def _serve(self, socket: WebSocket, page: Page, token: str | None) -> None:
        room = page.room
        try:
            welcome = {"room": room.name, "token": token, "look": self.look_of(room.saved.theme)}
            await _Link(self, socket, page).run(welcome)
        finally:
            with self.rooms.lock:
                self.rooms.disconnect(page, self.now())
                del self._loops[page]
                self.after_change(room)

    def after_change(self, room: Room) -> None:
        """Tell the parent app of any result, and set the room's alarm where a page of it runs."""
        with self.rooms.lock:
            self.herald.start_calls()
            loop = next((self._loops[page] for page in room.pages if page in self._loops), None)
            deadline, alarm = room.deadline if loop else None, self._alarms.get(room)
            if alarm and (alarm.loop, alarm.deadline) == (loop, deadline):
                return
            if loop and loop is not asyncio.get_running_loop():
                loop.call_soon_threadsafe(self.after_change, room)
                return
            if alarm:
                self._alarms.pop(room).handle.cancel()
            if loop and deadline is not None:
                handle = loop.call_later(deadline - self.now(), self._ring, room)
                self._alarms[room] = _Alarm(loop, deadline, handle)

    def _ring(self, room: Room) -> None:
        with self.rooms.lock:
            self._alarms.pop(room, None)
            room.tick(self.now())
            self.after_change(room)


class _Link:
    """One page's socket. An update waits until the last was answered, so a slow page skips some."""

    def __init__(self, sockets: Sockets, socket: WebSocket, page: Page) -> None:
        self._sockets, self._socket, self._page = sockets, socket, page
        self._lock, self._now = sockets.rooms.lock, sockets.now
        self._loop, self._has_work = asyncio.get_running_loop(), asyncio.Event()
        self._thread = get_ident()
        self._is_page_ready = True
        self._sent_at = self._loop.time()
        self._beats_unanswered = 0

    async def run(self, welcome: Message) -> None:
        await self._send(welcome)
        self._page.on_news = self._wake
        tasks = [asyncio.create_task(job) for job in (self._write(), self._listen(), self._beat())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._page.on_news = lambda: None
            for task in tasks:
                task.cancel()
                task.add_done_callback(_drop_any_error)

    def _wake(self) -> None:
        if self._thread != get_ident():
            self._loop.call_soon_threadsafe(self._wake)
        elif self._is_page_ready or self._page.closed:
            self._has_work.set()

    async def _send(self, message: Message) -> None:
        self._sent_at = self._loop.time()
        await _send(self._socket, message)

    async def _write(self) -> None:
        page = self._page
        while not page.closed:
            self._has_work.clear()
            if page.has_news and self._is_page_ready:
                self._is_page_ready = False
                with self._lock:
                    message = update(page, self._now())
                await self._send(message)
            else:
                await self._has_work.wait()
        await _turn_away(self._socket, closing(page.room.saved.theme, RefusedError(page.closed)))

    async def _listen(self) -> None:
        """Do what the page asks. A flood slows only the page that sends it."""
        page, free_at = self._page, self._loop.time()
        while True:
            try:
                message = await _read(self._socket)
                self._hear()
            except RefusedError as refusal:
                with self._lock:
                    refuse(page, refusal)
            else:
                if "ready" not in message:
                    with self._lock:
                        obey(page, message, self._now())
                        self._sockets.after_change(page.room)
                elif not self._is_page_ready:
                    self._is_page_ready = True
                    if page.has_news:
                        self._has_work.set()
                    continue  # it answers an update of ours, so it is no part of a flood
            time_now = self._loop.time()
            free_at = max(free_at, time_now - SECONDS_OF_A_BURST) + 1 / MESSAGES_A_SECOND
            if free_at > time_now:
                await asyncio.sleep(free_at - time_now)

    def _hear(self) -> None:
        self._beats_unanswered = 0
        if self._page.is_silent:
            with self._lock:
                if not self._page.closed:
                    enter(self._page, self._now())
                    self._sockets.after_change(self._page.room)

    async def _beat(self) -> None:
        while True:
            sent_at = self._sent_at
            due = round(sent_at + SECONDS_BETWEEN_BEATS, 1)  # so that many share one waking
            await asyncio.sleep(due - self._loop.time())
            if self._sent_at == sent_at:
                self._beats_unanswered += 1
                await self._send({"beat": clock(self._now())})
                self._mind_the_silence()

    def _mind_the_silence(self) -> None:
        page, now = self._page, self._now()
        with self._lock:
            if self._beats_unanswered == BEATS_UNTIL_ASKED and page.digest:
                page.wake()
            elif self._beats_unanswered == BEATS_UNTIL_SILENT:
                fall_silent(page, now - BEATS_UNTIL_SILENT * SECONDS_BETWEEN_BEATS, now)
                self._sockets.after_change(page.room)


def _drop_any_error(task: asyncio.Task[None]) -> None:
    """Two tasks may fail together as a socket goes, and asyncio logs an error that nobody takes."""
    if not task.cancelled():
        task.exception()


async def _read(socket: WebSocket) -> Message:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = received.get("text") or ""
    if len(text.encode(errors="replace")) > LARGEST_MESSAGE:
        await socket.close(WS_1009_MESSAGE_TOO_BIG)
        raise WebSocketDisconnect
    return parse(text)


async def _send(socket: WebSocket, message: Message) -> None:
    if socket.application_state is WebSocketState.CONNECTED:  # a beat may fall due as it closes
        await socket.send_text(msgspec.json.encode(message).decode())


async def _turn_away(socket: WebSocket, message: Message) -> None:
    await _send(socket, message)
    await asyncio.sleep(SECONDS_BEFORE_CLOSING)
    await socket.close()
