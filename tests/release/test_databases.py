"""The databases that 1.1.0, 1.2.0 and 2.0.0 wrote still open whole. They are never edited.

Each has a room in its lobby, one in a game, and one whose game is over. ``seats.jsonl`` has a token
for each room, and what its page last saw before the host was killed.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path
from queue import Queue

import pytest
from starlette.testclient import TestClient

from bedlam_rules.hosting import replay
from bedlam_rules.server import Player, create_app
from tests.release.test_stored_data import is_kept
from tests.server.evening import Evening


@pytest.mark.parametrize(
    ("folder", "has_records"), [("format_2", False), ("format_3", True), ("format_4", True)]
)
def test_every_seat_sees_what_it_saw_and_plays_on(folder, has_records, tmp_path):
    folder = Path(__file__).with_name(folder)
    seats = list(map(json.loads, (folder / "seats.jsonl").read_text("utf-8").splitlines()))
    assert [it["stage"] for it in seats] == ["finished", "lobby", "playing"]
    with closing(Evening(path=Path(shutil.copy(folder / "games.sqlite", tmp_path)))) as evening:
        for seat in seats:
            guest = evening.connect(**seat["hello"])
            assert is_kept(seat["seen"], guest.look())
            if seat["stage"] == "lobby":
                guest.send(start=True)
            assert evening.play_out(guest)["view"]["winners"]

            record = evening.rooms.record(guest.room, 1, evening.now)
            assert bool(record) == (has_records or seat["stage"] == "lobby")
            if record:
                assert list(replay(record))[-1][0] == guest.page.room.saved.state


def test_an_apps_users_keep_their_room_and_a_result_that_was_owed_is_told(tmp_path):
    database = shutil.copy(Path(__file__).with_name("format_4") / "games.sqlite", tmp_path)
    told = Queue()
    app = create_app(
        "bedlam", database=database, identify=lambda _: Player(7, "Red"), on_game_over=told.put
    )
    with TestClient(app) as client:
        room = client.get("/door").json()["last_room"]
        result = told.get(timeout=20)
    assert (result.room, result.game, result.players) == (room, 1, (7, "blue", None))
    assert result.record.end.winners == (2,)
