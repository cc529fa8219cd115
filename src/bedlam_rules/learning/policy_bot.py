"""Brings a policy that was trained in any of the environments to real games."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from numpy.typing import ArrayLike

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.core import Phase
from bedlam_rules.hosting import Action, Event, Revealed, View
from bedlam_rules.learning.one_game import SeatAsABatch
from bedlam_rules.learning.simple import simple_encoding
from bedlam_rules.playing import Bot
from bedlam_rules.playing.batch.encoding import Observations
from bedlam_rules.theme import Theme

Policy: TypeAlias = Callable[[Observations], ArrayLike]


def as_bot(policy: Policy, *, simplified: bool = False) -> Callable[[], Bot]:
    """Give the maker of a bot that plays by a policy, for ``play``, ``simulate`` or a ``Session``.

    The ``policy`` takes a batch of observations and gives a batch of actions. Say ``simplified`` if
    it was trained under ``simplify``. In a game by itself a batch has one row; ``vector_env`` and a
    batched ``simulate`` pass many. The maker goes by the policy's name, and pickles if that does.
    """
    if not callable(policy):
        needs = "policy must be a function from a batch of observations to a batch of actions"
        raise bad_setup("policy", f"{needs}, not {quote(policy)}")
    return _PolicyBotMaker(policy, simplified)


class _PolicyBotMaker:
    def __init__(self, policy: Policy, is_simplified: bool) -> None:
        self._policy, self._is_simplified = policy, is_simplified
        self.__name__: str = getattr(policy, "__name__", type(policy).__name__)

    def __repr__(self) -> str:
        return f"as_bot({self.__name__})"

    def __call__(self) -> "_PolicyBot":
        return _PolicyBot(self, shown=())

    def from_data(self, data: dict[str, list[list[str]]]) -> "_PolicyBot":
        """Make the bot of a saved session again."""
        return _PolicyBot(self, data["shown"])

    def act_in_batches(self, observations: Observations, theme: Theme, players: int) -> ArrayLike:
        """Give an action for each observation."""
        if not self._is_simplified:
            return self._policy(observations)
        encoding = simple_encoding(theme, players)
        return encoding.actions(observations, self._policy(encoding.observe(observations)))


class _PolicyBot:
    """Turns its view into a batch of one game, asks the policy, and turns the answer back."""

    def __init__(self, maker: _PolicyBotMaker, shown: Sequence[Sequence[str]]) -> None:
        self._maker = maker
        self._shown = shown  # the hands that it last saw laid down, by seat
        self._chances_left = 1
        self._seat: SeatAsABatch | None = None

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
        is_swapping = view.phase is Phase.SWAPPING
        if view.seat is None or not (is_swapping or view.seat in view.pending_bonuses):
            return None
        if self._seat is None or self._seat.seat != view.seat:
            self._seat = SeatAsABatch(view.seat, view.players)
        seen = self._seat.observe(view, self._shown, self._chances_left if is_swapping else 0)
        numbers = self._maker.act_in_batches(seen, view.theme, view.players)
        return self._seat.action_for(view, numbers)
