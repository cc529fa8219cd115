"""The database holds what the manual says, and no more."""

import json
import sqlite3
import stat
from contextlib import closing

import pytest

from bedlam_rules import State
from bedlam_rules.hosting import loads
from tests.builders import BEDLAM


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite"


@pytest.fixture
def ann(evening_of, path):
    evening = evening_of(BEDLAM.replace(rules={"redeal": True}), path)
    [guest] = evening.game("Ann", players=3)
    guest.play(trade=guest.hand[:2])
    return guest


@pytest.fixture
def database(ann, path, stack):
    return stack.enter_context(closing(sqlite3.connect(path)))


def test_it_holds_the_names_the_hands_the_actions_and_the_seed_of_the_bots(ann, database):
    [(room,)] = database.execute("SELECT data FROM rooms")
    [(start,)] = database.execute("SELECT start FROM games")
    [(action,)] = database.execute("SELECT action FROM steps WHERE sender = 0")
    room, start = json.loads(room), loads(start, State)
    assert [it["name"] for it in room["people"]] == ["Ann"]
    assert start.hands == ann.page.room.saved.state.hands
    assert json.loads(action)["cards"] == ann.hand[:2]
    assert room["session"]["seed"].isdecimal()


def test_it_holds_the_seed_of_a_redeal(ann, database):
    ann.evening.wait(BEDLAM.timer.seconds + ann.evening.options.pause + 1)
    [(last,)] = database.execute("SELECT action FROM steps WHERE action LIKE '%next_turn%'")
    assert json.loads(last)["seed"].isdecimal()


def test_only_its_owner_can_read_it_and_it_holds_no_token(ann, database, path):
    assert {stat.S_IMODE(it.stat().st_mode) for it in path.parent.iterdir()} == {0o600}
    everything = "\n".join(database.iterdump())
    assert ann.room in everything
    assert ann.token not in everything
