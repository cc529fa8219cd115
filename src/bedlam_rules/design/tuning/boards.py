"""Boards for the tuner to try: one pattern of squares, with the pictures passed round the lanes.

A seat suffers when another wants its picture in the same turn, and is helped or hindered when
another collected that picture the turn before. Both happen when the pictures on two squares differ
as the two lanes do. So a pattern is promising if, given where pieces stand in real games, each
seat has as much of both as any other. That is only a guide: the boards are then tried in play.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from operator import mul
from random import Random
from typing import TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from bedlam_rules.analysis import has_even_deck
from bedlam_rules.core import far_end
from bedlam_rules.design.batch_tally import play_out, styles_of
from bedlam_rules.playing import Terms
from bedlam_rules.playing.batch import Flags, Games, Scores
from bedlam_rules.theme import Theme

_GAMES_WATCHED = 300
_RETOUCHES = 600
Floats: TypeAlias = NDArray[np.float64]


def promising_boards(terms: Terms, counts: Iterable[int], rng: Random) -> Iterator[Theme]:
    """Yield the theme of the terms again and again, each time with a new board."""
    theme, pictures, length = terms.theme, terms.theme.pictures, terms.theme.board.length
    meetings = {players: _watch(attrs.evolve(terms, players=players), rng) for players in counts}
    while True:
        shifts, lanes = _shifts(len(pictures), rng), []
        pattern = _even_pattern(meetings, shifts, length, rng)
        for lane in range(theme.players.max):
            lap, place = divmod(lane, len(pictures))  # lanes that would repeat start further on
            squares = pattern[lap % length :] + pattern[: lap % length]
            lanes.append([pictures[(it + shifts[place]) % len(pictures)] for it in squares])
        yield _with_lanes(theme, lanes)


def boards_like(theme: Theme, rng: Random) -> Iterator[Theme]:
    """Yield a board, and then boards with another picture on a square or two of its pattern."""
    yield theme
    pictures, length = theme.pictures, theme.board.length
    while True:
        turns = {
            at: rng.randrange(len(pictures)) for at in rng.sample(range(length), rng.randint(1, 2))
        }
        lanes = [
            [
                pictures[(pictures.index(it) + turns.get(at, 0)) % len(pictures)]
                for at, it in enumerate(lane)
            ]
            for lane in theme.board.lanes
        ]
        if all(a != b for a, b in pairwise(lanes[0])):
            yield _with_lanes(theme, lanes)


def _with_lanes(theme: Theme, lanes: Sequence[Sequence[str]]) -> Theme:
    jumps, most = dict(theme.board.jumps), theme.players.max  # setting lanes would drop these
    return theme.replace(board={"lanes": lanes, "jumps": jumps}, players={"max": most})


def is_symmetric(theme: Theme, players: int) -> bool:
    """Tell whether every one of these boards is exactly fair for so many players."""
    is_spaced_evenly = players in accumulate(_factors(len(theme.pictures)), mul)
    return is_spaced_evenly and has_even_deck(theme, players)


def _factors(number: int) -> list[int]:
    """Give the primes that multiply to a number, smallest first."""
    first = next((it for it in range(2, number + 1) if number % it == 0), None)
    return [] if first is None else [first, *_factors(number // first)]


def _shifts(pictures: int, rng: Random) -> list[int]:
    """Say how far each lane passes the pictures round.

    Neighbouring lanes are spaced evenly, as 0 and 3 or 1 and 4 are among six, so they are alike.
    """
    shifts, gap = [0], 1
    for factor in reversed(_factors(pictures)):
        shifts = [it + gap * step for it in shifts for step in rng.sample(range(factor), factor)]
        gap *= factor
    return shifts


class _Watched(Games):
    """Counts how often one piece is on a square while another is on one, and just after it was."""

    meetings: Floats
    _before: Floats | None = None

    def score_turn(self) -> Scores:
        squares = far_end(self.theme) - np.abs(self.rows[:2] - far_end(self.theme))
        now = np.eye(self.theme.board.length)[squares]  # two seats, by games, by squares
        for kind, then in enumerate([now, self._before]):
            if then is not None:
                self.meetings[kind] += now[0].T @ then[1] + now[1].T @ then[0]
        self._before = now
        return super().score_turn()

    def next_turn(self, going_on: Flags) -> None:
        self._before = None if self._before is None else self._before[:, going_on]
        super().next_turn(going_on)


def _watch(terms: Terms, rng: Random) -> Floats:
    games = _Watched(terms, _GAMES_WATCHED, np.random.default_rng(rng.getrandbits(64)))
    games.meetings = np.zeros((2, *[terms.theme.board.length] * 2))
    play_out(games, styles_of(terms))
    return games.meetings.reshape(2, -1) / (2 * _GAMES_WATCHED)


def _even_pattern(
    meetings: Mapping[int, Floats], shifts: Sequence[int], length: int, rng: Random
) -> list[int]:
    """Start from the pictures in turn, and keep each random change that is no less even."""
    count, weights = len(shifts), np.concatenate(list(meetings.values()))
    apart = np.subtract.outer(shifts, shifts).T % count
    # For each row of weights: how many opponents each seat has at each difference, less the mean.
    opponents = np.zeros((len(weights), count, count))
    for at, players in enumerate(meetings):
        found = np.eye(count)[apart[:players, :players]].sum(axis=1)
        opponents[2 * at : 2 * at + 2, :players] = found - found.mean(axis=0)

    def unevenness(pattern: Sequence[int]) -> float:
        often = weights @ np.eye(count)[np.subtract.outer(pattern, pattern).ravel() % count]
        repeats = often[1::2, 0]  # a picture that comes again next turn would quicken the game
        return float(
            np.square(opponents @ often[:, :, None]).sum() + 0.05 * np.square(repeats).sum()
        )

    pattern = [at % count for at in range(length)]
    best = unevenness(pattern)
    for _ in range(min(_RETOUCHES, _RETOUCHES * 3000 // length**2)):
        tried = pattern.copy()
        for at in rng.sample(range(length), rng.randint(1, 2)):
            tried[at] = rng.randrange(count)
        if all(a != b for a, b in pairwise(tried)) and (score := unevenness(tried)) <= best:
            pattern, best = tried, score
    return pattern
