"""The JSON form of everything that can be saved or sent: format 1.

Field names and tags are spelt out, rather than taken from the classes, because they are promised
to stay as they are.
"""

from types import SimpleNamespace
from typing import Any

import attrs

from bedlam_rules.core import (
    DIALECT,
    KEYS,
    LAST_TURN,
    MOST_PICTURES,
    MOST_PLAYERS,
    TABLES,
    Level,
    Outcome,
    Phase,
    Piece,
    Schema,
    Score,
    State,
    Theme,
    ThemeError,
    theme_schema,
)
from bedlam_rules.hosting import actions, events
from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.records import Record
from bedlam_rules.hosting.saves.json_types import (
    Array,
    Integer,
    Member,
    Nullable,
    Object,
    OneOf,
    Plain,
    Shape,
    Tagged,
)
from bedlam_rules.hosting.saves.validation import check_record, load_state, load_view
from bedlam_rules.hosting.snapshots import snapshot_of
from bedlam_rules.hosting.views import View

FORMAT = 1
MOST_STEPS = 2_000_000


@attrs.frozen
class _WholeTheme:
    """A theme in its file's shape. If ``open``, keys from a newer release are passed over."""

    open: bool

    def read(self, data: Any) -> Theme:
        try:
            return Theme.from_data(_known_keys(data) if self.open else data)
        except ThemeError as error:
            first = error.problems[0]
            raise SaveError(first.key or "", first.message) from None

    def write(self, value: Theme) -> object:
        return value.to_data()

    def schema(self) -> Schema:
        return {"$ref": f"#/definitions/{'open_theme' if self.open else 'theme'}"}


def _known_keys(data: Any, prefix: str = "") -> Any:
    if not isinstance(data, dict):
        return data
    return {
        name: _known_keys(value, f"{name}.") if name in TABLES else value
        for name, value in data.items()
        if f"{prefix}{name}" in KEYS or f"{prefix}{name}" in TABLES
    }


class _Sender:
    """A seat, or "host"."""

    def read(self, data: object) -> object:
        return (_HOST if isinstance(data, str) else _SEAT).read(data)

    def write(self, value: Any) -> object:
        return _HOST.write(value) if value is actions.HOST else int(value)

    def schema(self) -> Schema:
        return {"anyOf": [_SEAT.schema(), _HOST.schema()]}


def _pair(open_ended: bool = False, **fields: Shape) -> Object:
    """A tuple in Python that is an object in JSON."""
    return Object(
        make=lambda **values: tuple(values.values()),
        fields=fields,
        open=open_ended,
        parts=lambda pair: SimpleNamespace(**dict(zip(fields, pair, strict=True))),
    )


def _by_seat(item: Shape) -> Array:
    return Array(item, MOST_PLAYERS)


def _action(kind: type, tag: str, **fields: Shape) -> tuple[type, Tagged]:
    return kind, Tagged(tag, Object(kind, fields))


def _event(kind: type, tag: str, **fields: Shape) -> tuple[type, Tagged]:
    return kind, Tagged(tag, Object(kind, fields, open=True))


_HOST = Member(actions.Host)
_SEAT = Integer(0, MOST_PLAYERS - 1)
_COUNT = Integer(1, MOST_PICTURES)
_TURN = Integer(1, LAST_TURN)
_PROGRESS = Integer(0, 999)
_NAME = Plain(str, "string")
_HAND = Array(_NAME, MOST_PICTURES, fewest=1)
_PIECE = Object(
    Piece,
    {
        "lane": _SEAT,
        "progress": _PROGRESS,
        "square": _PROGRESS,
        "picture": _NAME,
        "crowned": Plain(bool, "boolean"),
    },
    open=True,
)
_SCORE = Object(
    Score,
    {
        "picture": _NAME,
        "matches": Integer(0, MOST_PICTURES),
        "move": Integer(-99, 99),
        "outcome": Member(Outcome),
    },
    open=True,
)

# An action may be any that can be built: whether its seats and cards exist is for step() to say.
_ANY_SEAT = Integer(-LAST_TURN, LAST_TURN)
_ANY_CARDS = Array(_NAME, MOST_PICTURES + 1)
_ACTIONS = dict(
    [
        _action(actions.Call, "call", cards=_ANY_CARDS),
        _action(actions.Withdraw, "withdraw"),
        _action(actions.Accept, "accept", caller=_ANY_SEAT, cards=_ANY_CARDS),
        _action(actions.ChooseBonus, "choose_bonus", push=Nullable(_ANY_SEAT)),
        _action(
            actions.Swap, "swap", a=_ANY_SEAT, a_gives=_ANY_CARDS, b=_ANY_SEAT, b_gives=_ANY_CARDS
        ),
        _action(actions.TimeUp, "time_up"),
        _action(actions.NextTurn, "next_turn"),
    ]
)
_EVENTS = dict(
    [
        _event(events.Called, "called", seat=_SEAT, count=_COUNT),
        _event(events.Withdrawn, "withdrawn", seat=_SEAT),
        _event(events.Swapped, "swapped", a=_SEAT, b=_SEAT, count=_COUNT),
        _event(events.Revealed, "revealed", hands=_by_seat(_HAND), scores=_by_seat(_SCORE)),
        _event(events.BonusChosen, "bonus_chosen", seat=_SEAT),
        _event(events.BonusUsed, "bonus_used", seat=_SEAT, push=Nullable(_SEAT)),
        _event(events.Moved, "moved", seat=_SEAT, before=_PIECE, after=_PIECE),
        _event(events.Crowned, "crowned", seat=_SEAT),
        _event(events.Won, "won", seats=Array(_SEAT, MOST_PLAYERS, fewest=1)),
        _event(events.TurnStarted, "turn_started", turn=_TURN),
    ]
)

_GAME: dict[str, Shape] = {"level": Member(Level), "turn": _TURN, "phase": Member(Phase)}
_STATE = Object(
    make=load_state,
    fields={
        "theme": _WholeTheme(open=False),
        **_GAME,
        "lanes": _by_seat(_SEAT),
        "progress": _by_seat(_PROGRESS),
        "progress_before": _by_seat(_PROGRESS),
        "hands": _by_seat(_HAND),
        "calls": _by_seat(Nullable(_HAND)),
        "choices": _by_seat(_pair(seat=_SEAT, push=Nullable(_SEAT))),
    },
    parts=snapshot_of,
)
_VIEW = Object(
    make=load_view,
    fields={
        "theme": _WholeTheme(open=True),
        **_GAME,
        "players": Integer(2, MOST_PLAYERS),
        "seat": Nullable(_SEAT),
        "hands": _by_seat(Nullable(_HAND)),
        "pieces": _by_seat(_PIECE),
        "calls": _by_seat(Nullable(_COUNT)),
        "own_call": Nullable(Object(actions.Call, {"cards": _HAND}, open=True)),
        "own_choice": Nullable(Object(actions.ChooseBonus, {"push": Nullable(_SEAT)}, open=True)),
        "pending_bonuses": _by_seat(_SEAT),
        "scores": _by_seat(_SCORE),
        "pieces_before": _by_seat(_PIECE),
        "bonuses_used": _by_seat(_pair(open_ended=True, seat=_SEAT, push=Nullable(_SEAT))),
        "winners": _by_seat(_SEAT),
    },
    open=True,
)
_STATES: dict[type, Tagged] = {State: Tagged("state", _STATE, FORMAT)}
_RECORD = Object(
    make=lambda start, steps: check_record(Record(start, steps)),
    fields={
        "start": OneOf(_STATES),
        "steps": Array(_pair(sender=_Sender(), action=OneOf(_ACTIONS)), MOST_STEPS),
    },
    parts=check_record,
)

EVERYTHING = OneOf(
    {
        **_STATES,
        View: Tagged("view", _VIEW, FORMAT),
        Record: Tagged("record", _RECORD, FORMAT),
        **_ACTIONS,
        **_EVENTS,
    }
)

LARGEST_TEXT: dict[type, int] = {
    **dict.fromkeys(_ACTIONS, 64 * 2**10),
    **dict.fromkeys(_EVENTS, 2**20),
    State: 8 * 2**20,
    View: 8 * 2**20,
    Record: 256 * 2**20,
}
"""The longest JSON text of each kind, in bytes or characters."""


def save_schema() -> Schema:
    """Describe every save and message. Each has a definition under the name of its ``type``."""
    forms = EVERYTHING.by_class.values()
    definitions = {
        **{form.tag: form.body.schema(form.envelope) for form in forms},
        "action": OneOf(_ACTIONS).schema(),
        "event": OneOf(_EVENTS).schema(),
        "theme": theme_schema(),
        "open_theme": theme_schema(closed=False),
    }
    title = f"bedlam-rules saves and messages, format {FORMAT}"
    return {"$schema": DIALECT, "title": title, **EVERYTHING.schema(), "definitions": definitions}
