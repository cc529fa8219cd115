"""Colours, and translations that keep what their parent has."""

import pytest

from bedlam_rules import Extra, Theme, dump_theme, parse_theme
from bedlam_rules.theme.theme import by_card
from tests.builders import ZOO, ZOO_TOML, complaints

PLAIN = Theme.from_data(ZOO)
PAINTED = PLAIN.replace(
    deck={"extras": [{"name": "Keeper", "count": 2, "wild": True, "move": -1}]},
    symbols={"Ape": "a", "Keeper": "k"},
    colours={"bear": " #8B4513", "Keeper": "#000000"},
)
GERMAN = ["Affe", "Bär", "Katze", "Hirsch"]


def test_colours_are_by_picture_and_on_each_extra():
    assert PAINTED.colours == (None, "#8b4513", None, None)
    assert PAINTED.deck.extras[0].colour == "#000000"
    assert (
        parse_theme(dump_theme(PAINTED)) == PAINTED != PAINTED.replace(colours={"Ape": "#111111"})
    )


def test_colours_are_inherited_by_name():
    child = PAINTED.replace(pictures=["BEAR", "Eel", "Fox"], colours={"Eel": "#00ff00"})
    assert by_card(child, "colours") == {"BEAR": "#8b4513", "Eel": "#00ff00", "Keeper": "#000000"}


NOT_A_COLOUR = 'colours.Ape: must be a colour written as "#rrggbb", such as "#2e8b57", not'


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('Ape = "green"', f'{NOT_A_COLOUR} "green"'),
        ("Ape = 123456", f"{NOT_A_COLOUR} 123456"),
        ('Ape = "#0F8"', f'{NOT_A_COLOUR} "#0F8"; write "#00ff88"'),
        ('Ape = "2e8b57"', f'{NOT_A_COLOUR} "2e8b57"; write "#2e8b57"'),
        ('Ape = "#2e8b57ff"', f'{NOT_A_COLOUR} "#2e8b57ff"'),
        ("Ape = #2e8b57", 'colours.Ape: a colour goes in quotes, as in "#2e8b57"'),
        ('Apes = "#2e8b57"', 'colours.Apes: "Apes" is not in pictures; did you mean "Ape"?'),
    ],
)
def test_a_colour_that_will_not_do_is_one_problem(line, message):
    assert complaints(parse_theme, f"{ZOO_TOML}[colours]\n{line}\n") == [f"line 4: {message}"]


def test_a_card_has_one_colour():
    assert complaints(PLAIN.replace, colours={"Ape": "#000000", "ape": "#000000"}) == [
        'colours.ape: "Ape" already has a colour; remove one of the two'
    ]


def test_a_translation_carries_everything_over_by_position():
    german = PAINTED.replace(
        translation=True,
        pictures=GERMAN,
        deck={"extras": [{"name": "Wärter", "move": 0}]},
        symbols={"Katze": "c"},
    )
    assert by_card(german, "symbols") == {"Affe": "a", "Katze": "c", "Wärter": "k"}
    assert german.colours == PAINTED.colours
    assert german.deck.extras == (Extra("Wärter", 2, True, 0, "k", "#000000"),)
    assert "translation" not in german.to_data()


def test_in_a_translation_position_beats_name():
    swapped = {"pictures": ["Bear", "Ape", "Cat", "Deer"]}
    assert PAINTED.replace(translation=True, **swapped).symbols == ("a", None, None, None)
    assert PAINTED.replace(translation=False, **swapped).symbols == (None, "a", None, None)


def test_outside_a_translation_an_extra_inherits_nothing():
    assert PAINTED.replace(deck={"extras": [{"name": "Vet"}]}).deck.extras == (Extra("Vet"),)


def test_a_translation_has_lists_of_the_same_lengths():
    fix = "list one for each, in the same order, or set translation = false"
    assert complaints(
        PLAIN.replace, translation=True, pictures=GERMAN[:3], deck={"extras": [{"name": "Wärter"}]}
    ) == [
        f"pictures: has 3 pictures, but the translated theme has 4; {fix}",
        f"deck.extras: has 1 extra, but the translated theme has 0; {fix}",
    ]
    assert "has 0 extras" in complaints(PAINTED.replace, translation=True, deck={"extras": []})[0]


def test_a_translation_needs_a_parent():
    assert complaints(Theme.from_data, ZOO | {"translation": True}) == [
        "translation: is set, but there is no theme to translate; "
        "name that theme in extends, or remove this key"
    ]
    (problem,) = complaints(parse_theme, ZOO_TOML + 'extends = "gone"\ntranslation = true')
    assert 'no theme is named "gone"' in problem


def test_a_translation_with_extras_and_no_parent_is_one_problem():
    data = ZOO | {"translation": True, "deck": {"extras": [{"name": "Joker"}]}}
    (complaint,) = complaints(Theme.from_data, data)
    assert "there is no theme to translate" in complaint


LANES = {"lanes": [["Ape", "Bear"], ["Cat", "Deer"]]}
WORDY = Theme.from_data(
    ZOO | {"board": LANES, "notes": ["Mind the gap."], "captions": {"ape": "Ook!"}}
).replace(deck={"extras": [{"name": "Keeper", "wild": True}]}, captions={"Keeper": "Hello"})


def test_notes_and_captions_are_inherited_replaced_and_saved():
    assert (WORDY.notes, WORDY.captions[:2]) == (("Mind the gap.",), ("Ook!", None))
    assert WORDY.deck.extras[0].caption == "Hello"
    assert Theme.from_data(WORDY.to_data()) == WORDY != WORDY.replace(notes=[])
    assert WORDY.replace(notes=["New."], deck=WORDY.deck).notes == ("New.",)
    assert {"notes", "captions"}.isdisjoint(Theme.from_data(ZOO).to_data())


def test_a_translation_by_name_renames_the_cards_wherever_they_are():
    names = {"ape": "Bear", "Bear": "Ape", "Cat": "Kot", "Keeper": "Dozorca"}
    theme = WORDY.replace(translation=names, captions={"cat": "Miau"}, symbols={"Ape": "b"})
    assert theme.cards == ("Bear", "Ape", "Kot", "Deer", "Dozorca")
    assert theme.board.lanes == (("Bear", "Ape"), ("Kot", "Deer"))
    assert (theme.captions, theme.symbols[1]) == (("Ook!", None, "Miau", None), "b")
    assert (theme.deck.extras[0].wild, theme.deck.extras[0].caption) == (True, "Hello")
    reordered = WORDY.replace(translation=names, pictures=theme.pictures[::-1])
    assert reordered.board.lanes == theme.board.lanes


@pytest.mark.parametrize(
    ("names", "problem"),
    [
        ({"Apes": "A"}, 'translation.Apes: "Apes" is not a card of the translated theme; did you'),
        ({"Ape": "bear"}, 'translation.Ape: "bear" is the name of "Bear" too; change one'),
        ({"Ape": "X", "Cat": "X"}, 'translation.Cat: "X" is the name of "Ape" too; change one'),
        ({"Ape": 3}, "translation.Ape: must be text"),
        ("pl", "translation: must be a table from the parent's cards to new names"),
    ],
)
def test_a_bad_translation_by_name_is_one_problem(names, problem):
    (found,) = complaints(WORDY.replace, translation=names)
    assert found.startswith(problem)


@pytest.mark.parametrize("field", ["caption", "crop"])
def test_a_caption_or_a_crop_inside_an_extra_is_sent_to_its_table(field):
    (found,) = complaints(PLAIN.replace, deck={"extras": [{"name": "Keeper", field: "top"}]})
    assert found.endswith(f"unknown key; put it in {field}s")


def test_outside_a_translation_reordered_pictures_take_each_others_squares():
    reordered = WORDY.replace(pictures=["Deer", "Cat", "Bear", "Ape"])
    assert reordered.board.lanes == (("Deer", "Cat"), ("Bear", "Ape"))


def test_outside_a_translation_an_extra_that_is_listed_again_starts_afresh():
    assert not WORDY.replace(deck={"extras": [{"name": "Keeper"}]}).deck.extras[0].wild


def test_a_card_that_is_given_a_symbol_under_both_its_names_is_a_problem():
    changes = {"translation": {"Cat": "Kot"}, "symbols": {"Cat": "c", "Kot": "k"}}
    (found,) = complaints(WORDY.replace, **changes)
    assert found.startswith("symbols.Cat: ")


def test_extras_in_a_translation_of_nothing_bring_no_second_problem():
    data = ZOO | {"translation": {"Ape": "Affe"}, "deck": {"extras": [{"name": "Keeper"}]}}
    (found,) = complaints(Theme.from_data, data)
    assert "there is no theme to translate" in found
