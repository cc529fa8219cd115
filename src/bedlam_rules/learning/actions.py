"""What a learner's numbers mean, in ``vector_env`` and through ``as_bot``.

An action is a count for each kind of card, and then a seat, counted on from the learner's.
Every action in the space means something legal, so a policy needs no mask.
"""

from typing import NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.playing.batch import Counts, Flags, may_give, ones_where, total
from bedlam_rules.theme import Theme


class Wishes(NamedTuple):
    """Checked actions, as the batches lay them out."""

    cards: Counts
    other: Counts
    """The seat that each names, as a choice among the seats; none if it names the learner's own."""


def action_space(theme: Theme, players: int) -> spaces.MultiDiscrete:
    """Give the space of one game's actions."""
    return spaces.MultiDiscrete([theme.deck.hand + 1] * len(theme.cards) + [players])


def read_actions(actions: ArrayLike, theme: Theme, players: int, games: int) -> Wishes:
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
    return Wishes(by_column[:kinds].astype(np.int8), other)


def trade_for(wishes: Wishes, theme: Theme, hand: Counts, calls: Counts) -> tuple[Counts, Counts]:
    """Give the caller whom the learner accepts, if any, and its cards. No cards withdraw a call."""
    cards = np.minimum(wishes.cards, hand)
    cards *= ones_where(may_give(theme, cards))
    is_calling_that_many = (calls == total(cards)) & (calls > 0)
    return wishes.other * ones_where(is_calling_that_many), cards


def push_for(wishes: Wishes, pushable: Flags) -> Counts:
    """Give the seat that the learner pushes with a bonus. With none, it moves forward."""
    return wishes.other * ones_where(pushable)
