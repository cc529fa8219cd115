"""Building blocks for JSON formats. One shape reads a value, writes it and gives its schema."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any, Protocol

import attrs

from bedlam_rules.core import Schema, as_number, listed, literal, quote, suggest
from bedlam_rules.hosting.errors import SaveError


class Shape(Protocol):
    """``read`` trusts nothing. ``write`` keeps to the same limits, so what is written opens."""

    def read(self, data: object) -> Any: ...
    def write(self, value: Any) -> Any: ...
    def schema(self) -> Schema: ...


def mismatch(expected: str, data: object) -> SaveError:
    """The refusal of a value of the wrong type or size."""
    found = "null" if data is None else "an object" if isinstance(data, dict) else literal(data)
    return SaveError("", f"must be {expected}, not {found}")


@attrs.frozen
class Integer:
    low: int
    high: int

    def read(self, data: object) -> int:
        number = as_number(data)
        if isinstance(number, int) and self.low <= number <= self.high:
            return number
        raise mismatch(f"a whole number from {self.low} to {self.high}", data)

    def write(self, value: int) -> int:
        return self.read(value)

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


@attrs.frozen
class Plain:
    """A string or a boolean."""

    python_type: type
    json_type: str

    def read(self, data: object) -> object:
        if isinstance(data, self.python_type):
            return data
        raise mismatch(f"a {self.json_type}", data)

    def write(self, value: object) -> object:
        return self.read(value)

    def schema(self) -> Schema:
        return {"type": self.json_type}


@attrs.frozen
class Member:
    """A member of an enum, as its string."""

    enum: type[Enum]

    def read(self, data: object) -> Enum:
        for member in self.enum:
            if isinstance(data, str) and data == member.value:
                return member
        raise mismatch(listed((quote(member.value) for member in self.enum), "or"), data)

    def write(self, value: Enum) -> object:
        return value.value

    def schema(self) -> Schema:
        return {"enum": [member.value for member in self.enum]}


@attrs.frozen
class Nullable:
    shape: Shape

    def read(self, data: object) -> object:
        return None if data is None else self.shape.read(data)

    def write(self, value: object) -> object:
        return None if value is None else self.shape.write(value)

    def schema(self) -> Schema:
        return {"anyOf": [{"type": "null"}, self.shape.schema()]}


@attrs.frozen
class Array:
    item: Shape
    most: int
    fewest: int = 0

    def read(self, data: object) -> tuple[object, ...]:
        given, items = self._checked(data), []
        try:
            for item in given:
                items.append(self.item.read(item))
        except SaveError as error:
            raise error._within(len(items)) from None
        return tuple(items)

    def write(self, value: tuple[object, ...]) -> list[object]:
        return list(map(self.item.write, self._checked(value)))

    def _checked(self, items: object) -> Sequence[object]:
        if isinstance(items, list | tuple) and self.fewest <= len(items) <= self.most:
            return items
        raise mismatch(f"a list of {self.fewest} to {self.most} items", items)

    def schema(self) -> Schema:
        items = self.item.schema()
        return {"type": "array", "items": items, "minItems": self.fewest, "maxItems": self.most}


@attrs.frozen
class Object:
    """An object whose fields, all required, are the arguments of ``make``.

    They are written from the attributes of ``parts(value)``. An ``open`` object ignores unknown
    fields, so that an old client can follow a newer host.
    """

    make: Callable[..., object]
    fields: Mapping[str, Shape]
    open: bool = False
    parts: Callable[[Any], object] = lambda value: value

    def read(self, data: object, envelope: tuple[str, ...] = ()) -> object:
        """Read the fields, passing over those of an ``envelope`` that has been checked."""
        if not isinstance(data, dict):
            raise mismatch("an object", data)
        if not self.open:
            for name in data:
                if name not in self.fields and name not in envelope:
                    hint = suggest(name, self.fields) if self.fields else "remove it"
                    raise SaveError("", f"unknown field {quote(name)}; {hint}")
        values = {}
        for name, shape in self.fields.items():
            if name not in data:
                raise SaveError(name, "is missing")
            try:
                values[name] = shape.read(data[name])
            except SaveError as error:
                raise error._within(name) from None
        return self.make(**values)

    def write(self, value: object) -> dict[str, Any]:
        parts = self.parts(value)
        return {name: shape.write(getattr(parts, name)) for name, shape in self.fields.items()}

    def schema(self, envelope: Mapping[str, object] = {}) -> Schema:
        properties: Schema = {name: {"const": value} for name, value in envelope.items()}
        properties |= {name: shape.schema() for name, shape in self.fields.items()}
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": self.open,
        }


@attrs.frozen
class Tagged:
    """How one class is written: an object with a ``type``, and perhaps a ``format`` number."""

    tag: str
    body: Object
    format: int | None = None

    @property
    def envelope(self) -> dict[str, object]:
        return {"format": self.format, "type": self.tag} if self.format else {"type": self.tag}

    def read(self, data: dict[str, object]) -> object:
        if self.format is None:
            return self.body.read(data, ("type",))
        version = as_number(data.get("format"))
        if isinstance(version, int) and version > self.format:
            needs = f"needs a newer release of bedlam-rules: this one reads format {self.format}"
            raise SaveError("format", f"{quote(version)} {needs}")
        if version != self.format:
            raise mismatch(str(self.format), data.get("format"))._within("format")
        return self.body.read(data, ("format", "type"))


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
        tagged = self.by_class[type(value)]
        return tagged.envelope | tagged.body.write(value)

    def schema(self) -> Schema:
        return {"oneOf": [{"$ref": f"#/definitions/{tag}"} for tag in self._by_tag]}
