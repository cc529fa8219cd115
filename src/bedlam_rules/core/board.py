"""Pieces: where they stand, how they move (clause 4), and who has won (clause 6)."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import attrs

from bedlam_rules.base import LARGEST_NUMBER, bad_setup, check_number, quote
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import check_theme_type


@attrs.frozen
class Piece:
    """A seat's piece. ``progress`` counts the squares travelled, up the lane and back."""

    lane: int
    progress: int
    square: int
    picture: str
    crowned: bool


class MoveCause(Enum):
    """A rule of the board that changed where a move ended."""

    HALTED = auto()  # 4.2
    TOO_FAR = auto()  # 7.5
    BOUNCED = auto()  # 7.5
    KEPT_CROWN = auto()  # 4.4
    AT_START = auto()  # 4.4
    JUMPED = auto()  # 7.6


class Route(NamedTuple):
    """One move: where the piece lands, where it ends after any jump, and the rules that applied."""

    landed: Piece
    end: Piece
    causes: Sequence[MoveCause]

    @property
    def jumped(self) -> bool:
        return MoveCause.JUMPED in self.causes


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
    _check_piece(check_theme_type(theme), piece)
    steps = check_number("steps", steps, -LARGEST_NUMBER, LARGEST_NUMBER)
    return route(theme, piece, steps).end


def _check_piece(theme: Theme, piece: object) -> None:
    if not isinstance(piece, Piece):
        raise bad_setup("piece", f"piece must be a Piece, not {quote(piece)}; see state.pieces")
    on_this_board = f" of a piece in {theme.name}"
    check_number("lane", piece.lane, 0, len(theme.board.lanes) - 1, on_this_board)
    check_number("progress", piece.progress, 0, LARGEST_NUMBER, on_this_board)
    if piece.picture not in theme.pictures:
        stands = f"the piece stands on {quote(piece.picture)}"
        raise bad_setup("piece", f"{stands}, which is not a picture of {theme.name}")


def route(theme: Theme, piece: Piece, steps: int) -> Route:
    """Work out one move, stage by stage in the order of 7.5."""
    rules, causes = theme.rules, list[MoveCause]()
    progress = piece.progress + steps  # 4.3
    if not rules.carry_over and not piece.crowned and progress > far_end(theme):  # 4.2
        progress = far_end(theme)
        causes.append(MoveCause.HALTED)
    if rules.overshoot != "wins" and progress > finish(theme):  # 7.5
        if rules.overshoot == "bounces" and piece.progress != finish(theme):
            progress = 2 * finish(theme) - progress
            causes.append(MoveCause.BOUNCED)
        else:
            progress = piece.progress
            causes.append(MoveCause.TOO_FAR)
    if rules.keep_crown and piece.crowned and progress < far_end(theme):  # 4.4
        progress = far_end(theme)
        causes.append(MoveCause.KEPT_CROWN)
    if progress < 0:  # 4.4
        progress = 0
        causes.append(MoveCause.AT_START)
    progress = min(progress, LARGEST_NUMBER)  # 7.8
    if progress == piece.progress:
        return Route(piece, piece, causes)
    landed = place(theme, piece.lane, progress)
    for start, end in theme.board.jumps:
        if start == progress:  # 7.6
            return Route(landed, place(theme, piece.lane, end), [*causes, MoveCause.JUMPED])
    return Route(landed, landed, causes)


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
