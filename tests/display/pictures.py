"""Small images for tests of art."""

import base64
import io

from PIL import Image


def plain(colour, size=(50, 70), kind="PNG"):
    """An image of one colour."""
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, lossless=True)
    return file.getvalue()


def encoded(image):
    """An image as it stands in a ``data:`` URL."""
    return base64.b64encode(image).decode()
