"""What every floor needs: errors, the wording of messages, and checks of plain arguments."""

import operator
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from importlib.util import find_spec
from types import UnionType
from typing import Self, SupportsIndex, TypeVar, cast, get_args

import attrs


class BedlamError(Exception):
    """The base of ``RuleError``, ``ThemeError`` and ``SaveError``."""


class ErrorCode(StrEnum):
    """Why a request was refused. Where several reasons apply, the first listed is given."""

    NOT_ALLOWED = "not_allowed"
    WRONG_PHASE = "wrong_phase"
    BAD_SETUP = "bad_setup"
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


_LONGEST_QUOTE = 70
# These reorder the text around them, so they could make one message read as another.
_BIDI_CONTROLS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {
        "\u0131": "i",
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
    }
    | {"\u2019": "'"}
)
_BLANK_NAMES = ("VARIATION SELECTOR", " FILLER", "GRAPHEME JOINER", "PATTERN BLANK")


def is_control(char: str) -> bool:
    """Tell whether a terminal would obey or choke on a character instead of showing it."""
    return unicodedata.category(char) in {"Cc", "Cs", "Zl", "Zp"} or char in _BIDI_CONTROLS


def is_invisible(char: str) -> bool:
    """Tell whether a character shows as nothing, or as a space though it is not the plain one."""
    return (char != " " and unicodedata.category(char) in {"Cf", "Zs"}) or any(
        word in unicodedata.name(char, "") for word in _BLANK_NAMES
    )


def name_of(char: str) -> str:
    """Identify a character that a reader could not tell from its looks."""
    return f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()


def printable(text: str) -> str:
    """Spell out control characters and line breaks as backslash escapes."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_control(char) else char for char in text)


def quote(value: object) -> str:
    """Show any value in a few words, however large, deep or strange it is."""
    if isinstance(value, str):
        cut = "..." if len(value) > _LONGEST_QUOTE else ""
        return f'"{printable(value[:_LONGEST_QUOTE])}{cut}"'
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return str(value)
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return "a table"
    return f"a value of type {type(value).__name__}"


def fold(name: str) -> str:
    """Reduce a name so that letter case and the encoding of accents make no difference."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def looks(name: str) -> str:
    """Reduce a name to what a reader sees of it, so that look-alikes are equal."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).split())
    return fold(" ".join("".join(char for char in spaced if not is_invisible(char)).split()))


def unaccented(name: str) -> str:
    """Reduce a name to what someone would type of it on a keyboard with no accents."""
    letters = unicodedata.normalize("NFD", looks(name))
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def names_starting(typed: str, names: Iterable[str]) -> list[str]:
    """Give the names that typed text could mean: a whole name, or else those that start so.

    Accents count as long as some name fits with them. Commas never count.
    """
    names = tuple(names)
    for reduce in (looks, unaccented):
        start, reduced = reduce(typed), {name: reduce(name.replace(",", " ")) for name in names}
        whole = [name for name, text in reduced.items() if text == start]
        begun = [name for name, text in reduced.items() if start and text.startswith(start)]
        if whole or begun:
            return whole or begun
    return []


def counted(count: int, one: str, many: str | None = None) -> str:
    """Put a number before its noun: "1 card", "2 cards"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does: "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def closest(word: object, options: Iterable[str]) -> str | None:
    """Find the option that ``word`` is a likely slip for: one wrong letter, two if long."""
    import difflib  # slow to import, and needed only on the way to an error

    if not isinstance(word, str):
        return None
    typed, by_looks = looks(word[:_LONGEST_QUOTE]), {looks(option): option for option in options}
    for match in difflib.get_close_matches(typed, by_looks):
        longest = max(len(typed), len(match))
        blocks = difflib.SequenceMatcher(None, typed, match).get_matching_blocks()
        if longest - sum(block.size for block in blocks) <= (1 if longest <= 5 else 2):
            return by_looks[match]
    return None


def suggest(word: object, options: Iterable[str]) -> str:
    """End a message with the likely fix, or failing that with all the options."""
    options = tuple(options)
    if (match := closest(word, options)) is None:
        return f"use {listed(map(quote, options), 'or')}"
    typed = str(word)[:_LONGEST_QUOTE]
    for text, other, whose in ((typed, match, "Yours"), (match, typed, "That")):
        for char in text:
            if char not in other and (is_invisible(char) or other.isascii() > char.isascii()):
                return f"did you mean {quote(match)}? {whose} has {name_of(char)}"
    return f"did you mean {quote(match)}?"


LARGEST_NUMBER = 2**53 - 1  # the largest whole number that every JSON reader keeps exact
_SEED_BITS = 512
_T = TypeVar("_T")


def bad_setup(argument: str, message: str) -> RuleError:
    """The refusal of an argument."""
    error = RuleError(ErrorCode.BAD_SETUP, message)
    error._argument = argument
    return error


def as_int(value: object) -> int | None:
    """Give the plain int that a value stands for, as NumPy's integers do and bools do not."""
    if type(value) is int:
        return value
    if isinstance(value, bool):
        return None
    try:
        return operator.index(cast(SupportsIndex, value))
    except TypeError:
        return None


def as_python(value: object) -> object:
    """Give Python's own number, flag, text or list in place of NumPy's."""
    convert = getattr(type(value), "tolist", None)
    return value if convert is None else convert(value)


def as_number(value: object) -> float | None:
    """Give a plain number, as an int if it is whole. A bool is not a number."""
    if type(value) is int:
        return value
    value = as_python(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if isinstance(value, int) or value.is_integer() else float(value)


def check_number(name: str, value: object, low: int, high: int, where: str = "") -> int:
    """Give an argument as an int, if it is one within the limits."""
    number = as_int(value)
    if number is None or not low <= number <= high:
        allowed = f"a whole number from {low} to {high}"
        raise bad_setup(name, f"{name}{where} must be {allowed}, not {quote(value)}")
    return number


def check_seed(seed: object) -> int:
    """Give ``seed`` as an int, if it is one that can name a shuffle."""
    number = as_int(seed)
    if number is None or number.bit_length() > _SEED_BITS:
        message = f"seed must be a whole number of at most {_SEED_BITS} bits, not {quote(seed)}"
        raise RuleError(ErrorCode.BAD_SETUP, message)
    return number


def check_type(value: _T, kind: type | UnionType, hint: str = "") -> _T:
    """Give a value back, if it is of its kind. A slip such as a view for a state is a TypeError."""
    if isinstance(value, kind):
        return value
    expected = " or ".join(f"a {option.__name__}" for option in get_args(kind) or (kind,))
    message = f"expected {expected}, not a {type(value).__name__}"
    raise TypeError(f"{message}; {hint}" if hint else message)


class MissingExtraError(ModuleNotFoundError):
    """A package is needed that comes with one of our extras."""


_MODULE_NAMES = {"Pillow": "PIL", "pillow-heif": "pillow_heif"}


def require_extra(extra: str, purpose: str, *packages: str) -> None:
    """Say which extra to install, unless these packages are there. None of them is imported."""
    for package in packages:
        module = _MODULE_NAMES.get(package, package.lower())
        if find_spec(module) is None:
            message = f"{purpose} {package}: install the extra, bedlam-rules[{extra}]"
            raise MissingExtraError(message, name=module)
