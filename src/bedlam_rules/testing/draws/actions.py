"""Draws the actions that a given state allows, and for those it refuses."""

from typing import TypeAlias

from bedlam_rules.base import ErrorCode
from bedlam_rules.core import Phase, State, largest_gift, may_give, push_targets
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
from bedlam_rules.hosting.actions import SentAction
from bedlam_rules.testing.draws.basics import Draw, number, one_in, pick, some
from bedlam_rules.theme.cards import Hand

_Refusals: TypeAlias = dict[ErrorCode, list[SentAction]]


def draw_legal(draw: Draw, state: State) -> SentAction:
    """Draw an action that a game allows, if it is not over."""
    if state.phase is Phase.MOVED:
        return HOST, NextTurn(number(draw, 0, 999) if state.theme.rules.redeal else None)
    if state.phase is Phase.BONUS:
        seat = pick(draw, state.pending_bonuses)
        return seat, ChooseBonus(pick(draw, [None, *push_targets(state.theme, state.pieces, seat)]))
    return draw_trade(draw, state) if number(draw, 0, 4) else (HOST, TimeUp())


def draw_call(draw: Draw, state: State) -> SentAction:
    """Draw a legal call."""
    seat = number(draw, 0, state.players - 1)
    return seat, Call(_draw_cards(draw, state, seat, _draw_count(draw, state, seat)))


def draw_trade(draw: Draw, state: State) -> SentAction:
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
    if _most_given(state, b) < calls[a]:
        return a, Withdraw()
    return b, Accept(a, _draw_cards(draw, state, b, calls[a]))


def draw_action_of(draw: Draw, state: State, seat: int) -> SentAction | None:
    """Draw a legal action of one seat, if it has any."""
    if seat in state.pending_bonuses:
        return seat, ChooseBonus(pick(draw, [None, *push_targets(state.theme, state.pieces, seat)]))
    if state.phase is not Phase.SWAPPING:
        return None
    calls = {at: count for at, count in enumerate(view(state, None).calls) if count}
    callers = [at for at in calls if at != seat and calls[at] <= _most_given(state, seat)]
    if callers and one_in(draw, 2):
        caller = pick(draw, callers)
        return seat, Accept(caller, _draw_cards(draw, state, seat, calls[caller]))
    if seat in calls and one_in(draw, 3):
        return seat, Withdraw()
    return seat, Call(_draw_cards(draw, state, seat, _draw_count(draw, state, seat)))


def _givable(state: State, seat: int) -> list[Hand]:
    """The parts of a hand from which any cards may be given together."""
    hand, pictures = state.hands[seat], state.theme.pictures
    if not state.theme.rules.alike:
        return [hand]
    return [
        tuple(card for card in hand if card == one or card not in pictures)
        for one in dict.fromkeys(hand)
    ]


def _most_given(state: State, seat: int) -> int:
    return min(max(map(len, _givable(state, seat))), largest_gift(state.theme))


def _draw_count(draw: Draw, state: State, *seats: int) -> int:
    most = min(_most_given(state, seat) for seat in seats)
    return min(pick(draw, [1, 2, 1, 2, 1, 2, 3, 4, (most + 1) // 2, most]), most)


def _draw_cards(draw: Draw, state: State, seat: int, count: int) -> list[str]:
    pools = [pool for pool in _givable(state, seat) if len(pool) >= count]
    return some(draw, pick(draw, pools), count)


def _draw_swap(draw: Draw, state: State, a: int, b: int) -> Swap:
    count = _draw_count(draw, state, a, b)
    return Swap(a, _draw_cards(draw, state, a, count), b, _draw_cards(draw, state, b, count))


def draw_illegal(draw: Draw, state: State) -> tuple[Sender, Action, ErrorCode]:
    """Draw an action that is refused, and its code."""
    which_code, which_move = (
        number(draw, 0, 255),
        number(draw, 0, 255),
    )  # first, as the bytes may run out
    a, b = some(draw, range(state.players), 2)
    swap = _draw_swap(draw, state, a, b)  # a sound one, to be spoilt in just one way
    stranger = pick(draw, [state.players, -1, 1000])
    by_phase: dict[Phase, list[SentAction]] = {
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
        refusals |= _bad_trades(state, swap, stranger) | bad_gifts(state, a, b)
    elif state.phase is Phase.MOVED and state.theme.rules.redeal:
        refusals[ErrorCode.BAD_SETUP] = [(HOST, NextTurn())]
    elif state.phase is Phase.BONUS:
        refusals |= bad_choices(state, pick(draw, state.pending_bonuses), stranger)
    codes = [code for code, moves in refusals.items() if moves]
    code = codes[which_code % len(codes)]
    return *refusals[code][which_move % len(refusals[code])], code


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


def bad_gifts(state: State, a: int, b: int) -> _Refusals:
    """7.4: cards that seat ``a`` holds, but may not give together."""
    theme, hand, limit = state.theme, state.hands[a], largest_gift(state.theme)
    over, mixed = hand[: limit + 1], [card for card in theme.pictures if card in hand][:2]
    is_mixed = len(mixed) <= limit and not may_give(theme, mixed)
    return {
        code: [(a, Call(cards)), (HOST, Swap(a, cards, b, state.hands[b][: len(cards)]))]
        for code, cards, is_bad in (
            (ErrorCode.TOO_MANY_CARDS, over, len(over) > limit),
            (ErrorCode.MIXED_CARDS, mixed, is_mixed),
        )
        if is_bad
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
