"""One game of the core, as a policy meets it. ``as_bot`` and two of the environments use it."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bedlam_rules.base import bad_setup
from bedlam_rules.core import Outcome, Phase, State, deal, push_targets
from bedlam_rules.display import text
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Action,
    Call,
    ChooseBonus,
    TimeUp,
    View,
    Withdraw,
    view,
)
from bedlam_rules.playing.batch import Counts
from bedlam_rules.playing.batch.encoding import (
    Observations,
    Observer,
    push_for,
    read_actions,
    trade_for,
)
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.playing.bots import BotMaker
from bedlam_rules.playing.scheduler import Scheduler
from bedlam_rules.playing.stalling import Stalling, is_stalled
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand


class GameOfAgents:
    """A game that stops whenever a seat with no bot has something to decide.

    That seat is ``acting``. It is ``None`` once the game is won or has stalled.
    """

    def __init__(
        self, setup: GameSetup, seed: int, bots: Mapping[int, tuple[str, BotMaker]]
    ) -> None:
        start = deal(setup.theme, setup.players, seed=seed, level=setup.level)
        self._scheduler = Scheduler(start, seed, setup.chances, log=None)
        for seat, (name, make) in bots.items():
            self._scheduler.seat_bot(seat, make, name)
        self._stalling, self._shown = Stalling.at(start), tuple[Hand, ...]()
        self._seats = [SeatAsABatch(seat, setup.players) for seat in range(setup.players)]
        self._chances = deque(self._scheduler.turn_order())  # to come, with any that is being taken
        self._pieces_at_last_action = [start.pieces] * setup.players  # of each seat
        self.acting = self._play_on()

    @property
    def state(self) -> State:
        return self._scheduler.state

    def observe(self, seat: int) -> Observations:
        left = next((left for at, left in self._chances if at == seat), 0)
        batch_of_one = self._seats[seat].observe(view(self.state, seat), self._shown, left)
        observation: Observations = batch_of_one[0]
        return observation

    def act(self, numbers: ArrayLike) -> None:
        """Take the acting seat's action, and play on."""
        seat, width = self.acting, len(self.state.theme.cards) + 1
        assert seat is not None
        if np.shape(numbers) != (width,):
            needs = f"an action must be {width} whole numbers: a count for each card, then a seat"
            raise bad_setup("action", f"{needs}; this has the shape {np.shape(numbers)}")
        action = self._seats[seat].action_for(view(self.state, seat), np.asarray(numbers)[None])
        self._pieces_at_last_action[seat] = self.state.pieces
        if action:
            self._scheduler.take(seat, action)
        if self._chances:
            self._chances.popleft()
        self.acting = self._play_on()

    def gain(self, seat: int) -> float:
        """How far a seat has moved since it last acted, less its opponents' mean."""
        before, pieces = self._pieces_at_last_action[seat], self.state.pieces
        moves = [new.progress - old.progress for old, new in zip(before, pieces, strict=True)]
        return moves[seat] - (sum(moves) - moves[seat]) / (len(moves) - 1)

    def reward(self, seat: int) -> float:
        winners = self.state.winners
        return 1 / len(winners) if seat in winners else 0.0

    def render(self, mode: str | None) -> str | None:
        """Draw the board, with every hand."""
        if mode == "human":
            print(text(self.state))
        return text(self.state) if mode == "ansi" else None

    def _play_on(self) -> int | None:
        scheduler = self._scheduler
        while True:
            if self._chances:
                seat, left = self._chances[0]
                if seat not in scheduler.bots:
                    return seat
                scheduler.give_chance(seat, left)
                self._chances.popleft()
            elif self.state.phase is Phase.SWAPPING:
                scheduler.take(HOST, TimeUp())
                self._shown = self.state.hands
            elif self.state.pending_bonuses:
                if (seat := self.state.pending_bonuses[0]) not in scheduler.bots:
                    return seat
                scheduler.give_chance(seat, 1, ChooseBonus())
            else:
                self._stalling = self._stalling.after_turn(self.state)
                if self.state.winners or is_stalled(self.state.theme, self._stalling.idle_turns):
                    return None
                scheduler.start_next_turn()
                self._chances.extend(scheduler.turn_order())


class SeatAsABatch:
    """Turns one seat's views into a batch of one game, with the seats counted on from its own."""

    def __init__(self, seat: int, players: int) -> None:
        self.seat, self._seats = seat, [(seat + places) % players for places in range(players)]
        self._position: object = None  # that the observer has been shown

    def observe(self, view: View, shown: Sequence[Sequence[str]], left: int) -> Observations:
        """Give the observation, with the hands that were last ``shown`` and the chances left."""
        if (position := (view.pieces, view.turn, view.phase, shown)) != self._position:
            self._position, self._observer = position, self._observer_of(view, shown)
        hand, own_call = _counts(
            view.theme, [view.own_hand, view.own_call.cards if view.own_call else ()]
        )
        return self._observer.observe(
            hand=hand, own_call=own_call, calls=self._calls(view), chances_left=left
        )

    def action_for(self, view: View, numbers: ArrayLike) -> Action | None:
        """Give the library's action for a batch of one of a policy's."""
        theme = view.theme
        actions = read_actions(numbers, theme, view.players, games=1)
        if view.phase is not Phase.SWAPPING:
            targets = push_targets(theme, view.pieces, self.seat)
            pushable = self._by_seat([seat in targets for seat in range(view.players)])
            return ChooseBonus(self._seat_of(push_for(actions, pushable)))
        [hand] = _counts(theme, [view.own_hand])
        chosen, counts = trade_for(actions, theme, hand, self._calls(view))
        cards = [
            card
            for card, [count] in zip(theme.cards, counts.tolist(), strict=True)
            for _ in range(count)
        ]
        if not cards:
            return Withdraw() if view.calls[self.seat] else None
        caller = self._seat_of(chosen)
        return Call(cards) if caller is None else Accept(caller, cards)

    def _observer_of(self, view: View, shown: Sequence[Sequence[str]]) -> Observer:
        # Not pending_bonuses, which depends on who happens to have chosen first.
        scores = view.scores if view.phase is Phase.BONUS else ()
        has_bonus = [score.outcome is Outcome.BONUS for score in scores]
        observer = Observer(view.theme, view.players, games=1)
        observer.see_position(
            squares=_counts(view.theme, [[view.pieces[seat].picture] for seat in self._seats]),
            shown=_counts(view.theme, [shown[seat] if shown else () for seat in self._seats]),
            progress=self._by_seat([piece.progress for piece in view.pieces]),
            has_bonus=self._by_seat(has_bonus or [False] * view.players),
            lanes=np.array([[view.own_piece.lane]]),
            turn=np.array([view.turn]),
        )
        return observer

    def _calls(self, view: View) -> Counts:
        return np.array([[view.calls[seat] or 0] for seat in self._seats], np.int8)

    def _by_seat(self, values: Sequence[int]) -> NDArray[Any]:
        return np.array([[values[seat]] for seat in self._seats])

    def _seat_of(self, choice: Counts) -> int | None:
        return self._seats[choice.argmax()] if choice.any() else None


def _counts(theme: Theme, piles: Iterable[Sequence[str]]) -> Counts:
    """Count each pile's cards by kind, for a batch of one game."""
    kinds = theme.cards
    return np.array([list(map(pile.count, kinds)) for pile in piles], np.int8)[:, :, None]
