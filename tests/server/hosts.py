"""The host as a process on loopback, and a page without a browser."""

import json
import re
import resource
import subprocess
import sys
from pathlib import Path

from websockets.sync.client import connect

from bedlam_rules import dump_theme

SERVE = [sys.executable, "-m", "bedlam_rules", "serve"]


class HostProcess:
    def __init__(self, theme, *options, most_files=None):
        Path("theme.toml").write_text(dump_theme(theme), encoding="utf-8")
        self.options, self.most_files, self.port = options, most_files, 0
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
        self.address = self.process.stdout.readline().split()[-1]
        self.port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/", self.address)[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Client:
    def __init__(self, stack, host, **hello):
        self.socket = stack.enter_context(
            connect(f"ws://127.0.0.1:{host.port}/socket", proxy=None, close_timeout=0.1)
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
