"""The host's save: a line for the start, then a line for each step, written before anyone is told.

It has every secret of the game, and the seats' tokens, so only its owner may read it.
"""

import json
import os
from pathlib import Path

from bedlam_rules import State
from bedlam_rules.hosting import HOST, Action, Record, Sender, from_data, step, to_data


class Journal:
    """A game that survives the death of its process."""

    def __init__(self, path: Path) -> None:
        """Open a journal, and play it through."""
        data = path.read_bytes()
        whole = data[: data.rfind(b"\n") + 1]  # a kill can leave half a line, which nobody heard of
        head, *lines = map(json.loads, whole.splitlines())
        self.path = path
        self.tokens: list[str] = head["tokens"]
        self.start = self.state = from_data(head["start"], State)
        self.steps: list[tuple[Sender, Action]] = []
        self.numbers = [0] * self.state.players  # of each seat's latest message
        self.seconds_left = self.state.theme.timer.seconds
        for line in lines:
            sender = HOST if line["sender"] == "host" else line["sender"]
            action = from_data(line["action"], Action)
            self.state, _ = step(self.state, sender, action)
            self.steps.append((sender, action))
            self.numbers, self.seconds_left = line["numbers"], line["seconds_left"]
        os.truncate(path, len(whole))

    @staticmethod
    def create(path: Path, start: State, tokens: list[str]) -> None:
        """Begin a journal. An existing file is never overwritten."""
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            print(json.dumps({"start": to_data(start), "tokens": tokens}), file=file)

    def add(self, sender: Sender, action: Action, after: State, seconds_left: float) -> None:
        """Save a step that has been judged legal, and only then take on its state."""
        line = {
            "sender": "host" if sender is HOST else sender,
            "action": to_data(action),
            "numbers": self.numbers,
            "seconds_left": seconds_left,
        }
        with self.path.open("a") as file:
            print(json.dumps(line), file=file)
        self.state, self.seconds_left = after, seconds_left
        self.steps.append((sender, action))

    def record(self) -> Record:
        """The game so far."""
        return Record(self.start, self.steps)
