"""Puts TOML syntax errors into a designer's words."""

import re

from bedlam_rules.base import is_control, quote
from bedlam_rules.theme import KEYS, Flag, Key, Positive, Whole

_CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d\uff02"
_UNCLOSED_TEXT = 'text is missing its closing quote; add a " at its end'
_NO_VALUE = 'expected a value: a number, true, false, "text in quotes" or a [list]'
_UNCLOSED_LIST = "a list is missing a comma between two items, or its closing ]"
_MORE = "there is more after the value; put text in quotes, and # before a comment"
_CAUSES = {  # by words from tomllib's message
    "Cannot overwrite": "is set twice (a duplicate key); keep one of the two",
    "Duplicate inline": "has a duplicate key; keep one of the two",
    "Cannot declare": "this [table] is given twice (a duplicate); put its keys under one heading",
    "Cannot redefine": "this [table] is given twice (a duplicate); put its keys under one heading",
    "Unclosed array": _UNCLOSED_LIST,
    "Unterminated string": _UNCLOSED_TEXT,
    "Illegal character '\\n'": _UNCLOSED_TEXT,
    'Expected "\'"': "text is missing its closing quote; add a ' at its end",
    "Unescaped '\\'": "a backslash in text must be doubled: \\\\",
    "Invalid hex value": "a backslash in text must be doubled: \\\\",
    "Expected ']'": "a [table] heading is one word in square brackets, such as [rules]",
    "Expected '='": "write key = value, with quotes round a key that has spaces or accents",
    "Invalid statement": "write key = value, with quotes round a key that has spaces or accents",
    "Expected newline": _MORE,
    "Invalid value": _NO_VALUE,
}


def explain(error: str, before: str, rest: str, key: Key | None) -> str:
    """Give the cause and fix of tomllib's ``error``, from the line either side of it."""
    general = next((cause for words, cause in _CAUSES.items() if words in error), None)
    return (
        _foreign_character(before, rest, general)
        or _foreign_syntax(before, rest)
        or _bad_value(before.strip(), rest, general, key)
        or general
        or f"is not valid TOML: {error[:100].partition(' (at ')[0]}"
    )


def _foreign_character(before: str, rest: str, general: str | None) -> str | None:
    char = rest[:1]
    nearby = before[-200:] if general is _UNCLOSED_TEXT else char
    if any(mark in nearby for mark in _CURLY_QUOTES):
        return 'has curly quotes, as word processors make; retype them as straight quotes (")'
    if char and char != "\t" and not char.isprintable():
        what = "a control character" if is_control(char) else "a special space or invisible mark"
        return f"has {what} (U+{ord(char):04X}) in column {len(before) + 1}; delete it"
    if not char.isascii() and char in "\uff0c\u3001\uff1d\uff3b\uff3d\u2013\u2212":
        return f"has the special character {quote(char)}; retype it as plain , = [ ] or -"
    return None


def _foreign_syntax(before: str, rest: str) -> str | None:
    if rest.startswith("```"):
        return "``` marks code in a web page or chat; delete this line, and the one at the end"
    if rest.startswith(("//", ";")):
        return "a comment starts with #, and no line needs a semicolon"
    if rest.startswith(":") and "=" not in before:
        return "write = between a key and its value, not a colon"
    if re.match(r",\d", rest) and before[-1:].isdigit():
        return "write a number with no comma: 2.5 for a fraction, 1000 for a thousand"
    joined = "_".join((before + rest)[:100].partition("=")[0].lower().split())
    if "=" not in before and "_" in joined and joined in {key.name for key in KEYS.values()}:
        return f"a key has no spaces; write {joined}"
    return None


def _bad_value(before: str, rest: str, general: str | None, key: Key | None) -> str | None:
    word = re.split(r"[\s,\]}#]", rest, maxsplit=1)[0]
    is_key = not before and re.match(r"[\w.-]{1,64}\s*=|\[\w+]", rest)
    is_heading = before == "[" and rest.startswith(f"{word}]")
    if general in {_NO_VALUE, _UNCLOSED_LIST} and (is_key or is_heading):
        return "the list above this line is missing its closing ]"
    if general is _UNCLOSED_LIST and (before + rest).count('"') % 2:
        return 'a name on this line is missing one of its quotes (")'
    if general is _NO_VALUE and (colour := re.match(r"#[0-9A-Fa-f]{6}\b", rest)):
        return f"a colour goes in quotes, as in {quote(colour[0])}"
    if general is _NO_VALUE and word.lower() in {"true", "false"}:
        return f"write {word.lower()} in lower case, not {word}"
    if general in {_NO_VALUE, _MORE} and key and isinstance(key.kind, Flag | Positive | Whole):
        return f"write {key.kind.allowed}, and nothing else"
    if general is _NO_VALUE and word[:1].isalpha():
        text = re.split(r"[,\]}#]", rest, maxsplit=1)[0].strip()
        return f"text goes in quotes, as in {quote(text)}"
    return None
