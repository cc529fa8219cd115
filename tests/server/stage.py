"""An evening that is served on loopback, in a thread. Its clock moves only when it is told to."""

import asyncio
import socket
import threading

from bedlam_rules.art import ON_A_PHONE, sort_art
from bedlam_rules.server.addresses import find_addresses
from bedlam_rules.server.running import web_server
from bedlam_rules.server.web import Site
from tests.builders import BEDLAM
from tests.server.evening import Evening


class Stage(Evening):
    def __init__(self, theme=BEDLAM, art=None, addresses=None, public_url=None, **more):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        super().__init__(theme, **more)
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"
        self.addresses = addresses or find_addresses("127.0.0.1", self.port, public_url)
        self.site = Site(self.rooms, sort_art(theme, art, ON_A_PHONE), lambda: self.now, public_url)
        self.site.app.state.addresses = self.addresses
        self.server = web_server(self.site.app)
        self.serving = asyncio.run_coroutine_threadsafe(self.server.serve([listener]), self.loop)

    def run(self, work):
        async def in_the_loop():
            return work()

        return asyncio.run_coroutine_threadsafe(in_the_loop(), self.loop).result()

    def close(self):
        self.server.should_exit = True
        self.serving.result()
        super().close()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()
