"""Chooses the grids on which a deck goes to a virtual tabletop."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

Pixels: TypeAlias = tuple[int, int]

# What Tabletop Simulator takes. The last cell is the back, which it shows for a hidden card.
_FEWEST_CELLS_A_SIDE, _MOST_COLUMNS, _MOST_ROWS, _LONGEST_SIDE = 2, 10, 7, 4096
_MOST_CARDS = _MOST_COLUMNS * _MOST_ROWS - 1


class Sheet(NamedTuple):
    """Some cards in reading order, on a grid of cells of one size."""

    cards: Sequence[str]
    columns: int
    rows: int
    cell: Pixels


def plan_sheets(deck: Sequence[str], card: Pixels) -> list[Sheet]:
    """Share a deck evenly among as few sheets as will hold it. All have the same grid."""
    each = ceil(len(deck) / ceil(len(deck) / _MOST_CARDS))
    grids = [
        (columns, rows)
        for columns in range(_FEWEST_CELLS_A_SIDE, _MOST_COLUMNS + 1)
        for rows in range(_FEWEST_CELLS_A_SIDE, _MOST_ROWS + 1)
        if columns * rows > each
    ]

    def scale(grid: tuple[int, int]) -> float:
        columns, rows = grid
        return min(1, _LONGEST_SIDE // columns / card[0], _LONGEST_SIDE // rows / card[1])

    def sharpest_then_smallest(grid: tuple[int, int]) -> tuple[float, int]:
        return -scale(grid), grid[0] * grid[1]

    best = min(grids, key=sharpest_then_smallest)
    cell = round(card[0] * scale(best)), round(card[1] * scale(best))
    return [Sheet(deck[first : first + each], *best, cell) for first in range(0, len(deck), each)]
