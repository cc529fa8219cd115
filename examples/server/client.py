"""A bot that plays one seat of host.py, from its views and events alone.

python examples/server/client.py PORT TOKEN
"""

import argparse
import asyncio
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from random import Random

from bedlam_rules.design import Bot, TacticianBot
from bedlam_rules.hosting import Event, SaveError, View, describe, dumps, from_data

LONGEST_LINE = 2**24
ATTEMPTS = 100


class Client:
    """Keeps the latest view, and acts on it every ``think`` seconds."""

    def __init__(self, bot: Bot, think: float, tell: Callable[[str], object] = print) -> None:
        self.bot, self.think, self.tell = bot, think, tell
        self.latest: object = None  # the view as data: most are replaced before they are needed
        self.untold: list[Event] = []  # not yet narrated
        self.unheard: list[Event] = []  # not yet given to the bot
        self.number = 0
        self.rng = Random()

    async def play(self, port: int, token: str) -> View:
        """Play to the end, reconnecting whenever the host goes away, and give the last view."""
        failures = 0
        while failures < ATTEMPTS:
            try:
                await self.connect(port, token)
                failures = 0
            except OSError:
                failures += 1
            if self.latest and (seen := self.catch_up()).winners:
                return seen
            await asyncio.sleep(0.1)
        raise ConnectionError("the host does not answer")

    async def connect(self, port: int, token: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=LONGEST_LINE)
        writer.write(f"{token}\n".encode())
        acting = None
        try:
            while (line := await reader.readline()).endswith(b"\n"):
                message = json.loads(line)
                if message.get("code") == "unknown_token":
                    raise ValueError("the host does not know that token")
                if "view" in message:  # a refusal needs no answer: somebody else was quicker
                    self.latest = message["view"]
                    for event in message["events"]:
                        with suppress(SaveError):  # a newer host may have new kinds of event
                            self.untold.append(from_data(event, Event))
                    self.number = max(self.number, message["number"])
                    acting = acting or asyncio.create_task(self.act(writer))
        finally:
            if acting:
                acting.cancel()
            writer.close()

    async def act(self, writer: asyncio.StreamWriter) -> None:
        while True:
            await asyncio.sleep(self.think * self.rng.uniform(0.5, 1.5))
            seen = self.catch_up()
            news, self.unheard = self.unheard, []
            if action := self.bot.act(seen, news, self.rng):
                self.number += 1
                writer.write(f"{seen.turn} {self.number} {dumps(action)}\n".encode())

    def catch_up(self) -> View:
        seen = from_data(self.latest, View)
        for event in self.untold:
            self.tell(describe(event, seen.theme))
        self.untold, self.unheard = [], self.unheard + self.untold
        return seen


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play one seat of host.py.")
    parser.add_argument("port", type=int)
    parser.add_argument("token")
    parser.add_argument("--think", type=float, default=2, help="seconds between actions")
    arguments = parser.parse_args()
    try:
        asyncio.run(Client(TacticianBot(), arguments.think).play(arguments.port, arguments.token))
    except (OSError, ValueError) as error:
        sys.exit(f"cannot play: {error}")
