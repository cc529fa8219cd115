"""Changes the board in a designer's own theme file, and leaves every other line as it is."""

import json
import re
from pathlib import Path
from typing import Any
from uuid import uuid4

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, Item

from bedlam_rules.base import ThemeError
from bedlam_rules.cli.console import CommandError
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files.loading import read_edited


def file_with_board(path: Path, theme: Theme) -> bytes:
    """Give what the file would then hold, in the encoding and line endings that it has now."""
    data = path.read_bytes()
    encoding = json.detect_encoding(data)
    text = data.decode(encoding)
    newline = "\r\n" if "\r\n" in text else "\n"
    try:
        edited = _with_board(re.sub(r"\r\n?", "\n", text), theme)
        is_sound = _is_same_game(read_edited(path, edited), theme)
    except (TOMLKitError, ThemeError):
        is_sound = False
    if not is_sound:
        fix = "put all of the board's keys under one [board], or write a new file with -o"
        raise CommandError(f"{path} cannot be edited in place, and is untouched; {fix}")
    return edited.replace("\n", newline).encode(encoding)


def _is_same_game(loaded: Theme, wanted: Theme) -> bool:
    """A board that was generated is now listed, which makes no difference."""
    board = {"lanes": wanted.board.lanes, "jumps": wanted.board.jumps}
    return loaded == wanted.replace(board=board, players=wanted.players)


def _with_board(text: str, theme: Theme) -> str:
    document: Any = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
    board = document.setdefault("board", tomlkit.table())
    lanes = tomlkit.item([list(lane) for lane in theme.board.lanes]).multiline(True)
    if "length" in board:
        return _with_lanes_for_length(document, lanes)
    if "lanes" in board:
        _refill(board["lanes"], lanes)
    elif _has_only_a_heading_for_jumps(text):  # whose comment tomlkit would repeat beside [board]
        return f"{tomlkit.dumps(document)}\n[board]\nlanes = {lanes.as_string()}\n"
    else:
        board["lanes"] = lanes
        if theme.board.jumps and "jumps" not in board:  # a file with lanes inherits no jumps
            board["jumps"] = _inline(theme.board.jumps)
    return tomlkit.dumps(document)


def _has_only_a_heading_for_jumps(text: str) -> bool:
    after_the_name = re.findall(r"""(?m)^\s*\[\s*["']?board["']?\s*([.\]])""", text)
    return after_the_name == ["."]


def _with_lanes_for_length(document: Any, lanes: Array) -> str:
    """Put the lanes on the line that had the length. tomlkit cannot rename a key where it is."""
    document["board"]["length"] = marker = uuid4().hex
    length = rf"""["']?length["']?(\s*=\s*)"{marker}\""""
    return re.sub(
        length, lambda match: f"lanes{match[1]}{lanes.as_string()}", tomlkit.dumps(document)
    )


def _refill(old: Array, new: Array) -> None:
    """Replace the lanes one by one, which keeps the comments between them."""
    del old[len(new) :]
    for number, lane in enumerate(new):
        old[number] = lane


def _inline(jumps: tuple[tuple[int, int], ...]) -> Item:
    inline = tomlkit.inline_table()
    inline.update({str(start): end for start, end in jumps})
    return inline
