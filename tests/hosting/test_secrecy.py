"""Non-interference: what a seat may not know makes no difference to anything that it is told."""

from itertools import islice

from hypothesis import given, strategies as st

from bedlam_rules import RuleError, apply_bonus, arrange
from bedlam_rules.hosting import Accept, Call, dumps, legal_actions, step, view
from bedlam_rules.testing import states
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


@given(states(phase="swapping"), st.data())
def test_other_hands_and_the_cards_of_other_calls_stay_hidden(state, data):
    seat = data.draw(st.sampled_from([*range(state.players), None]))
    seen, size = view(state, seat), len(state.theme.pictures)
    unseen = [card for at, hand in enumerate(state.hands) if at != seat for card in hand]
    data.draw(st.randoms(use_true_random=True)).shuffle(unseen)
    hands = [hand or [unseen.pop() for _ in range(size)] for hand in seen.hands]
    twin = arrange(
        state.theme,
        hands,
        level=state.level,
        lanes=[piece.lane for piece in state.pieces],
        progress=[piece.progress for piece in state.pieces],
        turn=state.turn,
    )
    for caller, count in enumerate(seen.calls):
        if count:
            twin, _ = step(
                twin, caller, seen.own_call if caller == seat else Call(hands[caller][:count])
            )
    assert_alike(state, twin, seat)


@given(states(phase="bonus", players=st.integers(6, 9)), st.data())
def test_a_bonus_choice_stays_hidden_until_the_last_is_made(state, data):
    chooser, *waiting = state.pending_bonuses
    options = st.sampled_from(list(legal_actions(view(state, chooser))))
    first, second = (apply_bonus(state, chooser, push=data.draw(options).push) for _ in range(2))
    for seat in [None, *range(state.players)] if waiting else []:
        if [seat] == waiting:  # its choice is the last, and brings on the reveal
            assert view(first, seat) == view(second, seat)
        elif seat != chooser:
            assert_alike(first, second, seat)
