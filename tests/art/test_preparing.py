"""Preparing art: what is kept, what goes, and what is refused."""

import base64
import re
import sys
from urllib.parse import quote

import pytest
from PIL import Image, ImageCms

from bedlam_rules import deal
from bedlam_rules.art import ANY_USE, LARGEST_ART, PICTURES, Frame, full_size, kept_part, prepare
from bedlam_rules.display import box, media_type, svg as draw_board
from benchmarks.photos import SECRETS, photo, scene
from tests.art.sample_images import WEBP, encoded, jpeg, opened, plain, png, png_chunk, saved, svg
from tests.builders import BEDLAM, refusal

CUT = "image that is cut short; copy or export it again"
DAMAGED = "image that is cut short or damaged; copy or export it again"
EXPORT = "export the picture as a PNG, JPEG, WebP, HEIC or SVG image"
FRAME = Frame(100, 100)
SCENE = scene("Ape", (320, 240))
SECRET = SECRETS[0]


def doubts(data):
    found = []
    prepare(data, FRAME, found.append)
    return found


def inner_images(text):
    return [base64.b64decode(it) for it in re.findall(r"base64,([\w+/=]+)", text)]


def is_near(colour, wanted, within=12):
    return max(abs(a - b) for a, b in zip(colour, wanted, strict=True)) <= within


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", [".jpg", ".webp", ".heic"])
@pytest.mark.parametrize("frame", [FRAME, Frame(999, 999)])
def test_a_photo_is_upright_and_has_no_metadata(suffix, orientation, frame):
    original = photo(SCENE, suffix, orientation)
    assert SECRET in original
    prepared = prepare(original, frame)
    image = opened(prepared)
    assert image.size == ((133, 100) if frame == FRAME else (320, 240))
    assert is_near(image.getpixel((5, 5)), (255, 0, 0))
    assert b"Secret" not in prepared
    assert (image.format, [name for name, _ in image.applist]) == ("JPEG", ["APP0"])
    assert prepare(prepared, frame) == prepared


@pytest.mark.parametrize(
    "data",
    [
        jpeg() + SECRET,  # as the video of a motion photo follows its image
        jpeg() + SECRET + b"\xff\xd9",
        jpeg()[:-2] + b"\xff\xfe\0\x0d" + SECRET + b"\xff\xd9",
        saved(SCENE, "JPEG", progressive=True, comment=SECRET),
        saved(SCENE, "JPEG", icc_profile=SECRET),
        saved(SCENE, "JPEG", exif=b"Exif\0\0" + SECRET),
        saved(SCENE, "MPO", save_all=True, append_images=[SCENE], comment=SECRET),
        png()[:-12] + png_chunk(b"tEXt", b"Author\0" + SECRET) + png()[-12:],
        png() + SECRET,
    ],
    ids=range(9),
)
def test_metadata_goes_wherever_it_is_in_the_file(data):
    assert SECRET in data
    assert SECRET not in prepare(data, Frame(999, 999))


@pytest.mark.parametrize(
    ("size", "frame", "prepared"),
    [
        ((400, 200), Frame(100, 100), (100, 50)),
        ((400, 200), Frame(50, 70, fills=True), (140, 70)),
        ((4000, 100), Frame(50, 70, fills=True), (200, 5)),
        ((40, 20), Frame(100, 100), (40, 20)),
    ],
)
def test_an_image_gets_the_pixels_that_its_frame_can_show(size, frame, prepared):
    data = prepare(plain("red", size), frame)
    assert (opened(data).size, prepare(data, frame)) == (prepared, data)


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_an_animation_is_its_first_frame(kind):
    first, *rest = (Image.new("RGB", (9, 9), colour) for colour in ("red", "lime", "blue"))
    data = saved(first, kind, save_all=True, append_images=rest, lossless=True)
    image = opened(prepare(data, FRAME))
    assert (image.n_frames, image.getpixel((4, 4))) == (1, (255, 0, 0))


def test_the_stand_in_for_an_animation_is_no_frame_of_it():
    stand_in, *frames = (Image.new("RGB", (9, 9), colour) for colour in ("red", "lime", "blue"))
    data = saved(stand_in, "PNG", save_all=True, append_images=frames, default_image=True)
    assert opened(prepare(data, FRAME)).getpixel((4, 4)) == (0, 255, 0)


@pytest.mark.parametrize(
    ("mode", "colour", "options", "seen"),
    [
        ("RGBA", (9, 8, 7, 255), {}, (9, 8, 7)),
        ("RGBA", (9, 8, 7, 128), {}, (9, 8, 7, 128)),
        ("LA", (9, 128), {}, (9, 9, 9, 128)),
        ("P", 0, {"transparency": 0}, (0, 0, 0, 0)),
        ("1", 1, {}, (255, 255, 255)),
        ("I;16", 128 * 256, {}, (128, 128, 128)),
    ],
)
def test_a_drawing_stays_exact_in_any_mode(mode, colour, options, seen):
    data = prepare(saved(Image.new(mode, (9, 9), colour), "PNG", **options), FRAME)
    assert (opened(data).getpixel((4, 4)), prepare(data, FRAME)) == (seen, data)


def test_a_photo_that_was_saved_as_a_png_becomes_a_jpeg():
    assert media_type(prepare(saved(SCENE, "PNG"), FRAME)) == "image/jpeg"


def test_colours_are_brought_into_srgb():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    data = saved(Image.new("RGBA", (9, 9), (255, 0, 0, 99)), "PNG", icc_profile=swapped)
    image = opened(prepare(data, FRAME))
    assert is_near(image.getpixel((4, 4)), (0, 0, 255, 99))
    assert image.info == {}
    for_print = saved(Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG")
    assert is_near(opened(prepare(for_print, FRAME)).getpixel((4, 4)), (255, 0, 0))


@pytest.mark.parametrize("side", [10_489, 60_000])
def test_an_image_of_too_many_pixels_is_refused_by_its_header(side):
    header = png_chunk(b"IHDR", side.to_bytes(4) * 2 + bytes([8, 2, 0, 0, 0]))
    data = png()[:8] + header + png()[33:]
    assert refusal(media_type, data)[1].endswith("more than 110 million pixels; scale it down")


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (png(), "image/png"),
        (jpeg(), "image/jpeg"),
        (WEBP, "image/webp"),
        (photo(SCENE, ".heic"), "image/heic"),
        (svg(), "image/svg+xml"),
        (b"\xef\xbb\xbf" + svg(), "image/svg+xml"),
        (svg().decode().encode("utf-16"), "image/svg+xml"),
    ],
    ids=range(7),
)
def test_a_whole_image_has_its_type_and_no_doubt(data, kind):
    assert (media_type(data), doubts(data)) == (kind, [])


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "is empty; copy or export it again"),
        (bytes(LARGEST_ART + 1), "is larger than 64 MiB; scale it down"),
        (png()[:40], f"is a PNG {DAMAGED}"),
        (png()[:8] + b"IEND", f"is a PNG {DAMAGED}"),
        (jpeg()[:-9], f"is a JPEG {DAMAGED}"),
        (WEBP[:-9], f"is a WebP {DAMAGED}"),
        (svg("<g/>")[:-6], f"is an SVG {CUT}"),
        (b'<?xml version="1.0"?><!-- Made with', f"is an SVG {CUT}"),
        (svg()[:20], f"is an SVG {CUT}"),
        (svg("é")[:-7], f"is an SVG {CUT}"),
        (svg("<![CDATA[a]]>")[:-9], f"is an SVG {CUT}"),
        (svg("<g/>").decode().encode("utf-16")[:-12], f"is an SVG {CUT}"),
        (
            svg("\n<g>"),
            "is an SVG image with a mistake in its XML (line 2: mismatched tag); "
            "mend it, or export it again",
        ),
        (
            b'<?xml version="1.0" encoding="shift_jis"?>' + svg(),
            "is an SVG image in an encoding that cannot be read; save it again as UTF-8",
        ),
        (
            b"<svg/>",
            'needs to start with <svg xmlns="http://www.w3.org/2000/svg"> to show as an SVG image',
        ),
        (b"GIF89a", f"is really a GIF image; {EXPORT}"),
        (b"\0\0\0\nftypheic", f"is a HEIC {DAMAGED}"),
        (b"\0\0\0 ftypavif", f"is really an AVIF image; {EXPORT}"),
        (b"II*\0", f"is really a TIFF image; {EXPORT}"),
        (b"BM1234\0\0\0\0", f"is really a BMP image; {EXPORT}"),
        (b"8BPS", f"is really a Photoshop file; {EXPORT}"),
        (b"%PDF-1.7", f"is really a PDF or Illustrator file; {EXPORT}"),
        (b"\x1f\x8b", f"is really a compressed file; {EXPORT}"),
        (b"\n<!DOCTYPE html><svg>", f"is really a web page; {EXPORT}"),
        (
            b"version https://git-lfs",
            "is a Git LFS pointer, not the image itself; run git lfs pull",
        ),
        (b"my svg", "is not a PNG, JPEG, WebP, HEIC or SVG image; export it again"),
        (b"<notes/>", "is not a PNG, JPEG, WebP, HEIC or SVG image; export it again"),
    ],
    ids=range(27),
)
def test_an_image_that_cannot_be_used_is_refused_with_the_real_cause(data, fault):
    assert refusal(media_type, data) == ("bad_setup", f'the art "data" {fault}')


def test_art_is_bytes():
    assert refusal(media_type, "ape.png")[1] == 'the art "data" must be bytes, not "ape.png"'


def test_a_damaged_image_that_a_browser_would_show_gets_only_a_doubt():
    bad_checksum = png(9)[:33] + png_chunk(b"tEXt", b"a\0b")[:-4] + bytes(4) + png(9)[33:]
    assert prepare(bad_checksum, FRAME) == png(9)
    assert doubts(bad_checksum) == [f"is a PNG {DAMAGED}"]
    cut_after_its_thumbnail = saved(SCENE, "JPEG", comment=b"\xff\xd9")[:-2000]
    assert doubts(cut_after_its_thumbnail) == [f"is a JPEG {DAMAGED}"]


def test_without_the_extra_only_plain_svg_works(monkeypatch):
    with_a_photo = svg(f'<image href="data:image/png;base64,{encoded(png(41))}"/>')
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert media_type(svg("<g/>")) == "image/svg+xml"
    for data in (plain("peru"), with_a_photo):
        assert refusal(media_type, data)[1].endswith("install the extra, bedlam-rules[art]")


@pytest.mark.parametrize(
    "inside",
    [
        '<image href=" fur.png "/>',
        '<g><image xlink:href="fur.png"/></g>',
        '<rect fill="url(fur.png)"/>',
        "<rect style=\"fill: url( 'fur.png' )\"/>",
        '<style>@import "fur.png";</style>',
        '<style>@font-face { src: url("fur.png") }</style>',
    ],
)
def test_an_svg_that_draws_on_another_file_is_doubted(inside):
    assert b"fur.png" not in prepare(svg(inside), FRAME)
    assert doubts(svg(inside)) == [
        'links to the outside file "fur.png", which will not show; '
        "embed that file in the SVG, or export the picture as a PNG"
    ]


@pytest.mark.parametrize(
    "inside",
    [
        '<use href="#ear"/>',
        f'<image href="DATA:image/png;base64,{encoded(png())}"/>',
        "<rect fill=\"url('#fur')\"/>",
        '<a href="credits.html"/>',
        "<text>url(fur.png)</text><style/>",
    ],
)
def test_an_svg_that_holds_all_it_draws_is_not_doubted(inside):
    assert doubts(svg(inside)) == []


IN_LINES = base64.encodebytes(photo(SCENE, ".jpg", 6)).decode()
EDITED = f"""<?xml version="1.0"?>
<!-- Made by SecretOwner -->
<?editor SecretOwner?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
     xmlns:ink="http://example.org/SecretEditor" ink:docname="/home/SecretOwner/ape.svg"
     viewBox="0 0 9 9" content="SecretSource" data-name="SecretLayer">
  <metadata>SecretOwner</metadata><desc>SecretNote</desc><ink:view>SecretView</ink:view>
  <style>/* SecretNote */ .fur {{ fill: url(#fur) }}</style>
  <image href="file:///home/SecretOwner/fur.png"/>
  <image width="9" height="9" ink:absref="/home/SecretOwner/ape.jpg"
         xlink:href="data:image/jpeg;base64,{IN_LINES}"/>
  <image href="data:image/svg+xml,{quote(svg("<desc>SecretNote</desc><circle/>"))}"/>
  <rect style="mask: url('data:image/png;base64,{encoded(png() + SECRET)}')"/>
  <text xml:space="preserve"><title>SecretTitle</title>An <tspan>old</tspan><desc/> ape</text>
  <foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Hello</p></foreignObject>
</svg>""".encode()


def test_an_svg_keeps_its_drawing_and_loses_its_editors_notes_and_its_photos_metadata():
    prepared = prepare(EDITED, FRAME)
    inside = inner_images(prepared.decode())
    assert b"Secret" not in b"".join([prepared, *inside])
    assert (opened(inside[0]).size, inside[1:]) == ((267, 200), [svg("<circle />"), png()])
    for kept in (
        b'viewBox="0 0 9 9"',
        b".fur { fill: url(#fur) }",
        b'<text xml:space="preserve">An <tspan>old</tspan> ape</text>',
        b'<p xmlns="http://www.w3.org/1999/xhtml">Hello</p>',
    ):
        assert kept in prepared
    assert prepare(prepared, FRAME) == prepared


def test_an_svg_that_is_nested_without_end_is_refused():
    assert "nested too deeply" in refusal(media_type, svg("<g>" * 5000 + "</g>" * 5000))[1]


def test_art_that_is_handed_straight_to_a_drawing_is_prepared_for_its_size():
    art = {"Clown": photo(scene("Clown", (1600, 1200)), ".jpg")}
    drawings = box(BEDLAM, art=art), draw_board(deal(BEDLAM, 2, seed=1), art=art)
    images = [image for drawing in drawings for image in inner_images(drawing)]
    assert [opened(image).width for image in images] == [1000, 176]  # to fill 750 and 132 square
    assert b"Secret" not in b"".join(images)


def test_a_font_inside_an_svg_is_kept_and_what_is_no_image_is_dropped():
    letters = encoded(b"wOF2 letters")
    font = f'url("data:font/woff2;base64,{letters}")'
    assert font.encode() in prepare(svg(f"<style>@font-face {{ src: {font} }}</style>"), FRAME)
    junk = svg('<image href="data:image/png;base64,A"/>')
    assert prepare(junk, FRAME) == svg("<image />")
    assert doubts(junk)[0].startswith("holds an image that will not show")


def test_what_was_erased_cannot_be_brought_back():
    erased = saved(Image.new("RGBA", (9, 9), (200, 100, 50, 0)), "PNG")
    assert opened(prepare(erased, FRAME)).getpixel((4, 4)) == (0, 0, 0, 0)


@pytest.mark.parametrize(("gamma", "seen"), [(45_455, 128), (100_000, 186)])
def test_the_gamma_of_a_png_is_applied(gamma, seen):
    data = png(128)[:33] + png_chunk(b"gAMA", gamma.to_bytes(4)) + png(128)[33:]
    assert prepare(data, FRAME) == png(seen)


def test_a_decoder_that_fails_in_its_own_way_gives_the_usual_message():
    no_palette = saved(Image.new("P", (9, 9)), "PNG").replace(b"PLTE", b"pLTE")
    assert refusal(media_type, no_palette)[1].endswith(DAMAGED)


def test_a_hidden_layer_goes_unless_something_draws_on_it():
    hidden = '<g style="display: none"><text>Secret</text></g><g display="none" id="Secret" />'
    used = '<g display="none"><path id="ear" /></g><use href="#ear" />'
    styled = '<style>[data-name] { fill: red }</style><path data-name="nose" />'
    assert prepare(svg(hidden + used + styled), FRAME) == svg(used + styled)


def test_a_photo_that_an_svg_crops_keeps_more_of_its_pixels():
    image = f'<image width="9" href="data:image/png;base64,{encoded(plain("red", (900, 900)))}"/>'
    for inside, width in ((image, 200), (f"<pattern>{image}</pattern>", 600)):
        [inner] = inner_images(prepare(svg(inside), FRAME).decode())
        assert opened(inner).width == width


def test_only_a_photo_is_cropped_to_fill_its_frame_unless_the_theme_says():
    on_paper = Image.new("RGB", (400, 400), "white")
    on_paper.paste(scene("Ape", (300, 300)), (50, 50))
    images = [
        photo(scene("Ape", (400, 400)), ".jpg"),
        photo(on_paper, ".jpg"),
        plain("red", (9, 9)),
    ]
    prepared = [prepare(it, ANY_USE.frame_for(PICTURES, "")) for it in images]
    assert [kept_part(BEDLAM, "Clown", it) for it in prepared] == [(50, 25), None, None]
    assert kept_part(BEDLAM.replace(crops={"Clown": "none"}), "Clown", prepared[0]) is None
    assert [full_size(it) for it in prepared] == [(400, 400), (400, 400), (9, 9)]
