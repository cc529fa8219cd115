"""What makes a move legal, and what to tell the caller whose move is not."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bedlam_rules.base import ErrorCode, RuleError, as_int, check_type, counted, listed, quote
from bedlam_rules.core.board import Piece, finish
from bedlam_rules.core.state import OpenFacts, Phase, State
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import LARGEST_HAND, Cards, holds, read_cards
from bedlam_rules.theme.theme import check_theme_type


def check_seat(players: int, seat: object) -> int:
    """Give ``seat`` as an int, if a game of so many players has such a seat."""
    number = seat if type(seat) is int else as_int(seat)
    if number is not None and 0 <= number < players:
        return number
    seats = f"seats are the whole numbers 0 to {players - 1}"
    raise RuleError(ErrorCode.UNKNOWN_SEAT, f"{quote(seat)} is not a seat in this game; {seats}")


def check_two_seats(players: int, a: object, b: object, doing: str) -> tuple[int, int]:
    """Give two seats as ints, if the game has both and they differ."""
    if type(a) is int and type(b) is int and (0 <= a < b < players or 0 <= b < a < players):
        return a, b  # two plain seats need no closer look
    a, b = check_seat(players, a), check_seat(players, b)
    if a == b:
        raise RuleError(ErrorCode.SAME_SEAT, f"seat {a} cannot {doing} itself; choose another seat")
    return a, b


def largest_gift(theme: Theme) -> int:
    """7.4: the most cards that a side may give."""
    return min(theme.rules.swap_limit or LARGEST_HAND, theme.deck.hand)


def may_give(theme: Theme, cards: Cards) -> bool:
    """Tell whether ``swap_limit`` and ``alike`` let a side give these cards together (7.4).

    A name that is not one of the theme's cards can never be given.
    """
    limit = check_theme_type(theme).rules.swap_limit or LARGEST_HAND
    cards = read_cards(cards, limit)
    for card in cards:
        if not isinstance(card, str):
            raise RuleError(ErrorCode.UNKNOWN_PICTURE, f"{quote(card)} is not the name of a card")
        if card not in theme._packer.names:
            return False
    return len(cards) <= limit and _alike_allows(theme, cards)


def _alike_allows(theme: Theme, cards: Sequence[str]) -> bool:
    return not theme.rules.alike or len(set(cards).intersection(theme.pictures)) < 2


def check_gifts(theme: Theme, giving: Mapping[int, Sequence[str]]) -> None:
    """Refuse cards that their seats hold, but that ``may_give`` does not allow."""
    for seat, cards in giving.items():
        if len(cards) > largest_gift(theme):
            limit = f"this theme has swap_limit = {largest_gift(theme)}"
            message = f"seat {seat} gives {len(cards)} cards, but {limit}"
            raise RuleError(ErrorCode.TOO_MANY_CARDS, message)
        if not _alike_allows(theme, cards):
            mixed = listed(picture for picture in theme.pictures if picture in cards)
            message = (
                f"seat {seat} gives {mixed}, but this theme has alike = true; give one picture"
            )
            raise RuleError(ErrorCode.MIXED_CARDS, message)


def push_targets(theme: Theme, pieces: Sequence[Piece], seat: int) -> list[int]:
    """5.4: the seats that ``seat`` may push."""
    return [
        other
        for other, piece in enumerate(pieces)
        if other != seat and (theme.rules.push_finishers or piece.progress < finish(theme))
    ]


def check_phase(state: State, phase: Phase, doing: str) -> OpenFacts:
    """Give a state's open facts, if the game is in the phase for what is being done."""
    if type(state) is State and state._facts.phase is phase:
        return state._facts
    raise wrong_phase(state, doing)


def wrong_phase(state: State, doing: str) -> RuleError:
    """The refusal of a move made at the wrong time."""
    facts = check_type(state, State)._facts
    why = {
        Phase.SWAPPING: "the players are still swapping; score the turn first",
        Phase.BONUS: f"a bonus has yet to be chosen by {_seats(facts.pending_bonuses)}",
        Phase.MOVED: "the turn has been scored and the pieces have moved; start the next turn",
        Phase.OVER: f"the game is over, won by {_seats(facts.winners)}",
    }
    return RuleError(ErrorCode.WRONG_PHASE, f"cannot {doing} now: {why[facts.phase]}")


def no_call(seat: int, doing: str) -> RuleError:
    """The refusal to accept or withdraw a call that is not open."""
    why = "it made none, or the call has been withdrawn or ended by a swap"
    return RuleError(ErrorCode.NO_CALL, f"seat {seat} has no open call to {doing}: {why}")


def no_bonus(facts: OpenFacts, seat: int) -> RuleError:
    """The refusal of a choice from a seat with no bonus to use."""
    waiting = f"the game is waiting for {_seats(facts.pending_bonuses)}"
    message = f"seat {seat} won no bonus this turn, or has already chosen; {waiting}"
    return RuleError(ErrorCode.NO_BONUS, message)


def protected_piece(seat: int, push: int) -> RuleError:
    """The refusal of a push that ``push_targets`` does not list."""
    why = "its piece has finished, and this theme has push_finishers = false"
    message = f"seat {seat} cannot push seat {push}: {why}; move forward or push another"
    return RuleError(ErrorCode.PROTECTED_PIECE, message)


def empty_swap(seat: int) -> RuleError:
    """The refusal of a swap or call with no cards."""
    message = f"seat {seat} gives no cards; a swap moves at least one card each way"
    return RuleError(ErrorCode.EMPTY_SWAP, message)


def bad_swap(
    state: State, a: int, from_a: Sequence[str], b: int, from_b: Sequence[str]
) -> RuleError:
    """The refusal of a swap's cards. Until the numbers agree, it names no pictures."""
    full = state.theme.deck.hand
    from_a, from_b = read_cards(from_a, full), read_cards(from_b, full)
    if not from_a or not from_b:
        return empty_swap(b if from_a else a)
    if len(from_a) == len(from_b):
        return not_held(state, {a: from_a, b: from_b})
    first, second = (
        "more than a full hand" if len(cards) > full else counted(len(cards), "card")
        for cards in (from_a, from_b)
    )
    gives = f"seat {a} gives {first} but seat {b} gives {second}"
    return RuleError(ErrorCode.UNEQUAL_SWAP, f"{gives}; both must give the same number")


def not_held(state: State, giving: Mapping[int, Sequence[str]]) -> RuleError:
    """The refusal of cards that are no pictures, or else that their seat does not hold."""
    packer = state.theme._packer
    try:
        piles = {seat: packer.pack(cards) for seat, cards in giving.items()}
    except RuleError as unknown_picture:
        return unknown_picture
    seat = next(seat for seat, pile in piles.items() if not holds(state._hands[seat], pile))
    held = Counter(packer.unpack(state._hands[seat]))
    shortfalls = (
        f"gives {counted(given, f'{picture} card')} but holds {held[picture]}"
        for picture, given in Counter(packer.unpack(piles[seat])).items()
        if given > held[picture]
    )
    return RuleError(ErrorCode.NOT_IN_HAND, f"seat {seat} {', and '.join(shortfalls)}")


def _seats(seats: tuple[int, ...]) -> str:
    return f"{'seat' if len(seats) == 1 else 'seats'} {listed(seats)}"
