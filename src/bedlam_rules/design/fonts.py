"""Chooses installed fonts that can draw a theme's names."""

from contextlib import suppress

_FIRST_CHOICE = "DejaVu Sans"  # comes with Matplotlib


def fonts_for(text: str) -> tuple[list[str], str]:
    """Give font families that between them cover ``text``, and the characters that none does."""
    from matplotlib import font_manager

    families: list[str] = []
    missing = {char for char in text if char.isprintable()}
    fonts = sorted(
        font_manager.fontManager.ttflist,
        key=lambda font: (font.name != _FIRST_CHOICE, "Sans" not in font.name, font.name),
    )
    for font in fonts:
        # The Last Resort font has a box for every character; colour emoji cannot be scaled.
        if missing and font.style == "normal" and not font.name.startswith("Last Resort"):
            with suppress(OSError, RuntimeError):
                face = font_manager.get_font(font.fname)
                found = {
                    char for char in missing if face.scalable and face.get_char_index(ord(char))
                }
                if found and font.name not in families:
                    families.append(font.name)
                    missing -= found
    return families or [_FIRST_CHOICE], "".join(sorted(missing))
