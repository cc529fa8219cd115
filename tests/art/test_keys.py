import pytest

from bedlam_rules import Theme
from bedlam_rules.art import ON_PAPER, SortedArt, names_fitting, sort_art
from tests.art.sample_images import png
from tests.builders import refusal

BAND = Theme.from_data(
    {"name": "Band", "pictures": ["AC/DC", "Café Noir", "C+", "C++", "parts/crown"]}
)


@pytest.mark.parametrize(
    ("written", "fitting"),
    [
        ("ac/dc", ["AC/DC"]),
        ("AC-DC", ["AC/DC"]),
        ("AC\u2013DC", ["AC/DC"]),
        ("ＡＣ：ＤＣ", ["AC/DC"]),
        ("cafe\u0301_noir", ["Café Noir"]),
        ("CaféNoir", ["Café Noir"]),
        ("Cafe Noir", []),
        ("c+", ["C+"]),
        ("c", ["C+", "C++"]),
    ],
)
def test_a_name_fits_whatever_its_capitals_form_and_punctuation(written, fitting):
    assert names_fitting(written, iter(BAND.cards)) == fitting


def test_art_is_sorted_by_what_it_is_for():
    art = {"ac-dc": png(1), "Faces/AC/DC": png(2), "parts/Back": png(3), "Parts/Crown": png(4)}
    assert sort_art(BAND, art, ON_PAPER) == SortedArt(
        pictures={"AC/DC": png(1), "parts/crown": png(4)},
        faces={"AC/DC": png(2)},
        parts={"back": png(3)},
    )
    assert sort_art(BAND, None, ON_PAPER) == SortedArt({}, {}, {})


@pytest.mark.parametrize(
    ("art", "message"),
    [
        ([], "art must map the names of cards to bytes, not a list of 0"),
        ({"faces/AC/DD": png()}, 'the art "faces/AC/DD" matches no card; did you mean "AC/DC"?'),
        ({"parts/bick": png()}, 'the art "parts/bick" matches no part; did you mean "back"?'),
        ({"Back": png()}, 'the art "Back" matches no card; did you mean "parts/back"?'),
        ({"C": png()}, 'the art "C" fits "C+" and "C++"; spell it as one of them'),
        ({"faces/C+": png(), "faces/c+": png()}, '"faces/C+" has two pieces of art; remove one'),
        ({"c+": b""}, 'the art "c+" is empty; copy or export it again'),
        (
            {1: png()},
            'the art 1 matches no card; use "AC/DC", "Café Noir", "C+", "C++" or "parts/crown"',
        ),
    ],
)
def test_art_that_will_not_do_is_refused(art, message):
    assert refusal(sort_art, BAND, art, ON_PAPER) == ("bad_setup", message)
