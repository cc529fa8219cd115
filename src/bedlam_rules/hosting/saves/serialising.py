"""``dumps``, ``loads``, ``to_data`` and ``from_data``, and how long each kind of text may be."""

import json
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast, get_args

from bedlam_rules.base import quote
from bedlam_rules.core import State
from bedlam_rules.hosting.actions import Action
from bedlam_rules.hosting.events import Event
from bedlam_rules.hosting.saves.forms import ACTIONS, EVENTS, RECORDS, STATES, VIEWS
from bedlam_rules.hosting.saves.json_text import (
    LARGEST_PARSED,
    check_size,
    parse_json,
    parse_long_record,
)
from bedlam_rules.hosting.saves.json_types import OneOf
from bedlam_rules.hosting.snapshots import SaveError
from bedlam_rules.hosting.stepping import Record
from bedlam_rules.hosting.views import View
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import check_theme_type

EVERYTHING = OneOf({**STATES, **VIEWS, **RECORDS, **ACTIONS, **EVENTS})
"""All that ``dumps`` writes and ``loads`` reads."""

LARGEST_TEXT: dict[type, int] = {
    **dict.fromkeys(ACTIONS, 64 * 2**10),
    **dict.fromkeys(EVENTS, 2**20),
    State: LARGEST_PARSED,
    View: LARGEST_PARSED,
    Record: 256 * 2**20,
}
"""The longest JSON text of each kind, in bytes or characters."""


if TYPE_CHECKING:
    from typing_extensions import TypeForm  # type[T] would reject unions such as Action
else:
    TypeForm = type  # so that get_type_hints() needs no other package

Saveable: TypeAlias = State | View | Record | Action | Event
_T = TypeVar("_T", bound=Saveable)
_KINDS = "State, View, Record, an action or an event"
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def to_data(value: Saveable, *, with_theme: bool = True) -> dict[str, object]:
    """Give JSON-ready data. What could not be loaded again, such as an illegal record, raises.

    ``with_theme=False`` leaves the theme out of a view, for a reader who has it already.
    """
    if type(value) not in EVERYTHING.by_class:
        hint = "; use its own to_data()" if hasattr(value, "to_data") else ""
        raise TypeError(f"only a {_KINDS} can be saved, not a {type(value).__name__}{hint}")
    if not with_theme and isinstance(value, State | Record):
        raise TypeError(
            f"a {type(value).__name__} is always saved with its theme; a View need not be"
        )
    return EVERYTHING.by_class[type(value)].write(value, without="" if with_theme else "theme")


def from_data(data: object, kind: "TypeForm[_T]", *, theme: Theme | None = None) -> _T:
    """Load data as ``kind``, or raise ``SaveError``.

    A state, view or record must be possible; an action or event, well formed.
    ``kind`` is what is expected, such as ``State``, ``Action`` or ``View | Event``, so that a
    client cannot send one thing for another. ``theme`` is for a view that comes without its own.
    """
    if theme is not None and isinstance(data, dict) and data.get("type") == "view":
        data = {"theme": check_theme_type(theme)} | data
    return cast(_T, _reader(cast(Any, kind))[0].read(data))


def dumps(value: Saveable, *, with_theme: bool = True) -> str:
    """Give ``to_data`` as JSON: one line of ASCII, safe in any file, socket or terminal."""
    text = _ENCODER.encode(to_data(value, with_theme=with_theme))
    check_size(len(text), LARGEST_TEXT[type(value)])
    return text


def loads(text: str | bytes, kind: "TypeForm[_T]", *, theme: Theme | None = None) -> _T:
    """Load JSON text as ``kind``, as ``from_data`` does."""
    limit = _reader(cast(Any, kind))[1]
    if not isinstance(text, str | bytes | bytearray):
        raise SaveError("", f"expected JSON text, not {quote(text)}; for data, use from_data()")
    check_size(len(text), limit)
    data = parse_json(text) if len(text) <= LARGEST_PARSED else parse_long_record(text)
    return from_data(data, kind, theme=theme)


@cache
def _reader(kind: Any) -> tuple[OneOf, int]:
    """The type that reads a kind, and the longest text of that kind."""
    classes = get_args(kind) or (kind,)
    if not all(each in EVERYTHING.by_class for each in classes):
        raise TypeError(f"kind must be {_KINDS}, or a union of them, not {kind!r}")
    either = OneOf({each: EVERYTHING.by_class[each] for each in classes})
    return either, max(LARGEST_TEXT[each] for each in classes)
