"""A designer's art, made ready to embed. As images, the files run nothing and fetch nothing."""

import base64

from bedlam_rules.theme import image_type


def media_type(data: bytes) -> str:
    """Give the media type of a piece of art, such as ``"image/png"``, to serve it with.

    It is judged by the bytes. What is not a PNG, JPEG, WebP or SVG image raises ``RuleError``.
    """
    return image_type("data", data)


def data_url(data: bytes) -> str:
    """Give a URL that holds the whole image."""
    return f"data:{media_type(data)};base64,{base64.b64encode(data).decode()}"
