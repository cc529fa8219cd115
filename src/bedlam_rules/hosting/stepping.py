"""``step``: who may do what, and what everyone is told. The rules themselves are the core's."""

from functools import cache
from typing import assert_never

from bedlam_rules.core import (
    ErrorCode,
    RuleError,
    State,
    accept,
    apply_bonus,
    call,
    check_win,
    next_turn,
    quote,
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
        return after, (BonusChosen(int(sender)), *used, *_moves(state, after))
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
            return after, (Revealed(after.hands, after.scores), *_moves(state, after))
        case NextTurn():
            after = next_turn(state)
            return after, (TurnStarted(after.turn),)
        case _:
            assert_never(action)


def _moves(before: State, after: State) -> list[Event]:
    pairs = enumerate(zip(before.pieces, after.pieces, strict=True))
    moves = [Moved(seat, old, new) for seat, (old, new) in pairs if old.progress != new.progress]
    crowns = [
        Crowned(move.seat) for move in moves if move.after.crowned and not move.before.crowned
    ]
    winners = check_win(after)
    return [*moves, *crowns, *([Won(winners)] if winners else [])]
