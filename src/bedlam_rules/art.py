"""An edition's art: which card or part each key means, and preparing each image.

A key is a card's name for its picture, ``faces/`` and a card's name for its whole face, or one of
``parts/back``, ``parts/piece`` and ``parts/crown``.

All art goes through ``prepare`` before it is shown, written or sent. That leaves only what can be
seen: upright, in sRGB, and no larger than its use can show. Pillow and the XML parser are slow to
import, so they are loaded only when an image needs them.
"""

import binascii
import io
import re
import string
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from math import ceil, prod
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import attrs

from bedlam_rules.base import (
    MissingExtraError,
    bad_setup,
    fold,
    listed,
    looks,
    quote,
    require_extra,
    suggest,
)
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import by_card

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from PIL.Image import Image

Art: TypeAlias = Mapping[str, bytes]
OnDoubt: TypeAlias = Callable[[str], object]

PICTURES, FACES, PARTS = "", "faces/", "parts/"
"""The three kinds of art, each as the start of its keys."""

PART_NAMES = ("back", "piece", "crown")

LARGEST_ART, MOST_PIXELS = 64 * 2**20, 110_000_000
_PICTURE_SHARE, _PART_SHARE = 0.8, 0.27  # of a card's width, on paper
_KEPT_PARTS = {  # the middle is a little high, since that is where faces are
    "middle": (50, 25),
    "top": (50, 0),
    "bottom": (50, 100),
    "left": (0, 25),
    "right": (100, 25),
}
ANY_IMAGE = "PNG, JPEG, WebP, HEIC or SVG"


class Frame(NamedTuple):
    """The pixels that an image is shown in. It fits inside, or else ``fills`` it and is cropped.

    A photo fills any frame. ``inches`` is the frame's width on paper, or 0 if it is not printed.
    """

    width: int
    height: int
    fills: bool = False
    inches: float = 0


@attrs.frozen
class Use:
    """How large a whole card is in some use of the art, in pixels. The rest is in proportion."""

    width: float
    height: float
    inches: float = 0  # the card's width, if it is printed

    def frame_for(self, kind: str, name: str) -> Frame:
        if kind == FACES or (kind, name) == (PARTS, "back"):
            return Frame(ceil(self.width), ceil(self.height), fills=True, inches=self.inches)
        side = ceil(min(self.width, self.height))
        return Frame(
            side, side, inches=self.inches * (_PART_SHARE if kind == PARTS else _PICTURE_SHARE)
        )


ANY_USE = Use(3000, 4200)  # a poker card at 1200 dpi, which is the most that we draw
ON_PAPER = Use(750, 1050, inches=2.5)  # the same at 300 dpi
ON_A_PHONE = Use(360, 504)  # a card in the hand, at three pixels to the point
AS_A_THUMBNAIL = Use(132, 185)  # a square of the board, likewise


@attrs.frozen
class SortedArt:
    """Prepared images by what they are for. Cards are spelt as the theme spells them."""

    pictures: dict[str, bytes]
    faces: dict[str, bytes]
    parts: dict[str, bytes]

    def by_kind(self) -> dict[str, dict[str, bytes]]:
        return {PICTURES: self.pictures, FACES: self.faces, PARTS: self.parts}


def sort_art(theme: Theme, art: Art | None, use: Use) -> SortedArt:
    """Prepare a caller's art, and tell the pictures, the whole faces and the parts apart."""
    if not isinstance(art, Mapping | None):
        raise bad_setup("art", f"art must map the names of cards to bytes, not {quote(art)}")
    found = SortedArt({}, {}, {})
    for key, data in (art or {}).items():
        kind, name = _meaning_of(theme, key)
        if name in found.by_kind()[kind]:
            raise bad_setup("art", f"{quote(kind + name)} has two pieces of art; remove one")
        found.by_kind()[kind][name] = _prepare_argument(key, data, use.frame_for(kind, name))
    return found


def media_type(data: bytes) -> str:
    """Give the media type of a piece of art, such as ``"image/png"``, to serve it with.

    It is judged by the bytes. What is not an image that can be used as art raises ``RuleError``.
    """
    _prepare_argument("data", data, AS_A_THUMBNAIL.frame_for(PICTURES, ""))
    return type_of(data).media_type


def kept_part(theme: Theme, card: str, prepared: bytes) -> tuple[int, int] | None:
    """Give the part of a picture to keep, in percent across and down, or ``None`` for all."""
    usual = "middle" if is_photo(prepared) else "none"
    return _KEPT_PARTS.get(by_card(theme, "crops").get(card, usual))


def data_url(prepared: bytes) -> str:
    """Give a URL that holds the whole image. Shown from one, an SVG runs and fetches nothing."""
    encoded = binascii.b2a_base64(prepared, newline=False).decode()
    return f"data:{type_of(prepared).media_type};base64,{encoded}"


def names_for(theme: Theme, kind: str) -> tuple[str, ...]:
    """The names that one kind of art can have."""
    return PART_NAMES if kind == PARTS else theme.cards


def names_fitting(written: str, names: Iterable[str]) -> list[str]:
    """Give the name that was written, in any capitals, or else all that differ in punctuation."""
    names = tuple(names)
    exact = [name for name in names if fold(name) == fold(written)]
    return exact or [name for name in names if _bare(name) == _bare(written)]


def _bare(name: str) -> str:
    return "".join(
        char
        for char in looks(name)
        if char not in string.punctuation and unicodedata.category(char)[0] not in "PZ"
    )


def _meaning_of(theme: Theme, key: object) -> tuple[str, str]:
    if not isinstance(key, str):
        raise bad_setup("art", f"the art {quote(key)} matches no card; {suggest(key, theme.cards)}")
    kind = PICTURES
    if fold(key) not in map(fold, theme.cards):  # a card may be called "parts/back"
        kind = next((start for start in (FACES, PARTS) if key.lower().startswith(start)), PICTURES)
    written, names = key[len(kind) :], names_for(theme, kind)
    fitting = names_fitting(written, names)
    if not fitting:
        what = "part" if kind == PARTS else "card"
        fix = suggest(written, names)
        if kind != PARTS and fold(written) in PART_NAMES:
            fix = f"did you mean {quote(PARTS + fold(written))}?"
        raise bad_setup("art", f"the art {quote(key)} matches no {what}; {fix}")
    if len(fitting) > 1:
        cards = listed(map(quote, fitting))
        raise bad_setup("art", f"the art {quote(key)} fits {cards}; spell it as one of them")
    return kind, fitting[0]


def _prepare_argument(key: str, data: object, frame: Frame) -> bytes:
    if not isinstance(data, bytes):
        raise bad_setup("art", f"the art {quote(key)} must be bytes, not {quote(data)}")
    try:
        return _prepare_once(data, frame)
    except BadImageError as error:
        raise bad_setup("art", f"the art {quote(key)} {error}") from None


@lru_cache(maxsize=64)  # a program may draw the board with the same art after every step
def _prepare_once(data: bytes, frame: Frame) -> bytes:
    return prepare(data, frame)


# Preparing any image


class BadImageError(Exception):
    """An image cannot be used. The message says why, in words that follow its name."""


class ImageType(NamedTuple):
    """A type of image file, and the pattern of its first bytes."""

    name: str
    media_type: str
    suffixes: tuple[str, ...]
    start: bytes


JPEG = ImageType("a JPEG", "image/jpeg", (".jpg", ".jpeg"), rb"\xff\xd8\xff")
PNG = ImageType("a PNG", "image/png", (".png",), rb"\x89PNG\r\n\x1a\n")
WEBP = ImageType("a WebP", "image/webp", (".webp",), rb"RIFF....WEBP")
HEIC = ImageType("a HEIC", "image/heic", (".heic", ".heif"), rb"....ftyp(he[iv][cxms]|m[is]f1)")
SVG = ImageType("an SVG", "image/svg+xml", (".svg",), rb"")  # it is whatever remains
_TYPES = (JPEG, PNG, WEBP, HEIC, SVG)
TYPE_BY_SUFFIX = {suffix: kind for kind in _TYPES for suffix in kind.suffixes}

_OTHER_STARTS = {
    "a GIF image": rb"GIF8[79]a",
    "an AVIF image": rb"....ftypavi[fs]",
    "a TIFF image": rb"II\*\0|MM\0\*",
    "a BMP image": rb"BM....\0\0\0\0",
    "a Photoshop file": rb"8BPS",
    "a PDF or Illustrator file": rb"%PDF|%!PS",
    "a compressed file": rb"\x1f\x8b|PK\x03\x04",
    "a web page": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
}


def type_of(data: bytes) -> ImageType:
    """Tell an image's type by its first bytes, which needs no extra."""
    return next(kind for kind in _TYPES if re.match(kind.start, data, re.DOTALL))


def prepare(data: bytes, frame: Frame, on_doubt: OnDoubt = lambda _doubt: None) -> bytes:
    """Give an image with no metadata and no more pixels than its frame, as a JPEG, PNG or SVG.

    Preparing it again changes nothing. ``on_doubt`` is told of whatever will not show.
    """
    if len(data) > LARGEST_ART:
        raise BadImageError(f"is larger than {LARGEST_ART >> 20} MiB; scale it down")
    if not data:
        raise BadImageError("is empty; copy or export it again")
    try:
        if type_of(data) is SVG:
            return _prepare_svg(data, frame, on_doubt)
        return _prepare_pixels(data, frame, on_doubt)
    except MissingExtraError as error:
        raise BadImageError(str(error)) from None
    except RecursionError:
        raise BadImageError("is nested too deeply; ungroup it, or export it as a PNG") from None


# Photos, and other images that are made of pixels

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")  # the last two are met only inside an SVG
_JPEG_QUALITY = 90
_SRGB_GAMMA = 1 / 2.2
_ORIENTATION = 0x0112  # its tag in EXIF
_SIDEWAYS = (5, 6, 7, 8)
_MOST_OVERFLOW = 4  # times its frame, for an image of quite another shape that must fill it
_SAMPLE = 64  # pixels a side, by which a drawing is told from a photo
PAPER_WHITE = 215  # of 255. Nine tenths of the edge of a drawing on paper are lighter than this
_OUR_JPEG_START, _JPEG_END = b"\xff\xd8\xff\xe0\0\x10JFIF", b"\xff\xd9"
_JPEG_MARKERS = rb"\xff[\xd8\xd9\xe0-\xfe]"  # the start, the end, and all that may hold metadata


def _prepare_pixels(data: bytes, frame: Frame, on_doubt: OnDoubt) -> bytes:
    require_extra("art", "can be read only with", "Pillow", "pillow-heif")
    kind = type_of(data)
    damaged = f"is {kind.name} image that is cut short or damaged; copy or export it again"
    decoded = _try_to_decode(data, frame)
    if decoded is None and (b"IEND" if kind is PNG else _JPEG_END) in data:
        # It has an end, so a browser would show what it could of it.
        decoded = _try_to_decode(data, frame, is_lenient=True)
        if decoded:
            on_doubt(damaged)
    if decoded is None:
        raise BadImageError(damaged)
    image, full_size = decoded
    if image.size == full_size and _is_bare_jpeg(data):
        return data  # compressing it again would change it
    file = io.BytesIO()
    if image.mode.endswith("A") or (kind not in (JPEG, HEIC) and _is_drawing(image)):
        image.save(file, "PNG")
    else:
        image.save(file, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
    return file.getvalue()


def _try_to_decode(
    data: bytes, frame: Frame, *, is_lenient: bool = False
) -> tuple["Image", tuple[int, int]] | None:
    """Give an image's bare pixels and its full size, or ``None`` if it is damaged."""
    from PIL import Image, ImageFile

    too_large = BadImageError(f"has more than {MOST_PIXELS // 10**6} million pixels; scale it down")
    usual, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, is_lenient
    try:
        # Pillow warns of odd metadata, which is dropped, and of a size that we allow.
        with warnings.catch_warnings(action="ignore"), _open(data) as original:
            if prod(full_size := original.size) > MOST_PIXELS:
                raise too_large
            return _decode(original, frame), full_size
    except Image.DecompressionBombError:
        raise too_large from None
    except (BadImageError, MemoryError):
        raise
    except Exception:  # a decoder that is fed a damaged file may fail in any way
        return None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = usual


def _open(data: bytes) -> "Image":
    """Read an image's header alone."""
    from PIL import Image

    if type_of(data) is HEIC:
        from pillow_heif import HeifImageFile

        return HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def _decode(original: "Image", frame: Frame) -> "Image":
    """Give the bare pixels of the first frame, as they should be seen."""
    from PIL import Image, ImageOps

    if original.info.get("default_image"):  # an animated PNG's stand-in, which is no frame of it
        original.seek(1)
    orientation = original.getexif().get(_ORIENTATION)
    width, height = original.size
    across, down = (height, width) if orientation in _SIDEWAYS else (width, height)
    scales = frame.width / across, frame.height / down
    may_fill = frame.fills or original.format != "PNG"  # in case it turns out to be a photo
    scale = min(1, max(scales), min(scales) * (_MOST_OVERFLOW if may_fill else 1))
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    if original.format != "HEIF":  # whose draft would be its thumbnail
        original.draft(None, size)  # a JPEG decodes far quicker at a half or a quarter of its size

    image = _in_eight_bits(original).resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    image = _in_srgb(image, original.info)
    bare = Image.frombytes(image.mode, size, image.tobytes())
    if orientation in range(2, 9):
        bare.getexif()[_ORIENTATION] = orientation
        ImageOps.exif_transpose(bare, in_place=True)
    return bare


def _in_eight_bits(image: "Image") -> "Image":
    if image.mode.startswith("I"):  # 16 bits of grey, which converting alone would turn white
        return image.convert("I").point(lambda value: value / 256).convert("L")
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("L", "LA") else "RGBA"
    else:
        mode = image.mode if image.mode in ("L", "CMYK") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: "Image", metadata: Mapping[Any, Any]) -> "Image":
    """Give RGB, or RGBA if anything is see-through. A browser, too, ignores a bad profile."""
    from PIL import ImageCms

    alpha = image.getchannel("A") if image.mode.endswith("A") else None
    image = image.convert(image.mode.removesuffix("A"))
    if profile := metadata.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            own = io.BytesIO(profile)
            image = ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    elif (gamma := metadata.get("gamma")) and "srgb" not in metadata:
        image = image.point(lambda value: round(255 * (value / 255) ** (_SRGB_GAMMA / gamma)))
    image = image.convert("RGB")
    if alpha and alpha.getextrema() != (255, 255):
        # An erased background would otherwise still be there, for anyone who drops the alpha.
        image.paste(0, mask=alpha.point(lambda opacity: 0 if opacity else 255))
        image.putalpha(alpha)
    return image


def _is_drawing(image: "Image") -> bool:
    """A drawing has areas of flat colour, which PNG keeps sharp and small. A photo has none."""
    from PIL import Image

    sample = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST)
    return sample.getcolors(_SAMPLE**2 // 4) is not None


def _edge_is_paper(sample: "Image", inset: int) -> bool:
    pixels, ends = sample.tobytes(), (inset, _SAMPLE - 1 - inset)
    rows = [pixels[row * _SAMPLE : (row + 1) * _SAMPLE] for row in ends]
    columns = [pixels[column::_SAMPLE] for column in ends]
    shades = sorted(b"".join(line[inset : _SAMPLE - inset] for line in rows + columns))
    return shades[len(shades) // 10] >= PAPER_WHITE


@lru_cache(maxsize=64)
def is_photo(prepared: bytes) -> bool:
    """Tell whether an image may be cropped to fill its frame. A drawing on plain paper may not."""
    if type_of(prepared) is not JPEG:
        return False
    sample = _open(prepared).convert("L").resize((_SAMPLE, _SAMPLE))
    return not any(_edge_is_paper(sample, inset) for inset in (0, 3))  # a scan's very edge is dark


def full_size(data: bytes) -> tuple[int, int]:
    """Give the size of an image that is made of pixels, as it is stored."""
    with warnings.catch_warnings(action="ignore"):
        return _open(data).size


def _is_bare_jpeg(data: bytes) -> bool:
    is_whole = data.startswith(_OUR_JPEG_START) and data.endswith(_JPEG_END)
    return is_whole and re.findall(_JPEG_MARKERS, data[len(_OUR_JPEG_START) :]) == [_JPEG_END]


# SVG, which is parsed as XML. That fetches nothing and runs nothing, and drops the comments.

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWN = (_SVG, "http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML")
_UNDRAWN_ELEMENTS = {"metadata", "title", "desc", "script", "color-profile"}
_NOTE_ATTRIBUTE = r"content|data-.*|aria-.*|title|alt|srcset|on[a-z]+"  # draw.io fills in content
_XML = "{http://www.w3.org/XML/1998/namespace}"
_KEPT_PREFIXES = {
    f"{{{_XLINK}}}href": "xlink:href",
    f"{_XML}space": "xml:space",
    f"{_XML}lang": "xml:lang",
}
_LINK_IN_STYLE = r"""(?i)(?:url\(\s*+|@import\s*+(?=["']))("[^"]*+"|'[^']*+'|[^)]*+)\s*+\)?"""
_COMMENT_IN_STYLE = r"(?s)/\*.*?(?:\*/|\Z)"


def _prepare_svg(data: bytes, frame: Frame, on_doubt: OnDoubt) -> bytes:
    from xml.etree import ElementTree

    root = _parse_svg(data)
    source = ElementTree.tostring(root, encoding="unicode")
    _SvgCleaner(frame, on_doubt, source).clean(root, parent_namespace="")
    root.set("xmlns:xlink", _XLINK)
    return ElementTree.tostring(root, encoding="unicode").encode()


def _parse_svg(data: bytes) -> "Element":
    from xml.etree import ElementTree
    from xml.parsers.expat import errors

    for kind, start in _OTHER_STARTS.items():
        if re.match(start, data, re.DOTALL):
            raise BadImageError(f"is really {kind}; export the picture as a {ANY_IMAGE} image")
    if data.startswith(b"version https://git-lfs"):
        raise BadImageError("is a Git LFS pointer, not the image itself; run git lfs pull")
    if not re.search(rb"<\0?(s\0?v\0?g|\?\0?x\0?m\0?l)|:svg", data):  # UTF-16 has those zeros
        raise BadImageError(f"is not a {ANY_IMAGE} image; export it again")
    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        cause = errors.messages[error.code]
        if cause.startswith(("no element found", "unclosed", "partial character")):
            fault = "that is cut short; copy or export it again"
        else:
            where = f"line {error.position[0]}: {cause}"
            fault = f"with a mistake in its XML ({where}); mend it, or export it again"
        raise BadImageError(f"is an SVG image {fault}") from None
    except (LookupError, ValueError):
        fault = "is an SVG image in an encoding that cannot be read; save it again as UTF-8"
        raise BadImageError(fault) from None
    if root.tag != f"{{{_SVG}}}svg":
        raise BadImageError(f'needs to start with <svg xmlns="{_SVG}"> to show as an SVG image')
    return root


@attrs.frozen
class _SvgCleaner:
    """Keeps what a browser draws. An editor's notes and paths go, and photos are prepared."""

    frame: Frame
    on_doubt: OnDoubt
    source: str  # the whole drawing, in which to look for what refers to a part

    def clean(self, element: "Element", parent_namespace: str) -> None:
        namespace, element.tag = _split_tag(element.tag)
        kept = {}
        if namespace != parent_namespace:
            kept["xmlns"] = namespace
        for name, value in element.attrib.items():
            name = _KEPT_PREFIXES.get(name, name)
            if name in ("href", "xlink:href", "src"):
                if element.tag != "a" and (link := self._link(value.strip(), element)):
                    kept[name] = link  # a link to click on draws nothing
            elif not name.startswith("{") and not self._is_note(name):
                kept[name] = self._style(value)
        element.attrib = kept
        if element.tag == "style":
            element.text = self._style(element.text or "")
        self._clean_children(element, namespace)

    def _clean_children(self, element: "Element", namespace: str) -> None:
        kept: list[Element] = []
        for child in element:
            its_namespace, tag = _split_tag(child.tag)
            if (
                its_namespace in _DRAWN
                and tag not in _UNDRAWN_ELEMENTS
                and not self._is_hidden(child)
            ):
                self.clean(child, namespace)
                kept.append(child)
            elif kept:  # the words after it are its parent's
                kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
            else:
                element.text = (element.text or "") + (child.tail or "")
        element[:] = kept

    def _is_note(self, attribute: str) -> bool:
        is_in_a_selector = f"[{attribute}" in self.source
        return bool(re.fullmatch(_NOTE_ATTRIBUTE, attribute)) and not is_in_a_selector

    def _is_hidden(self, element: "Element") -> bool:
        """Tell whether this is a layer that is switched off, and that nothing else draws on."""
        in_style = re.search(r"display\s*:\s*(\w+)", element.get("style", ""))
        if (in_style[1] if in_style else element.get("display")) != "none":
            return False
        return not any(
            _split_tag(part.tag)[1] in ("style", "set", "animate")
            or (part.get("id") and f"#{part.get('id')}" in self.source)
            for part in element.iter()
        )

    def _style(self, style: str) -> str:
        def replace(match: re.Match[str]) -> str:
            link = self._link(match[1].strip("\"' "), None)
            if link.startswith("#"):
                return match[0]
            return f'url("{link}")' if link else "none"

        return re.sub(_LINK_IN_STYLE, replace, re.sub(_COMMENT_IN_STYLE, "", style))

    def _link(self, link: str, element: "Element | None") -> str:
        """Give a link as it may be passed on, or "" if it leads outside or holds nothing to see."""
        if not link or link.startswith("#"):
            return link
        if not link.lower().startswith("data:"):
            fix = "embed that file in the SVG, or export the picture as a PNG"
            self.on_doubt(f"links to the outside file {quote(link)}, which will not show; {fix}")
            return ""
        from urllib.parse import unquote_to_bytes

        header, _, body = link.partition(",")
        data = unquote_to_bytes(body)
        with suppress(binascii.Error):
            data = binascii.a2b_base64(data + b"==") if "base64" in header.lower() else data
        if data.startswith((b"wOFF", b"wOF2", b"OTTO", b"\0\1\0\0", b"true")):  # a font
            return link
        try:
            return data_url(self._inner_image(data, element))
        except BadImageError as error:
            self.on_doubt(f"holds an image that will not show, since it {error}")
            return ""

    def _inner_image(self, data: bytes, element: "Element | None") -> bytes:
        if type_of(data) is SVG and not data.startswith((b"GIF8", b"BM")):
            return _prepare_svg(data, self.frame, self.on_doubt)
        # A drawing may show only a part of its photo, so the photo keeps some pixels to spare.
        spare = 6 if re.search(r"[<:](clipPath|mask|pattern)\b", self.source) else 2
        frame = Frame(spare * self.frame.width, spare * self.frame.height, fills=True)
        if element is None or {"width", "height"}.isdisjoint(element.attrib):
            frame = Frame(MOST_PIXELS, MOST_PIXELS)  # its size on the page is that of its pixels
        return _prepare_pixels(data, frame, self.on_doubt)


def _split_tag(tag: str) -> tuple[str, str]:
    namespace, _, name = tag.rpartition("}")
    return namespace.removeprefix("{"), name
