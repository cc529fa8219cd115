"""Building blocks for JSON formats. One type reads a value, writes it and gives its schema."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any, Protocol

import attrs

from bedlam_rules.base import as_number, listed, quote, suggest
from bedlam_rules.hosting.snapshots import SaveError, within
from bedlam_rules.theme.keys import NEWEST_FORMAT, needs_newer_release
from bedlam_rules.theme.values import Schema, Whole, literal


class JsonType(Protocol):
    """``read`` trusts nothing. ``write`` keeps to the same limits, so what is written opens."""

    def read(self, data: object) -> Any: ...
    def write(self, value: Any) -> Any: ...
    def schema(self) -> Schema: ...


def mismatch(expected: str, data: object) -> SaveError:
    """The refusal of a value of the wrong type or size."""
    found = "null" if data is None else "an object" if isinstance(data, dict) else literal(data)
    return SaveError("", f"must be {expected}, not {found}")


def check_parsed(data: object) -> object:
    """Give data back, unless it is JSON text that has yet to be parsed."""
    if isinstance(data, str | bytes):
        raise SaveError("", "must be an object, not text; pass JSON through json.loads() first")
    return data


@attrs.frozen
class Integer:
    limits: Whole

    def read(self, data: object) -> int:
        if (number := self.limits.within(data)) is None:
            raise mismatch(self.limits.allowed, data)
        return number

    write = read

    def schema(self) -> Schema:
        return self.limits.schema()


@attrs.frozen
class Number:
    """A number that need not be whole."""

    least: float
    most: float

    def read(self, data: object) -> float:
        number = as_number(data)
        if number is None or not self.least <= number <= self.most:
            raise mismatch(f"a number from {self.least} to {self.most}", data)
        return number

    write = read

    def schema(self) -> Schema:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


@attrs.frozen
class Plain:
    """A string or a boolean."""

    python_type: type
    json_type: str

    def read(self, data: object) -> object:
        if isinstance(data, self.python_type):
            return data
        raise mismatch(f"a {self.json_type}", data)

    write = read

    def schema(self) -> Schema:
        return {"type": self.json_type}


@attrs.frozen
class Member:
    """A member of an enum, as its string."""

    enum: type[Enum]

    def read(self, data: object) -> Enum:
        if isinstance(data, str):
            with suppress(ValueError):
                return self.enum(data)
        raise mismatch(listed((quote(member.value) for member in self.enum), "or"), data)

    def write(self, value: Enum) -> object:
        return value.value

    def schema(self) -> Schema:
        return {"enum": [member.value for member in self.enum]}


@attrs.frozen
class Nullable:
    other: JsonType

    def read(self, data: object) -> object:
        return None if data is None else self.other.read(data)

    def write(self, value: object) -> object:
        return None if value is None else self.other.write(value)

    def schema(self) -> Schema:
        return {"anyOf": [{"type": "null"}, self.other.schema()]}


@attrs.frozen
class Array:
    item: JsonType
    most: int
    fewest: int = 0

    def read(self, data: object) -> tuple[object, ...]:
        return tuple(each_read(self.item.read, self.checked(data)))

    def write(self, value: tuple[object, ...]) -> list[object]:
        return list(map(self.item.write, self.checked(value)))

    def checked(self, items: object) -> Sequence[object]:
        """Give the items back, if they are a list of a length that is allowed."""
        if isinstance(items, (list, tuple)) and self.fewest <= len(items) <= self.most:
            return items
        raise mismatch(f"a list of {self.fewest} to {self.most} items", items)

    def schema(self) -> Schema:
        items = self.item.schema()
        return {"type": "array", "items": items, "minItems": self.fewest, "maxItems": self.most}


def each_read(
    read: Callable[[Any], object], items: Iterable[object], path: str = ""
) -> Iterator[Any]:
    """Read the items of a list one by one, blaming any fault on its place."""
    for at, item in enumerate(items):
        try:
            yield read(item)
        except SaveError as error:
            raise error._within(f"{path}[{at}]") from None


@attrs.frozen
class Object:
    """An object whose fields are the arguments of ``make``.

    They are written from the attributes of ``parts(value)``. An ``open`` object ignores unknown
    fields, so that an old client can follow a newer host. An ``optional`` field is left out when it
    is ``None``; the others are required. A ``retired`` one, from an older format, is passed over.
    """

    make: Callable[..., object]
    fields: Mapping[str, JsonType]
    open: bool = False
    parts: Callable[[Any], object] = lambda value: value
    optional: tuple[str, ...] = ()
    retired: tuple[str, ...] = ()

    def read(self, data: object, envelope: tuple[str, ...] = ()) -> object:
        """Read the fields, passing over those of an ``envelope`` that has been checked."""
        if not isinstance(data, dict):
            raise mismatch("an object", data)
        if not self.open:
            for name in data:
                if name not in self.fields and name not in (*envelope, *self.retired):
                    hint = suggest(name, self.fields) if self.fields else "remove it"
                    raise SaveError("", f"unknown field {quote(name)}; {hint}")
        values = {}
        for name, field in self.fields.items():
            if name in data:
                try:
                    values[name] = field.read(data[name])
                except SaveError as error:
                    raise error._within(name) from None
            elif name not in self.optional:
                raise SaveError(name, "is missing")
        return self.make(**values)

    def write(self, value: object, without: str = "") -> dict[str, Any]:
        parts = self.parts(value)
        return {
            name: field.write(part)
            for name, field in self.fields.items()
            if name != without
            and ((part := getattr(parts, name)) is not None or name not in self.optional)
        }

    def schema(self, envelope: Mapping[str, Schema] = {}) -> Schema:
        properties = {**envelope, **{name: field.schema() for name, field in self.fields.items()}}
        return {
            "type": "object",
            "properties": properties | {name: {} for name in self.retired},
            "required": [name for name in properties if name not in self.optional],
            "additionalProperties": self.open,
        }


_FORMATS = Integer(Whole(1, NEWEST_FORMAT))


@attrs.frozen
class Tagged:
    """How one class is written: an object with a ``type``.

    One that ``has_format`` is read in any format, and written in the newest.
    """

    tag: str
    body: Object
    has_format: bool = False

    def read(self, data: dict[str, object]) -> object:
        if not self.has_format:
            return self.body.read(data, ("type",))
        if too_new := needs_newer_release(data.get("format")):
            raise SaveError("format", too_new)
        with within("format"):
            _FORMATS.read(data.get("format"))
        return self.body.read(data, ("format", "type"))

    def write(self, value: object, without: str = "") -> dict[str, Any]:
        version = {"format": NEWEST_FORMAT} if self.has_format else {}
        return {**version, "type": self.tag, **self.body.write(value, without)}

    def schema(self) -> Schema:
        version = {"format": _FORMATS.schema()} if self.has_format else {}
        return self.body.schema({**version, "type": {"const": self.tag}})


@attrs.frozen
class OneOf:
    """A value of any of some classes, told apart by its ``type`` field."""

    by_class: Mapping[type, Tagged]
    _by_tag: Mapping[str, Tagged] = attrs.field(init=False)

    @_by_tag.default
    def _index(self) -> Mapping[str, Tagged]:
        return {tagged.tag: tagged for tagged in self.by_class.values()}

    def read(self, data: object) -> object:
        if not isinstance(data, dict):
            raise mismatch("an object", data)
        tag = data.get("type")
        if not isinstance(tag, str) or tag not in self._by_tag:
            raise mismatch(listed(map(quote, self._by_tag), "or"), tag)._within("type")
        return self._by_tag[tag].read(data)

    def write(self, value: object) -> dict[str, Any]:
        return self.by_class[type(value)].write(value)

    def schema(self) -> Schema:
        return {"oneOf": [{"$ref": f"#/definitions/{tag}"} for tag in self._by_tag]}
