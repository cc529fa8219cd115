"""What a learner's numbers mean, and what it observes, in ``vector_env`` and through ``as_bot``."""

from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from bedlam_rules.base import bad_setup, check_number, quote
from bedlam_rules.core import Level, finish
from bedlam_rules.playing.batch import Counts, Flags, Numbers, may_give, ones_where, total
from bedlam_rules.playing.bot_game import GameSetup, check_setup
from bedlam_rules.playing.bots import Bots
from bedlam_rules.playing.saves import MOST_CHANCES
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files.loading import load_theme


def terms_for_learning(
    theme: Theme | str, players: int, level: Level | str, bots: Bots, chances: int | None
) -> GameSetup:
    """Check the setup of a game. A theme may be given by name, and a learner needs a chance."""
    if isinstance(theme, str):
        theme = load_theme(theme)
    if chances is not None:
        chances = check_number("chances", chances, 1, MOST_CHANCES)
    return check_setup(theme, players, level, bots, chances)


class BatchActions(NamedTuple):
    """Checked actions, as the batches lay them out."""

    cards: Counts
    other: Counts
    """The seat that each names, as a choice among the seats; none if it names the learner's own."""


def action_space(theme: Theme, players: int) -> spaces.MultiDiscrete:
    """Give the space of one game's actions."""
    return spaces.MultiDiscrete([theme.deck.hand + 1] * len(theme.cards) + [players])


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
    if (by_column.min(axis=1) < 0).any() or (by_column.max(axis=1) > most).any():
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


def observation_space(setup: GameSetup) -> spaces.Box:
    """Give the space of one game's observations."""
    theme, columns = setup.theme, _columns(setup.theme, setup.players)
    most = {
        "hand": theme.deck.hand,
        "own_call": theme.deck.hand,
        "squares": 1,
        "shown": theme.deck.hand,
        "progress": _most_progress(theme),
        "calls": theme.deck.hand,
        "has_bonus": 1,
        "lane": setup.players - 1,
        "turn": _last_turn(theme),
        "chances_left": setup.chances,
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
