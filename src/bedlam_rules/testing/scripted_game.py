"""A game that the kit plays out step by step, keeping all that happened."""

from collections.abc import Iterable

import attrs

from bedlam_rules.core import Phase, State
from bedlam_rules.hosting import (
    HOST,
    Action,
    ChooseBonus,
    Event,
    NextTurn,
    Record,
    Sender,
    TimeUp,
    step,
)
from bedlam_rules.testing.hand_building import swaps_to_even


@attrs.frozen
class Played:
    """One step of a game, and what came of it."""

    sender: Sender
    action: Action
    state: State
    events: tuple[Event, ...]


@attrs.define
class Game:
    """A game being played out."""

    start: State
    history: list[Played] = attrs.Factory(list)

    @property
    def state(self) -> State:
        return self.history[-1].state if self.history else self.start

    @property
    def record(self) -> Record:
        return Record(self.start, [(played.sender, played.action) for played in self.history])

    def play(self, sender: Sender, action: Action) -> None:
        self.history.append(Played(sender, action, *step(self.state, sender, action)))

    def play_as_host(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.play(HOST, action)

    def finish_turn(self) -> None:
        """Score the turn if it is still open, and have every bonus move its winner forward."""
        if self.state.phase is Phase.SWAPPING:
            self.play(HOST, TimeUp())
        for seat in self.state.pending_bonuses:
            self.play(seat, ChooseBonus())

    def play_out(self) -> None:
        """Bring the game to its end, with hands that move every piece by one each turn."""
        self.finish_turn()
        if self.state.phase is Phase.MOVED:
            self.play(HOST, NextTurn())
            self.play_as_host([*swaps_to_even(self.state), TimeUp()])
        while self.state.phase is Phase.MOVED:
            self.play_as_host([NextTurn(), TimeUp()])
