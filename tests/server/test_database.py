"""The database holds what the manual says, and no more."""

import json
import sqlite3
import stat
from contextlib import closing
from itertools import permutations

import pytest

from bedlam_rules import State
from bedlam_rules.hosting import loads
from bedlam_rules.server.saved import saved_to_json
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


def test_only_its_owner_can_read_a_database_that_was_there_already(evening_of, tmp_path):
    (tmp_path / "games.sqlite").touch()
    (tmp_path / "games.sqlite").chmod(0o644)
    evening_of(path=tmp_path / "games.sqlite").game("Ann", "Bob")
    assert [it.stat().st_mode & 0o777 for it in tmp_path.iterdir()] == [0o600] * 3


def test_the_end_of_a_game_is_on_the_disk_before_anyone_hears_of_it(evening_of, tmp_path):
    evening = evening_of(BEDLAM.replace(rules={"turn_limit": 1}), path=tmp_path / "games.sqlite")
    [ann], statements = evening.game("Ann", players=2), []
    evening.store.db.set_trace_callback(
        lambda sql: statements.append((sql, bool(ann.page.room.saved.result)))
    )
    evening.play_out(ann)
    settings = [(sql.split()[-1], is_told) for sql, is_told in statements if "synchronous" in sql]
    assert settings == [("FULL", False)]


def test_a_record_names_the_seats_that_people_played_for_most_turns(evening_of):
    evening = evening_of(BEDLAM.replace(rules={"turn_limit": 3}))
    ann, bob = evening.game("Ann", "Bob", players=4)
    evening.connect(name="Cat", room=ann.room)
    evening.wait_for_turn(ann, 2)
    bob.drop()
    evening.play_out(ann)
    assert evening.rooms.record(ann.room, 1, evening.now).people == (0, 2)


def test_each_game_draws_lots_for_the_first_lanes(evening):
    games = [evening.game("Ann", players=3)[0].look()["view"]["pieces"] for _ in range(40)]
    lanes = {tuple(piece["lane"] for piece in pieces) for pieces in games}
    assert lanes == set(permutations(range(3)))


def test_trades_are_written_by_themselves_and_a_restart_loses_none(evening_of, path, stack):
    evening = evening_of(BEDLAM.replace(rules={"turn_limit": 2}), path)
    ann, bob = evening.game("Ann", "Bob")
    database = stack.enter_context(closing(sqlite3.connect(path)))
    for _ in range(3):
        evening.wait(3.1)  # for the whole room to be written
        before = database.execute("SELECT data FROM rooms").fetchall()
        for guest in (ann, bob, ann):
            evening.wait(0.1)
            left = guest.play(trade=guest.hand[:2])["seconds_left"]
        assert database.execute("SELECT data FROM rooms").fetchall() == before
        kept = ann.page.room.saved
        evening.restart()
        read = evening.store.load(ann.room, evening.options)
        assert json.loads(saved_to_json(read)) == json.loads(saved_to_json(kept))
        ann, bob = ann.come_back(), bob.come_back()
        assert ann.page.room.saved.state == kept.state
        assert ann.look()["seconds_left"] == pytest.approx(left)
    bob.drop()
    evening.play_out(ann)
    assert evening.rooms.record(ann.room, 1, evening.now).end == ann.page.room.saved.state


def test_a_trade_outlasts_a_write_of_the_room_before_its_game_runs_again(evening):
    ann, bob = evening.game("Ann", "Bob", players=3)
    evening.wait(3.1)
    for guest in (ann, bob):
        before = guest.play(trade=guest.hand[:7])
    assert ann.page.room.saved.trades
    evening.restart()
    saved = evening.store.load(ann.room, evening.options)
    evening.store.save(ann.room, saved, evening.now, is_dealt=False)  # as a newcomer's hello does
    evening.restart()
    after = bob.come_back().look()
    assert (after["view"], after["swapped"]) == (before["view"], before["swapped"])
