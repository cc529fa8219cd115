"""Checks on the plain arguments that callers pass. Most bad ones are a ``bad_setup``."""

import operator
from types import UnionType
from typing import SupportsIndex, TypeVar, cast, get_args

from bedlam_rules.base.errors import ErrorCode, RuleError
from bedlam_rules.base.text import quote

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
    expected = " or ".join(f"a {it.__name__}" for it in get_args(kind) or (kind,))
    message = f"expected {expected}, not a {type(value).__name__}"
    raise TypeError(f"{message}; {hint}" if hint else message)
