from typing import get_args

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules import ErrorCode, Phase, State, Theme, score_hand
from bedlam_rules.hosting import Action, Call, Event, Record, View, Won, replay, step, view
from bedlam_rules.testing import (
    actions,
    check_invariants,
    events,
    games,
    hands,
    illegal_actions,
    states,
    themes,
    views,
)
from tests.builders import A_BONUS, B_BONUS, BEDLAM, PANDEMONIO, position, scored
from tests.situations import RARE, situations


def examples(strategy, count, *, from_seed=0):
    found = []

    @seed(from_seed)
    @settings(max_examples=count, derandomize=False, database=None)
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


@pytest.mark.parametrize(
    "number", [0, 1, *(pytest.param(it, marks=pytest.mark.release) for it in range(2, 20))]
)
def test_every_rare_situation_shows_up_within_200_states(number):
    found = examples(states(), 200, from_seed=number)
    assert set().union(*map(situations, found)) == RARE
    assert {state.phase for state in found} == set(Phase)


@settings(suppress_health_check=[], max_examples=100)
@given(states())
def test_states_pass_every_health_check_and_the_invariants(state):
    check_invariants(state)


@pytest.mark.parametrize("phase", Phase)
@pytest.mark.parametrize("theme", [None, BEDLAM], ids=["any theme", "Bedlam"])
def test_a_phase_is_built_and_not_filtered_for(theme, phase):
    for state in examples(states(theme=theme, phase=phase), 30):
        assert state.phase is phase
        check_invariants(state)
    assert {seen.phase for seen in examples(views(theme=theme, phase=phase), 5)} == {phase}
    for record in examples(games(theme=theme, phase=phase), 10):
        assert record.start.phase is Phase.SWAPPING
        assert not any(view(record.start, None).calls)
        assert [record.start, *(state for state, _ in replay(record))][-1].phase is phase


def test_arguments_may_be_values_or_strategies():
    narrowed = states(
        theme=st.sampled_from([BEDLAM, PANDEMONIO]), players=st.integers(2, 3), level="main"
    )
    found = {(it.theme.name, it.players, it.level) for it in examples(narrowed, 50)}
    assert found == {(name, n, "main") for name in ("Bedlam", "Pandemonio") for n in (2, 3)}


@pytest.mark.parametrize("players", [2, 16])
def test_a_theme_is_built_to_fit_the_players_and_the_phase(players):
    found = examples(states(players=players, phase="bonus"), 20)
    assert {(state.players, state.phase) for state in found} == {(players, "bonus")}
    allowed = [theme.players for theme in examples(themes(players=players), 20)]
    assert all(it.min <= players <= it.max for it in allowed)


@pytest.mark.parametrize(
    ("narrowing", "reason"),
    [
        ({"phase": "bonus", "level": "main"}, "main level has no bonus phase"),
        ({"theme": BEDLAM, "players": 9}, "is for 2 to 8 players, not 9"),
        ({"theme": BEDLAM, "players": 3, "phase": "bonus"}, "at least 4 players, not 3"),
        ({"theme": BEDLAM.replace(rules={"set_size": 8}), "phase": "bonus"}, "no room"),
        ({"theme": BEDLAM.replace(rules={"turn_limit": 1}), "phase": "moved"}, "one turn"),
        ({"players": 17}, "from 2 to 16"),
        ({"theme": "bedlam"}, "load_theme"),
        ({"phase": "swaping"}, 'did you mean "swapping"'),
        ({"level": "hard"}, "is not a level"),
    ],
)
@pytest.mark.parametrize("strategy", [states, views, events, games])
def test_an_impossible_request_is_refused_with_the_reason(strategy, narrowing, reason):
    with pytest.raises(InvalidArgument, match=reason):
        strategy(**narrowing)


def test_actions_need_a_state_in_which_there_are_some():
    with pytest.raises(InvalidArgument, match="the game is over"):
        actions(scored(at=[21]))
    with pytest.raises(InvalidArgument, match="flatmap"):
        illegal_actions(states())


def test_themes_vary_every_key():
    tables = [theme.to_data() for theme in examples(themes(), 200)]
    for table in ("timer", "words", "players", "rules"):
        for key in tables[0][table]:
            assert len({data[table][key] for data in tables}) > 1, key
    assert {key for data in tables for key in data["board"]} == {"length", "lanes"}


def test_hands_are_full_and_reach_every_outcome():
    found = examples(hands(BEDLAM), 100)
    scores = [score_hand(BEDLAM, hand, hand[0], level="advanced") for hand in found]
    assert {score.outcome for score in scores} == {"plain", "bonus", "penalty"}


def test_every_kind_of_event_is_drawn():
    assert set(map(type, examples(events(), 150))) == set(get_args(Event))
    assert Won in map(type, examples(events(phase="over"), 20))


POSITIONS = [
    step(position(), 0, Call("A"))[0],
    scored(A_BONUS, B_BONUS, at=[0, 21], push_finishers=False),
    scored(),
]


def test_every_kind_of_action_and_of_refusal_is_drawn():
    legal = [move for state in POSITIONS for move in examples(actions(state), 100)]
    assert {type(action) for _, action in legal} == set(get_args(Action))
    illegal = [it for state in POSITIONS for it in examples(illegal_actions(state), 100)]
    assert {code for _, _, code in illegal} == set(ErrorCode) - {ErrorCode.BAD_SETUP}


@pytest.mark.parametrize("kind", [State, Theme, View, Record])
def test_from_type_works_once_the_kit_is_imported(kind):
    assert set(map(type, examples(st.from_type(kind), 5))) == {kind}
