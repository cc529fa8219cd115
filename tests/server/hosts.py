"""The host as a process on loopback, and a page without a browser."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2
from websockets.sync.client import connect

from bedlam_rules import dump_theme
from tests.builders import ROOT

SERVE = [sys.executable, "-m", "bedlam_rules", "serve"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class HostProcess:
    def __init__(self, theme, *options, most_files=None):
        Path("theme.toml").write_text(dump_theme(theme), encoding="utf-8")
        self.options, self.most_files, self.port = options, most_files, free_port()
        self.start()

    def start(self):
        def limit():
            if self.most_files:
                resource.setrlimit(resource.RLIMIT_NOFILE, (self.most_files, self.most_files))

        command = [
            *SERVE,
            "theme.toml",
            "--port",
            str(self.port),
            *self.options,
        ]
        with open("host.log", "a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, preexec_fn=limit
            )
        self.address = f"http://127.0.0.1:{self.port}/"
        assert self.process.stdout.readline().startswith("Play at ")

    def kill(self):
        self.process.kill()
        self.process.communicate()


class SiteProcess:
    """The example site. With no ``server``, it is started by its own one command."""

    def __init__(self, theme, server=None):
        Path("theme.toml").write_text(dump_theme(theme), encoding="utf-8")
        Path("my_site.py").write_text("import game_site; app = game_site.make_site('theme.toml')")
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}/"
        self.arguments = {
            None: [ROOT / "examples/game_site.py", "theme.toml"],
            "uvicorn": ["-m", "uvicorn", "my_site:app", "--port", str(self.port)],
            "hypercorn": ["-m", "hypercorn", "my_site:app", "--bind", f"127.0.0.1:{self.port}"],
        }[server]
        self.start()

    def start(self):
        variables = os.environ | {"PORT": str(self.port), "PYTHONPATH": str(ROOT / "examples")}
        with open("site.log", "a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self.arguments],
                env=variables,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        for _ in range(400):
            with suppress(httpx2.TransportError):
                return httpx2.get(f"{self.address}game/", trust_env=False)
            time.sleep(0.05)
        raise AssertionError(Path("site.log").read_text())

    def log_in(self, name):
        """Give the headers of someone who has logged in."""
        form = {"name": name, "password": "secret"}
        answer = httpx2.post(f"{self.address}login", data=form, trust_env=False)
        return {"Cookie": f"session={answer.cookies['session']}"}

    def close(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        assert "Traceback" not in Path("site.log").read_text()


class Client:
    def __init__(self, stack, host, prefix="", headers=None, **hello):
        address = f"ws://127.0.0.1:{host.port}{prefix}/socket"
        self.socket = stack.enter_context(
            connect(address, proxy=None, close_timeout=0.1, additional_headers=headers)
        )
        self.send(**hello)
        self.welcome = self.read()
        self.key = {name: self.welcome.get(name) for name in ("room", "token")}

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def read(self):
        """The next message that is not a beat."""
        for _ in range(15):
            if "beat" not in (message := json.loads(self.socket.recv(timeout=20))):
                return message
        raise AssertionError("the host has nothing to say")

    def until(self, wanted):
        for _ in range(500):
            self.last = self.read()
            self.send(ready=True)
            if wanted(self.last):
                return self.last
        raise AssertionError(self.last)

    def act(self, action, **envelope):
        last = self.last
        usual = {"game": last["game"], "turn": last["view"]["turn"], "number": last["number"] + 1}
        self.send(**usual | envelope, action=action)

    def refusal(self):
        return self.until(lambda it: it["refused"])["refused"]

    @property
    def hand(self):
        return self.last["view"]["hands"][self.last["seat"]]

    def call(self, count=1):
        self.act({"type": "call", "cards": self.hand[:count]})
        return self.until(lambda it: it["view"]["calls"][it["seat"]] == count)
