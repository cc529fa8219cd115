from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, seed, settings, strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules import ErrorCode, Phase, State, Theme, move_piece, score_hand
from bedlam_rules.hosting import (
    Action,
    Call,
    Called,
    Event,
    Jumped,
    Record,
    TurnStarted,
    View,
    dumps,
    loads,
    replay,
    step,
    view,
)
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
from bedlam_rules.theme.keys import KEYS
from bedlam_rules.theme.rules import RULES
from bedlam_rules.theme.theme import settings_of
from tests.builders import (
    A_BONUS,
    B_BONUS,
    BEDLAM,
    EXAMPLE_THEMES,
    PANDEMONIO,
    ZOO,
    has_house_rules,
    position,
    scored,
)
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


def assert_draws(expected, strategy, features):
    """Each run explores near its own first finds, so take as many as are needed, up to ten."""
    found = set()
    for number in range(10):
        found.update(*map(features, examples(strategy, 100, from_seed=number)))
        if found >= expected:
            break
    assert found == expected


@pytest.mark.parametrize(
    "number", [0, 1, *(pytest.param(it, marks=pytest.mark.release) for it in range(2, 20))]
)
def test_every_rare_situation_shows_up_within_200_states(number):
    found = examples(states(), 200, from_seed=number)
    assert set().union(*map(situations, found)) == RARE
    assert {state.phase for state in found} == set(Phase)


@settings(max_examples=100)  # too_slow is left to the benchmark, which runs with every check on
@given(states())
def test_states_pass_the_health_checks_and_the_invariants(state):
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
    expected = {(name, count, "main") for name in ("Bedlam", "Pandemonio") for count in (2, 3)}
    assert_draws(expected, narrowed, lambda it: [(it.theme.name, it.players, it.level)])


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
    def flat(theme):
        tables = theme.to_data().items()
        return {(name, key): it[key] for name, it in tables if isinstance(it, dict) for key in it}

    def changed(theme):
        return {
            key for key, it in flat(theme).items() if key[0] != "symbols" and it != plain.get(key)
        }

    plain = flat(Theme.from_data(ZOO))
    house = {("rules", name) for name, rule in RULES.items() if rule.is_house_rule}
    house |= {("board", "jumps"), ("deck", "extras")}
    assert_draws({*plain, ("board", "lanes")} - house, themes(), changed)


def test_hands_are_full_and_reach_every_outcome():
    def outcome(hand):
        return [score_hand(BEDLAM, hand, hand[0], level="advanced").outcome]

    assert_draws({"plain", "bonus", "penalty"}, hands(BEDLAM), outcome)


def test_every_kind_of_event_is_drawn_that_fits_the_phase():
    assert_draws(set(get_args(Event)) - {Jumped}, events(), lambda event: [type(event)])
    assert not {Called, TurnStarted} & set(map(type, examples(events(phase="over"), 20)))


POSITIONS = st.sampled_from(
    [
        step(position(), 0, Call("A"))[0],
        scored(A_BONUS, B_BONUS, at=[0, 21], push_finishers=False),
        scored(),
        position(swap_limit=2, alike=True),
        scored(redeal=True),
    ]
)


def test_every_kind_of_action_and_of_refusal_is_drawn():
    assert_draws(set(get_args(Action)), POSITIONS.flatmap(actions), lambda it: [type(it[1])])
    codes = set(ErrorCode)
    assert_draws(codes, POSITIONS.flatmap(illegal_actions), lambda it: [it[2]])


@pytest.mark.parametrize("kind", [State, Theme, View, Record])
def test_from_type_works_once_the_kit_is_imported(kind):
    assert set(map(type, examples(st.from_type(kind), 5))) == {kind}


SHOWN = {
    "bonus": lambda state: "bonus" in situations(state),
    "twist": lambda state: "twist" in situations(state),
    "crowning": lambda state: "crowning" in situations(state),
    "tie": lambda state: len(state.winners) > 1,
    "jump": lambda state: any(
        move_piece(state.theme.replace(board={"jumps": {}}), piece, score.move).progress
        in dict(state.theme.board.jumps)
        for piece, score in zip(state.pieces_before, state.scores, strict=True)
    ),
}


@pytest.mark.parametrize("situation", SHOWN)
def test_a_situation_is_asked_for_by_name(situation):
    assert all(map(SHOWN[situation], examples(states(situation=situation), 40)))
    for record in examples(games(situation=situation, players=4), 5):
        assert any(state.scores and SHOWN[situation](state) for state, _ in replay(record))


@pytest.mark.parametrize("phase", Phase)
def test_a_phase_is_built_under_house_rules_too(phase):
    for theme in (themes(house_rules=True), EXAMPLE_THEMES["corn-exchange"]):
        assert {state.phase for state in examples(states(theme=theme, phase=phase), 25)} == {phase}


@pytest.mark.parametrize(
    ("narrowing", "reason"),
    [
        ({"situation": "twist", "level": "main"}, "main level has no twist"),
        ({"situation": "jump", "theme": BEDLAM}, "has no jumps"),
        ({"situation": "tie", "phase": "moved"}, "not judged"),
        ({"situation": "twist", "theme": BEDLAM, "players": 2}, "at least 3 players"),
        ({"situation": "bonsu"}, 'did you mean "bonus"'),
        ({"level": "advanced", "theme": EXAMPLE_THEMES["farmyard"]}, "no advanced level"),
    ],
)
def test_an_impossible_situation_is_refused_with_the_reason(narrowing, reason):
    with pytest.raises(InvalidArgument, match=reason):
        states(**narrowing)


def test_house_rules_are_drawn_only_when_asked_for():
    assert not any(map(has_house_rules, examples(themes(), 100)))


def test_house_rules_draw_every_other_key_and_value():
    def in_use(theme):
        changed = {
            key for key, it in settings_of(theme).items() if it not in ({}, KEYS[key].default)
        }
        return wanted & {*changed, theme.rules.ties}

    wanted = {f"rules.{name}" for name, rule in RULES.items() if rule.is_house_rule}
    wanted |= {
        "author",
        "description",
        "language",
        "colours",
        "phrases",
        "notes",
        "captions",
        "crops",
    }
    wanted |= {"deck.hand", "deck.extras", "board.jumps", "play_on"}
    assert_draws(wanted, themes(house_rules=True), in_use)


@pytest.mark.slow
def test_house_rules_draw_phrases_with_every_sort_of_number_form():
    def sorts_of_form(theme):
        wordings = theme.to_data().get("phrases", {}).values()
        forms = [form for wording in wordings if isinstance(wording, dict) for form in wording]
        return {form.rstrip("0123456789-") for form in forms}

    assert_draws({"", "x", "xx", "other"}, themes(house_rules=True), sorts_of_form)


def test_hands_can_be_those_that_so_many_players_could_hold():
    most = {max(Counter(hand).values()) for hand in examples(hands(BEDLAM, players=3), 50)}
    assert max(most) == 3


@pytest.mark.parametrize("union", [Action, Event])
def test_from_type_draws_every_action_and_event_and_each_can_be_saved(union):
    assert_draws(
        set(get_args(union)), st.from_type(union), lambda it: [type(loads(dumps(it), union))]
    )
