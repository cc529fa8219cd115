"""The shape of a saved session. Whether it is also possible is tested with ``Session``."""

import json

import attrs
import pytest
from jsonschema import Draft7Validator

from bedlam_rules.cli.schema import save_schema
from bedlam_rules.hosting import Called, SaveError, to_data
from bedlam_rules.hosting.snapshots import within
from bedlam_rules.playing.saves import (
    Memory,
    SavedBot,
    SavedSession,
    read_session,
    write_session,
)
from bedlam_rules.playing.stalling import Stalling
from bedlam_rules.theme.keys import NEWEST_FORMAT
from tests.builders import position

BOT = SavedBot(
    name="Diarist",
    built_in=False,
    unheard=1,
    withheld=("A",),
    memory=Memory({"seen": [1, 2]}),
)
SAVED = SavedSession(
    state=position(players=2),
    seed=-(2**200),
    pause=5,
    patience=15,
    courtesy=2.5,
    chances=1,
    now=100,
    ends=130,
    called_at=(None, 99.5),
    order=(1, 0),
    stalling=Stalling((0, 3), 2),
    events=(Called(1, 2),),
    bots=(None, BOT),
)


def test_a_session_is_written_as_the_manual_says_and_read_back():
    data = write_session(SAVED)
    assert data == {
        "format": NEWEST_FORMAT,
        "type": "session",
        "state": to_data(SAVED.state),
        "seed": str(-(2**200)),
        "pause": 5,
        "patience": 15,
        "courtesy": 2.5,
        "chances": 1,
        "now": 100,
        "ends": 130,
        "called_at": [None, 99.5],
        "order": [1, 0],
        "stalling": {"furthest": [0, 3], "idle_turns": 2},
        "events": [{"type": "called", "seat": 1, "count": 2}],
        "bots": [
            None,
            {
                "name": "Diarist",
                "built_in": False,
                "unheard": 1,
                "withheld": ["A"],
                "memory": {"seen": [1, 2]},
            },
        ],
    }
    Draft7Validator(save_schema()).validate(data)
    assert read_session(json.loads(json.dumps(data))) == SAVED


@pytest.mark.parametrize(("memory", "is_written"), [(None, False), (Memory(None), True)])
def test_no_memory_is_told_apart_from_a_memory_of_none(memory, is_written):
    saved = attrs.evolve(SAVED, bots=(None, attrs.evolve(BOT, memory=memory)))
    data = write_session(saved)
    assert ("memory" in data["bots"][1]) == is_written
    assert read_session(data) == saved


def with_bot(**fields):
    return {"bots": [None, write_session(SAVED)["bots"][1] | fields]}


LARGEST = 2**53 - 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"format": 99},
            f"format: 99 needs a newer release of bedlam-rules: "
            f"this one reads up to format {NEWEST_FORMAT}",
        ),
        ({"type": "state"}, 'type: must be "session", not "state"'),
        ({"seed": 1}, 'seed: must be a whole number in quotes, such as "7"'),
        ({"pause": -1}, f"pause: must be a number from 0 to {LARGEST}, not -1"),
        ({"courtesy": True}, f"courtesy: must be a number from 0 to {LARGEST}, not true"),
        ({"now": float("nan")}, f"now: must be a number from -{LARGEST} to {LARGEST}, not nan"),
        ({"chances": 1201}, "chances: must be a whole number from 0 to 1200, not 1201"),
        (
            with_bot(memory={1}),
            "bots[1].memory: must be data that JSON can hold: "
            "Object of type set is not JSON serializable",
        ),
    ],
)
def test_a_field_of_the_wrong_shape_is_refused(change, message):
    with pytest.raises(SaveError) as caught:
        read_session(write_session(SAVED) | change)
    assert (caught.value.path, str(caught.value)) == (message.partition(":")[0], message)


def test_text_is_refused_with_advice():
    with pytest.raises(SaveError) as caught:
        read_session(json.dumps(write_session(SAVED)))
    assert str(caught.value) == "must be an object, not text; pass JSON through json.loads() first"


@pytest.mark.parametrize(
    ("inner", "path"), [("", "memory"), ("[2]", "memory[2]"), ("view.seat", "memory.view.seat")]
)
def test_an_error_within_a_field_gets_the_whole_path_and_keeps_its_cause(inner, path):
    cause = KeyError("seat")
    with pytest.raises(SaveError) as caught, within("memory"):
        raise SaveError(inner, "is missing") from cause
    assert (caught.value.path, str(caught.value)) == (path, f"{path}: is missing")
    assert caught.value.__cause__ is cause
