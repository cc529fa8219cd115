import copy
import json
import pickle
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings, strategies as st
from jsonschema import Draft7Validator

from bedlam_rules import arrange, deal, next_turn, score_turn
from bedlam_rules.cli.schema import save_schema
from bedlam_rules.core import copies
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Call,
    Called,
    Knowledge,
    NextTurn,
    Revealed,
    SaveError,
    Swap,
    Swapped,
    TimeUp,
    TurnStarted,
    legal_actions,
    step,
    view,
)
from bedlam_rules.testing import states
from benchmarks.knowledge import error_ratio
from tests.builders import ANY_THEME, BEDLAM, LETTERS, letters, refusal

START = arrange(LETTERS, map(list, ["AAAABBBB", "CCCCDDDD", "EEEEFFFF", "GGGGHHHH"]))
SHOWN = score_turn(START)
SECOND_TURN = next_turn(SHOWN)


def run(state, *moves):
    events = []
    for sender, action in moves:
        state, told = step(state, sender, action)
        events += told
    return state, events


def knowing_all(seat, shown=SHOWN):
    return Knowledge.of(view(shown, seat)).after(view(next_turn(shown), seat), [TurnStarted(2)])


def after(seat, *moves, action=None):
    """What a seat knows after these moves, having seen the hands of START."""
    state, events = run(SECOND_TURN, *moves)
    return knowing_all(seat).after(view(state, seat), events, action=action)


def swap(a, a_gives, b, b_gives):
    return HOST, Swap(a, list(a_gives), b, list(b_gives))


def certain(knowledge):
    return ["".join(cards) for cards in knowledge.certain]


def through_json(knowledge):
    return Knowledge.from_data(json.loads(json.dumps(knowledge.to_data())))


def any_move(state, rng):
    """A legal move. The host's swaps may look just like the acceptance of an open call."""
    if state.phase == "moved":
        return HOST, NextTurn(rng.getrandbits(32))
    if state.phase == "bonus":
        seat = state.pending_bonuses[0]
        return seat, rng.choice([*legal_actions(view(state, seat))])
    if rng.random() < 0.15:
        return HOST, TimeUp()
    a, b = rng.sample(range(state.players), 2)
    options = [*islice(legal_actions(view(state, a)), 300)]
    accepts = [it for it in options if isinstance(it, Accept)]
    if rng.random() < 0.25:
        gifts = [it.cards for it in options if isinstance(it, Call)]
        others = [it.cards for it in islice(legal_actions(view(state, b)), 300) if type(it) is Call]
        size = view(state, a).calls[a] or 1
        picks = [[it for it in side if len(it) == size] for side in (gifts, others)]
        if all(picks):
            return HOST, Swap(a, rng.choice(picks[0]), b, rng.choice(picks[1]))
    return a, rng.choice(accepts or options)


def assert_true_of(knowledge, state, seat):
    for hand, sure, expected in zip(
        state.hands, knowledge.certain, knowledge.expected, strict=True
    ):
        assert Counter(sure) <= Counter(hand)
        assert all(count >= sure.count(card) for card, count in expected.items())
        assert sum(expected.values()) == pytest.approx(len(hand))
    for card, count in copies(state.theme, state.players).items():
        assert sum(it[card] for it in knowledge.expected) == pytest.approx(count, abs=1e-9)
    guess = knowledge.sample(seed=state.turn)
    assert view(guess, seat) == view(state, seat)
    for hand, sure in zip(guess.hands, knowledge.certain, strict=True):
        assert Counter(sure) <= Counter(hand)


def assert_exact(knowledge, state):
    assert knowledge.certain == state.hands
    cards = state.theme.cards
    assert knowledge.expected == tuple({it: hand.count(it) for it in cards} for hand in state.hands)


@settings(max_examples=40)
@given(states(theme=ANY_THEME, players=st.integers(2, 5), phase="swapping"), st.integers(0, 999))
def test_certain_is_never_wrong_and_each_sample_fits_the_view(state, seed):
    rng, seats = Random(seed), [None, *range(state.players)]
    known = {seat: Knowledge.of(view(state, seat)) for seat in seats}
    unheard, last_action = {seat: [] for seat in seats}, dict.fromkeys(seats)
    is_shown = False
    for _ in range(30):
        if state.winners:
            break
        sender, action = any_move(state, rng)
        state, events = step(state, sender, action)
        last_action[sender] = action
        if isinstance(action, Swap | Accept):
            is_shown = False
        elif isinstance(action, TimeUp | NextTurn):
            is_shown = isinstance(action, TimeUp) or not state.theme.rules.redeal
        for seat in seats:
            unheard[seat] += events
            if rng.random() < 0.4:
                seen = view(state, seat)
                known[seat] = known[seat].after(seen, unheard[seat], action=last_action[seat])
                unheard[seat], last_action[seat] = [], None
                assert_true_of(known[seat], state, seat)
                if is_shown:
                    assert_exact(known[seat], state)
    for knowledge in known.values():
        assert through_json(knowledge) == knowledge


def test_a_view_alone_shows_the_seats_own_hand_and_shares_out_the_rest():
    knowledge = Knowledge.of(view(START, 0))
    assert certain(knowledge) == ["AAAABBBB", "", "", ""]
    assert knowledge.expected[1] == pytest.approx({"A": 0, "B": 0} | dict.fromkeys("CDEFGH", 4 / 3))
    assert Knowledge.of(view(START, None)).expected[0] == dict.fromkeys("ABCDEFGH", 1)


def test_just_after_the_hands_are_shown_every_sample_has_them():
    state, events = run(START, (HOST, TimeUp()), (HOST, NextTurn()), (1, Call("C")))
    knowledge = Knowledge.of(view(START, None)).after(view(state, None), iter(events))
    assert {knowledge.sample(seed=seed).hands for seed in range(20)} == {START.hands}


def test_a_swap_between_others_leaves_certain_what_they_cannot_have_given():
    assert certain(after(0, swap(1, "C", 2, "E"))) == ["AAAABBBB", "CCCDDD", "EEEFFF", "GGGGHHHH"]
    seven = after(0, swap(1, "CCCCDDD", 2, "EEEEFFF"))
    assert certain(seven)[1:3] == ["EEEFFF", "CCCDDD"]


def test_a_seat_works_out_what_it_received_and_what_its_partner_has():
    knowledge = after(0, (0, Call(["A", "B"])), (2, Accept(0, ["E", "E"])))
    assert certain(knowledge) == ["AAABBBEE", "CCCCDDDD", "ABEEFFFF", "GGGGHHHH"]


def test_after_two_swaps_of_its_own_a_seat_is_not_sure_who_took_what():
    knowledge = after(0, swap(0, "A", 1, "C"), swap(0, "B", 2, "E"))
    assert certain(knowledge) == ["AAABBBCE", "CCCDDD", "EEEFFFF", "GGGGHHHH"]


def test_the_action_tells_of_a_card_that_went_both_ways():
    start = arrange(LETTERS, map(list, ["ABCDEFGH"] * 4))
    accept = Accept(1, "A")
    state, events = run(start, (1, Call("A")), (0, accept))
    first, seen = Knowledge.of(view(start, 0)), view(state, 0)
    assert first.after(seen, events, action=accept).certain[1] == ("A",)
    assert first.after(seen, events).certain[1] == ()
    assert first.after(seen, events, action=Accept(2, "A")).certain[1] == ()


@pytest.mark.parametrize("action", [Call("B"), Accept(1, "B")])
def test_a_swap_by_the_host_is_not_mistaken_for_the_seats_own(action):
    start = arrange(LETTERS, map(list, ["ABBBBCDE", "ACDEFFGH", "ACDEFGGH", "ACDEFGHH"]))
    moves = [(0, action), swap(0, "A", 1, "A")] if type(action) is Call else [swap(1, "A", 0, "A")]
    state, events = run(start, *moves)
    knowledge = Knowledge.of(view(start, 0)).after(view(state, 0), events, action=action)
    assert knowledge.certain[1] == ()


def test_players_are_expected_to_keep_their_matches():
    shown = score_turn(
        arrange(LETTERS, map(list, ["CCCCDDDD", "AAAABBBB", "EEEEFFFF", "GGGGHHHH"]))
    )
    state, events = run(next_turn(shown), swap(1, "AA", 2, "EF"))
    knowledge = knowing_all(0, shown).after(view(state, 0), events)
    expected = knowledge.expected[2]
    assert expected["A"] > 5 * expected["B"] > 0
    assert expected["A"] + expected["B"] == pytest.approx(2, abs=0.1)
    guesses = [knowledge.sample(seed=seed).hands[2] for seed in range(200)]
    for card in "ABEF":
        mean = sum(hand.count(card) for hand in guesses) / len(guesses)
        assert mean == pytest.approx(expected[card], abs=0.25)


@pytest.mark.parametrize(("bot", "most"), [("collector", 0.6), ("random", 0.95)])
def test_expected_is_better_than_a_guess_from_the_view_alone(bot, most):
    assert error_ratio(bot, games=4) < most


def test_a_redeal_wipes_what_was_known():
    start = deal(letters(rules={"redeal": True}), 4, seed=1)
    state, events = run(start, (HOST, TimeUp()), (HOST, NextTurn(5)))
    assert Knowledge.of(view(start, 1)).after(view(state, 1), events) == Knowledge.of(
        view(state, 1)
    )


def test_a_view_with_no_swap_since_the_last_changes_no_estimate():
    moves = [swap(1, "CC", 2, "EF"), swap(2, "CE", 3, "GH")]
    state, events = run(run(SECOND_TURN, *moves)[0], (1, Call("D")))
    assert after(0, *moves).after(view(state, 0), events).expected == after(0, *moves).expected


TWO_TURNS_ON = [swap(1, "C", 2, "E"), (HOST, TimeUp()), (HOST, NextTurn())]


@pytest.mark.parametrize(
    ("moves", "heard"),
    [
        ([swap(0, "A", 1, "C")], []),
        ([swap(0, "AA", 1, "CC")], [Swapped(0, 1, 1)]),
        ([swap(0, "A", 1, "C")], [Swapped(0, 2, 1)]),
        (TWO_TURNS_ON, []),
        (TWO_TURNS_ON, [TurnStarted(3)]),
        (TWO_TURNS_ON, [Revealed(SHOWN.hands, SHOWN.scores), TurnStarted(2)]),
        (TWO_TURNS_ON, [Revealed(SHOWN.hands, SHOWN.scores), TurnStarted(2), TurnStarted(3)]),
    ],
)
def test_when_events_are_plainly_missing_the_count_starts_again(moves, heard):
    seen = view(run(SECOND_TURN, *moves)[0], 0)
    assert knowing_all(0).after(seen, heard) == Knowledge.of(seen)


def test_under_alike_a_sample_makes_each_call_from_cards_that_fit_what_is_certain():
    theme = letters(rules={"alike": True})
    shown = score_turn(arrange(theme, START.hands))
    moves = [swap(1, "CC", 2, "EE"), (1, Call(list("DDDD"))), (2, Call(list("FFFF")))]
    state, events = run(next_turn(shown), *moves)
    knowledge = knowing_all(0, shown).after(view(state, 0), events)
    guesses = {knowledge.sample(seed=seed) for seed in range(30)}
    assert {view(guess, 0) for guess in guesses} == {view(state, 0)}
    assert {view(guess, 1).own_call.cards[0] for guess in guesses} >= {"C", "D"}


def test_it_is_a_frozen_value_that_shows_no_cards():
    knowledge = after(0, swap(1, "C", 2, "E"))
    assert knowledge.expected[0]["A"] == 4
    same = [
        pickle.loads(pickle.dumps(knowledge)),
        copy.deepcopy(knowledge),
        through_json(knowledge),
    ]
    assert {knowledge, *same} == {knowledge} != {knowing_all(0)}
    assert repr(knowledge) == f"<Knowledge from {view(SECOND_TURN, 0)!r}>"
    assert knowledge.sample(seed=1) == same[2].sample(seed=1)
    with pytest.raises(AttributeError):
        knowledge.certain = ()
    with pytest.raises(TypeError):
        knowledge.expected[0]["A"] = 0
    with pytest.raises(TypeError, match=r"Knowledge\.of\(view\)"):
        Knowledge()
    Draft7Validator(save_schema()).validate(knowledge.to_data())


SEEN = view(SECOND_TURN, 0)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((SECOND_TURN, []), {}, "expected a View, not a State"),
        ((SEEN, Called(0, 1)), {}, "expected a list of events, not a Called"),
        ((SEEN, [{"type": "called"}]), {}, "expected a list of events, but one is a dict"),
        ((SEEN, []), {"action": "call"}, "expected an action or None, not a str"),
    ],
)
def test_a_slip_is_a_type_error(arguments, options, message):
    with pytest.raises(TypeError, match=message):
        knowing_all(0).after(*arguments, **options)


@pytest.mark.parametrize(
    ("seen", "events", "words"),
    [
        (view(SECOND_TURN, 1), [], "the view is of another seat or game"),
        (view(deal(BEDLAM, 4, seed=1), 0), [], "the view is of another seat or game"),
        (SEEN, [Swapped(1, 4, 1)], "cannot have happened"),
        (SEEN, [Swapped(1, 1, 1)], "cannot have happened"),
        (SEEN, [Swapped(1, 2, 9)], "cannot have happened"),
        (SEEN, [Revealed(SHOWN.hands[:3], ()), TurnStarted(2)], "not from this view's game"),
        (SEEN, [Revealed(SHOWN.hands[:1] * 4, ()), TurnStarted(2)], "not from this view's game"),
    ],
)
def test_a_view_or_an_event_of_another_game_is_refused(seen, events, words):
    code, message = refusal(knowing_all(0).after, seen, events)
    assert code == "bad_setup"
    assert words in message


@pytest.mark.parametrize(
    ("field", "seat", "row", "path", "words"),
    [
        ("fewest", 4, [0] * 8, "fewest", "each of the 4 seats"),
        ("most", 1, [0] * 7, "most[1]", "each of the 8 cards"),
        ("most", 1, [17] * 8, "most[1][0]", "from 0 to 16"),
        ("fewest", 0, [0] * 8, "fewest[0]", "not the hand that the view shows"),
        ("fewest", 1, [1] * 8, "fewest", "no deal has"),
        ("expected", 1, [0, 0, 4, 4, 1, 0, 0, 0], "expected[1]", "must add up to 8 cards"),
        ("expected", 1, [1] * 8, "expected[1]", "the certain ones among them"),
        ("expected", 1, [2, 0, 3, 3, 0, 0, 0, 0], "expected", "the deck's 4 of A"),
        ("expected", 1, [float("nan")] * 8, "expected[1][0]", "must be a number from 0 to 16"),
    ],
)
def test_impossible_data_is_refused_at_its_field(field, seat, row, path, words):
    data = after(0, swap(1, "C", 2, "E")).to_data()
    data[field][seat : seat + 1] = [row]
    with pytest.raises(SaveError, match=words) as caught:
        Knowledge.from_data(data)
    assert caught.value.path == path


def test_data_whose_certain_cards_cannot_make_the_calls_is_refused():
    mixed = score_turn(arrange(letters(rules={"alike": True}), map(list, ["ABCDEFGH"] * 4)))
    data = knowing_all(None, mixed).to_data()
    data["view"]["calls"][1] = 2
    with pytest.raises(SaveError, match="fewest: leaves no way to make the view's calls"):
        Knowledge.from_data(data)


def test_text_is_refused():
    with pytest.raises(SaveError, match=r"through json\.loads"):
        Knowledge.from_data(json.dumps(knowing_all(0).to_data()))
