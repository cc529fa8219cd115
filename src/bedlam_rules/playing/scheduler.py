"""Who acts next, and what each bot is told. Sessions and bot games both run on this.

The timer is a number of rounds. In each, every seat gets one chance to act, in a newly shuffled
order.
"""

from collections.abc import Callable, Collection
from hashlib import sha256
from random import Random
from typing import TypeAlias

import attrs

from bedlam_rules.base import RuleError, bad_setup, quote
from bedlam_rules.core import State, withdraw
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Action,
    Event,
    NextTurn,
    Sender,
    TurnStarted,
    step,
    view,
)
from bedlam_rules.playing.bots import Bot, BotMaker

_BITS_FOR_A_CHANCE = 16


@attrs.frozen
class Step:
    """One action that was taken, its events, and the state after it. It is the host's to keep."""

    sender: Sender
    action: Action
    events: tuple[Event, ...]
    state: State


Taken: TypeAlias = tuple[Sender, Action, tuple[Event, ...], State]
"""The parts of a ``Step``, which are quicker to keep than one."""


@attrs.define
class Seated:
    """A bot in its seat. ``who`` is how to refer to it if it fails."""

    name: str
    who: str
    bot: Bot
    on_chance: Callable[[int], object] | None
    rng: Random
    key: int  # a secret number of this seat's own
    told: int  # how many of the events it has been given


class Scheduler:
    """A game's state and its bots. If ``log`` is a list, each step is added to it."""

    def __init__(self, state: State, seed: int, chances: int, log: list[Taken] | None) -> None:
        self.state, self.seed, self.chances, self.log = state, seed, chances, log
        self.bots: dict[int, Seated] = {}
        self.order_rng = Random(f"{seed}:order:{state.turn}")
        self.events: list[Event] = []

    def seat_bot(self, seat: int, make: BotMaker, name: str, where: str = "") -> None:
        """Give a seat to a new bot. ``name`` and ``where`` are for blaming it if it fails."""
        who = f"the bot {quote(name)} in seat {seat}{where}"
        try:
            bot = make()
        except Exception as error:
            error.add_note(f"This was raised in making {who}.")
            raise
        if not hasattr(bot, "act"):
            raise bad_setup("bots", f"{who} has no act method: its maker gave {quote(bot)}")
        rng = Random(f"{self.seed}:seat:{seat}:{self.state.turn}")
        key = int.from_bytes(sha256(f"{self.seed}:seat:{seat}".encode()).digest()[:16])
        on_chance = getattr(bot, "on_chance", None)
        self.bots[seat] = Seated(name, who, bot, on_chance, rng, key, len(self.events))

    def turn_order(self) -> list[tuple[int, int]]:
        """Give this turn's chances in order: each is a seat, and how many chances it has left."""
        draw, seats = self.order_rng.random, range(self.state.players)
        rounds = range(self.chances, 0, -1)
        return [(seat, left) for left in rounds for seat in sorted(seats, key=lambda _: draw())]

    def reseed_order(self) -> None:
        """Have this turn's order depend only on the seed and the turn."""
        self.order_rng.seed(f"{self.seed}:order:{self.state.turn}")

    def reseed_bot(self, seat: int, left: int) -> None:
        """Have a bot's draws at one chance depend on nothing that it drew before."""
        seated = self.bots[seat]
        seated.rng.seed(seated.key + (self.state.turn << _BITS_FOR_A_CHANCE) + left)

    def give_chance(
        self, seat: int, left: int, default: Action | None = None, *, reserved: Collection[int] = ()
    ) -> None:
        """Let a seat's bot act. If it passes, take the ``default``.

        The calls of the ``reserved`` seats are left out of its view, and it cannot accept them.
        """
        seated, shown = self.bots[seat], self.state
        for caller in reserved:
            shown = withdraw(shown, caller)
        news, seated.told = self.events[seated.told :], len(self.events)
        try:
            if seated.on_chance:
                seated.on_chance(left)
            action = seated.bot.act(view(shown, seat), news, seated.rng) or default
        except Exception as error:
            error.add_note(f"This was raised by {seated.who}.")
            raise
        if reserved and isinstance(action, Accept) and action.caller in reserved:
            return  # it learnt of the call from the events, which is no fault
        if action:
            try:
                self.take(seat, action)
            except RuleError as error:
                raise RuleError(error.code, f"{seated.who} broke a rule: {error}") from None

    def take(self, sender: Sender, action: Action) -> None:
        """Put an action through ``step``."""
        self.state, events = step(self.state, sender, action)
        self.events += events
        if self.log is not None:
            self.log.append((sender, action, events, self.state))

    def start_next_turn(self, seed: int | None = None) -> None:
        """Start the next turn, and forget the events that every bot has heard."""
        if seed is None and self.state.theme.rules.redeal:
            seed = Random(f"{self.seed}:deal:{self.state.turn}").getrandbits(128)
        self.take(HOST, NextTurn(seed))
        self._forget(min((seated.told for seated in self.bots.values()), default=len(self.events)))

    def forget_old_turns(self) -> None:
        """Forget the events from before the last turn, even if a bot has had no chance since."""
        last_turn = TurnStarted(self.state.turn - 1)
        if last_turn in self.events:
            self._forget(self.events.index(last_turn))

    def _forget(self, count: int) -> None:
        del self.events[:count]
        for seated in self.bots.values():
            seated.told = max(seated.told - count, 0)
