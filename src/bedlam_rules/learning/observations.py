"""What a learner observes in ``vector_env`` and through ``as_bot``.

Trained policies depend on the layout, so it never changes. ``docs/agents.md`` tabulates it.
"""

from math import prod
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from bedlam_rules.core import finish
from bedlam_rules.playing import Terms
from bedlam_rules.playing.batch import Counts, Flags, Numbers
from bedlam_rules.theme import Theme

Observations: TypeAlias = NDArray[np.float32]

_LAST_TURN_COUNTED = 1000  # a space needs bounds, and a game with no turn limit has none


class Observer:
    """Makes the observations of a batch of games, a row for each.

    It is given arrays as the batches lay them out, with seats counted on from the learner's. Most
    of an observation changes only when the pieces move, so that part is written then and kept.
    """

    def __init__(self, theme: Theme, players: int, games: int) -> None:
        self._theme, self._columns = theme, _columns(theme, players)
        # Every part is a small whole number, and a small type is quicker to write and to copy.
        self._kept = np.zeros((games, self._columns["chances_left"].stop), np.int16)

    def see_position(
        self,
        *,
        squares: Counts,
        shown: Counts,
        progress: Numbers,
        has_bonus: Flags,
        lane: Numbers,
        turn: Numbers,
    ) -> None:
        """Take in all that no trade can change."""
        self._write("squares", squares)
        self._write("shown", shown)
        self._write("progress", np.minimum(progress, _most_progress(self._theme)))
        self._write("has_bonus", has_bonus)
        self._write("lane", lane)
        self._write("turn", np.minimum(turn, _last_turn(self._theme)))

    def observe(
        self, *, hand: Counts, own_call: Counts, calls: Counts, chances_left: int
    ) -> Observations:
        """Give new observations, of the position last seen and the trading as it is now."""
        self._write("hand", hand)
        self._write("own_call", own_call)
        self._write("calls", calls)
        self._kept[:, self._columns["chances_left"]] = chances_left
        return self._kept.astype(np.float32)

    def _write(self, part: str, values: NDArray[Any]) -> None:
        self._kept[:, self._columns[part]] = values.reshape(-1, len(self._kept)).T


def observation_space(terms: Terms) -> spaces.Box:
    """Give the space of one game's observations."""
    theme, columns = terms.theme, _columns(terms.theme, terms.players)
    most = {
        "hand": theme.deck.hand,
        "own_call": theme.deck.hand,
        "squares": 1,
        "shown": theme.deck.hand,
        "progress": _most_progress(theme),
        "calls": theme.deck.hand,
        "has_bonus": 1,
        "lane": terms.players - 1,
        "turn": _last_turn(theme),
        "chances_left": terms.chances,
    }
    high = np.zeros(columns["chances_left"].stop, np.float32)
    for part, where in columns.items():
        high[where] = most[part]
    return spaces.Box(np.zeros_like(high), high, dtype=np.float32)


def _columns(theme: Theme, players: int) -> dict[str, slice]:
    """Give the columns that each part of an observation takes."""
    kinds = len(theme.cards)
    shapes = {
        "hand": [kinds],
        "own_call": [kinds],
        "squares": [players, kinds],
        "shown": [players, kinds],
        "progress": [players],
        "calls": [players],
        "has_bonus": [players],
        "lane": [1],
        "turn": [1],
        "chances_left": [1],
    }
    columns, start = {}, 0
    for part, shape in shapes.items():
        columns[part] = slice(start, start + prod(shape))
        start += prod(shape)
    return columns


def _most_progress(theme: Theme) -> int:
    """Progress past the finish can break a tie, so some is shown."""
    return 2 * finish(theme)


def _last_turn(theme: Theme) -> int:
    return theme.rules.turn_limit or _LAST_TURN_COUNTED
