"""Parses TOML, and says where it goes wrong."""

import re
import tomllib

from bedlam_rules.base import Problem, ThemeError
from bedlam_rules.theme import KEYS, ProblemList
from bedlam_rules.theme_files.key_lines import scan, tokens
from bedlam_rules.theme_files.syntax_errors import explain

_LONGEST_NUMBER = 100


def parse_toml(text: str, source: str | None) -> tuple[dict[str, object], ProblemList]:
    """Give a document's data, and an empty report that knows the document's lines."""
    lines = scan(text, source)
    try:
        return tomllib.loads(text), ProblemList(source, lines.line_of, is_toml=True)
    except tomllib.TOMLDecodeError as error:
        line, column = _place_of(str(error), text)
        row, key = text.split("\n")[line - 1], lines.key_on(line)
        cause = explain(str(error), row[: column - 1], row[column - 1 :], KEYS.get(key or ""))
    except ValueError:  # Python will not read an int of thousands of digits
        line = next((at for word, at in tokens(text) if _is_long_number(word)), 1)
        cause = "this number has far too many digits"
    raise ThemeError(Problem(source, line, lines.key_on(line), cause))


def _is_long_number(word: str) -> bool:
    return len(word) > _LONGEST_NUMBER and word[0] in "+-0123456789"


def _place_of(error: str, text: str) -> tuple[int, int]:
    if place := re.search(r"\(at line (\d+), column (\d+)\)$", error):
        return int(place[1]), int(place[2])
    return text.rstrip().count("\n") + 1, len(text) + 1
