"""A state machine that runs another implementation in step with ours."""

from hypothesis.stateful import initialize, rule

from bedlam_rules.base import ErrorCode
from bedlam_rules.core import Phase, State
from bedlam_rules.hosting import HOST, Action, Event, Move, Record, Sender, step
from bedlam_rules.testing.draws import steps
from bedlam_rules.testing.draws.actions import bad_choices, bad_gifts
from bedlam_rules.testing.machine_base import MachineWithHooks
from bedlam_rules.testing.scripted_game import next_turn_of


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
    def take_action(self, move: Move | None) -> None:
        """Take a legal action, if any, first starting the next turn if the last has ended."""
        # Were NextTurn a step by itself, shrinking could drop neither it nor its TimeUp.
        if self.state.phase is Phase.MOVED:
            self.__take(HOST, next_turn_of(self.state))
        if move:
            self.__take(*move)

    @rule(moves=steps.trades())
    def trade_cards(self, moves: list[Move]) -> None:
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

    def __try_all(self, refusals: dict[ErrorCode, list[Move]]) -> None:
        for code, moves in refusals.items():
            for move in moves:
                self._call_hook(self.on_refusal, *move, code)
