"""A test for each clause of docs/rules.md, named for it."""

from collections import Counter
from hashlib import sha256
from itertools import permutations

import pytest

from bedlam_rules import (
    Level,
    Outcome,
    Phase,
    Theme,
    apply_bonus,
    arrange,
    check_win,
    deal,
    next_turn,
    score_turn,
    swap,
)
from bedlam_rules.hosting import HOST, Accept, Call, Called, TimeUp, Withdraw, step, view
from tests.builders import (
    A_BONUS,
    B_BONUS,
    BEDLAM,
    PANDEMONIO,
    position,
    progress,
    refusal,
    scored,
)

THREE_MATCHES, TWIST, B_THREE_MATCHES = "AAABCDEF", "ABBBCDEF", "BBBACDEF"


def play(state, *steps):
    for sender, action in steps:
        state, _ = step(state, sender, action)
    return state


@pytest.mark.parametrize(("players", "cards"), [(4, 32), (5, 40)])
def test_1_1_the_deck_has_a_copy_of_each_picture_for_each_player(players, cards):
    deck = Counter(card for hand in deal(BEDLAM, players, seed=1).hands for card in hand)
    assert deck == dict.fromkeys(BEDLAM.pictures, players)
    assert deck.total() == cards


@pytest.mark.parametrize(("pictures", "players"), [(3, 2), (3, 16), (8, 4), (16, 2), (16, 16)])
def test_1_2_a_hand_has_as_many_cards_as_there_are_pictures(pictures, players):
    names = [f"P{number}" for number in range(pictures)]
    theme = Theme.from_data({"name": "T", "pictures": names, "players": {"max": 16}})
    assert [len(hand) for hand in deal(theme, players, seed=1).hands] == [pictures] * players


def test_1_3_each_piece_starts_on_the_first_square_of_its_own_lane():
    pieces = deal(BEDLAM, 3, seed=1).pieces
    assert [(it.lane, it.progress, it.square, it.picture, it.crowned) for it in pieces] == [
        (0, 0, 0, "Clown", False),
        (1, 0, 0, "Slippers", False),
        (2, 0, 0, "Palm Tree", False),
    ]


def test_1_4_there_are_two_levels():
    assert deal(BEDLAM, 4, seed=1).level is Level.MAIN
    assert deal(BEDLAM, 4, seed=1, level="advanced").level is Level.ADVANCED
    assert list(Level) == ["main", "advanced"]


def test_1_5_two_to_eight_play_and_may_choose_their_lanes():
    for theme in (BEDLAM, PANDEMONIO):
        assert (theme.players.min, theme.players.max, len(theme.board.lanes)) == (2, 8, 8)
    pieces = deal(BEDLAM, 2, seed=1, lanes=[7, 0]).pieces
    assert [(piece.lane, piece.picture) for piece in pieces] == [(7, "Telephone"), (0, "Clown")]


@pytest.mark.parametrize(
    ("pictures", "lane_0", "lane_1"),
    [("01234567", "017263540172", "120374651203"), ("01234", "014230142301", "120341203412")],
)
def test_1_6_a_generated_lane_zigzags(pictures, lane_0, lane_1):
    lanes = Theme.from_data({"name": "T", "pictures": list(pictures)}).board.lanes
    assert ["".join(lane) for lane in lanes[:2]] == [lane_0, lane_1]


@pytest.mark.parametrize("seed", [0, -5, 2**512 - 1])
def test_1_7_the_shuffle_sorts_the_cards_by_digest(seed):
    order = sorted(range(24), key=lambda k: sha256(b"%d:%d" % (seed, k)).hexdigest())
    hands = [sorted(order[first : first + 8]) for first in (0, 8, 16)]
    expected = tuple(tuple(BEDLAM.pictures[k // 3] for k in hand) for hand in hands)
    assert deal(BEDLAM, 3, seed=seed).hands == expected


def test_2_1_nobody_has_the_move():
    state = position(players=4)
    for a, b in permutations(range(4), 2):
        assert swap(state, a, "A", b, "B").phase is Phase.SWAPPING


def test_2_2_the_timer_runs_for_30_seconds_and_the_caller_says_when():
    assert (BEDLAM.timer.name, BEDLAM.timer.seconds) == ("the timer", 30)
    assert (PANDEMONIO.timer.name, PANDEMONIO.timer.seconds) == ("Colin the coffee cup", 30)
    assert score_turn(deal(BEDLAM, 4, seed=1)).phase is Phase.MOVED


def test_2_3_two_different_players_give_the_same_number_of_cards():
    state = position(players=3)
    after = swap(state, 2, ["A", "B"], 0, ["H", "G"])
    assert ["".join(hand) for hand in after.hands] == ["AABBCDEF", "ABCDEFGH", "CDEFGGHH"]
    assert refusal(swap, state, 0, "A", 0, "B")[0] == "same_seat"
    assert refusal(swap, state, 0, "A", 1, ["B", "C"])[0] == "unequal_swap"


def test_2_4_any_mix_may_be_swapped_any_number_of_times():
    start = state = position(A_BONUS, B_BONUS)
    for _ in range(101):
        state = swap(state, 0, state.hands[0], 1, state.hands[1])
    assert state.hands[:2] == (start.hands[1], start.hands[0])


def test_2_5_each_side_gives_a_card_that_it_held_beforehand():
    state = position(A_BONUS, B_BONUS)
    assert refusal(swap, state, 0, [], 1, [])[0] == "empty_swap"
    assert refusal(swap, state, 0, "A", 1, "A")[0] == "not_in_hand"
    assert swap(position(), 0, "A", 1, "A") == position()


def test_2_6_the_count_is_public_and_the_pictures_are_not():
    state, events = step(position(), 0, Call(["A", "B"]))
    assert events == (Called(seat=0, count=2),)
    assert view(state, 1).calls[0] == 2
    assert view(state, 1) == view(play(position(), (0, Call(["G", "H"]))), 1)


def test_2_7_a_new_call_replaces_the_old_and_the_first_acceptance_wins():
    state = play(position(), (0, Call("A")), (0, Call(["B", "C"])), (1, Accept(0, ["G", "H"])))
    assert ["".join(hand) for hand in state.hands[:2]] == ["ADEFGGHH", "ABBCCDEF"]
    assert refusal(step, state, 2, Accept(0, ["G", "H"]))[0] == "no_call"


def test_2_7_a_call_ends_when_withdrawn_at_any_swap_and_at_time_up():
    state = play(position(players=4), *((seat, Call("A")) for seat in range(3)))
    assert view(play(state, (0, Withdraw())), None).calls == (None, 1, 1, None)
    assert view(play(state, (2, Accept(1, "B"))), None).calls == (1, None, None, None)
    assert view(swap(state, 0, "H", 3, "G"), None).calls == (None, 1, 1, None)
    assert view(swap(state, 3, "H", 0, "G"), None).calls == (None, 1, 1, None)
    assert view(next_turn(play(state, (HOST, TimeUp()))), None).calls == (None,) * 4


def test_3_1_matches_are_of_the_square_that_the_piece_stands_on():
    hands = deal(BEDLAM, 4, seed=7).hands
    scores = score_turn(arrange(BEDLAM, hands, progress=[1, 0, 0, 0])).scores
    assert (scores[0].picture, scores[0].matches) == ("Slippers", 2)


@pytest.mark.parametrize(("hand", "to"), [("BBBCCDEF", 5), (TWIST, 6), ("AAAAAAAA", 13)])
def test_3_2_at_the_main_level_a_piece_moves_by_its_matches(hand, to):
    assert progress(scored(hand, players=8, at=[5], level="main"), 1) == [to]


def test_3_3_at_most_five_matches_count():
    state = scored("AAAAAAAB", players=8)
    assert (state.scores[0].matches, progress(state, 1)) == (7, [5])
    assert progress(scored("AAAAAAAB", players=8, match_cap=6), 1) == [6]


@pytest.mark.parametrize(
    ("hand", "rules", "outcome"),
    [
        ("ABBCCDDE", {}, Outcome.PLAIN),
        ("ABBCCDDE", {"set_size": 2}, Outcome.PENALTY),
        ("ABBBCDEF", {"exact_set": True}, Outcome.PENALTY),
        ("ABBBBCDE", {}, Outcome.PENALTY),
        ("ABBBBCDE", {"exact_set": True}, Outcome.PLAIN),
        ("AAABCDEF", {}, Outcome.PLAIN),
    ],
)
def test_3_4_a_set_is_three_alike_other_than_matches(hand, rules, outcome):
    assert scored(hand, **rules).scores[0].outcome is outcome


def test_3_5_with_no_set_a_piece_moves_by_its_matches():
    assert progress(scored(THREE_MATCHES, at=[2]), 1) == [5]


def test_3_6_a_set_and_four_matches_win_a_bonus():
    state = scored(A_BONUS)
    assert (progress(state, 1), state.pending_bonuses, state.phase) == ([4], (0,), Phase.BONUS)


def test_3_6_matches_are_counted_for_the_bonus_before_the_cap():
    state = scored(A_BONUS, match_cap=2)
    assert (progress(state, 1), state.pending_bonuses) == ([2], (0,))


@pytest.mark.parametrize("hand", ["ABBBCDEF", "AABBBCDE", "AAABBBCD", "ABBBCCCD"])
def test_3_7_the_twist_cancels_the_matches_and_moves_back(hand):
    assert progress(scored(hand, at=[7]), 1) == [5]
    assert progress(scored(hand, at=[7], penalty=3), 1) == [4]


@pytest.mark.parametrize(("theme", "to"), [(BEDLAM, 7), (PANDEMONIO, 5)])
def test_3_8_the_editions_differ_on_a_set_with_no_match(theme, to):
    assert progress(scored("BBBCDEFG", at=[7], **theme.to_data()["rules"]), 1) == [to]


@pytest.mark.parametrize(("at", "square", "crowned"), [(7, 10, False), (8, 11, True)])
def test_4_1_a_piece_is_crowned_at_the_far_end(at, square, crowned):
    piece = scored(THREE_MATCHES, at=[at]).pieces[0]
    assert (piece.square, piece.crowned) == (square, crowned)


def test_4_2_leftover_movement_carries_on_towards_home():
    assert scored(THREE_MATCHES, at=[10]).pieces[0].square == 9
    assert progress(scored(THREE_MATCHES, at=[10], carry_over=False), 1) == [11]
    assert progress(scored(THREE_MATCHES, at=[11], carry_over=False), 1) == [14]


def test_4_3_back_is_towards_the_far_end_for_a_crowned_piece():
    state = scored(TWIST, at=[16])
    assert (state.pieces_before[0].square, state.pieces[0].square) == (6, 8)


@pytest.mark.parametrize(
    ("at", "keep_crown", "to"), [(1, True, 0), (12, True, 11), (11, True, 11), (12, False, 10)]
)
def test_4_4_moving_back_stops_at_the_start_and_at_a_crown(at, keep_crown, to):
    piece = scored(TWIST, at=[at], keep_crown=keep_crown).pieces[0]
    assert (piece.progress, piece.crowned) == (to, to == 11)


def test_4_5_pieces_move_together_and_a_bonus_is_a_move_of_its_own():
    assert progress(scored(THREE_MATCHES, B_THREE_MATCHES), 2) == [3, 3]
    assert progress(apply_bonus(scored(A_BONUS, at=[10], carry_over=False), 0), 1) == [13]


@pytest.mark.parametrize(
    ("push", "bonus", "to"), [(None, 2, [6, 8]), (1, 2, [4, 6]), (None, 5, [9, 8]), (1, 5, [4, 3])]
)
def test_5_1_a_bonus_moves_its_winner_on_or_an_opponent_back(push, bonus, to):
    state = scored(A_BONUS, B_THREE_MATCHES, at=[0, 5], bonus=bonus)
    assert progress(apply_bonus(state, 0, push=push), 2) == to


def test_5_2_a_bonus_is_used_in_the_turn_in_which_it_is_won():
    state = scored(A_BONUS)
    assert refusal(next_turn, state)[0] == "wrong_phase"
    assert refusal(apply_bonus, next_turn(apply_bonus(state, 0)), 0)[0] == "wrong_phase"


def test_5_3_choices_are_secret_and_final_until_all_take_effect_together():
    state = scored(A_BONUS, B_BONUS, at=[6, 0])
    half = apply_bonus(state, 1, push=0)
    assert (half.pieces, half.bonuses_used, half.pending_bonuses) == (state.pieces, (), (0,))
    assert refusal(apply_bonus, half, 1)[0] == "no_bonus"
    done = apply_bonus(half, 0)
    assert (progress(done, 2), done.pieces[0].crowned) == ([10, 4], False)
    assert done.bonuses_used == ((0, None), (1, 0))
    assert progress(apply_bonus(apply_bonus(state, 0, push=1), 1), 2) == [10, 4]


def test_5_3_pushes_on_one_piece_add_up():
    state = scored(A_BONUS, B_BONUS, "ABDDEEFF", at=[0, 0, 9])
    assert progress(apply_bonus(apply_bonus(state, 0, push=2), 1, push=2), 3) == [4, 4, 5]


def test_5_4_a_push_can_cost_a_finisher_the_win_unless_the_theme_protects_it():
    state = apply_bonus(scored(A_BONUS, B_THREE_MATCHES, at=[0, 19]), 0, push=1)
    assert (progress(state, 2), check_win(state)) == ([4, 20], ())
    safe = scored(A_BONUS, B_THREE_MATCHES, at=[0, 19], push_finishers=False)
    assert refusal(apply_bonus, safe, 0, push=1)[0] == "protected_piece"
    one_short = scored(A_BONUS, B_THREE_MATCHES, at=[0, 18], push_finishers=False)
    assert progress(apply_bonus(one_short, 0, push=1), 2) == [4, 19]


@pytest.mark.parametrize(("at", "square", "winners"), [(18, 1, ()), (19, 0, (0,)), (21, 0, (0,))])
def test_6_1_landing_on_or_passing_the_start_wins(at, square, winners):
    state = scored(THREE_MATCHES, at=[at])
    assert (state.pieces[0].square, check_win(state)) == (square, winners)
    assert state.phase is (Phase.OVER if winners else Phase.MOVED)


def test_6_2_the_win_is_judged_after_the_bonuses():
    state = scored(A_BONUS, B_THREE_MATCHES, at=[16, 19])
    assert check_win(state) == ()
    assert check_win(apply_bonus(state, 0)) == (0, 1)


@pytest.mark.parametrize(
    ("ties", "at", "winners"),
    [("shared", [19, 21], (0, 1)), ("furthest", [19, 21], (1,)), ("furthest", [20, 20], (0, 1))],
)
def test_6_3_finishers_share_the_win_or_the_furthest_take_it(ties, at, winners):
    assert check_win(scored(THREE_MATCHES, B_THREE_MATCHES, at=at, ties=ties)) == winners


def test_6_4_the_next_turn_begins_with_the_same_cards():
    moved = apply_bonus(scored(A_BONUS), 0)
    state = next_turn(moved)
    assert (moved.turn, state.turn, state.phase) == (1, 2, Phase.SWAPPING)
    assert (state.hands, state.pieces) == (position(A_BONUS).hands, moved.pieces)
    assert state.scores == state.pieces_before == state.bonuses_used == ()


def test_6_5_the_leaders_win_when_the_turn_limit_is_reached():
    hands = (THREE_MATCHES, B_THREE_MATCHES)
    assert check_win(scored(*hands, turn=4, turn_limit=5)) == ()
    assert check_win(scored(*hands, turn=5, turn_limit=5)) == (0, 1)
    assert check_win(scored(*hands, at=[0, 1], turn=5, turn_limit=5)) == (1,)
    assert check_win(scored(*hands, at=[19, 21], turn=5, turn_limit=5)) == (0, 1)
    assert BEDLAM.rules.turn_limit == PANDEMONIO.rules.turn_limit == 0
