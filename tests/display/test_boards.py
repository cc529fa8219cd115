"""The text board and the SVG one."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies as st
from wcwidth import wcswidth

from bedlam_rules import arrange, deal, score_turn
from bedlam_rules.display import svg, text
from bedlam_rules.display.lettering import signs, width
from bedlam_rules.hosting import Call, sample_state, step, view
from bedlam_rules.testing import states
from bedlam_rules.theme.phrases import is_right_to_left
from tests.builders import ANY_THEME, BEDLAM, HEBREW, letters, position, refusal


@pytest.mark.parametrize(
    "sign",
    [
        "abc",
        "夜市",
        "e\u0301",
        "👋🏽",
        "🧑\u200d🚀",
        "👩🏽\u200d🤝\u200d👨🏿",
        "✈\ufe0f",
        "1\ufe0f\u20e3",
        "🇵🇱",
        "🏳\ufe0f\u200d🌈",
        "\u1112\u1161\u11ab",
        "\u2068דן\u2069",
    ],
)
def test_widths_agree_with_wcwidth(sign):
    assert width(sign) == wcswidth(sign)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Schaf Schwein Schwan Schnecke Kuh", "Shaf Shwe Shwa Shne Kuh"),
        ("Cat Catfish Cattle", "Ct Ctfi Cttl"),
        ("赤い金魚 赤い花火 提灯", "赤金 赤花 提灯"),
    ],
)
def test_names_that_start_alike_get_abbreviations_that_differ(names, expected):
    assert list(signs(BEDLAM.replace(pictures=names.split())).values()) == expected.split()


def test_the_text_board_shows_jumps_extras_calls_and_the_hands_that_are_known():
    theme = letters(
        deck={"hand": 5, "extras": [{"name": "W", "wild": True, "move": -1}]},
        board={"length": 4, "jumps": {1: 2, 5: 3}},
    )
    state = arrange(theme, [list("AABCW"), list("DEFGH")], progress=[0, 3])
    state, _ = step(state, 1, Call(["D", "E"]))
    assert text(view(state, 0), names=["Red", "\x1b"]).split("\n") == [
        "  W W (Wild -1)",
        "  Jumps: 1>2, 5>3",
        "",
        "  Red   |[A> B+ H  C |  0/6",
        "  \\x1b  | B  C- A <D]|  3/6  crown",
        "",
        "  Red   A A B C W",
        "  \\x1b             offers 2",
    ]
    assert text(deal(BEDLAM, 2, seed=1), encoding="ascii").startswith("  Clo Clown")


@given(states(theme=ANY_THEME, phase="swapping"), st.integers(0, 1))
def test_a_views_picture_holds_no_hidden_card(state, seat):
    twin = sample_state(view(state, seat), seed=1)
    for draw in (text, svg):
        assert draw(view(state, seat)) == draw(view(twin, seat))
        assert (draw(state) == draw(twin)) == (state.hands == twin.hands)
    assert (
        len(ElementTree.fromstring(svg(view(state, None))).findall(".//{*}use"))
        == state.players * state.theme.board.length
    )


def test_any_text_stays_text_in_a_picture_that_a_notebook_shows():
    theme = BEDLAM.replace(
        name="<script>\uffff", pictures=['"><g', "&amp;", "]]>"], symbols={"&amp;": "<b>"}
    )
    picture = svg(deal(theme, 2, seed=1), names=["<i>", "\x00"])
    words = "".join(ElementTree.fromstring(picture).itertext())
    assert all(it in words for it in ("<script>", '"><g', "&amp;", "<b>", "<i>", "\\x00"))
    assert picture._repr_svg_() == picture


def test_right_to_left_names_are_isolated_one_by_one():
    drawn = text(score_turn(deal(HEBREW, 3, seed=1, progress=[0, 5, 12])))
    outside = drawn
    while (fewer := re.sub("\u2068[^\u2068\u2069]*\u2069", "", outside)) != outside:
        outside = fewer
    assert (is_right_to_left(drawn), is_right_to_left(outside)) == (True, False)
    assert len({width(line[: line.rindex("|")]) for line in drawn.split("\n") if "|" in line}) == 1
    assert "\\u" not in text(deal(HEBREW, 2, seed=1), encoding="cp1255")


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="not a Theme"):
        svg(BEDLAM)
    assert (
        refusal(text, position(), encoding="klingon")[0]
        == refusal(svg, position(), names=["Red"])[0]
        == "bad_setup"
    )


@pytest.mark.parametrize("draw", [text, svg])
def test_wild_cards_are_told_as_matches_and_not_as_the_picture(draw):
    theme = BEDLAM.replace(deck={"extras": [{"name": "Joker", "count": 2, "wild": True}]})
    deck = [card for hand in deal(theme, 2, seed=1).hands for card in hand]
    deck.sort(key=lambda card: (card != "Joker", card == "Clown"))
    drawing = draw(score_turn(arrange(theme, [deck[:8], deck[8:]])))
    assert "2 matches for Clown" in drawing
    assert "2 x Clown" not in drawing
