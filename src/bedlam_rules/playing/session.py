"""The loop that a host needs round the rules: the timer, the bots, default bonuses and pauses."""

from collections import deque
from collections.abc import Mapping
from math import inf

from bedlam_rules.base import (
    LARGEST_NUMBER,
    ErrorCode,
    RuleError,
    as_number,
    bad_setup,
    check_seed,
    check_type,
    quote,
)
from bedlam_rules.core import Phase, State, check_seat
from bedlam_rules.hosting import HOST, Action, ChooseBonus, Move, Record, TimeUp
from bedlam_rules.playing.bots.built_in import BotMaker, bot_maker
from bedlam_rules.playing.scheduler import Scheduler, Step, Taken
from bedlam_rules.playing.terms import check_chances


class Session:
    """A game in real time, with no I/O and no clock of its own. Times are in seconds.

    ``bots`` gives some seats a built-in bot's name, or a bot's class. Their ``chances`` are spread
    evenly over the timer. The secret ``seed`` decides their play and any redeals. ``pause`` is the
    wait between turns, and ``patience`` the wait for a person to choose a bonus. To resume a game,
    pass the ``seconds_left`` of its phase.
    """

    def __init__(
        self,
        state: State,
        *,
        bots: Mapping[int, str | BotMaker] | None = None,
        seed: int,
        now: float,
        seconds_left: float | None = None,
        pause: float = 5,
        patience: float = 15,
        chances: int | None = None,
    ) -> None:
        self._start, self._moves = check_type(state, State), list[Move]()
        self._undelivered: list[Taken] = []
        chances = check_chances(state.theme, chances)
        self._scheduler = Scheduler(state, check_seed(seed), chances, self._undelivered)
        self._lengths = {
            Phase.SWAPPING: state.theme.timer.seconds,
            Phase.BONUS: _check_seconds("patience", patience, 0),
            Phase.MOVED: _check_seconds("pause", pause, 0),
            Phase.OVER: 0,
        }
        self._now = _check_seconds("now", now)
        self._begin_phase(
            None if seconds_left is None else _check_seconds("seconds_left", seconds_left, 0)
        )
        if not isinstance(bots, Mapping | None):
            raise bad_setup(
                "bots", f'bots must map seats to bots, as in {{1: "expert"}}, not {quote(bots)}'
            )
        for seat, bot in (bots or {}).items():
            self.set_bot(seat, bot)

    @property
    def state(self) -> State:
        """The game as it stands."""
        return self._scheduler.state

    @property
    def record(self) -> Record:
        """The game since the session began."""
        return Record(self._start, [*self._moves, *(it[:2] for it in self._undelivered)])

    @property
    def seconds_left(self) -> float:
        """What is left of the timer, the patience or the pause, as of the last ``advance``."""
        return max(self._ends - self._now, 0)

    @property
    def deadline(self) -> float | None:
        """When ``advance`` next has work to do; ``None`` once the game is over."""
        bots = self._scheduler.bots
        if self.state.phase is Phase.OVER:
            return None
        if self._undelivered or not bots.keys().isdisjoint(self.state.pending_bonuses):
            return self._now
        return next((due for due, seat, _ in self._chances if seat in bots), self._ends)

    def advance(self, now: float) -> tuple[Step, ...]:
        """Do all that is due by ``now``, in order, and give the steps.

        It stops at the start of a new turn, so that an idle table cannot loop for ever: call it
        again while ``deadline`` is past. Extra calls, and a clock that runs back, change nothing.
        """
        now, turn = max(_check_seconds("now", now), self._now), self.state.turn
        while self.state.turn == turn:
            if not self._do_next(now):
                self._now = now
                break
        return self._deliver()

    def submit(self, seat: int, action: Action) -> Step:
        """Take a person's action at the time of the last ``advance``, or raise ``RuleError``."""
        seat, phase = check_seat(self.state.players, seat), self.state.phase
        if seat in self._scheduler.bots:
            message = f"a bot is playing seat {seat}; take it back with set_bot({seat}, None)"
            raise RuleError(ErrorCode.NOT_ALLOWED, message)
        if self._undelivered:
            raise RuleError(ErrorCode.WRONG_PHASE, "the last advance failed; call it again first")
        self._scheduler.take(seat, action)
        if self.state.phase is not phase:
            self._begin_phase()
        return self._deliver()[0]

    def set_bot(self, seat: int, bot: str | BotMaker | None) -> None:
        """Have a new bot play a seat from now on, or with ``None`` give it back to a person."""
        seat = check_seat(self.state.players, seat)
        if bot is None:
            self._scheduler.bots.pop(seat, None)
        else:
            name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
            self._scheduler.seat_bot(seat, bot_maker(bot), name)

    def _begin_phase(self, seconds_left: float | None = None) -> None:
        length = self._lengths[self.state.phase]
        left = length if seconds_left is None or self.state.winners else seconds_left
        self._ends = self._now + left
        order = self._scheduler.turn_order() if self.state.phase is Phase.SWAPPING else []
        chances = (
            (self._ends - length * (len(order) - at - 0.5) / len(order), *chance)
            for at, chance in enumerate(order)
        )
        self._chances = deque(it for it in chances if left >= length or it[0] > self._now)

    def _do_next(self, now: float) -> bool:
        """Do the next thing, at the time it fell due; tell whether there was one by ``now``."""
        scheduler, phase = self._scheduler, self.state.phase
        choosing = [seat for seat in self.state.pending_bonuses if seat in scheduler.bots]
        if choosing:
            scheduler.give_chance(choosing[0], 1, ChooseBonus())
        elif self._chances and self._chances[0][0] <= now:
            self._now, seat, left = self._chances.popleft()
            if seat in scheduler.bots:
                scheduler.give_chance(seat, left)
        elif phase is Phase.OVER or self._ends > now:
            return False
        else:
            self._now = self._ends
            self._end_phase()
        if self.state.phase is not phase:
            self._begin_phase()
        return True

    def _end_phase(self) -> None:
        if self.state.phase is Phase.SWAPPING:
            self._scheduler.take(HOST, TimeUp())
        elif self.state.phase is Phase.BONUS:
            self._scheduler.take(self.state.pending_bonuses[0], ChooseBonus())
        else:
            self._scheduler.start_next_turn()

    def _deliver(self) -> tuple[Step, ...]:
        steps = tuple(Step(*it) for it in self._undelivered)
        self._undelivered.clear()
        self._moves += [(it.sender, it.action) for it in steps]
        return steps


def _check_seconds(name: str, value: object, least: float = -inf) -> float:
    number = as_number(value)
    if number is None or not (least <= number and abs(number) <= LARGEST_NUMBER):
        bound = "" if least < 0 else f", {least} or more"
        raise bad_setup(name, f"{name} must be a number of seconds{bound}, not {quote(value)}")
    return number
