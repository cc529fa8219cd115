"""A light pass over TOML, for what tomllib does not do.

tomllib keeps no positions, so this finds the line of each key and list item. It also has no
limit on nesting (one 40 KB dotted key costs it 10 s and 1.5 GB), so this runs first and refuses
what is too deep. It judges no other syntax, but for TOML 1.1, which newer Pythons would accept
and older ones would not.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

import attrs

from bedlam_rules.theme import KeyPath
from bedlam_rules.theme_files.decoding import refusal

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
