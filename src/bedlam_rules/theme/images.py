"""Tells what kind of image some bytes hold, and what is wrong with it. Nothing is decoded.

A *fault* means that the image cannot be used. A *doubt* means that it can, but may not look as its
designer expects.
"""

import re
import zlib
from collections.abc import Iterator

from bedlam_rules.base import bad_setup, quote

LARGEST_ART = 5 * 2**20
PNG, JPEG, WEBP, SVG = "image/png", "image/jpeg", "image/webp", "image/svg+xml"
IMAGE_SUFFIXES = {".png": PNG, ".jpg": JPEG, ".jpeg": JPEG, ".webp": WEBP, ".svg": SVG}
ANY_IMAGE = "PNG, JPEG, WebP or SVG"

_NAMES = {PNG: "a PNG", JPEG: "a JPEG", WEBP: "a WebP", SVG: "an SVG"}
_PNG_START = b"\x89PNG\r\n\x1a\n"
_STARTS = {PNG: re.escape(_PNG_START), JPEG: rb"\xff\xd8\xff", WEBP: rb"RIFF....WEBP"}
_OTHER_STARTS = {
    "a GIF image": rb"GIF8[79]a",
    "a HEIC photo": rb"....ftyp(hei[cx]|mif1)",
    "an AVIF image": rb"....ftypavi[fs]",
    "a TIFF image": rb"II\*\0|MM\0\*",
    "a BMP image": rb"BM....\0\0\0\0",
    "a Photoshop file": rb"8BPS",
    "a PDF or Illustrator file": rb"%PDF|%!PS",
    "a compressed file": rb"\x1f\x8b|PK\x03\x04",
    "a web page": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
}
_GIT_LFS_POINTER = b"version https://git-lfs"
_JPEG_PIXELS, _JPEG_END = 0xDA, b"\xff\xd9"


def image_type(name: str, data: object) -> str:
    """Give the media type of the piece of art called ``name``, or refuse it."""
    if not isinstance(data, bytes):
        raise bad_setup("art", f"the art {quote(name)} must be bytes, not {quote(data)}")
    if fault := image_fault(data):
        raise bad_setup("art", f"the art {quote(name)} {fault}")
    return _type_of(data)


def image_fault(data: bytes) -> str | None:
    """Say why an image cannot be used, in words that follow its name; ``None`` if it can."""
    if len(data) > LARGEST_ART:
        return "is larger than 5 MiB; scale it down"
    if not data:
        return "is empty; copy or export it again"
    media_type = _type_of(data)
    if media_type == SVG:
        from bedlam_rules.theme.svg_images import svg_fault  # XML is slow to import

        fault = svg_fault(data)
        return fault and (_other_kind_of_file(data) or fault)
    has_an_end = {
        PNG: b"IEND" in data,
        JPEG: _JPEG_END in data,
        WEBP: len(data) >= 8 + int.from_bytes(data[4:8], "little"),  # its header gives its size
    }
    return None if has_an_end[media_type] else _cut_short(media_type)


def image_doubts(data: bytes, suffix: str) -> Iterator[str]:
    """Yield the doubts about an image with no fault, whose file's name ends in ``suffix``."""
    media_type = _type_of(data)
    if IMAGE_SUFFIXES[suffix.lower()] != media_type:
        right = next(it for it, its_type in IMAGE_SUFFIXES.items() if its_type == media_type)
        yield f"is really {_NAMES[media_type]} image; rename it to end in {right}"
    if media_type == PNG and (damage := _png_damage(data)):
        yield damage
    if media_type == JPEG and _JPEG_END not in data[_start_of_jpeg_pixels(data) :]:
        yield _cut_short(JPEG)  # the end that image_fault saw was that of a thumbnail
    if media_type == SVG:
        from bedlam_rules.theme.svg_images import outside_links

        if links := outside_links(data):
            fix = "embed that file in the SVG, or export the picture as a PNG"
            yield f"links to the outside file {quote(links[0])}, which will not show; {fix}"


def _type_of(data: bytes) -> str:
    """An SVG has no fixed start, so it is what remains."""
    return next((it for it, start in _STARTS.items() if re.match(start, data, re.DOTALL)), SVG)


def _other_kind_of_file(data: bytes) -> str | None:
    if data.startswith(_GIT_LFS_POINTER):
        return "is a Git LFS pointer, not the image itself; run git lfs pull"
    for kind, start in _OTHER_STARTS.items():
        if re.match(start, data, re.DOTALL):
            return f"is really {kind}; export the picture as a {ANY_IMAGE} image"
    text = data.replace(b"\0", b"")  # of which UTF-16 is full
    if b"<svg" not in text and b"<?xml" not in text:
        return f"is not a {ANY_IMAGE} image; export it again"
    return None


def _cut_short(media_type: str) -> str:
    return f"is {_NAMES[media_type]} image that is cut short; copy or export it again"


def _png_damage(data: bytes) -> str | None:
    """Walk the chunks: each is a length, a name, that many bytes, and a checksum."""
    start = len(_PNG_START)
    while True:
        end = start + 8 + int.from_bytes(data[start : start + 4])
        chunk, checksum = data[start + 4 : end], data[end : end + 4]
        if len(checksum) < 4:
            return _cut_short(PNG)
        if zlib.crc32(chunk) != int.from_bytes(checksum):
            return "is a PNG image that is damaged; copy or export it again"
        if chunk == b"IEND":
            return None
        start = end + 4


def _start_of_jpeg_pixels(data: bytes) -> int:
    """Skip the segments before the pixels: each is 0xFF, a marker, a length and its contents."""
    start = 2
    while start + 1 < len(data) and data[start] == 0xFF and data[start + 1] != _JPEG_PIXELS:
        is_padding = data[start + 1] == 0xFF
        start += 1 if is_padding else 2 + int.from_bytes(data[start + 2 : start + 4])
    return start
