"""What holds of every theme and game."""

import copy
import os
import pickle
import random
import subprocess
import sys
from itertools import chain, permutations

import attrs
import pytest
from hypothesis import given, strategies as st

from bedlam_rules import State, Theme, apply_bonus, deal, next_turn, score_turn, swap
from bedlam_rules.core.state import unfrozen
from bedlam_rules.core.transitions import call, withdraw
from bedlam_rules.hosting import (
    ChooseBonus,
    Record,
    legal_actions,
    replay,
    sample_state,
    step,
    view,
)
from bedlam_rules.playing.bot_game import play
from bedlam_rules.testing import actions, check_invariants, games, states
from tests.builders import (
    A_BONUS,
    ANY_THEME,
    B_BONUS,
    BEDLAM,
    complaints,
    letters,
    position,
    progress,
    refusal,
    scored,
)


@given(games(theme=ANY_THEME))
def test_cards_are_conserved_and_hands_stay_full(record):
    deck = sorted(chain(*record.start.hands))
    for state, _ in replay(record):
        assert sorted(card for hand in state.hands for card in hand) == deck
        assert {len(hand) for hand in state.hands} == {state.theme.deck.hand}
        check_invariants(state)


@given(states(theme=ANY_THEME, phase=st.sampled_from(["swapping", "bonus", "moved"])), st.data())
def test_a_transition_leaves_its_input_as_it_was(state, data):
    before, move = pickle.loads(pickle.dumps(state)), data.draw(actions(state))
    assert before is not state  # as a deep copy would be
    first = step(state, *move)
    assert state == before
    assert step(state, *move) == first


def test_a_callers_lists_are_neither_changed_nor_kept():
    mine, theirs = ["B", "A"], ["H", "G"]
    state = swap(position(), 0, mine, 1, theirs)
    assert (mine, theirs) == (["B", "A"], ["H", "G"])
    mine.clear()
    assert "".join(state.hands[1]) == "AABBCDEF"


@given(states(theme=ANY_THEME, phase="bonus"), st.data())
def test_the_order_of_bonus_choices_is_irrelevant(state, data):
    choices = [
        (seat, data.draw(st.sampled_from(list(legal_actions(view(state, seat))))).push)
        for seat in state.pending_bonuses[:4]
    ]
    results = set()
    for order in permutations(choices):
        after = state
        for seat, push in order:
            after = apply_bonus(after, seat, push=push)
        results.add(after)
    assert len(results) == 1


@given(states(theme=ANY_THEME))
def test_copies_are_equal_and_hash_alike(state):
    for value in (state, state.theme, view(state, 0)):
        for clone in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), copy.copy(value)):
            assert (clone, hash(clone), type(clone)) == (value, hash(value), type(value))


def test_one_position_reached_two_ways_is_one_value():
    one = swap(position(), 0, ["A", "B"], 1, ["G", "H"])
    other = swap(swap(position(), 1, "G", 0, "B"), 0, "A", 1, "H")
    assert len({one, other, position()}) == 2


def test_a_state_keeps_no_trace_of_how_it_was_reached():
    start = position(A_BONUS)
    calling = call(start, 2, "B")
    assert withdraw(calling, 2) == swap(calling, 1, "B", 2, "B") == start
    assert swap(calling, 0, "A", 1, "A") == calling
    turned = next_turn(apply_bonus(score_turn(calling), 0))
    assert turned == position(A_BONUS, at=progress(turned), turn=2)


def test_states_that_differ_only_in_a_secret_are_not_equal():
    state = scored(A_BONUS, B_BONUS)
    assert step(state, 0, ChooseBonus(1))[0] != step(state, 0, ChooseBonus(2))[0]


def test_values_are_frozen():
    state = swap(position(), 0, "A", 1, "B")
    assert type(state) is State
    for value, name in [
        (state, "turn"),
        (state, "_hands"),
        (view(state, 0), "hands"),
        (state.theme, "name"),
        (state.theme.rules, "bonus"),
        (state.pieces[0], "progress"),
        (score_turn(state).scores[0], "move"),
    ]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, name, 0)


def test_an_unfrozen_twin_can_be_filled_in_until_it_is_frozen():
    twin = unfrozen(State)()
    twin._hands = (1, 2)
    twin.__class__ = State
    assert twin._hands == (1, 2)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        twin._hands = ()


def test_constructors_point_to_the_checked_ways_in():
    with pytest.raises(TypeError, match=r"^make a State with deal\(\) or arrange\(\)$"):
        State()
    with pytest.raises(
        TypeError, match=r"^make a Theme with load_theme\(\), .* theme.replace\(\)$"
    ):
        Theme(name="Zoo")


def test_a_repr_is_short_and_shows_no_cards():
    state = deal(BEDLAM, 4, seed=7)
    assert repr(state) == '<State "Bedlam" main, turn 1, swapping, progress [0, 0, 0, 0]>'
    assert repr(BEDLAM) == '<Theme "Bedlam": 8 pictures, 12 squares, 2-8 players>'


def test_the_global_generator_is_neither_read_nor_advanced():
    def game(global_seed):
        random.seed(global_seed)
        before = random.getstate()
        record = play(BEDLAM, 4, seed=1, level="advanced")
        sampled = sample_state(view(record.start, 0), seed=1)
        assert random.getstate() == before
        return record, sampled

    assert game(1) == game(2)


GAME = """
import pickle, sys
from bedlam_rules import *
from bedlam_rules.playing import play
from bedlam_rules.hosting import *
record = play(load_theme("pandemonio"), 5, seed=1, level="advanced")
seen = view(record.start, 0)
text = [dumps(record), dumps(sample_state(seen, seed=1)), *map(dumps, legal_actions(seen))]
hash(record.start)
sys.stdout.buffer.write(pickle.dumps((text, record.start)))
"""


def test_nothing_depends_on_the_hash_seed():
    def run(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return pickle.loads(subprocess.check_output([sys.executable, "-c", GAME], env=environment))

    (first, state), (second, same_state) = run("1"), run("2")
    assert first == second
    assert len({state, same_state}) == 1  # no hash has been carried over from another process


def test_a_deep_copy_is_the_value_itself():
    for value in (BEDLAM, position(), view(position(), 0), Record(position(), [])):
        assert copy.deepcopy(value) is value


def test_copy_replace_is_replace():
    replace = getattr(copy, "replace", Theme.__replace__)  # it came with Python 3.13
    assert replace(BEDLAM, name="x") == BEDLAM.replace(name="x")


@pytest.mark.parametrize("base", [list, tuple])
def test_a_list_that_lies_about_its_length_makes_no_invalid_state(base):
    liar = type("Liar", (base,), {"__len__": lambda _: 1})
    assert refusal(swap, position(), 0, liar("ABC"), 1, ["A"])[0] == "unequal_swap"
    assert refusal(swap, position(), 0, ["A"], 1, liar("ABC"))[0] == "unequal_swap"
    assert refusal(swap, position(), 0, ["A"] * 64, 1, ["A"] * 64)[0] == "not_in_hand"
    assert "has 17" in complaints(BEDLAM.replace, pictures=liar(map(str, range(17))))[0]


def test_a_whole_hand_of_16_can_be_swapped():
    state = deal(letters(deck={"hand": 16}), 2, seed=1)
    assert swap(state, 0, state.hands[0], 1, state.hands[1]).hands == state.hands[::-1]
