"""Drives an installed Chrome, Edge or Chromium, out of sight and off the network."""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

from bedlam_rules.cli.console import CommandError
from bedlam_rules.display import Proofs

_COMMANDS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
_CHANNELS = ("chrome", "msedge")  # Playwright knows where each system installs these
_FLAGS = ("--disable-gpu", "--disable-lcd-text")  # no limit on size, and no coloured fringes
_PATIENCE_MS = 300_000
_HOW_TO_GET_ONE = "install Chrome, Edge or Chromium, or run: python -m playwright install chromium"
_SHAPE_OF_IMAGE = """async (url) => {
  const image = Object.assign(new Image(), { src: url });
  await image.decode().catch(() => {});
  return [image.naturalWidth, image.naturalHeight];
}"""


@contextmanager
def open_page() -> Iterator[Page]:
    """Start a browser, and give a blank page in it."""
    try:
        with sync_playwright() as playwright:  # which closes the browser as it stops
            page = _launch(playwright).new_page(offline=True)
            page.set_default_timeout(_PATIENCE_MS)
            yield page
    except Error as error:
        raise CommandError(f"the browser failed: {_first_line(error)}") from None


def print_pdf(page: Page, html: str) -> bytes:
    """Print a page on the paper that it asks for."""
    page.set_content(html)
    return page.pdf(prefer_css_page_size=True, print_background=True)


def photograph(
    page: Page, proofs: Proofs, dpi: int, pixels: tuple[int, int]
) -> Iterator[Image.Image]:
    """Yield an image of each drawing, exactly so many pixels wide and high."""
    width, height = pixels
    page.set_content(proofs.html(dpi))
    page.set_viewport_size({"width": width, "height": height})
    for at in range(len(proofs.drawings)):
        page.evaluate("top => scrollTo(0, top)", at * height)
        yield Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def image_size(page: Page, url: str) -> tuple[int, int]:
    """Measure an image as the browser sees it. One that it cannot draw measures 0 by 0."""
    width, height = page.evaluate(_SHAPE_OF_IMAGE, url)
    return width, height


def _launch(playwright: Playwright) -> Browser:
    chromium, failures = playwright.chromium, []
    candidates = [*map(shutil.which, _COMMANDS), chromium.executable_path]
    for path in dict.fromkeys(it for it in candidates if it and os.path.exists(it)):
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
