"""From a file, as any editor saves it, to clean text."""

import json
import os
import re
import stat
from pathlib import Path

from bedlam_rules.base import Problem, ThemeError, closest, quote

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
    others = glob.glob("*.toml", root_dir=str(path.parent))
    if meant := closest(path.name, (it for it in others if it != path.name)):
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
