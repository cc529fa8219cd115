"""House rules and credits in a theme: their values, and the keys that clash."""

import json
import tomllib

import numpy as np
import pytest
from jsonschema import Draft7Validator

from bedlam_rules import Deck, Extra, Theme, parse_theme
from bedlam_rules.theme.keys import theme_schema
from bedlam_rules.theme.theme import has_listed_lanes
from tests.builders import BEDLAM, ZOO, ZOO_TOML, complaints, letters, problems

SCHEMA = Draft7Validator(theme_schema())
BULL = {"name": "Bull", "count": 1, "wild": True, "move": 0}
SETTINGS = [
    {"author": "Anon"},
    {"description": "x" * 500},
    {"language": "pt-BR"},
    {"deck": {"hand": 16}},
    {"deck": {"extras": [BULL, {"name": "Mud", "count": 3, "wild": False, "move": -50}]}},
    {"board": {"length": 12, "jumps": {"1": 22, "10": 0, "21": 11}}},
    {"rules": {"moves": [-50, 50]}},
    {"rules": {"swap_limit": 16}},
    {"rules": {"alike": True}},
    {"rules": {"overshoot": "bounces"}},
    {"rules": {"redeal": True}},
    {"rules": {"ties": "play_on"}},
    {"rules": {"advanced_level": False}},
    {"phrases": {"won": "$who!", "called": {"1": "one", "other": "$count"}}},
]
PLAIN = Theme.from_data(ZOO)


@pytest.mark.parametrize("tables", SETTINGS, ids=str)
def test_a_key_is_read_whatever_format_the_file_names_and_is_written_back(tables):
    expected = PLAIN.to_data()
    for name, it in tables.items():
        expected[name] = expected.get(name, {}) | it if isinstance(it, dict) else it
    theme = Theme.from_data(ZOO | {"format": 1} | tables)
    assert theme.to_data() == expected
    assert Theme.from_data(expected) == theme != PLAIN
    SCHEMA.validate(expected)


def test_a_hand_that_is_only_implied_is_not_inherited():
    five = ["Ape", "Bear", "Cat", "Deer", "Elk"]
    assert BEDLAM.replace(pictures=five).deck.hand == 5
    assert parse_theme(f'extends = "bedlam"\nname = "Five"\npictures = {five}').deck.hand == 5
    assert BEDLAM.replace(deck={"hand": 6}).replace(pictures=five).deck.hand == 6


def test_a_phrase_that_nothing_shows_any_more_is_passed_over():
    theme = Theme.from_data(ZOO | {"phrases": {"no_room": "Gone.", "away": "out"}})
    assert theme == PLAIN.replace(phrases={"away": "out"})


def test_keys_at_their_defaults_change_nothing():
    rules = {"moves": [], "swap_limit": 0, "alike": False, "overshoot": "wins", "redeal": False}
    spelt = {
        "deck": {"hand": 4, "extras": []},
        "board": {"jumps": {}},
        "rules": rules,
        "phrases": {},
    }
    spelt |= {"format": 2, "language": " en ", **ZOO}
    assert Theme.from_data(spelt).to_data() == PLAIN.to_data()
    SCHEMA.validate(spelt | {"language": "en"})
    assert (PLAIN.deck, PLAIN.board.jumps, PLAIN.rules.moves) == (Deck(4, ()), (), ())
    assert not has_listed_lanes(PLAIN)
    assert (PLAIN.author, PLAIN.description, PLAIN.language) == (None, None, "en")


def test_what_is_inherited_and_what_is_dropped():
    parent = PLAIN.replace(
        author="Anon",
        deck={"hand": 6, "extras": [BULL, {"name": "Mud"}]},
        symbols={"bull": "B", "Mud": "M"},
        board={"jumps": {9: 4, 2: 5}},
        rules={"moves": [0, 2]},
    )
    assert parent.deck.extras == (Extra("Bull", 1, True, 0, "B"), Extra("Mud", 1, False, 0, "M"))
    assert (parent.board.jumps, parent.symbols) == (((2, 5), (9, 4)), (None,) * 4)
    assert parent.replace(deck={"extras": [{"name": "MUD"}]}).deck.extras == (
        Extra("MUD", symbol="M"),
    )
    assert parent.replace(board={"jumps": {1: 2}}).board.jumps == ((1, 2),)
    for board in ({"length": 12}, {"lanes": [["Ape", "Cat"]] * 2}):
        assert parent.replace(board=board).board.jumps == ()
    cleared = parent.replace(
        deck={"hand": 4, "extras": []}, board={"jumps": {}}, rules={"moves": []}
    )
    assert cleared == PLAIN.replace(author="Anon")
    assert [it.replace(pictures=list("VWXYZ")).deck.hand for it in (parent, cleared)] == [6, 5]


EXTRA = '{ name = "Joker", wild = true }'
TAG = 'must be a language tag, such as "de" or "pt-BR", not'


@pytest.mark.parametrize(
    ("more", "message", "by_schema"),
    [
        ('language = "German"', f'language: {TAG} "German"', True),
        ('language = "de_DE"', f'language: {TAG} "de_DE"; use - for _', True),
        ("language = 1", f"language: {TAG} 1", True),
        ("deck.hand = 1", "deck.hand: must be a whole number from 2 to 16, not 1", True),
        ("rules.moves = [1]", "rules.moves: must list 2 to 17 moves, but has 1 move", True),
        (
            "rules.moves = [1, 51]",
            "rules.moves: must be a whole number from -50 to 50, not 51",
            True,
        ),
        (
            "rules.moves = [0, -1, 0]",
            "rules.moves: has no entry above 0, so nobody could finish; try moves = [0, -1, 1]",
            False,
        ),
        (
            'deck.extras = ["Joker"]',
            'deck.extras: must be a table of name, count, wild and move, not "Joker"; '
            f"write it as {EXTRA}",
            True,
        ),
        (
            "deck.extras = [{ wild = true }]",
            f"deck.extras: each extra needs a name, as in {EXTRA}",
            True,
        ),
        (
            'deck.extras = [{ name = "J", wlid = true }]',
            'deck.extras.wlid: unknown key; did you mean "wild"?',
            True,
        ),
        (
            'deck.extras = [{ name = "J", symbol = "*" }]',
            "deck.extras.symbol: unknown key; put it under [symbols]",
            True,
        ),
        (
            'deck.extras = [{ name = "J", count = 0 }]\nsymbols.J = "*"',
            "deck.extras.count: must be a whole number from 1 to 16, not 0",
            True,
        ),
        (
            'deck.extras = [{ name = 1 }]\nsymbols.J = "*"',
            "deck.extras.name: must be text of 1 to 64 characters, not 1; put it in quotes",
            True,
        ),
        (
            'deck.extras = 1\nsymbols.J = "*"',
            "deck.extras: must be a list of 0 to 4 extras, each a table of name, count, "
            "wild and move, not 1; a list goes in [square brackets]",
            True,
        ),
        (
            'deck.extras = [{ name = "APE" }]',
            'deck.extras: "APE" in deck.extras repeats "Ape" in pictures; rename one, '
            'say to "APE 2"',
            False,
        ),
        (
            'deck.extras = [{ name = "J" }, { name = "j" }]',
            'deck.extras: "j" in deck.extras repeats "J" in the same list; rename one, '
            'say to "j 2"',
            False,
        ),
        (
            'board.lanes = [["Ape", "J"], ["J", "Cat"]]\ndeck.extras = [{ name = "J" }]',
            'board.lanes: "J" is in deck.extras, which no square shows; '
            'use one of the pictures, such as "Ape"',
            False,
        ),
        (
            "board.jumps = [4, 7]",
            "board.jumps: must be a table from progress to progress, not a list of 2; "
            "write it as { 4 = 7, 15 = 12 }",
            True,
        ),
        (
            "board.jumps = { x = 7 }",
            'board.jumps.x: must be a whole number from 0 to 398, not "x"',
            True,
        ),
        (
            "board.jumps = { 4 = -1 }",
            "board.jumps.4: must be a whole number from 0 to 398, not -1",
            True,
        ),
        (
            "board.jumps = { 4 = 7, 04 = 8 }",
            "board.jumps.04: two jumps start at 4; remove one",
            False,
        ),
        (
            "board.jumps = { 0 = 7 }",
            "board.jumps.0: board.jumps has 0 = 7, "
            "but board.length puts the finish at 22; start it from 1 to 21",
            False,
        ),
        (
            'board.jumps = { 2 = 1 }\nboard.lanes = [["Ape", "Cat"], ["Cat", "Ape"], '
            '["Cat", "Cat"]]',
            "board.jumps.2: board.jumps has 2 = 1, but board.lanes puts the finish at 2; "
            "start it from 1 to 1",
            False,
        ),
        (
            "board.jumps = { 4 = 23 }",
            "board.jumps.4: board.jumps has 4 = 23, "
            "but board.length puts the finish at 22; end it from 0 to 22",
            False,
        ),
        (
            "board.jumps = { 4 = 20, 20 = 22, 21 = 12 }",
            "board.jumps.4: board.jumps has 4 = 20, but a jump starts at 20; try 4 = 22",
            False,
        ),
        (
            "board.jumps = { 4 = 4 }",
            "board.jumps.4: board.jumps has 4 = 4, but a jump starts at 4; try 4 = 5",
            False,
        ),
        (
            "board.jumps = { 11 = 10 }",
            "board.jumps.11: board.jumps has 11 = 10, which would take a crown that "
            "rules.keep_crown protects; end it at 11 or more, or set keep_crown = false",
            False,
        ),
        (
            'rules.overshoot = "stays"\nrules.ties = "play_on"',
            'rules.overshoot: ties = "play_on" lets pieces pass the finish, which '
            'overshoot = "stays" forbids; set overshoot = "wins", or ties = "shared"',
            False,
        ),
        (
            'deck.hand = 2\ndeck.extras = [{ name = "J" }]',
            "deck.hand: players.min = 2 and deck.hand = 2 make a deck of 4, too small "
            "for 4 pictures and the 1 cards of deck.extras; try deck.hand = 3 or players.min = 3",
            False,
        ),
        (
            'deck.extras = [{ name = "J", count = 16 }, { name = "K", count = 12 }]',
            "deck.extras: players.min = 2 and deck.hand = 4 make a deck of 8, too small "
            "for 4 pictures and the 28 cards of deck.extras; try deck.hand = 16 or players.min = 8",
            False,
        ),
        (
            'deck.extras = [{ name = "J", count = 16 }, { name = "K", count = 13 }]',
            "deck.extras: players.min = 2 and deck.hand = 4 make a deck of 8, too small "
            "for 4 pictures and the 29 cards of deck.extras; "
            "try deck.hand = 16 with at most 28 extra cards",
            False,
        ),
    ],
)
def test_a_bad_value_or_a_clash_is_one_problem_with_its_line_and_fix(more, message, by_schema):
    assert complaints(parse_theme, ZOO_TOML + more) == [f"line 3: {message}"]
    assert SCHEMA.is_valid(tomllib.loads(ZOO_TOML + more)) != by_schema


@pytest.mark.parametrize(
    ("parent", "child", "key", "words"),
    [
        (
            {"deck": {"hand": 2}},
            {"pictures": list("VWXYZ")},
            "pictures",
            "too small for 5 pictures; try",
        ),
        (
            {"deck": {"hand": 2}, "pictures": list("VWXYZ"), "players": {"min": 3}},
            {"players": {"min": 2}},
            "players.min",
            "deck of 4",
        ),
        (
            {"deck": {"extras": [BULL]}},
            {"pictures": ["A", "B", "bull"]},
            "pictures",
            '"Bull" in deck.extras repeats',
        ),
        (
            {"board": {"jumps": {12: 3}}, "rules": {"keep_crown": False}},
            {"rules": {"keep_crown": True}},
            "rules.keep_crown",
            "12 = 3",
        ),
        (
            {"rules": {"overshoot": "bounces"}},
            {"rules": {"ties": "play_on"}},
            "rules.ties",
            '"bounces" forbids',
        ),
        ({}, {"board": {"jumps": {1.5: 3}}}, 'board.jumps."1.5"', "not 1.5"),
        ({}, {"board": {"jumps": {1: 3}, "length": 0}}, "board.length", "from 2 to 200"),
        ({}, {"board": {"jumps": {1: 3}, "lanes": 0}}, "board.lanes", "must be a list"),
    ],
)
def test_a_clash_with_the_parent_is_blamed_on_the_childs_key(parent, child, key, words):
    (problem,) = problems(PLAIN.replace(**parent).replace, **child)
    assert problem.key == key
    assert words in problem.message


def test_numpys_numbers_flags_and_arrays_are_taken():
    theme = PLAIN.replace(
        pictures=np.array(["A", "B", "C"]),
        timer={"seconds": np.float32(2.5)},
        board={"length": np.int64(6), "jumps": {np.uint8(1): np.int16(3)}},
        rules={"alike": np.True_, "moves": np.arange(3)},
    )
    plain = {"board": {"length": 6, "jumps": {1: 3}}, "rules": {"alike": True, "moves": [0, 1, 2]}}
    assert json.dumps(theme.to_data()) == json.dumps(
        PLAIN.replace(pictures=list("ABC"), timer={"seconds": 2.5}, **plain).to_data()
    )
    assert complaints(PLAIN.replace, rules={"bonus": np.True_})[0].endswith("not true")


def test_the_advice_for_a_jump_onto_a_jump_is_a_free_square():
    found = complaints(letters, board={"jumps": {6: 22, 22: 3}})
    assert found[0].endswith("but a jump starts at 22; try 6 = 21")


def test_the_name_offered_for_a_twin_fits_the_limit():
    found = complaints(
        letters, pictures=["a" * 64, "B", "C"], deck={"extras": [{"name": "A" * 64}]}
    )
    assert f'say to "{"A" * 60} 2"' in found[0]


def test_a_jump_from_every_square_is_a_theme_error():
    board = {"length": 2, "jumps": {0: 1, 1: 2, 2: 1}}
    found = complaints(Theme.from_data, ZOO | {"board": board})
    assert [it.endswith("try 1 = 0") for it in found] == [False, True, False]
