import pytest

from bedlam_rules import ErrorCode, Theme, parse_theme
from bedlam_rules.theme.catalogue import PHRASES
from bedlam_rules.theme.phrases import for_encoding, isolated, printable_line
from tests.builders import HEBREW, ZOO, ZOO_TOML, complaints, refusal

PLAIN = Theme.from_data(ZOO)
POLISH = parse_theme(
    ZOO_TOML
    + """
language = "pl"
[phrases]
called.other = "$count kart"
called.x2-4 = "$count karty"
called.12-14 = "$count kart"
called.x0 = "okrągłe $count"
called.13 = "feralne $count"
called.1 = "jedna karta"
turn_started.1 = "Pierwsza tura."
turn_started.other = "Tura $turn."
"""
)
ISOLATED = "\u2068{}\u2069".format


def test_forms_are_tried_as_exact_then_range_then_last_digit_then_other():
    said = [
        POLISH.phrase("called", who="", count=it)
        for it in (1, 2, 4, 5, 12, 13, 14, 20, 21, 22, 2.5)
    ]
    assert said == [
        *("jedna karta", "2 karty", "4 karty", "5 kart", "12 kart", "feralne 13", "14 kart"),
        *("okrągłe 20", "21 kart", "22 karty", "2.5 kart"),
    ]
    assert list(POLISH.to_data()["phrases"]["called"]) == [
        "1",
        "13",
        "12-14",
        "x0",
        "x2-4",
        "other",
    ]
    assert [POLISH.phrase("turn_started", turn=it) for it in (1, 2)] == [
        "Pierwsza tura.",
        "Tura 2.",
    ]


def test_phrases_are_inherited_one_by_one_and_a_missing_one_is_english():
    child = POLISH.replace(phrases={"called": "$game, $timer, $piece, $$${crown}s"})
    assert child.phrase("called", who="", count=1) == "Zoo, the timer, piece, $crowns"
    assert (child.language, child.phrase("turn_started", turn=3)) == ("pl", "Tura 3.")
    assert child.phrase("won", who="Red") == "Red wins!"


def test_values_stay_text_and_are_not_filled_in_again():
    assert PLAIN.phrase("won", who="$who {0}\n\u202e") == "$who {0}\\n\\u202e wins!"


def test_a_value_that_runs_against_its_sentence_is_isolated():
    assert PLAIN.phrase("won", who="דן") == f"{ISOLATED('דן')} wins!"
    assert PLAIN.phrase("won", who="علي") == f"{ISOLATED('علي')} wins!"
    assert [HEBREW.phrase("won", who=it) for it in ("Dan", "דן", "7")] == [
        f"{it} ניצח!" for it in (ISOLATED("Dan"), "דן", "7")
    ]
    assert isolated("דן") == ISOLATED("דן")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("a\u2068b\u2068\n\u2069\u2069c", "a\u2068b\u2068\\n\u2069\u2069c"),
        ("\u2068a", "\\u2068a"),
        ("\u2069a\u2068", "\\u2069a\\u2068"),
        ("\u2068a\u2069\u2068", "\\u2068a\\u2069\\u2068"),
    ],
)
def test_only_isolates_that_are_paired_are_let_through(line, shown):
    assert printable_line(line) == shown


def test_asking_for_a_phrase_wrongly_is_refused():
    assert refusal(PLAIN.phrase, "caled") == (
        "bad_setup",
        '"caled" is not a phrase; did you mean "called"?',
    )
    assert refusal(PLAIN.phrase, "zzz") == ("bad_setup", '"zzz" is not a phrase')
    assert refusal(PLAIN.phrase, "called") == (
        "bad_setup",
        'the phrase "called" needs a value for who and count',
    )


FORM = "is not a number form; use a number, a range (2-4), last digits (x1, x2-4, xx12-14) or other"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('caled = "x"', 'caled: unknown phrase; did you mean "called"?'),
        (
            'zzz = "x"',
            "zzz: unknown phrase; bedlam-rules new NAME --language TAG lists them all; "
            "other keys go above [phrases]",
        ),
        ('won = "$game $woh"', 'won: has no placeholder "$woh"; did you mean "$who"?'),
        (
            'won = "${whos}"',
            'won: has no placeholder "$whos"; write ${who} to put letters straight after it',
        ),
        ('won = "5 $"', "won: has a $ that starts no placeholder; write $$ for the sign itself"),
        ('won = "$who$who$who$who"', "won: uses $who 4 times; keep to 3"),
        ('list_more = "$items$items"', "list_more: uses $items 2 times; keep to 1"),
        ("won = 1", "won: must be text of 1 to 500 characters, not 1; put it in quotes"),
        ('won.1 = "x"', 'won: is not about a number, so it has one form; write won = "..."'),
        ('called.1 = "x"', 'called: needs a form for any other number; add called.other = "..."'),
        ('called = { few = "x", other = "y" }', f"called.few: {FORM}"),
        ('called = { 4-2 = "x", other = "y" }', f'called."4-2": {FORM}'),
        (
            'called = { 1 = "$a", other = "y" }',
            'called.1: has no placeholder "$a"; use "$who", "$count", "$game", "$timer", '
            '"$piece", "$crown", "$step", "$steps", "$main" or "$advanced"',
        ),
        (
            'called = { 2-4 = "x", 4-6 = "x", other = "y" }',
            'called."4-6": overlaps the form 2-4; give each number to one of the two',
        ),
        (
            'called = { x1-2 = "x", x2 = "x", other = "y" }',
            "called.x2: overlaps the form x1-2; give each number to one of the two",
        ),
        (
            "called = { " + ", ".join(f'{it} = "x"' for it in range(21)) + " }",
            "called: has 21 forms; keep to 20",
        ),
    ],
)
def test_a_bad_phrase_is_one_problem(lines, message):
    assert complaints(parse_theme, f"{ZOO_TOML}[phrases]\n{lines}") == [
        f"line 4: phrases.{message}"
    ]


def test_phrases_are_a_table_of_up_to_20_forms_each():
    assert complaints(PLAIN.replace, phrases=1) == [
        "phrases: must be a table from phrase names to text, not 1"
    ]
    forms = {**dict.fromkeys(range(19), "$who$who$who$$$$$$$$"), "other": "y"}
    assert PLAIN.replace(phrases={"called": forms}).phrase("called", who="a", count=18) == "aaa$$$$"


def test_every_phrase_can_be_said_and_every_refusal_that_a_player_can_meet_has_one():
    for name, phrase in PHRASES.items():
        for count in (1, 2):
            assert "$" not in PLAIN.phrase(name, **dict.fromkeys(phrase.placeholders, count))
    assert {code for code in ErrorCode if f"refused_{code}" not in PHRASES} == {"bad_setup"}


def test_forms_are_stored_in_the_order_in_which_they_are_tried():
    forms = {"other": "a", "x1": "b", "x0": "c", "0-9": "d", "7": "e", "10": "f"}
    stored = PLAIN.replace(phrases={"called": forms}).to_data()["phrases"]["called"]
    assert list(stored) == ["10", "7", "0-9", "x0", "x1", "other"]


def test_text_in_other_left_to_right_scripts_is_not_isolated():
    assert PLAIN.phrase("won", who="Žofie") == "Žofie wins!"


def test_a_phrase_of_placeholders_and_signs_has_nothing_to_translate():
    has_words = {phrase.name: phrase.has_words for phrase in PHRASES.values()}
    assert (has_words["list_more"], has_words["list_last"]) == (False, True)


def test_isolates_are_dropped_for_an_encoding_that_lacks_them():
    line = "\u2068é\u2069"
    assert [for_encoding(line, it) for it in ("utf-8", "latin-1", "ascii")] == [line, "é", "\\xe9"]
