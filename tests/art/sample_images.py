"""Small images for tests of art. Those of one colour are just as preparing would leave them."""

import base64
import io
import zlib

from PIL import Image


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def plain(colour, size=(50, 70), kind="PNG"):
    """An image of one colour."""
    return saved(Image.new("RGB", size, colour), kind, lossless=True)


def png(grey=0):
    return plain((grey,) * 3, (1, 1))


def jpeg():
    return plain("teal", (8, 8), "JPEG")


def svg(inside=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return (f"<svg {names}>{inside}</svg>" if inside else f"<svg {names} />").encode()


def drawing(inside='<rect width="10" height="10" />', page='viewBox="0 0 10 10"'):
    """An SVG with a page, and something on it."""
    return svg(inside).replace(b" xmlns:xlink", f" {page} xmlns:xlink".encode(), 1)


def png_chunk(name, body=b""):
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


def encoded(image):
    """An image as it stands in a ``data:`` URL."""
    return base64.b64encode(image).decode()


WEBP = plain((7, 7, 7), (1, 1), "WEBP")  # which is prepared as png(7)
