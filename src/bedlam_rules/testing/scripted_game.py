"""A game that the kit plays out step by step, keeping all that happened."""

from collections.abc import Iterable
from functools import cache, cached_property
from math import inf

import attrs

from bedlam_rules.analysis import turns_to_finish
from bedlam_rules.core import Outcome, Phase, State, finish, move_piece, place, score_cards
from bedlam_rules.hosting import HOST, Action, ChooseBonus, NextTurn, Record, Sender, TimeUp, step
from bedlam_rules.playing import Step
from bedlam_rules.testing.hand_building import sample_hands, swaps_to
from bedlam_rules.theme import Hand


def next_turn_of(state: State) -> NextTurn:
    """The action that starts a state's next turn, with a seed only if the theme needs one."""
    return NextTurn(state.turn if state.theme.rules.redeal else None)


@attrs.define
class Game:
    """A game being played out."""

    start: State
    history: list[Step] = attrs.Factory(list)

    @property
    def state(self) -> State:
        return self.history[-1].state if self.history else self.start

    @property
    def record(self) -> Record:
        return Record(self.start, [(played.sender, played.action) for played in self.history])

    def play(self, sender: Sender, action: Action) -> None:
        state, events = step(self.state, sender, action)
        self.history.append(Step(sender, action, events, state))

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
        """Bring the game to its end, unless house rules leave no way there that this can find.

        Each turn, the seat that is nearest home is given the hand that takes it on.
        """
        self.finish_turn()
        plans = [_Way(self.state, seat) for seat in range(self.state.players)]
        for _ in range(2 * finish(self.start.theme) + 20):
            if self.state.phase is Phase.OVER:
                return
            self.play(HOST, next_turn_of(self.state))
            leaders = sorted(plans, key=lambda way: -self.state.pieces[way.seat].progress)
            steered = ((way.seat, way.hand_from(self.state)) for way in leaders)
            if first := next((it for it in steered if it[1]), None):
                self.play_as_host(swaps_to(self.state, dict([first])))
            self.finish_turn()


class _Way:
    """The quickest way home for one seat, by its cards alone."""

    def __init__(self, state: State, seat: int) -> None:
        self.seat, self._state = seat, state
        self._moves_on = cache(self._moves_on_picture)

    def hand_from(self, state: State) -> Hand:
        """Give the hand to hold now, or none if there is no way."""
        piece = state.pieces[self.seat]
        if piece.progress >= finish(state.theme):  # in a tie, any change may break it
            hands = list(self._moves_on(piece.picture).values())
            return hands[state.turn % len(hands)] if hands else ()
        ends = self._ends(piece.progress)
        best = min(ends, key=lambda end: self._turns.get(end, inf), default=-1)
        return ends[best] if best in self._turns else ()

    @cached_property
    def _turns(self) -> dict[int, int]:
        theme = self._state.theme
        return turns_to_finish(theme, {it: self._ends(it) for it in range(finish(theme))})

    def _ends(self, progress: int) -> dict[int, Hand]:
        theme = self._state.theme
        piece = place(theme, self._state.pieces[self.seat].lane, progress)
        return {
            min(move_piece(theme, piece, steps).progress, finish(theme)): hand
            for steps, hand in self._moves_on(piece.picture).items()
        }

    def _moves_on_picture(self, picture: str) -> dict[int, Hand]:
        theme, level = self._state.theme, self._state.level
        scored = {
            it: score_cards(theme, level, it, picture)
            for it in sample_hands(theme, self._state.players, picture)
        }
        return {it.move: hand for hand, it in scored.items() if it.outcome is not Outcome.BONUS}
