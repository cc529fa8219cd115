"""What a policy observes, and what its numbers mean. Every environment and ``as_bot`` use this."""

from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.core import finish
from bedlam_rules.playing.batch.arrays import Counts, Flags, Numbers, ones_where, total
from bedlam_rules.playing.batch.games import may_give
from bedlam_rules.theme import Theme


class BatchActions(NamedTuple):
    """Checked actions, as the batches lay them out."""

    cards: Counts
    other: Counts
    """The seat that each names, as a choice among the seats; none if it names the learner's own."""


def read_actions(actions: ArrayLike, theme: Theme, players: int, games: int) -> BatchActions:
    """Check a batch of actions, and refuse it whole if any is outside the space."""
    kinds = len(theme.cards)
    needs = (
        f"actions must be whole numbers in the shape {(games, kinds + 1)}: a row for each game, "
        f"with a count for each of the {kinds} kinds of card and then a seat"
    )
    try:
        array = np.asarray(actions)
    except ValueError:
        raise bad_setup("actions", f"{needs}; these have rows of unequal length") from None
    if array.shape != (games, kinds + 1):
        raise bad_setup("actions", f"{needs}; these have the shape {array.shape}")
    if array.dtype.kind not in "iu":
        raise bad_setup("actions", f"{needs}; these are of the type {array.dtype}")

    most = np.array([theme.deck.hand] * kinds + [players - 1])
    by_column = np.ascontiguousarray(array.T)
    if by_column.min() < 0 or (by_column.max(axis=1) > most).any():
        game, column = np.argwhere((array < 0) | (array > most))[0]
        what = "the seat" if column == kinds else f"the count of {quote(theme.cards[column])}"
        found = f"actions[{game}, {column}] is {array[game, column]}"
        raise bad_setup("actions", f"{found}, but {what} must be from 0 to {most[column]}")

    other = ones_where(by_column[kinds] == np.arange(players)[:, None])
    other[0] = 0
    return BatchActions(by_column[:kinds].astype(np.int8), other)


def trade_for(
    batch_actions: BatchActions, theme: Theme, hand: Counts, calls: Counts
) -> tuple[Counts, Counts]:
    """Give the caller whom the learner accepts, if any, and its cards. No cards withdraw a call."""
    cards = np.minimum(batch_actions.cards, hand)
    cards *= ones_where(may_give(theme, cards))
    is_calling_that_many = (calls == total(cards)) & (calls > 0)
    return batch_actions.other * ones_where(is_calling_that_many), cards


def push_for(batch_actions: BatchActions, pushable: Flags) -> Counts:
    """Give the seat that the learner pushes with a bonus. With none, it moves forward."""
    return batch_actions.other * ones_where(pushable)


Observations: TypeAlias = NDArray[np.float32]

_LAST_TURN_COUNTED = 1000  # a space needs bounds, and a game with no turn limit has none


class Observer:
    """Makes observations from arrays that are laid out as the batches have them.

    It does so for the first few ``seats`` of every game, and counts the others on from each. Most
    of an observation changes only when the pieces move, so that part is written then and kept.
    """

    def __init__(self, theme: Theme, players: int, games: int, seats: int = 1) -> None:
        self._theme, self._columns = theme, columns_of(theme, players)
        # Every part is a small whole number, and a small type is quicker to write and to copy.
        self._kept = np.zeros((seats, games, self._columns["chances_left"].stop), np.int16)

    def see_position(
        self,
        *,
        squares: Counts,
        shown: Counts,
        progress: Numbers,
        has_bonus: Flags,
        lanes: Numbers,
        turn: Numbers,
    ) -> None:
        """Take in all that no trade can change. None of it is secret."""
        first, progress = self._kept[0], np.minimum(progress, most_progress(self._theme))
        by_seat: dict[str, NDArray[Any]] = {
            "squares": squares,
            "shown": shown,
            "progress": progress,
            "has_bonus": has_bonus,
        }
        for part, values in by_seat.items():
            self._write(first, part, values)
            columns = self._columns[part]
            for seat, kept in enumerate(self._kept[1:], 1):
                places = seat * values[0, ..., 0].size
                kept[:, columns] = np.roll(first[:, columns], -places, axis=1)
        for seat, kept in enumerate(self._kept):
            self._write(kept, "lane", lanes[seat])
            self._write(kept, "turn", np.minimum(turn, last_turn(self._theme)))

    def observe(
        self,
        *,
        hand: Counts,
        own_call: Counts,
        calls: Counts,
        chances_left: int,
        of: Numbers | None = None,
    ) -> Observations:
        """Give new observations, of the position last seen and the trading as it is now.

        They are the first seat's in every game, or else those ``of`` each ``seat * games + game``.
        """
        every_row = self._kept.reshape(-1, self._kept.shape[-1])
        rows = self._kept[0] if of is None else every_row.take(of, axis=0)
        self._write(rows, "hand", hand)
        self._write(rows, "own_call", own_call)
        self._write(rows, "calls", calls)
        rows[:, self._columns["chances_left"]] = chances_left
        return rows.astype(np.float32)

    def _write(self, rows: NDArray[np.int16], part: str, values: NDArray[Any]) -> None:
        rows[:, self._columns[part]] = values.reshape(-1, len(rows)).T


def columns_of(theme: Theme, players: int) -> dict[str, slice]:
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


def most_progress(theme: Theme) -> int:
    """Progress past the finish can break a tie, so some is shown."""
    return 2 * finish(theme)


def last_turn(theme: Theme) -> int:
    return theme.rules.turn_limit or _LAST_TURN_COUNTED
