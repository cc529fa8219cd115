"""States, views, records, actions and events, to and from JSON."""

import json
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast, get_args

from bedlam_rules.core import State
from bedlam_rules.hosting.actions import Action
from bedlam_rules.hosting.events import Event
from bedlam_rules.hosting.records import Record
from bedlam_rules.hosting.saves.formats import EVERYTHING, LARGEST_TEXT
from bedlam_rules.hosting.saves.json_text import check_size, parse_json
from bedlam_rules.hosting.saves.json_types import OneOf
from bedlam_rules.hosting.views import View

if TYPE_CHECKING:
    from typing_extensions import TypeForm  # type[T] would reject unions such as Action

Saved: TypeAlias = State | View | Record | Action | Event
_T = TypeVar("_T", bound=Saved)
_KINDS = "State, View, Record, an action or an event"


def to_data(value: Saved) -> dict[str, object]:
    """Give JSON-ready data. What could not be loaded again, such as an illegal record, raises."""
    if type(value) not in EVERYTHING.by_class:
        raise TypeError(f"only a {_KINDS} can be saved, not a {type(value).__name__}")
    return EVERYTHING.write(value)


def from_data(data: object, kind: "TypeForm[_T]") -> _T:
    """Load data as ``kind``, or raise ``SaveError``.

    A state, view or record must be possible; an action or event, well formed.
    ``kind`` is what is expected, such as ``State``, ``Action`` or ``View | Event``, so that a
    client cannot send one thing for another.
    """
    return cast(_T, _reader(cast(Any, kind))[0].read(data))


def dumps(value: Saved) -> str:
    """Give JSON text: one line of ASCII, so it is safe in any file, socket or terminal."""
    text = json.dumps(to_data(value), separators=(",", ":"))
    check_size(len(text), LARGEST_TEXT[type(value)])
    return text


def loads(text: str | bytes, kind: "TypeForm[_T]") -> _T:
    """Load JSON text as ``kind``, as ``from_data`` does."""
    return from_data(parse_json(text, _reader(cast(Any, kind))[1]), kind)


@cache
def _reader(kind: Any) -> tuple[OneOf, int]:
    """The shape that reads a kind, and the longest text of that kind."""
    classes = get_args(kind) or (kind,)
    if not all(each in EVERYTHING.by_class for each in classes):
        raise TypeError(f"kind must be {_KINDS}, or a union of them, not {kind!r}")
    shape = OneOf({each: EVERYTHING.by_class[each] for each in classes})
    return shape, max(LARGEST_TEXT[each] for each in classes)
