"""Strategies for the actions that a given state allows, and for those it refuses."""

from typing import TypeAlias

from hypothesis import strategies as st

from bedlam_rules.core import ErrorCode, Phase, State, push_targets
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Action,
    Call,
    ChooseBonus,
    NextTurn,
    Sender,
    Swap,
    TimeUp,
    Withdraw,
    view,
)
from bedlam_rules.testing.draws.basics import number, one_in, pick, some

Move: TypeAlias = tuple[Sender, Action]
_Refusals: TypeAlias = dict[ErrorCode, list[Move]]


@st.composite
def draw_legal(draw: st.DrawFn, state: State) -> Move:
    if state.phase is Phase.MOVED:
        return HOST, NextTurn()
    if state.phase is Phase.BONUS:
        seat = pick(draw, state.pending_bonuses)
        return seat, ChooseBonus(pick(draw, [None, *push_targets(state.theme, state.pieces, seat)]))
    return draw_trade(draw, state) if number(draw, 0, 4) else (HOST, TimeUp())


def draw_call(draw: st.DrawFn, state: State) -> Move:
    """Draw a legal call."""
    seat = number(draw, 0, state.players - 1)
    return seat, Call(_draw_cards(draw, state, seat))


def draw_trade(draw: st.DrawFn, state: State) -> Move:
    """Draw a legal action that leaves the players still swapping."""
    calls = {seat: count for seat, count in enumerate(view(state, None).calls) if count}
    kind = pick(draw, [Swap, Call, Call, *([*[Accept] * 4, Withdraw, Withdraw] if calls else [])])
    if kind is Call:
        return draw_call(draw, state)
    # Callers come first, and twice: a swap that ends a call is the one that code gets wrong.
    seats = [*calls, *range(state.players)]
    a = pick(draw, seats if kind is Swap else list(calls))
    if kind is Withdraw:
        return a, Withdraw()
    b = pick(draw, [seat for seat in seats if seat != a])
    if kind is Swap:
        return HOST, _draw_swap(draw, state, *((b, a) if one_in(draw, 2) else (a, b)))
    return b, Accept(a, some(draw, state.hands[b], calls[a]))


def _draw_cards(draw: st.DrawFn, state: State, seat: int) -> list[str]:
    hand = state.hands[seat]
    return some(draw, hand, number(draw, 1, len(hand) if one_in(draw, 4) else 2))


def _draw_swap(draw: st.DrawFn, state: State, a: int, b: int) -> Swap:
    cards = _draw_cards(draw, state, a)
    return Swap(a, cards, b, some(draw, state.hands[b], len(cards)))


@st.composite
def draw_illegal(draw: st.DrawFn, state: State) -> tuple[Sender, Action, ErrorCode]:
    a, b = some(draw, range(state.players), 2)
    swap = _draw_swap(draw, state, a, b)  # a sound one, to be spoilt in just one way
    stranger = pick(draw, [state.players, -1, 1000])
    by_phase: dict[Phase, list[Move]] = {
        Phase.SWAPPING: [
            (a, Call(swap.a_gives)),
            (a, Withdraw()),
            (b, Accept(a, swap.b_gives)),
            (HOST, swap),
            (HOST, TimeUp()),
        ],
        Phase.BONUS: [(a, ChooseBonus())],
        Phase.MOVED: [(HOST, NextTurn())],
    }
    refusals: _Refusals = {
        ErrorCode.NOT_ALLOWED: [
            (a if sender is HOST else HOST, action)
            for moves in by_phase.values()
            for sender, action in moves
        ],
        ErrorCode.WRONG_PHASE: [
            move for phase, moves in by_phase.items() if phase is not state.phase for move in moves
        ],
    }
    if state.phase is Phase.SWAPPING:
        refusals |= _bad_trades(state, swap, stranger)
    elif state.phase is Phase.BONUS:
        refusals |= bad_choices(state, pick(draw, state.pending_bonuses), stranger)
    code = pick(draw, [code for code, moves in refusals.items() if moves])
    return *pick(draw, refusals[code]), code


def _bad_trades(state: State, swap: Swap, stranger: int) -> _Refusals:
    a, mine, b, theirs = swap.a, swap.a_gives, swap.b, swap.b_gives
    hand, calls = state.hands[a], view(state, None).calls
    callers = {seat: count for seat, count in enumerate(calls) if count and seat != a}
    silent = [seat for seat, count in enumerate(calls) if not count]
    scarce = min(state.theme.pictures, key=hand.count)
    too_many = [scarce] * (hand.count(scarce) + 1)
    forged = " "  # no picture's name is blank
    return {
        ErrorCode.UNKNOWN_SEAT: [
            (stranger, Call(mine)),
            (stranger, Withdraw()),
            (a, Accept(stranger, mine)),
            (HOST, Swap(a, mine, stranger, theirs)),
        ],
        ErrorCode.SAME_SEAT: [(a, Accept(a, mine)), (HOST, Swap(a, mine, a, mine))],
        ErrorCode.NO_CALL: [
            *((seat, Withdraw()) for seat in silent),
            *((a, Accept(seat, mine)) for seat in silent if seat != a),
        ],
        ErrorCode.EMPTY_SWAP: [
            (a, Call([])),
            (HOST, Swap(a, [], b, [])),
            (HOST, Swap(a, mine, b, [])),
            *((a, Accept(caller, [])) for caller in callers),
        ],
        ErrorCode.UNEQUAL_SWAP: [
            (HOST, Swap(a, hand[:2], b, theirs[:1])),
            *((a, Accept(caller, hand[: 1 + (count == 1)])) for caller, count in callers.items()),
        ],
        ErrorCode.UNKNOWN_PICTURE: [
            (a, Call([forged])),
            (HOST, Swap(a, mine, b, [*theirs[1:], forged])),
            *((a, Accept(caller, [forged] * count)) for caller, count in callers.items()),
        ],
        ErrorCode.NOT_IN_HAND: [
            (a, Call(too_many)),
            (a, Call([*hand, scarce])),
            (HOST, Swap(b, state.hands[b][: len(too_many)], a, too_many)),
            *(
                (a, Accept(caller, [scarce] * count))
                for caller, count in callers.items()
                if count >= len(too_many)
            ),
        ],
    }


def bad_choices(state: State, seat: int, stranger: int) -> _Refusals:
    """The wrong ways to use a bonus that ``seat`` has won, by the code that refuses them."""
    seats, allowed = range(state.players), [seat, *push_targets(state.theme, state.pieces, seat)]
    return {
        ErrorCode.UNKNOWN_SEAT: [(stranger, ChooseBonus()), (seat, ChooseBonus(stranger))],
        ErrorCode.SAME_SEAT: [(seat, ChooseBonus(seat))],
        ErrorCode.NO_BONUS: [
            (at, ChooseBonus()) for at in seats if at not in state.pending_bonuses
        ],
        ErrorCode.PROTECTED_PIECE: [(seat, ChooseBonus(at)) for at in seats if at not in allowed],
    }
