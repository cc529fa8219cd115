import pytest
from PIL import Image

from bedlam_rules.art import FACES, ON_A_PHONE, ON_PAPER, PARTS, PICTURES, prepare
from bedlam_rules.theme_files.art_doubts import doubts_about_image
from benchmarks.photos import photo, scene
from tests.art.sample_images import drawing, plain, saved, svg

A4 = 'width="210mm" height="297mm" viewBox="0 0 210 297"'
SMALL, NO_SIZE = "is a small drawing on a large page", "has no size or viewBox"


def doubts(data, kind=PICTURES, name="Ape", use=ON_PAPER):
    frame = use.frame_for(kind, name)
    return list(doubts_about_image(data, prepare(data, frame), frame))


def test_an_image_that_will_print_blurred_is_told_its_dpi():
    assert doubts(plain("red", (100, 140)), FACES) == [
        "is 100 by 140 pixels, so it prints blurred, at 40 dpi; 750 by 1050 pixels would be sharp"
    ]
    assert doubts(plain("red", (375, 525)), FACES) == []
    assert doubts(plain("red", (100, 140)), FACES, use=ON_A_PHONE) == []
    assert doubts(plain("red", (110, 110)), PARTS, "piece") == []
    assert "at 55 dpi" in doubts(plain("red", (110, 110)))[0]


def test_a_photo_is_judged_upright_and_by_the_side_that_must_fill_the_frame():
    (doubt,) = doubts(photo(scene("Ape", (200, 900)), ".jpg", orientation=6))
    assert doubt.startswith("is 200 by 900 pixels, so it prints blurred, at 100 dpi")


@pytest.mark.parametrize(("side", "words"), [(0, "wholly"), (200, "look tiny"), (500, None)])
def test_a_small_drawing_on_a_clear_canvas_is_doubted(side, words):
    image = Image.new("RGBA", (800, 800))
    image.paste("red", (0, 0, side, side))
    assert [words in doubt for doubt in doubts(saved(image, "PNG"))] == [True] * bool(words)


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (
            drawing('<rect width="9" height="9"/><flowRoot><flowPara>A</flowPara></flowRoot>'),
            "has flowed",
        ),
        (drawing('<defs><rect id="a" width="9" height="9"/></defs>'), "draws nothing"),
        (drawing('<g style="display:none"><rect width="9" height="9"/></g>'), "draws nothing"),
        (svg('<circle cx="400" cy="400" r="300"/>'), NO_SIZE),
        (drawing(page='width="100%" height="100%"'), NO_SIZE),
        (drawing('<circle cx="40" cy="40" r="20"/>', A4), SMALL),
        (
            drawing('<path d="m150,250 h20 v20 c-5,5 -10,5 -20,0 z m5 5 a5 5 0 0 1 5 5"/>', A4),
            SMALL,
        ),
        (drawing('<g transform="scale(.1)"><rect width="210" height="297"/></g>', A4), SMALL),
        (drawing('<polygon points="0,0 90,0 90,90"/>', 'width="10cm" height="10cm"'), SMALL),
    ],
    ids=range(9),
)
def test_an_svg_that_will_not_look_right_is_told_why(image, words):
    (doubt,) = doubts(image)
    assert doubt.startswith(words)


@pytest.mark.parametrize(
    "inside",
    [
        '<rect width="100%" height="100%"/>',
        '<line x1="10" y1="10" x2="200" y2="20"/>',
        '<path d="M10 10V280H20"/>',
        '<path d="M10 150a95 95 0 1 1 0 1z"/>',
        '<g transform="matrix(9 0 0 9 0 0)"><ellipse cx="10" cy="10" rx="9" ry="9"/></g>',
        '<rect width="9" height="9"/><rect transform="translate(150)" width="9" height="9"/>',
        '<rect width="9" height="9"/><rect transform="rotate(180 99 99)" width="9" height="9"/>',
        '<text y="99" font-size="99">A</text>',
        '<defs><rect id="a" width="200" height="200"/></defs><use href="#a"/>',
    ],
)
def test_a_drawing_that_fills_its_page_or_may_do_is_not_doubted(inside):
    assert doubts(drawing(inside, A4)) == []
