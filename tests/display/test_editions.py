"""Colours, directions and art, as the box and the SVG board show them."""

import re
from xml.etree import ElementTree

import pytest
from bidi import get_display
from hypothesis import example, given, strategies as st

from bedlam_rules import Theme, arrange, deal, read_art
from bedlam_rules.display import box, colours, direction, how_to_play, media_type, svg
from bedlam_rules.hosting import view
from tests.art.sample_images import encoded, plain
from tests.builders import BEDLAM, EXAMPLE_THEMES, HEBREW, ROOT, ZOO, at_every_limit, refusal
from tests.display.test_box import SVG, Page

THE_ZOO = Theme.from_data(ZOO)
KEYS = ("Ape", "faces/Ape", "faces/Bear", "parts/back", "parts/piece", "parts/crown")
ART = {key: plain((at, 0, 0)) for at, key in enumerate(KEYS)}


def luminance(colour):
    channels = [it / 255 for it in bytes.fromhex(colour[1:])]
    linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in channels]
    return sum(it * weight for it, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\x77\x77\x77")
def test_the_ink_is_legible_on_any_colour(channels):
    fill, ink = colours(THE_ZOO.replace(colours={"Ape": f"#{channels.hex()}"}))["Ape"]
    darker, lighter = sorted(map(luminance, (fill, ink)))
    assert fill == f"#{channels.hex()}"
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_cards_with_no_colour_of_their_own_all_differ():
    theme = at_every_limit()
    assert tuple(colours(theme)) == theme.cards
    assert len({it.fill for it in colours(theme).values()}) == 20


def test_paper_and_svg_use_the_themes_colour():
    theme = THE_ZOO.replace(colours={"Ape": "#117733"})
    for drawing in (box(theme), svg(deal(theme, 2, seed=1))):
        assert "#117733" in drawing
    assert ".k0{--fill:#117733;--ink:#ffffff" in box(theme)


@pytest.mark.parametrize(
    ("theme", "expected"),
    [
        (BEDLAM, "ltr"),
        (BEDLAM.replace(words={"piece": "כלי"}), "ltr"),
        (BEDLAM.replace(language="ar"), "rtl"),
        (HEBREW, "rtl"),
    ],
)
def test_the_page_runs_in_the_direction_of_the_themes_language(theme, expected):
    assert direction(theme) == expected
    assert f' dir="{expected}"><head>' in box(theme, players=2)


def test_a_hebrew_wild_card_says_plus_one():
    extras = [{"name": "ג׳וקר", "wild": True, "move": 1}]
    theme = HEBREW.replace(deck={"extras": extras}, phrases={"wild": "חופשי"})
    labels = [it for it in Page(box(theme)).words if "חופשי" in it]
    assert len(labels) == 2  # on the card, and on the rule sheet
    assert all("+1" in get_display(it, base_dir="R") for it in labels)


def test_hebrew_jumps_are_listed_from_the_right_and_each_points_as_on_the_board():
    theme = HEBREW.replace(board={"jumps": {3: 6, 15: 12}}, phrases={"rule_jumps": "קפצו $jumps."})
    (sentence,) = (it for _, sentences in how_to_play(theme) for it in sentences if "קפצו" in it)
    shown = re.sub("[\u200e\u2068\u2069]", "", get_display(sentence, base_dir="R"))
    assert shown.startswith(".15→12 ,3→6 ")


def test_art_has_the_media_type_of_its_bytes():
    images = [*(plain("red", kind=it) for it in ("PNG", "JPEG", "WEBP")), SVG]
    assert [media_type(it) for it in images] == [
        *("image/png", "image/jpeg", "image/webp", "image/svg+xml")
    ]
    assert "is really a GIF image" in refusal(media_type, plain("red", kind="GIF"))[1]


@pytest.mark.parametrize("function", [colours, direction])
def test_a_themes_name_is_not_a_theme(function):
    assert "theme must be a Theme" in refusal(function, "bedlam")[1]


def test_the_box_holds_each_image_once_and_a_face_stands_in_for_a_missing_picture():
    html = box(THE_ZOO, players=2, art=ART)
    painted = re.findall(r"(?m)^(.*)\{background-image:url\(data:image/png;base64,(.*)\)\}", html)
    selectors = [".k0>.art", ".k0.face", ".k1.face,.k1>.art"]
    selectors += [".part-back", ".part-piece", ".part-crown"]
    assert painted == list(zip(selectors, map(encoded, ART.values()), strict=True))
    tags = Page(html).tags
    assert [tags[it] for it in (".face", ".part-back", ".part-piece", ".part-crown")] == [
        4,
        8,
        4,
        4,
    ]


def test_the_svg_shows_faces_in_hands_backs_for_hidden_cards_pieces_and_crowns():
    state = arrange(THE_ZOO, [THE_ZOO.pictures] * 2, progress=[0, 12])
    root = ElementTree.fromstring(svg(view(state, 0), art=ART))
    keys = {encoded(data): key for key, data in ART.items()}
    stamps = {
        f"#{group.get('id')}": keys[image.get("href").partition(",")[2]]
        for group in root.findall("{*}defs/{*}g")
        for image in group.findall("{*}image")
    }
    shown = [stamps.get(it.get("href")) for it in root.findall(".//{*}use")]
    assert shown[-8:] == ["faces/Ape", "faces/Bear", None, None, *["parts/back"] * 4]
    assert (shown.count("parts/piece"), shown.count("parts/crown")) == (2, 1)
    assert shown.count("Ape") == sum(lane.count("Ape") for lane in THE_ZOO.board.lanes[:2])


def test_the_examples_have_art_for_every_card_and_no_warning():
    night_market = "theme_package/bedlam_night_market/night-market.toml"
    warnings = []
    farm, market = (
        read_art(ROOT / "examples" / it, on_warning=warnings.append)
        for it in ("themes/farmyard.toml", night_market)
    )
    assert set(farm) == {*EXAMPLE_THEMES["farmyard"].cards, *KEYS[3:]}
    assert (len(market), "parts/back" in market, warnings) == (9, True, [])
