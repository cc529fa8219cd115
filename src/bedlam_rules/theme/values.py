"""The types of value that a theme key can hold.

Each type says what it allows three ways, side by side so that they agree: in words, as
JSON Schema, and by reading a value. ``read`` gives the value in its stored form, or reports
why it will not do and gives ``None``.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeAlias

import attrs

from bedlam_rules.base import (
    Problem,
    ThemeError,
    as_number,
    as_python,
    counted,
    fold,
    is_control,
    listed,
    quote,
    suggest,
)

KeyPath: TypeAlias = tuple[str | int, ...]
"""The way to a value: keys, and positions in lists, as in ``("board", "lanes", 2, 0)``."""

MOST_PROBLEMS = 100


@attrs.define
class ProblemList:
    """The problems found so far in one source, with the means to give each its line."""

    source: str | None = None
    line_of: Callable[[KeyPath], int | None] = lambda _path: None
    is_toml: bool = False  # data from Python or from a save is given no advice on TOML
    found: list[Problem] = attrs.Factory(list)

    def advice(self, toml: str, otherwise: str = "") -> str:
        """Choose between words about TOML and words for any other source."""
        return toml if self.is_toml else otherwise

    def add(self, path: KeyPath, message: str, *, toml: str = "") -> None:
        """Note a problem, with the fix for it in ``toml`` if that is what the source is.

        Past ``MOST_PROBLEMS``, raise instead of working through junk.
        """
        if fix := self.advice(toml):
            message = f"{message}; {fix}"
        if len(self.found) >= MOST_PROBLEMS:
            stop = Problem(self.source, None, None, f"stopped after {MOST_PROBLEMS} problems")
            raise ThemeError(*self._in_order(), stop)
        key = ".".join(_key_name(part) for part in path if isinstance(part, str))
        self.found.append(Problem(self.source, self.line_of(path), key or None, message))

    def finish(self) -> None:
        """Raise the problems, if there are any."""
        if self.found:
            raise ThemeError(*self._in_order())

    def _in_order(self) -> list[Problem]:
        return sorted(self.found, key=lambda problem: (problem.line is None, problem.line))


def _key_name(key: str) -> str:
    return key if (key.isidentifier() or key.isdecimal()) and len(key) < 70 else quote(key)


Schema: TypeAlias = dict[str, object]

LONGEST_NAME = 64


def literal(value: object) -> str:
    """Show a value as a theme file would spell it."""
    value = as_python(value)
    return str(value).lower() if isinstance(value, bool) else quote(value)


class ValueType(Protocol):
    """What every type of value can do."""

    @property
    def allowed(self) -> str: ...
    def schema(self) -> Schema: ...
    def read(self, value: object, path: KeyPath, problems: ProblemList) -> object: ...


def refuse(kind: ValueType, value: object, path: KeyPath, problems: ProblemList, hint: str) -> None:
    """Report that a value is not of its type."""
    problems.add(path, f"must be {kind.allowed}, not {literal(value)}{hint and '; ' + hint}")


def _unquote_hint(value: object) -> str:
    is_number = isinstance(value, str) and value.strip().replace(".", "", 1).isdecimal()
    return "remove the quotes" if is_number else ""


@attrs.frozen
class Text:
    """A name, a word or a line."""

    longest: int = LONGEST_NAME

    @property
    def allowed(self) -> str:
        return f"text of 1 to {self.longest} characters"

    def schema(self) -> Schema:
        return {"type": "string", "minLength": 1, "maxLength": self.longest, "pattern": r"\S"}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> str | None:
        if not isinstance(value, str):
            is_single = not isinstance(value, Mapping | list | tuple | None)
            refuse(self, value, path, problems, "put it in quotes" if is_single else "")
            return None
        # Normalising is slow on long text, and never shrinks it more than fourfold.
        text = unicodedata.normalize("NFC", value.strip()[: 4 * self.longest + 1])
        if len(text) > self.longest:
            refuse(self, value, path, problems, "shorten it")
        elif not text.isprintable() and any(map(is_control, text)):
            problems.add(path, f"{quote(text)} has a control character or line break; remove it")
        elif all(unicodedata.category(char) in {"Cf", "Zs"} for char in text):
            refuse(self, value, path, problems, "it has nothing to show")
        else:
            return text
        return None


@attrs.frozen
class LanguageTag:
    """A BCP 47 tag, by its form alone."""

    allowed = 'a language tag, such as "de" or "pt-BR"'
    _PATTERN = r"([A-Za-z]{2,3}|[xX])(-[A-Za-z0-9]{1,8}){0,6}"

    def schema(self) -> Schema:
        return {"type": "string", "pattern": f"^{self._PATTERN}$"}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> str | None:
        if isinstance(value, str) and re.fullmatch(self._PATTERN, value.strip()):
            return value.strip()
        refuse(self, value, path, problems, "use - for _" if "_" in quote(value) else "")
        return None


@attrs.frozen
class Colour:
    """A colour as on the web, stored in lower case."""

    allowed = 'a colour written as "#rrggbb", such as "#2e8b57"'
    _PATTERN = "#[0-9A-Fa-f]{6}"

    def schema(self) -> Schema:
        return {"type": "string", "pattern": f"^{self._PATTERN}$"}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> str | None:
        text = value.strip().lower() if isinstance(value, str) else ""
        if re.fullmatch(self._PATTERN, text):
            return text
        hint = ""
        if near := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", text):
            digits = near[1] if len(near[1]) == 6 else "".join(2 * digit for digit in near[1])
            hint = f'write "#{digits}"'
        refuse(self, value, path, problems, hint)
        return None


@attrs.frozen
class Whole:
    """A whole number within limits. ``12.0`` will do for ``12``."""

    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}

    def within(self, value: object) -> int | None:
        """Give a value as an int, if it is a whole number within the limits."""
        number = value if type(value) is int else as_number(value)
        return number if isinstance(number, int) and self.low <= number <= self.high else None

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> int | None:
        if (number := self.within(value)) is None:
            refuse(self, value, path, problems, _unquote_hint(value))
        return number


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
        refuse(self, value, path, problems, _unquote_hint(value))
        return None


@attrs.frozen
class Flag:
    """On or off."""

    allowed = "true or false"

    def schema(self) -> Schema:
        return {"type": "boolean"}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> bool | None:
        if isinstance(flag := as_python(value), bool):
            return flag
        hint = "write one of those, without quotes" if isinstance(value, str) else ""
        refuse(self, value, path, problems, hint)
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

    item: ValueType
    low: int
    high: int
    noun: str
    may_be_empty: bool = False

    @property
    def allowed(self) -> str:
        each = "" if isinstance(self.item, Text) else f", each {self.item.allowed}"
        return f"a list of {self.low} to {self.high} {self.noun}s{each}"

    def schema(self) -> Schema:
        schema = {"type": "array", "items": self.item.schema(), "maxItems": self.high}
        if self.may_be_empty:
            return schema | {"anyOf": [{"maxItems": 0}, {"minItems": self.low}]}
        return schema | {"minItems": self.low}

    def read(
        self, value: object, path: KeyPath, problems: ProblemList
    ) -> tuple[object, ...] | None:
        if not isinstance(value := as_python(value), list | tuple):
            refuse(self, value, path, problems, problems.advice("a list goes in [square brackets]"))
            return None
        items = tuple(value)
        if not self.low <= len(items) <= self.high and (items or not self.may_be_empty):
            found = counted(len(items), self.noun)
            problems.add(path, f"must list {self.low} to {self.high} {self.noun}s, but has {found}")
            return None
        return tuple(self.item.read(item, (*path, at), problems) for at, item in enumerate(items))


@attrs.frozen
class ByPicture:
    """A table with picture names as its keys. Its entries are read once the pictures are known."""

    item: Text | Colour | Choice
    noun: str

    @property
    def allowed(self) -> str:
        return f"a table from pictures to {self.noun}s"

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self.item.schema()}

    def read(
        self, value: object, path: KeyPath, problems: ProblemList
    ) -> Mapping[object, object] | None:
        if isinstance(value, Mapping):
            return value
        hint = problems.advice(f"write [{path[-1]}], then a line for each picture")
        refuse(self, value, path, problems, hint)
        return None


@attrs.frozen
class Translation(ByPicture):
    """New names by the parent's names. Or true, to pair the two lists of cards by their order."""

    @property
    def allowed(self) -> str:
        return "a table from the parent's cards to new names"

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), Flag().schema()]}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> Any:
        flag = as_python(value)
        return flag if isinstance(flag, bool) else super().read(value, path, problems)


@attrs.frozen
class ExtraCard:
    """One entry of ``extras``. It is read as the fields that it sets, if its name is among them."""

    fields: Mapping[str, ValueType]

    @property
    def allowed(self) -> str:
        return f"a table of {listed(self.fields)}"

    def schema(self) -> Schema:
        properties = {name: field.schema() for name, field in self.fields.items()}
        return {"type": "object", "properties": properties, "required": ["name"]}

    def read(self, value: object, path: KeyPath, problems: ProblemList) -> dict[str, Any] | None:
        example = problems.advice('{ name = "Joker", wild = true }', '{"name": "Joker"}')
        if not isinstance(value, Mapping):
            refuse(self, value, path, problems, f"write it as {example}")
            return None
        found: dict[str, Any] = {}
        for key, item in value.items():
            if key not in self.fields:
                fix = suggest(key, self.fields)
                if key in ("symbol", "colour", "caption", "crop"):
                    fix = problems.advice(f"put it under [{key}s]", f"put it in {key}s")
                problems.add((*path, str(key)), f"unknown key; {fix}")
            elif (read := self.fields[key].read(item, (*path, key), problems)) is not None:
                found[key] = read
        if "name" not in value:
            problems.add(path, f"each extra needs a name, as in {example}")
        return found if "name" in found else None


@attrs.frozen
class Jumps:
    """A table from progress to progress, stored as sorted pairs."""

    progress: Whole
    allowed = "a table from progress to progress"

    def schema(self) -> Schema:
        names, ends = {"pattern": "^[0-9]{1,3}$"}, self.progress.schema()
        return {"type": "object", "propertyNames": names, "additionalProperties": ends}

    def read(
        self, value: object, path: KeyPath, problems: ProblemList
    ) -> tuple[tuple[int, int], ...] | None:
        if not isinstance(value, Mapping):
            example = problems.advice("{ 4 = 7, 15 = 12 }", '{"4": 7, "15": 12}')
            refuse(self, value, path, problems, f"write it as {example}")
            return None
        jumps: dict[int, int] = {}
        for key, item in value.items():
            is_digits = isinstance(key, str) and re.fullmatch("[0-9]{1,3}", key)
            where = (*path, key if isinstance(key, str) else quote(key))
            start = self.progress.read(int(key) if is_digits else key, where, problems)
            end = self.progress.read(item, where, problems)
            if start in jumps:
                problems.add(where, f"two jumps start at {start}; remove one")
            elif start is not None and end is not None:
                jumps[start] = end
        return tuple(sorted(jumps.items()))
