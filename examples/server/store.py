"""Rooms and their steps, in SQLite. A write is whole or it is nothing."""

import json
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

import attrs

from bedlam_rules import State, Theme
from bedlam_rules.hosting import HOST, dumps, from_data, to_data
from bedlam_rules.playing import Step

APPLICATION_ID = 0x4265646C  # marks the file as ours, so that no other database is written to
MOST_ROOMS = 1000


@attrs.frozen
class Person:
    """Someone with a seat. Only a digest of their token is kept."""

    name: str
    digest: str
    number: int = 0  # of their last action that was taken


@attrs.frozen
class Saved:
    """All that a room needs in order to go on. People hold the first seats."""

    theme: Theme
    players: int
    level: str
    people: tuple[Person, ...] = ()
    game: int = 0
    state: State | None = None
    seconds_left: float | None = None


class Store:
    """One database file. Its methods raise ``sqlite3.Error``."""

    def __init__(self, path: Path) -> None:
        path.touch(0o600)  # it holds every hand
        self.db = sqlite3.connect(path, timeout=0.1)
        [(owner,)] = self.db.execute("PRAGMA application_id")
        if owner != APPLICATION_ID and self.db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's database")
        self.db.executescript(f"""
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            PRAGMA foreign_keys = ON;
            CREATE TABLE IF NOT EXISTS rooms (id TEXT PRIMARY KEY, data TEXT, used REAL);
            CREATE TABLE IF NOT EXISTS steps
                (room TEXT REFERENCES rooms ON DELETE CASCADE, game INT, sender INT, action TEXT);
            CREATE INDEX IF NOT EXISTS steps_by_room ON steps (room);
        """)

    def load(self, room: str) -> Saved | None:
        """Give a room as it was last saved, if there is one."""
        row = self.db.execute("SELECT data FROM rooms WHERE id = ?", [room]).fetchone()
        if row is None:
            return None
        data = json.loads(row[0])
        data["theme"] = Theme.from_data(data["theme"])
        data["people"] = tuple(Person(**person) for person in data["people"])
        data["state"] = data["state"] and from_data(data["state"], State)
        return Saved(**data)

    def save(self, room: str, saved: Saved, steps: Sequence[Step] = ()) -> None:
        """Write a room, and the steps that have brought it there. The host's have no sender."""
        data = attrs.asdict(saved, recurse=False) | {
            "theme": saved.theme.to_data(),
            "people": [attrs.asdict(person) for person in saved.people],
            "state": saved.state and to_data(saved.state),
        }
        rows = [
            (room, saved.game, None if it.sender is HOST else it.sender, dumps(it.action))
            for it in steps
        ]
        with self.db:
            self.db.execute(
                "INSERT INTO rooms VALUES (?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET data = excluded.data, used = excluded.used",
                [room, json.dumps(data), time.time()],
            )
            self.db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", rows)

    def make_space(self) -> None:
        """Forget the rooms that have been left longest, if there are too many."""
        with self.db:
            oldest = "SELECT id FROM rooms ORDER BY used DESC LIMIT -1 OFFSET ?"
            self.db.execute(f"DELETE FROM rooms WHERE id IN ({oldest})", [MOST_ROOMS])
