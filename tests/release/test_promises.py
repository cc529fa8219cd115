"""Programs keep working, and data keeps opening.

The files in format_1/ were written by release 1.0.0, those in format_2/ by 1.1.0 and those in
format_3/ by 1.2.0. They are never to be edited. The seeded deals are kept by
tests/core/test_cases.py.
"""

import inspect
import json
import typing
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest

from bedlam_rules import Phase, State, check_win, read_theme
from bedlam_rules.hosting import (
    Action,
    Event,
    Jumped,
    Record,
    View,
    dumps,
    from_data,
    loads,
    replay,
    to_data,
    view,
)
from bedlam_rules.testing import GameMachine, SessionMachine
from tests.builders import progress
from tests.release.surface import MODULES, members, recorded, surface

FORMAT_1 = Path(__file__).with_name("format_1")


def lines(name):
    return (FORMAT_1 / name).read_text().splitlines()


def is_within(old, new):
    """A later release may add keys, but not lose or change any."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_every_recorded_name_argument_and_option_is_still_there():
    assert sorted(set(recorded()) - set(surface())) == []


def test_unlisted_names_that_imported_from_a_public_module_in_1_1_still_do():
    for path in Path(__file__).with_name("unlisted.txt").read_text().split():
        module, _, name = path.rpartition(".")
        assert hasattr(import_module(module), name), path


def test_nothing_is_public_by_accident():
    new = sorted(set(surface()) - set(recorded()))
    assert new == [], "to promise these for good, run: python -m tests.release.surface"


@pytest.mark.parametrize(
    "case", list(map(json.loads, lines("themes.jsonl"))), ids=lambda it: it["file"]
)
def test_a_theme_of_format_1_opens_whole(case):
    assert is_within(case["data"], read_theme(FORMAT_1 / case["file"]).to_data())


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("record.json", Record),
        ("game.json", Record),
        ("states.jsonl", State),
        ("views.jsonl", View),
        ("events.jsonl", Event),
    ],
)
def test_a_save_of_format_1_opens_whole(file, kind):
    assert lines(file)
    for line in lines(file):
        assert is_within(json.loads(line), to_data(loads(line, kind)))


def test_a_record_of_format_1_replays_to_the_states_views_and_events_saved_with_it():
    record = loads(*lines("record.json"), Record)
    states, told = zip(*replay(record), strict=True)
    events = [event for events in told for event in events]
    assert list(states) == [loads(line, State) for line in lines("states.jsonl")]
    assert [view(it, 1) for it in states] == [loads(line, View) for line in lines("views.jsonl")]
    assert events == [loads(line, Event) for line in lines("events.jsonl")]
    assert {state.phase for state in states} == set(Phase)
    assert {type(action) for _, action in record.steps} == set(get_args(Action))
    assert set(map(type, events)) == set(get_args(Event)) - {Jumped}


def test_a_whole_game_of_format_1_has_the_same_ending():
    *_, (end, _) = replay(loads(*lines("game.json"), Record))
    assert (end.turn, progress(end), check_win(end)) == (15, [16, 22, 13, 14], (1,))


@pytest.mark.parametrize(
    "file", ["record.json", "game.json", "states.jsonl", "views.jsonl", "events.jsonl"]
)
@pytest.mark.parametrize("version", ["format_1", "format_2"])
def test_a_save_is_still_written_byte_for_byte_as_it_was(version, file):
    saved = (FORMAT_1.with_name(version) / file).read_text().splitlines()
    assert [dumps(loads(line, State | View | Record | Event)) for line in saved] == saved != []


def test_the_themes_of_format_2_open_whole_and_its_record_replays_as_it_did():
    folder = FORMAT_1.with_name("format_2")

    def saved(name):
        return list(map(json.loads, (folder / name).read_text().splitlines()))

    for case in saved("themes.jsonl"):
        assert is_within(case["data"], read_theme(folder / case["file"]).to_data())
    states, told = zip(*replay(from_data(*saved("record.json"), Record)), strict=True)
    assert list(map(to_data, states)) == saved("states.jsonl")
    assert [to_data(view(it, 1)) for it in states] == saved("views.jsonl")
    assert [to_data(event) for events in told for event in events] == saved("events.jsonl")
    assert {"jumped", "won"} <= {event["type"] for event in saved("events.jsonl")}


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_has_type_hints_that_resolve(module):
    for value in map(vars(import_module(module)).get, import_module(module).__all__):
        parts = (
            [value, *(getattr(value, it, None) for it in members(value))]
            if inspect.isclass(value)
            else [value]
        )
        for part in (getattr(it, "fget", it) for it in parts):
            if part in (
                GameMachine,
                SessionMachine,
            ):  # Hypothesis's base class has hints that do not resolve
                part = SimpleNamespace(__annotations__=inspect.get_annotations(part))
            if inspect.isfunction(part) or isinstance(part, type | SimpleNamespace):
                assert isinstance(typing.get_type_hints(part), dict)
