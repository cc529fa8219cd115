"""The JSON Schema of a theme, made from the table of keys."""

from bedlam_rules.theme.keys import KEYS, TABLES, Key, nest
from bedlam_rules.theme.value_types import Schema

DIALECT = "http://json-schema.org/draft-07/schema#"  # the newest that most editors follow


def theme_schema(*, closed: bool = True) -> Schema:
    """Describe a theme file's shape. If ``closed``, unknown keys are refused.

    The loader also checks what a schema cannot, such as whether lanes name real pictures.
    """
    properties = nest({dotted: _describe(key) for dotted, key in KEYS.items()})
    table: Schema = {"type": "object", "additionalProperties": not closed}
    for name, about in TABLES.items():
        properties[name] = {"description": about, **table, "properties": properties[name]}
    properties["pictures"]["uniqueItems"] = True
    properties["deck"]["properties"]["extras"]["items"] |= table
    if not closed:
        properties["phrases"] = {"type": "object"}
    properties["board"]["not"] = {"required": ["length", "lanes"]}
    return {
        "title": "A bedlam-rules theme",
        **table,
        "properties": properties,
        "required": ["name"],
        "anyOf": [{"required": ["pictures"]}, {"required": ["extends"]}],
    }


def _describe(key: Key) -> Schema:
    default = {} if key.default is None else {"default": key.write(key.default)}
    return {"description": key.about, **key.kind.schema(), **default}
