"""Draws an export's files in an installed Chrome, Edge or Chromium, unseen and off the network."""

import io
import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps, ImageStat
from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

from bedlam_rules.art import data_url
from bedlam_rules.base import quote
from bedlam_rules.cli.console import CommandError
from bedlam_rules.cli.export_plan import (
    BACK,
    BOARD,
    BOX,
    ORDER_LIST,
    RULES,
    SHEET_LIST,
    TABLETOP_BACK,
    Pixels,
    Plan,
    Sheet,
    as_csv,
    as_text,
)
from bedlam_rules.core import copies
from bedlam_rules.display import box
from bedlam_rules.display.printed_box.cards import Size
from bedlam_rules.display.printed_box.page import MM_AN_INCH, Drawings, card_drawings, rules_alone

_COMMANDS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
_CHANNELS = ("chrome", "msedge")  # Playwright knows where each system installs these
_FLAGS = ("--disable-gpu", "--disable-lcd-text")  # no limit on size, and no coloured fringes
_LOWEST_WINDOW = 400  # pixels; in a very low one, older Playwright waits for ever
_PATIENCE_MS = 300_000
_HOW_TO_GET_ONE = "install Chrome, Edge or Chromium, or run: python -m playwright install chromium"
_LEAST_SOLID = 0.8  # of a face that is a solid card, and not a drawing on the bare paper
_RIM = 0.1  # of a card's width
_CAN_DRAW = """async (url) => {
  const image = Object.assign(new Image(), { src: url });
  await image.decode().catch(() => {});
  return image.naturalWidth * image.naturalHeight > 0;
}"""


@contextmanager
def open_page() -> Iterator[Page]:
    """Start a browser, and give a blank page in it."""
    try:
        with sync_playwright() as playwright:  # which closes the browser as it stops
            page = _launch(playwright).new_page(offline=True)
            page.set_default_timeout(_PATIENCE_MS)
            yield page
    except KeyboardInterrupt:
        logging.getLogger("asyncio").disabled = True  # or it tells of the call that was cut off
        raise
    except Error as error:
        raise CommandError(f"the browser failed: {_first_line(error)}") from None


def print_pdf(page: Page, html: str) -> bytes:
    """Print a page on the paper that it asks for."""
    page.set_content(html)
    return page.pdf(prefer_css_page_size=True, print_background=True)


def photograph(
    page: Page, drawings: Drawings, dpi: int, pixels: tuple[int, int]
) -> Iterator[Image.Image]:
    """Yield an image of each drawing, exactly so many pixels wide and high."""
    width, height = pixels
    page.set_content(drawings.html(dpi, height))
    page.set_viewport_size({"width": width, "height": max(height, _LOWEST_WINDOW)})
    for at in range(len(drawings.drawings)):
        top = at * height - page.evaluate("top => (scrollTo(0, top), scrollY)", at * height)
        image = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
        yield made_opaque(image.convert("RGBA").crop((0, top, width, top + height)))


def made_opaque(card: Image.Image) -> Image.Image:
    """Put white behind a drawing, but carry a face's own colours out into see-through corners.

    Each pass slides copies in underneath, from twice as far away as the last.
    """
    alpha, white = card.getchannel("A"), Image.new("RGBA", card.size, "white")
    if _LEAST_SOLID * 255 < ImageStat.Stat(alpha).mean[0] < 255:
        rim = round(min(card.size) * _RIM)
        spread = card.copy()
        spread.putalpha(alpha.point(lambda opacity: 255 * (opacity == 255)))
        for distance in (2**power for power in range(rim.bit_length())):
            for x, y in ((distance, 0), (-distance, 0), (0, distance), (0, -distance)):
                slid = spread.crop((x, y, x + card.width, y + card.height))
                spread = Image.alpha_composite(slid, spread)
        spread.paste(0, (rim, rim, card.width - rim, card.height - rim))
        white.alpha_composite(spread)
    return Image.alpha_composite(white, card).convert("RGB")


def _launch(playwright: Playwright) -> Browser:
    chromium, failures = playwright.chromium, []
    candidates = [*map(shutil.which, _COMMANDS), chromium.executable_path]
    for path in dict.fromkeys(path for path in candidates if path and os.path.exists(path)):
        try:
            return chromium.launch(executable_path=path, args=_FLAGS)
        except Error as error:
            failures.append(f"{path} did not start ({_first_line(error)})")
    for channel in _CHANNELS:
        try:
            return chromium.launch(channel=channel, args=_FLAGS)
        except Error as error:
            if "is not found" not in error.message:
                failures.append(f"{channel} did not start ({_first_line(error)})")
    cause = failures[0] if failures else "no browser was found to draw with"
    raise CommandError(f"{cause}; {_HOW_TO_GET_ONE}")


def _first_line(error: Error) -> str:
    return error.message.partition("\n")[0]


def as_png(image: Image.Image, dpi: int | None = None) -> bytes:
    """Encode an image. With a ``dpi``, other programs open it at its true size."""
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi) if dpi else None)
    return file.getvalue()


def with_bleed(card: Image.Image, size: Pixels, *, mirrored: bool) -> Image.Image:
    """Centre a card on a larger image, and continue its edges out to the sides.

    A designer's picture is ``mirrored``. Our own drawing has a plain edge, which is stretched.
    """
    wider = _widened(card, size[0], mirrored).transpose(Image.Transpose.TRANSPOSE)
    return _widened(wider, size[1], mirrored).transpose(Image.Transpose.TRANSPOSE)


def _widened(image: Image.Image, width: int, mirrored: bool) -> Image.Image:
    left, result = (width - image.width) // 2, Image.new("RGB", (width, image.height))
    if mirrored:
        before = after = ImageOps.mirror(image)
    else:
        before, after = (
            image.crop((x, 0, x + 1, image.height)).resize(image.size, Image.Resampling.NEAREST)
            for x in (0, image.width - 1)
        )
    for at, part in enumerate((before, image, after), -1):
        result.paste(part, (left + at * image.width, 0))
    return result


def draw_sheet(sheet: Sheet, fronts: dict[str, Image.Image], back: Image.Image) -> Image.Image:
    """Fill a sheet with images that are already the size of its cells."""
    width, height = sheet.cell
    image = Image.new("RGB", (sheet.columns * width, sheet.rows * height), "white")
    for at, card in enumerate(sheet.cards):
        row, column = divmod(at, sheet.columns)
        image.paste(fronts[card], (column * width, row * height))
    image.paste(back, (image.width - width, image.height - height))
    return image


def make_files(plan: Plan, page: Page, on_progress: Callable[[str], object]) -> dict[str, bytes]:
    """Give the contents of each file that the plan names."""
    files = {ORDER_LIST: _order_list(plan), SHEET_LIST: _sheet_list(plan)}
    on_progress("Drawing the cards...")
    files.update(_card_images(plan, page))
    on_progress("Drawing the board and the pieces...")
    (files[BOARD],) = _at_true_size(page, plan.board, plan.board_dpi)
    for names, drawings in plan.pieces.items():
        files.update(zip(names, _at_true_size(page, drawings, plan.dpi), strict=True))
    on_progress("Printing the box...")
    html = box(plan.theme, players=plan.players, paper=plan.paper, art=plan.art)
    rules = rules_alone(plan.theme, plan.players, plan.paper, plan.art)
    return files | {BOX: print_pdf(page, html), RULES: print_pdf(page, rules)}


def art_doubts(plan: Plan, page: Page) -> Iterator[str]:
    """Say which art the browser cannot draw."""
    for key, data in plan.art.items():
        if not page.evaluate(_CAN_DRAW, data_url(data)):
            yield f"the art {quote(key)} cannot be drawn, so it is blank; save it again"


def _card_images(plan: Plan, page: Page) -> Iterator[tuple[str, bytes]]:
    """Each card is drawn once, for both the printer and the tabletop."""
    art, cell = plan.sorted_art, next(iter(plan.sheets.values())).cell
    size = Size(*(float(side) * MM_AN_INCH for side in plan.card))
    images = photograph(page, card_drawings(plan.theme, art, size), plan.dpi, plan.cut)
    files = [*plan.card_files.values(), BACK]
    are_whole = [*(card in art.faces for card in plan.theme.cards), "back" in art.parts]
    small = []
    for file, is_whole, image in zip(files, are_whole, images, strict=True):
        yield file, as_png(with_bleed(image, plan.with_bleed, mirrored=is_whole), plan.dpi)
        small.append(image.resize(cell, Image.Resampling.LANCZOS))
    back = small.pop()
    fronts = dict(zip(plan.theme.cards, small, strict=True))
    yield TABLETOP_BACK, as_png(back)
    for file, sheet in plan.sheets.items():
        yield file, as_png(draw_sheet(sheet, fronts, back))


def _at_true_size(page: Page, drawings: Drawings, dpi: int) -> list[bytes]:
    width, height = (round(side / MM_AN_INCH * dpi) for side in drawings.size)
    return [as_png(image, dpi) for image in photograph(page, drawings, dpi, (width, height))]


def _order_list(plan: Plan) -> bytes:
    counts = copies(plan.theme, plan.players)
    rows = [(file, as_text(card), counts[card], BACK) for card, file in plan.card_files.items()]
    return as_csv([("file", "card", "count", "back"), *rows])


def _sheet_list(plan: Plan) -> bytes:
    rows = [
        (file, sheet.columns, sheet.rows, len(sheet.cards)) for file, sheet in plan.sheets.items()
    ]
    return as_csv([("file", "columns", "rows", "count"), *rows])
