"""Draws boards that a forecast expects to be fair.

A board starts as one *pattern* of pictures. Each lane *shifts* that pattern some way round the list
of pictures, so no two lanes have the same picture on the same square. For some numbers of players
such a board is exactly fair, whatever the pattern. For the others, the pattern matters.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from random import Random

import numpy as np

from bedlam_rules.analysis import has_even_deck
from bedlam_rules.design.tuning.forecast import Floats, Forecast, lanes_of
from bedlam_rules.playing.batch import Numbers
from bedlam_rules.theme import Theme

# Collecting one picture twice running is dull, and quickens the game. Once a game for each seat
# counts as much against a board as seats that are all this far off a fair share.
_COST_OF_A_REPEAT = 0.03
_EXCHANGES_FOR_A_SQUARE = 3  # which is enough to jumble a board


def is_symmetric(theme: Theme, *counts: int) -> bool:
    """Tell whether every pattern is exactly fair for each of these numbers of players."""
    spaced_evenly = set(accumulate(_prime_factors(len(theme.pictures)), mul))
    return all(players in spaced_evenly and has_even_deck(theme, players) for players in counts)


def draw_lanes(theme: Theme, forecasts: Sequence[Forecast], tries: int, rng: Random) -> Numbers:
    """Start from the pictures in turn, and keep each random change that is forecast no worse.

    The result is ``[lane, square]``, with each picture given by its place in the theme's list.
    """
    pictures, length = len(theme.pictures), theme.board.length
    may_reorder = not any(is_symmetric(theme, it.players) for it in forecasts)

    def faults(pattern: Sequence[int], shifts: Sequence[int]) -> float:
        lanes = _shifted(pattern, shifts, theme.players.max)
        same_picture = lanes[0][:, None] == lanes[0]
        repeats = sum(it.follows[same_picture].sum() for it in forecasts) / len(forecasts)
        unfairness = np.square(forecast_advantages(theme, forecasts, lanes)).mean()
        return float(unfairness + (_COST_OF_A_REPEAT * repeats) ** 2)

    pattern, shifts = [square % pictures for square in range(length)], _even_shifts(pictures, rng)
    least = faults(pattern, shifts)
    for _ in range(tries):
        new_pattern, new_shifts = pattern.copy(), shifts.copy()
        if may_reorder and rng.randrange(3) == 0:
            first, second = rng.sample(range(pictures), 2)
            new_shifts[first], new_shifts[second] = shifts[second], shifts[first]
        else:
            for square in rng.sample(range(length), rng.randint(1, 2)):
                new_pattern[square] = rng.randrange(pictures)
        if has_twins(np.array(new_pattern)):
            continue
        if (found := faults(new_pattern, new_shifts)) <= least:
            pattern, shifts, least = new_pattern, new_shifts, found
    return _shifted(pattern, shifts, theme.players.max)


def with_an_exchange(lanes: Numbers, rng: Random) -> Numbers:
    """Give a copy in which two lanes, chosen at random, have exchanged the pictures of a square."""
    first, second = rng.sample(range(len(lanes)), 2)
    square, changed = rng.randrange(lanes.shape[1]), lanes.copy()
    changed[first, square], changed[second, square] = lanes[second, square], lanes[first, square]
    return changed


def jumbled(theme: Theme, rng: Random) -> Theme:
    """Give a board with no pattern, on which all that can help or hinder a seat comes up often."""
    lanes = lanes_of(theme)
    for _ in range(_EXCHANGES_FOR_A_SQUARE * lanes.size):
        changed = with_an_exchange(lanes, rng)
        if not has_twins(changed):
            lanes = changed
    return with_lanes(theme, lanes)


def has_twins(lanes: Numbers) -> bool:
    """Tell whether a lane has the same picture on two squares side by side."""
    return bool((lanes[..., 1:] == lanes[..., :-1]).any())


def forecast_advantages(theme: Theme, forecasts: Sequence[Forecast], lanes: Numbers) -> Floats:
    """Give the advantage of every seat at the first number of players, then the next, and so on."""
    board = np.eye(len(theme.pictures))[lanes]
    return np.concatenate([it.advantages(board) for it in forecasts])


def with_lanes(theme: Theme, lanes: Numbers) -> Theme:
    """Give a theme with these lanes, and all else as it was."""
    named = [[theme.pictures[picture] for picture in lane] for lane in lanes]
    jumps, most = dict(theme.board.jumps), theme.players.max  # setting lanes would drop these
    return theme.replace(board={"lanes": named, "jumps": jumps}, players={"max": most})


def _shifted(pattern: Sequence[int], shifts: Sequence[int], lanes: int) -> Numbers:
    pictures, squares = len(shifts), np.arange(len(pattern))
    # With more lanes than pictures the shifts come round again, and then start a square further on.
    head_start, shift = np.divmod(np.arange(lanes), pictures)
    unshifted = np.array(pattern)[(squares + head_start[:, None]) % len(pattern)]
    shifted: Numbers = (unshifted + np.array(shifts)[shift, None]) % pictures
    return shifted


def _even_shifts(pictures: int, rng: Random) -> list[int]:
    """Give each lane its shift, so that the first few lanes are spaced evenly round the pictures.

    Among six pictures the shifts might be 0, 3, 1, 4, 2, 5. The first two lanes are then opposite
    each other, so neither seat of a game for two can differ from the other.
    """
    shifts, gap = [0], 1
    for factor in reversed(_prime_factors(pictures)):
        shifts = [it + gap * step for it in shifts for step in rng.sample(range(factor), factor)]
        gap *= factor
    return shifts


def _prime_factors(number: int) -> list[int]:
    """Give the primes that multiply to a number, smallest first."""
    first = next((it for it in range(2, number + 1) if number % it == 0), None)
    return [] if first is None else [first, *_prime_factors(number // first)]
