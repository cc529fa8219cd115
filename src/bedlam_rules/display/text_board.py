"""The board as text."""

from collections.abc import Sequence

from bedlam_rules.core import Piece, State, Theme, finish
from bedlam_rules.display.columns import can_encode, pad, table, width

_COLUMNS = 52  # for the squares of one lane, which leaves room for its labels in 100
_WIDEST_SIGN = 4


def signs(theme: Theme, encoding: str) -> dict[str, str]:
    """Give each picture a short sign, all of one width: its symbol, its start, or a number."""
    starts = [_start_of(picture) for picture in theme.pictures]
    symbols = [
        symbol if symbol and width(symbol) <= _WIDEST_SIGN else start
        for symbol, start in zip(theme.symbols, starts, strict=True)
    ]
    numbers = [str(place + 1) for place in range(len(starts))]
    chosen = next(
        option
        for option in (symbols, starts, numbers)
        if len(set(option)) == len(option)
        and can_encode("".join(option), encoding)
        and max(map(width, option)) <= _WIDEST_SIGN
    )
    widest = max(map(width, chosen))
    return {name: pad(sign, widest) for name, sign in zip(theme.pictures, chosen, strict=True)}


def _start_of(picture: str) -> str:
    return picture[: 3 if width(picture[:3]) <= _WIDEST_SIGN else 2].strip()


def legend(theme: Theme, encoding: str) -> list[str]:
    """Say which sign is which picture, four to a line."""
    entries = [f"{sign} {name}" for name, sign in signs(theme, encoding).items()] + [""] * 3
    return table([entries[at : at + 4] for at in range(0, len(theme.pictures), 4)], "  ")


def lane_table(theme: Theme, encoding: str) -> list[str]:
    """Draw every lane in full, in blocks of squares if the board is long."""
    sign = signs(theme, encoding)
    per_line = 80 // (max(map(width, sign.values())) + 2)
    lines = []
    for first in range(0, theme.board.length, per_line):
        squares = range(first, min(first + per_line, theme.board.length))
        rows = [
            [f"lane {place}", *(sign[lane[square]] for square in squares)]
            for place, lane in enumerate(theme.board.lanes)
        ]
        lines += ["", *table([["", *map(str, squares)], *rows], "  ")]
    return lines


def race(state: State, names: Sequence[str], encoding: str) -> list[str]:
    """Draw each seat's lane, with its piece as ``[ >`` going out and ``< ]`` coming home."""
    theme, sign = state.theme, signs(state.theme, encoding)
    rows = [
        [
            name,
            _track(theme, piece, sign),
            f"{min(piece.progress, finish(theme))}/{finish(theme)}",
            theme.words.crown if piece.crowned else "",
        ]
        for name, piece in zip(names, state.pieces, strict=True)
    ]
    return table(rows, "  ")


def _track(theme: Theme, piece: Piece, sign: dict[str, str]) -> str:
    lane = theme.board.lanes[piece.lane]
    fits = max(_COLUMNS // (width(sign[lane[0]]) + 2), 12)
    first = max(min(piece.square - fits // 2, len(lane) - fits), 0)
    cells = [f" {sign[picture]} " for picture in lane[first : first + fits]]
    here = sign[piece.picture]
    cells[piece.square - first] = f"<{here}]" if piece.crowned else f"[{here}>"
    return ("~" if first else "|") + "".join(cells) + ("~" if first + fits < len(lane) else "|")
