"""Gathers a theme's problems, so that a designer hears of them all in one go."""

from collections.abc import Callable
from typing import TypeAlias

import attrs

from bedlam_rules.base import Problem, ThemeError, quote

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
