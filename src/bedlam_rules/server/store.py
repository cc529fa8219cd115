"""Rooms and their games, in SQLite. A write is whole or it is nothing.

A room is one row, and each step of its games is another. Most steps are people's trades, so for
those the room's row is left as it was. They have a ``number``, and are replayed when it is read.
"""

import json
import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import inf, nextafter
from pathlib import Path

import attrs

from bedlam_rules import RuleError, State
from bedlam_rules.hosting import HOST, Action, Record, dumps, loads, step
from bedlam_rules.hosting.stepping import mostly_people
from bedlam_rules.playing import Step
from bedlam_rules.server.limits import (
    MOST_SAVED_ROOMS,
    SECONDS_UNTIL_FORGETTABLE,
    Options,
    RefusedError,
    log,
)
from bedlam_rules.server.saved import SavedRoom, Trade, saved_from_json, saved_to_json

APPLICATION_ID = 0x4265646C  # marks the file as ours, so that no other database is written to
MILLISECONDS_TO_WAIT = 20  # for a busy database. Every room waits meanwhile, so it is short
OWNER_ONLY = 0o600
MANY_EMPTY_ROOMS = 0.1  # as a share of all
SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA journal_mode = WAL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    CREATE TABLE IF NOT EXISTS rooms (id TEXT PRIMARY KEY, data TEXT, used REAL);
    CREATE TABLE IF NOT EXISTS games (
        room TEXT REFERENCES rooms ON DELETE CASCADE, game INT, start TEXT,
        PRIMARY KEY (room, game)
    );
    CREATE TABLE IF NOT EXISTS steps
        (room TEXT REFERENCES rooms ON DELETE CASCADE, game INT, sender INT, action TEXT);
    CREATE TABLE IF NOT EXISTS people (
        room TEXT REFERENCES rooms ON DELETE CASCADE, game INT, seats TEXT,
        PRIMARY KEY (room, game)
    );
    CREATE TABLE IF NOT EXISTS untold (room TEXT, game INT, ids TEXT, PRIMARY KEY (room, game));
    CREATE TABLE IF NOT EXISTS last_rooms
        (digest TEXT PRIMARY KEY, room TEXT REFERENCES rooms ON DELETE CASCADE);
    CREATE INDEX IF NOT EXISTS steps_by_room ON steps (room);
    PRAGMA busy_timeout = {MILLISECONDS_TO_WAIT};
"""

COLUMNS_OF_TRADES = """
    BEGIN;
    ALTER TABLE steps ADD COLUMN number INT;
    ALTER TABLE steps ADD COLUMN seconds_left REAL;
    COMMIT;
"""

_action_text = lru_cache(4096)(dumps)  # the same few actions are taken again and again


class OvertakenError(RefusedError):
    """Another host has written the room since this one read it."""

    def __init__(self) -> None:
        super().__init__("not_saved")


class Store:
    """One database. Opening it may raise ``sqlite3.Error``; after that, a failure is a refusal."""

    def __init__(self, path: Path | None, *, keeps_untold: bool = False) -> None:
        """With no path, the rooms are kept in memory.

        With ``keeps_untold``, each finished game is listed in ``untold`` until ``mark_told``.
        """
        if path and not path.exists():
            path.touch(OWNER_ONLY)
        self.db = sqlite3.connect(path or ":memory:", timeout=2, check_same_thread=False)
        self._keeps_untold = keeps_untold
        self._last_failure = ""
        self._waits_for_disk: bool | None = None
        try:
            [(owner,)] = self.db.execute("PRAGMA application_id")
            is_in_use = self.db.execute("SELECT 1 FROM sqlite_master").fetchone()
            if is_in_use and owner != APPLICATION_ID:
                raise sqlite3.DatabaseError("it is another program's database")
            if path:
                _make_private(path)
            self.db.executescript(SCHEMA)
            columns = self.db.execute("SELECT name FROM pragma_table_info('steps')")
            if ("number",) not in columns.fetchall():
                self.db.executescript(COLUMNS_OF_TRADES)
            rows = self.db.execute("SELECT * FROM untold ORDER BY rowid") if keeps_untold else []
            self.untold = {(room, game): tuple(json.loads(ids)) for room, game, ids in rows}
        except (sqlite3.Error, OSError):
            self.close()
            raise

    def close(self) -> None:
        self.db.close()

    def load(self, room: str, options: Options) -> SavedRoom:
        """Give a room as it was last saved."""
        with self._transaction():
            found = self.db.execute("SELECT data, used FROM rooms WHERE id = ?", [room]).fetchone()
        if found is None:
            raise RefusedError("unknown_room")
        try:
            return self._with_trades(room, saved_from_json(found[0], found[1], options))
        except (ValueError, LookupError, TypeError, RuleError) as error:
            self._report(f"a room cannot be read, and is left as it is: {error}")
            raise RefusedError("unknown_room") from None

    def _with_trades(self, room: str, saved: SavedRoom) -> SavedRoom:
        if saved.session is None:
            return saved
        query = """SELECT sender, action, number, seconds_left FROM steps
            WHERE room = ? AND game = ? AND number IS NOT NULL ORDER BY rowid LIMIT -1 OFFSET ?"""
        with self._transaction():
            rows = self.db.execute(query, [room, saved.game, saved.journaled]).fetchall()
        for seat, text, number, seconds_left in rows:
            assert saved.state is not None
            trade, action = Trade(seat, text, number, seconds_left), loads(text, Action)
            state, events = step(saved.state, seat, action)
            saved = saved.after_trade(trade, Step(seat, action, events, state), saved.used)
        return saved

    def save_trade(
        self, room: str, saved: SavedRoom, now: float, taken: Step, number: int, seconds_left: float
    ) -> SavedRoom:
        """Write a person's trade by itself, and give the room as it is after that."""
        assert taken.sender is not HOST
        trade = Trade(taken.sender, _action_text(taken.action), number, seconds_left)
        used = _time_of_write(saved, now)
        with self._transaction():
            update = "UPDATE rooms SET used = ? WHERE id = ? AND used = ?"
            if not self.db.execute(update, [used, room, saved.used]).rowcount:
                raise OvertakenError
            row = [room, saved.game, *trade]
            self.db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", row)
        return saved.after_trade(trade, taken, used)

    def save(
        self, room: str, saved: SavedRoom, now: float, steps: Sequence[Step] = (), *, is_dealt: bool
    ) -> SavedRoom:
        """Write a room, and the steps or the deal that brought it there. Give it as written."""
        used = _time_of_write(saved, now)
        data = saved_to_json(saved)
        rows = [(room, saved.game, _seat_of(taken), _action_text(taken.action)) for taken in steps]
        end = steps[-1].state if steps and steps[-1].state.winners else None
        ids = saved.result.ids if end and saved.result and self._is_to_be_told(saved) else None
        with self._transaction(waits_for_disk=end is not None):
            if saved.used is None:
                insert = "INSERT OR IGNORE INTO rooms VALUES (?, ?, ?)"
                written = self.db.execute(insert, [room, data, used])
            else:
                update = "UPDATE rooms SET data = ?, used = ? WHERE id = ? AND used = ?"
                written = self.db.execute(update, [data, used, room, saved.used])
            if not written.rowcount:
                raise OvertakenError
            if is_dealt and saved.state:
                game = [room, saved.game, dumps(saved.state)]
                self.db.execute("INSERT INTO games VALUES (?, ?, ?)", game)
            self.db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, NULL, NULL)", rows)
            if end and saved.turns_by_people is not None:
                seats = json.dumps(mostly_people(saved.turns_by_people, end.turn))
                self.db.execute("INSERT INTO people VALUES (?, ?, ?)", [room, saved.game, seats])
            if ids:
                untold = [room, saved.game, json.dumps(ids)]
                self.db.execute("INSERT INTO untold VALUES (?, ?, ?)", untold)
        if ids:
            self.untold[room, saved.game] = ids
        self._last_failure = ""
        return attrs.evolve(saved, used=used)

    def _is_to_be_told(self, saved: SavedRoom) -> bool:
        return self._keeps_untold and saved.is_recorded

    def mark_told(self, room: str, game: int) -> None:
        with self._transaction():
            self.db.execute("DELETE FROM untold WHERE room = ? AND game = ?", [room, game])
        del self.untold[room, game]

    def note_last_room(self, digest: str, room: str) -> None:
        """Remember where a user last sat, so that any of their devices can find it."""
        with self._transaction():
            self.db.execute("REPLACE INTO last_rooms VALUES (?, ?)", [digest, room])

    def last_room(self, digest: str) -> str | None:
        with self._transaction():
            query = "SELECT room FROM last_rooms WHERE digest = ?"
            return next((room for (room,) in self.db.execute(query, [digest])), None)

    def recorded_games(self, room: str) -> list[int]:
        with self._transaction():
            query = "SELECT game FROM games WHERE room = ? ORDER BY game"
            return [game for (game,) in self.db.execute(query, [room])]

    def record(self, room: str, game: int) -> Record | None:
        """Give a game's record, secrets and all. A game that 1.1.0 dealt has none."""
        with self._transaction():
            of_game, key = "WHERE room = ? AND game = ?", [room, game]
            start = self.db.execute(f"SELECT start FROM games {of_game}", key).fetchone()
            people = self.db.execute(f"SELECT seats FROM people {of_game}", key).fetchone()
            query = f"SELECT sender, action FROM steps {of_game} ORDER BY rowid"
            rows = self.db.execute(query, key).fetchall()
        if start is None:
            return None
        steps = [(HOST if seat is None else seat, loads(text, Action)) for seat, text in rows]
        return Record(loads(start[0], State), steps, people=people and json.loads(people[0]))

    def make_space(self, now: float, in_use: Container[str]) -> None:
        """If there is no space for another room, forget one that is long unused.

        Rooms that never had a game go first. While there are many of those, however new, no other
        goes, so that a flood of empty rooms cannot push out anybody's records.
        """
        with self._transaction():
            [(count,)] = self.db.execute("SELECT count(*) FROM rooms")
            if count < MOST_SAVED_ROOMS:
                return
            had_game = """EXISTS (SELECT 1 FROM games WHERE room = id)
                OR EXISTS (SELECT 1 FROM steps WHERE room = id)"""
            query = f"SELECT id, used, {had_game} AS had_game FROM rooms"
            query += " WHERE id NOT IN (SELECT room FROM untold) ORDER BY had_game, used"
            rooms = self.db.execute(query).fetchall()
            empty = [room for room in rooms if not room[2]]
            for name, used, _ in empty if len(empty) > count * MANY_EMPTY_ROOMS else rooms:
                if used < now - SECONDS_UNTIL_FORGETTABLE and name not in in_use:
                    self.db.execute("DELETE FROM rooms WHERE id = ?", [name])
                    return
            raise RefusedError("too_many_rooms")

    @contextmanager
    def _transaction(self, *, waits_for_disk: bool = False) -> Iterator[None]:
        """Every room waits while the disk is written, so only the end of a game asks for that."""
        try:
            if waits_for_disk != self._waits_for_disk:
                self.db.execute(f"PRAGMA synchronous = {'FULL' if waits_for_disk else 'NORMAL'}")
                self._waits_for_disk = waits_for_disk
            with self.db:
                yield
        except sqlite3.Error as error:
            self._report(f"the database has failed, so games are waiting: {error}")
            raise RefusedError("not_saved") from None

    def _report(self, failure: str) -> None:
        if failure != self._last_failure:  # pages try again every second or two
            log.error(failure)
        self._last_failure = failure


def _seat_of(taken: Step) -> int | None:
    return None if taken.sender is HOST else taken.sender


def _time_of_write(saved: SavedRoom, now: float) -> float:
    """It tells each write from the last, so that a host notices if another has written."""
    return max(now, nextafter(saved.used or 0, inf))


def _make_private(path: Path) -> None:
    """The database holds every hand, and so do the two files that SQLite keeps beside it."""
    real = path.resolve()
    for file in (real, *(real.with_name(real.name + ending) for ending in ("-wal", "-shm"))):
        if file.is_file():
            file.chmod(OWNER_ONLY)
