"""Rooms on a simulated clock, and guests who send them messages without a socket."""

import json
from random import Random
from unittest.mock import patch

import pytest

from bedlam_rules.server.limits import Options, RefusedError
from bedlam_rules.server.requests import obey
from bedlam_rules.server.rooms import Rooms
from bedlam_rules.server.store import Store
from bedlam_rules.server.updates import door, update
from tests.builders import BEDLAM

SOME_DAY = 1.8e9


class Evening:
    def __init__(self, theme=BEDLAM, path=None, seed=0, **options):
        self.now, self.theme, self.options = SOME_DAY, theme, Options(**{"countdown": 0} | options)
        self.rng, self.store = Random(seed), self.run(lambda: Store(path))
        self.restart()

    def run(self, work):
        """Everything that touches a room goes through here, so that a thread may take it over."""
        return work()

    def restart(self):
        """As if the host were killed: nothing is left but the database."""
        self.rooms = Rooms(self.theme, self.store, self.options, self.rng, self.now)

    def close(self):
        self.run(self.store.close)

    def wait(self, seconds):
        self.run(lambda: self._wait_until(self.now + seconds))

    def _wait_until(self, end):
        while True:
            rooms = [it for it in self.rooms.open.values() if it.deadline is not None]
            room = min(rooms, key=lambda it: it.deadline, default=None)
            if room is None or room.deadline > end:
                break
            self.now = max(self.now, room.deadline)
            room.tick(self.now)
        self.now = end

    def connect(self, **hello):
        return Guest(self, *self.run(lambda: self.rooms.connect(hello, self.now)))

    def refusal(self, **hello):
        with pytest.raises(RefusedError) as caught:
            self.connect(**hello)
        return caught.value.cause

    def party(self, *names, players=None, level="main"):
        first = self.connect(name=names[0], players=players or len(names), level=level)
        return [first, *(self.connect(name=name, room=first.room) for name in names[1:])]

    def game(self, *names, **settings):
        guests = self.party(*names, **settings)
        guests[0].send(start=True)
        return guests

    def game_from(self, state, *names):
        """Start a game that is dealt as ``state``."""
        with patch("bedlam_rules.server.requests.deal", return_value=state):
            return self.game(*names, players=state.players, level=state.level.value)

    def door(self, room):
        return self.run(lambda: door(self.rooms.find(room, self.now), self.now))

    def wait_for_turn(self, guest, turn):
        for _ in range(1000):
            if guest.page.room.saved.state.turn >= turn:
                return guest.look()
            self.wait(0.5)
        raise AssertionError("the turn has not come")

    def play_out(self, guest):
        for _ in range(2000):
            if guest.page.room.saved.result:
                return guest.look()
            self.wait(10)
        raise AssertionError("nobody has won")


class Guest:
    def __init__(self, evening, page, token):
        self.evening, self.page, self.token, self.room = evening, page, token, page.room.name

    def look(self):
        """The update that the page would be sent now."""
        return json.loads(json.dumps(self.evening.run(lambda: update(self.page, self.evening.now))))

    def send(self, **message):
        self.evening.run(lambda: obey(self.page, message, self.evening.now))
        if self.page.closed:
            return self.drop()
        return self.look()

    def play(self, **move):
        seen = self.look()
        usual = {"game": seen["game"], "turn": seen["view"]["turn"], "number": seen["number"] + 1}
        return self.send(**usual | move)

    def answer(self, agree):
        [question] = self.look()["questions"]
        return self.send(claim=question["claim"], agree=agree)

    def drop(self):
        self.evening.run(lambda: self.evening.rooms.disconnect(self.page, self.evening.now))

    def come_back(self):
        return self.evening.connect(room=self.room, token=self.token)

    @property
    def hand(self):
        seen = self.look()
        return seen["view"]["hands"][seen["seat"]]


def code_of(update):
    return update["refused"] and update["refused"]["code"]
