"""Adds bleed to the image of a card, and lays a deck out on sheets for a virtual tabletop."""

import io

from PIL import Image, ImageOps

from bedlam_rules.cli.exporting.sheets import Pixels, Sheet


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
