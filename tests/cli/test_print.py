"""``print``, short of a browser. tests/browser has the PDF."""

import os
from pathlib import Path

from bedlam_rules import read_theme
from bedlam_rules.cli.exporting.pdf import is_marked, marked
from bedlam_rules.display import box
from tests.builders import ZOO_TOML
from tests.display.pictures import plain

PDF = b"%PDF-1.4\nxref\ntrailer\n<<>>\nstartxref\n9\n%%EOF\n"


def test_print_finds_art_beside_the_theme_and_names_what_it_cannot_use(cli):
    Path("zoo.toml").write_text(ZOO_TOML)
    os.makedirs("zoo/parts")
    for name in ("APE.PNG", "Baer.png", "parts/back.png", ".DS_Store"):
        Path("zoo", name).write_bytes(plain("red"))
    result = cli("print zoo.toml --players 3 --paper Letter")
    art = dict.fromkeys(("Ape", "parts/back"), plain("red"))
    expected = box(read_theme("zoo.toml"), players=3, paper="letter", art=art)
    assert Path("zoo.html").read_text(encoding="utf-8") == expected
    assert result.err == 'warning: zoo/Baer.png: matches no card; did you mean "Bear"?\n'

    Path("zoo/Deer.jpg").write_text("no image")
    result = cli("print zoo.toml -o other.html")
    assert (result.status, Path("other.html").exists()) == (1, False)
    assert "zoo/Deer.jpg: is not a PNG, JPEG, WebP or SVG image" in result.err


def test_print_replaces_only_a_box(cli):
    Path("mine.html").write_text("precious")
    Path("mine.pdf").write_bytes(PDF)
    options = ("", "", "-o mine.html", "-o mine.pdf", "-o a.png", "--art gone")
    assert [cli(f"print bedlam {it}").status for it in options] == [0, 0, 1, 1, 2, 1]
    assert (Path("mine.html").read_text(), Path("mine.pdf").read_bytes()) == ("precious", PDF)


def test_a_pdf_is_no_longer_ours_once_an_editor_has_added_to_it():
    annotated = marked(PDF) + b"1 0 obj <<>> endobj\nstartxref\n99\n%%EOF\n"
    assert [is_marked(it) for it in (PDF, marked(PDF), annotated)] == [False, True, False]
