import re

import pytest
from PIL import Image

from bedlam_rules.art import FACES, ON_A_PHONE, ON_PAPER, PARTS, PICTURES
from bedlam_rules.theme_files.art_fitting import fit
from benchmarks.photos import photo, scene
from tests.art.sample_images import drawing, opened, plain, saved, svg

A4 = 'width="210mm" height="297mm" viewBox="0 0 210 297"'
FRAME = ON_PAPER.frame_for(PICTURES, "Ape")


def doubts(data, kind=PICTURES, name="Ape", use=ON_PAPER, **options):
    found = []
    fit(data, use.frame_for(kind, name), found.append, **options)
    return found


def fitted(data):
    result = fit(data, FRAME, pytest.fail)
    assert fit(result, FRAME, pytest.fail) == result
    return result


def test_an_image_that_will_print_blurred_is_told_its_dpi():
    assert doubts(plain("red", (100, 140)), FACES) == [
        "shows 100 by 140 pixels, so it prints blurred, at 40 dpi; "
        "750 by 1050 pixels would be sharp"
    ]
    assert doubts(plain("red", (375, 525)), FACES) == []
    assert doubts(plain("red", (100, 140)), FACES, use=ON_A_PHONE) == []
    assert doubts(plain("red", (110, 110)), PARTS, "piece") == []
    assert "at 55 dpi" in doubts(plain("red", (110, 110)))[0]


def test_a_photo_is_judged_upright_and_a_heavy_crop_is_doubted_until_it_is_chosen():
    tall = photo(scene("Ape", (200, 900)), ".jpg", orientation=6)
    blurred, cropped = doubts(tall)
    assert blurred.startswith("shows 200 by 900 pixels, so it prints blurred, at 100 dpi")
    assert cropped.endswith(
        '78% of it is cropped; under [crops], give its card "middle", "top", "bottom" or "none"'
    )
    assert doubts(tall, crop="top") == [blurred]
    assert doubts(tall, crop="left") == [blurred, cropped]  # which does nothing to a tall photo
    assert doubts(photo(scene("Ape", (800, 600)), ".jpg")) == []


@pytest.mark.parametrize("square", [plain("red", (800, 800)), drawing()], ids=["PNG", "SVG"])
def test_a_back_of_another_shape_is_told_what_is_cropped(square):
    assert doubts(square, PARTS, "back") == [
        "is not the shape of the card, so 29% of it is cropped; "
        "make it 750 by 1050 pixels, with no bleed"
    ]


@pytest.mark.parametrize(("paper", "kind"), [((0, 0, 0, 0), "PNG"), ((245, 242, 235), "JPEG")])
def test_wide_margins_are_trimmed_off_a_drawing_or_a_scan(paper, kind):
    page = Image.new("RGBA" if kind == "PNG" else "RGB", (2100, 2970), paper)
    if kind == "JPEG":
        page.paste("grey", (0, 0, 30, 2970))  # the scanner's edge
        page.paste("black", (295, 2500, 307, 2512))  # and a speck of dust
    page.paste("yellow", (1200, 400, 1800, 800))
    image = opened(fitted(saved(page, kind)))
    assert image.size == pytest.approx((672, 472), abs=24)
    assert image.getpixel((99, 99))[:3] == pytest.approx((255, 255, 0), abs=6)
    page.paste("yellow", (200, 400, 1800, 2600))
    assert opened(fitted(saved(page, kind))).height >= 750


@pytest.mark.parametrize(
    ("image", "box"),
    [
        (drawing('<circle cx="60" cy="40" r="25"/>', A4), "32 12 56 56"),
        (drawing('<circle cx="60" cy="40" r="25" stroke-width="4"/>', A4), "28 8 64 64"),
        (svg('<rect x="400" y="400" width="100" height="50"/>'), "394 394 112 62"),
        (drawing('<path d="m100,200 h50 v20 c-5,5 -10,30 -20,0 z l1 1"/>', A4), "97 197 56 56"),
        (drawing('<path d="M50 50a5 5 0 011.5.5h38.5"/>', A4), "37 37 56 26"),
        (
            drawing('<g transform="scale(.1)"><rect width="500" height="500"/></g>', A4),
            "-3 -3 56 56",
        ),
        (
            drawing('<polygon points="0,0 50,0 50,50"/>', 'width="10cm" height="10cm"'),
            "-3 -3 56 56",
        ),
    ],
    ids=range(7),
)
def test_an_svg_with_a_large_page_or_none_gets_one_that_fits_its_drawing(image, box):
    start = fitted(image).decode().partition(">")[0]
    assert (re.findall('viewBox="(.*?)"', start), "width" in start) == ([box], False)


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (
            drawing('<rect width="9" height="9"/><flowRoot><flowPara>A</flowPara></flowRoot>'),
            "has flowed",
        ),
        (drawing('<defs><rect id="a" width="9" height="9"/></defs>'), "draws nothing"),
        (drawing('<g style="display:none"><rect width="9" height="9"/></g>'), "draws nothing"),
        (svg("<text>A</text>"), "has no size or viewBox"),
        (drawing('<circle r="9"/><text>A</text>', A4), "seems to be a small drawing on a large"),
    ],
    ids=range(5),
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
        '<g transform="matrix(11 0 0 11 0 0)"><ellipse cx="10" cy="10" rx="9" ry="9"/></g>',
        '<rect width="9" height="9"/><rect transform="translate(190)" width="9" height="9"/>',
        '<rect width="9" height="9"/><rect transform="rotate(180 99 99)" width="9" height="9"/>',
        '<text y="99" font-size="99">A</text>',
        '<defs><rect id="a" width="200" height="200"/></defs><use href="#a"/>',
    ],
)
def test_a_drawing_that_fills_its_page_or_may_do_is_left_as_it_is(inside):
    assert A4.encode() in fitted(drawing(inside, A4))
