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
    BatchActions,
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
        self._chances = deque(self._scheduler.turn_order())  # to come, with any that is being taken
        self._pieces_at_last_action = [start.pieces] * setup.players  # of each seat
        self.acting = self._play_on()

    @property
    def state(self) -> State:
        return self._scheduler.state

    def observe(self, seat: int) -> Observations:
        left = next((left for at, left in self._chances if at == seat), 0)
        observation: Observations = self._seen_by(seat).observe(self._shown, left)[0]
        return observation

    def act(self, numbers: ArrayLike) -> None:
        """Take the acting seat's action, and play on."""
        seat, width = self.acting, len(self.state.theme.cards) + 1
        assert seat is not None
        if np.shape(numbers) != (width,):
            needs = f"an action must be {width} whole numbers: a count for each card, then a seat"
            raise bad_setup("action", f"{needs}; this has the shape {np.shape(numbers)}")
        action = self._seen_by(seat).action_for(np.asarray(numbers)[None])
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

    def _seen_by(self, seat: int) -> "SeatAsABatch":
        return SeatAsABatch(view(self.state, seat), seat)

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
    """A seat's view as a batch of one game, with the seats counted on from its own."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self._seat = view, seat
        self._seats = [(seat + places) % view.players for places in range(view.players)]
        self._hand = _counts(view.theme, [view.own_hand])[0]
        self._calls: Counts = self._by_seat([size or 0 for size in view.calls]).astype(np.int8)

    def observe(self, shown: Sequence[Sequence[str]], chances_left: int) -> Observations:
        view, theme, own_call = self.view, self.view.theme, self.view.own_call
        # Not pending_bonuses, which depends on who happens to have chosen first.
        scores = view.scores if view.phase is Phase.BONUS else ()
        has_bonus = [score.outcome is Outcome.BONUS for score in scores]
        observer = Observer(theme, view.players, games=1)
        observer.see_position(
            squares=_counts(theme, [[view.pieces[seat].picture] for seat in self._seats]),
            shown=_counts(theme, [shown[seat] if shown else () for seat in self._seats]),
            progress=self._by_seat([piece.progress for piece in view.pieces]),
            has_bonus=self._by_seat(has_bonus or [False] * view.players),
            lanes=np.array([[view.own_piece.lane]]),
            turn=np.array([view.turn]),
        )
        return observer.observe(
            hand=self._hand,
            own_call=_counts(theme, [own_call.cards if own_call else ()]),
            calls=self._calls,
            chances_left=chances_left,
        )

    def action_for(self, numbers: ArrayLike) -> Action | None:
        """Give the library's action for a batch of one of a policy's."""
        actions = read_actions(numbers, self.view.theme, self.view.players, games=1)
        is_swapping = self.view.phase is Phase.SWAPPING
        return self._trade(actions) if is_swapping else self._choose_bonus(actions)

    def _trade(self, batch_actions: BatchActions) -> Action | None:
        theme = self.view.theme
        chosen, counts = trade_for(batch_actions, theme, self._hand, self._calls)
        cards = [theme.cards[kind] for kind in np.repeat(range(len(counts)), counts[:, 0])]
        if not cards:
            return Withdraw() if self.view.own_call else None
        caller = self._seat_of(chosen)
        return Call(cards) if caller is None else Accept(caller, cards)

    def _choose_bonus(self, batch_actions: BatchActions) -> Action:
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
