"""The loop that a host needs round the rules: the timer, the bots, default bonuses and pauses.

A session decides what happens next. Its ``Scheduler`` has the state and the bots, its
``Timetable`` says when things fall due, and its ``Courtesy`` says which calls are left for people.
Every generator is seeded afresh for each use, so a save need not hold where it had got to.
"""

from collections.abc import Mapping
from math import inf
from typing import Self

from bedlam_rules.base import (
    LARGEST_NUMBER,
    ErrorCode,
    RuleError,
    as_number,
    bad_setup,
    check_number,
    check_seed,
    check_type,
    quote,
)
from bedlam_rules.core import Phase, State, check_seat
from bedlam_rules.hosting import HOST, Action, ChooseBonus, NextTurn, Record, Sender, TimeUp
from bedlam_rules.hosting.actions import SentAction
from bedlam_rules.hosting.stepping import mostly_people
from bedlam_rules.playing.bot_game import check_chances
from bedlam_rules.playing.bots import BotMaker, bot_maker, built_in_name
from bedlam_rules.playing.saves import check_possible, read_session, restore, save, write_session
from bedlam_rules.playing.scheduler import Scheduler, Step, Taken
from bedlam_rules.playing.stalling import Stalling, is_stalled
from bedlam_rules.playing.timetable import Chance, Courtesy, Timetable, callers

_SWAPPING, _BONUS, _OVER = Phase.SWAPPING, Phase.BONUS, Phase.OVER  # looking up a member is slow


class Session:
    """A game in real time, with no I/O and no clock of its own. Times are in seconds.

    ``bots`` gives some seats a built-in bot's name, or a bot's class. Their ``chances`` are spread
    evenly over the timer. The secret ``seed`` decides their play and any redeals. ``pause`` is the
    wait between turns, and ``patience`` the wait for a person to choose a bonus. ``courtesy`` is
    how long bots leave a new call for people to accept.

    ``seconds_left`` starts the state's phase part of the way through. To resume a game exactly,
    use ``to_data`` and ``from_data`` instead.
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
        courtesy: float = 3,
    ) -> None:
        self._start, self._moves = check_type(state, State), list[SentAction]()
        self._turns, self._turns_by_people = 0, [0] * state.players
        self._stalling, self._is_stalled = Stalling.at(state), False
        self._undelivered: list[Taken] = []  # kept, in case a bot fails before they are returned
        chances = check_chances(state.theme, chances)
        self._scheduler = Scheduler(state, check_seed(seed), chances, self._undelivered)
        self._timetable = Timetable(
            players=state.players,
            chances=chances,
            timer=state.theme.timer.seconds,
            patience=check_seconds("patience", patience, 0),
            pause=check_seconds("pause", pause, 0),
            now=check_seconds("now", now),
        )
        called_at = dict.fromkeys(callers(state), self._timetable.now)
        self._courtesy = Courtesy(check_seconds("courtesy", courtesy, 0), called_at)
        if seconds_left is not None:
            seconds_left = check_seconds("seconds_left", seconds_left, 0)
        self._begin_phase(seconds_left)
        for seat, bot in _check_bots(bots).items():
            self.set_bot(seat, bot)

    @property
    def state(self) -> State:
        """The game as it stands."""
        return self._scheduler.state

    @property
    def bots(self) -> dict[int, str]:
        """The name of the bot in each seat that has one. The other seats are people's."""
        seated = sorted(self._scheduler.bots.items())
        return {seat: built_in_name(player.bot) or player.name for seat, player in seated}

    @property
    def record(self) -> Record:
        """The game since the session began, or since it was restored."""
        moves = [*self._moves, *(taken[:2] for taken in self._undelivered)]
        people = mostly_people(self._turns_by_people, self._turns)
        return Record(self._start, moves, people=people if self._turns else self._people())

    @property
    def seconds_left(self) -> float:
        """What is left of the timer, the patience or the pause, as of the last ``advance``."""
        return max(self._timetable.ends - self._timetable.now, 0)

    @property
    def stalled(self) -> bool:
        """Whether the game has halted, as no piece got further for 100 turns.

        It stands at the start of a turn. An action or ``set_bot`` starts the timer again.
        """
        return self._is_stalled

    @property
    def deadline(self) -> float | None:
        """When ``advance`` next has work to do; ``None`` if the game is over or has stalled."""
        phase = self._scheduler.state.phase
        if phase is _OVER or self._is_stalled:
            return None
        if self._undelivered or (phase is _BONUS and self._bots_with_bonuses()):
            return self._timetable.now
        return self._timetable.next_due(self._scheduler.bots)

    def advance(self, now: float) -> tuple[Step, ...]:
        """Do all that is due by ``now``, in order, and give the steps.

        It stops at the start of a new turn, so that an idle table cannot loop for ever: call it
        again while ``deadline`` is past. Extra calls, and a clock that runs back, change nothing.
        """
        timetable, scheduler = self._timetable, self._scheduler
        turn = scheduler.state.turn
        now = max(check_seconds("now", now), timetable.now)
        # In a new turn with nothing due, all that is left to do is to let the time pass.
        while scheduler.state.turn == turn or timetable.next_due(scheduler.bots) > now:
            if self._is_stalled or not self._do_next(now):
                timetable.now = now
                break
        if self._is_stalled:  # the whole timer stays ahead of it
            timetable.now = now
            self._begin_phase()
        return self._deliver()

    def submit(self, seat: Sender, action: Action, *, turn: int | None = None) -> Step:
        """Take an action at the time of the last ``advance``, or raise ``RuleError``.

        ``seat`` is a person's seat, or ``HOST`` for ``Swap``, ``TimeUp`` and ``NextTurn``. The last
        two cut a wait short. If a redeal needs a seed and has none, the session supplies it.

        ``turn`` is the turn that its sender was looking at. In any other it is refused, with
        ``wrong_phase``, so an action that comes late is never taken in the next.
        """
        phase, present = self.state.phase, self.state.turn
        if turn is not None and check_number("turn", turn, 0, LARGEST_NUMBER) != present:
            message = f"that was meant for turn {turn}, but this is turn {present}"
            raise RuleError(ErrorCode.WRONG_PHASE, message)
        if seat is not HOST:
            seat = check_seat(self.state.players, seat)
            if seat in self._scheduler.bots:
                message = f"a bot is playing seat {seat}; take it back with set_bot({seat}, None)"
                raise RuleError(ErrorCode.NOT_ALLOWED, message)
        self._check_delivered()
        if seat is HOST and isinstance(action, NextTurn):
            self._start_next_turn(action.seed)
        else:
            self._scheduler.take(seat, action)
            self._courtesy.note_calls(self._undelivered, self._timetable.now)
            self._end_any_stall()
        self._after_step(phase)
        return self._deliver()[0]

    def set_bot(self, seat: int, bot: str | BotMaker | None) -> None:
        """Have a new bot play a seat from now on, or with ``None`` give it back to a person."""
        seat = check_seat(self.state.players, seat)
        if bot is None:
            self._scheduler.bots.pop(seat, None)
        else:
            name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
            self._scheduler.seat_bot(seat, bot_maker(bot), name)
        self._end_any_stall()

    def to_data(self) -> dict[str, object]:
        """Give the whole session as data for ``json.dumps``. It is secret, like a state.

        Its size does not grow with the game, for it leaves out the ``record``.
        """
        self._check_delivered()
        return write_session(save(self._scheduler, self._timetable, self._courtesy, self._stalling))

    @classmethod
    def from_data(
        cls,
        data: object,
        *,
        now: float | None = None,
        bots: Mapping[int, str | BotMaker] | None = None,
    ) -> Self:
        """Restore a session exactly from what ``to_data`` gave, or raise ``SaveError``.

        Without ``now``, it is on the same clock, so the time since the save has passed. With
        ``now``, the game was paused: the timer goes on from ``now``, with the time it had left.

        Built-in bots come back by name. Pass your own again in ``bots``, by seat: a missing one
        raises ``RuleError``. Entries for any other seats are ignored. To change who plays a seat,
        use ``set_bot``.
        """
        saved = read_session(data)
        check_possible(saved)
        own = {
            check_seat(saved.state.players, seat): bot_maker(bot)
            for seat, bot in _check_bots(bots).items()
            if bot is not None
        }
        session = cls(
            saved.state,
            seed=saved.seed,
            now=saved.now if now is None else now,
            pause=saved.pause,
            patience=saved.patience,
            chances=saved.chances,
            courtesy=saved.courtesy,
        )
        restore(saved, own, session._scheduler, session._timetable, session._courtesy)
        session._count_stalling(saved.stalling or session._stalling)
        return session

    def _forget_record(self) -> None:
        """For a host that keeps the steps itself, so that a long game takes no more memory."""
        self._start, self._moves = self.state, []

    def _skip_to(self, seconds_left: float) -> None:
        """For a host that replays a stretch of the timer in which no bot did anything."""
        timetable = self._timetable
        later = max(timetable.ends - seconds_left, timetable.now)
        while timetable.reach_next_chance(later):
            pass
        timetable.now = later

    def _count_stalling(self, stalling: Stalling) -> None:
        state, self._stalling = self.state, stalling
        self._is_stalled = state.phase is _SWAPPING and is_stalled(state.theme, stalling.idle_turns)

    def _end_any_stall(self) -> None:
        if self._is_stalled:
            self._count_stalling(Stalling(self._stalling.furthest))

    def _people(self) -> list[int]:
        return [seat for seat in range(self.state.players) if seat not in self._scheduler.bots]

    def _after_step(self, phase_before: Phase) -> None:
        if self._scheduler.state.phase is phase_before:
            return
        if phase_before is Phase.SWAPPING:  # a turn is whoever's has the seat when time is up
            self._turns += 1
            for seat in self._people():
                self._turns_by_people[seat] += 1
        self._begin_phase()

    def _begin_phase(self, seconds_left: float | None = None) -> None:
        order = []
        if self.state.phase is _SWAPPING:
            self._scheduler.reseed_order()
            order = self._scheduler.turn_order()
        self._timetable.begin(self.state.phase, [seat for seat, _left in order], seconds_left)

    def _do_next(self, now: float) -> bool:
        """Do the next thing, at the time it fell due; tell whether there was one by ``now``."""
        timetable, phase = self._timetable, self._scheduler.state.phase
        if phase is _BONUS and (choosing := self._bots_with_bonuses()):
            self._scheduler.reseed_bot(choosing[0], 0)
            self._scheduler.give_chance(choosing[0], 1, ChooseBonus())
        elif chance := timetable.reach_next_chance(now):
            self._give_chance(chance)
        elif timetable.ends > now or phase is _OVER:
            return False
        else:
            timetable.now = timetable.ends
            self._end_phase()
        self._after_step(phase)
        return True

    def _bots_with_bonuses(self) -> list[int]:
        return [seat for seat in self.state.pending_bonuses if seat in self._scheduler.bots]

    def _give_chance(self, chance: Chance) -> None:
        scheduler, seat, now = self._scheduler, chance.seat, self._timetable.now
        if seat not in scheduler.bots:
            return
        reserved = self._courtesy.left_for_people(scheduler.state, scheduler.bots, now)
        if seat in reserved:
            return  # a bot sits still while its own call waits for people
        taken_before = len(self._undelivered)
        scheduler.reseed_bot(seat, chance.left)
        scheduler.give_chance(seat, chance.left, reserved=reserved)
        self._courtesy.note_calls(self._undelivered[taken_before:], now)

    def _end_phase(self) -> None:
        if self.state.phase is Phase.SWAPPING:
            self._scheduler.take(HOST, TimeUp())
        elif self.state.phase is Phase.BONUS:
            self._scheduler.take(self.state.pending_bonuses[0], ChooseBonus())
        else:
            self._start_next_turn()

    def _start_next_turn(self, seed: int | None = None) -> None:
        stalling = self._stalling.after_turn(self.state)
        self._scheduler.start_next_turn(seed)
        self._count_stalling(stalling)
        self._scheduler.forget_old_turns()  # or a save would grow while bots get no chances

    def _check_delivered(self) -> None:
        if self._undelivered:
            raise RuleError(ErrorCode.WRONG_PHASE, "the last advance failed; call it again first")

    def _deliver(self) -> tuple[Step, ...]:
        steps = []
        for taken in self._undelivered:
            steps.append(Step(*taken))
            self._moves.append(taken[:2])
        self._undelivered.clear()
        return tuple(steps)


def _check_bots(bots: Mapping[int, str | BotMaker] | None) -> Mapping[int, str | BotMaker]:
    if not isinstance(bots, Mapping | None):
        message = f'bots must map seats to bots, as in {{1: "expert"}}, not {quote(bots)}'
        raise bad_setup("bots", message)
    return bots or {}


def check_seconds(name: str, value: object, least: float = -inf) -> float:
    """Give a time or a wait as a plain number, or refuse it."""
    number = as_number(value)
    if number is None or not (least <= number and abs(number) <= LARGEST_NUMBER):
        bound = "" if least < 0 else f", {least} or more"
        raise bad_setup(name, f"{name} must be a number of seconds{bound}, not {quote(value)}")
    return number
