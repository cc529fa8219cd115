"""Brings a policy that was trained in ``vector_env`` to real games."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.core import Outcome, Phase, push_targets
from bedlam_rules.hosting import Accept, Action, Call, ChooseBonus, Event, Revealed, View, Withdraw
from bedlam_rules.learning.encoding import (
    BatchActions,
    Observations,
    Observer,
    push_for,
    read_actions,
    trade_for,
)
from bedlam_rules.playing import Bot
from bedlam_rules.playing.batch import Counts
from bedlam_rules.theme import Theme

Policy: TypeAlias = Callable[[Observations], ArrayLike]


def as_bot(policy: Policy) -> Callable[[], Bot]:
    """Give the maker of a bot that plays by a policy, for ``play``, ``simulate`` or a ``Session``.

    The ``policy`` takes a batch of ``vector_env``'s observations and gives a batch of its actions.
    Here a batch has one row. The maker goes by the policy's name, and pickles if the policy does.
    """
    if not callable(policy):
        needs = "policy must be a function from a batch of observations to a batch of actions"
        raise bad_setup("policy", f"{needs}, not {quote(policy)}")
    return _PolicyBotMaker(policy)


class _PolicyBotMaker:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.__name__: str = getattr(policy, "__name__", type(policy).__name__)

    def __repr__(self) -> str:
        return f"as_bot({self.__name__})"

    def __call__(self) -> "_PolicyBot":
        return _PolicyBot(self._policy, shown=())

    def from_data(self, data: dict[str, list[list[str]]]) -> "_PolicyBot":
        """Make the bot of a saved session again."""
        return _PolicyBot(self._policy, data["shown"])


class _PolicyBot:
    """Turns its view into a batch of one game, asks the policy, and turns the answer back."""

    def __init__(self, policy: Policy, shown: Sequence[Sequence[str]]) -> None:
        self._policy = policy
        self._shown = shown  # the hands that it last saw laid down, by seat
        self._chances_left = 1

    def to_data(self) -> dict[str, list[list[str]]]:
        """Give its memory, for a saved session."""
        return {"shown": [list(hand) for hand in self._shown]}

    def on_chance(self, left: int) -> None:
        """Hear how many chances are left in this turn, counting the one that comes next."""
        self._chances_left = left

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act."""
        for event in events:
            if isinstance(event, Revealed):
                self._shown = event.hands
        if view.phase is not Phase.SWAPPING:  # the hands are on show, even to a bot that just sat
            self._shown = [hand or () for hand in view.hands]
        if view.seat is None:
            return None
        seen = _OneGame(view, view.seat)
        if view.phase is Phase.SWAPPING:
            return seen.trade(self._ask(seen, self._chances_left))
        if view.seat in view.pending_bonuses:
            return seen.choose_bonus(self._ask(seen, 0))
        return None

    def _ask(self, seen: "_OneGame", chances_left: int) -> BatchActions:
        actions = self._policy(seen.observe(self._shown, chances_left))
        return read_actions(actions, seen.view.theme, seen.view.players, games=1)


class _OneGame:
    """A seat's view as a batch of one game, with the seats counted on from its own."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self._seat = view, seat
        self._seats = [(seat + places) % view.players for places in range(view.players)]
        self._hand = _counts(view.theme, [view.own_hand])[0]
        self._calls: Counts = self._by_seat([size or 0 for size in view.calls]).astype(np.int8)

    def observe(self, shown: Sequence[Sequence[str]], chances_left: int) -> Observations:
        view, theme, own_call = self.view, self.view.theme, self.view.own_call
        # Not pending_bonuses, which depends on who happens to have chosen first.
        has_bonus = [score.outcome is Outcome.BONUS for score in view.scores]
        observer = Observer(theme, view.players, games=1)
        observer.see_position(
            squares=_counts(theme, [[view.pieces[seat].picture] for seat in self._seats]),
            shown=_counts(theme, [shown[seat] if shown else () for seat in self._seats]),
            progress=self._by_seat([piece.progress for piece in view.pieces]),
            has_bonus=self._by_seat(has_bonus or [False] * view.players),
            lane=np.array([view.own_piece.lane]),
            turn=np.array([view.turn]),
        )
        return observer.observe(
            hand=self._hand,
            own_call=_counts(theme, [own_call.cards if own_call else ()]),
            calls=self._calls,
            chances_left=chances_left,
        )

    def trade(self, batch_actions: BatchActions) -> Action | None:
        theme = self.view.theme
        chosen, counts = trade_for(batch_actions, theme, self._hand, self._calls)
        cards = [theme.cards[kind] for kind in np.repeat(range(len(counts)), counts[:, 0])]
        if not cards:
            return Withdraw() if self.view.own_call else None
        caller = self._seat_of(chosen)
        return Call(cards) if caller is None else Accept(caller, cards)

    def choose_bonus(self, batch_actions: BatchActions) -> Action:
        targets = push_targets(self.view.theme, self.view.pieces, self._seat)
        pushable = self._by_seat([seat in targets for seat in range(self.view.players)])
        return ChooseBonus(self._seat_of(push_for(batch_actions, pushable)))

    def _by_seat(self, values: Sequence[int]) -> NDArray[Any]:
        return np.array([[values[seat]] for seat in self._seats])

    def _seat_of(self, choice: Counts) -> int | None:
        return self._seats[choice.argmax()] if choice.any() else None


def _counts(theme: Theme, piles: Iterable[Sequence[str]]) -> Counts:
    """Count each pile's cards by kind, for a batch of one game."""
    kinds = theme.cards
    return np.array([list(map(pile.count, kinds)) for pile in piles], np.int8)[:, :, None]
