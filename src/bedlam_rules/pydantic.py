"""Our values as fields of pydantic models, and so as FastAPI's requests and responses.

To a type checker, each name here is the class or union of that name. To pydantic it reads and
writes the library's JSON, and has its JSON Schema. This needs the extra ``pydantic``.

>>> from pydantic import TypeAdapter
>>> TypeAdapter(Action).validate_json('{"type": "call", "cards": ["Bike"]}')
Call(cards=('Bike',))
"""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, get_args

import attrs

from bedlam_rules import core, hosting
from bedlam_rules.base import require_extra
from bedlam_rules.hosting.saves.serialising import EVERYTHING
from bedlam_rules.theme.keys import theme_schema

require_extra("pydantic", "bedlam_rules.pydantic needs", "pydantic")

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import PydanticCustomError, ValidationError, core_schema

__all__ = ["Action", "Event", "Record", "State", "View"]

_FORMS = {form.tag: form for form in EVERYTHING.by_class.values()}


@attrs.frozen
class _AsJson:
    """The hooks by which pydantic handles one kind of value."""

    kind: Any

    def __get_pydantic_core_schema__(
        self, _source: object, _handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        write = core_schema.plain_serializer_function_ser_schema(_write)
        return core_schema.no_info_plain_validator_function(self._read, serialization=write)

    def __get_pydantic_json_schema__(
        self, _schema: core_schema.CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        tags = [EVERYTHING.by_class[each].tag for each in get_args(self.kind) or [self.kind]]
        return _with_references({"oneOf": [{"$ref": tag} for tag in tags]}, handler)  # type: ignore[no-any-return]

    def _read(self, data: object) -> object:
        if isinstance(data, self.kind):
            return data
        try:
            return hosting.from_data(data, self.kind)
        except hosting.SaveError as error:
            parts = re.findall(r"[^.\[\]]+", error.path)
            place = tuple(int(part) if part.isdecimal() else part for part in parts)
            fault = PydanticCustomError("value_error", "{why}", {"why": str(error)})
            raise ValidationError.from_exception_data(
                "bedlam_rules", [{"type": fault, "loc": place, "input": data}]
            ) from None


def _write(value: Any) -> object:
    return hosting.to_data(value)


def _with_references(schema: Any, handler: GetJsonSchemaHandler) -> Any:
    """Have pydantic keep each definition that a schema refers to, among its own."""
    match schema:
        case {"oneOf": [only]}:
            return _with_references(only, handler)
        case {"$ref": str(path)}:
            return _definition(path.rpartition("/")[2], handler)
        case dict():
            return {key: _with_references(part, handler) for key, part in schema.items()}
        case list():
            return [_with_references(part, handler) for part in schema]
    return schema


def _definition(tag: str, handler: GetJsonSchemaHandler) -> dict[str, Any]:
    def describe(_schema: object, inner: GetJsonSchemaHandler) -> Any:
        return _with_references(theme_schema() if tag == "theme" else _FORMS[tag].schema(), inner)

    name = "Bedlam" + tag.title().replace("_", "")
    named = core_schema.any_schema(ref=name, metadata={"pydantic_js_functions": [describe]})
    return handler(core_schema.nullable_schema(named))["anyOf"][0]  # type: ignore[no-any-return]


if TYPE_CHECKING:
    Action: TypeAlias = hosting.Action
    Event: TypeAlias = hosting.Event
    Record: TypeAlias = hosting.Record
    State: TypeAlias = core.State
    View: TypeAlias = hosting.View
else:
    # FastAPI looks for a parameter in a request's body only if its type may be a mapping.
    Action, Event, Record, State, View = (
        Annotated[kind | Mapping, _AsJson(kind)]
        for kind in (hosting.Action, hosting.Event, hosting.Record, core.State, hosting.View)
    )
