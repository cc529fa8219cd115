"""A proxy on loopback, which makes the faults of a network."""

import re
import socket
import threading
from contextlib import suppress


class Link:
    """One connection. While it is held, bytes wait, and neither end hears if the other goes."""

    def __init__(self, proxy, near):
        self.proxy, self.near = proxy, near
        self.far = socket.create_connection(("127.0.0.1", proxy.target))
        self.is_socket = False
        self.flowing = threading.Event()
        self.flowing.set()
        for source, sink in ((near, self.far), (self.far, near)):
            threading.Thread(target=self.pump, args=(source, sink), daemon=True).start()

    def pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                data = self.asked(data) if source is self.near else self.answered(data)
                if data is None:
                    break
                self.wait()
                sink.sendall(data)
        self.wait()
        self.cut()

    def wait(self):
        self.flowing.wait()
        self.proxy.flowing.wait()

    def asked(self, data):
        self.is_socket |= data.startswith(b"GET /socket")
        if self.proxy.failing and data.startswith(b"GET " + self.proxy.failing):
            return None
        if prefix := self.proxy.prefix:
            data = re.sub(
                rb"^GET (%s/?)?" % prefix, lambda it: b"GET /" if it[1] else b"GET /lost", data
            )
        if self.proxy.rewrites_host:
            return re.sub(rb"\r\nHost: [^\r]*", b"\r\nHost: 127.0.0.1:%d" % self.proxy.target, data)
        return data

    def answered(self, data):
        if self.proxy.welcomes_to_lose and b'"token"' in data:
            self.proxy.welcomes_to_lose -= 1
            return None
        return data

    def cut_near_end(self):
        """Leave the connection half open: the page sees it close, and the host does not."""
        self.flowing.clear()
        self.near.shutdown(socket.SHUT_RDWR)

    def cut(self):
        for end in (self.near, self.far):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Proxy:
    def __init__(self, target, *, rewrites_host=False):
        self.target, self.rewrites_host = target, rewrites_host
        self.failing = None  # the start of a path whose requests are cut off
        self.prefix = None  # a path under which alone the host is reached
        self.welcomes_to_lose = 0
        self.flowing = threading.Event()  # cleared, it stalls every connection
        self.flowing.set()
        self.links = []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                try:
                    self.links.append(Link(self, near))
                except ConnectionError:
                    near.close()

    @property
    def last_socket(self):
        return [link for link in self.links if link.is_socket][-1]

    def close(self):
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.flowing.set()
        for link in self.links:
            link.flowing.set()
            link.cut()
