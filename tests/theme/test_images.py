import pytest

from bedlam_rules.theme import LARGEST_ART, image_doubts, image_fault, image_type
from bedlam_rules.theme.svg_images import outside_links
from tests.builders import refusal
from tests.theme.sample_images import WEBP, jpeg, png, png_chunk, svg

CUT = "image that is cut short; copy or export it again"
EXPORT = "export the picture as a PNG, JPEG, WebP or SVG image"


@pytest.mark.parametrize(
    ("data", "suffix", "media_type"),
    [
        (png(), ".png", "image/png"),
        (png() + b"a trailer", ".PNG", "image/png"),
        (png().ljust(LARGEST_ART), ".png", "image/png"),
        (jpeg(), ".jpg", "image/jpeg"),
        (jpeg(b"a thumbnail\xff\xd9") + b"a video", ".jpeg", "image/jpeg"),
        (jpeg().replace(b"\xff\xe0", b"\xff\xff\xe0"), ".jpg", "image/jpeg"),
        (WEBP, ".webp", "image/webp"),
        (svg(), ".svg", "image/svg+xml"),
        (b"\xef\xbb\xbf" + svg(), ".svg", "image/svg+xml"),
        (svg().decode().encode("utf-16"), ".svg", "image/svg+xml"),
    ],
    ids=range(10),
)
def test_a_whole_image_has_its_type_and_no_doubt(data, suffix, media_type):
    assert image_type("Ape", data) == media_type
    assert list(image_doubts(data, suffix)) == []


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "is empty; copy or export it again"),
        (png().ljust(LARGEST_ART + 1), "is larger than 5 MiB; scale it down"),
        (png()[:-12], f"is a PNG {CUT}"),
        (jpeg()[:-1], f"is a JPEG {CUT}"),
        (WEBP[:-1], f"is a WebP {CUT}"),
        (svg()[:-6], f"is an SVG {CUT}"),
        (b'<?xml version="1.0"?><!-- Made with', f"is an SVG {CUT}"),
        (svg()[:20], f"is an SVG {CUT}"),
        (svg("é")[:-7], f"is an SVG {CUT}"),
        (svg("<![CDATA[a]]>")[:-9], f"is an SVG {CUT}"),
        (svg().decode().encode("utf-16")[:-12], f"is an SVG {CUT}"),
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
        (b"\0\0\0\nftypheic", f"is really a HEIC photo; {EXPORT}"),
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
        (b"my svg", "is not a PNG, JPEG, WebP or SVG image; export it again"),
        (b"<notes/>", "is not a PNG, JPEG, WebP or SVG image; export it again"),
    ],
    ids=range(26),
)
def test_an_image_that_cannot_be_used_is_refused_with_the_real_cause(data, fault):
    assert image_fault(data) == fault
    assert refusal(image_type, "Ape", data) == ("bad_setup", f'the art "Ape" {fault}')


def test_art_is_bytes():
    assert refusal(image_type, "Ape", "ape.png") == (
        "bad_setup",
        'the art "Ape" must be bytes, not "ape.png"',
    )


@pytest.mark.parametrize(
    ("data", "suffix", "doubt"),
    [
        (jpeg(), ".png", "is really a JPEG image; rename it to end in .jpg"),
        (WEBP, ".jpg", "is really a WebP image; rename it to end in .webp"),
        (png()[:-1], ".png", f"is a PNG {CUT}"),
        (png()[:-12] + png_chunk(b"tEXt", b"IEND"), ".png", f"is a PNG {CUT}"),
        (
            png().replace(b"IDATx", b"IDATy"),
            ".png",
            "is a PNG image that is damaged; copy or export it again",
        ),
        (jpeg(b"a thumbnail\xff\xd9")[:-2], ".jpg", f"is a JPEG {CUT}"),
        (b"\xff\xd8\xff" + jpeg(b"\xff\xd9 and more")[2:12], ".jpg", f"is a JPEG {CUT}"),
    ],
    ids=range(7),
)
def test_an_image_that_may_still_show_gets_only_a_doubt(data, suffix, doubt):
    assert image_fault(data) is None
    assert list(image_doubts(data, suffix)) == [doubt]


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
    assert list(image_doubts(svg(inside), ".svg")) == [
        'links to the outside file "fur.png", which will not show; '
        "embed that file in the SVG, or export the picture as a PNG"
    ]


@pytest.mark.parametrize(
    "inside",
    [
        '<use href="#ear"/>',
        '<image href="DATA:image/png;base64,AAAA"/>',
        "<rect fill=\"url('#fur')\"/>",
        '<a href="credits.html"/>',
        "<text>url(fur.png)</text><style/>",
    ],
)
def test_an_svg_that_holds_all_it_draws_is_not_doubted(inside):
    assert list(image_doubts(svg(inside), ".svg")) == []


def test_an_end_mark_in_a_jpegs_long_metadata_does_not_hide_that_it_is_cut_short():
    def segment(contents):
        return b"\xff\xe1" + (len(contents) + 2).to_bytes(2) + contents

    metadata = segment(bytes(300)) + segment(b"\xff\xd9")
    for cut in (metadata, metadata + b"\xff", metadata + b"\xff\xda\0\2"):
        assert any(CUT in it for it in image_doubts(b"\xff\xd8" + cut, ".jpg"))
    whole = b"\xff\xd8" + metadata + b"\xff\xda\1\0pixels\xff\xd9"
    assert list(image_doubts(whole, ".jpg")) == []


def test_a_link_to_click_on_draws_nothing_even_with_no_namespace():
    assert outside_links(b'<svg><g><a href="page.html"><rect/></a></g></svg>') == []


def test_a_link_is_found_wherever_it_is_in_an_svg():
    assert outside_links(b'<svg><image href="ape.png"/><rect/></svg>') == ["ape.png"]
