"""Every way that one state leads to another.

               score_turn            last apply_bonus
    SWAPPING --------------> BONUS ------------------> MOVED or OVER
       ^  '---- score_turn, no bonus won ------------>
       '----------------- next_turn ------------------ MOVED

``swap`` and the three functions for calls stay within SWAPPING. MOVED exists so that a caller
can show the hands and the moves before the timer restarts.

A transition returns a new state or raises ``RuleError``, checking in the order of ``ErrorCode``.
Each one keeps these true:

- every hand is full, and together the hands are the deck;
- calls are open only while swapping, and a caller holds the cards of its call;
- choices are secret only in BONUS, which always has a seat still to choose;
- there are winners exactly when the game is OVER.
"""

from collections.abc import Iterable

import attrs

from bedlam_rules.base import LARGEST_NUMBER, bad_setup, check_seed
from bedlam_rules.core import legality
from bedlam_rules.core.board import find_winners, route
from bedlam_rules.core.legality import check_phase, check_seat, check_two_seats
from bedlam_rules.core.scoring import Outcome, score_cards
from bedlam_rules.core.setup import dealt_hands
from bedlam_rules.core.state import BonusChoice, OpenFacts, Phase, State, new_state
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import NO_CARDS, Cards, Hand, Pile, holds, read_cards

_SWAPPING = Phase.SWAPPING  # looking up an enum member is slow enough to show in a swap


def swap(state: State, a: int, a_gives: Cards, b: int, b_gives: Cards) -> State:
    """Have seats ``a`` and ``b`` give each other the same number of cards (2.3 to 2.5).

    Cards are picture names in any order; a bare string is one card.
    """
    facts = check_phase(state, _SWAPPING, "swap")
    a, b = check_two_seats(len(facts.pieces), a, b, "swap with")
    theme, calls = facts.theme, state._calls
    if type(a_gives) is not list or type(b_gives) is not list:  # a subclass's len may be wrong
        a_gives, b_gives = (
            read_cards(a_gives, theme.deck.hand),
            read_cards(b_gives, theme.deck.hand),
        )
    hands = theme._packer.trade(state._hands, a, a_gives, b, b_gives)
    if hands is None:
        raise legality.bad_swap(state, a, a_gives, b, b_gives)
    if theme.rules.swap_limit or theme.rules.alike:
        legality.check_gifts(theme, {a: a_gives, b: b_gives})  # 7.4
    if calls[a] or calls[b]:
        ended = [*calls]
        ended[a] = ended[b] = NO_CARDS  # 2.7
        calls = tuple(ended)
    return new_state(facts, hands, calls, ())


def call(state: State, seat: int, cards: Cards) -> State:
    """Offer cards to whoever accepts first, in place of any earlier call (2.7)."""
    facts = check_phase(state, _SWAPPING, "call")
    seat, theme = check_seat(len(facts.pieces), seat), facts.theme
    cards = read_cards(cards, theme.deck.hand)
    offered = theme._packer.pack(cards)
    if offered == NO_CARDS:
        raise legality.empty_swap(seat)
    if not holds(state._hands[seat], offered):
        raise legality.not_held(state, {seat: cards})
    if theme.rules.swap_limit or theme.rules.alike:
        legality.check_gifts(theme, {seat: cards})  # 7.4
    return new_state(facts, state._hands, _with_call(state._calls, seat, offered), ())


def withdraw(state: State, seat: int) -> State:
    """End a seat's open call (2.7)."""
    facts = check_phase(state, _SWAPPING, "withdraw a call")
    seat = check_seat(len(facts.pieces), seat)
    if state._calls[seat] == NO_CARDS:
        raise legality.no_call(seat, "withdraw")
    return new_state(facts, state._hands, _with_call(state._calls, seat, NO_CARDS), ())


def accept(state: State, seat: int, caller: int, cards: Hand) -> State:
    """Swap ``cards`` for those of another seat's open call (2.7)."""
    facts = check_phase(state, _SWAPPING, "accept a call")
    seat, caller = check_two_seats(len(facts.pieces), seat, caller, "accept a call from")
    if state._calls[caller] == NO_CARDS:
        raise legality.no_call(caller, "accept")
    return swap(state, caller, [*facts.theme._packer.unpack(state._calls[caller])], seat, [*cards])


def _with_call(calls: tuple[Pile, ...], seat: int, cards: Pile) -> tuple[Pile, ...]:
    after = list(calls)
    after[seat] = cards
    return tuple(after)


def score_turn(state: State) -> State:
    """Call time: show the hands, and move every piece by its cards (3 and 4)."""
    facts = check_phase(state, _SWAPPING, "score the turn")
    theme, before = facts.theme, facts.pieces
    scores = tuple(
        score_cards(theme, facts.level, hand, piece.picture)
        for hand, piece in zip(state.hands, before, strict=True)
    )
    pieces = tuple(route(theme, piece, scores[seat].move).end for seat, piece in enumerate(before))
    pending = tuple(seat for seat, score in enumerate(scores) if score.outcome is Outcome.BONUS)
    facts = OpenFacts(theme, facts.level, facts.turn, Phase.BONUS, pieces, scores, before, pending)
    no_calls = (NO_CARDS,) * len(pieces)
    return new_state(facts if pending else _end_turn(facts), state._hands, no_calls, ())


def apply_bonus(state: State, seat: int, *, push: int | None = None) -> State:
    """Choose to move forward, or to ``push`` another seat back (5).

    The choice stays secret until the last is made. Then all take effect together.
    """
    facts = check_phase(state, Phase.BONUS, "use a bonus")
    if push is None:
        seat = check_seat(len(facts.pieces), seat)
    else:
        seat, push = check_two_seats(len(facts.pieces), seat, push, "push")
    if seat not in facts.pending_bonuses:
        raise legality.no_bonus(facts, seat)
    if push is not None and push not in legality.push_targets(facts.theme, facts.pieces, seat):
        raise legality.protected_piece(seat, push)

    choices = tuple(sorted([*state._choices, (seat, push)]))
    if pending := tuple(other for other in facts.pending_bonuses if other != seat):
        facts = attrs.evolve(facts, pending_bonuses=pending)
        return new_state(facts, state._hands, state._calls, choices)

    steps = bonus_moves(facts.theme, state.players, choices)
    pieces = tuple(
        route(facts.theme, piece, steps[at]).end for at, piece in enumerate(facts.pieces)
    )
    facts = attrs.evolve(facts, pieces=pieces, pending_bonuses=(), bonuses_used=choices)
    return new_state(_end_turn(facts), state._hands, state._calls, ())


def bonus_moves(theme: Theme, players: int, choices: Iterable[BonusChoice]) -> list[int]:
    """5.3: each seat's gains and losses are summed, and made as one move."""
    steps = [0] * players
    for chooser, pushed in choices:
        if pushed is None:
            steps[chooser] += theme.rules.bonus
        else:
            steps[pushed] -= theme.rules.bonus
    return steps


def _end_turn(facts: OpenFacts) -> OpenFacts:
    winners = find_winners(facts.theme, [piece.progress for piece in facts.pieces], facts.turn)
    return attrs.evolve(facts, phase=Phase.OVER if winners else Phase.MOVED, winners=winners)


def next_turn(state: State, *, seed: int | None = None) -> State:
    """Pick up the same cards and start swapping again (6.4).

    A theme with ``redeal`` needs a ``seed``, and deals as ``deal`` would (7.7). Others ignore it.
    """
    facts = check_phase(state, Phase.MOVED, "start the next turn")
    theme, hands = facts.theme, state._hands
    if theme.rules.redeal:
        if seed is None:
            needs = "this theme deals afresh each turn, so the next turn needs a seed"
            raise bad_setup("seed", f"{needs}; pass seed=secrets.randbits(128)")
        hands = tuple(map(theme._packer.pack, dealt_hands(theme, len(hands), check_seed(seed))))
    turn = min(facts.turn + 1, LARGEST_NUMBER)  # so that it can still be saved
    facts = OpenFacts(theme, facts.level, turn, _SWAPPING, facts.pieces)
    return new_state(facts, hands, state._calls, ())


def check_win(state: State) -> tuple[int, ...]:
    """Give the winning seats, ascending; ``()`` unless the game is over."""
    return state.winners
