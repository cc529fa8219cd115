"""A test for each part of clause 7 of docs/rules.md, and the worked cases."""

import json
from hashlib import sha256

import pytest

from bedlam_rules import (
    ErrorCode,
    Piece,
    Score,
    arrange,
    deal,
    may_give,
    move_piece,
    next_turn,
    parse_theme,
    score_hand,
    score_turn,
    swap,
)
from bedlam_rules.core.board import find_winners, place
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Call,
    ChooseBonus,
    Crowned,
    Jumped,
    Moved,
    NextTurn,
    TimeUp,
    Won,
    step,
)
from tests.builders import A_BONUS, LETTERS, ROOT, letters, position, progress, refusal, scored

CASES = json.loads((ROOT / "tests/cases/house_rules.json").read_text())[1:]
BULL, BEAR = {"name": "Bull", "wild": True}, {"name": "Bear", "count": 2, "move": -2}
MARKET = letters(deck={"extras": [BULL, BEAR]})
JUMPS = {"jumps": {4: 7, 9: 13, 15: 12, 20: 22}}


def even(theme, *at, level="main", turn=1):
    """A position in which everyone holds one card of each picture, and so moves one square."""
    return arrange(theme, [theme.pictures] * len(at), progress=at, level=level, turn=turn)


def end_of(theme, start, steps):
    return move_piece(theme, place(theme, 0, start), steps).progress


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_worked_case(case):
    theme = parse_theme(case["theme"])
    match case["kind"]:
        case "deal":
            assert (
                list(map(list, deal(theme, case["players"], seed=case["seed"]).hands))
                == case["hands"]
            )
        case "score":
            score = score_hand(theme, case["hand"], case["picture"], level=case["level"])
            assert score == Score(*(case[it] for it in ("picture", "matches", "move", "outcome")))
        case "move":
            assert end_of(theme, case["progress"], case["by"]) == case["after"]
        case _:
            assert list(find_winners(theme, case["progress"], case["turn"])) == case["winners"]


def test_7_1_the_deck_is_a_hand_for_each_player_with_the_spare_copies_going_first():
    theme = MARKET.replace(deck={"hand": 6})
    cards = [*"AABBCCDDEEFFGGH", "Bull", "Bear", "Bear"]
    order = sorted(range(18), key=lambda k: sha256(f"5:{k}".encode()).digest())
    hands = [[cards[k] for k in sorted(order[at : at + 6])] for at in (0, 6, 12)]
    assert list(map(list, deal(theme, 3, seed=5).hands)) == hands
    assert theme.cards == (*"ABCDEFGH", "Bull", "Bear")
    assert refusal(arrange, MARKET, [LETTERS.pictures] * 2) == (
        "bad_setup",
        "the hands must make up a deck, with 1 F, 1 G, 1 H, 1 Bull and 2 Bear, "
        "but have 2 F, 2 G, 2 H, 0 Bull and 0 Bear",
    )


def test_7_2_a_wild_card_is_a_match_and_no_extra_is_part_of_a_set():
    theme = letters(deck={"extras": [BULL | {"count": 3}, {"name": "Mud", "count": 3}]})
    hand = ["A", "B", *["Bull", "Mud"] * 3]
    assert score_hand(theme, hand, "A", level="advanced") == Score("A", 4, 4, "plain")
    assert refusal(score_hand, theme, hand, "Bull")[0] == "bad_setup"


@pytest.mark.parametrize(
    ("hand", "level", "move"),
    [
        ("BCDEFGHH", "main", -1),
        ("AAAAAAAB", "main", 6),
        ("AAAAAAAB", "advanced", 4),
        ("BBBCDEFG", "advanced", -1),
        ("ABBBCDEF", "advanced", -2),
        (["Bear", "Bear", *"ABBBCD"], "advanced", -6),
        (["Bear", "Bull", *"ABBCDE"], "main", 0),
    ],
)
def test_7_3_the_table_gives_the_move_and_each_extra_adds_its_own(hand, level, move):
    theme = MARKET.replace(rules={"moves": [-1, 1, 2, 4, 6], "match_cap": 3})
    assert score_hand(theme, list(hand), "A", level=level).move == move


def test_7_4_a_side_may_give_only_so_many_cards_and_only_one_picture():
    hands = [[*"AAABCD", "Bull", "Bear"], [*"BCEEFGH", "Bear"], [*"BCDDEFGH"]]
    state = arrange(MARKET.replace(rules={"swap_limit": 3, "alike": True}), hands)
    assert swap(state, 0, ["A", "Bull", "Bear"], 1, ["E", "E", "Bear"]) != state
    too_many = ("too_many_cards", "seat 0 gives 4 cards, but this theme has swap_limit = 3")
    mixed = "seat 1 gives B and C, but this theme has alike = true; give one picture"
    assert refusal(swap, state, 0, list("AAAB"), 1, list("BCEE")) == too_many
    assert refusal(step, state, 0, Call(list("AAAB"))) == too_many
    assert refusal(swap, state, 0, list("AA"), 1, list("CB")) == ("mixed_cards", mixed)
    assert refusal(swap, state, 1, list("BCE"), 0, list("AAA"))[0] == "mixed_cards"
    calling, _ = step(state, 0, Call(["A", "A"]))
    assert refusal(step, calling, 1, Accept(0, ["B", "C"])) == ("mixed_cards", mixed)
    assert refusal(swap, state, 0, list("AAAA"), 1, list("BCEE"))[0] == "not_in_hand"
    assert list(ErrorCode)[-2:] == ["too_many_cards", "mixed_cards"]


@pytest.mark.parametrize(
    ("rule", "code"), [({"swap_limit": 1}, "too_many_cards"), ({"alike": True}, "mixed_cards")]
)
def test_7_4_each_holds_without_the_other(rule, code):
    assert refusal(swap, position(**rule), 0, ["A", "B"], 1, ["A", "B"])[0] == code
    assert refusal(step, position(**rule), 0, Call(["A", "B"]))[0] == code
    assert may_give(LETTERS, ["A", "B"] * 8)


@pytest.mark.parametrize(
    ("overshoot", "start", "steps", "end"),
    [
        *(("wins", 21, 3, 24), ("stays", 21, 3, 21), ("stays", 21, 1, 22), ("bounces", 21, 3, 20)),
        *(
            ("bounces", 22, 2, 22),
            ("bounces", 22, -2, 20),
            ("bounces", 21, 30, 11),
            ("bounces", 5, 50, 0),
        ),
    ],
)
def test_7_5_a_move_past_the_finish_wins_is_not_made_or_bounces(overshoot, start, steps, end):
    assert end_of(letters(rules={"overshoot": overshoot}), start, steps) == end


def test_7_5_the_far_end_stops_a_move_before_it_can_overshoot():
    assert end_of(letters(rules={"overshoot": "stays", "carry_over": False}), 5, 50) == 11


def test_7_6_a_jump_is_told_as_two_moves_and_each_seats_are_together():
    theme = letters(board=JUMPS)
    before = even(theme, 8, 3, 0, 14)
    after, (_, *events) = step(before, HOST, TimeUp())

    def moved(seat, start, end):
        return Moved(seat, place(theme, seat, start), place(theme, seat, end))

    assert progress(after) == [13, 7, 1, 12]
    assert events == [
        *(moved(0, 8, 9), Jumped(0), moved(0, 9, 13)),
        *(moved(1, 3, 4), Jumped(1), moved(1, 4, 7)),
        moved(2, 0, 1),
        *(moved(3, 14, 15), Jumped(3), moved(3, 15, 12)),
        Crowned(0),
    ]
    back = letters(board={"jumps": {11: 10}}, rules={"keep_crown": False})
    assert step(even(back, 10, 0), HOST, TimeUp())[1][1:] == (
        moved(0, 10, 11),
        Jumped(0),
        moved(0, 11, 10),
        moved(1, 0, 1),
    )


def test_a_crown_that_is_lost_on_the_way_to_a_ladder_is_told_as_won_back():
    theme = letters(board={"jumps": {10: 13}}, rules={"keep_crown": False, "moves": [1, -1]})
    _, (_, back, _, up, *rest) = step(even(theme, 11, 0), HOST, TimeUp())
    assert (back.after.crowned, up.after.crowned, rest) == (False, True, [Crowned(0)])


def test_7_6_a_push_takes_a_jump_even_onto_the_finish():
    theme = letters(board={"jumps": {19: 22}})
    hands = position(A_BONUS, "BCDEFFGH").hands
    state = score_turn(arrange(theme, hands, level="advanced", progress=[0, 20, 0, 0, 0, 0]))
    state, events = step(state, 0, ChooseBonus(1))
    assert (state.winners, list(map(type, events))[2:]) == ((1,), [Moved, Jumped, Moved, Won])


def test_7_7_a_redeal_needs_a_seed_and_other_themes_ignore_it():
    moved = scored(redeal=True)
    assert next_turn(moved, seed=9).hands == deal(moved.theme, 6, seed=9).hands != moved.hands
    assert step(moved, HOST, NextTurn(9))[0] == next_turn(moved, seed=9)
    assert refusal(next_turn, moved) == (
        "bad_setup",
        "this theme deals afresh each turn, so the next turn needs a seed; "
        "pass seed=secrets.randbits(128)",
    )
    assert refusal(next_turn, position(redeal=True))[0] == "wrong_phase"
    assert refusal(next_turn, moved, seed="9")[0] == refusal(NextTurn, "9")[0] == "bad_setup"
    assert next_turn(scored(), seed=9) == next_turn(scored())


def test_7_8_play_goes_on_until_one_piece_is_home_and_ahead():
    theme = letters(rules={"ties": "play_on", "turn_limit": 9})
    tied = score_turn(even(theme, 21, 21, 3))
    assert (tied.phase, score_turn(even(theme, 21, 20, 3)).winners) == ("moved", (0,))
    assert next_turn(tied) == even(theme, 22, 22, 4, turn=2)
    assert score_turn(even(theme, 30, 30, 29, turn=9)).winners == (0, 1)
    assert even(theme, 30, 30).pieces[1] == Piece(1, 30, 0, "B", True)
    assert progress(score_turn(even(theme, 2**53 - 1, 2**53 - 1))) == [2**53 - 1] * 2
    assert refusal(even, theme, 2**53, 2**53)[0] == "bad_setup"
    assert refusal(even, theme, 23, 22) == (
        "bad_setup",
        "progress may be 22 or more only if two pieces share the lead, but it is [23, 22]",
    )


def test_7_9_a_head_start_takes_no_jump():
    theme = letters(board=JUMPS)
    state = deal(theme, 3, seed=1, progress=[4, 0, 0])
    assert (progress(state), state.hands) == ([4, 0, 0], deal(theme, 3, seed=1).hands)
    assert refusal(deal, theme, 3, seed=1, progress=[22, 0, 0])[0] == "bad_setup"


def test_7_10_a_theme_may_have_only_the_main_level():
    theme = letters(rules={"advanced_level": False})
    no = ("bad_setup", 'Letters has advanced_level = false; play at "main"')
    assert refusal(deal, theme, 2, seed=1, level="advanced") == no
    assert refusal(score_hand, theme, theme.pictures, "A", level="advanced") == no
    assert deal(theme, 2, seed=1).level == "main"


def test_a_move_is_a_whole_number_of_steps():
    limits = "from -9007199254740991 to 9007199254740991"
    assert refusal(end_of, LETTERS, 0, 1.5) == (
        "bad_setup",
        f"steps must be a whole number {limits}, not 1.5",
    )
