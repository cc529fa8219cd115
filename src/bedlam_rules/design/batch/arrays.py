"""Choosing, selecting and looking up, for every game at once."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = NDArray[np.int8]
Numbers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]


def ones_where(flags: Flags) -> Counts:
    """Give 1 for true and 0 for false, with no copy."""
    return flags.view(np.int8)


def total(counts: Counts) -> Counts:
    """Add up the first axis."""
    return cast(Counts, np.add.reduce(counts, axis=0, dtype=np.int8))


def select(by_seat: Counts, seat: Counts) -> Counts:
    """Give each game's entries for its chosen seat; zeros if it has chosen none."""
    return total(by_seat * seat[:, None, :])


def below(limits: Counts, rng: np.random.Generator) -> Counts:
    """Draw a number from 0 up to each limit, not including it; 0 for a limit of 0."""
    return (rng.random(limits.shape, np.float32) * limits).astype(np.int8)


def draw(weights: Counts, rng: np.random.Generator) -> Counts:
    """Choose one row in each game, by weight; none where all the weights are 0."""
    so_far = weights.copy()
    for row in range(1, len(so_far)):  # np.cumsum is ten times slower along this axis
        so_far[row] += so_far[row - 1]
    past = ones_where(so_far > below(so_far[-1], rng))
    chosen = past.copy()
    chosen[1:] -= past[:-1]
    return chosen


def take(pile: Counts, count: Counts, rng: np.random.Generator) -> Counts:
    """Take so many cards of each pile at random, or all of it if it has no more."""
    whole = ones_where(count >= total(pile))
    left, wanted = pile - pile * whole, count - count * whole
    for taken in range(wanted.max()):
        left -= draw(left, rng) * ones_where(wanted > taken)
    return pile - left


def look_up(rule: Callable[[int, int], Sequence[int]], first: Numbers, second: Numbers) -> Numbers:
    """Apply a rule of the core to each pair of numbers, asking it once for each distinct pair.

    The answers are along the first axis.
    """
    least, span = second.min(), np.ptp(second) + 1
    pairs, places = np.unique(first * span + (second - least), return_inverse=True)
    table = np.array([rule(int(it // span), int(it % span + least)) for it in pairs], np.int64)
    return table.T[:, places.reshape(first.shape)]
