"""Plurals against the CLDR, and the order of text against the Unicode bidi algorithm."""

import re

import pytest
from babel import Locale
from bidi import get_display

from bedlam_rules import Outcome, Score, Theme, parse_theme
from bedlam_rules.hosting import Revealed, Won, describe
from bedlam_rules.theme.catalogue import count_words
from bedlam_rules.theme.phrases import primary_language, text_for
from bedlam_rules.theme.theme import direction_of, phrases_of
from bedlam_rules.theme_files.languages import NUMBER_FORMS, number_forms
from tests.builders import HEBREW, ROOT, ZOO, complaints

PLAIN = Theme.from_data(ZOO)
MANUAL = (ROOT / "docs/languages.md").read_text(encoding="utf-8")
LARGEST_NUMBER = 3600  # the longest timer, in seconds


def agreeing(theme, languages):
    """Those in which two numbers share a wording exactly when they share a category of the CLDR."""
    forms, numbers = phrases_of(theme)["called"], range(LARGEST_NUMBER + 1)
    wordings = [text_for(forms, number) for number in numbers]

    def agrees(language):
        pairs = set(zip(wordings, map(Locale.parse(language).plural_form, numbers), strict=True))
        return len(pairs) == len(set(wordings)) == len({category for _, category in pairs})

    return list(filter(agrees, languages))


@pytest.mark.parametrize("language", " ".join(NUMBER_FORMS).split())
def test_the_forms_that_a_starter_has_agree_with_the_cldr(language):
    forms = {form: f"n{at}" for at, each in enumerate(number_forms(language)) for form in each}
    assert agreeing(PLAIN.replace(phrases={"called": forms}), [language.replace("-pt", "_PT")])


def test_the_manuals_polish_is_right_and_would_not_be_with_a_plain_range():
    text = re.search(r"(?s)# polski.toml\n(.*?)```", MANUAL)[1]
    assert agreeing(parse_theme(text), ["pl"])
    assert not agreeing(parse_theme(text.replace("xx12", "12")), ["pl"])


def test_the_last_two_digits_come_after_ranges_and_before_the_last_digit():
    forms = {"other": "other", "x2": "x2", "xx12": "xx12", "xx2": "xx2", "110-115": "range"}
    theme = PLAIN.replace(phrases={"called": forms})
    said = [theme.phrase("called", who="", count=it) for it in (112, 212, 202, 22, 23)]
    assert said == ["range", "xx12", "xx2", "x2", "other"]
    assert complaints(PLAIN.replace, phrases={"called": forms | {"xx10-12": "a"}}) == [
        'phrases.called."xx10-12": overlaps the form xx12; give each number to one of the two'
    ]
    assert (
        "not a number form"
        in complaints(PLAIN.replace, phrases={"called": forms | {"xx100": "a"}})[0]
    )


@pytest.mark.parametrize(
    ("overrides", "direction"),
    [
        ({}, "ltr"),
        ({"words": {"piece": "כלי"}}, "ltr"),
        ({"words": {"piece": "כלי"}, "phrases": {"rule_aim": "$piece!"}}, "ltr"),
        *(({"language": it}, "rtl") for it in ("he", "AR-eg", "fa", "az-Arab", "pa-PK", "ar-1994")),
        *(({"language": it}, "ltr") for it in ("ja", "ar-Latn", "pa", "x-arab")),
        ({"phrases": {"rule_aim": "החליפו $piece"}}, "rtl"),
        ({"language": "ku-Latn", "phrases": {"rule_aim": "החליפו"}}, "ltr"),
    ],
)
def test_a_theme_runs_in_the_direction_of_its_language(overrides, direction):
    assert direction_of(PLAIN.replace(**overrides)) == direction


def test_the_primary_language_drops_the_region():
    assert list(map(primary_language, ["DE-at-1996", "pl", "x-Elvish"])) == ["de", "pl", "x-elvish"]


def test_placeholders_and_numbers_are_not_words():
    wordings = ["$items, ${item} 12", "Bot $seat", "a${who}b", "$whoの勝ち"]
    assert list(map(count_words, wordings)) == [0, 1, 2, 3]


NAMES = [
    ["Ann", "Bob", "Cy", "Di"],
    ["אא", "בב", "גג", "דד"],
    ["Ann", "בב", "Cy", "דד"],
    ["אא", "Bob", "Cy", "דד"],
]
WORDED = HEBREW.replace(
    phrases={
        "list_last": "$items וגם $item",
        "won_shared": "$who ניצחו!",
        "revealed": "הזמן נגמר: $hands.",
        "held": "$who מחזיק $count $picture",
    }
)
SIGNS_ONLY = WORDED.replace(phrases={"list_last": "$items, $item", "held": "$who: $count"})


def as_read(line, names, direction):
    """The names in the order in which a reader meets them on the screen."""
    shown = get_display(line, base_dir={"ltr": "L", "rtl": "R"}[direction])
    return sorted(names, key=shown.index, reverse=direction == "rtl")


@pytest.mark.parametrize("names", NAMES, ids=range(len(NAMES)))
@pytest.mark.parametrize("theme", [PLAIN, WORDED, SIGNS_ONLY], ids=["English", "Hebrew", "signs"])
def test_lists_are_read_in_order(theme, names):
    scores = (Score(theme.pictures[0], 2, 2, Outcome.PLAIN),) * 4
    for event in (Won((0, 1, 2, 3)), Revealed(((theme.pictures[0],) * 2,) * 4, scores)):
        assert as_read(describe(event, theme, names=names), names, direction_of(theme)) == names


def test_names_of_arabic_digits_are_read_in_order_in_english():
    names = ["١", "٢", "٣"]
    assert as_read(describe(Won((0, 1, 2)), PLAIN, names=names), names, "ltr") == names


def test_what_is_fenced_off_is_not_fenced_again_unless_more_runs_against_the_line():
    assert PLAIN.phrase("won", who="\u2068דן\u2069") == "\u2068דן\u2069 wins!"
    assert PLAIN.phrase("won", who="\u2068a\u2069ד") == "\u2068\u2068a\u2069ד\u2069 wins!"
