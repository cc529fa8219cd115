"""Small, whole images, built from their formats' own parts."""

import zlib


def png_chunk(name, body=b""):
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


def png(grey=0):
    header = png_chunk(b"IHDR", (1).to_bytes(4) * 2 + bytes([8, 0, 0, 0, 0]))
    pixel = png_chunk(b"IDAT", zlib.compress(bytes([0, grey])))
    return b"\x89PNG\r\n\x1a\n" + header + pixel + png_chunk(b"IEND")


def jpeg(metadata=b"JFIF\0"):
    segment = b"\xff\xe0" + (len(metadata) + 2).to_bytes(2) + metadata
    return b"\xff\xd8" + segment + b"\xff\xda\x00\x02pixels\xff\xd9"


def svg(inside=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {names}>{inside}</svg>".encode()


WEBP = b"RIFF\n\0\0\0WEBPpixels"
