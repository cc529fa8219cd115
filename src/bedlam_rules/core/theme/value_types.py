"""The kinds of value that a theme key can hold.

Each kind says what it allows three ways, side by side so that they agree: in words, as
JSON Schema, and by reading a value. ``read`` gives the value in its stored form, or reports
why it will not do and gives ``None``.
"""

import unicodedata
from collections.abc import Mapping
from typing import TypeAlias

import attrs

from bedlam_rules.core.arguments import as_number
from bedlam_rules.core.text import counted, fold, is_control, listed, quote, suggest
from bedlam_rules.core.theme.problems import KeyPath, ProblemList

Schema: TypeAlias = dict[str, object]

LONGEST_NAME = 64


def literal(value: object) -> str:
    """Show a value as a theme file would spell it."""
    return str(value).lower() if isinstance(value, bool) else quote(value)


def _refuse(
    kind: "ValueType", value: object, path: KeyPath, problems: ProblemList, hint: str
) -> None:
    problems.add(path, f"must be {kind.allowed}, not {literal(value)}{hint and '; ' + hint}")


def _unquote_hint(value: object) -> str:
    is_number = isinstance(value, str) and value.strip().replace(".", "", 1).isdecimal()
    return "remove the quotes" if is_number else ""


@attrs.frozen
class Text:
    """A name or a word."""

    allowed = f"text of 1 to {LONGEST_NAME} characters"

    def schema(self) -> Schema:
        return {"type": "string", "minLength": 1, "maxLength": LONGEST_NAME, "pattern": r"\S"}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> str | None:
        if not isinstance(value, str):
            is_single = not isinstance(value, Mapping | list | tuple | None)
            _refuse(self, value, path, problems, "put it in quotes" if is_single else "")
            return None
        # Normalising is slow on long text, and never shrinks it more than fourfold.
        text = unicodedata.normalize("NFC", value.strip()[: 4 * LONGEST_NAME + 1])
        if len(text) > LONGEST_NAME:
            _refuse(self, value, path, problems, "shorten it")
        elif any(map(is_control, text)):
            problems.add(path, f"{quote(text)} has a control character or line break; remove it")
        elif all(unicodedata.category(char) in {"Cf", "Zs"} for char in text):
            _refuse(self, value, path, problems, "it has nothing to show")
        else:
            return text
        return None


@attrs.frozen
class Whole:
    """A whole number within limits. ``12.0`` will do for ``12``."""

    low: int
    high: int

    @property
    def allowed(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"a whole number from {self.low} to {self.high}"

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> int | None:
        number = as_number(value)
        if isinstance(number, int) and self.low <= number <= self.high:
            return number
        _refuse(self, value, path, problems, _unquote_hint(value))
        return None


@attrs.frozen
class Positive:
    """A number above zero, whole or not."""

    high: int

    @property
    def allowed(self) -> str:
        return f"a number above 0 and at most {self.high}"

    def schema(self) -> Schema:
        return {"type": "number", "exclusiveMinimum": 0, "maximum": self.high}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> float | None:
        number = as_number(value)
        if number is not None and 0 < number <= self.high:
            return number
        _refuse(self, value, path, problems, _unquote_hint(value))
        return None


@attrs.frozen
class Flag:
    """On or off."""

    allowed = "true or false"

    def schema(self) -> Schema:
        return {"type": "boolean"}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> bool | None:
        if isinstance(value, bool):
            return value
        hint = "write one of those, without quotes" if isinstance(value, str) else ""
        _refuse(self, value, path, problems, hint)
        return None


@attrs.frozen
class Choice:
    """One of a few words, in any letter case."""

    options: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return listed(map(quote, self.options), "or")

    def schema(self) -> Schema:
        return {"type": "string", "enum": list(self.options)}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> str | None:
        if isinstance(value, str) and (word := fold(value.strip()[:LONGEST_NAME])) in self.options:
            return word
        problems.add(path, f"cannot be {literal(value)}; {suggest(value, self.options)}")
        return None


@attrs.frozen
class ListOf:
    """A list within limits. An item that will not do is read as ``None``."""

    item: "ValueType"
    low: int
    high: int
    noun: str

    @property
    def allowed(self) -> str:
        each = f", each {self.item.allowed}" if isinstance(self.item, ListOf) else ""
        return f"a list of {self.low} to {self.high} {self.noun}s{each}"

    def schema(self) -> Schema:
        items = self.item.schema()
        return {"type": "array", "items": items, "minItems": self.low, "maxItems": self.high}

    def read(
        self, value: object, path: KeyPath, problems: ProblemList
    ) -> tuple[object, ...] | None:
        if not isinstance(value, list | tuple):
            _refuse(self, value, path, problems, "a list goes in [square brackets]")
            return None
        if not self.low <= len(value) <= self.high:
            found = counted(len(value), self.noun)
            problems.add(path, f"must list {self.low} to {self.high} {self.noun}s, but has {found}")
            return None
        return tuple(self.item.read(item, (*path, at), problems) for at, item in enumerate(value))


@attrs.frozen
class ByPicture:
    """A table with picture names as its keys. Its entries are read once the pictures are known."""

    item: Text

    @property
    def allowed(self) -> str:
        return f"a table that gives any of the pictures {self.item.allowed}"

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self.item.schema()}

    def read(
        self, value: object, path: KeyPath, problems: ProblemList
    ) -> Mapping[object, object] | None:
        if isinstance(value, Mapping):
            return value
        _refuse(self, value, path, problems, f"write [{path[-1]}], then a line for each picture")
        return None


ValueType: TypeAlias = Text | Whole | Positive | Flag | Choice | ListOf | ByPicture
