"""Photos as a phone takes them, with a position and an owner in their metadata."""

import io
from pathlib import Path
from random import Random

from PIL import ExifTags, Image, ImageDraw, ImageFilter, ImageFont
from pillow_heif import register_heif_opener

TWELVE_MEGAPIXELS = (4032, 3024)
SECRETS = (b"SecretOwner", b"SecretPhone", b"SecretStreet", b"SecretComment")
NAMES = ("Ape", "Bear", "Cat", "Deer", "Elk", "Fox", "Goat", "Hare", "Ibex", "Jay", "Koi", "Lynx")
# A JPEG in each of the eight orientations, then HEIC and WebP, upright and sideways.
_FILES = [
    *((".jpg", orientation) for orientation in range(1, 9)),
    *((suffix, orientation) for suffix in (".heic", ".webp") for orientation in (1, 6)),
]
_AS_STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}
_QUICKLY: dict[str, dict[str, object]] = {
    ".jpg": {"format": "JPEG", "comment": SECRETS[3]},
    ".heic": {"format": "HEIF", "quality": 50, "enc_params": {"preset": "ultrafast"}},
    ".webp": {"format": "WEBP", "method": 0},
}


def scene(name: str, size: tuple[int, int]) -> Image.Image:
    """Soft shapes with grain, which compress as a photo does, and a red mark at the top left."""
    rng, (width, height) = Random(name), size
    blobs = Image.frombytes("RGB", (16, 12), rng.randbytes(16 * 12 * 3))
    detail = Image.frombytes("RGB", (500, 375), rng.randbytes(500 * 375 * 3))
    image = Image.blend(blobs.resize((500, 375)), detail.filter(ImageFilter.SMOOTH), 0.3)
    grain = Image.frombytes("L", size, rng.randbytes(width * height)).convert("RGB")
    image = Image.blend(image.resize(size), grain, 0.05)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(max(min(size) // 4, 1))
    draw.rectangle((0, 0, width // 4, height // 4), "red")
    draw.text((width / 2, height / 2), name, "white", font, anchor="mm")
    return image


def photo(upright: Image.Image, suffix: str, orientation: int = 1) -> bytes:
    """Store an image the way that the phone was held, and say so in its metadata."""
    register_heif_opener()
    owner, phone, street = (secret.decode() for secret in SECRETS[:3])
    exif = Image.Exif()
    exif.update({ExifTags.Base.Artist: owner, ExifTags.Base.Model: phone})
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.GPSInfo] = {
        ExifTags.GPS.GPSLatitude: (51, 28, 40),
        ExifTags.GPS.GPSAreaInformation: street,
    }
    stored = upright.transpose(_AS_STORED[orientation]) if orientation > 1 else upright
    file, xmp = io.BytesIO(), b"<x:xmpmeta>%b</x:xmpmeta>" % SECRETS[0]
    stored.save(file, exif=exif.tobytes(), xmp=xmp, **_QUICKLY[suffix])  # type: ignore[arg-type]
    return file.getvalue()


def family_edition(folder: Path, size: tuple[int, int] = TWELVE_MEGAPIXELS) -> Path:
    """Write a theme with twelve photos as its pictures, and give its file."""
    (folder / "family").mkdir(parents=True)
    for name, (suffix, orientation) in zip(NAMES, _FILES, strict=True):
        upright = scene(name, size[::-1] if orientation > 4 else size)
        (folder / "family" / f"{name}{suffix}").write_bytes(photo(upright, suffix, orientation))
    theme = folder / "family.toml"
    theme.write_text(f'name = "Family"\npictures = {list(NAMES)}\n', encoding="utf-8")
    return theme
