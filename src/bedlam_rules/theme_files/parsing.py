"""Parses TOML, and says where it goes wrong."""

import re
import tomllib

from bedlam_rules.base import Problem, ThemeError
from bedlam_rules.theme import KEYS, TABLES, ProblemList
from bedlam_rules.theme_files.key_lines import Lines, scan, tokens
from bedlam_rules.theme_files.syntax_errors import explain

_LONGEST_NUMBER = 100


def parse_toml(text: str, source: str | None) -> tuple[dict[str, object], ProblemList]:
    """Give a document's data, and an empty report that knows the document's lines."""
    lines = scan(text, source)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line, column = _place_of(str(error), text)
        row, key = text.split("\n")[line - 1], lines.key_on(line)
        cause = _clash_with_a_dotted_key(row, text, lines) or explain(
            str(error), row[: column - 1], row[column - 1 :], KEYS.get(key or "")
        )
    except ValueError:  # Python will not read an int of thousands of digits
        line = next((at for word, at in tokens(text) if _is_long_number(word)), 1)
        cause = "this number has far too many digits"
    else:
        problems = ProblemList(source, lines.line_of, is_toml=True)
        _refuse_dotted_keys_under_headings(data, problems)
        return data, problems
    raise ThemeError(Problem(source, line, lines.key_on(line), cause))


def _clash_with_a_dotted_key(row: str, text: str, lines: Lines) -> str | None:
    """Explain a heading such as [rules] that comes after a line such as rules.redeal = true."""
    for table in TABLES:
        first = lines.line_of((table,))
        is_dotted = first and text.split("\n")[first - 1].lstrip().startswith(f"{table}.")
        if is_dotted and row.partition("#")[0].strip() == f"[{table}]":
            return f"[{table}] clashes with line {first}; {_way_to_undot(table)}"
    return None


def _refuse_dotted_keys_under_headings(data: dict[str, object], problems: ProblemList) -> None:
    """Explain a line such as rules.redeal = true that has been pasted below some heading."""
    for heading, values in data.items():
        for table in TABLES:
            strays = values.get(table) if isinstance(values, dict) else None
            for name in strays if isinstance(strays, dict) else ():
                if f"{table}.{name}" in KEYS:
                    problems.add((heading, table, name), _way_to_undot(table))
    if problems.found:
        raise ThemeError(*problems.found)


def _way_to_undot(table: str) -> str:
    return f'put that line under the heading [{table}], and remove the "{table}." at its start'


def _is_long_number(word: str) -> bool:
    return len(word) > _LONGEST_NUMBER and word[0] in "+-0123456789"


def _place_of(error: str, text: str) -> tuple[int, int]:
    if place := re.search(r"\(at line (\d+), column (\d+)\)$", error):
        return int(place[1]), int(place[2])
    return text.rstrip().count("\n") + 1, len(text) + 1
