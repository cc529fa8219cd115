"""``print``, short of a browser. tests/browser has the PDF."""

import os
from pathlib import Path

from bedlam_rules import read_theme
from bedlam_rules.cli.output import sealed
from bedlam_rules.display import box
from tests.art.sample_images import plain
from tests.builders import ZOO_TOML

PDF = b"%PDF-1.4\nxref\ntrailer\n<<>>\nstartxref\n9\n%%EOF\n"


def test_print_finds_art_beside_the_theme_and_names_what_it_cannot_use(cli):
    Path("zoo.toml").write_text(ZOO_TOML)
    os.makedirs("zoo/parts")
    for name in ("APE.PNG", "Baer.png", "parts/back.png", ".DS_Store"):
        Path("zoo", name).write_bytes(plain("red", (500, 700)))
    result = cli("print zoo.toml --players 3 --paper Letter")
    art = dict.fromkeys(("Ape", "parts/back"), plain("red", (500, 700)))
    expected = box(read_theme("zoo.toml"), players=3, paper="letter", art=art)
    assert Path("zoo.html").read_bytes() == sealed(expected.encode(), "print")
    assert result.err == 'warning: zoo/Baer.png: matches no card; did you mean "Bear"?\n'

    Path("zoo/Deer.jpg").write_text("no image")
    result = cli("print zoo.toml -o other.html")
    assert (result.status, Path("other.html").exists()) == (1, False)
    assert "zoo/Deer.jpg: is not a PNG, JPEG, WebP, HEIC or SVG image" in result.err


def test_print_replaces_only_a_box(cli):
    Path("mine.html").write_text("precious")
    Path("mine.pdf").write_bytes(PDF)
    options = ("", "", "-o mine.html", "-o mine.pdf", "-o a.png", "--art gone")
    assert [cli(f"print bedlam {it}").status for it in options] == [0, 0, 1, 1, 2, 1]
    assert (Path("mine.html").read_text(), Path("mine.pdf").read_bytes()) == ("precious", PDF)
