"""The example site, under each web server with its default settings."""

import sqlite3
import time
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from examples.game_site import make_site
from tests.builders import BEDLAM
from tests.server.hosts import Client, SiteProcess
from tests.server.test_app import Seat

UNDER_EACH = pytest.mark.parametrize("server", ["uvicorn", "hypercorn"])


def table_of_two(stack, site):
    ann = Client(stack, site, "/game", site.log_in("Ann"), players=2, level="main")
    bob = Client(stack, site, "/game", site.log_in("Bob"), room=ann.key["room"])
    ann.send(start=True)
    for client in (ann, bob):
        client.until(lambda it: "view" in it)
    return ann, bob


def bot_seats():
    with closing(sqlite3.connect("site-games.sqlite")) as database:
        return database.execute("SELECT json_extract(data, '$.bots') FROM rooms").fetchone()[0]


@pytest.mark.slow
@UNDER_EACH
def test_a_silent_page_gets_a_bot_within_ten_seconds_and_its_seat_back(server, folder, stack):
    site = stack.enter_context(closing(SiteProcess(BEDLAM, server)))
    ann, bob = table_of_two(stack, site)
    # Bob's socket stays open. Ann ignores the beats, and answers only the updates.
    seen = ann.until(lambda it: it["away"])
    assert (seen["away"], bot_seats()) == ([1], "[1]")
    assert seen["clock"] - bob.last["clock"] < 10_000
    bob.send(ready=True)
    ann.until(lambda it: it["away"] == [])
    assert bot_seats() == "[]"


@pytest.mark.slow
def test_a_host_that_is_killed_before_the_app_has_the_result_tells_it_after_a_restart(
    folder, stack
):
    site = stack.enter_context(closing(SiteProcess(BEDLAM.replace(rules={"turn_limit": 1}))))
    ann, bob = table_of_two(stack, site)
    scores = stack.enter_context(closing(sqlite3.connect("site.sqlite", isolation_level=None)))
    scores.execute("BEGIN IMMEDIATE")  # so the hook is held up
    for client in (ann, bob):
        client.send(done=True, game=1, turn=1)
    winners = ann.until(lambda it: it["view"]["winners"])["view"]["winners"]
    site.close()
    scores.execute("ROLLBACK")
    assert scores.execute("SELECT * FROM results").fetchall() == []

    site.start()  # whose first request comes from a stranger
    for _ in range(200):
        if len(rows := scores.execute("SELECT user, won FROM results").fetchall()) == 2:
            break
        time.sleep(0.05)
    assert rows == [(1, 0 in winners), (2, 1 in winners)]


@pytest.mark.slow
def test_the_same_site_works_under_the_test_client_and_a_silent_page_gets_a_bot(folder):
    site = make_site()
    anns, bobs = TestClient(site), TestClient(site)
    for client, name in ((anns, "Ann"), (bobs, "Bob")):
        assert f"Hello, {name}" in client.post("/login", data={"name": name, "password": "x"}).text
    with (
        anns.websocket_connect("/game/socket") as hers,
        bobs.websocket_connect("/game/socket") as his,
    ):
        ann = Seat(hers, {"players": 2, "level": "main"})
        bob = Seat(his, {"room": ann.room})
        ann.send(start=True)
        last_heard = bob.until(lambda it: "view" in it)["clock"]
        assert ann.until(lambda it: it["away"])["clock"] - last_heard < 10_000
        assert bot_seats() == "[1]"
