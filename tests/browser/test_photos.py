"""An edition of phone photos, from a wheel: no byte that is written or sent has their metadata."""

import base64
import io
import json
import re
import subprocess
from urllib.request import ProxyHandler, build_opener

from PIL import Image
from pypdf import PdfReader

from benchmarks.photos import NAMES, SECRETS, family_edition
from tests.release.environments import Environment, build


def everything_in(data):
    """A file's bytes, and those of each image that it holds."""
    yield data
    yield from map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", data))
    if data.startswith(b"%PDF"):
        reader = PdfReader(io.BytesIO(data))
        objects = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
        yield from (it.get_data() for it in objects if hasattr(it, "get_data"))


def has_metadata(data):
    for part in everything_in(data):
        if any(secret in part for secret in SECRETS):
            return True
        if part.startswith((b"\xff\xd8", b"\x89PNG")) and Image.open(io.BytesIO(part)).getexif():
            return True
    return False


def served_art(installed, theme):
    command = [installed.python, "-m", "bedlam_rules", "serve", theme, "--port", "0"]
    with subprocess.Popen(command, cwd=installed.folder, stdout=subprocess.PIPE, text=True) as host:
        try:
            address, get = host.stdout.readline().split()[-1], build_opener(ProxyHandler({})).open
            cards = json.load(get(f"{address}look"))["cards"]
            return [get(address + card["picture"]).read() for card in cards]
        finally:
            host.terminate()


def test_photos_are_checked_printed_exported_and_served_without_their_metadata(tmp_path):
    installed = Environment(tmp_path, f"{build('wheel', tmp_path)}[export,serve]")
    theme, out = family_edition(tmp_path / "edition"), tmp_path / "out"
    originals = {path: path.read_bytes() for path in theme.with_suffix("").iterdir()}
    assert all(map(has_metadata, originals.values()))
    out.mkdir()

    assert installed.run("bedlam-rules", "check", "--strict", theme).endswith(": ok\n")
    for name in ("box.html", "box.pdf"):
        installed.run("bedlam-rules", "print", theme, "-o", out / name)
    assert "Drawing the cards..." in installed.run("bedlam-rules", "export", theme, "-o", out / "x")
    sent = served_art(installed, theme)

    written = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
    assert [path.name for path, data in written.items() if has_metadata(data)] == []
    assert [has_metadata(image) for image in sent] == [False] * len(NAMES)
    for name in ("box.html", "box.pdf", "x/box.pdf"):
        photos = {it for it in everything_in(written[out / name]) if it.startswith(b"\xff\xd8")}
        assert len(photos) >= len(NAMES), "the search has to reach the photos"
        assert len(written[out / name]) < 10**7
    assert sum(map(len, sent)) < 2 * 10**6
    assert {path: path.read_bytes() for path in originals} == originals
