"""Saves of games with house rules."""

import json

import pytest
from hypothesis import given
from jsonschema import Draft7Validator

from bedlam_rules import Theme, arrange
from bedlam_rules.cli.schema import save_schema
from bedlam_rules.hosting import (
    HOST,
    Action,
    Call,
    Event,
    NextTurn,
    Record,
    SaveError,
    TimeUp,
    View,
    Won,
    dumps,
    from_data,
    loads,
    sample_state,
    step,
    to_data,
    view,
)
from bedlam_rules.testing import views
from bedlam_rules.theme.keys import NEWEST_FORMAT
from tests.builders import A_BONUS, ANY_THEME, B_BONUS, BEDLAM, LETTERS, letters, position

ALIKE = step(position(A_BONUS, B_BONUS, alike=True, swap_limit=3), 0, Call(["A", "A"]))[0]
SCHEMA = Draft7Validator(save_schema())


def refused(data, kind, **options):
    with pytest.raises(SaveError) as caught:
        from_data(data, kind, **options)
    return caught.value.path, str(caught.value)


@pytest.mark.parametrize("make", [lambda it: it, lambda it: view(it, 0), lambda it: Record(it, [])])
def test_the_newest_format_is_written_and_any_is_read(make):
    for value in (make(position()), make(ALIKE)):
        assert to_data(value)["format"] == NEWEST_FORMAT
        for version in range(1, NEWEST_FORMAT + 1):
            assert from_data(to_data(value) | {"format": version}, type(value)) == value


@pytest.mark.parametrize(
    ("value", "field", "new", "path"),
    [
        (ALIKE, "calls", [["A", "G"], *[None] * 5], "calls[0]"),
        (ALIKE, "calls", [["A"] * 4, *[None] * 5], "calls[0]"),
        (position(level="main", advanced_level=False), "level", "advanced", "level"),
        (position(ties="play_on"), "progress", [23, 22, 0, 0, 0, 0], "progress"),
        (view(ALIKE, 1), "calls", [4, *[None] * 5], "calls"),
        (view(ALIKE, 1), "calls", [9, *[None] * 5], "calls"),
        (view(position(alike=True), 1), "calls", [7, *[None] * 5], "calls"),
    ],
)
def test_what_the_house_rules_make_impossible_is_refused_at_its_field(value, field, new, path):
    assert refused(to_data(value) | {field: new}, type(value))[0] == path


def test_the_largest_moves_and_progress_can_be_saved():
    theme = letters(
        deck={"hand": 16, "extras": [{"name": "Mud", "count": 16, "move": -50}]},
        rules={"moves": [-50, 1], "ties": "play_on"},
    )
    state, events = step(
        arrange(theme, [["Mud"] * 16, theme.pictures * 2], progress=[2**53 - 1] * 2), HOST, TimeUp()
    )
    assert state.scores[0].move == -850
    for value in (state, view(state, 0), *events):
        assert loads(dumps(value), type(value)) == value


def test_a_seed_is_a_decimal_string_and_is_left_out_when_there_is_none():
    assert to_data(NextTurn()) == {"type": "next_turn"}
    assert to_data(NextTurn(-(2**511))) == {"type": "next_turn", "seed": str(-(2**511))}
    assert from_data({"type": "next_turn", "seed": "7"}, Action) == NextTurn(7)
    for seed in (7, "7.0", "9" * 155):
        assert refused({"type": "next_turn", "seed": seed}, Action)[0] == "seed"


@given(views(theme=ANY_THEME))
def test_a_view_without_its_theme_is_the_same_json_less_that_field(seen):
    text, whole = dumps(seen, with_theme=False), to_data(seen)
    del whole["theme"]
    assert text == json.dumps(whole, separators=(",", ":"))
    SCHEMA.validate(whole)
    assert loads(text, View | Event, theme=seen.theme) == seen


def test_only_a_view_can_do_without_its_theme():
    light = to_data(view(position(), 0), with_theme=False)
    assert (
        refused(light, View)[1]
        == "theme: is missing; if it was left out, pass theme= to load the view"
    )
    assert refused(light, View, theme=BEDLAM)[0] == "hands"
    assert loads(dumps(Won((0,)), with_theme=False), View | Event, theme=BEDLAM) == Won((0,))
    assert loads(dumps(view(position(), 0)), View, theme=BEDLAM).theme == LETTERS
    with pytest.raises(TypeError, match="a State is always saved with its theme"):
        dumps(position(), with_theme=False)


@pytest.mark.parametrize("seed", range(20))
def test_calls_that_use_up_nearly_all_the_alike_cards_are_still_sampled(seed):
    theme = Theme.from_data(
        {
            "name": "T",
            "pictures": list("ABC"),
            "deck": {"hand": 6, "extras": [{"name": "X"}]},
            "rules": {"alike": True},
        }
    )
    hands = ["AAAAAC", "AAAAAC", "BBBBBB", "BBBBCC", "CCCCCX"]
    state = arrange(theme, map(list, hands))
    for seat, cards in enumerate(["AAAAA", "AAAAA", "BBBBBB", "BBBB", "CCCCCX"]):
        state, _ = step(state, seat, Call(list(cards)))
    seen = view(state, None)
    assert view(sample_state(seen, seed=seed), None) == loads(dumps(seen), View) == seen
    assert refused(to_data(seen) | {"calls": [6, 6, 6, 6, 4]}, View)[0] == "calls"
