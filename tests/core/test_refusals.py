"""What the transitions refuse, with which code, and in what words."""

from collections import Counter
from itertools import repeat

import attrs
import numpy as np
import pytest

from bedlam_rules import (
    RuleError,
    apply_bonus,
    deal,
    may_give,
    move_piece,
    next_turn,
    score_turn,
    swap,
)
from bedlam_rules.core.transitions import accept, call, withdraw
from tests.builders import A_BONUS, B_BONUS, BEDLAM, letters, position, refusal, scored

SWAPPING = call(position(A_BONUS, B_BONUS), 0, ["A", "G"])
BONUS = scored(A_BONUS, B_BONUS)
MOVED = scored()
OVER = scored(at=[0, 21])
NOT_A_SEAT = "is not a seat in this game; seats are the whole numbers 0 to 5"
PICTURES = 'use "A", "B", "C", "D", "E", "F", "G" or "H"'

MOVES = {
    "swap": (SWAPPING, lambda state: swap(state, 0, "A", 1, "B")),
    "call": (SWAPPING, lambda state: call(state, 0, "A")),
    "withdraw a call": (SWAPPING, lambda state: withdraw(state, 0)),
    "accept a call": (SWAPPING, lambda state: accept(state, 1, 0, ["B", "B"])),
    "score the turn": (SWAPPING, score_turn),
    "use a bonus": (BONUS, lambda state: apply_bonus(state, 0)),
    "start the next turn": (MOVED, next_turn),
}


@pytest.mark.parametrize("doing", MOVES)
@pytest.mark.parametrize(
    ("state", "why"),
    [
        (SWAPPING, "the players are still swapping; score the turn first"),
        (BONUS, "a bonus has yet to be chosen by seats 0 and 1"),
        (MOVED, "the turn has been scored and the pieces have moved; start the next turn"),
        (OVER, "the game is over, won by seat 1"),
    ],
    ids=["swapping", "bonus", "moved", "over"],
)
def test_each_move_is_allowed_in_just_one_phase(doing, state, why):
    allowed_in, move = MOVES[doing]
    if state is allowed_in:
        assert move(state) != state
    else:
        assert refusal(move, state) == ("wrong_phase", f"cannot {doing} now: {why}")


@pytest.mark.parametrize("seat", [-1, 6, True, False, 1.0, 10**9])
@pytest.mark.parametrize(
    "move",
    [
        lambda seat: swap(SWAPPING, seat, "A", 2, "A"),
        lambda seat: swap(SWAPPING, 2, "A", seat, "A"),
        lambda seat: swap(SWAPPING, seat, "A", seat, "A"),
        lambda seat: call(SWAPPING, seat, "A"),
        lambda seat: withdraw(SWAPPING, seat),
        lambda seat: accept(SWAPPING, seat, 0, "A"),
        lambda seat: accept(SWAPPING, 2, seat, "A"),
        lambda seat: apply_bonus(BONUS, seat),
        lambda seat: apply_bonus(BONUS, seat, push=2),
        lambda seat: apply_bonus(BONUS, 0, push=seat),
    ],
)
def test_only_the_games_own_seats_are_seats(move, seat):
    assert refusal(move, seat) == ("unknown_seat", f"{seat} {NOT_A_SEAT}")


@pytest.mark.parametrize("kind", [bool, float])
def test_two_seats_of_one_wrong_type_are_not_seats(kind):
    assert refusal(swap, SWAPPING, kind(0), "A", kind(1), "B")[0] == "unknown_seat"


def test_numpy_integers_are_seats_and_arrays_are_not():
    assert swap(SWAPPING, np.int64(0), "A", np.uint8(1), "B") == swap(SWAPPING, 0, "A", 1, "B")
    used = apply_bonus(apply_bonus(BONUS, np.int8(0)), 1, push=np.int8(0)).bonuses_used
    assert repr(used) == "((0, None), (1, 0))"
    assert refusal(withdraw, SWAPPING, np.array([0, 1]))[0] == "unknown_seat"


@pytest.mark.parametrize(
    ("move", "doing"),
    [
        (lambda: swap(SWAPPING, 0, "A", 0, "A"), "swap with"),
        (lambda: accept(SWAPPING, 0, 0, "A"), "accept a call from"),
        (lambda: apply_bonus(BONUS, 0, push=0), "push"),
    ],
)
def test_a_seat_cannot_deal_with_itself(move, doing):
    assert refusal(move) == ("same_seat", f"seat 0 cannot {doing} itself; choose another seat")


def test_there_must_be_a_call_to_accept_or_withdraw():
    why = "it made none, or the call has been withdrawn or ended by a swap"
    message = "seat 1 has no open call to {}: " + why
    assert refusal(withdraw, SWAPPING, 1) == ("no_call", message.format("withdraw"))
    assert refusal(accept, SWAPPING, 0, 1, []) == ("no_call", message.format("accept"))


def test_only_a_winner_may_use_a_bonus():
    assert refusal(apply_bonus, apply_bonus(BONUS, 0), 2) == (
        "no_bonus",
        "seat 2 won no bonus this turn, or has already chosen; the game is waiting for seat 1",
    )


def test_a_protected_finisher_cannot_be_pushed():
    state = scored(A_BONUS, B_BONUS, at=[0, 21], push_finishers=False)
    assert refusal(apply_bonus, state, 0, push=1) == (
        "protected_piece",
        "seat 0 cannot push seat 1: its piece has finished, and this theme has "
        "push_finishers = false; move forward or push another",
    )
    assert refusal(apply_bonus, state, 2, push=1)[0] == "no_bonus"


EMPTY = "gives no cards; a swap moves at least one card each way"
SAME = "both must give the same number"
NOT_CARDS = "cards must be a picture's name or a list of them, not"


@pytest.mark.parametrize(
    ("first", "second", "code", "message"),
    [
        ([], [], "empty_swap", f"seat 0 {EMPTY}"),
        ([], "?", "empty_swap", f"seat 0 {EMPTY}"),
        ("?", (), "empty_swap", f"seat 1 {EMPTY}"),
        ("?", [*"BB"], "unequal_swap", f"seat 0 gives 1 card but seat 1 gives 2 cards; {SAME}"),
        (
            repeat("A"),
            list(B_BONUS),
            "unequal_swap",
            f"seat 0 gives more than a full hand but seat 1 gives 8 cards; {SAME}",
        ),
        ("B", "b", "unknown_picture", '"b" is not a picture; did you mean "B"?'),
        ("AA", "B", "unknown_picture", '"AA" is not a picture; did you mean "A"?'),
        ([0], "B", "unknown_picture", f"0 is not a picture; {PICTURES}"),
        ([["A"]], "B", "unknown_picture", f"a list of 1 is not a picture; {PICTURES}"),
        (None, "B", "unknown_picture", f"{NOT_CARDS} None"),
        (b"A", "B", "unknown_picture", f"{NOT_CARDS} a value of type bytes"),
        (
            Counter(A=2),
            "B",
            "unknown_picture",
            f"{NOT_CARDS} a table; for a Counter, pass its elements()",
        ),
        ("B", "B", "not_in_hand", "seat 0 gives 1 B card but holds 0"),
        ([*"AAA"], [*"BEE"], "not_in_hand", "seat 1 gives 2 E cards but holds 1"),
        (
            [*"FFCGGG"],
            [*"BBBBHH"],
            "not_in_hand",
            "seat 0 gives 1 C card but holds 0, and gives 2 F cards but holds 1",
        ),
        (repeat("A"), repeat("B"), "not_in_hand", "seat 0 gives 9 A cards but holds 4"),
        (["A"] * 64, ("B",) * 99, "not_in_hand", "seat 0 gives 9 A cards but holds 4"),
    ],
)
def test_a_swap_of_the_wrong_cards_is_refused(first, second, code, message):
    assert refusal(swap, SWAPPING, 0, first, 1, second) == (code, message)


def test_a_call_of_the_wrong_cards_is_refused():
    assert refusal(call, SWAPPING, 1, []) == ("empty_swap", f"seat 1 {EMPTY}")
    assert refusal(call, SWAPPING, 1, "Z")[0] == "unknown_picture"
    assert refusal(call, SWAPPING, 1, "A") == ("not_in_hand", "seat 1 gives 1 A card but holds 0")


def test_cards_past_a_full_hand_plus_one_are_not_read():
    cards = iter(["A"] * 20)
    refusal(swap, SWAPPING, 0, cards, 1, "B")
    assert len(list(cards)) == 11


@pytest.mark.parametrize("kind", [list, tuple, set, iter, np.array, lambda it: sorted(it)[::-1]])
def test_cards_may_come_as_any_iterable_in_any_order(kind):
    expected = swap(SWAPPING, 0, ["A", "G"], 1, ["B", "H"])
    assert swap(SWAPPING, 0, kind(["A", "G"]), 1, kind(["B", "H"])) == expected


def test_the_questions_about_rules_check_their_arguments():
    theme = letters(pictures=["Ape", "Bear", "Cat"], rules={"swap_limit": 2})
    state = deal(theme, 2, seed=1)
    assert [may_give(theme, it) for it in ("Ape", iter(["Ape"] * 2), ["Ape"] * 3)] == [
        True,
        True,
        False,
    ]
    assert "must be a Theme, not 7" in refusal(may_give, 7, "Ape")[1]
    assert "must be a Theme" in refusal(move_piece, state, state.pieces[0], 1)[1]
    assert refusal(move_piece, theme, 0, 1) == (
        "bad_setup",
        "piece must be a Piece, not 0; see state.pieces",
    )


@pytest.mark.parametrize("rules", [{}, {"alike": True}, {"swap_limit": 2}])
def test_may_give_is_never_true_of_cards_that_swap_refuses_by_name(rules):
    theme = BEDLAM.replace(rules=rules)
    assert may_give(theme, ["Clown", "Clown"])
    assert not may_give(theme, ["Clown", "candle"])
    assert refusal(may_give, theme, [["Clown"]]) == (
        "unknown_picture",
        "a list of 1 is not the name of a card",
    )


def test_move_piece_refuses_a_piece_of_another_board():
    def message(**changes):
        piece = attrs.evolve(deal(BEDLAM, 2, seed=1).pieces[0], **changes)
        with pytest.raises(RuleError) as caught:
            move_piece(BEDLAM, piece, 1)
        return caught.value._argument, str(caught.value)

    lanes = "lane of a piece in Bedlam must be a whole number from 0 to 7"
    assert message(lane=8) == ("lane", f"{lanes}, not 8")
    assert message(progress=-1)[1].startswith("progress of a piece in Bedlam must be a whole")
    assert message(picture="Ape") == (
        "piece",
        'the piece stands on "Ape", which is not a picture of Bedlam',
    )
