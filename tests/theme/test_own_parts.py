"""What a Python caller may pass to ``replace``, and what it is told when that is wrong."""

from typing import get_args, get_type_hints, is_typeddict

import attrs
import pytest

from bedlam_rules import Extra, Theme, dump_theme, parse_theme
from bedlam_rules.theme.keys import EXTRA, KEYS
from bedlam_rules.theme.overrides import ExtraKeys, Overrides
from tests.builders import BEDLAM, EXAMPLE_THEMES, PANDEMONIO, ZOO, ZOO_TOML, complaints

PLAIN = Theme.from_data(ZOO)
DRAWN = PLAIN.replace(
    author="Me",
    board={"lanes": [["Ape", "Bear", "Cat"]] * 3, "jumps": {1: 2}},
    players={"max": 2},
    deck={"extras": [{"name": "Keeper", "wild": True}]},
    words={"step": "x" * 64},
    symbols={"Ape": "a", "Keeper": "k"},
    colours={"Cat": "#123456", "Keeper": "#000000"},
)
PARTS = [field.name for field in attrs.fields(Theme) if not field.name.startswith("_")]


@pytest.mark.parametrize("theme", [PLAIN, DRAWN, BEDLAM, EXAMPLE_THEMES["corn-exchange"]])
def test_a_theme_takes_back_each_of_its_parts(theme):
    parts = {name: getattr(theme, name) for name in PARTS}
    for name, part in parts.items():
        assert theme.replace(**{name: part}) == theme
    assert theme.replace(**parts) == theme
    assert theme.replace(board={"jumps": theme.board.jumps}) == theme
    assert theme.replace(deck={"extras": theme.deck.extras}) == theme


def test_a_theme_takes_the_parts_of_another():
    assert PLAIN.replace(**{name: getattr(DRAWN, name) for name in PARTS}) == DRAWN
    assert DRAWN.replace(**{name: getattr(PLAIN, name) for name in PARTS}) == PLAIN
    assert BEDLAM.replace(rules=PANDEMONIO.rules).rules == PANDEMONIO.rules
    assert Theme.from_data(ZOO | {"symbols": DRAWN.symbols}).symbols == DRAWN.symbols


def test_symbols_by_position_leave_those_of_the_extras():
    bare = DRAWN.replace(symbols=PLAIN.symbols)
    assert (bare.symbols, bare.deck) == (PLAIN.symbols, DRAWN.deck)


def test_an_extra_brings_its_symbol_unless_another_is_given():
    extras = [Extra("Vet", symbol="v"), {"name": "Mud"}, Extra("Pie", symbol="p")]
    theme = PLAIN.replace(deck={"hand": 8, "extras": extras}, symbols={"Pie": "P"})
    assert [extra.symbol for extra in theme.deck.extras] == ["v", None, "P"]
    assert theme.deck.hand == 8


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"rules": 3}, "rules: must be a table, not 3; its keys may be match_cap, set_size, "),
        ({"rules": PLAIN.timer}, "rules: must be a table, not a value of type Timer; its keys "),
        ({"bonus": 3}, "bonus: belongs in rules, not at the top level$"),
        ({"rules": {"colours": {}}}, "rules.colours: belongs at the top level, not in rules$"),
        (
            {"symbols": ("a",)},
            "symbols: must be a table from pictures to symbols, not a list of 1$",
        ),
        ({"symbols": {"Ape": {"a": 1}}}, "symbols.Ape: must be text of 1 to 64 characters, not a"),
        ({"author": None}, "author: must be text of 1 to 64 characters, not None$"),
        (
            {"board": {"jumps": ((1, 2, 3),)}},
            "board.jumps: must be a table from progress to progress, not a list of 1; "
            'write it as {"4": 7, "15": 12}$',
        ),
        (
            {"deck": {"extras": [{}]}},
            'deck.extras: each extra needs a name, as in {"name": "Joker"}$',
        ),
        (
            {"deck": {"extras": [{"name": "Vet", "colour": "#000000"}]}},
            "deck.extras.colour: unknown key; put it in colours$",
        ),
        (
            {"phrases": {"won": {"1": "a"}}},
            "phrases.won: is not about a number, so it has one form$",
        ),
        (
            {"phrases": {"called": {"1": "a"}}},
            'phrases.called: needs a form for any other number; add one called "other"$',
        ),
    ],
)
def test_a_python_caller_gets_no_advice_about_toml(data, message):
    (problem,) = complaints(Theme.from_data, ZOO | data)
    assert f"{problem}$".startswith(message)


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("board.lanes = 2", "a list goes in [square brackets]"),
        ("colours = 1", "write [colours], then a line for each picture"),
        ("phrases = 1", "write [phrases], then a line for each phrase"),
        ("[rules]\ncolours = 1", "is a table of its own; write [colours] on a line"),
        ('deck.extras = [{ name = "Vet", colour = 1 }]', "put it under [colours]"),
    ],
)
def test_a_file_does_get_advice_about_toml(lines, advice):
    assert complaints(parse_theme, ZOO_TOML + lines)[0].endswith(advice)


def test_a_missing_key_is_only_missing():
    assert complaints(Theme.from_data, {"pictures": ZOO["pictures"]}) == ["name: is missing"]


def test_the_typed_overrides_have_every_key():
    typed = set()
    for name, hint in get_type_hints(Overrides).items():
        table = next(filter(is_typeddict, get_args(hint)), None)
        typed |= {f"{name}.{key}" for key in table.__annotations__} if table else {name}
    assert typed == KEYS.keys() - {"format", "extends"}
    assert ExtraKeys.__annotations__.keys() == EXTRA.fields.keys()


def test_a_name_passed_for_a_theme_is_a_slip():
    with pytest.raises(TypeError, match=r"^expected a Theme, not a str; get one from load_theme"):
        dump_theme("bedlam")


def test_a_table_in_the_wrong_place_belongs_at_the_top_level():
    [problem] = complaints(Theme.from_data, ZOO | {"rules": {"timer": {}}})
    assert "belongs at the top level, not in rules" in problem


def test_symbols_by_position_beside_pictures_that_are_not_names_are_a_theme_error():
    assert complaints(BEDLAM.replace, pictures=5, symbols=BEDLAM.symbols)
