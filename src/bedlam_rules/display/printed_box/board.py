"""The board, tiled over pages or in one piece, and the pieces and crowns to cut out.

The lanes lie side by side, with the start at the foot.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil

from bedlam_rules.core import far_end, finish, place
from bedlam_rules.display.palette import SEAT_COLOURS, ink_on, tint
from bedlam_rules.display.printed_box.cards import Faces, Size, fitted
from bedlam_rules.theme import Theme

PIECE, CROWN = Size(20, 27), Size(20, 14)
_USUAL_CROWN = '<svg viewBox="0 0 20 14"><path d="M1 13V2l5 5 4-6 4 6 5-5v11z"/></svg>'


def pieces_page(faces: Faces, players: int, print_note: str) -> str:
    """Give each seat a piece that folds into a tent, and a crown to hang on it.

    The page is cut up, so it also carries the note on printing, for whoever is sent only a PDF.
    """
    sets = (
        f'<div class="set">{_folded(piece(faces, seat))}{_folded(crown(faces, seat))}</div>'
        for seat in range(players)
    )
    caption = fitted(f"{faces.theme.phrase('cut_out')} {print_note}", 180, 14, 4, "caption")
    return f'<section class="page">{caption}<div class="sets">{"".join(sets)}</div></section>'


def piece(faces: Faces, seat: int) -> str:
    """Draw one side of a seat's piece."""
    picture = '<i class="part-piece"></i>' if "piece" in faces.art.parts else ""
    return _side("piece", PIECE, seat, picture + _seat_number(seat))


def crown(faces: Faces, seat: int) -> str:
    """Draw one side of a seat's crown."""
    return _side("crown", CROWN, seat, _crown_picture(faces))


def _crown_picture(faces: Faces) -> str:
    return '<i class="part-crown"></i>' if "crown" in faces.art.parts else _USUAL_CROWN


def _side(kind: str, size: Size, seat: int, contents: str) -> str:
    style = f"width:{size.width}mm;height:{size.height}mm;{seat_colours(seat)}"
    return f'<b class="{kind}" style="{style}">{contents}</b>'


def _seat_number(seat: int) -> str:
    """Underline 6 and 9, each of which is the other upside down."""
    return f"<span><u>{seat + 1}</u></span>" if seat + 1 in (6, 9) else f"<span>{seat + 1}</span>"


def seat_colours(seat: int) -> str:
    """The style that gives a seat's piece, and the number of its lane, one colour."""
    colour = SEAT_COLOURS[seat]
    return f"--fill:{colour};--ink:{ink_on(colour)};--pale:{tint(colour, 0.2)}"


def _folded(side: str) -> str:
    return f'<div class="tent">{side}{side}</div>'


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
    if theme.board.jumps:
        arrows = _arrows(faces, squares, size) * len(lanes)
        rows.append(f'<div class="over-lanes" style="left:{left}mm">{arrows}</div>')
    for square in reversed(squares):
        cells = [_square(faces, theme.board.lanes[lane][square], size) for lane in lanes]
        out = _number(square, "\u25b2") if left else ""
        home = _number(finish(theme) - square, "\u25bc") if right else ""
        rows.append(f'<div class="row">{out}{"".join(cells)}{home}</div>')
    if squares[0] == 0:
        rows.append(band("start", _START_BAND, _start(theme, lanes, size)))
    return (
        f'<div class="{"tile with-arrows" if theme.board.jumps else "tile"}">{"".join(rows)}</div>'
    )


def _number(progress: int, arrow: str) -> str:
    """Number a square for one leg of the race. The start has no number, so the next one is 1."""
    number = f"{progress}<br>" if progress else ""
    return f'<div class="number" style="width:{_GUTTER}mm">{number}{arrow}</div>'


def _start(theme: Theme, lanes: range, size: float) -> str:
    """Number the lanes, and say which to use, since a board is balanced for its first ones."""
    numbers = "".join(f'<b style="{seat_colours(lane)}">{_seat_number(lane)}</b>' for lane in lanes)
    title, width = f"{theme.phrase('start')} \u00b7 {theme.phrase('finish')}", size * len(lanes)
    return (
        f'<div class="lanes">{numbers}</div>{fitted(title, width, 8.5, 6.5)}'
        f"{fitted(theme.phrase('rule_first_lanes'), width, 9, 3.6, 'advice')}"
    )


def _square(faces: Faces, picture: str, size: float) -> str:
    """Draw a picture in its card's colour, with its card's shape if art would hide that."""
    share = 0.62 if faces.theme.board.jumps else 0.78  # arrows run down both sides
    shape = '<b class="mark"><i class="shape"></i></b>' if faces.has_art(picture) else ""
    return (
        f'<div class="square {faces.kind(picture)}" style="width:{size:g}mm;height:{size:g}mm">'
        f"{faces.picture(picture, size * share)}{shape}</div>"
    )


# Arrows are drawn in units of a hundredth of a square, down from the top of a page's lane.
_OUTER_TRACK, _TRACK_WIDTH, _MOST_TRACKS = 8, 7, 3
_TIP = 27  # how far in from the side an arrow points


def _arrows(faces: Faces, squares: range, size: float) -> str:
    """Draw the jumps over one lane: on its left for the way out, and its right for the way home."""
    theme = faces.theme
    shapes, crowns, taken = [], [], list[tuple[bool, int, range]]()
    for start, end in theme.board.jumps:
        first, last = place(theme, 0, start), place(theme, 0, end)
        is_home = first.crowned
        passed = range(min(first.square, last.square), max(first.square, last.square) + 1)
        busy = {track for side, track, other in taken if side == is_home and {*other} & {*passed}}
        track = min({*range(len(busy) + 1)} - busy)
        taken.append((is_home, track, passed))
        if {*passed}.isdisjoint(squares):
            continue
        tail, head = (100 * (squares[-1] - piece.square) + 50 for piece in (first, last))
        shapes.append(_arrow(tail, head, track, is_home=is_home, is_ladder=end > start))
        ends = [(tail, "tail")] * is_home + [(head, "head")] * (last.crowned and not is_home)
        for y, kind in (end for end in ends if 0 < end[0] < 100 * len(squares)):
            style = f"top:{y * size / 100:.1f}mm;width:{size / 4:.1f}mm"
            crowns.append(f'<i class="crowned {kind}" style="{style}">{_crown_picture(faces)}</i>')
    return (
        f'<div class="arrows" style="width:{size:g}mm;height:{len(squares) * size:g}mm">'
        f'<svg viewBox="0 0 100 {100 * len(squares)}" preserveAspectRatio="none">'
        f"{''.join(shapes)}</svg>{''.join(crowns)}</div>"
    )


def _arrow(tail: int, head: int, track: int, *, is_home: bool, is_ladder: bool) -> str:
    """It starts at a dot, runs along the side of the lane, and turns in to point at its square."""
    x = _OUTER_TRACK + _TRACK_WIDTH * (track % _MOST_TRACKS) - 2
    head += 24 if head == tail else 0  # the same square, on the other leg of the race
    bend = 10 if head > tail else -10
    line = f"M14 {tail}Q{x} {tail} {x} {tail + bend}V{head - bend}Q{x} {head} {_TIP - 10} {head}"
    ends = f'<circle cx="14" cy="{tail}" r="7"/><path d="M{_TIP + 3} {head}l-15-10v20z"/>'
    mirrored = ' transform="matrix(-1 0 0 1 100 0)"' if is_home else ""
    return (
        f'<g class="{"ladder" if is_ladder else "snake"}"{mirrored}>'
        f'<path class="halo" d="{line}"/>{ends}<path class="shaft" d="{line}"/></g>'
    )
