"""What the library raises."""

from enum import StrEnum
from typing import Self

import attrs

from bedlam_rules.base.text import printable


class BedlamError(Exception):
    """The base of ``RuleError``, ``ThemeError`` and ``SaveError``."""


class ErrorCode(StrEnum):
    """Why a request was refused. Where several reasons apply, the first listed is given."""

    BAD_SETUP = "bad_setup"
    NOT_ALLOWED = "not_allowed"
    WRONG_PHASE = "wrong_phase"
    UNKNOWN_SEAT = "unknown_seat"
    SAME_SEAT = "same_seat"
    NO_CALL = "no_call"
    NO_BONUS = "no_bonus"
    PROTECTED_PIECE = "protected_piece"
    EMPTY_SWAP = "empty_swap"
    UNEQUAL_SWAP = "unequal_swap"
    UNKNOWN_PICTURE = "unknown_picture"
    NOT_IN_HAND = "not_in_hand"
    TOO_MANY_CARDS = "too_many_cards"
    MIXED_CARDS = "mixed_cards"


class RuleError(BedlamError, ValueError):
    """The rules do not allow what was asked. Branch on ``code``; the wording may change."""

    code: ErrorCode
    _argument: str | None = None  # which one, for bad_setup: a save blames its field by this

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type[Self], tuple[ErrorCode, str], dict[str, object]]:
        return type(self), (self.code, str(self)), vars(self)


@attrs.frozen
class Problem:
    """One thing wrong with a theme, and where it is. Whatever is not known is ``None``."""

    source: str | None
    line: int | None
    key: str | None
    message: str

    def __str__(self) -> str:
        if self.line is None:
            place = self.source
        else:
            place = f"{self.source}:{self.line}" if self.source else f"line {self.line}"
        return printable(": ".join(part for part in (place, self.key, self.message) if part))


class ThemeError(BedlamError, ValueError):
    """A theme is invalid or cannot be found. ``problems`` has every cause."""

    problems: tuple[Problem, ...]

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
