"""A state machine that runs another implementation in step with ours."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bedlam_rules.core import ErrorCode, Level, Phase, State, Theme
from bedlam_rules.hosting import HOST, Action, Event, Move, Record, Sender, step
from bedlam_rules.testing.draws.actions import (
    bad_choices,
    draw_call,
    draw_illegal,
    draw_legal,
    draw_trade,
)
from bedlam_rules.testing.draws.basics import TAPES, number, repeats
from bedlam_rules.testing.draws.games import draw_turn
from bedlam_rules.testing.draws.scenarios import Narrowing, scenarios
from bedlam_rules.testing.printing import note_board
from bedlam_rules.testing.scripted_game import Game, next_turn_of

_RUNNER, _scenarios = st.runner(), lru_cache(64, typed=True)(scenarios)
_RULES = ("start_game", "start_another_game", "take_action", "trade_cards", "try_illegal_action")


@st.composite
def _openings(draw: st.DrawFn) -> Record:
    return _draw_opening(draw)


def _draw_opening(draw: st.DrawFn) -> Record:
    kind = type(draw(_RUNNER))  # not the instance, whose hooks may well set self.players
    asked = _scenarios(kind.theme, kind.players, kind.level, None, kind.situation)
    return draw_turn(draw, draw(asked)).record


@st.composite
def _other_openings(draw: st.DrawFn) -> Record | None:
    # At its simplest the step does nothing and is short, so that shrinking can delete it.
    return _draw_opening(draw) if number(draw, 0, 15) else None


def _ready(draw: st.DrawFn) -> State:
    """The state that the machine's next legal action will be taken in."""
    state: State = draw(_RUNNER).state
    return step(state, HOST, next_turn_of(state))[0] if state.phase is Phase.MOVED else state


@st.composite
def _moves(draw: st.DrawFn) -> Move | None:
    state, tape = _ready(draw), draw(TAPES)
    return None if state.winners else draw_legal(tape, state)


@st.composite
def _trades(draw: st.DrawFn) -> list[Move]:
    game = Game(_ready(draw))
    for kind, most in ((draw_call, 3), (draw_trade, 5)):  # calls first, to have some to accept
        for tape in [draw(TAPES) for _ in repeats(draw, most)]:
            if game.state.phase is Phase.SWAPPING:
                game.play(*kind(tape, game.state))
    return list(game.record.steps)


@st.composite
def _attempts(draw: st.DrawFn) -> tuple[Sender, Action, ErrorCode]:
    return draw_illegal(draw(TAPES), draw(_RUNNER).state)


class GameMachine(RuleBasedStateMachine):
    """Plays legal and illegal actions from aimed positions, and tells your hooks of each.

    Subclass it, override the three ``on_`` hooks to drive and check your own code, and collect
    ``YourMachine.TestCase``. Set ``theme``, ``players``, ``level`` or ``situation`` on the class
    to narrow the games. The other methods are its rules, which a printed failure calls.
    """

    theme: ClassVar[Narrowing[Theme]] = None
    players: ClassVar[Narrowing[int]] = None
    level: ClassVar[Narrowing[Level | str]] = None
    situation: ClassVar[Narrowing[str]] = None

    state: State
    """Our state, which is up to date by the time a hook is called."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Explaining traces every line while shrinking, which is slow, and would point only at ours.
        usual = cls.TestCase.settings
        phases = [it for it in usual.phases if it is not hypothesis.Phase.explain]
        cls.TestCase.settings = hypothesis.settings(usual, phases=phases)
        for name in _RULES:
            if getattr(cls, name) is not getattr(GameMachine, name):  # it would test less, silently
                raise TypeError(f"{cls.__name__}.{name} hides a rule of GameMachine; rename it")

    def on_start(self, state: State) -> None:
        """A game begins, at any position while swapping, with no open call. A run has several."""

    def on_step(self, sender: Sender, action: Action, events: tuple[Event, ...]) -> None:
        """A legal action has been taken, with these events, and has led to ``self.state``."""

    def on_refusal(self, sender: Sender, action: Action, code: ErrorCode) -> None:
        """An illegal action has been refused with this code, and has changed nothing."""

    @initialize(opening=_openings())
    def start_game(self, opening: Record) -> None:
        """Start a game, and play some of its first turn."""
        self.state = opening.start
        self.__tell(self.on_start, self.state)
        for move in opening.steps:
            self.__take(*move)

    @rule(opening=_other_openings())
    def start_another_game(self, opening: Record | None) -> None:
        """Start again: rare situations are quicker to build than to wander into."""
        if opening:
            self.start_game(opening)

    @rule(move=_moves())
    def take_action(self, move: Move | None) -> None:
        """Take a legal action, if any, first starting the next turn if the last has ended."""
        # Were NextTurn a step by itself, shrinking could drop neither it nor its TimeUp.
        if self.state.phase is Phase.MOVED:
            self.__take(HOST, next_turn_of(self.state))
        if move:
            self.__take(*move)

    @rule(moves=_trades())
    def trade_cards(self, moves: list[Move]) -> None:
        """Take a run of calls, acceptances, withdrawals and swaps."""
        for move in moves:
            self.take_action(move)

    @rule(attempt=_attempts())
    def try_illegal_action(self, attempt: tuple[Sender, Action, ErrorCode]) -> None:
        """Try an action that is refused."""
        self.__tell(self.on_refusal, *attempt)

    def __tell(self, hook: Callable[..., None], *arguments: object) -> None:
        try:
            hook(*arguments)
        except Exception:
            note_board(self.state)
            raise

    def __take(self, sender: Sender, action: Action) -> None:
        self.state, events = step(self.state, sender, action)
        self.__tell(self.on_step, sender, action, events)
        # The bonus phase is too brief for a rule to catch, so try its refusals every time.
        for seat in self.state.pending_bonuses[:1]:
            for code, moves in bad_choices(self.state, seat, self.state.players).items():
                for move in moves:
                    self.__tell(self.on_refusal, *move, code)
