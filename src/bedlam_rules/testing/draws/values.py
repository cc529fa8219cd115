"""Draws a value for a theme key from the key's own JSON Schema, so a new key needs no new code."""

import re
from collections.abc import Mapping
from typing import Any

from bedlam_rules.testing.draws.basics import Draw, number, one_in, pick, sometimes

_TEXTS = ("Anon", '<b>A "trial"</b>', "pl", "he", "pt-BR", "#2e8b57", "#ffffff", "#000000")
_SMALL_NUMBERS = (1, 2, 3, 0, -1, -2, 4)
_LONGEST_LIST = 6


def draw_value(draw: Draw, schema: Mapping[str, Any]) -> Any:
    """Draw a value that a schema allows. It may yet clash with a theme's other keys."""
    match schema:
        case {"enum": options}:
            return pick(draw, options)
        case {"type": "boolean"}:
            return one_in(draw, 2)
        case {"type": "integer", "minimum": low, "maximum": high}:
            return _whole_number(draw, low, high)
        case {"type": "number", "maximum": high}:
            return min(pick(draw, [1, 0.25, 1e-7, high]), high)
        case {"type": "string", "pattern": pattern} if texts := _texts_like(pattern):
            return pick(draw, texts)
        case {"type": "array", "items": item, "maxItems": most}:
            least = schema.get("minItems", 2)
            length = number(draw, least, max(least, min(most, _LONGEST_LIST)))
            return [draw_value(draw, item) for _ in range(length)]
    raise NotImplementedError(f"add a case to draw_value, in {__name__}, for the schema {schema}")


def _whole_number(draw: Draw, low: int, high: int) -> int:
    """Mostly a small one, since a game seldom meets a large limit, and now and then an extreme."""
    small = [it for it in _SMALL_NUMBERS if low <= it <= high] or [low]
    any_size = sometimes(draw, 4, pick(draw, [high, low]), number(draw, low, high))
    return sometimes(draw, 4, any_size, pick(draw, small))


def _texts_like(pattern: str) -> list[str]:
    return [text for text in _TEXTS if re.search(pattern, text)]
