"""The printed box, as text. tests/browser measures it in Chromium."""

import re
from collections import Counter
from html.parser import HTMLParser
from itertools import combinations
from pathlib import Path

import attrs
import pytest
from hypothesis import given, strategies as st
from PIL import Image, ImageChops, ImageDraw

from bedlam_rules import Theme, dump_theme, score_hand
from bedlam_rules.art import SortedArt
from bedlam_rules.core.deck import copies
from bedlam_rules.core.scoring import is_set, levels_of
from bedlam_rules.display import box, how_to_play
from bedlam_rules.display.lettering import xml_safe
from bedlam_rules.display.palette import emblem
from bedlam_rules.display.printed_box.cards import Size
from bedlam_rules.display.printed_box.page import card_drawings
from bedlam_rules.display.rule_sheet import examples
from bedlam_rules.display.words import scoring_table
from bedlam_rules.playing.bots import BOTS
from bedlam_rules.testing import hands
from bedlam_rules.theme.catalogue import PHRASES
from benchmarks.photos import photo, scene
from tests.art.sample_images import png, saved
from tests.builders import ANY_THEME, BEDLAM, EXAMPLE_THEMES, PANDEMONIO, at_every_limit, refusal

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
PNG = png()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = Counter(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.update([tag, *(f".{it}" for it in dict(attributes).get("class", "").split())])

    def handle_data(self, data):
        self.words += [data] if self.lasttag != "style" else []


def in_greek(theme):
    """The theme with no Latin letter left in anything that a player reads."""

    def greek(text):
        return re.sub(
            r"\$\w+|[A-Za-z]",
            lambda it: f"${{{it[0][1:]}}}" if len(it[0]) > 1 else chr(0x3B1 + ord(it[0]) % 17),
            text,
        )

    return theme.replace(
        **{key: greek(getattr(theme, key) or "x") for key in ("name", "author", "description")},
        pictures=list(map(greek, theme.pictures)),
        deck={
            "extras": [
                {"name": greek(it.name), "wild": it.wild, "move": it.move}
                for it in theme.deck.extras
            ]
        },
        timer={"name": "ρολόι"},
        words={key: greek(word) for key, word in attrs.asdict(theme.words).items()},
        phrases={name: greek(phrase.other) for name, phrase in PHRASES.items()},
    )


@pytest.mark.parametrize("name", ["corn-exchange", "farmyard", "rock-pool"])
def test_no_english_is_left_in_a_translated_game_or_box(name, cli):
    theme = in_greek(EXAMPLE_THEMES[name])
    Path("el.toml").write_text(dump_theme(theme), encoding="utf-8")
    told = cli(
        f"play el.toml --verbose --seed 1 --level {levels_of(theme)[-1]} --players 6 --bots",
        ",".join(BOTS),
    ).out
    assert len(told) > 5000
    assert re.findall("[A-Za-z]+", told + " ".join(Page(box(theme)).words)) == []


@given(ANY_THEME)
def test_the_box_has_every_card_and_square_and_the_whole_rule_sheet(theme):
    page = Page(box(theme, players=theme.players.min))
    for heading, sentences in how_to_play(theme):
        assert {xml_safe(it) for it in (heading, *sentences)} <= set(page.words)
    assert page.tags[".front"] == page.tags[".back"] == theme.players.min * theme.deck.hand
    assert page.tags[".square"] == theme.players.min * theme.board.length


@given(ANY_THEME, st.data())
def test_the_sheets_table_and_examples_agree_with_score_hand(theme, data):
    table, players = scoring_table(theme, theme.players.max), theme.players.max
    for _ in range(5):
        hand, picture = (
            data.draw(hands(theme, players=players)),
            data.draw(st.sampled_from(theme.pictures)),
        )
        has_set = any(is_set(theme.rules, hand.count(it)) for it in theme.pictures if it != picture)
        added = sum(hand.count(it.name) * it.move for it in theme.deck.extras)
        for level, column in zip(levels_of(theme), (0, 1 + has_set), strict=False):
            score = score_hand(theme, hand, picture, level=level)
            assert table[score.matches][column] == (score.move - added, score.outcome)
    for hand, _, _ in examples(theme, players):
        assert Counter(hand) <= Counter(copies(theme, players))


def test_the_table_is_printed_in_the_themes_words():
    words = "|".join(Page(box(PANDEMONIO, players=4)).words)
    assert "0|stay|stay|back 2|1|forward 1|forward 1|back 2|" in words
    assert "4|forward 4|forward 4|forward 4, and a bonus|" in words


def test_the_sheet_gives_the_lanes_for_each_number_of_players():
    words = "|".join(Page(box(BEDLAM, players=4)).words)
    assert "|Players|2|3|4|" in words
    assert "|Lanes to use|1\u20132|1\u20133|1\u20134|" in words


def test_a_card_with_no_picture_has_the_layout_of_the_rest_of_its_deck():
    def names_on_cards(theme):
        fronts = card_drawings(theme, SortedArt({}, {}, {}), Size(63, 88)).drawings[:-1]
        return [Page(it).words.count(card) for card, it in zip(theme.cards, fronts, strict=True)]

    plain = Theme.from_data({"name": "Zoo", "pictures": ["Bear", "Deer", "Lion"]})
    assert names_on_cards(plain) == [1, 1, 1]
    assert names_on_cards(plain.replace(symbols={"Bear": "🐻"})) == [1, 2, 2]


def test_with_one_level_no_level_is_named_and_the_table_must_have_something_to_say():
    plain = BEDLAM.replace(rules={"advanced_level": False})
    uneven = plain.replace(rules={"moves": [0, 2, 3]})
    assert [Page(box(it)).tags[".scoring"] for it in (plain, uneven)] == [0, 1]
    assert "Matches|Move|0|stay|1|forward 2|" in "|".join(Page(box(uneven)).words)
    assert "Main Game" not in box(plain) + box(uneven)


def test_the_sheet_shows_each_extra_beside_its_name():
    theme = BEDLAM.replace(deck={"extras": [{"name": "Mud", "move": -2}]}, symbols={"Mud": "💩"})
    sheet = box(theme).partition('<section class="rules">')[2]
    assert "|💩|Mud|-2|" in "|".join(Page(sheet).words)


def test_the_sheet_gives_the_rule_of_jumps_once_and_then_says_how_they_are_drawn():
    theme = BEDLAM.replace(board={"jumps": {4: 7}})
    words = Page(box(theme)).words
    [rule] = [at for at, sentence in enumerate(words) if "go straight to its end" in sentence]
    assert words[rule + 1] == theme.phrase("arrows")
    assert BEDLAM.phrase("arrows") not in Page(box(BEDLAM)).words


def test_lanes_pieces_and_squares_count_from_one_and_the_board_says_which_lanes_to_use():
    theme = BEDLAM.replace(board={"length": 4, "jumps": {2: 0}})
    board, _, pieces = box(theme, players=3).rpartition('<section class="page">')
    words = Page(board[board.index('<div class="tile') :]).words
    assert (
        "|1|2|3|Start · Finish|Use as many lanes as there are players, starting from lane 1."
        in ("|".join(words))
    )
    assert "0" not in words
    assert re.findall(r"<span>(\d+)</span></b>", pieces) == list("112233")


def test_text_stays_text_and_art_is_embedded_once_as_an_image():
    theme = BEDLAM.replace(
        name="</title><script>", author="<img src=x>", pictures=["<b>", "</style>", "C"]
    )
    html = box(theme, art={"<B>": SVG, "c": PNG})
    page = Page(html)
    assert [page.tags[it] for it in ("script", "img", "style")] == [0, 0, 1]
    assert {"</title><script>", "</style>"} <= set(page.words)
    assert re.findall(r"url\(([^;]*)", html) == ["data:image/svg+xml", "data:image/png"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"art": {"Clwon": PNG}}, 'the art "Clwon" matches no card; did you mean "Clown"?'),
        ({"art": {"Clown": PNG, "CLOWN": PNG}}, "two pieces of art"),
        ({"art": {"Clown": PNG + bytes(64 * 2**20)}}, 'the art "Clown" is larger than 64 MiB'),
        ({"art": {"Clown": PNG[:10]}}, "is a PNG image that is cut short"),
        ({"art": {"Clown": b"<html/>"}}, "is really a web page"),
        ({"art": {"Clown": "clown.png"}}, "must be bytes"),
        ({"paper": "a5"}, "not a size of paper"),
        ({"players": 9}, "from 2 to 8"),
    ],
)
def test_bad_art_or_options_are_named(options, cause):
    assert cause in refusal(box, BEDLAM, **options)[1]


def test_no_two_cards_have_one_shape_even_upside_down():
    theme = at_every_limit()
    shapes = []
    for card in theme.cards:
        image = Image.new("1", (101, 101))
        ImageDraw.Draw(image).polygon(emblem(theme, card), fill=1)
        shapes.append(image.crop(image.getbbox()).resize((100, 100)))
    for one, other in combinations(shapes, 2):
        for held in (other, other.rotate(180)):
            differing_pixels = 100 * 100 - ImageChops.logical_xor(one, held).histogram()[0]
            assert differing_pixels > 300


def test_notes_and_captions_are_text_on_the_sheet_and_on_their_cards_with_or_without_a_face():
    words = {"notes": ["<b>Sing</b> $who"], "captions": {"Clown": "<i>Bow</i>", "Candle": "Blow"}}
    theme = BEDLAM.replace(**words)
    shown = Page(box(theme, players=3, art={"faces/Candle": png()})).words
    assert [shown.count(it) for it in ("<b>Sing</b> $who", "<i>Bow</i>", "Blow")] == [1, 3, 3]
    assert how_to_play(theme)[-1] == ("In this edition", ("<b>Sing</b> $who",))


def test_pieces_6_and_9_are_underlined():
    pieces = box(BEDLAM.replace(players={"max": 10})).rpartition('<section class="page">')[2]
    assert re.findall(r"<u>(\d+)</u>", pieces) == list("6699")


def test_each_jump_is_an_arrow_in_every_lane_from_its_square_to_its_end():
    theme = BEDLAM.replace(board={"length": 5, "jumps": {1: 3, 7: 5}})
    html = box(theme, players=3)
    arrows = re.findall(r'<g class="(\w+)"( transform)?.*?cy="(\d+)".*?d="M30 (\d+)', html)
    # The foot of the lane is square 0, whose middle is 450 down. 7 is square 1, and 5 is square 3.
    assert arrows == [("ladder", "", "350", "150"), ("snake", " transform", "350", "150")] * 3
    assert html.count('class="crowned tail"') == 3
    assert theme.phrase("arrows") in Page(html).words


def test_a_photo_fills_its_frame_but_a_drawing_on_paper_is_not_cropped():
    paper = Image.new("RGB", (300, 200), "white")
    paper.paste("blue", (20, 20, 280, 180))
    art = {"Clown": photo(scene("Clown", (300, 200)), ".jpg"), "Slippers": saved(paper, "JPEG")}
    html = box(BEDLAM, art=art)
    assert set(re.findall(r'class="picture photo (\w+)', html)) == {"k0"}
    chosen = box(BEDLAM.replace(crops={"Clown": "none", "Slippers": "right"}), art=art)
    assert set(re.findall(r'class="picture photo (\w+)".*?--kept:(.*?)"', chosen)) == {
        ("k1", "100% 25%")
    }
    assert html.count('class="mark"') == sum(map(sum(BEDLAM.board.lanes, ()).count, art))
