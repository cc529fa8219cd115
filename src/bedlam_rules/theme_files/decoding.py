"""From a file, as any editor saves it, to clean text."""

import json
import os
import stat
from importlib.resources.abc import Traversable

from bedlam_rules.base import Problem, ThemeError

LARGEST_THEME = 2**20


def refusal(source: str | None, message: str, line: int | None = None) -> ThemeError:
    """The error for a problem that stops a source from being read at all."""
    return ThemeError(Problem(source, line, None, message))


def read_text(path: Traversable) -> str:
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
        fix = "check the name and the folder"
        if os.path.exists(f"{path}.txt"):  # as Notepad names it, unless told otherwise
            fix = f"rename {path.name}.txt to {path.name}"
        raise refusal(source, f"there is no such file; {fix}") from None
    except (OSError, ValueError) as error:  # ValueError: a NUL in the path
        raise refusal(source, f"cannot be read: {getattr(error, 'strerror', error)}") from None
    _check_size(len(data), source)
    try:
        return _tidy(data.decode(json.detect_encoding(data)))  # any of UTF-8, UTF-16 and UTF-32
    except UnicodeDecodeError as error:
        line = _tidy(error.object[: error.start].decode(error.encoding, "replace")).count("\n") + 1
        guess = " (perhaps Windows-1252, or ANSI)" if error.encoding == "utf-8" else ""
        fix = 'save it again with the encoding "UTF-8"'
        message = f"has a character that is not {error.encoding.upper()}{guess}; {fix}"
        raise refusal(source, message, line) from None


def clean_text(text: object) -> str:
    """Treat text from a caller as that from a file is treated."""
    if not isinstance(text, str):
        message = f"a theme's text must be a str, not {type(text).__name__}"
        raise refusal(None, f"{message}; for a file, use read_theme()")
    _check_size(len(text[: LARGEST_THEME + 1].encode(errors="replace")), None)
    return _tidy(text)


def _check_size(size: int, source: str | None) -> None:
    if size > LARGEST_THEME:
        raise refusal(source, "is larger than 1 MiB, the limit for a theme")


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
