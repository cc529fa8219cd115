"""Makes a small drawing fill its place, and finds why an image will not look as it was meant."""

import io
import re
from collections.abc import Iterator
from itertools import product
from math import ceil, cos, dist, radians, sin
from typing import TYPE_CHECKING, NamedTuple

from bedlam_rules.art import (
    ANY_USE,
    PAPER_WHITE,
    PICTURES,
    SVG,
    Frame,
    OnDoubt,
    full_size,
    is_photo,
    prepare,
    type_of,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from PIL.Image import Image


_LEAST_DPI, _GOOD_DPI = 150, 300
_LEAST_SHARE = 0.6  # of its page's width or height; a drawing that covers less is trimmed
_MARGIN = 0.06  # of its size, that is left round a drawing that is trimmed
_SCANNERS_EDGE = 0.04  # of a page, which may be dark without being a part of the drawing
_SIDE_TO_SEARCH = 200  # pixels, at which a speck of dust covers at most 4
_A_SPECK = 255 * 4.5 / 49  # the mean ink in the 49 pixels round it; a line through them has 7
_FAINTEST_INK = 20  # of 255, darker than the paper
_NOTICEABLE_CROP, _HEAVY_CROP = 0.02, 0.35  # of a whole face, and of a photo


def fit(original: bytes, frame: Frame, on_doubt: OnDoubt, *, crop: str | None = None) -> bytes:
    """Prepare a designer's image, without wide margins. ``crop`` is the one that they chose.

    ``on_doubt`` is told each doubt, in words that follow the image's name.
    """
    prepared = prepare(original, frame, on_doubt)
    if type_of(prepared) is SVG:
        return prepared if crop else _fit_svg(prepared, frame, on_doubt)
    width, height = full_size(prepared)
    enlargement = max(full_size(original)) / max(width, height)
    width, height = round(width * enlargement), round(height * enlargement)
    fills = frame.fills or is_photo(prepared)
    if not fills and not crop and _drawn_part(prepared):
        trimmed = _trimmed(prepare(original, ANY_USE.frame_for(PICTURES, "")))
        (width, height), prepared = full_size(trimmed), prepare(trimmed, frame)
    if frame.inches:
        _check_sharpness(width, height, frame._replace(fills=fills), on_doubt)
        sides_not_cropped = ("top", "bottom") if width > height else ("left", "right")
        if fills and crop in (None, *sides_not_cropped):
            _check_shape(width / height, frame, on_doubt)
    return prepared


def _check_sharpness(width: int, height: int, frame: Frame, on_doubt: OnDoubt) -> None:
    across, down = frame.inches, frame.inches * frame.height / frame.width
    dpi = (min if frame.fills else max)(width / across, height / down)
    if dpi < _LEAST_DPI:
        good = f"{round(across * _GOOD_DPI)} by {round(down * _GOOD_DPI)}"
        on_doubt(
            f"shows {width} by {height} pixels, so it prints blurred, at {dpi:.0f} dpi; "
            f"{good} pixels would be sharp"
        )


def _check_shape(aspect: float, frame: Frame, on_doubt: OnDoubt) -> None:
    stretch = aspect * frame.height / frame.width
    lost = 1 - min(stretch, 1 / stretch)
    if frame.fills and lost > _NOTICEABLE_CROP:
        across = frame.inches * _GOOD_DPI
        size = f"{round(across)} by {round(across * frame.height / frame.width)}"
        fix = f"make it {size} pixels, with no bleed"
        on_doubt(f"is not the shape of the card, so {lost:.0%} of it is cropped; {fix}")
    elif lost > _HEAVY_CROP:
        ends = '"left", "right"' if stretch > 1 else '"top", "bottom"'
        fix = f'under [crops], give its card "middle", {ends} or "none"'
        on_doubt(f"is a long photo, so {lost:.0%} of it is cropped; {fix}")


def _drawn_part(prepared: bytes) -> tuple[int, int, int, int] | None:
    """Give the box round a drawing on a clear or white page, if the rest is worth trimming off."""
    from PIL import Image

    image = Image.open(io.BytesIO(prepared))
    box = image.getchannel("A").getbbox() if image.mode == "RGBA" else _ink_on_paper(image)
    if box is None:
        return None
    left, top, right, bottom = box
    if (size := max(right - left, bottom - top)) >= _LEAST_SHARE * max(image.size):
        return None
    margin = ceil(_MARGIN * size)
    left, top = max(left - margin, 0), max(top - margin, 0)
    return left, top, min(right + margin, image.width), min(bottom + margin, image.height)


def _ink_on_paper(image: "Image") -> tuple[int, ...] | None:
    from PIL import ImageChops, ImageFilter, ImageStat

    shrink = ceil(max(image.size) / _SIDE_TO_SEARCH)
    red, green, blue = image.convert("RGB").reduce(shrink).split()
    shade = ImageChops.darker(red, ImageChops.darker(green, blue))  # so that yellow is dark
    paper, edge = ImageStat.Stat(shade).median[0], round(min(shade.size) * _SCANNERS_EDGE)
    inside = shade.crop((edge, edge, shade.width - edge, shade.height - edge))
    ink = inside.point(lambda value: 255 * (value < paper - _FAINTEST_INK))
    is_no_speck = ink.filter(ImageFilter.BoxBlur(3)).point(lambda near: 255 * (near > _A_SPECK))
    box = ImageChops.darker(ink, is_no_speck).getbbox()
    return tuple((at + edge) * shrink for at in box) if box and paper > PAPER_WHITE else None


def _trimmed(prepared: bytes) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.open(io.BytesIO(prepared)).crop(_drawn_part(prepared)).save(file, "PNG")
    return file.getvalue()


def _fit_svg(prepared: bytes, frame: Frame, on_doubt: OnDoubt) -> bytes:
    from xml.etree import ElementTree

    root = ElementTree.fromstring(prepared)
    if any(_tag(element) == "flowRoot" for element in root.iter()):
        on_doubt(
            "has flowed text (flowRoot), which will not show; in Inkscape: Text, Convert to Text"
        )
    points = list(_points(root, _Transform()))
    if not points:
        on_doubt("draws nothing, since it has no shapes outside its defs and hidden layers")
        return prepared
    page = _numbers(root.get("viewBox"))[2:] or [_length(root.get(key)) for key in _SIZE]
    has_page = len(page) == 2 and min(page) > 0
    known = [point for point in points if point]
    (left, right), (top, bottom) = [
        (min(it), max(it)) for it in zip(*known or [(0, 0)], strict=True)
    ]
    size = max(right - left, bottom - top)
    is_small = has_page and 0 < size < _LEAST_SHARE * max(page) and not frame.fills
    if (is_small or not has_page) and size and known == points and b"transform:" not in prepared:
        strokes = re.findall(rf"""stroke-width(?:="|:)\s*({_NUMBER})""", prepared.decode())
        margin = (
            0 if frame.fills else _MARGIN * size + min(max(map(float, strokes), default=0), size)
        )
        box = (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
        root.attrib = {key: value for key, value in root.items() if key not in _SIZE}
        root.set("viewBox", " ".join(f"{number:g}" for number in box))
        return prepare(ElementTree.tostring(root), frame)
    if not has_page:
        fix = 'save it again with a page size, or add viewBox="0 0 WIDTH HEIGHT" to its <svg>'
        on_doubt(f"has no size or viewBox, so it will be cropped to its corner; {fix}")
    elif is_small and root.get("width", "").endswith(("mm", "cm", "in", "pt")):
        fix = "crop it to the drawing (in Inkscape: Edit, Resize Page to Selection)"
        on_doubt(f"seems to be a small drawing on a large page, so it will look tiny; {fix}")
    elif frame.fills and frame.inches:
        _check_shape(page[0] / page[1], frame, on_doubt)
    return prepared


# How far a drawing reaches. A curve counts as far as its control points, which is near enough.

_SIZE = ("width", "height")
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_NUMBER = r"[-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:[eE][-+]?\d{1,2})?"
_NEXT = rf"[\s,]*+((?>{_NUMBER}))"
_ARC = rf"{_NEXT}{_NEXT}[\s,]*+(?>{_NUMBER})[\s,]*+[01][\s,]*+[01]{_NEXT}{_NEXT}"
_GROUPS = ("g", "a", "switch")
_UNSEEN = ("linearGradient", "radialGradient", "filter", "mask", "pattern")
_OF_UNKNOWN_SIZE = ("use", "text", "svg", "foreignObject")
_NUMBERS_IN_A_STEP = {"m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "s": 4, "q": 4, "c": 6, "a": 7}


class _Transform(NamedTuple):
    """The six numbers of SVG's ``matrix``."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def apply(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def after(self, inner: "_Transform") -> "_Transform":
        turn = self._replace(e=0, f=0).apply
        return _Transform(*turn(*inner[:2]), *turn(*inner[2:4]), *self.apply(*inner[4:]))


def _points(group: "Element", outer: _Transform) -> Iterator[tuple[float, float] | None]:
    """Yield points that span what is drawn, and ``None`` for what only a browser can measure."""
    for element in group:
        transform = outer
        for name, numbers in re.findall(r"(\w{1,9})\s*\(([^()]*)", element.get("transform", "")):
            transform = transform.after(_transform(name, _numbers(numbers)))
        if "skew" in element.get("transform", ""):
            yield None
        elif _tag(element) in _GROUPS:
            yield from _points(element, transform)
        elif _tag(element) in _UNSEEN:
            continue
        elif _tag(element) in _OF_UNKNOWN_SIZE or not _has_plain_lengths(element):
            yield None
        else:
            yield from (transform.apply(x, y) for x, y in _corners(element))


def _transform(name: str, numbers: list[float]) -> _Transform:
    match name, numbers:
        case "matrix", _:
            return _Transform(*numbers[:6])
        case "translate", [x, *down]:
            return _Transform(e=x, f=sum(down))
        case "scale", [x, *_]:
            return _Transform(a=x, d=numbers[-1])
        case "rotate", [degrees, *centre]:
            angle, (x, y, *_) = radians(degrees), [*centre, 0, 0]
            turn = _Transform(cos(angle), sin(angle), -sin(angle), cos(angle), x, y)
            return turn.after(_Transform(e=-x, f=-y))
    return _Transform()


def _corners(shape: "Element") -> list[tuple[float, float]]:
    def get(*names: str) -> float:
        return sum(_length(shape.get(name)) for name in names)

    match _tag(shape):
        case "rect" | "image":
            return list(product((get("x"), get("x", "width")), (get("y"), get("y", "height"))))
        case "circle" | "ellipse":
            x, y, across, down = get("cx"), get("cy"), get("r", "rx"), get("r", "ry")
            return list(product((x - across, x + across), (y - down, y + down)))
        case "line":
            return [(get("x1"), get("y1")), (get("x2"), get("y2"))]
        case "path" | "polygon" | "polyline":
            return list(_along_path(shape.get("d") or f"M{shape.get('points', '')}"))
    return []


def _along_path(path: str) -> Iterator[tuple[float, float]]:
    x = y = 0.0
    start = x, y
    for command, text in re.findall(r"(?i)([mlthvsqcaz])([^mlthvsqcaz]*)", path):
        kind = command.lower()
        if kind == "a":  # whose two flags may be written with nothing after them, as in 0 015 5
            text = re.sub(_ARC, r"\1 \2 0 0 0 \3 \4 ", text)
        numbers = _numbers(text)
        if kind == "z":
            x, y = start
            continue
        size = _NUMBERS_IN_A_STEP[kind]
        for at in range(0, len(numbers) - size + 1, size):
            step = numbers[at : at + size]
            left, top = (x, y) if command.islower() else (0, 0)
            if kind == "a":  # an arc stays within a diameter of its start
                chord = dist((x, y), (left + step[5], top + step[6]))
                reach = max(2 * abs(step[0]), 2 * abs(step[1]), chord)
                yield from ((x - reach, y - reach), (x + reach, y + reach))
            as_points = {"h": [step[0], y - top], "v": [x - left, step[0]], "a": step[5:]}
            step = as_points.get(kind, step)
            for across, down in zip(step[::2], step[1::2], strict=True):
                x, y = left + across, top + down
                yield x, y
            if kind == "m" and at == 0:
                start = x, y


def _has_plain_lengths(shape: "Element") -> bool:
    """An image with no size has that of its pixels, and a percentage is of the page."""
    is_sized = _tag(shape) != "image" or all(map(shape.get, _SIZE))
    return is_sized and not any(value.endswith(("%", "em")) for value in shape.attrib.values())


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


def _numbers(text: str | None) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text or "")]


def _length(text: str | None) -> float:
    """Read a length in pixels. One that is missing, or a percentage, is 0."""
    match = re.fullmatch(rf"({_NUMBER})\s*(\w*)", (text or "").strip())
    return float(match[1]) * _PIXELS_IN.get(match[2], 0) if match else 0
