"""A state machine that runs another implementation in step with ours."""

from typing import ClassVar

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from bedlam_rules.core.errors import ErrorCode
from bedlam_rules.core.scoring import Level
from bedlam_rules.core.state import Phase, State
from bedlam_rules.core.theme.values import Theme
from bedlam_rules.core.transitions import next_turn
from bedlam_rules.hosting import HOST, Action, Event, NextTurn, Record, Sender, step
from bedlam_rules.testing.moves import Move, actions, bad_choices, illegal_actions
from bedlam_rules.testing.narrowing import Narrowing, settings
from bedlam_rules.testing.playing import draw_turn


@st.composite
def _openings(draw: st.DrawFn) -> Record:
    machine = draw(st.runner())
    return draw_turn(draw, draw(settings(machine.theme, machine.players, machine.level))).record


@st.composite
def _moves(draw: st.DrawFn) -> Move:
    state = draw(st.runner()).state
    return draw(actions(next_turn(state) if state.phase is Phase.MOVED else state))


@st.composite
def _attempts(draw: st.DrawFn) -> tuple[Sender, Action, ErrorCode]:
    return draw(illegal_actions(draw(st.runner()).state))


class GameMachine(RuleBasedStateMachine):
    """Plays legal and illegal actions from aimed positions, and tells your hooks of each.

    Subclass it, override the three ``on_`` hooks to drive and check your own code, and collect
    ``YourMachine.TestCase``. Set ``theme``, ``players`` or ``level`` to narrow the games.
    """

    theme: ClassVar[Narrowing[Theme]] = None
    players: ClassVar[Narrowing[int]] = None
    level: ClassVar[Narrowing[Level | str]] = None

    state: State
    """Our state, which is up to date by the time a hook is called."""

    def on_start(self, state: State) -> None:
        """A new game begins, while swapping and with no open call. One run has several."""

    def on_step(self, sender: Sender, action: Action, events: tuple[Event, ...]) -> None:
        """A legal action has been taken, with these events, and has led to ``self.state``."""

    def on_refusal(self, sender: Sender, action: Action, code: ErrorCode) -> None:
        """An illegal action has been refused with this code, and has changed nothing."""

    @initialize(opening=_openings())
    def begin(self, opening: Record) -> None:
        """Start a game, and play some of its first turn."""
        self.state = opening.start
        self.on_start(self.state)
        for move in opening.steps:
            self._take(*move)

    @rule(opening=_openings())
    def begin_again(self, opening: Record) -> None:
        """Start another game: rare situations are quicker to build than to wander into."""
        self.begin(opening)

    @precondition(lambda self: self.state.phase is not Phase.OVER)
    @rule(move=_moves())
    def act(self, move: Move) -> None:
        """Take a legal action, first starting the next turn if the last has ended.

        Were ``NextTurn`` a step by itself, shrinking could drop neither it nor its ``TimeUp``.
        """
        if self.state.phase is Phase.MOVED:
            self._take(HOST, NextTurn())
        self._take(*move)

    @rule(attempt=_attempts())
    def misbehave(self, attempt: tuple[Sender, Action, ErrorCode]) -> None:
        """Try an illegal action."""
        self.on_refusal(*attempt)

    def _take(self, sender: Sender, action: Action) -> None:
        self.state, events = step(self.state, sender, action)
        self.on_step(sender, action, events)
        # The bonus phase is too brief to wait for misbehave(), so try its refusals every time.
        for seat in self.state.pending_bonuses[:1]:
            for code, moves in bad_choices(self.state, seat, self.state.players).items():
                for move in moves:
                    self.on_refusal(*move, code)
