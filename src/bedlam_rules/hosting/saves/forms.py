"""The JSON forms of actions, events, states, views and records, and whether each is possible.

Field names and tags are spelt out, rather than taken from the classes, because they are promised
to stay as they are.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import attrs

from bedlam_rules.base import LARGEST_NUMBER, RuleError, ThemeError, check_seed
from bedlam_rules.core import Level, OpenFacts, Outcome, Phase, Piece, Score, State
from bedlam_rules.hosting import actions, events
from bedlam_rules.hosting.actions import Call, SentAction
from bedlam_rules.hosting.sampling import fill_in
from bedlam_rules.hosting.saves.json_text import MOST_STEPS, UnparsedSteps, parse_json
from bedlam_rules.hosting.saves.json_types import (
    Array,
    Integer,
    JsonType,
    Member,
    Nullable,
    Object,
    OneOf,
    Plain,
    Tagged,
    each_read,
)
from bedlam_rules.hosting.snapshots import (
    SaveError,
    Snapshot,
    blaming,
    check_by_seat,
    restore,
    snapshot_of,
)
from bedlam_rules.hosting.stepping import Record, step
from bedlam_rules.hosting.views import View, new_view, view
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import LARGEST_HAND, NO_CARDS
from bedlam_rules.theme.keys import MOST_PLAYERS
from bedlam_rules.theme.values import Schema, Whole

# The fields of a view that those of a Snapshot come from.
_VIEW_FIELDS = {
    "lanes": "pieces",
    "progress": "pieces",
    "progress_before": "pieces_before",
    "choices": "bonuses_used",
}


_OPEN_FIELDS = tuple(attrs.fields_dict(OpenFacts))


def load_state(**fields: Any) -> State:
    """Make a state from the fields of a save."""
    return restore(Snapshot(**fields))


def legal_steps(state: State, steps: Iterable[SentAction]) -> Iterator[SentAction]:
    """Pass on steps while they are legal, so that a bad record is refused at its first fault."""
    for at, move in enumerate(steps):
        try:
            state, _ = step(state, *move)
        except RuleError as error:
            raise SaveError(f"steps[{at}]", str(error)) from None
        yield move


def load_view(**fields: Any) -> View:
    """Make a view from its fields. It is possible if some state, so viewed, gives just those."""
    if "theme" not in fields:
        raise SaveError("theme", "is missing; if it was left out, pass theme= to load the view")
    claimed = _unchecked_view(fields)
    try:
        actual = view(fill_in(claimed, lambda items, _label: list(items)), claimed.seat)
    except SaveError as error:
        field = error.path.partition("[")[0]
        if field == "choices" and not claimed.bonuses_used:
            field = "own_choice" if claimed.own_choice else "scores"
        raise SaveError(_VIEW_FIELDS.get(field, field), error._message) from None
    for name, value in fields.items():
        if getattr(actual, name) != value:
            raise SaveError(name, "does not agree with the rest of the view")
    return actual


def _unchecked_view(fields: dict[str, Any]) -> View:
    players, seat = fields["players"], fields["seat"]
    for name in ("pieces", "hands", "calls"):
        check_by_seat(name, fields[name], players)
    if seat is not None and seat >= players:
        raise SaveError("seat", f"must be below the number of players, {players}")
    facts = OpenFacts(*map(fields.__getitem__, _OPEN_FIELDS))
    own_call: Call | None = fields["own_call"]
    with blaming("own_call"):
        called = facts.theme._packer.pack(own_call.cards) if own_call else NO_CARDS
    return new_view(facts, seat, fields["hands"], fields["calls"], called, fields["own_choice"])


class _WholeTheme:
    """A theme in its file's shape."""

    def read(self, data: Any) -> Theme:
        if isinstance(data, Theme):  # the caller's, for a view that came without one
            return data
        try:
            return Theme.from_data(data)
        except ThemeError as error:
            first = error.problems[0]
            raise SaveError(first.key or "", first.message) from None

    def write(self, value: Theme) -> object:
        return value.to_data()

    def schema(self) -> Schema:
        return {"$ref": "#/definitions/theme"}


class Seed:
    """A seed, as a decimal string: it is too long for most readers' numbers."""

    _PATTERN = "-?[0-9]{1,155}"

    def read(self, data: object) -> int:
        if not isinstance(data, str) or not re.fullmatch(self._PATTERN, data):
            raise SaveError("", 'must be a whole number in quotes, such as "7"')
        with blaming(""):
            return check_seed(int(data))

    def write(self, value: int) -> str:
        return str(value)

    def schema(self) -> Schema:
        return {"type": "string", "pattern": f"^{self._PATTERN}$"}


@attrs.frozen
class _Steps:
    """A record's steps. They are read lazily, so that ``_load_record`` can stop at a bad one."""

    array: Array

    def read(self, data: object) -> Iterator[SentAction]:
        step = self.array.item
        if isinstance(data, UnparsedSteps):  # a game repeats the same few thousand steps
            return each_read(
                lru_cache(4096)(lambda text: step.read(parse_json(text))), data, "steps"
            )
        return each_read(step.read, self.array.checked(data), "steps")

    def write(self, value: tuple[SentAction, ...]) -> list[object]:
        return self.array.write(value)

    def schema(self) -> Schema:
        return self.array.schema()


def _load_record(
    start: State, steps: Iterator[SentAction], people: tuple[int, ...] | None = None
) -> Record:
    with blaming("people"):
        return Record(start, legal_steps(start, steps), people=people)


def _checked_record(record: Record) -> Record:
    if len(record.steps) > MOST_STEPS:
        raise SaveError("steps", f"has more than {MOST_STEPS:,} steps, the limit for a record")
    deque(legal_steps(record.start, record.steps), maxlen=0)
    return record


class _Sender:
    """A seat, or "host"."""

    def read(self, data: object) -> object:
        return (_HOST if isinstance(data, str) else SEAT).read(data)

    def write(self, value: Any) -> object:
        return _HOST.write(value) if value is actions.HOST else int(value)

    def schema(self) -> Schema:
        return {"anyOf": [SEAT.schema(), _HOST.schema()]}


def _pair(open_ended: bool = False, **fields: JsonType) -> Object:
    """A tuple in Python that is an object in JSON."""
    return Object(
        make=lambda **values: tuple(values.values()),
        fields=fields,
        open=open_ended,
        parts=lambda pair: SimpleNamespace(**dict(zip(fields, pair, strict=True))),
    )


def by_seat(item: JsonType) -> Array:
    return Array(item, MOST_PLAYERS)


def _action(kind: type, tag: str, **fields: JsonType) -> tuple[type, Tagged]:
    return kind, Tagged(tag, Object(kind, fields))


def _event(kind: type, tag: str, **fields: JsonType) -> tuple[type, Tagged]:
    return kind, Tagged(tag, Object(kind, fields, open=True))


_HOST = Member(actions.Host)
SEAT = Integer(Whole(0, MOST_PLAYERS - 1))
_COUNT = Integer(Whole(1, LARGEST_HAND))
_TURN = Integer(Whole(1, LARGEST_NUMBER))
_PROGRESS = Integer(Whole(0, LARGEST_NUMBER))
NAME = Plain(str, "string")
HAND = Array(NAME, LARGEST_HAND, fewest=1)
_PIECE = Object(
    Piece,
    {
        "lane": SEAT,
        "progress": _PROGRESS,
        "square": _PROGRESS,
        "picture": NAME,
        "crowned": Plain(bool, "boolean"),
    },
    open=True,
)
_SCORE = Object(
    Score,
    {
        "picture": NAME,
        "matches": Integer(Whole(0, LARGEST_HAND)),
        "move": Integer(Whole(-850, 850)),
        "outcome": Member(Outcome),
    },
    open=True,
)

# An action may be any that can be built: whether its seats and cards exist is for step() to say.
_ANY_SEAT = Integer(Whole(-LARGEST_NUMBER, LARGEST_NUMBER))
_ANY_CARDS = Array(NAME, LARGEST_HAND + 1)
ACTIONS = dict(
    [
        _action(actions.Call, "call", cards=_ANY_CARDS),
        _action(actions.Withdraw, "withdraw"),
        _action(actions.Accept, "accept", caller=_ANY_SEAT, cards=_ANY_CARDS),
        _action(actions.ChooseBonus, "choose_bonus", push=Nullable(_ANY_SEAT)),
        _action(
            actions.Swap, "swap", a=_ANY_SEAT, a_gives=_ANY_CARDS, b=_ANY_SEAT, b_gives=_ANY_CARDS
        ),
        _action(actions.TimeUp, "time_up"),
        (
            actions.NextTurn,
            Tagged("next_turn", Object(actions.NextTurn, {"seed": Seed()}, optional=("seed",))),
        ),
    ]
)
EVENTS = dict(
    [
        _event(events.Called, "called", seat=SEAT, count=_COUNT),
        _event(events.Withdrawn, "withdrawn", seat=SEAT),
        _event(events.Swapped, "swapped", a=SEAT, b=SEAT, count=_COUNT),
        _event(events.Revealed, "revealed", hands=by_seat(HAND), scores=by_seat(_SCORE)),
        _event(events.BonusChosen, "bonus_chosen", seat=SEAT),
        _event(events.BonusUsed, "bonus_used", seat=SEAT, push=Nullable(SEAT)),
        _event(events.Moved, "moved", seat=SEAT, before=_PIECE, after=_PIECE),
        _event(events.Jumped, "jumped", seat=SEAT),
        _event(events.Crowned, "crowned", seat=SEAT),
        _event(events.Won, "won", seats=Array(SEAT, MOST_PLAYERS, fewest=1)),
        _event(events.TurnStarted, "turn_started", turn=_TURN),
    ]
)

_GAME: dict[str, JsonType] = {"level": Member(Level), "turn": _TURN, "phase": Member(Phase)}
_STATE = Object(
    make=load_state,
    fields={
        "theme": _WholeTheme(),
        **_GAME,
        "lanes": by_seat(SEAT),
        "progress": by_seat(_PROGRESS),
        "progress_before": by_seat(_PROGRESS),
        "hands": by_seat(HAND),
        "calls": by_seat(Nullable(HAND)),
        "choices": by_seat(_pair(seat=SEAT, push=Nullable(SEAT))),
    },
    parts=snapshot_of,
)
_VIEW = Object(
    make=load_view,
    fields={
        "theme": _WholeTheme(),
        **_GAME,
        "players": Integer(Whole(2, MOST_PLAYERS)),
        "seat": Nullable(SEAT),
        "hands": by_seat(Nullable(HAND)),
        "pieces": by_seat(_PIECE),
        "calls": by_seat(Nullable(_COUNT)),
        "own_call": Nullable(Object(actions.Call, {"cards": HAND}, open=True)),
        "own_choice": Nullable(Object(actions.ChooseBonus, {"push": Nullable(SEAT)}, open=True)),
        "pending_bonuses": by_seat(SEAT),
        "scores": by_seat(_SCORE),
        "pieces_before": by_seat(_PIECE),
        "bonuses_used": by_seat(_pair(open_ended=True, seat=SEAT, push=Nullable(SEAT))),
        "winners": by_seat(SEAT),
    },
    open=True,
    optional=("theme",),
)
STATES: dict[type, Tagged] = {State: Tagged("state", _STATE, has_format=True)}
_RECORD = Object(
    make=_load_record,
    fields={
        "start": OneOf(STATES),
        "people": Nullable(by_seat(SEAT)),
        "steps": _Steps(Array(_pair(sender=_Sender(), action=OneOf(ACTIONS)), MOST_STEPS)),
    },
    parts=_checked_record,
    optional=("people",),
)

VIEWS: dict[type, Tagged] = {View: Tagged("view", _VIEW, has_format=True)}
RECORDS: dict[type, Tagged] = {Record: Tagged("record", _RECORD, has_format=True)}
