from itertools import islice

import pytest
from hypothesis import given, strategies as st

from bedlam_rules import RuleError, deal
from bedlam_rules.hosting import (
    HOST,
    Accept,
    BonusChosen,
    Call,
    Called,
    ChooseBonus,
    NextTurn,
    Swap,
    Swapped,
    TimeUp,
    Withdraw,
    legal_actions,
    replay,
    view,
)
from bedlam_rules.playing import BOT_NAMES, IdleBot, Session, play
from bedlam_rules.testing import states
from tests.builders import A_BONUS, ANY_THEME, B_BONUS, BEDLAM, position, refusal, scored


def drain(session, now):
    steps = list(session.advance(now))
    while session.deadline is not None and session.deadline <= now:
        steps += session.advance(now)
    return steps


def new_session(state=None, **options):
    return Session(state or position(), **{"seed": 1, "now": 100} | options)


MOMENTS = st.lists(
    st.tuples(st.floats(0, 1.2), st.integers(0, 99), st.lists(st.floats(0, 1), max_size=2)),
    max_size=8,
)


@given(
    states(theme=ANY_THEME, players=st.integers(2, 5)),
    st.lists(st.sampled_from([None, *BOT_NAMES]), min_size=5, max_size=5),
    MOMENTS,
)
def test_the_record_replays_to_the_state_and_extra_calls_of_advance_change_nothing(
    state, bots, moments
):
    seated = {seat: bot for seat, bot in enumerate(bots[: state.players]) if bot}
    seconds = state.theme.timer.seconds

    def run(with_extra_calls):
        session, now, steps = (
            new_session(
                state, bots=seated, now=0, pause=seconds / 4, patience=seconds / 3, chances=3
            ),
            0,
            [],
        )
        for wait, choice, extras in moments:
            for part in extras if with_extra_calls else ():
                steps += session.advance(now + part * wait * seconds)
            steps += drain(session, now := now + wait * seconds)
            seat = choice % state.players
            tries = [*islice(legal_actions(view(session.state, seat)), 30), Withdraw(), TimeUp()]
            before = session.state
            try:
                steps.append(session.submit(seat, tries[choice % len(tries)]))
            except RuleError:
                assert session.state is before
            if choice % 7 == 0:
                session.set_bot(seat, "expert" if choice % 2 else None)
        assert list(replay(session.record)) == [(it.state, it.events) for it in steps]
        assert [state, *(it.state for it in steps)][-1] == session.state
        return steps, session.deadline, session.seconds_left

    assert run(with_extra_calls=True) == run(with_extra_calls=False)


def test_the_timer_the_patience_and_the_pause_run_out_in_turn():
    session = new_session(position(A_BONUS, B_BONUS), pause=4, patience=10)
    assert (session.advance(129), session.deadline, session.seconds_left) == ((), 130, 1)
    assert [it.action for it in session.advance(131)] == [TimeUp()]
    assert session.submit(1, ChooseBonus(0)).events == (BonusChosen(1),)
    assert (session.advance(50), session.deadline, session.seconds_left) == ((), 140, 9)
    steps = session.advance(10**9)
    assert [(it.sender, it.action) for it in steps] == [(0, ChooseBonus()), (HOST, NextTurn())]
    assert (session.deadline, session.seconds_left) == (174, 30)


def test_bots_chances_are_spread_over_the_timer_and_counted_down():
    heard = []

    class Listener(IdleBot):
        def on_chance(self, left):
            heard.append(left)

    session = new_session(bots={2: Listener})
    assert 100 < session.deadline < 103
    session.advance(115)
    assert heard == [10, 9, 8, 7, 6]
    heard.clear()
    new_session(bots={2: Listener}, seconds_left=6).advance(106)
    assert heard == [2, 1]


def test_a_bot_takes_over_a_seat_and_gives_it_back():
    session = new_session(scored(A_BONUS))
    session.set_bot(0, "collector")
    assert session.deadline == 100
    assert refusal(session.submit, 0, ChooseBonus())[0] == "not_allowed"
    session.set_bot(0, None)
    assert (session.deadline, session.submit(0, ChooseBonus()).state.phase) == (115, "moved")
    assert session.deadline == 105


def test_a_game_of_bots_ends_and_its_redeals_come_from_the_seed():
    def end(seed):
        session = new_session(
            position(redeal=True), bots=dict.fromkeys(range(6), "tactician"), seed=seed
        )
        drain(session, 10**6)
        assert (session.deadline, session.seconds_left, bool(session.state.winners)) == (
            None,
            0,
            True,
        )
        return [action.seed for _, action in session.record.steps if isinstance(action, NextTurn)]

    assert end(1) == end(1)
    assert len({*end(1)[:2], *end(2)[:2]}) == 4


def test_a_bot_that_fails_is_named_without_the_seed_and_no_step_is_lost():
    class Broken:
        def act(self, view, events, rng):
            return 1 / (len(events) < 2) and None

    session = new_session(bots={0: "random", 1: "random", 2: Broken}, seed=987654321)
    with pytest.raises(ZeroDivisionError) as caught:
        session.advance(129)
    assert caught.value.__notes__ == ['This was raised by the bot "Broken" in seat 2.']
    session.set_bot(2, None)
    assert refusal(session.submit, 2, Call("A"))[0] == "wrong_phase"
    assert [(it.sender, it.action) for it in session.advance(129)] == list(session.record.steps)


@pytest.mark.parametrize(
    "options",
    [
        {"now": float("nan")},
        {"now": "1"},
        {"pause": -1},
        {"courtesy": -1},
        {"seconds_left": float("inf")},
        {"seed": None},
        {"bots": ["idle"]},
        {"bots": {0: "clever"}},
    ],
)
def test_bad_arguments_are_refused(options):
    assert refusal(new_session, **options)[0] == "bad_setup"


def test_a_maker_that_gives_no_bot_is_refused_and_the_seat_is_as_it_was():
    def forgetful():
        IdleBot()

    session = new_session(bots={1: "novice"})
    assert refusal(session.set_bot, 1, forgetful) == (
        "bad_setup",
        'the bot "forgetful" in seat 1 has no act method: its maker gave None',
    )
    assert session.bots == {1: "novice"}


@pytest.mark.parametrize(("bots", "now", "left"), [({}, 60, 5), ({1: "idle"}, 35.1, 29.9)])
def test_in_a_new_turn_with_nothing_due_the_clock_moves_on_to_now(bots, now, left):
    session = new_session(position(level="main"), bots=bots, now=0)
    assert session.advance(now)[-1].action == NextTurn()
    assert session.seconds_left == pytest.approx(left)
    session.set_bot(2, "random")
    assert session.deadline > now


def test_the_host_swaps_and_cuts_each_wait_short():
    session = new_session(position(A_BONUS), bots={0: "idle", 1: "idle"})
    session.advance(110)
    assert session.submit(HOST, Swap(1, "B", 2, "B")).events == (Swapped(1, 2, 1),)
    assert session.seconds_left == 20
    assert refusal(session.submit, HOST, NextTurn())[0] == "wrong_phase"
    assert refusal(session.submit, HOST, Call("A"))[0] == "not_allowed"
    assert refusal(session.submit, 2, NextTurn())[0] == "not_allowed"
    assert (session.submit(HOST, TimeUp()).state.phase, session.deadline) == ("bonus", 110)
    assert (session.advance(112)[-1].state.phase, session.seconds_left) == ("moved", 3)
    assert (session.submit(HOST, NextTurn()).state.turn, session.seconds_left) == (2, 30)
    assert 112 < session.deadline < 115


def test_a_redeal_by_the_host_has_the_sessions_seed_unless_it_brings_its_own():
    waiting, hurried, seeded = (new_session(scored(level="main", redeal=True)) for _ in range(3))
    assert (hurried.submit(HOST, NextTurn()),) == waiting.advance(105)
    assert seeded.submit(HOST, NextTurn(0)).action == NextTurn(0)


def watching(heard):
    class Eager:
        """Accepts any call of one card that it has heard of, whether or not it can see it."""

        caller = None

        def act(self, view, events, rng):
            heard.append(view.calls)
            for event in events:
                self.caller = event.seat if isinstance(event, Called) else None
            return None if self.caller is None else Accept(self.caller, view.own_hand[:1])

    return Eager


@pytest.mark.parametrize(("courtesy", "taken_at"), [(0, 100.5), (3.5, 103.5), (3.6, 106.5)])
def test_a_call_is_left_for_people_until_it_is_as_old_as_the_courtesy(courtesy, taken_at):
    heard = []
    bots = {2: watching(heard)}
    session = new_session(position(players=3), bots=bots, courtesy=courtesy, chances=10)
    data = session.to_data() | {"order": [2, 1, 0] * 10}  # seat 2 acts at 100.5, 103.5 and so on
    session = Session.from_data(data, bots=bots)
    session.submit(0, Call("A"))
    while not session.advance(due := session.deadline):
        pass
    assert due == taken_at
    assert heard == [(None, None, None)] * (len(heard) - 1) + [(1, None, None)]


def test_a_new_call_is_young_again_but_not_if_only_its_caller_is_a_person():
    def is_taken(bots):
        session = new_session(position(players=3), bots=bots, courtesy=5)
        for now in range(100, 128, 4):
            if session.advance(now):
                return True
            session.submit(0, Call("A"))
        return False

    assert not is_taken({2: watching([])})
    assert is_taken({1: "idle", 2: watching([])})


def test_a_bot_sits_still_while_its_call_waits_and_the_others_play_on():
    session = new_session(position(players=3), bots={1: "random", 2: "random"}, courtesy=30)
    assert [type(it.action) for it in session.advance(126)] == [Call, Call]
    session.set_bot(0, "idle")  # with no people left, nobody waits
    assert session.advance(129.9)


def test_a_record_names_the_seats_that_people_played_for_most_turns():
    session = Session(deal(BEDLAM, 4, seed=1), bots={0: "idle", 1: "idle"}, seed=1, now=0)
    assert session.record.people == (2, 3)
    for turn in (1, 2, 3):
        while session.state.turn == turn:
            session.advance(session.deadline)
        session.set_bot(1, None)
        session.set_bot(2, "idle")
    assert session.record.people == (1, 3)


def test_an_action_that_was_meant_for_another_turn_is_refused():
    session = Session(deal(BEDLAM, 2, seed=1), seed=1, now=0)
    call = Call(session.state.hands[0][:1])
    session.advance(36)
    before = session.to_data()
    assert refusal(session.submit, 0, call, turn=1) == (
        "wrong_phase",
        "that was meant for turn 1, but this is turn 2",
    )
    assert refusal(session.submit, 0, call, turn="2")[0] == "bad_setup"
    assert session.to_data() == before
    assert session.submit(0, call, turn=2).action == call


def test_bots_leave_a_call_for_people_by_default():
    session = Session(deal(BEDLAM, 3, seed=1), bots={2: "expert"}, seed=1, now=0, chances=60)
    session.submit(0, Call(session.state.hands[0][:1]))
    session.advance(2.9)
    assert view(session.state, 1).calls[0] == 1


A_WEEK = 7 * 24 * 3600


def left_for_a_week(session, now=A_WEEK):
    while session.deadline is not None and session.deadline <= now:
        session = Session.from_data(session.to_data())  # the count is saved
        session.advance(now)
    return session


def test_a_game_that_is_left_halts_as_the_turn_starts_after_play_would_have_cut_it_off():
    session = left_for_a_week(Session(deal(BEDLAM, 4, seed=1), seed=1, now=0))
    cut_off = play(BEDLAM, 4, seed=1, bots="idle").end
    assert (session.stalled, session.deadline, session.seconds_left) == (True, None, 30)
    assert (session.state.phase, session.state.turn) == ("swapping", cut_off.turn + 1)
    assert session.advance(2 * A_WEEK) == ()
    assert refusal(session.submit, 0, Withdraw())
    assert Session.from_data(session.to_data()).stalled


@pytest.mark.parametrize(
    "stir", [lambda it: it.submit(0, Call(it.state.hands[0][:1])), lambda it: it.set_bot(0, None)]
)
def test_an_action_or_a_change_of_seat_restarts_the_timer_and_the_count(stir):
    session = left_for_a_week(Session(deal(BEDLAM, 4, seed=1), seed=1, now=0))
    turn = session.state.turn
    stir(session)
    assert (session.stalled, session.deadline) == (False, A_WEEK + 30)
    assert left_for_a_week(session, 2 * A_WEEK).state.turn == turn + 100


def test_a_game_with_a_turn_limit_never_stalls():
    start = deal(BEDLAM.replace(rules={"turn_limit": 150}), 4, seed=1)
    assert left_for_a_week(Session(start, seed=1, now=0)).state.winners
