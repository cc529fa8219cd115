"""The images and PDFs that Chromium makes for ``export`` and ``print``."""

import os
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageOps
from pypdf import PdfReader

from bedlam_rules.art import SortedArt
from bedlam_rules.display.palette import SEAT_COLOURS
from bedlam_rules.display.printed_box.cards import Size
from bedlam_rules.display.printed_box.page import board_drawing, card_drawings
from tests.art.sample_images import drawing, plain, svg
from tests.browser.commands import rows, run
from tests.builders import BEDLAM, EXAMPLE_THEMES, HEBREW, at_every_limit

THEME = """
name = "Zoo"
pictures = ["Ape", "AC/DC", "=1+1"]
colours = { Ape = "#117733" }
deck.extras = [{ name = "Joker", wild = true }]
board.length = 3
"""
NEAREST_TEXT = """() => Math.min(...[...document.querySelectorAll(".card span")].flatMap((it) => {
  const text = it.getBoundingClientRect(), card = it.closest(".card").getBoundingClientRect();
  return [text.left - card.left, text.top - card.top, card.right - text.right,
    card.bottom - text.bottom];
}))"""
NO_ART = SortedArt({}, {}, {})


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    """An edition with a whole face that differs at every pixel, exported for three players."""
    folder = tmp_path_factory.mktemp("zoo")
    (folder / "zoo.toml").write_text(THEME)
    for kind in ("faces", "parts"):
        (folder / "zoo" / kind).mkdir(parents=True)
    Image.effect_noise((750, 1050), 60).convert("RGB").save(folder / "zoo/faces/AC-DC.png")
    (folder / "zoo/parts/back.webp").write_bytes(plain((9, 8, 7), (750, 1050), kind="WEBP"))
    assert run(folder, "export zoo.toml -o out --players 3").stderr == ""
    return folder


def test_each_kind_of_card_is_listed_with_its_count_and_has_the_exact_size(zoo):
    listed = rows(zoo / "out/cards.csv")
    assert [(it["file"], it["card"], it["count"]) for it in listed] == [
        ("cards/01-Ape.png", "Ape", "3"),
        ("cards/02-AC-DC.png", "AC/DC", "3"),
        ("cards/03-1-1.png", "'=1+1", "2"),
        ("cards/04-Joker.png", "Joker", "1"),
    ]
    for file in [*(it["file"] for it in listed), listed[0]["back"]]:
        with Image.open(zoo / "out" / file) as image:
            assert (image.size, round(image.info["dpi"][0])) == ((825, 1125), 300)


def test_our_cards_colour_fills_the_bleed_and_an_eighth_of_an_inch_inside_the_cut(zoo):
    card = Image.open(zoo / "out/cards/01-Ape.png")
    assert card.getpixel((412, 90)) != (0x11, 0x77, 0x33)
    card.paste("#117733", (75, 75, 750, 1050))
    assert card.getcolors() == [(825 * 1125, (0x11, 0x77, 0x33))]


def test_a_whole_face_fills_the_cut_card_and_is_mirrored_into_the_bleed(zoo):
    face = Image.open(zoo / "zoo/faces/AC-DC.png")
    card = Image.open(zoo / "out/cards/02-AC-DC.png")
    for region, expected in [
        ((37, 37, 787, 1087), face),
        ((0, 37, 37, 1087), ImageOps.mirror(face.crop((0, 0, 37, 1050)))),
        ((37, 1087, 787, 1125), ImageOps.flip(face.crop((0, 1012, 750, 1050)))),
    ]:
        assert ImageChops.difference(card.crop(region), expected).getbbox() is None


def test_the_sheet_is_as_its_list_says_with_the_back_last(zoo):
    assert rows(zoo / "out/tabletop/sheets.csv") == [
        {"file": "tabletop/deck-1.png", "columns": "5", "rows": "2", "count": "9"}
    ]
    sheet = Image.open(zoo / "out/tabletop/deck-1.png")
    corners = [sheet.getpixel((at % 5 * 750, at // 5 * 1050)) for at in range(10)]
    assert sheet.size == (5 * 750, 2 * 1050)
    assert [it == (0x11, 0x77, 0x33) for it in corners[:4]] == [True, True, True, False]
    assert corners[-1] == (9, 8, 7)


def test_the_board_is_one_image_from_its_title_to_its_start(zoo):
    board = Image.open(zoo / "out/board.png")
    assert board.size == (round(110 / 25.4 * 300), round(154 / 25.4 * 300))
    corners = [board.getpixel(it) for it in ((0, 0), (board.width - 1, board.height - 1))]
    assert corners == [(0x2C, 0x32, 0x60), (0x1D, 0x7A, 0x46)]


def test_print_gives_the_same_pdf_and_replaces_its_own(zoo):
    for paper in ("letter", "a4"):
        run(zoo, f"print zoo.toml --players 3 --paper {paper} -o box.pdf")
    printed, exported = (
        [page.extract_text() for page in PdfReader(zoo / it, strict=True).pages]
        for it in ("box.pdf", "out/box.pdf")
    )
    assert printed == exported
    assert (len(printed), "Setting up" in printed[-1]) == (5, True)


def test_art_of_the_wrong_shape_or_that_cannot_be_drawn_is_named(tmp_path):
    (tmp_path / "art/faces").mkdir(parents=True)
    (tmp_path / "art/faces/Clown.png").write_bytes(plain("red", (70, 70)))
    (tmp_path / "art/Candle.svg").write_bytes(svg().replace(b"<svg", b'<svg width="0" height="0"'))
    said = run(tmp_path, "export bedlam --art art --players 2 --dpi 72").stderr
    assert '"Candle" cannot be drawn' in said
    assert "faces/Clown.png: is not the shape of the card, so 29% of it is cropped" in said


@pytest.mark.parametrize("size", [(63.5, 88.9), (25.4, 25.4), (44, 63), (120, 70), (203, 203)])
def test_text_stays_an_eighth_of_an_inch_inside_the_cut(browser, size):
    width, height = (round(it / 25.4 * 300) for it in size)
    page = browser.new_page(viewport={"width": width, "height": height})
    for theme in (BEDLAM, HEBREW, EXAMPLE_THEMES["oosawagi"], at_every_limit()):
        page.set_content(card_drawings(theme, NO_ART, Size(*size)).html(300, height))
        assert page.evaluate(NEAREST_TEXT) >= 300 / 8
    page.close()


def test_a_right_to_left_board_has_lane_1_on_the_left_as_on_paper(browser):
    page = browser.new_page()
    page.set_content(board_drawing(HEBREW, NO_ART, 2).html(96, page.viewport_size["height"]))
    first, second = (it.bounding_box()["x"] for it in page.locator(".lanes b").all())
    page.close()
    assert first < second


@pytest.mark.skipif(
    sys.platform != "linux" or any(map(os.path.exists, ("/opt/google", "/opt/microsoft"))),
    reason="Chrome and Edge are found wherever PATH points",
)
@pytest.mark.parametrize("cause", ["no browser was found", "chromium did not start"])
def test_with_no_working_browser_it_says_how_to_get_one(tmp_path, cause):
    programs = tmp_path / "bin"
    programs.mkdir()
    if "start" in cause:
        (programs / "chromium").write_text("#!/bin/sh\nexit 1\n")
        (programs / "chromium").chmod(0o755)
    nowhere = dict.fromkeys(("PATH", "PLAYWRIGHT_BROWSERS_PATH"), str(programs))
    said = run(tmp_path, "export bedlam", status=1, **nowhere).stderr
    assert cause in said
    assert said.endswith("or run: python -m playwright install chromium\n")
    assert os.listdir(tmp_path) == ["bin"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_stopping_an_export_leaves_nothing(tmp_path, stop, send):
    (tmp_path / "art/parts").mkdir(parents=True)
    (tmp_path / "art/parts/back.png").write_bytes(plain("red", (500, 700)))
    process = subprocess.Popen(
        [sys.executable, "-m", "bedlam_rules", "export", "bedlam", "--art", "art", "--dpi", "900"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert "Drawing" in process.stdout.readline()  # so the browser is at work
        time.sleep(0.3)
        send(process.pid, stop)
        assert process.communicate(timeout=60)[1] == "stopped\n"
    finally:
        process.kill()
    assert (process.returncode, os.listdir(tmp_path)) == (128 + stop, ["art"])


def test_the_pieces_and_crowns_are_images_and_the_rules_are_a_pdf_of_their_own(zoo):
    files = sorted(path.name for path in (zoo / "out/pieces").iterdir())
    assert files == [f"{part}-0{seat}.png" for part in ("crown", "piece") for seat in (1, 2, 3)]
    for seat in range(3):
        piece = Image.open(zoo / f"out/pieces/piece-0{seat + 1}.png")
        corners = {piece.getpixel(at) for at in ((0, 0), (235, 318))}
        assert (piece.size, corners) == ((236, 319), {ImageColor.getrgb(SEAT_COLOURS[seat])})
    (page,) = PdfReader(zoo / "out/rules.pdf").pages
    assert page.extract_text() == PdfReader(zoo / "out/box.pdf").pages[-1].extract_text()


def test_see_through_corners_take_the_faces_colour_but_a_drawing_stays_on_white(tmp_path):
    (tmp_path / "zoo.toml").write_text(THEME)
    (tmp_path / "zoo/faces").mkdir(parents=True)
    face = Image.new("RGBA", (750, 1050))
    ImageDraw.Draw(face).rounded_rectangle((0, 0, 749, 1049), 60, "#102030")
    face.save(tmp_path / "zoo/faces/Ape.png")
    page = 'viewBox="0 0 50 70"'
    rounded = '<rect width="50" height="70" rx="5" fill="#102030"/>'
    (tmp_path / "zoo/faces/Joker.svg").write_bytes(drawing(rounded, page))
    (tmp_path / "zoo/faces/AC-DC.svg").write_bytes(
        drawing('<circle cx="25" cy="35" r="24"/>', page)
    )
    run(tmp_path, "export zoo.toml -o out --players 2")
    for card in ("01-Ape", "04-Joker"):
        extremes = Image.open(tmp_path / f"out/cards/{card}.png").getextrema()
        assert max(high for _low, high in extremes) < 0x34
    assert Image.open(tmp_path / "out/cards/02-AC-DC.png").getpixel((40, 40)) == (255, 255, 255)
