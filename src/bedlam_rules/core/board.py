"""Pieces: where they stand, how they move (clause 4), and who has won (clause 6)."""

from collections.abc import Sequence

import attrs

from bedlam_rules.core.arguments import LARGEST_NUMBER, bad_setup, check_number
from bedlam_rules.core.text import quote
from bedlam_rules.core.theme.theme import Theme, check_theme_type


@attrs.frozen
class Piece:
    """A seat's piece. ``progress`` counts the squares travelled, up the lane and back."""

    lane: int
    progress: int
    square: int
    picture: str
    crowned: bool


def far_end(theme: Theme) -> int:
    """The progress at which a piece is crowned and turns for home."""
    return theme.board.length - 1


def finish(theme: Theme) -> int:
    """The progress at which a piece is home."""
    return 2 * far_end(theme)


def place(theme: Theme, lane: int, progress: int) -> Piece:
    """Stand a piece on the square that its progress brings it to."""
    crowned = progress >= far_end(theme)  # 4.1
    square = max(finish(theme) - progress, 0) if crowned else progress
    return Piece(lane, progress, square, theme.board.lanes[lane][square], crowned)


def move_piece(theme: Theme, piece: Piece, steps: int) -> Piece:
    """Give the piece where one move would leave it. Negative ``steps`` go back.

    The move obeys the ends of the board and takes any jump (4, 7.5, 7.6).
    """
    if not isinstance(piece, Piece):
        raise bad_setup("piece", f"piece must be a Piece, not {quote(piece)}; see state.pieces")
    steps = check_number("steps", steps, -LARGEST_NUMBER, LARGEST_NUMBER)
    return route(check_theme_type(theme), piece, steps)[-1]


def route(theme: Theme, piece: Piece, steps: int) -> tuple[Piece, ...]:
    """Give a piece before a move, then where the move ends and any jump, if it goes anywhere."""
    rules, progress = theme.rules, piece.progress + steps  # 4.3
    if not piece.crowned and not rules.carry_over:
        progress = min(progress, far_end(theme))  # 4.2
    if rules.overshoot != "wins" and progress > finish(theme):  # 7.5
        bounces = rules.overshoot == "bounces" and piece.progress != finish(theme)
        progress = 2 * finish(theme) - progress if bounces else piece.progress
    progress = max(progress, far_end(theme) if piece.crowned and rules.keep_crown else 0)  # 4.4
    progress = min(progress, LARGEST_NUMBER)  # 7.8
    if progress == piece.progress:
        return (piece,)
    landed = place(theme, piece.lane, progress)
    for start, end in theme.board.jumps:
        if start == progress:
            return piece, landed, place(theme, piece.lane, end)  # 7.6
    return piece, landed


def find_winners(theme: Theme, progress: Sequence[int], turn: int) -> tuple[int, ...]:
    """Judge a turn whose moves and bonuses are all made (6.2)."""
    best = max(progress)
    playing_on = theme.rules.ties == "play_on" and progress.count(best) > 1  # 7.8
    if best >= finish(theme) and not playing_on:  # 6.1
        needed = finish(theme) if theme.rules.ties == "shared" else best  # 6.3
    elif turn == theme.rules.turn_limit:  # 6.5
        needed = best
    else:
        return ()
    return tuple(seat for seat, reached in enumerate(progress) if reached >= needed)
