"""What is saved comes back whole."""

import json

import pytest
from hypothesis import given, settings, strategies as st
from jsonschema import Draft7Validator

from bedlam_rules import State, deal
from bedlam_rules.cli.schema import save_schema
from bedlam_rules.hosting import (
    HOST,
    Action,
    Call,
    Called,
    ChooseBonus,
    Event,
    Knowledge,
    NextTurn,
    Record,
    Revealed,
    SaveError,
    View,
    Won,
    dumps,
    from_data,
    loads,
    replay,
    step,
    to_data,
    view,
)
from bedlam_rules.testing import actions, events, games, illegal_actions, states, views
from tests.builders import ANY_THEME, BEDLAM, position

SCHEMA = Draft7Validator(save_schema())


def round_trip(value, kind):
    text = dumps(value)
    assert text.isascii()
    assert text.isprintable()
    assert json.loads(text) == to_data(value)
    SCHEMA.validate(json.loads(text))
    loaded = loads(text, kind)
    assert (loaded, hash(loaded), dumps(loaded)) == (value, hash(value), text)
    return loaded


@pytest.mark.parametrize("phase", ["swapping", "bonus", "moved", "over"])
@settings(max_examples=30)
@given(data=st.data())
def test_a_state_round_trips_and_plays_on_identically(phase, data):
    state = data.draw(states(theme=ANY_THEME, phase=phase))
    loaded = round_trip(state, State)
    for _ in range(4):
        if state.phase != "over":
            move = data.draw(actions(state))
            (state, ours), (loaded, theirs) = step(state, *move), step(loaded, *move)
            assert (loaded, theirs) == (state, ours)


@given(views(theme=ANY_THEME))
def test_a_view_round_trips(seen):
    round_trip(seen, View)


@settings(max_examples=20)
@given(games(theme=ANY_THEME))
def test_a_record_round_trips(record):
    assert list(replay(round_trip(record, Record))) == list(replay(record))


@given(events(theme=ANY_THEME))
def test_an_event_round_trips(event):
    round_trip(event, Event)


@given(states(theme=BEDLAM).flatmap(illegal_actions))
def test_any_action_round_trips_and_is_left_for_step_to_judge(attempt):
    round_trip(attempt[1], Action)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\n {text}\r\n",
        lambda text: json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), sort_keys=True, ensure_ascii=False).encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float)),
    ],
)
def test_a_save_loads_the_same_however_it_is_laid_out(rewrite):
    state = deal(BEDLAM, 4, seed=1)
    record = Record(state, [(0, Call(state.hands[0][:2]))])
    assert loads(rewrite(dumps(record)), Record) == record


def test_views_and_events_pass_over_fields_from_a_newer_host():
    seen = view(position(), 0)
    data = to_data(seen)
    for part in (data, data["pieces"][0]):
        part["novelty"] = [1]
    SCHEMA.validate(data)
    assert from_data(data, View) == seen
    assert from_data(to_data(Called(0, 1)) | {"novelty": 1}, View | Event) == Called(0, 1)


def test_what_could_not_be_loaded_is_not_saved():
    with pytest.raises(SaveError, match=r"steps\[0\]: cannot start the next turn"):
        dumps(Record(position(), [(HOST, NextTurn())]))
    with pytest.raises(SaveError, match="larger than 64 KiB"):
        dumps(Call("x" * 2**16))
    with pytest.raises(SaveError, match="must be a whole number"):
        dumps(ChooseBonus(2**53))
    with pytest.raises(SaveError, match="a list of 1 to 16 items"):
        dumps(Won(()))
    with pytest.raises(SaveError, match="must be a string"):
        dumps(Revealed(((1,),), ()))


def test_only_our_own_kinds_can_be_saved_or_asked_for():
    with pytest.raises(TypeError, match=r"can be saved, not a str$"):
        to_data("call")
    with pytest.raises(TypeError, match=r"not a Knowledge; use its own to_data\(\)$"):
        to_data(Knowledge.of(view(position(), 0)))
    with pytest.raises(TypeError, match="kind must be"):
        loads("{}", dict)


def test_the_schema_is_valid_and_refuses_what_the_loader_does():
    Draft7Validator.check_schema(save_schema())
    assert not SCHEMA.is_valid(to_data(position()) | {"novelty": 1})
    assert not SCHEMA.is_valid(to_data(position()) | {"format": 99})
    assert not SCHEMA.is_valid({"type": "call"})


def test_a_generic_encoder_loses_a_state_as_the_docs_warn():
    import msgspec

    assert msgspec.json.encode(position()) == b"{}"


def test_a_key_that_a_saved_theme_leaves_out_has_its_default():
    data = to_data(position())
    del data["theme"]["timer"]["name"]
    assert from_data(data, State) == position()


def test_a_saves_theme_is_corrected_in_json_and_not_in_toml():
    data = to_data(deal(BEDLAM, 2, seed=1))
    data["theme"]["board"]["jumps"] = [1]
    with pytest.raises(SaveError) as caught:
        from_data(data, State)
    assert str(caught.value) == (
        "theme.board.jumps: must be a table from progress to progress, not a list of 1; "
        'write it as {"4": 7, "15": 12}'
    )


def test_a_view_with_a_rule_from_a_newer_host_is_refused_rather_than_played_without_it():
    data = to_data(view(position(), 0))
    data["theme"]["rules"]["novelty"] = 1
    with pytest.raises(SaveError, match=r"theme\.rules\.novelty: unknown key"):
        from_data(data, View)


@pytest.mark.parametrize("people", [None, (), (0, 2)])
def test_a_record_keeps_its_people(people):
    data = to_data(Record(position(), [], people=people))
    SCHEMA.validate(data)
    assert from_data(data, Record).people == people


def test_the_people_of_a_record_have_seats_in_its_game():
    with pytest.raises(SaveError, match=r"^people: "):
        from_data(to_data(Record(position(), [])) | {"people": [15]}, Record)
