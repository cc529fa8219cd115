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
    """Draw a number from 0 up to each limit, not including it; 0 for a limit of 0.

    Sixteen random bits are scaled for each, which is fair to one part in 4,000 for a hand's cards.
    """
    bits = rng.bit_generator.random_raw(len(limits) // 4 + 1).view(np.uint16)[: len(limits)]
    scaled = limits.view(np.uint8).astype(np.uint32)
    scaled *= bits
    scaled >>= 16
    return scaled.astype(np.int8)


def draw(weights: Counts, rng: np.random.Generator) -> Counts:
    """Choose one row in each game, by weight; none where all the weights are 0."""
    so_far = np.empty((len(weights) + 1, weights.shape[1]), np.int8)
    so_far[0] = 0
    for row, before, after in zip(weights, so_far, so_far[1:], strict=False):
        np.add(before, row, after)  # np.cumsum is many times slower along this axis
    past = so_far > below(so_far[-1], rng)
    return ones_where(past[1:] ^ past[:-1])


def take(pile: Counts, count: Counts, rng: np.random.Generator) -> Counts:
    """Take so many cards of each pile at random, or all of it if it has no more."""
    whole = ones_where(count >= total(pile))
    left, wanted = pile - pile * whole, count - count * whole
    for taken in range(wanted.max()):
        if np.count_nonzero(drawing := wanted > taken) > len(wanted) // 8:
            left -= draw(left, rng) * ones_where(drawing)
        else:  # so few games are still drawing that picking them out is quicker
            games = np.flatnonzero(drawing)
            left[:, games] -= draw(left[:, games], rng)
    return pile - left


def look_up(rule: Callable[[int, int], Sequence[int]], first: Numbers, second: Numbers) -> Numbers:
    """Apply a rule of the core to each pair of numbers, asking it once for each distinct pair.

    The answers are along the first axis.
    """
    least, span = second.min(), np.ptp(second) + 1
    codes = first * span + (second - least)  # one number for each pair
    distinct, places = _distinct(codes)
    answers = [rule(int(code // span), int(code % span + least)) for code in distinct]
    return np.take(np.array(answers, np.int64).T, places, axis=1)


def _distinct(codes: Numbers) -> tuple[Numbers, Numbers]:
    """Give the distinct numbers, none of them negative, and each number's place among those."""
    if codes.max() > codes.size:
        distinct, places = np.unique(codes, return_inverse=True)
        return distinct, places.reshape(codes.shape)
    is_present = np.bincount(codes.ravel()) > 0  # small numbers are quicker to count than to sort
    return np.flatnonzero(is_present), (np.cumsum(is_present) - 1)[codes]
