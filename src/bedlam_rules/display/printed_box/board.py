"""The board, tiled over pages, and the pieces and crowns to cut out."""

from collections.abc import Iterator
from itertools import product
from math import ceil

from bedlam_rules.core import far_end, finish
from bedlam_rules.display.emblems import SEAT_COLOURS, tint
from bedlam_rules.display.printed_box.faces import Faces, fitted
from bedlam_rules.theme import Theme

_LANES_A_PAGE, _SQUARES_A_PAGE = 5, 7
_GUTTER = 10  # for the numbers beside the lanes


def board_pages(faces: Faces, players: int) -> Iterator[str]:
    """Lay the lanes side by side, start at the foot. Pages run in rows from the top left."""
    theme = faces.theme
    columns = _evenly(players, _LANES_A_PAGE)
    rows = _evenly(theme.board.length, _SQUARES_A_PAGE)[::-1]
    size = min(170 // len(columns[0]), 224 // len(rows[-1]), 42)
    for (row, squares), (column, lanes) in product(enumerate(rows, 1), enumerate(columns, 1)):
        tile = _tile(faces, lanes, squares, size, is_last=lanes[-1] == players - 1)
        label = fitted(theme.phrase("board_part", row=row, column=column), 170, 6, 3.2, "caption")
        yield f'<section class="page">{label}{tile}</section>'


def _evenly(count: int, most: int) -> list[range]:
    size = ceil(count / ceil(count / most))
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def _tile(faces: Faces, lanes: range, squares: range, size: int, *, is_last: bool) -> str:
    theme, rows = faces.theme, []
    left, right = lanes[0] == 0, is_last

    def band(kind: str, words: str) -> str:
        return f'<div class="band {kind}">{fitted(words, size * len(lanes), 11, 6.5)}</div>'

    def number(arrow: str, progress: int) -> str:
        return f'<div class="number" style="width:{_GUTTER}mm">{progress}<br>{arrow}</div>'

    if squares[-1] == far_end(theme):
        rows.append(band("far", theme.phrase("far_end")))
    for square in reversed(squares):
        cells = "".join(
            _square(faces, theme.board.lanes[lane][square], square, size) for lane in lanes
        )
        out, home = (
            number("\u25b2", square) * left,
            number("\u25bc", finish(theme) - square) * right,
        )
        rows.append(f'<div class="row">{out}{cells}{home}</div>')
    if squares[0] == 0:
        rows.append(band("start", f"{theme.phrase('start')} \u00b7 {theme.phrase('finish')}"))
    return f'<div class="tile">{"".join(rows)}</div>'


def _square(faces: Faces, picture: str, square: int, size: int) -> str:
    theme = faces.theme
    legs = {finish(theme) - square: "home", square: "out"}
    jumps = "".join(
        f'<b class="jump {legs[start]} '
        f'{"ladder" if end > start else "snake"}">{start}\u2192{end}</b>'
        for start, end in theme.board.jumps
        if start in legs
    )
    style = f"width:{size}mm;height:{size}mm"
    return (
        f'<div class="square {faces.kind(picture)}" '
        f'style="{style}">{faces.picture(picture, size * 0.78)}{jumps}</div>'
    )


def pieces_page(theme: Theme, players: int) -> str:
    """Give each seat a piece that folds into a tent, and a crown to hang on it."""
    crown = '<svg viewBox="0 0 20 14"><path d="M1 13V2l5 5 4-6 4 6 5-5v11z"/></svg>'
    sets = (
        f'<div class="set" style="--ink:{colour};--pale:{tint(colour, 0.2)}">'
        f'<div class="piece"><b>{seat}</b><b>{seat}</b></div>'
        f'<div class="piece crown"><b>{crown}</b><b>{crown}</b></div></div>'
        for seat, colour in enumerate(SEAT_COLOURS[:players])
    )
    caption = fitted(theme.phrase("cut_out"), 180, 14, 4, "caption")
    return f'<section class="page">{caption}<div class="sets">{"".join(sets)}</div></section>'
