from collections import Counter
from functools import partial
from itertools import islice

import pytest
from hypothesis import given, strategies as st

from bedlam_rules import (
    Piece,
    RuleError,
    Theme,
    apply_bonus,
    arrange,
    check_win,
    deal,
    next_turn,
    score_turn,
    swap,
)
from bedlam_rules.hosting import (
    Accept,
    Call,
    ChooseBonus,
    Record,
    View,
    Withdraw,
    legal_actions,
    sample_state,
    step,
    view,
)
from bedlam_rules.testing import check_invariants, states, views
from tests.builders import A_BONUS, ANY_THEME, B_BONUS, ZOO, position, refusal, scored
from tests.hosting.attempts import attempts

SHARED = "theme level players turn phase pieces pending_bonuses scores pieces_before bonuses_used"


@given(states(theme=ANY_THEME), st.data())
def test_a_view_has_the_public_facts_and_hides_other_hands_while_swapping(state, data):
    seat = data.draw(st.sampled_from([*range(state.players), None]))
    seen = view(state, seat)
    for name in SHARED.split():
        assert getattr(seen, name) == getattr(state, name)
    assert (seen.seat, seen.winners) == (seat, check_win(state))
    assert seen.own_hand == (() if seat is None else state.hands[seat])
    for other, hand in enumerate(seen.hands):
        hidden = state.phase == "swapping" and other != seat
        assert hand == (None if hidden else state.hands[other])


def test_a_seat_sees_its_own_call_and_the_size_of_the_others():
    state, _ = step(position(players=3), 1, Call(["B", "A"]))
    assert (view(state, 1).own_call, view(state, 0).own_call) == (Call(["A", "B"]), None)
    assert view(state, 0).calls == view(state, None).calls == (None, 2, None)


def test_a_seat_sees_its_own_choice_until_the_next_turn():
    half = apply_bonus(scored(A_BONUS, B_BONUS), 0, push=3)
    done = apply_bonus(half, 1)
    assert [view(half, seat).own_choice for seat in (0, 1, None)] == [ChooseBonus(3), None, None]
    assert [view(done, seat).own_choice for seat in (0, 1)] == [ChooseBonus(3), ChooseBonus()]
    assert view(next_turn(done), 0).own_choice is None


def test_a_view_is_for_a_real_seat_and_its_repr_shows_no_cards():
    assert refusal(view, position(), -1)[0] == "unknown_seat"
    game = '"Letters" advanced, turn 1, swapping, progress [0, 0]>'
    assert repr(view(position(players=2), 1)) == f"<View for seat 1 of {game}"
    assert repr(view(position(players=2), None)) == f"<View for a spectator of {game}"


@pytest.mark.parametrize("use", [lambda it: list(legal_actions(it)), partial(sample_state, seed=1)])
def test_a_state_is_not_a_view(use):
    with pytest.raises(TypeError, match=r"not a State; get one from view\(state, seat\)"):
        use(position())


@pytest.mark.parametrize(
    "use",
    [
        lambda it: swap(it, 0, "A", 1, "A"),
        lambda it: step(it, 0, Call("A")),
        lambda it: view(it, 0),
        lambda it: Record(it, []),
        score_turn,
        next_turn,
    ],
)
def test_a_view_is_not_a_state(use):
    with pytest.raises(TypeError, match=r"^expected a State, not a View$"):
        use(view(position(), 0))


def test_a_view_comes_only_from_a_state():
    assert type(view(position(), 0)) is View
    with pytest.raises(TypeError, match=r"make a View with view\(\)"):
        View()


def accepted(state, seat, action):
    try:
        step(state, seat, action)
    except RuleError:
        return False
    return True


SMALL_HOUSES = [
    Theme.from_data(ZOO | {"deck": {"extras": [{"name": "Mud", "count": 2}]}, "rules": rules})
    for rules in ({"alike": True}, {"swap_limit": 2}, {"alike": True, "swap_limit": 3})
]
SMALL = st.sampled_from(
    [
        Theme.from_data(ZOO | {"rules": {"set_size": 2, "bonus_needs": 2, "push_finishers": push}})
        for push in (True, False)
    ]
) | st.sampled_from(SMALL_HOUSES)


@given(states(theme=SMALL, players=st.integers(2, 4)))
def test_step_accepts_an_action_exactly_when_it_is_listed(state):
    for seat in range(state.players):
        listed = list(legal_actions(view(state, seat)))
        assert len(listed) == len(set(listed))
        assert set(listed) == {it for it in attempts(state, 5) if accepted(state, seat, it)}


@given(states(theme=ANY_THEME), st.data())
def test_what_is_listed_is_accepted_in_a_game_of_any_size(state, data):
    seat = data.draw(st.sampled_from(state.pending_bonuses or range(state.players)))
    assert all(accepted(state, seat, it) for it in islice(legal_actions(view(state, seat)), 100))
    assert list(legal_actions(view(state, None))) == []


def test_every_kind_of_action_is_listed():
    state = arrange(Theme.from_data(ZOO), [["Ape", "Ape", "Bear", "Bear"], ["Cat", "Deer"] * 2])
    state, _ = step(step(state, 0, Call("Ape"))[0], 1, Call(["Cat", "Cat"]))
    kinds = Counter(map(type, legal_actions(view(state, 0))))
    assert kinds == {Call: 8, Accept: 3, Withdraw: 1}
    assert set(map(type, legal_actions(view(position(), 0)))) == {Call}
    choosing = scored(A_BONUS, players=4)
    listed = [set(legal_actions(view(choosing, seat))) for seat in (0, 1, None)]
    assert listed == [set(map(ChooseBonus, [None, 1, 2, 3])), set(), set()]


@given(views(theme=ANY_THEME), st.integers())
def test_a_sampled_state_is_valid_and_gives_the_view_back(seen, seed):
    state = sample_state(seen, seed=seed)
    check_invariants(state)
    assert view(state, seen.seat) == seen
    assert sample_state(seen, seed=seed) == state


def test_unseen_cards_are_dealt_uniformly():
    theme = Theme.from_data({"name": "T", "pictures": list("ABC")})
    seen = view(arrange(theme, [list("AAA"), list("BBB"), list("CCC")]), 0)
    held = Counter(sample_state(seen, seed=seed).hands[1].count("B") for seed in range(1000))
    expected = {0: 50, 1: 450, 2: 450, 3: 50}  # hypergeometric: 1, 9, 9 and 1 in 20
    chi_square = sum((held[count] - times) ** 2 / times for count, times in expected.items())
    assert chi_square < 16.3  # the 99.9th percentile, with 3 degrees of freedom


def test_a_secret_choice_is_sampled_from_all_that_are_legal():
    seen = view(apply_bonus(scored(A_BONUS, B_BONUS), 0), 1)
    pushes = {view(sample_state(seen, seed=seed), 0).own_choice.push for seed in range(60)}
    assert pushes == {None, 1, 2, 3, 4, 5}


def test_sampling_with_the_seed_of_the_deal_does_not_give_the_deal_away():
    state = deal(position().theme, 6, seed=5)
    assert sample_state(view(state, None), seed=5).hands != state.hands
    assert refusal(sample_state, view(state, 0), seed="5")[0] == "bad_setup"


def test_a_seat_has_its_own_piece_and_a_spectator_has_none():
    assert view(position(at=[0, 3]), 1).own_piece == Piece(1, 3, 3, "B", False)
    assert refusal(getattr, view(position(), None), "own_piece") == (
        "unknown_seat",
        "a spectator has no piece",
    )
