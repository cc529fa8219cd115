"""A ``.zip`` wherever a theme file is taken, and ``pack``."""

import os
import unicodedata
import zipfile
from pathlib import Path

import pytest

from bedlam_rules import load_art, load_theme, read_art, read_theme
from bedlam_rules.theme_files import archives
from benchmarks.photos import SECRETS, photo, scene
from tests.art.sample_images import drawing
from tests.builders import complaints

pytestmark = pytest.mark.usefixtures("folder")

POND = 'name = "Pond"\npictures = ["Bär", "Duck", "Newt"]\nrules.advanced_level = false\n'
FILES = {"pond.toml": POND, "pond/Bär.svg": drawing(), "pond/parts/crown.svg": drawing()}
ART = {"Bär": drawing(), "parts/crown": drawing()}
CHILD = 'name = "Staw"\nextends = "pond"\ntranslation = { "Bär" = "Miś" }'


class Unflagged(zipfile.ZipInfo):
    """A name as file managers write it, with nothing to say which encoding it is in."""

    encoding = "utf-8"

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode(self.encoding), self.flag_bits


class FromWindows(Unflagged):
    encoding = "cp850"


def make_zip(name, files, member=zipfile.ZipInfo, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(name, "w") as archive:
        for path, data in files.items():
            archive.writestr(member(path), data, method)
    return name


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def as_finder(files):
    inside = {unicodedata.normalize("NFD", f"My Game/{path}"): it for path, it in files.items()}
    forks = {f"__MACOSX/{path}".replace("/pond.", "/._pond."): "fork" for path in inside}
    return inside | forks | {"My Game/": "", "My Game/pond/.DS_Store": "junk"}


@pytest.mark.parametrize(
    ("files", "member"),
    [
        (FILES, zipfile.ZipInfo),
        (as_finder(FILES), Unflagged),
        (FILES | {"pond/Thumbs.db": "junk", "desktop.ini": "junk"}, FromWindows),
        ({path.replace("/", "\\"): it for path, it in FILES.items()}, zipfile.ZipInfo),
        (FILES | {"../pond.toml": "junk", ".old/pond.toml": "junk"}, zipfile.ZipInfo),
    ],
    ids=["plain", "Finder", "Explorer", "PowerShell", "hidden"],
)
def test_a_zip_as_people_make_it_is_read_where_it_is(cli, files, member):
    name, warnings = make_zip("Archive (1).ZIP", files, member), []
    assert read_theme(name).name == "Pond"
    assert (read_art(name, on_warning=warnings.append), warnings) == (ART, [])
    assert cli("check --strict", name).out == f"{name}: ok\n"
    assert os.listdir() == [name]


@pytest.mark.parametrize(("name", "chosen"), [("Pond.zip", "Pond"), ("Archive.zip", "Staw")])
def test_of_several_themes_the_namesake_is_chosen_or_else_the_child(name, chosen):
    make_zip(name, FILES | {"staw.toml": CHILD})
    assert read_theme(name).name == chosen
    assert read_art(name)["Bär" if chosen == "Pond" else "Miś"] == drawing()


def test_a_theme_extends_a_zip_beside_it_and_one_in_a_zip_extends_a_shipped_theme(cli):
    make_zip("pond.zip", FILES)
    assert cli("new staw --extends pond.zip --language pl").status == 0
    assert read_art("staw.toml") == ART
    make_zip("bedlam.zip", {"mine.toml": 'name = "Mine"\nextends = "bedlam"'})
    assert read_art("bedlam.zip") == load_art("bedlam")
    assert load_theme("bedlam", search=".").name == "Bedlam"


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"Ape.png": "x"}, "holds no .toml file; zip the theme's file"),
        ({"a.toml": POND, "b/c.toml": POND}, 'holds 2 themes, "a.toml" and "b/c.toml"; give the'),
        ({f"{n}.png": "" for n in range(1001)}, "holds more than 1000 files"),
        ({f"{n}.png": "" for n in range(25_000)}, "holds more than 1000 files"),
        ({"x.toml": "#" * 2**21}, "is larger than 1 MiB"),
    ],
    ids=["none", "several", "many", "very many", "a large theme"],
)
def test_a_zip_that_will_not_do_is_refused_with_its_cause(cli, files, problem):
    result = cli("check", make_zip("x.zip", files))
    assert (result.status, problem in result.out) == (1, True)


def test_a_zip_is_refused_by_what_it_would_unpack_to(monkeypatch):
    monkeypatch.setattr(archives, "LARGEST_ZIP", 10_000)
    make_zip("x.zip", FILES | {"notes.txt": " " * 10_000})
    assert "holds more than 1 GiB" in complaints(read_theme, "x.zip")[0]


def test_a_damaged_locked_or_misnamed_zip_says_so(cli):
    whole = Path(make_zip("pond.zip", {"pond.toml": POND}, method=zipfile.ZIP_STORED)).read_bytes()
    flags = whole.index(b"PK\1\2") + 8
    for name, data, words in [
        ("x.zip", whole[:-30], "is not a zip, or it is cut short"),
        ("x.zip", whole.replace(b"Duck", b"Dock"), "cannot be read: it is cut short or damaged"),
        ("x.zip", whole[:flags] + b"\1" + whole[flags + 1 :], "it has a password"),
        ("x.toml", whole, "is a zip; rename it to end in .zip"),
    ]:
        write({name: data})
        assert words in cli("check", name).out
    assert "unusual way" in cli("check", make_zip("x.zip", FILES, method=zipfile.ZIP_LZMA)).out
    assert 'did you mean "pond.zip"?' in cli("check pnod.zip").out


def test_a_zip_cannot_be_tuned_in_place(cli):
    before = Path(make_zip("pond.zip", FILES)).read_bytes()
    assert (
        "pond.zip is a zip, which cannot be edited in place" in cli("tune pond.zip --in-place").err
    )
    assert Path("pond.zip").read_bytes() == before


def test_a_packed_edition_stands_alone_gives_the_same_cards_and_holds_no_metadata(cli):
    duck = photo(scene("Duck", (600, 450)), ".heic", orientation=6)
    write(FILES | {"staw.toml": f"# SecretNote\n{CHILD}", "pond/Duck.heic": duck})
    assert cli("pack staw.toml").out.startswith("Wrote staw.zip: the theme and 3 images, in ")
    theme, art = read_theme("staw.toml"), read_art("staw.toml")
    cli("print staw.toml -o folder.html")
    os.remove("pond.toml")
    assert (read_theme("staw.zip"), read_art("staw.zip")) == (theme, art)
    cli("print staw.zip")
    assert Path("staw.html").read_bytes() == Path("folder.html").read_bytes()
    with zipfile.ZipFile("staw.zip") as archive:
        assert sorted(archive.namelist()) == [
            *("staw.toml", "staw/Duck.jpg", "staw/Miś.svg", "staw/parts/crown.svg")
        ]
        assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        contents = b"".join(map(archive.read, archive.namelist()))
    assert [secret for secret in (*SECRETS, b"SecretNote") if secret in contents] == []


def test_pack_replaces_only_its_own_zip(cli):
    write(FILES)
    assert [cli("pack pond.toml").status, cli("pack pond.toml").status] == [0, 0]
    with zipfile.ZipFile("pond.zip", "a") as archive:
        archive.writestr("note.txt", "mine")
    assert "is not as pack wrote it" in cli("pack pond.toml").err
    assert "needs a .zip file" in cli("pack pond.toml -o pond.toml").err
