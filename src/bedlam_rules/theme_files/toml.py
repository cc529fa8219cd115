"""Reads TOML as any editor saves it, gives the line and cause of a mistake, and writes themes.

tomllib keeps no positions, so a light pass of our own finds the line of each key and list item.
tomllib also has no limit on nesting (one 40 KB dotted key costs it 10 s and 1.5 GB), so that pass
runs first and refuses what is too deep. It judges no other syntax, but for TOML 1.1, which newer
Pythons would accept and older ones would not.
"""

import json
import os
import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import attrs

from bedlam_rules.base import Problem, ThemeError, check_type, closest, is_control, quote
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import KEYS, TABLES, Key
from bedlam_rules.theme.values import Flag, KeyPath, Positive, ProblemList, Whole

LARGEST_THEME = 2**20
_KEY_OF_A_SAVE = re.compile(r'"(type|theme|actions|start)"\s*:')


def refusal(source: str | None, message: str, line: int | None = None) -> ThemeError:
    """The error for a problem that stops a source from being read at all."""
    return ThemeError(Problem(source, line, None, message))


def read_text(path: Path) -> str:
    """Read a theme file, without waiting on a pipe or reading far past the size limit."""
    source = str(path)
    try:
        if not path.is_file():
            what = "a folder" if stat.S_ISDIR(os.stat(source).st_mode) else "a device or pipe"
            raise refusal(source, f"is {what}; name a .toml file")
        with path.open("rb") as file:
            data = file.read(LARGEST_THEME + 1)
    except ThemeError:
        raise
    except FileNotFoundError:
        raise refusal(source, f"there is no such file; {_way_to_find(path)}") from None
    except (OSError, ValueError) as error:  # ValueError: a NUL in the path
        raise refusal(source, f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if data.startswith(b"PK\3\4"):
        raise refusal(source, "is a zip; rename it to end in .zip")
    encoding = json.detect_encoding(data)  # any of UTF-8, UTF-16 and UTF-32
    _refuse_json(data.decode(encoding, "ignore"), source)
    _check_size(len(data), source)
    try:
        return _tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _tidy(error.object[: error.start].decode(error.encoding, "replace")).count("\n") + 1
        guess = " (perhaps Windows-1252, or ANSI)" if error.encoding == "utf-8" else ""
        fix = 'save it again with the encoding "UTF-8"'
        message = f"has a character that is not {error.encoding.upper()}{guess}; {fix}"
        raise refusal(source, message, line) from None


def _way_to_find(path: Path) -> str:
    import glob  # needed only on the way to an error

    if os.path.exists(f"{path}.txt"):  # as Notepad names it, unless told otherwise
        return f"rename {path.name}.txt to {path.name}"
    others = glob.glob("*.zip" if path.suffix == ".zip" else "*.toml", root_dir=str(path.parent))
    if meant := closest(path.name, (name for name in others if name != path.name)):
        return f"did you mean {quote(meant)}?"
    return "check the name and the folder"


def clean_text(text: object) -> str:
    """Treat text from a caller as that from a file is treated."""
    if not isinstance(text, str):
        message = f"a theme's text must be a str, not {type(text).__name__}"
        raise refusal(None, f"{message}; for a file, use read_theme()")
    _refuse_json(text[:LARGEST_THEME], None)
    _check_size(len(text[: LARGEST_THEME + 1].encode(errors="replace")), None)
    return _tidy(text)


def _refuse_json(text: str, source: str | None) -> None:
    """No TOML starts with a brace, and every save does."""
    if not re.match(r'\ufeff*\s*\{\s*"', text):
        return
    if not _KEY_OF_A_SAVE.search(text):
        raise refusal(source, "this is JSON, but a theme is written in TOML")
    fix = "try replay, or give a theme's .toml file" if source else "read it with hosting.loads()"
    raise refusal(source, f"this is a saved game; {fix}")


def _check_size(size: int, source: str | None) -> None:
    if size > LARGEST_THEME:
        raise refusal(source, "is larger than 1 MiB, the limit for a theme")


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


DEEPEST = 16
# Closing quotes are optional, so that no pattern fails late and is tried again further on.
_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?"""
    r"""|\#[^\n]*+|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']++""",
    re.DOTALL,
)


@attrs.frozen
class Lines:
    """Where each key and list item of a document is."""

    _first: dict[KeyPath, int]
    _being_set: dict[int, KeyPath]

    def key_on(self, line: int) -> str | None:
        """The dotted key whose value is on a line, or is still open when the line begins."""
        names = (part for part in self._being_set.get(line, ()) if isinstance(part, str))
        return ".".join(names)[:100] or None

    def line_of(self, path: KeyPath) -> int | None:
        """The line of the value at ``path``, or else of the nearest thing that holds it."""
        while path and path not in self._first:
            path = path[:-1]
        return self._first.get(path)


def tokens(text: str) -> Iterator[tuple[str, int]]:
    """Yield the strings, bare words, punctuation and line ends of TOML, each with its line."""
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token[0] != "#":
            yield token, line
            line += token.count("\n")


def scan(text: str, source: str | None) -> Lines:
    """Locate every key, or raise ``ThemeError`` at the first that is nested too deep."""
    scanner = _Scanner(source)
    for token, line in tokens(text):
        scanner.feed(token, line)
    return Lines(scanner.first, scanner.being_set)


@attrs.define
class _Scanner:
    source: str | None
    first: dict[KeyPath, int] = attrs.Factory(dict)
    being_set: dict[int, KeyPath] = attrs.Factory(dict)  # by line
    table: KeyPath = ()  # the last [header]
    path: KeyPath = ()  # the key being read, or the place of the value being read
    enclosing: list[tuple[str, KeyPath]] = attrs.Factory(list)  # each open bracket and its place
    in_key: bool = True
    in_header: bool = False
    previous: str = "\n"

    def feed(self, token: str, line: int) -> None:
        self._refuse_toml_1_1(token, line)
        if not self.in_key:
            self.being_set.setdefault(line, self.path)
        if token == "\n":
            if not self.enclosing:
                self.path, self.in_key, self.in_header = self.table, True, False
        elif token in "]}" and self.enclosing:
            self.path, self.in_key = self.enclosing.pop()[1], False
        elif self.in_key:
            self._feed_key(token, line)
        else:
            self._feed_value(token, line)
        if len(self.path) > DEEPEST or len(self.enclosing) > DEEPEST:
            message = f"is nested more than {DEEPEST} deep; no theme key needs more than 4 levels"
            raise refusal(self.source, message, line)
        self.previous = token

    def _feed_key(self, token: str, line: int) -> None:
        if token == "=":
            self.in_key = False
        elif token == "[":
            self.path, self.in_header = (), True
        elif token == "]" and self.in_header:
            self.table = self.path
        elif token not in "]{},." and self.previous in "\n[{,.":
            self.path = (*self.path, _key_name(token))
            self.first.setdefault(self.path, line)

    def _feed_value(self, token: str, line: int) -> None:
        if token == "," and self.enclosing:
            bracket, place = self.enclosing[-1]
            self.in_key = bracket == "{"
            self.path = place if self.in_key else (*place, int(self.path[-1]) + 1)
            return
        self.first.setdefault(self.path, line)
        if token in "[{":
            self.enclosing.append((token, self.path))
            self.in_key = token == "{"
            self.path = self.path if self.in_key else (*self.path, 0)

    def _refuse_toml_1_1(self, token: str, line: int) -> None:
        in_braces = self.enclosing and self.enclosing[-1][0] == "{"
        if in_braces and token == "\n":
            what, fix = "a { table } over several lines", "close it on this line, or use a [table]"
        elif in_braces and token == "}" and self.previous == ",":
            what, fix = "a comma before }", "remove it"
        elif token[0] == '"' and "\\" in token and re.search(r"\\[ex]", token.replace("\\\\", "")):
            what, fix = r"a \e or \x escape", r"type the character itself, or \\ for a backslash"
        else:
            return
        raise refusal(self.source, f"{what} needs TOML 1.1, and themes are TOML 1.0; {fix}", line)


def _key_name(token: str) -> str:
    if token[0] == '"' and "\\" in token:
        with suppress(tomllib.TOMLDecodeError):  # the real parse will report it
            return str(tomllib.loads(f"key = {token}")["key"])
    return token[1:-1] if token[0] in "\"'" else token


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
                    problems.add((heading, table, name), _way_to_undot(table, heading))
    if problems.found:
        raise ThemeError(*problems.found)


def _way_to_undot(table: str, heading: str | None = None) -> str:
    undot = f'remove the "{table}." at its start'
    if heading == table:
        return f"that line is under [{table}], so {undot}"
    return f"put that line under the heading [{table}], and {undot}"


def _is_long_number(word: str) -> bool:
    return len(word) > _LONGEST_NUMBER and word[0] in "+-0123456789"


def _place_of(error: str, text: str) -> tuple[int, int]:
    if place := re.search(r"\(at line (\d+), column (\d+)\)$", error):
        return int(place[1]), int(place[2])
    return text.rstrip().count("\n") + 1, len(text) + 1


_WIDTH = 100


def dump_theme(theme: Theme) -> str:
    """Give TOML text with all that ``theme.to_data()`` has, so that it stands alone."""
    data = check_type(theme, Theme, "get one from load_theme()").to_data()
    lines = [toml_line(key, value) for key, value in data.items() if not isinstance(value, dict)]
    for table, keys in data.items():
        if isinstance(keys, dict) and keys:
            write = phrase_lines if table == "phrases" else toml_line
            lines += ["", f"[{table}]", *(write(key, value) for key, value in keys.items())]
    return "\n".join(lines) + "\n"


def phrase_lines(name: str, wording: object) -> str:
    """Write one phrase, with a line for each of its forms."""
    if isinstance(wording, dict):
        return "\n".join(f"{name}.{form} = {toml_value(text)}" for form, text in wording.items())
    return toml_line(name, wording)


def toml_line(key: str, value: object) -> str:
    """Write one key and its value; a long list gets a line for each item."""
    key = key if key.isascii() and key.isidentifier() else toml_value(key)
    line = f"{key} = {toml_value(value)}"
    if (
        isinstance(value, list)
        and value
        and (len(line) > _WIDTH or isinstance(value[0], list | dict))
    ):
        return "\n".join([f"{key} = [", *(f"    {toml_value(item)}," for item in value), "]"])
    return line


def toml_value(value: object) -> str:
    """Write a value from a valid theme, whose text has no control characters to escape."""
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return repr(value).lower()
