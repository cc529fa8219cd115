"""Each key's default and limits, as the format promises them."""

import datetime

import pytest
from jsonschema import Draft7Validator

from bedlam_rules import Theme
from bedlam_rules.theme.keys import KEYS, NEWEST_FORMAT, theme_schema
from bedlam_rules.theme.theme import usual_number
from tests.builders import ZOO, complaints, is_within

SCHEMA = Draft7Validator(theme_schema())


def zoo(key, value):
    table, _, name = key.rpartition(".")
    return ZOO | ({table: {name: value}} if table else {name: value})


def test_only_name_and_pictures_are_required():
    usual = {
        "format": NEWEST_FORMAT,
        **ZOO,
        "symbols": {},
        "timer": {"name": "the timer", "seconds": 30},
        "words": {
            "piece": "piece",
            "crown": "crown",
            "step": "square",
            "steps": "squares",
            "main": "Main Game",
            "advanced": "Advanced Game",
        },
        "players": {"min": 2, "max": 8},
        "board": {"length": 12},
        "rules": {
            "match_cap": 5,
            "set_size": 3,
            "exact_set": False,
            "bonus_needs": 4,
            "bonus": 2,
            "penalty": 2,
            "penalty_without_match": False,
            "carry_over": True,
            "keep_crown": True,
            "push_finishers": True,
            "ties": "shared",
            "turn_limit": 0,
        },
    }
    assert is_within(usual, Theme.from_data(ZOO).to_data())
    assert Theme.from_data(usual) == Theme.from_data(ZOO)


@pytest.mark.parametrize(
    ("key", "low", "high"),
    [
        ("players.max", 2, 16),
        ("board.length", 2, 200),
        ("rules.match_cap", 1, 16),
        ("rules.bonus_needs", 1, 16),
        ("rules.set_size", 2, 16),
        ("rules.bonus", 1, 50),
        ("rules.penalty", 0, 50),
        ("rules.turn_limit", 0, 10_000),
    ],
)
def test_a_number_has_limits_on_which_the_loader_and_the_schema_agree(key, low, high):
    table, name = key.split(".")
    for value in (low, high, float(high)):
        stored = getattr(getattr(Theme.from_data(zoo(key, value)), table), name)
        assert (stored, type(stored)) == (value, int)
        assert SCHEMA.is_valid(zoo(key, value))
    for value in (low - 1, high + 1, low + 0.5):
        message = f"{key}: must be a whole number from {low} to {high}, not {value}"
        assert complaints(Theme.from_data, zoo(key, value)) == [message]
        assert not SCHEMA.is_valid(zoo(key, value))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("timer.seconds", 0.001),
        ("timer.seconds", 3600),
        ("name", "x" * 64),
        ("name", "x"),
        ("name", "🧑\u200d🚀"),
        ("pictures", list("ABC")),
        ("pictures", list("ABCDEFGHIJKLMNOP")),
        ("board.lanes", [["Ape"] * 2] * 2),
        ("board.lanes", [["Ape"] * 200] * 16),
        ("rules.ties", "furthest"),
        ("rules.exact_set", True),
        ("symbols", {"Ape": "🦍"}),
    ],
)
def test_a_value_within_the_limits_is_kept(key, value):
    data = Theme.from_data(zoo(key, value)).to_data()
    assert SCHEMA.is_valid(data)
    for part in key.split("."):
        data = data[part]
    assert data == value


BONUS = "must be a whole number from 1 to 50, not"
SECONDS = "must be a number above 0 and at most 3600, not"
TEXT = "must be text of 1 to 64 characters, not"


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("format", 0, f"must be a whole number from 1 to {NEWEST_FORMAT}, not 0"),
        ("rules.bonus", True, f"{BONUS} true"),
        ("rules.bonus", " 3", f'{BONUS} " 3"; remove the quotes'),
        ("rules.bonus", "1.2.3", f'{BONUS} "1.2.3"'),
        ("rules.bonus", float("nan"), f"{BONUS} nan"),
        ("rules.bonus", float("inf"), f"{BONUS} inf"),
        ("rules.bonus", datetime.date(2000, 1, 1), f"{BONUS} a value of type date"),
        ("timer.seconds", 0, f"{SECONDS} 0"),
        ("timer.seconds", 3600.5, f"{SECONDS} 3600.5"),
        ("timer.seconds", "2.5", f'{SECONDS} "2.5"; remove the quotes'),
        ("rules.keep_crown", 1, "must be true or false, not 1"),
        (
            "rules.keep_crown",
            "true",
            'must be true or false, not "true"; write one of those, without quotes',
        ),
        ("rules.ties", "share", 'cannot be "share"; did you mean "shared"?'),
        ("rules.ties", False, 'cannot be false; use "shared", "furthest" or "play_on"'),
        ("name", 12, f"{TEXT} 12; put it in quotes"),
        ("name", ["Zoo"], f"{TEXT} a list of 1"),
        ("name", " ", f'{TEXT} " "; it has nothing to show'),
        ("name", "x" * 65, f'{TEXT} "{"x" * 65}"; shorten it'),
        ("pictures", list("AB"), "must list 3 to 16 pictures, but has 2 pictures"),
        ("pictures", list(map(str, range(17))), "must list 3 to 16 pictures, but has 17 pictures"),
        (
            "pictures",
            "Ape",
            'must be a list of 3 to 16 pictures, not "Ape"',
        ),
        (
            "board.lanes",
            2,
            "must be a list of 2 to 16 lanes, each a list of 2 to 200 squares, not 2",
        ),
        ("board.lanes", [["Ape"] * 2], "must list 2 to 16 lanes, but has 1 lane"),
        ("board.lanes", [["Ape"] * 2, ["Ape"]], "must list 2 to 200 squares, but has 1 square"),
        (
            "symbols",
            ["*"],
            "must be a table from pictures to symbols, not a list of 1",
        ),
    ],
)
def test_a_value_that_will_not_do_is_refused_by_the_loader_and_the_schema(key, value, message):
    assert complaints(Theme.from_data, zoo(key, value)) == [f"{key}: {message}"]
    assert not SCHEMA.is_valid(zoo(key, value))


@pytest.mark.parametrize("control", ["\x1b", "\n", "\t", "\x85", "\u2028", "\u202e"])
def test_a_name_has_no_control_characters(control):
    shown = f'"a{ascii(control)[1:-1]}b"'
    assert complaints(Theme.from_data, zoo("name", f"a{control}b")) == [
        f"name: {shown} has a control character or line break; remove it"
    ]


def test_a_name_must_have_something_to_show():
    assert "nothing to show" in complaints(Theme.from_data, zoo("name", "\u200b \u200b"))[0]


def test_a_name_is_measured_and_stored_trimmed_and_composed():
    assert Theme.from_data(zoo("name", " e\u0301 ")).name == "é"
    four_into_one = "\u03b1\u0313\u0300\u0345"
    assert Theme.from_data(zoo("name", four_into_one * 64)).name == "\u1f82" * 64
    assert "shorten it" in complaints(Theme.from_data, zoo("name", four_into_one * 64 + "x"))[0]


def test_a_choice_may_have_spaces_and_capitals():
    assert Theme.from_data(zoo("rules.ties", " FURTHEST ")).rules.ties == "furthest"


def test_a_choice_lists_its_options_for_the_reference():
    assert KEYS["rules.ties"].kind.allowed == '"shared", "furthest" or "play_on"'


def test_a_step_too_long_to_take_its_s_still_round_trips():
    for letters in (63, 64):
        theme = Theme.from_data(zoo("words.step", "x" * letters))
        assert ("steps" in theme.to_data()["words"]) == (letters == 63)
        assert Theme.from_data(theme.to_data()) == theme


def test_the_schema_is_valid_and_describes_every_key():
    Draft7Validator.check_schema(theme_schema())
    tables = theme_schema()["properties"].values()
    keys = [key for table in tables for key in [table, *table.get("properties", {}).values()]]
    assert {key["description"] for key in keys} >= {key.about for key in KEYS.values()}
    assert all(key["description"].endswith(".") for key in keys)


@pytest.mark.parametrize(
    ("data", "valid"),
    [
        ({"name": "Zoo", "extends": "bedlam"}, True),
        ({"name": "Zoo"}, False),
        ({"pictures": ZOO["pictures"]}, False),
        (ZOO | {"colour": "red"}, False),
        (zoo("rules.colour", "red"), False),
        (zoo("pictures", list("AAB")), False),
        (zoo("symbols", {"Ape": 1}), False),
        (ZOO | {"board": {"length": 2, "lanes": [["Ape"] * 2] * 2}}, False),
    ],
)
def test_the_schema_knows_which_keys_go_together(data, valid):
    assert SCHEMA.is_valid(data) == valid


@pytest.mark.parametrize(("fewest", "most", "usual"), [(2, 8, 4), (2, 3, 3), (5, 8, 5)])
def test_the_usual_number_of_players_is_the_nearest_to_four(fewest, most, usual):
    assert usual_number(Theme.from_data(ZOO | {"players": {"min": fewest, "max": most}})) == usual
