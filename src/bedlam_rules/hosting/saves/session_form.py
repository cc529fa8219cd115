"""The JSON form of a saved session. ``playing`` fills it in, and checks that it is possible."""

import binascii
import json
import re
import struct
from operator import attrgetter
from typing import Any, NamedTuple, cast

import attrs

from bedlam_rules.base import LARGEST_NUMBER
from bedlam_rules.core import State
from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.events import Event
from bedlam_rules.hosting.saves.game_forms import EVENTS, NAME, SEAT, STATES, Seed, by_seat
from bedlam_rules.hosting.saves.json_types import (
    Array,
    Integer,
    Nullable,
    Number,
    Object,
    OneOf,
    Plain,
    Tagged,
    check_parsed,
)
from bedlam_rules.hosting.saves.long_records import MOST_STEPS
from bedlam_rules.theme import MOST_PLAYERS, Schema, Whole

MOST_CHANCES = 1200  # for each seat in a turn: one every 3 seconds of the longest timer


class GeneratorState(NamedTuple):
    """Where a ``Random`` has got to: the Mersenne Twister's words, and any spare normal draw."""

    words: tuple[int, ...]
    gauss: float | None = None


@attrs.frozen
class Memory:
    """What a bot's own ``to_data`` gave, which may be ``None``."""

    data: object

    @classmethod
    def copy_of(cls, data: object) -> "Memory":
        """Copy data by way of JSON, so that a bot and its save share nothing that can change."""
        try:
            return cls(json.loads(json.dumps(data, allow_nan=False)))
        except (TypeError, ValueError, RecursionError) as error:
            raise SaveError("", f"must be data that JSON can hold: {error}") from None


@attrs.frozen(kw_only=True)
class SavedBot:
    """The facts of a seated bot. ``unheard`` counts back from the last of the session's events."""

    name: str
    built_in: bool
    generator: GeneratorState
    unheard: int
    withheld: tuple[str, ...] | None
    memory: Memory | None = None


@attrs.frozen(kw_only=True)
class SavedSession:
    """The facts of a session, not yet known to be possible. ``docs/formats.md`` explains each."""

    state: State
    seed: int
    pause: float
    patience: float
    courtesy: float
    chances: int
    now: float
    ends: float
    called_at: tuple[float | None, ...]
    order: tuple[int, ...]
    generator: GeneratorState
    events: tuple[Event, ...]
    bots: tuple[SavedBot | None, ...]


class _Words:
    """A generator's 624 words and its place among them, in Base64.

    As a list of numbers they would take twice the room, and far longer than the rest to load.
    """

    _COUNT = 624
    _PACKING = struct.Struct(f"<{_COUNT + 1}I")
    _PATTERN = "[A-Za-z0-9+/]{3334}=="

    def read(self, data: object) -> tuple[int, ...]:
        if not isinstance(data, str) or not re.fullmatch(self._PATTERN, data):
            raise SaveError("", f"must be {self._PACKING.size:,} bytes in Base64")
        words = self._PACKING.unpack(binascii.a2b_base64(data))
        if words[-1] > self._COUNT or not any(words[:-1]):
            raise SaveError("", "is not a state that a generator can be in")
        return words

    def write(self, value: tuple[int, ...]) -> str:
        return binascii.b2a_base64(self._PACKING.pack(*value), newline=False).decode()

    def schema(self) -> Schema:
        return {"type": "string", "pattern": f"^{self._PATTERN}$"}


class _AnyJson:
    """A bot's memory."""

    def read(self, data: object) -> Memory:
        return Memory.copy_of(data)

    def write(self, value: Memory) -> object:
        return value.data

    def schema(self) -> Schema:
        return {}


_WAIT = Number(0, LARGEST_NUMBER)
_MOMENT = Number(-2 * LARGEST_NUMBER, 2 * LARGEST_NUMBER)  # a time, give or take a wait
_GENERATOR = Object(
    GeneratorState,
    {"words": _Words(), "gauss": Number(-LARGEST_NUMBER, LARGEST_NUMBER)},
    optional=("gauss",),
)
_BOT = Object(
    SavedBot,
    {
        "name": NAME,
        "built_in": Plain(bool, "boolean"),
        "generator": _GENERATOR,
        "unheard": Integer(Whole(0, MOST_STEPS)),
        "withheld": Nullable(Array(NAME, MOST_PLAYERS)),
        "memory": _AnyJson(),
    },
    optional=("memory",),
)
_SESSION = Object(
    SavedSession,
    {
        "state": OneOf(STATES),
        "seed": Seed(),
        "pause": _WAIT,
        "patience": _WAIT,
        "courtesy": _WAIT,
        "chances": Integer(Whole(0, MOST_CHANCES)),
        "now": Number(-LARGEST_NUMBER, LARGEST_NUMBER),
        "ends": _MOMENT,
        "called_at": by_seat(Nullable(_MOMENT)),
        "order": Array(SEAT, MOST_CHANCES * MOST_PLAYERS),
        "generator": _GENERATOR,
        "events": Array(OneOf(EVENTS), MOST_STEPS),
        "bots": by_seat(Nullable(_BOT)),
    },
)
SESSIONS = OneOf({SavedSession: Tagged("session", _SESSION, attrgetter("state.theme"), since=3)})


def write_session(saved: SavedSession) -> dict[str, Any]:
    """Give a session's facts as data that is ready for JSON."""
    return SESSIONS.write(saved)


def read_session(data: object) -> SavedSession:
    """Read a session's facts, or raise ``SaveError`` if they have the wrong shape."""
    return cast(SavedSession, SESSIONS.read(check_parsed(data)))
