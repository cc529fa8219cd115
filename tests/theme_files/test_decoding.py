import codecs
import errno
import os
import re
from pathlib import Path

import pytest

from bedlam_rules import deal, load_theme, parse_theme, read_theme
from bedlam_rules.hosting import dumps
from tests.builders import BEDLAM, ROOT, ZOO_TOML, complaints

REWRITINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: text.replace("\n", "\n \n"),
    "indented, with trailing tabs": lambda text: text.replace("\n", "\t\n\t"),
    "no spaces round =": lambda text: text.replace(" = ", "="),
    "no comments": lambda text: re.sub("#.*", "", text),
    "single quotes": lambda text: text.replace('"', "'"),
}
ENCODINGS = {
    "utf-8": b"",
    "utf-8-sig": b"",
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-32": b"",
    "utf_16_le": b"",
    "utf_16_be": b"",
}


@pytest.mark.parametrize("name", ["bedlam", "pandemonio"])
@pytest.mark.parametrize("rewriting", REWRITINGS)
def test_a_shipped_theme_loads_the_same_however_it_is_saved(name, rewriting, folder):
    text = REWRITINGS[rewriting]((ROOT / f"themes/{name}.toml").read_text(encoding="utf-8"))
    assert parse_theme("\ufeff" + text) == load_theme(name)
    for encoding, mark in ENCODINGS.items():
        Path("COPY.TOML").write_bytes(mark + text.encode(encoding))
        assert load_theme("copy", search=folder) == load_theme(name)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('name = "Café"'.encode("cp1252"), "zoo.toml:1: has a character that is not UTF-8"),
        (ZOO_TOML.encode("utf-16")[:-1], "not UTF-16"),
        ('\r\rname = "動物"'.encode("shift-jis"), "zoo.toml:3: has a character that is not UTF-8"),
        (b"\x89PNG\r\n", "not UTF-8"),
    ],
)
def test_what_cannot_be_decoded_is_refused_with_the_cause(data, cause, folder):
    Path("zoo.toml").write_bytes(data)
    (complaint,) = complaints(read_theme, "zoo.toml")
    assert cause in complaint
    assert complaint.endswith('save it again with the encoding "UTF-8"')


def test_a_theme_may_have_one_mebibyte_and_no_more(folder):
    full = ZOO_TOML.ljust(2**20, "#")
    Path("zoo.toml").write_text(full)
    assert read_theme("zoo.toml") == parse_theme(full)
    assert complaints(parse_theme, full[:-1] + "é") == [
        "is larger than 1 MiB, the limit for a theme"
    ]
    os.truncate("zoo.toml", 100 * 10**6)
    assert complaints(read_theme, "zoo.toml") == [
        "zoo.toml: is larger than 1 MiB, the limit for a theme"
    ]


def test_what_is_not_a_file_is_refused_in_one_line(folder):
    os.mkdir("folder")
    os.mkfifo("pipe")
    assert complaints(read_theme, "folder") == ["folder: is a folder; name a .toml file"]
    assert complaints(read_theme, "pipe") == ["pipe: is a device or pipe; name a .toml file"]
    assert complaints(read_theme, "gone.toml") == [
        "gone.toml: there is no such file; check the name and the folder"
    ]
    assert complaints(read_theme, "a\0b")[0].startswith("a\\x00b: cannot be read: ")
    assert complaints(read_theme, 3) == ["a path must be a str or a Path, not 3"]


def test_an_unreadable_file_is_refused_in_one_line(folder, monkeypatch):
    def deny(*_):  # permissions would not stop a test that runs as root
        raise PermissionError(errno.EACCES, "Permission denied")

    Path("zoo.toml").write_text(ZOO_TOML)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", deny)
        found = complaints(read_theme, "zoo.toml")
    assert found == ["zoo.toml: cannot be read: Permission denied"]


def test_the_suffix_that_notepad_adds_is_pointed_out(folder):
    Path("zoo.toml.txt").write_text(ZOO_TOML)
    assert complaints(read_theme, "zoo.toml")[0].endswith("rename zoo.toml.txt to zoo.toml")


def test_a_slip_in_a_files_name_is_pointed_out(folder):
    Path("night-zoo.toml").write_text(ZOO_TOML)
    assert complaints(read_theme, "nightzoo.toml")[0].endswith('did you mean "night-zoo.toml"?')


def test_bytes_are_not_text():
    assert "use read_theme()" in complaints(parse_theme, ZOO_TOML.encode())[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("padding", [0, 2**20])
def test_a_saved_game_is_not_a_theme(tmp_path, encoding, padding):
    path, save = tmp_path / "game.json", dumps(deal(BEDLAM, players=2, seed=1))
    path.write_text(save + " " * padding, encoding=encoding)
    assert complaints(read_theme, path) == [
        f"{path}: this is a saved game; try replay, or give a theme's .toml file"
    ]
    assert complaints(parse_theme, save) == ["this is a saved game; read it with hosting.loads()"]


def test_a_theme_is_not_json():
    assert complaints(parse_theme, '{\n  "name": "Zoo"\n}') == [
        "this is JSON, but a theme is written in TOML"
    ]
