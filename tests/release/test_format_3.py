"""The themes, art and saves that release 1.2.0 wrote still open whole. They are never edited."""

import json
from pathlib import Path

import pytest

from bedlam_rules import Phase, State, read_art, read_theme
from bedlam_rules.hosting import (
    Event,
    Knowledge,
    Record,
    View,
    dumps,
    from_data,
    loads,
    replay,
    to_data,
    view,
)
from bedlam_rules.playing import Session
from tests.release.test_promises import is_within

FOLDER = Path(__file__).with_name("format_3")


def lines(name):
    found = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    assert found
    return found


def saved(name):
    return [json.loads(line) for line in lines(name)]


def test_a_theme_and_its_translation_open_whole():
    for case in saved("themes.jsonl"):
        assert case["data"]["format"] == 3
        assert is_within(case["data"], read_theme(FOLDER / case["file"]).to_data())


def test_the_translation_has_its_own_art_and_that_of_its_parent():
    files = {
        "Żaba": "pond/frog.webp",
        "Czapla": "pond/Heron.svg",
        "Ryba": "staw/Ryba.svg",
        "faces/Kaczka": "pond/faces/Duck.png",
        "parts/back": "pond/parts/back.png",
        "parts/piece": "pond/parts/piece.svg",
        "parts/crown": "pond/parts/crown.svg",
    }
    expected = {key: (FOLDER / file).read_bytes() for key, file in files.items()}
    assert dict(read_art(FOLDER / "staw.toml")) == expected


@pytest.mark.parametrize("file", ["record.json", "states.jsonl", "views.jsonl", "events.jsonl"])
def test_a_save_is_still_written_byte_for_byte_as_it_was(file):
    for line in lines(file):
        assert dumps(loads(line, State | View | Record | Event)) == line


def test_the_record_replays_as_it_did():
    states, told = zip(*replay(from_data(*saved("record.json"), Record)), strict=True)
    assert [to_data(state) for state in states] == saved("states.jsonl")
    assert [to_data(view(state, 1)) for state in states] == saved("views.jsonl")
    assert [to_data(event) for events in told for event in events] == saved("events.jsonl")


def test_knowledge_opens_whole():
    for data in saved("knowledge.jsonl"):
        assert is_within(data, Knowledge.from_data(data).to_data())


def test_a_session_opens_whole_and_plays_on_to_the_end():
    for data in saved("sessions.jsonl"):
        session = Session.from_data(data)
        assert is_within(data, session.to_data())
        for _ in range(10_000):
            if session.deadline is not None:
                session.advance(session.deadline)
        assert session.state.phase is Phase.OVER
