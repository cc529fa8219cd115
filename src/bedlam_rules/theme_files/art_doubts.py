"""Finds why an image that can be used will not look as its designer meant."""

import re
from collections.abc import Iterator
from math import ceil, cos, radians, sin
from typing import TYPE_CHECKING, NamedTuple

from bedlam_rules.art import SVG, Frame, is_photo, measure, type_of

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_LEAST_DPI, _GOOD_DPI = 150, 300
_LEAST_SHARE = 0.45  # of its page, both across and down, that a drawing should cover
_CROP = "crop it to the drawing (in Inkscape: Edit, Resize Page to Selection)"


def doubts_about_image(original: bytes, prepared: bytes, frame: Frame) -> Iterator[str]:
    """Yield each doubt, in words that follow the image's name."""
    if type_of(prepared) is SVG:
        yield from _doubts_about_svg(prepared)
    elif frame.inches:
        yield from _doubts_about_pixels(original, prepared, frame)


def _doubts_about_pixels(original: bytes, prepared: bytes, frame: Frame) -> Iterator[str]:
    (width, height), covered = measure(original, prepared)
    across, down = frame.inches, frame.inches * frame.height / frame.width
    dpi = (min if frame.fills or is_photo(prepared) else max)(width / across, height / down)
    if dpi < _LEAST_DPI:
        good = f"{ceil(across * _GOOD_DPI)} by {ceil(down * _GOOD_DPI)}"
        yield (
            f"is {width} by {height} pixels, so it prints blurred, at {dpi:.0f} dpi; "
            f"{good} pixels would be sharp"
        )
    if covered == 0:
        yield "is wholly see-through, so nothing will show; export it again"
    elif covered < _LEAST_SHARE and not frame.fills:
        yield f"is mostly empty round a small drawing, which will look tiny; {_CROP}"


def _doubts_about_svg(prepared: bytes) -> Iterator[str]:
    from xml.etree import ElementTree

    root = ElementTree.fromstring(prepared)
    if any(_tag(element) == "flowRoot" for element in root.iter()):
        yield "has flowed text (flowRoot), which will not show; in Inkscape: Text, Convert to Text"
    points = list(_points(root, _Transform()))
    if not points:
        yield "draws nothing, since it has no shapes outside its defs and hidden layers"
        return
    page = _numbers(root.get("viewBox"))[2:] or [_length(root.get(key)) for key in _SIZE]
    if len(page) != 2 or min(page) <= 0:
        fix = 'save it again with a page size, or add viewBox="0 0 WIDTH HEIGHT" to its <svg>'
        yield f"has no size or viewBox, so it will be cropped to its corner; {fix}"
    elif len(known := [point for point in points if point]) == len(points):
        spans = (max(axis) - min(axis) for axis in zip(*known, strict=True))
        if all(span < _LEAST_SHARE * side for span, side in zip(spans, page, strict=True)):
            yield f"is a small drawing on a large page, so it will look tiny; {_CROP}"


# How far a drawing reaches. A curve counts as far as its control points, which is near enough.

_SIZE = ("width", "height")
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_NUMBER = r"[-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:[eE][-+]?\d{1,2})?"
_GROUPS = ("g", "a", "switch")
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
        if _tag(element) in _GROUPS:
            yield from _points(element, transform)
        elif _tag(element) in _OF_UNKNOWN_SIZE or "%" in element.get("width", ""):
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
            return [(get("x"), get("y")), (get("x", "width"), get("y", "height"))]
        case "circle" | "ellipse":
            x, y, across, down = get("cx"), get("cy"), get("r", "rx"), get("r", "ry")
            return [(x - across, y), (x + across, y), (x, y - down), (x, y + down)]
        case "line":
            return [(get("x1"), get("y1")), (get("x2"), get("y2"))]
        case "path" | "polygon" | "polyline":
            return list(_along_path(shape.get("d") or f"M{shape.get('points', '')}"))
    return []


def _along_path(path: str) -> Iterator[tuple[float, float]]:
    x = y = 0.0
    start = x, y
    for command, text in re.findall(r"(?i)([mlthvsqcaz])([^mlthvsqcaz]*)", path):
        kind, numbers = command.lower(), _numbers(text)
        if kind == "z":
            x, y = start
            continue
        size = _NUMBERS_IN_A_STEP[kind]
        for at in range(0, len(numbers) - size + 1, size):
            step = numbers[at : at + size]
            left, top = (x, y) if command.islower() else (0, 0)
            if kind == "a":  # an arc may bulge as far as its radii
                yield from ((x - step[0], y - step[1]), (x + step[0], y + step[1]))
            step = {"h": [step[0], y - top], "v": [x - left, step[0]], "a": step[5:]}.get(
                kind, step
            )
            for across, down in zip(step[::2], step[1::2], strict=True):
                x, y = left + across, top + down
                yield x, y
            if kind == "m" and at == 0:
                start = x, y


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


def _numbers(text: str | None) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text or "")]


def _length(text: str | None) -> float:
    """Read a length in pixels. One that is missing, or a percentage, is 0."""
    match = re.fullmatch(rf"({_NUMBER})\s*(\w*)", (text or "").strip())
    return float(match[1]) * _PIXELS_IN.get(match[2], 0) if match else 0
