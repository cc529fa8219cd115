"""Non-interference: what a seat may not know makes no difference to anything that it is told."""

from itertools import combinations, islice

import pytest
from hypothesis import given, strategies as st

from bedlam_rules import RuleError, apply_bonus, swap
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Call,
    NextTurn,
    Record,
    dumps,
    legal_actions,
    sample_state,
    step,
    view,
)
from bedlam_rules.testing import states
from tests.builders import A_BONUS, ANY_THEME, B_BONUS, position, scored
from tests.hosting.attempts import attempts


def told(state, seat, action):
    try:
        after, events = step(state, seat, action)
    except RuleError as error:
        return error.code, str(error)
    seen = view(after, seat)
    return events, seen.calls, None if isinstance(action, Accept) else seen  # but for its new cards


def assert_alike(first, second, seat):
    one, other = view(first, seat), view(second, seat)
    assert one == other
    assert (dumps(one), repr(first)) == (dumps(other), repr(second))
    legal = list(islice(legal_actions(one), 200))
    assert legal == list(islice(legal_actions(other), 200))
    if seat is not None:
        for action in [*legal, *attempts(first, 1)]:
            assert told(first, seat, action) == told(second, seat, action)


@given(states(theme=ANY_THEME, phase="swapping"), st.data())
def test_other_hands_and_the_cards_of_other_calls_stay_hidden(state, data):
    seat = data.draw(st.sampled_from([*range(state.players), None]))
    twin = sample_state(view(state, seat), seed=data.draw(st.integers(0, 99)))
    assert_alike(state, twin, seat)


def test_two_states_that_look_alike_can_differ_in_their_secrets():
    state = step(position(), 1, Call(["A", "B"]))[0]
    twin = step(swap(position(), 1, "A", 2, "H"), 1, Call(["C", "H"]))[0]
    assert_alike(state, twin, 0)
    with pytest.raises(AssertionError):
        assert_alike(state, twin, 1)


@pytest.mark.parametrize("pushes", list(combinations([None, 1, 2, 5], 2)))
@pytest.mark.parametrize("winners", [(A_BONUS, B_BONUS), (A_BONUS, B_BONUS, "CCCCDDDE")])
def test_a_bonus_choice_stays_hidden_until_the_last_is_made(winners, pushes):
    first, second = (apply_bonus(scored(*winners), 0, push=push) for push in pushes)
    assert first != second
    assert len(first.pending_bonuses) == len(winners) - 1
    for seat in [None, *range(1, first.players)]:
        if (seat,) == first.pending_bonuses:  # its choice is the last, and brings on the reveal
            assert view(first, seat) == view(second, seat)
        else:
            assert_alike(first, second, seat)


def test_the_seed_of_a_redeal_is_in_no_state_view_event_or_repr():
    action = NextTurn(987654321)
    state, events = step(scored(redeal=True), HOST, action)
    record = Record(scored(redeal=True), [(HOST, action)])
    told = [dumps(state), dumps(view(state, 0)), *map(dumps, events), repr((action, record))]
    assert "987654321" not in "".join(told)
    assert '"seed":"987654321"' in dumps(record)
