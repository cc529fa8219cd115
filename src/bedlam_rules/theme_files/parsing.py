"""Parses TOML, and puts its syntax errors into a designer's words."""

import re
import tomllib

from bedlam_rules.core.errors import Problem, ThemeError
from bedlam_rules.core.text import is_control, quote
from bedlam_rules.core.theme.report import Report
from bedlam_rules.theme_files.scanning import scan, tokens

_CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d\uff02"
_LONGEST_NUMBER = 100
_UNCLOSED_TEXT = 'text is missing its closing quote; add a " at its end'
_NO_VALUE = 'expected a value: a number, true, false, "text in quotes" or a [list]'
_CAUSES = {  # by words from tomllib's message
    "Cannot overwrite": "is set twice (a duplicate key); keep one of the two",
    "Duplicate inline": "has a duplicate key; keep one of the two",
    "Cannot declare": "this [table] is given twice (a duplicate); put its keys under one heading",
    "Cannot redefine": "this [table] is given twice (a duplicate); put its keys under one heading",
    "Unclosed array": "a list is missing a comma between two items, or its closing ]",
    "Unterminated string": _UNCLOSED_TEXT,
    "Illegal character '\\n'": _UNCLOSED_TEXT,
    'Expected "\'"': "text is missing its closing quote; add a ' at its end",
    "Unescaped '\\'": "a backslash in text must be doubled: \\\\",
    "Expected ']'": "a [table] heading is one word in square brackets, such as [rules]",
    "Expected '='": "write key = value, with quotes round a key that has spaces or accents",
    "Invalid statement": "write key = value, with quotes round a key that has spaces or accents",
    "Expected newline": "there is more after the value; put text in quotes, and # before a comment",
    "Invalid value": _NO_VALUE,
}


def parse_toml(text: str, source: str | None) -> tuple[dict[str, object], Report]:
    """Give a document's data, and an empty report that knows the document's lines."""
    lines = scan(text, source)
    try:
        return tomllib.loads(text), Report(source, lines.line_of)
    except tomllib.TOMLDecodeError as error:
        line, cause = _explain(text, str(error))
    except ValueError:  # Python will not read an int of thousands of digits
        numbers = (at for word, at in tokens(text) if _is_long_number(word))
        line, cause = next(numbers, 1), "this number has far too many digits"
    key = re.match(r"\s*([\w.-]{1,64})\s*=", text.split("\n")[line - 1])
    raise ThemeError(Problem(source, line, key and key[1], cause))


def _is_long_number(word: str) -> bool:
    return len(word) > _LONGEST_NUMBER and word[0] in "+-0123456789"


def _explain(text: str, error: str) -> tuple[int, str]:
    rows = text.split("\n")
    if place := re.search(r"\(at line (\d+), column (\d+)\)$", error):
        line, column = int(place[1]), int(place[2])
    else:
        line = text.rstrip().count("\n") + 1
        column = len(rows[line - 1]) + 1
    row = rows[line - 1]
    general = next((cause for words, cause in _CAUSES.items() if words in error), None)
    fallback = f"is not valid TOML: {error[:100].partition(' (at ')[0]}"
    return line, _common_slip(row[: column - 1], row[column - 1 :], general) or general or fallback


def _common_slip(before: str, rest: str, general: str | None) -> str | None:
    """Recognise a habit from another tool, from the text either side of where parsing stopped."""
    char = rest[:1]
    word = re.split(r"[\s,\]}#]", rest, maxsplit=1)[0]
    nearby = before[-200:] if general is _UNCLOSED_TEXT else char
    if any(mark in nearby for mark in _CURLY_QUOTES):
        return 'has curly quotes, as word processors make; retype them as straight quotes (")'
    if char and char != "\t" and not char.isprintable():
        what = "a control character" if is_control(char) else "a special space or invisible mark"
        return f"has {what} (U+{ord(char):04X}) in column {len(before) + 1}; delete it"
    if not char.isascii() and char in "\uff0c\u3001\uff1d\uff3b\uff3d\u2013\u2212":
        return f"has the special character {quote(char)}; retype it as plain , = [ ] or -"
    if rest.startswith("```"):
        return "``` marks code in a web page or chat; delete this line, and the one at the end"
    if rest.startswith(("//", ";")):
        return "a comment starts with #, and no line needs a semicolon"
    if char == ":" and "=" not in before:
        return "write = between a key and its value, not a colon"
    if re.match(r",\d", rest) and before[-1:].isdigit():
        return "write a number with no comma: 2.5 for a fraction, 1000 for a thousand"
    return _bare_value(before.strip(), word, rest) if general is _NO_VALUE and word else None


def _bare_value(before: str, word: str, rest: str) -> str | None:
    if word.lower() in {"true", "false"}:
        return f"write {word.lower()} in lower case, not {word}"
    if word.lower() in {"yes", "no", "on", "off"}:
        return f"write true or false, not {word}"
    is_key = not before and re.match(r"[\w.-]{1,64}\s*=", rest)
    if is_key or (before == "[" and rest.startswith(f"{word}]")):  # or a [table] heading
        return "the list above this line is missing its closing ]"
    return f"text goes in quotes, as in {quote(word)}" if word[0].isalpha() else None
