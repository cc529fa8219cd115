"""Our values as the requests and responses of a FastAPI app."""

from typing import get_args

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter, ValidationError

from bedlam_rules import hosting, pydantic
from bedlam_rules.hosting import Record, replay, to_data, view
from bedlam_rules.testing import games
from tests import typed_api
from tests.builders import ANY_THEME

CLIENT = TestClient(typed_api.app)
OPENAPI = CLIENT.get("/openapi.json").json()


def schema_of(name):
    return OPENAPI["components"]["schemas"][name]


def is_valid(data, schema):
    return Draft202012Validator(schema | {"components": OPENAPI["components"]}).is_valid(data)


def test_each_action_and_the_view_have_their_fields_in_openapi():
    for kind in get_args(hosting.Action):
        fields = {"type", *kind.__match_args__}
        assert set(schema_of(f"Bedlam{kind.__name__}")["properties"]) == fields
    assert {"hands", "pieces", "own_call"} <= set(schema_of("BedlamView")["properties"])
    assert "pictures" in schema_of("BedlamTheme")["properties"]


def test_a_real_request_and_its_response_fit_the_schema():
    call = {"type": "call", "cards": [typed_api.START.hands[0][0]]}
    route = OPENAPI["paths"]["/act"]["post"]
    asked, answered = (
        it["content"]["application/json"]["schema"]
        for it in (route["requestBody"], route["responses"]["200"])
    )
    reply = CLIENT.post("/act", json=call).json()
    assert reply["events"] == [{"type": "called", "seat": 0, "count": 1}]
    assert (is_valid(call, asked), is_valid(reply, answered)) == (True, True)
    assert (is_valid(reply, asked), is_valid(call, answered)) == (False, False)


@settings(max_examples=10)
@given(games(theme=ANY_THEME))
def test_every_value_of_a_game_fits_its_schema_and_comes_back_the_same(record):
    state, events = [(record.start, ()), *replay(record)][-1]
    actions = [action for _, action in record.steps[-3:]]
    values = {"Record": [record], "State": [state], "View": [view(state, 0)]}
    for name, some in (values | {"Event": events, "Action": actions}).items():
        adapter = TypeAdapter(getattr(pydantic, name))
        for value in some:
            assert adapter.validate_json(adapter.dump_json(value)) == value
            Draft202012Validator(adapter.json_schema()).validate(to_data(value))


@pytest.mark.parametrize(
    ("route", "body", "place"),
    [
        ("/act", {"type": "call", "cards": [7]}, ["cards", 0]),
        ("/act", {"type": "accept", "cards": []}, ["caller"]),
        ("/act", {"type": "won", "seats": [0]}, ["type"]),
        (
            "/winners",
            to_data(Record(typed_api.START, [])) | {"steps": [{"sender": 0, "action": 7}]},
            ["steps", 0, "action"],
        ),
    ],
)
def test_bad_input_gets_a_422_that_names_the_field(route, body, place):
    answer = CLIENT.post(route, json=body)
    assert (answer.status_code, answer.json()["detail"][0]["loc"]) == (422, ["body", *place])


def test_a_state_cannot_go_out_as_a_view():
    with pytest.raises(ValidationError):
        typed_api.Reply(events=[], view=typed_api.START)
