"""The board, tiled over pages or in one piece, and the pieces and crowns to cut out.

The lanes lie side by side, with the start at the foot.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil

from bedlam_rules.core import far_end, finish
from bedlam_rules.display.lettering import escaped
from bedlam_rules.display.palette import SEAT_COLOURS, ink_on, tint
from bedlam_rules.display.printed_box.cards import Faces, Size, fitted
from bedlam_rules.display.words import printed_number
from bedlam_rules.theme import Theme
from bedlam_rules.theme.phrases import isolated

_USUAL_CROWN = '<svg viewBox="0 0 20 14"><path d="M1 13V2l5 5 4-6 4 6 5-5v11z"/></svg>'


def pieces_page(faces: Faces, players: int, print_note: str) -> str:
    """Give each seat a piece that folds into a tent, and a crown to hang on it.

    The page is cut up, so it also carries the note on printing, for whoever is sent only a PDF.
    """
    parts = faces.art.parts
    picture = '<i class="part-piece"></i>' if "piece" in parts else ""
    crown = '<i class="part-crown"></i>' if "crown" in parts else _USUAL_CROWN
    sets = (
        f'<div class="set" style="{seat_colours(seat)}">'
        f"{_folded('piece', f'{picture}<span>{seat + 1}</span>')}{_folded('crown', crown)}</div>"
        for seat in range(players)
    )
    caption = fitted(f"{faces.theme.phrase('cut_out')} {print_note}", 180, 14, 4, "caption")
    return f'<section class="page">{caption}<div class="sets">{"".join(sets)}</div></section>'


def seat_colours(seat: int) -> str:
    """The style that gives a seat's piece, and the number of its lane, one colour."""
    colour = SEAT_COLOURS[seat]
    return f"--fill:{colour};--ink:{ink_on(colour)};--pale:{tint(colour, 0.2)}"


def _folded(kind: str, side: str) -> str:
    return f'<div class="tent {kind}"><b>{side}</b><b>{side}</b></div>'


_LANES_A_PAGE, _SQUARES_A_PAGE = 5, 7
_ROOM_FOR_SQUARES = Size(170, 214)  # on either paper, beside the gutters and between the bands
_LARGEST_SQUARE, _WHOLE_BOARD_SQUARE = 42, 30
_GUTTER = 10  # for the numbers beside the lanes
_TITLE_BAND, _FAR_BAND, _START_BAND = 22, 12, 30


def board_pages(faces: Faces, players: int) -> Iterator[str]:
    """Share the board out over pages, which run in rows from the top left."""
    theme = faces.theme
    columns = _evenly(players, _LANES_A_PAGE)
    rows = _evenly(theme.board.length, _SQUARES_A_PAGE)[::-1]
    size = min(
        _ROOM_FOR_SQUARES.width // len(columns[0]),
        _ROOM_FOR_SQUARES.height // len(rows[-1]),
        _LARGEST_SQUARE,
    )
    for (row, squares), (column, lanes) in product(enumerate(rows, 1), enumerate(columns, 1)):
        tile = _tile(faces, lanes, squares, size, players)
        label = fitted(theme.phrase("board_part", row=row, column=column), 170, 6, 3.2, "caption")
        yield f'<section class="page">{label}{tile}</section>'


def whole_board(faces: Faces, players: int) -> tuple[str, Size]:
    """Draw the board as one tile under the game's name, and give its size."""
    length, square = faces.theme.board.length, _WHOLE_BOARD_SQUARE
    width = players * square + 2 * _GUTTER
    height = _TITLE_BAND + _FAR_BAND + length * square + _START_BAND
    title = fitted(faces.theme.name, width - 2 * _GUTTER, _TITLE_BAND, 12)
    tile = _tile(faces, range(players), range(length), square, players)
    return f'<div class="board"><div class="band">{title}</div>{tile}</div>', Size(width, height)


def _evenly(count: int, most: int) -> list[range]:
    size = ceil(count / ceil(count / most))
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def _tile(faces: Faces, lanes: range, squares: range, size: float, players: int) -> str:
    """Draw some squares of some lanes. Only the board's outer edges have gutters."""
    theme, rows = faces.theme, []
    left = _GUTTER if lanes[0] == 0 else 0
    right = _GUTTER if lanes[-1] == players - 1 else 0

    def band(kind: str, height: int, contents: str) -> str:
        style = f"height:{height}mm;padding:0 {right}mm 0 {left}mm"
        return f'<div class="band {kind}" style="{style}">{contents}</div>'

    if squares[-1] == far_end(theme):
        words = fitted(theme.phrase("far_end"), size * len(lanes), 11, 6.5)
        rows.append(band("far", _FAR_BAND, words))
    for square in reversed(squares):
        cells = [_square(faces, theme.board.lanes[lane][square], square, size) for lane in lanes]
        out = _number(square, "\u25b2") if left else ""
        home = _number(finish(theme) - square, "\u25bc") if right else ""
        rows.append(f'<div class="row">{out}{"".join(cells)}{home}</div>')
    if squares[0] == 0:
        rows.append(band("start", _START_BAND, _start(theme, lanes, size)))
    return f'<div class="tile">{"".join(rows)}</div>'


def _number(progress: int, arrow: str) -> str:
    """Number a square for one leg of the race. The start has no number, so the next one is 1."""
    number = f"{progress}<br>" if progress else ""
    return f'<div class="number" style="width:{_GUTTER}mm">{number}{arrow}</div>'


def _start(theme: Theme, lanes: range, size: float) -> str:
    """Number the lanes, and say which to use, since a board is balanced for its first ones."""
    numbers = "".join(f'<b style="{seat_colours(lane)}">{lane + 1}</b>' for lane in lanes)
    title, width = f"{theme.phrase('start')} \u00b7 {theme.phrase('finish')}", size * len(lanes)
    return (
        f'<div class="lanes">{numbers}</div>{fitted(title, width, 8.5, 6.5)}'
        f"{fitted(theme.phrase('rule_first_lanes'), width, 9, 3.6, 'advice')}"
    )


def _square(faces: Faces, picture: str, square: int, size: float) -> str:
    theme = faces.theme
    legs = {finish(theme) - square: "home", square: "out"}
    jumps = "".join(
        f'<b class="jump {legs[start]} {"ladder" if end > start else "snake"}">'
        f"{start}\u2192{escaped(isolated(printed_number(theme, end)))}</b>"
        for start, end in theme.board.jumps
        if start in legs
    )
    return (
        f'<div class="square {faces.kind(picture)}" style="width:{size:g}mm;height:{size:g}mm">'
        f"{faces.picture(picture, size * 0.8)}{jumps}</div>"
    )
