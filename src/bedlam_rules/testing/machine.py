"""A state machine that runs another implementation in step with ours."""

from typing import ClassVar

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from bedlam_rules.core.errors import ErrorCode
from bedlam_rules.core.scoring import Level
from bedlam_rules.core.state import Phase, State
from bedlam_rules.core.theme.values import Theme
from bedlam_rules.hosting import Action, Event, Record, Sender, step
from bedlam_rules.testing.moves import Move, actions, illegal_actions
from bedlam_rules.testing.narrowing import Narrowing, settings
from bedlam_rules.testing.playing import draw_turn


@st.composite
def _openings(draw: st.DrawFn) -> Record:
    machine = draw(st.runner())
    return draw_turn(draw, draw(settings(machine.theme, machine.players, machine.level))).record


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
            self.act(move)

    @rule(opening=_openings())
    def begin_again(self, opening: Record) -> None:
        """Start another game: rare situations are quicker to build than to wander into."""
        self.begin(opening)

    @precondition(lambda self: self.state.phase is not Phase.OVER)
    @rule(move=st.runner().flatmap(lambda self: actions(self.state)))
    def act(self, move: Move) -> None:
        """Take a legal action."""
        self.state, events = step(self.state, *move)
        self.on_step(*move, events)

    @rule(attempt=st.runner().flatmap(lambda self: illegal_actions(self.state)))
    def misbehave(self, attempt: tuple[Sender, Action, ErrorCode]) -> None:
        """Try an illegal action."""
        self.on_refusal(*attempt)
