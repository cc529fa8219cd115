"""One edition's art, all the way from a wheel to a print shop."""

import os
import subprocess
import sys

from PIL import Image
from playwright.sync_api import expect

from benchmarks.photos import photo, scene
from tests.art.sample_images import encoded, plain
from tests.browser.commands import rows, run
from tests.builders import BEDLAM, ROOT, dealt
from tests.release.environments import build

APE, BEAR, CAT, DEER, JOKER, NEW_CAT, BACK, PIECE = ((30 * at, 99, 9) for at in range(8))
ZOO = """
name = "Zoo"
pictures = ["Ape", "Bear", "Cat", "Deer"]
players.max = 3
board.length = 5
deck.extras = [{ name = "Joker", wild = true }]
"""
TRANSLATION = """
extends = "petting-zoo"
translation = true
name = "Streichelzoo"
pictures = ["Affe", "Bär", "Katze", "Reh"]
deck.extras = [{ name = "Narr", wild = true }]
"""
# The image at the middle of each card, and on the backs and pieces, as the browser resolves it.
IMAGES = """() => {
  const image = (it) => it && getComputedStyle(it).backgroundImage.match(/base64,([^"]*)/)[1];
  const front = (card) => image(card.matches(".face") ? card : card.querySelector(".art"));
  const all = (selector, show) => [...new Set([...document.querySelectorAll(selector)].map(show))];
  return [0, 1, 2, 3, 4].map((at) => all(`.front.k${at}`, front))
    .concat([all(".back", image), all(".piece i", image)]);
}"""
SIZE = (400, 560)  # large enough to print, and small enough to be printed as it is


def put(folder, files):
    for name, contents in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else plain(contents, SIZE))


def install_zoo(folder):
    """Build and install a plugin, and give the folder that it is in."""
    settings = (ROOT / "examples/theme_package/pyproject.toml").read_text()
    settings = settings.replace("night-market", "zoo").replace("night_market", "zoo")
    put(folder / "project", {"pyproject.toml": settings, "bedlam_zoo/zoo.toml": ZOO})
    art = {"Ape.png": APE, "faces/Bear.png": BEAR, "Cat.png": CAT, "deer.PNG": DEER}
    art |= {"Joker.png": JOKER, "parts/back.png": BACK, "parts/piece.png": PIECE}
    put(folder / "project/bedlam_zoo/zoo", art)
    wheel = build("wheel", folder, folder / "project")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--target", folder / "site"]
    subprocess.run([*pip, wheel], check=True, capture_output=True)
    return folder / "site"


def test_the_right_art_is_on_every_card_at_each_step(browser, tmp_path):
    site = os.pathsep.join([str(install_zoo(tmp_path)), *sys.path])
    desk, page = tmp_path / "desk", browser.new_page()
    desk.mkdir()

    def command(line):
        assert run(desk, line, PYTHONPATH=site).stderr == ""

    def assert_printed(theme, cards):
        command(f"print {theme} -o box.html")
        page.set_content((desk / "box.html").read_text(encoding="utf-8"))
        expected = [[colour and encoded(plain(colour, SIZE))] for colour in (*cards, BACK, PIECE)]
        assert page.evaluate(IMAGES) == expected

    assert_printed("zoo", [APE, BEAR, CAT, DEER, JOKER])

    cards = [APE, BEAR, NEW_CAT, DEER, JOKER]
    child = 'extends = "zoo"\nname = "Petting Zoo"'
    put(desk, {"petting-zoo.toml": child, "petting-zoo/Cat.png": NEW_CAT})
    assert_printed("petting-zoo.toml", cards)

    put(desk, {"streichelzoo.toml": TRANSLATION})
    assert_printed("streichelzoo.toml", cards)

    (desk / "tuned").mkdir()
    run(desk, "tune streichelzoo.toml --players 2 --effort 0.2 -o tuned/fair.toml", PYTHONPATH=site)
    assert_printed("tuned/fair.toml", cards)

    command("export tuned/fair.toml -o out --dpi 100")
    files = {it["card"]: it["file"] for it in rows(desk / "out/cards.csv")}
    assert list(files) == ["Affe", "Bär", "Katze", "Reh", "Narr"]
    images = [Image.open(desk / "out" / it) for it in (*files.values(), "cards/back.png")]
    assert [it.getpixel((it.width // 2, it.height // 2)) for it in images] == [*cards, BACK]

    other = 'extends = "zoo"\nname = "Pond"\npictures = ["Frog", "Newt", "Carp", "Ape"]'
    put(desk, {"pond.toml": other})
    assert_printed("pond.toml", [None, None, None, APE, JOKER])
    page.close()


def test_notes_and_captions_are_text_in_the_help_and_a_photo_fills_its_card(stage_of, phone):
    theme = BEDLAM.replace(notes=["<b>Sing</b>"], captions={"Clown": "<i>Bow</i>"})
    stage = stage_of(theme, art={"Clown": photo(scene("Clown", (400, 200)), ".jpg")})
    phone.open(stage.address).sees("door")
    phone["#door-help"].click()
    expect(phone["#rules li"].filter(has_text="<b>Sing</b>")).to_have_count(1)
    expect(phone["#rules li"].filter(has_text="Clown <i>Bow</i>")).to_have_count(1)
    expect(phone[".gallery .caption"]).to_have_text("<i>Bow</i>")
    expect(phone[".gallery .card img"]).to_have_css("object-fit", "cover")


def test_the_caption_of_a_card_that_is_held_is_told_in_full_at_time_up(stage_of, phone):
    theme = BEDLAM.replace(captions={"Clown": "Take a bow!", "Candle": "Blow it out!"})
    stage = stage_of(theme)
    hand = [
        "Clown",
        "Clown",
        "Slippers",
        "Slippers",
        "Palm Tree",
        "Palm Tree",
        "Bi-plane",
        "Bi-plane",
    ]
    ann, _ = stage.game_from(dealt(theme, hand, players=2), "Ann", "Bob")
    phone.take_over(ann).sees("swapping")
    stage.wait(theme.timer.seconds + 1)
    expect(phone.sees("time-up")["#reasons"]).to_contain_text("Clown: Take a bow!")
    expect(phone["#reasons"]).not_to_contain_text("Blow")
