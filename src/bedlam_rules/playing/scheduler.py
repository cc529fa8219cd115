"""Who acts next, and what each bot is told. Sessions and bot games both run on this.

The timer is a number of rounds. In each, every seat gets one chance to act, in a newly shuffled
order.
"""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

import attrs

from bedlam_rules.base import RuleError, quote
from bedlam_rules.core import State
from bedlam_rules.hosting import HOST, Action, Event, NextTurn, Sender, step, view
from bedlam_rules.playing.bots.built_in import Bot, BotMaker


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
class _Seated:
    who: str
    bot: Bot
    on_chance: Callable[[int], object] | None
    rng: Random
    told: int  # how many of the events it has been given


class Scheduler:
    """A game's state and its bots. If ``log`` is a list, each step is added to it."""

    def __init__(self, state: State, seed: int, chances: int, log: list[Taken] | None) -> None:
        self.state, self.chances, self.log = state, chances, log
        self.bots: dict[int, _Seated] = {}
        self._seed, self._order = seed, Random(f"{seed}:order:{state.turn}")
        self._events: list[Event] = []

    def seat_bot(self, seat: int, make: BotMaker, name: str, where: str = "") -> None:
        """Give a seat to a new bot. ``name`` and ``where`` are for blaming it if it fails."""
        who = f"the bot {quote(name)} in seat {seat}{where}"
        try:
            bot = make()
        except Exception as error:
            error.add_note(f"This was raised in making {who}.")
            raise
        rng = Random(f"{self._seed}:seat:{seat}:{self.state.turn}")
        self.bots[seat] = _Seated(who, bot, getattr(bot, "on_chance", None), rng, len(self._events))

    def turn_order(self) -> list[tuple[int, int]]:
        """Give this turn's chances in order: each is a seat, and how many chances it has left."""
        draw, seats = self._order.random, range(self.state.players)
        rounds = range(self.chances, 0, -1)
        return [(seat, left) for left in rounds for seat in sorted(seats, key=lambda _: draw())]

    def give_chance(self, seat: int, left: int, default: Action | None = None) -> None:
        """Let a seat's bot act. If it passes, take the ``default``."""
        seated = self.bots[seat]
        news, seated.told = self._events[seated.told :], len(self._events)
        try:
            if seated.on_chance:
                seated.on_chance(left)
            action = seated.bot.act(view(self.state, seat), news, seated.rng) or default
        except Exception as error:
            error.add_note(f"This was raised by {seated.who}.")
            raise
        if action:
            try:
                self.take(seat, action)
            except RuleError as error:
                raise RuleError(error.code, f"{seated.who} broke a rule: {error}") from None

    def take(self, sender: Sender, action: Action) -> None:
        """Put an action through ``step``."""
        self.state, events = step(self.state, sender, action)
        self._events += events
        if self.log is not None:
            self.log.append((sender, action, events, self.state))

    def start_next_turn(self) -> None:
        """Start the next turn, and forget the events that every bot has heard."""
        heard = min((seated.told for seated in self.bots.values()), default=len(self._events))
        del self._events[:heard]
        for seated in self.bots.values():
            seated.told -= heard
        seed = None
        if self.state.theme.rules.redeal:
            seed = Random(f"{self._seed}:deal:{self.state.turn}").getrandbits(128)
        self.take(HOST, NextTurn(seed))
