"""Pieces: where they stand, how they move (clause 4), and who has won (clause 6)."""

from collections.abc import Sequence

import attrs

from bedlam_rules.core.theme.values import Theme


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
    """Make one move: forward for positive ``steps``, back for negative (4.3)."""
    progress = max(piece.progress + steps, 0)  # 4.4
    if piece.crowned and theme.rules.keep_crown:
        progress = max(progress, far_end(theme))  # 4.4
    if not piece.crowned and not theme.rules.carry_over:
        progress = min(progress, far_end(theme))  # 4.2
    return piece if progress == piece.progress else place(theme, piece.lane, progress)


def find_winners(theme: Theme, pieces: Sequence[Piece], turn: int) -> tuple[int, ...]:
    """Judge a turn whose moves and bonuses are all made (6.2)."""
    best = max(piece.progress for piece in pieces)
    if best >= finish(theme):  # 6.1
        needed = finish(theme) if theme.rules.ties == "shared" else best  # 6.3
    elif turn == theme.rules.turn_limit:  # 6.5
        needed = best
    else:
        return ()
    return tuple(seat for seat, piece in enumerate(pieces) if piece.progress >= needed)
