"""Data keeps opening: every recorded theme, art folder and save is read, and compared by value.

The files in format_1/ were written by release 1.0.0, those in format_2/ by 1.1.0, those in
format_3/ by 1.2.0 and those in format_4/ by 2.0.0. They are never to be edited. The seeded deals
are kept by tests/core/test_cases.py.
"""

import io
import json
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from bedlam_rules import Phase, State, check_win, read_art, read_theme
from bedlam_rules.hosting import (
    Action,
    Event,
    Jumped,
    Knowledge,
    Record,
    View,
    from_data,
    replay,
    to_data,
    view,
)
from bedlam_rules.playing import Session
from bedlam_rules.theme.keys import NEWEST_FORMAT
from tests.builders import is_within, progress

HERE = Path(__file__).parent
FOLDERS = sorted(path.name for path in HERE.glob("format_*"))
DROPPED = {"format", "generator"}
SAVES = ("record.json", "game.json", "states.jsonl", "views.jsonl", "events.jsonl")


def saved(folder, name):
    """The values in a file, one to a line."""
    lines = (HERE / folder / name).read_text(encoding="utf-8").splitlines()
    assert lines
    return list(map(json.loads, lines))


def is_kept(old, new):
    """Only the number of the format may change, and a session's generators go."""
    return is_within(without_formats(old), new)


def without_formats(data):
    if isinstance(data, dict):
        return {key: without_formats(it) for key, it in data.items() if key not in DROPPED}
    return list(map(without_formats, data)) if isinstance(data, list) else data


def test_every_format_is_recorded():
    assert [f"format_{number}" for number in range(1, NEWEST_FORMAT + 1)] == FOLDERS


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_theme_opens_whole(folder):
    for case in saved(folder, "themes.jsonl"):
        assert is_kept(case["data"], read_theme(HERE / folder / case["file"]).to_data())


@pytest.mark.parametrize(
    ("folder", "name"),
    [(it, name) for it in FOLDERS for name in SAVES if (HERE / it / name).exists()],
)
def test_every_save_opens_whole(folder, name):
    for data in saved(folder, name):
        assert is_kept(data, to_data(from_data(data, State | View | Record | Event)))


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_record_replays_to_the_states_views_and_events_saved_with_it(folder):
    record = from_data(*saved(folder, "record.json"), Record)
    states, told = zip(*replay(record), strict=True)
    events = [event for events in told for event in events]
    assert list(states) == [from_data(it, State) for it in saved(folder, "states.jsonl")]
    assert [view(it, 1) for it in states] == [
        from_data(it, View) for it in saved(folder, "views.jsonl")
    ]
    assert events == [from_data(it, Event) for it in saved(folder, "events.jsonl")]
    assert record.people == ((0, 1) if folder == "format_4" else None)
    if folder == "format_1":
        assert {state.phase for state in states} == set(Phase)
        assert {type(action) for _, action in record.steps} == set(get_args(Action))
        assert set(map(type, events)) == set(get_args(Event)) - {Jumped}
    if folder == "format_2":
        assert Jumped in map(type, events)


def test_a_whole_game_of_format_1_has_the_same_ending():
    *_, (end, _) = replay(from_data(*saved("format_1", "game.json"), Record))
    assert (end.turn, progress(end), check_win(end)) == (15, [16, 22, 13, 14], (1,))


def test_a_translation_has_its_own_art_and_that_of_its_parent():
    files = {
        "Żaba": "pond/frog.webp",
        "Czapla": "pond/Heron.svg",
        "Ryba": "staw/Ryba.svg",
        "faces/Kaczka": "pond/faces/Duck.png",
        "parts/back": "pond/parts/back.png",
        "parts/piece": "pond/parts/piece.svg",
        "parts/crown": "pond/parts/crown.svg",
    }
    art = read_art(HERE / "format_3/staw.toml")
    assert art.keys() == files.keys()
    for key, file in files.items():
        path = HERE / "format_3" / file
        if path.suffix == ".svg":
            assert shapes(art[key]) == shapes(path.read_bytes()) != []
        else:
            ours, theirs = (Image.open(it).convert("RGBA") for it in (io.BytesIO(art[key]), path))
            assert ImageChops.difference(ours, theirs).getbbox(alpha_only=False) is None


@pytest.mark.parametrize("file", ["staw.toml", "packed.zip"])
def test_an_edition_with_photos_has_all_its_art_upright(file):
    art = read_art(HERE / "format_4" / file)
    assert art.keys() == {"Żaba", "Kaczka", "Ryba", "Czapla", "parts/back"}
    assert shapes(art["Ryba"]) == shapes((HERE / "format_4/staw/Ryba.svg").read_bytes())
    frog, duck = (Image.open(io.BytesIO(art[card])) for card in ("Żaba", "Kaczka"))
    assert (frog.size, duck.size) == ((64, 96), (96, 64))
    assert frog.getpixel((32, 4)) == pytest.approx((40, 160, 50), abs=8)  # stored at the bottom


def shapes(svg):
    elements = ElementTree.fromstring(svg).iter()
    return [(it.tag, it.attrib) for it in elements if not it.tag.endswith("title")]


@pytest.mark.parametrize("folder", FOLDERS[2:])
def test_knowledge_opens_whole(folder):
    for data in saved(folder, "knowledge.jsonl"):
        assert is_kept(data, Knowledge.from_data(data).to_data())


@pytest.mark.parametrize("folder", FOLDERS[2:])
def test_a_session_opens_whole_and_plays_on_to_the_end(folder):
    for data in saved(folder, "sessions.jsonl"):
        session = Session.from_data(data)
        assert is_kept(data, session.to_data())
        for _ in range(10_000):
            if session.deadline is not None:
                session.advance(session.deadline)
        assert session.state.phase is Phase.OVER
