import copy

import numpy as np
import pytest
from hypothesis import given, strategies as st

from bedlam_rules import next_turn, swap
from bedlam_rules.hosting import (
    HOST,
    Accept,
    BonusChosen,
    BonusUsed,
    Call,
    Called,
    ChooseBonus,
    Crowned,
    Moved,
    NextTurn,
    Record,
    Revealed,
    Swap,
    Swapped,
    TimeUp,
    TurnStarted,
    Withdraw,
    Withdrawn,
    Won,
    dumps,
    replay,
    step,
)
from bedlam_rules.hosting.stepping import mostly_people
from bedlam_rules.testing import games, illegal_actions, states
from tests.builders import A_BONUS, ANY_THEME, B_BONUS, position, refusal, scored


def events_of(start, *steps):
    return [events for _, events in replay(Record(start, steps))]


def test_trading_tells_counts_only():
    assert events_of(
        position(),
        (0, Call(["A", "B"])),
        (1, Call("C")),
        (2, Call("D")),
        (2, Withdraw()),
        (1, Accept(0, ["G", "H"])),
        (HOST, Swap(3, "A", 2, "B")),
    ) == [
        (Called(0, 2),),
        (Called(1, 1),),
        (Called(2, 1),),
        (Withdrawn(2),),
        (Swapped(0, 1, 2),),
        (Swapped(3, 2, 1),),
    ]


def test_time_up_reveals_then_moves_then_crowns_then_names_the_winners():
    before = position("AABCDEFG", "ACCDEFGH", "BBCDEFHH", players=4, at=[10, 5, 21])
    after, events = step(before, HOST, TimeUp())
    moves = [Moved(seat, before.pieces[seat], after.pieces[seat]) for seat in (0, 2, 3)]
    assert events == (Revealed(before.hands, after.scores), *moves, Crowned(0), Won((2,)))


def test_bonuses_are_told_only_once_all_are_chosen():
    start = scored(A_BONUS, B_BONUS, at=[6])
    steps = [(1, ChooseBonus(push=2)), (0, ChooseBonus()), (HOST, NextTurn())]
    _, (end, _), _ = replay(Record(start, steps))
    moves = [Moved(seat, start.pieces[seat], end.pieces[seat]) for seat in (0, 2)]
    assert events_of(start, *steps) == [
        (BonusChosen(1),),
        (BonusChosen(0), BonusUsed(0, None), BonusUsed(1, 2), *moves, Crowned(0)),
        (TurnStarted(2),),
    ]


def test_a_step_is_the_cores_transition():
    assert step(position(), HOST, Swap(0, "A", 1, "B"))[0] == swap(position(), 0, "A", 1, "B")
    assert step(scored(), HOST, NextTurn())[0] == next_turn(scored())


def test_actions_made_from_one_view_do_not_lock_each_other_out():
    calls = [(0, Call("A")), (2, Call("C"))]
    both = [(1, Accept(0, "B")), (3, Accept(2, "D"))]
    ends = [list(replay(Record(position(), calls + it)))[-1][0] for it in (both, both[::-1])]
    assert ends[0] == ends[1] != position()


@pytest.mark.parametrize(
    ("sender", "action", "code", "words"),
    [
        (0, TimeUp(), "not_allowed", "only HOST may send TimeUp"),
        (0, Swap(0, "A", 1, "B"), "not_allowed", "only HOST may send Swap"),
        ("host", NextTurn(), "not_allowed", "pass hosting.HOST itself"),
        (HOST, Call("A"), "not_allowed", "only a seat may send Call"),
        (0, {"type": "call"}, "not_allowed", "use loads(text, Action)"),
        (HOST, Called(0, 1), "not_allowed", "is not an action"),
        (None, Call("A"), "unknown_seat", "None is not a seat"),
        (True, Call("A"), "unknown_seat", "True is not a seat"),
    ],
)
def test_a_sender_may_send_only_its_own_actions(sender, action, code, words):
    found, message = refusal(step, position(), sender, action)
    assert found == code
    assert words in message


@given(states(theme=ANY_THEME), st.data())
def test_an_illegal_action_is_refused_with_its_code(state, data):
    for _ in range(5):
        sender, action, code = data.draw(illegal_actions(state))
        assert refusal(step, state, sender, action)[0] == code


def test_the_order_of_picking_cards_makes_no_difference():
    assert len({Call(["B", "A"]), Call(iter("AB"))}) == 1
    assert Accept(1, "Palm Tree").cards == ("Palm Tree",)


def test_an_action_cannot_hold_the_wrong_type():
    assert refusal(Call, ["A", 1])[0] == "unknown_picture"
    assert refusal(Accept, True, "A")[0] == "unknown_seat"
    assert refusal(ChooseBonus, "1")[0] == "unknown_seat"


def test_numpy_seats_do_not_leak_into_events_or_saves():
    steps = [(np.int64(0), Call("A")), (np.int64(1), Accept(np.int64(0), "B"))]
    assert repr(events_of(position(), *steps)) == repr([(Called(0, 1),), (Swapped(0, 1, 1),)])
    assert '"sender":1,' in dumps(Record(position(), steps))


@given(games(theme=ANY_THEME))
def test_the_events_alone_tell_where_every_piece_is(record):
    pieces = list(record.start.pieces)
    for state, events in replay(record):
        for event in events:
            if isinstance(event, Moved):
                assert event.before == pieces[event.seat] != event.after
                pieces[event.seat] = event.after
        assert tuple(pieces) == state.pieces


def test_a_replay_is_lazy_and_names_the_step_that_is_illegal():
    record = Record(position(), [(0, Call("A")), (HOST, NextTurn())])
    playing = replay(record)
    assert next(playing)[1] == (Called(0, 1),)
    code, message = refusal(next, playing)
    assert (code, message[:12]) == ("wrong_phase", "at steps[1],")
    assert repr(record).startswith('<Record of 2 steps from "Letters" advanced, turn 1')
    assert repr(HOST) == "HOST"


def test_only_a_record_can_be_replayed():
    with pytest.raises(TypeError, match=r"^expected a Record, not a State$"):
        next(replay(position()))


def test_a_deep_copy_of_a_record_costs_nothing():
    record = Record(position(), [(0, Call("A"))])
    assert copy.deepcopy(record) is record


def test_a_seat_is_a_persons_only_if_they_played_more_than_half_of_its_turns():
    assert mostly_people([4, 3, 2, 0], turns=4) == (0, 1)


def test_a_records_end_is_its_last_state():
    start = position()
    assert Record(start, []).end is start
    assert Record(start, [(HOST, TimeUp())]).end == step(start, HOST, TimeUp())[0]
