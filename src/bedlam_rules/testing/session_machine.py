"""A state machine that runs a host in step with a ``Session`` that is never interrupted."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from hypothesis.stateful import initialize, rule

from bedlam_rules.base import ErrorCode, RuleError
from bedlam_rules.core import State
from bedlam_rules.hosting import Action, ChooseBonus, Event, Move, Sender
from bedlam_rules.playing import BOT_NAMES, Session, Step
from bedlam_rules.testing.draws import session_steps
from bedlam_rules.testing.machine_base import MachineWithHooks


class SessionMachine(MachineWithHooks):
    """Plays a game in time among people and bots, and tells your hooks of all that happens.

    Time passes, people send legal and illegal actions, players leave and return, and the host
    restarts. Subclass it, override the ``on_`` hooks to drive your host and to compare it with
    ``self.session``, and collect ``YourMachine.TestCase``. The other methods are its rules, which
    a printed failure calls.

    Set ``theme``, ``players``, ``level`` or ``situation`` on the class to narrow the games. Set
    ``bots``, ``options`` or ``host_actions`` to match what your host offers.
    """

    bots: ClassVar[Sequence[str]] = BOT_NAMES
    """The names of the bots that may take a seat. With none, every seat stays a person's."""
    options: ClassVar[Mapping[str, object]] = {}
    """Values or strategies for any of ``seed``, ``now``, ``pause``, ``patience``, ``chances`` and
    ``courtesy``. Those that you leave out are drawn."""
    host_actions: ClassVar[bool] = False
    """Whether ``HOST`` also submits actions, such as a ``TimeUp`` that cuts the timer short."""

    session: Session
    """Our session, which is up to date by the time a hook is called. Read it, but leave it be."""
    now: float
    """The time, in seconds."""

    _rule_names = (
        *("start_session", "wait", "wait_for_the_deadline", "wait_for_the_next_phase"),
        *("submit", "submit_illegal_action", "leave_or_return", "restart_the_host"),
        "restart_the_host_and_wait",
    )
    _kinds_of_own_attributes: ClassVar[dict[str, type]] = {"state": State, "session": Session}

    def on_start(self, state: State, options: dict[str, Any]) -> None:
        """The game begins, while swapping. Our session is ``Session(state, **options)``."""

    def on_wait(self, now: float, steps: tuple[Step, ...]) -> None:
        """The time is ``now``, and everything that was due by then has been done, in ``steps``."""

    def on_submit(self, sender: Sender, action: Action, events: tuple[Event, ...]) -> None:
        """An action has been sent at ``self.now``, and taken with these events."""

    def on_refusal(self, sender: Sender, action: Action, code: ErrorCode) -> None:
        """An action has been sent at ``self.now``, and refused with this code."""

    def on_leave(self, seat: int, bot: str) -> None:
        """A person has left, and a new bot of this name plays their seat."""

    def on_return(self, seat: int) -> None:
        """A person has taken a seat from its bot."""

    def on_restart(self) -> None:
        """Your host should forget all that it has not stored, and resume. No time passes."""

    @initialize(opening=session_steps.openings())
    def start_session(self, opening: tuple[State, dict[str, Any]]) -> None:
        """Start the game. A run has only one."""
        self.state, options = opening
        self.session, self.now = Session(self.state, **options), options["now"]
        self._call_hook(self.on_start, self.state, options | {"bots": dict(options["bots"])})
        self.__do_what_is_due()

    @rule(seconds=session_steps.waits())
    def wait(self, seconds: float) -> None:
        """Let time pass: a moment, most of a phase, or several turns."""
        self.__report_wait(self.__advance(self.now + seconds))

    @rule()
    def wait_for_the_deadline(self) -> None:
        """Wait until exactly the time at which something is next due."""
        if self.session.deadline is not None:
            self.__report_wait(self.__advance(self.session.deadline))

    @rule(choice=session_steps.choices())
    def wait_for_the_next_phase(self, choice: ChooseBonus | None) -> None:
        """Wait until exactly the end of the timer, the patience or the pause.

        If a person has then won a bonus, they send ``choice``. Other rules would seldom be in time.
        """
        session, steps = self.session, list[Step]()
        began_in = self.state.turn, self.state.phase
        while session.deadline is not None and (self.state.turn, self.state.phase) == began_in:
            steps += self.__advance(session.deadline)
        self.__report_wait(steps)
        if choice and self.state.pending_bonuses:
            self.submit((self.state.pending_bonuses[0], choice))

    @rule(move=session_steps.legal_moves())
    def submit(self, move: Move | None) -> None:
        """Send an action, if there is one."""
        if move is None:
            return
        try:
            taken = self.session.submit(*move)
        except RuleError as error:
            code = error.code
        else:
            self.state = taken.state
            self._call_hook(self.on_submit, *move, taken.events)
            self.__do_what_is_due()
            return
        self._call_hook(self.on_refusal, *move, code)  # out here, so that a failure stands alone

    @rule(move=session_steps.illegal_moves())
    def submit_illegal_action(self, move: Move | None) -> None:
        """Send an action that breaks a rule, or that comes from a bot's seat."""
        self.submit(move)

    @rule(change=session_steps.seat_changes())
    def leave_or_return(self, change: tuple[int, str | None] | None) -> None:
        """Give a person's seat to a bot, or with ``None`` a bot's seat to a person."""
        if change is None:
            return
        seat, bot = change
        self.session.set_bot(seat, bot)
        if bot is None:
            self._call_hook(self.on_return, seat)
        else:
            self._call_hook(self.on_leave, seat, bot)
        self.__do_what_is_due()

    @rule()
    def restart_the_host(self) -> None:
        """Have the host resume from what it has stored, while our session simply goes on."""
        self._call_hook(self.on_restart)

    @rule(seconds=session_steps.waits())
    def restart_the_host_and_wait(self, seconds: float) -> None:
        """Restart, and let time pass. What a host has forgotten seldom shows until then."""
        self.restart_the_host()
        self.wait(seconds)

    def __advance(self, now: float) -> list[Step]:
        self.now, steps = now, list(self.session.advance(now))
        while self.__is_something_due():  # advance stops at each new turn
            steps += self.session.advance(now)
        self.state = self.session.state
        return steps

    def __is_something_due(self) -> bool:
        return self.session.deadline is not None and self.session.deadline <= self.now

    def __do_what_is_due(self) -> None:
        """A bot that is handed a bonus chooses at once, and a pause may be of no length."""
        if self.__is_something_due():
            self.wait(0)

    def __report_wait(self, steps: Sequence[Step]) -> None:
        self._call_hook(self.on_wait, self.now, tuple(steps))
