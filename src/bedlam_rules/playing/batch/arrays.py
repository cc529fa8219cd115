"""Choosing, selecting and looking up, for every game at once."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = NDArray[np.int8]
Numbers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

_FEW = 8  # when only one game in so many has work to do, picking those out is quicker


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
    scaled = np.multiply(limits, bits, dtype=np.int32)
    scaled >>= 16
    return cast(Counts, scaled.astype(np.int8))


def draw(weights: Counts, rng: np.random.Generator) -> Counts:
    """Choose one row in each game, by weight; none where all the weights are 0."""
    so_far = _running_totals(weights)
    is_past = so_far > below(so_far[-1], rng)
    return ones_where(is_past[1:] ^ is_past[:-1])


def take(pile: Counts, count: Counts, rng: np.random.Generator) -> Counts:
    """Take so many cards of each pile at random, or all of it if it has no more."""
    wanted = count * ones_where(count < total(pile))  # none is drawn from a pile that all goes
    if not wanted.any():
        return pile * ones_where(count > 0)
    # Taking a card lowers the running totals from its kind on, so they are summed only once.
    so_far = _running_totals(pile * ones_where((wanted > 0) | (count == 0)))
    for taken in range(wanted.max()):
        is_drawing = wanted > taken
        if np.count_nonzero(is_drawing) > len(wanted) // _FEW:
            so_far -= ones_where((so_far > below(so_far[-1], rng)) & is_drawing)
        else:
            games = np.flatnonzero(is_drawing)
            theirs = np.take(so_far, games, axis=1)
            so_far[:, games] = theirs - ones_where(theirs > below(theirs[-1], rng))
    left: Counts = so_far[1:] - so_far[:-1]
    return pile - left


def _running_totals(counts: Counts) -> Counts:
    """Give a row of zeros, and then the sums of the first row, the first two, and so on."""
    so_far = np.zeros((len(counts) + 1, counts.shape[1]), np.int8)
    before = so_far[0]
    for row, after in zip(counts, so_far[1:], strict=True):
        before = np.add(before, row, after)  # np.cumsum is many times slower along this axis
    return so_far


class CoreRule:
    """A function of two numbers that asks the core, put to work on arrays.

    The core is asked once for each distinct pair, however many games have it.
    """

    def __init__(self, ask: Callable[[int, int], Sequence[int]]) -> None:
        self._ask = ask
        self._answers: dict[tuple[int, int], Sequence[int]] = {}

    def apply(self, first: Numbers, second: Numbers) -> Numbers:
        """Give the parts of the answers along the first axis. ``first`` is never negative."""
        least, span = second.min(), np.ptp(second) + 1
        codes, places = _distinct(first * span + (second - least))  # a code stands for a pair
        pairs = list(zip((codes // span).tolist(), (codes % span + least).tolist(), strict=True))
        for pair in pairs:
            if pair not in self._answers:
                self._answers[pair] = self._ask(*pair)
        answers = np.array([self._answers[pair] for pair in pairs], np.int64)
        return np.take(answers.T, places, axis=1)


def _distinct(codes: Numbers) -> tuple[Numbers, Numbers]:
    """Give the distinct numbers, none of them negative, and each number's place among those."""
    if codes.max() > codes.size:
        distinct, places = np.unique(codes, return_inverse=True)
        return distinct, places.reshape(codes.shape)
    is_present = np.bincount(codes.ravel()) > 0  # small numbers are quicker to count than to sort
    return np.flatnonzero(is_present), (np.cumsum(is_present) - 1)[codes]
