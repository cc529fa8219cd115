"""A room's ``Session``: its clock can be run ahead, and a bot that fails in it is replaced."""

from collections.abc import Callable, Set
from typing import Any, TypeVar

from bedlam_rules import Phase, State
from bedlam_rules.hosting import Action, Sender, loads
from bedlam_rules.playing import BotMaker, Session, Step
from bedlam_rules.server.limits import USUAL_BOT, Options, log
from bedlam_rules.server.saved import SavedRoom

CHANCES_AT_ONCE = 32  # that our bots are given in a hurry, before the other rooms have their turn

_WAITS = ("pause", "patience", "courtesy")  # which are the host's own, even in a saved game

_T = TypeVar("_T")


class TimedGame:
    """Its time starts to run when it is made. Every ``now`` is the room's."""

    def __init__(self, saved: SavedRoom, options: Options, seed: int, now: float) -> None:
        self._bot: str | BotMaker = options.bots.get(saved.bot, saved.bot)
        self._seconds_ahead = 0.0  # of the room's clock, for the waits that were cut short
        waits: dict[str, Any] = {name: getattr(options, name) for name in _WAITS}
        if saved.session is None:
            assert saved.state is not None
            self._session = Session(
                saved.state, seed=seed, now=now, seconds_left=saved.seconds_left, **waits
            )
            return
        data = saved.session | waits
        try:
            self._session = self._restore(data, saved.players, now)
        except Exception as error:
            self._give_up_on_the_bot(error)
            self._session = self._restore(data, saved.players, now)
        for trade in saved.trades:
            self._session._skip_to(trade.seconds_left)
            self._session.submit(trade.seat, loads(trade.action, Action))
        self._seconds_ahead = self._session._timetable.now - now

    def _restore(self, data: object, players: int, now: float) -> Session:
        return Session.from_data(data, now=now, bots=dict.fromkeys(range(players), self._bot))

    @property
    def state(self) -> State:
        return self._session.state

    @property
    def seconds_left(self) -> float:
        return self._session.seconds_left

    @property
    def is_stalled(self) -> bool:
        return self._session.stalled

    @property
    def deadline(self) -> float | None:
        due = self._session.deadline
        return None if due is None else due - self._seconds_ahead

    def advance(self, now: float) -> tuple[Step, ...]:
        due = self.deadline
        session_time = now + self._seconds_ahead
        if due is not None and due <= now:  # so that rounding cannot leave it just short
            session_time = max(session_time, self._session.deadline or session_time)
        return self._with_bots(lambda: self._session.advance(session_time))

    def hurry(self, now: float) -> list[Step]:
        """Run the timer down some of the way. The bots have all their chances, so nobody gains."""
        steps, turn = list[Step](), self.state.turn
        for _ in range(CHANCES_AT_ONCE if isinstance(self._bot, str) else 1):  # theirs may be slow
            due = self._session.deadline
            if due is None or (self.state.turn, self.state.phase) != (turn, Phase.SWAPPING):
                break
            self._seconds_ahead = due - now
            steps += self.advance(now)
        return steps

    def submit(self, sender: Sender, action: Action) -> Step:
        return self._session.submit(sender, action)

    def end_any_stall(self) -> None:
        self._session._end_any_stall()

    def change_seats(self, to_bots: Set[int], to_people: Set[int]) -> None:
        for seat in to_people:
            self._session.set_bot(seat, None)
        for seat in to_bots:
            self._with_bots(lambda: self._session.set_bot(seat, self._bot))  # noqa: B023

    def to_data(self) -> dict[str, object]:
        self._session._forget_record()  # the store has the steps
        return self._with_bots(self._session.to_data)

    def _with_bots(self, work: Callable[[], _T]) -> _T:
        """Do work that runs the bots' code. If that fails, do it again with ours."""
        try:
            return work()
        except Exception as error:
            self._give_up_on_the_bot(error)
            for seat in self._session.bots:
                self._session.set_bot(seat, self._bot)
            return work()

    def _give_up_on_the_bot(self, error: Exception) -> None:
        if isinstance(self._bot, str):
            raise error  # the fault is not in the host's own bot
        log.error("a bot has failed, so a %s plays the rest of its game", USUAL_BOT, exc_info=error)
        self._bot = USUAL_BOT
