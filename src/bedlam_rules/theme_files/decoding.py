"""From a file, as any editor saves it, to clean text."""

import codecs
import os
import stat
from pathlib import Path

from bedlam_rules.core.errors import Problem, ThemeError

LARGEST_THEME = 2**20
_SAVE_AS = 'save it again with the encoding "UTF-8"'
_MARKS = (  # UTF-32 first, since its little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def refusal(source: str | None, message: str, line: int | None = None) -> ThemeError:
    """The error for a problem that stops a source from being read at all."""
    return ThemeError(Problem(source, line, None, message))


def read_text(path: Path) -> str:
    """Read a theme file, without waiting on a pipe or reading far past the size limit."""
    source = str(path)
    try:
        mode = path.stat().st_mode
        data = None
        if stat.S_ISREG(mode):
            with path.open("rb") as file:
                data = file.read(LARGEST_THEME + 1)
    except FileNotFoundError:
        fix = "check the name and the folder"
        if os.path.exists(f"{path}.txt"):  # as Notepad names it, unless told otherwise
            fix = f"rename {path.name}.txt to {path.name}"
        raise refusal(source, f"there is no such file; {fix}") from None
    except (OSError, ValueError) as error:  # ValueError: a NUL in the path
        raise refusal(source, f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if data is None:
        what = "a folder" if stat.S_ISDIR(mode) else "a device or pipe"
        raise refusal(source, f"is {what}; name a .toml file")
    _check_size(len(data), source)
    return _tidy(_decode(data, source))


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


def _decode(data: bytes, source: str) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:4]:
        raise refusal(source, f"is not text, or is UTF-16 with no byte-order mark; {_SAVE_AS}")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _tidy(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        guess = " (perhaps Windows-1252, or ANSI)" if encoding == "utf-8" else ""
        message = f"has a character that is not {encoding.upper()}{guess}; {_SAVE_AS}"
        raise refusal(source, message, line) from None


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
