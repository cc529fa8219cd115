"""State machines that run another implementation, or a host, in step with ours."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar

import hypothesis
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bedlam_rules.base import ErrorCode, RuleError, closest, listed
from bedlam_rules.core import Level, Phase, State
from bedlam_rules.hosting import HOST, Action, ChooseBonus, Event, Record, Sender, step
from bedlam_rules.hosting.actions import SentAction
from bedlam_rules.playing import BOT_NAMES, Session, Step
from bedlam_rules.testing.draws import steps
from bedlam_rules.testing.draws.actions import bad_choices, bad_gifts
from bedlam_rules.testing.draws.scenarios import Narrowing
from bedlam_rules.testing.printing import note_board
from bedlam_rules.testing.scripted_game import next_turn_of
from bedlam_rules.theme import Theme

_MACHINE_DEFAULTS = ("phases", "deadline", "suppress_health_check")
_HOOKS_OF_EVERY_MACHINE = (
    *("on_start", "on_step", "on_refusal", "on_wait"),
    *("on_submit", "on_leave", "on_return", "on_restart"),
)


class MachineWithHooks(RuleBasedStateMachine):
    """A machine whose users subclass it and override its hooks, but never its rules."""

    theme: ClassVar[Narrowing[Theme]] = None
    players: ClassVar[Narrowing[int]] = None
    level: ClassVar[Narrowing[Level | str]] = None
    situation: ClassVar[Narrowing[str]] = None

    state: State
    """Our state, which is up to date by the time a hook is called."""

    _rule_names: ClassVar[tuple[str, ...]] = ()
    _kinds_of_own_attributes: ClassVar[dict[str, type]] = {"state": State}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _keep_default_settings(cls, super().TestCase)
        owner = next(base for base in cls.__mro__ if "_rule_names" in vars(base))
        for name in cls._rule_names:
            if getattr(cls, name) is not getattr(owner, name):  # it would test less, silently
                hides = f"{cls.__name__}.{name} hides a rule of {owner.__name__}"
                raise TypeError(f"{hides}; rename it")
        _check_hooks(cls, owner)

    def _call_hook(self, hook: Callable[..., None], *arguments: object) -> None:
        try:
            hook(*arguments)
        except Exception:
            self._check_own_attributes()
            note_board(self.state, *self._heading())
            raise
        self._check_own_attributes()

    def _heading(self) -> list[str]:
        return ["The step below led to this position, and then a hook failed:"]

    def _check_own_attributes(self) -> None:
        for name, kind in self._kinds_of_own_attributes.items():
            if not isinstance(getattr(self, name), kind):
                raise TypeError(f"self.{name} belongs to the machine; give yours another name")


def _check_hooks(machine: type, owner: type) -> None:
    """Speak up about a hook that would never run, since its test would always pass."""
    hooks = [name for name in _HOOKS_OF_EVERY_MACHINE if hasattr(owner, name)]
    for name in hooks:
        if inspect.iscoroutinefunction(getattr(machine, name)):
            fix = "make it a plain method, which runs your coroutine with asyncio.run"
            raise TypeError(f"{machine.__name__}.{name} is async, so it would never run; {fix}")
    # This is only a warning, because such a method may be a helper that a real hook calls.
    for name in vars(machine):
        if name not in hooks and name.startswith("on_") and closest(name, _HOOKS_OF_EVERY_MACHINE):
            fault = f"{owner.__name__} never calls {machine.__name__}.{name}"
            warnings.warn(f"{fault}; its hooks are {listed(hooks)}", stacklevel=3)


def _keep_default_settings(machine: Any, test_case: Any) -> None:
    """Turn the explain phase off, in a way that lasts when a user changes other settings.

    Explaining traces every line while shrinking, which is slow, and would point only at ours.
    """
    phases = [phase for phase in test_case.settings.phases if phase is not hypothesis.Phase.explain]
    defaults = hypothesis.settings(test_case.settings, phases=phases)

    class KeepsDefaults(type):
        # A settings decorator assigns to TestCase.settings, and would replace them all.
        def __setattr__(cls, name: str, value: Any) -> None:
            if name == "settings" and isinstance(value, hypothesis.settings):
                unchanged = hypothesis.settings()
                kept = {
                    setting: getattr(defaults, setting)
                    for setting in _MACHINE_DEFAULTS
                    if getattr(value, setting) == getattr(unchanged, setting)
                }
                value = hypothesis.settings(value, **kept)
                test_case.settings = value  # which is where a subclass inherits them from
            super().__setattr__(name, value)

    members = {"settings": defaults, "__module__": test_case.__module__}
    machine.TestCase = KeepsDefaults(test_case.__name__, (test_case,), members)


class GameMachine(MachineWithHooks):
    """Plays legal and illegal actions from aimed positions, and tells your hooks of each.

    Subclass it, override the three ``on_`` hooks to drive and check your own code, and collect
    ``YourMachine.TestCase``. Set ``theme``, ``players``, ``level`` or ``situation`` on the class
    to narrow the games. The other methods are its rules, which a printed failure calls.
    """

    _rule_names = (
        *("start_game", "start_another_game"),
        *("take_action", "trade_cards", "try_illegal_action"),
    )

    def on_start(self, state: State) -> None:
        """A game begins, at any position while swapping, with no open call. A run has several."""

    def on_step(self, sender: Sender, action: Action, events: tuple[Event, ...]) -> None:
        """A legal action has been taken, with these events, and has led to ``self.state``."""

    def on_refusal(self, sender: Sender, action: Action, code: ErrorCode) -> None:
        """An illegal action has been refused with this code, and has changed nothing."""

    @initialize(opening=steps.first_openings())
    def start_game(self, opening: Record) -> None:
        """Start a game, and play some of its first turn."""
        self.state = opening.start
        self._call_hook(self.on_start, self.state)
        self.__try_all(bad_gifts(self.state, 0, 1))  # house rules, which few attempts would test
        for move in opening.steps:
            self.__take(*move)

    @rule(opening=steps.other_openings())
    def start_another_game(self, opening: Record | None) -> None:
        """Start a new game, from a newly drawn position."""
        if opening:
            self.start_game(opening)

    @rule(move=steps.moves())
    def take_action(self, move: SentAction | None) -> None:
        """Take a legal action, if any, first starting the next turn if the last has ended."""
        # Were NextTurn a step by itself, shrinking could drop neither it nor its TimeUp.
        if self.state.phase is Phase.MOVED:
            self.__take(HOST, next_turn_of(self.state))
        if move:
            self.__take(*move)

    @rule(moves=steps.trades())
    def trade_cards(self, moves: list[SentAction]) -> None:
        """Take a run of calls, acceptances, withdrawals and swaps."""
        for move in moves:
            self.take_action(move)

    @rule(attempt=steps.attempts())
    def try_illegal_action(self, attempt: tuple[Sender, Action, ErrorCode] | None) -> None:
        """Try an action that is refused, if any."""
        if attempt:
            self._call_hook(self.on_refusal, *attempt)

    def __take(self, sender: Sender, action: Action) -> None:
        self.state, events = step(self.state, sender, action)
        self._call_hook(self.on_step, sender, action, events)
        # The bonus phase is too brief for a rule to catch, so try its refusals every time.
        for seat in self.state.pending_bonuses[:1]:
            self.__try_all(bad_choices(self.state, seat, self.state.players))

    def __try_all(self, refusals: dict[ErrorCode, list[SentAction]]) -> None:
        for code, moves in refusals.items():
            for move in moves:
                self._call_hook(self.on_refusal, *move, code)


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

    @initialize(opening=steps.openings())
    def start_session(self, opening: tuple[State, dict[str, Any]]) -> None:
        """Start the game. A run has only one.

        If several hands would win a bonus, the timer runs out before anybody can spoil them. All
        but the last then choose, and the host restarts after each.
        """
        self.state, options = opening
        self.session, self.now = Session(self.state, **options), options["now"]
        self._call_hook(self.on_start, self.state, options | {"bots": dict(options["bots"])})
        self.__do_what_is_due()
        if steps.has_several_bonuses(opening[0]):
            self.wait_for_the_next_phase(None)
            for seat, next_seat in pairwise(self.state.pending_bonuses):
                self.submit((seat, ChooseBonus(None if seat % 2 else next_seat)))
                self.restart_the_host_and_wait(0)

    @rule(seconds=steps.waits())
    def wait(self, seconds: float) -> None:
        """Let time pass: a moment, most of a phase, or several turns."""
        self.__report_wait(self.__advance(self.now + seconds))

    @rule()
    def wait_for_the_deadline(self) -> None:
        """Wait until exactly the time at which something is next due."""
        if self.session.deadline is not None:
            self.__report_wait(self.__advance(self.session.deadline))

    @rule(choice=steps.choices())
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

    @rule(move=steps.legal_moves())
    def submit(self, move: SentAction | None) -> None:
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

    @rule(move=steps.illegal_moves())
    def submit_illegal_action(self, move: SentAction | None) -> None:
        """Send an action that breaks a rule, or that comes from a bot's seat."""
        self.submit(move)

    @rule(change=steps.seat_changes())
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

    @rule(seconds=steps.waits())
    def restart_the_host_and_wait(self, seconds: float) -> None:
        """Restart, and let time pass. What a host has forgotten seldom shows until then."""
        self.restart_the_host()
        self.wait(seconds)

    def _heading(self) -> list[str]:
        deadline = self.session.deadline
        return [f"The time is {self.now}, and the deadline is {deadline}.", *super()._heading()]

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
