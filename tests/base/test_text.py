import pytest

from bedlam_rules.base import (
    closest,
    counted,
    fold,
    is_invisible,
    listed,
    looks,
    name_of,
    names_starting,
    printable,
    quote,
    suggest,
    unaccented,
)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Café 🧑\u200d🚀", "Café 🧑\u200d🚀"),
        ("\x1b[2Jé", "\\x1b[2Jé"),
        ("a\nb\x9b", "a\\nb\\x9b"),
        ("\u2028\u2029", "\\u2028\\u2029"),
        ("\u202e\u2066", "\\u202e\\u2066"),
        ("\ud800", "\\ud800"),
    ],
)
def test_what_a_terminal_would_obey_is_spelt_out(text, shown):
    assert printable(text) == shown


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("a" * 70, f'"{"a" * 70}"'),
        ("a" * 71, f'"{"a" * 70}..."'),
        ("\a", '"\\x07"'),
        (2**64 - 1, "18446744073709551615"),
        (2**64, "a huge number"),
        (1.5, "1.5"),
        (None, "None"),
        ((1, 2), "a list of 2"),
        ({}, "a table"),
        (object(), "a value of type object"),
    ],
)
def test_any_value_is_quoted_briefly(value, shown):
    assert quote(value) == shown


def test_case_and_the_encoding_of_accents_fold_away():
    assert fold("CAFE\u0301") == fold("Café") == "café"
    assert fold("STRASSE") == fold("Straße")
    assert fold("\u1fb4") == fold("\u03b1\u0345\u0301")


def test_nouns_are_counted_and_listed():
    assert [counted(1, "ox", "oxen"), counted(2, "ox", "oxen")] == ["1 ox", "2 oxen"]
    assert [counted(0, "card"), counted(1000, "card")] == ["0 cards", "1,000 cards"]
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_the_nearest_option_is_suggested_or_else_all():
    assert closest("BEER", ["Bear", "Beer"]) == "Beer"
    assert suggest("dear", iter(["Ape", "Deer"])) == 'did you mean "Deer"?'
    assert suggest("zzz", iter(["Ape", "Deer"])) == 'use "Ape" or "Deer"'


@pytest.mark.parametrize(
    ("typed", "is_likely"),
    [("abcde", True), ("abcdx", True), ("abcxx", False), ("abcdxx", True), ("abcdxxx", False)],
)
def test_a_slip_is_one_wrong_letter_or_two_in_a_long_word(typed, is_likely):
    assert (closest(typed, ["abcde"]) is not None) == is_likely


def test_names_that_look_alike_are_told_apart():
    twins = [
        "a b",
        "A\u00a0b",
        "a\u200b b\ufe0f",
        "\uff41 \u3164 b",
        "a\u034f \u2800b",
        "a  b\u00ad",
    ]
    assert set(map(looks, twins)) == {"a b"}
    assert [name_of("\u200b"), name_of("\ue000")] == ["U+200B ZERO WIDTH SPACE", "U+E000"]
    assert [is_invisible(it) for it in " a\ue000\u2003\u2060"] == [False, False, False, True, True]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("swi", ["Świeca"]),
        ("inek", ["İnek"]),
        ("isik", ["Işık"]),
        ("lodz", ["Łódź"]),
        ("o'c", ["O\u2019Clock"]),
        ("rose", ["Rose"]),
        ("rosé", ["Rosé"]),
        ("ros", ["Rose", "Rosé", "Rose, Red"]),
        ("rose r", ["Rose, Red"]),
        ("e", ["Été"]),
        ("i", ["İnek", "Işık"]),
        ("가", ["가방"]),
        ("\u200b", []),
        ("x", []),
    ],
)
def test_a_name_is_found_by_its_start_and_accents_count_only_while_they_help(typed, found):
    names = ["Świeca", "İnek", "Işık", "Łódź", "O\u2019Clock", "Rose", "Rosé", "Rose, Red", "Été"]
    assert names_starting(typed, iter([*names, "Île", "가방", "강"])) == found


def test_a_name_without_its_accents_keeps_its_letters():
    assert unaccented("Świeca") == "swieca"
