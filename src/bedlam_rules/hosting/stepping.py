"""``step``: who may do what, and what everyone is told. A ``Record`` is a game's steps.

The rules themselves are the core's.
"""

import operator
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Self, assert_never, final

import attrs

from bedlam_rules.base import ErrorCode, RuleError, check_type, counted, quote
from bedlam_rules.core import (
    State,
    accept,
    apply_bonus,
    bonus_moves,
    call,
    check_seat,
    next_turn,
    route,
    score_turn,
    swap,
    withdraw,
)
from bedlam_rules.hosting.actions import (
    HOST,
    Accept,
    Action,
    Call,
    ChooseBonus,
    HostAction,
    NextTurn,
    SeatAction,
    Sender,
    Swap,
    TimeUp,
    Withdraw,
)
from bedlam_rules.hosting.events import (
    BonusChosen,
    BonusUsed,
    Called,
    Crowned,
    Event,
    Jumped,
    Moved,
    Revealed,
    Swapped,
    TurnStarted,
    Withdrawn,
    Won,
)

# Nearly every event is one of these, and there are few distinct ones: each is made only once.
_called, _swapped = cache(Called), cache(Swapped)


def step(state: State, sender: Sender, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Judge an action against the present state, and give the next state and what happened.

    ``sender`` is ``HOST``, or the seat that the host knows the connection by. A refusal is a
    ``RuleError`` whose message is safe to send back to that sender.
    """
    if sender is HOST:
        if isinstance(action, HostAction):
            return _host_step(state, action)
    # Once a transition has accepted the seat, int() only strips a type such as NumPy's.
    elif type(action) is Call:
        after = call(state, sender, action.cards)
        return after, (_called(int(sender), len(action.cards)),)
    elif type(action) is Accept:
        after = accept(state, sender, action.caller, action.cards)
        return after, (_swapped(action.caller, int(sender), len(action.cards)),)
    elif type(action) is Withdraw:
        return withdraw(state, sender), (Withdrawn(int(sender)),)
    elif type(action) is ChooseBonus:
        after = apply_bonus(state, sender, push=action.push)
        used = (BonusUsed(*choice) for choice in after.bonuses_used)
        steps = bonus_moves(after.theme, after.players, after.bonuses_used)
        return after, (BonusChosen(int(sender)), *used, *_moves(state, steps, after))
    elif TYPE_CHECKING and not isinstance(action, HostAction):
        assert_never(action)  # a seat's action has no branch above; at run time, junk is refused
    raise RuleError(ErrorCode.NOT_ALLOWED, _why_not_allowed(sender, action))


def _why_not_allowed(sender: object, action: object) -> str:
    name = type(action).__name__
    if isinstance(action, HostAction) and isinstance(sender, str):
        return f"only HOST may send {name}: pass hosting.HOST itself, not the text {quote(sender)}"
    if isinstance(action, HostAction):
        return f"only HOST may send {name}; a seat may send Call, Withdraw, Accept or ChooseBonus"
    if isinstance(action, SeatAction):
        return f"only a seat may send {name}; to act for an absent player, send it as that seat"
    return f"{quote(action)} is not an action; to read one from JSON, use loads(text, Action)"


def _host_step(state: State, action: HostAction) -> tuple[State, tuple[Event, ...]]:
    match action:
        case Swap():
            after = swap(state, action.a, action.a_gives, action.b, action.b_gives)
            return after, (_swapped(action.a, action.b, len(action.a_gives)),)
        case TimeUp():
            after = score_turn(state)
            steps = [score.move for score in after.scores]
            return after, (Revealed(after.hands, after.scores), *_moves(state, steps, after))
        case NextTurn():
            after = next_turn(state, seed=action.seed)
            return after, (TurnStarted(after.turn),)
        case _:
            assert_never(action)


def _moves(before: State, steps: Sequence[int], after: State) -> list[Event]:
    """7.6: each seat's moves together, in seat order, then the crowns, then the winners."""
    theme, moves, crowns = before.theme, list[Event](), list[Event]()
    for seat, (old, new) in enumerate(zip(before.pieces, after.pieces, strict=True)):
        had_crown = old.crowned
        if theme.board.jumps and (way := route(theme, old, steps[seat])).jumped:
            moves += Moved(seat, old, way.landed), Jumped(seat), Moved(seat, way.landed, new)
            had_crown &= way.landed.crowned  # it may be lost on the way to a ladder
        elif old.progress != new.progress:
            moves.append(Moved(seat, old, new))
        if new.crowned and not had_crown:
            crowns.append(Crowned(seat))
    return [*moves, *crowns, *([Won(after.winners)] if after.winners else [])]


def _pairs(steps: Iterable[tuple[Sender, Action]]) -> tuple[tuple[Sender, Action], ...]:
    return tuple([(sender, action) for sender, action in steps])


def _in_order(seats: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if seats is None else tuple(sorted(set(map(operator.index, seats))))


def mostly_people(turns_by_people: Sequence[int], turns: int) -> tuple[int, ...]:
    """Give a record's ``people``, from how many of the turns a person played in each seat."""
    return tuple(seat for seat, played in enumerate(turns_by_people) if 2 * played > turns)


@final
@attrs.frozen(repr=False)
class Record:
    """A first state and ``(sender, action)`` pairs. It has every secret, so it is the host's.

    ``people`` is the seats that people played for most turns, or ``None`` if that is not known.
    It is no part of the game, so it plays no part in comparing records.
    """

    start: State = attrs.field(validator=lambda _record, _field, start: check_type(start, State))
    steps: tuple[tuple[Sender, Action], ...] = attrs.field(converter=_pairs)
    people: tuple[int, ...] | None = attrs.field(
        default=None, kw_only=True, eq=False, converter=_in_order
    )

    def __attrs_post_init__(self) -> None:
        for seat in self.people or ():
            check_seat(self.start.players, seat)

    @property
    def end(self) -> State:
        """The last state, and so the winners. The game is replayed to find it."""
        last = deque(replay(self), maxlen=1)
        return last[0][0] if last else self.start

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Record of {counted(len(self.steps), 'step')} from {self.start._summary()}>"


def replay(record: Record) -> Iterator[tuple[State, tuple[Event, ...]]]:
    """Lazily yield the state and the events after each step. An illegal step is a ``RuleError``."""
    state = check_type(record, Record).start
    for at, (sender, action) in enumerate(record.steps):
        try:
            state, events = step(state, sender, action)
        except RuleError as error:
            raise RuleError(error.code, f"at steps[{at}], {error}") from None
        yield state, events
