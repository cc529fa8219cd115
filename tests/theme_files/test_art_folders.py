import os
import zipfile
from pathlib import Path

import pytest

from bedlam_rules import Theme, dump_theme, load_art, load_theme, read_art, read_theme
from bedlam_rules.theme_files.art_folders import art_files
from tests.art.sample_images import WEBP, drawing, jpeg, png
from tests.builders import BEDLAM, ROOT, ZOO_TOML, complaints, refusal

pytestmark = pytest.mark.usefixtures("folder")

BAND = 'name = "Band"\npictures = ["AC/DC", "Café Noir", "C+", "C++"]\n'
GERMAN = 'translation = true\npictures = ["Affe", "Bär", "Katze", "Hirsch"]'


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def child(parent, more=""):
    return f'name = "Child"\nextends = "{parent}"\n{more}'


def read(path="zoo.toml", **options):
    warnings = []
    art = read_art(path, on_warning=warnings.append, **options)
    return art, [str(warning).replace(os.sep, "/") for warning in warnings]


def test_pictures_faces_and_parts_are_read_by_any_spelling():
    write(
        {
            "band.toml": BAND,
            "BAND/ac-dc.PNG": png(1),
            "BAND/Cafe\u0301_Noir.jpeg": jpeg(),
            "BAND/Faces/C+.webp": WEBP,
            "BAND/parts/Back.svg": drawing(),
        }
    )
    art = {"AC/DC": png(1), "Café Noir": jpeg(), "faces/C+": png(7), "parts/back": drawing()}
    assert read("band.toml") == (art, [])
    assert load_art("Band", search=".") == art


def test_a_theme_with_no_art_has_none():
    write({"zoo.toml": ZOO_TOML})
    assert read() == ({}, [])


@pytest.mark.parametrize("name", ["bedlam", "pandemonio"])
def test_a_shipped_edition_has_a_plain_svg_for_each_picture_and_nothing_else(name):
    art = load_art(name)
    assert set(art) == set(load_theme(name).pictures)
    assert all(image.startswith(b"<svg") and b"<image" not in image for image in art.values())


def test_a_childs_own_symbol_or_face_comes_before_shipped_art_but_not_before_a_designers():
    write({"mine.toml": child("bedlam", 'symbols.clown = "C"'), "mine/faces/Candle.png": png()})
    write({"grand.toml": child("mine", 'translation.Clown = "Pajac"')})
    kept = set(BEDLAM.pictures) - {"Clown", "Candle"} | {"faces/Candle"}
    assert set(read("mine.toml")[0]) == set(read("grand.toml")[0]) == kept
    write(
        {"zoo.toml": ZOO_TOML, "zoo/Ape.png": png(), "cub.toml": child("zoo", 'symbols.Ape = "a"')}
    )
    assert read("cub.toml") == ({"Ape": png()}, [])


@pytest.mark.parametrize("name", ["tohuwabohu", "oosawagi"])
def test_the_example_translations_have_bedlams_art(name):
    path, art = ROOT / f"examples/themes/{name}.toml", load_art("bedlam")
    pictures = zip(read_theme(path).pictures, BEDLAM.pictures, strict=True)
    assert read_art(path) == {ours: art[theirs] for ours, theirs in pictures}


def test_what_systems_and_artists_leave_behind_passes_in_silence():
    junk = [".DS_Store", "._Ape.png", "Thumbs.db", "LICENSE", "Ape.psd", "old/Ape.png"]
    write({"zoo.toml": ZOO_TOML, "zoo/Ape.png": png()} | {f"zoo/{it}": "junk" for it in junk})
    assert read() == ({"Ape": png()}, [])


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("Baer.png", 'matches no card; did you mean "Bear"?'),
        ("back.png", "matches no card; for the back, move it to parts/back.png in the art folder"),
        ("faces/Crown.png", "matches no card; for the crown, move it to parts/Crown.png in the"),
        ("parts/Ape.png", "matches no part; a card's art goes in the folder above, or in faces"),
        ("parts/pieces.png", 'matches no part; did you mean "piece"?'),
        ("Ape.png.png", "matches no card; its name has two endings, so rename it to Ape.png"),
        ("Cat.gif", "is not named as a PNG, JPEG, WebP, HEIC or SVG image; export it as one"),
        ("images/Ape.png", "is in a folder that is not read; move it to the folder above"),
        ("images/back.png", "is in a folder that is not read; move it to parts/back.png"),
    ],
)
def test_a_file_that_is_not_used_gets_a_hint(name, warning):
    write({"zoo.toml": ZOO_TOML, f"zoo/{name}": png()})
    art, (said,) = read()
    assert art == read_art("zoo.toml") == {}
    assert said.startswith(f"zoo/{name}: {warning}")


def test_a_misspelt_folder_gets_a_hint():
    write({"zoo.toml": ZOO_TOML, "zoo/face/Ape.png": png()})
    assert read() == ({}, ['zoo/face: is not read; did you mean to call it "faces"?'])


@pytest.mark.parametrize("name", ["Zoo", "My Draft"])
def test_a_folder_named_for_the_game_or_nearly_for_its_file_gets_a_hint(name):
    write({"my-draft.toml": ZOO_TOML, f"{name}/Ape.png": png(), "photos/Ape.png": png()})
    hint = f'{name}: is not read; to use its art, rename it to "my-draft"'
    assert read("my-draft.toml") == ({}, [hint])


def test_the_folder_of_another_theme_with_the_same_name_gets_no_hint():
    write({"draft.toml": ZOO_TOML, "zoo.toml": ZOO_TOML, "zoo/Ape.png": png()})
    assert read("draft.toml") == ({}, [])


def test_a_doubtful_image_is_used():
    write({"zoo.toml": ZOO_TOML, "zoo/Ape.png": jpeg()})
    warning = "zoo/Ape.png: is really a JPEG image; rename it to end in .jpg"
    assert read() == ({"Ape": jpeg()}, [warning])


def test_every_image_that_cannot_be_used_is_named_at_once():
    write({"zoo.toml": ZOO_TOML, "zoo/Ape.png": png()[:20], "zoo/parts/back.png": b""})
    assert complaints(read_art, "zoo.toml") == [
        f"{Path('zoo/Ape.png')}: is a PNG image that is cut short or damaged; "
        "copy or export it again",
        f"{Path('zoo/parts/back.png')}: is empty; copy or export it again",
    ]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_a_pipe_or_a_broken_link_is_passed_over():
    write({"zoo.toml": ZOO_TOML, "zoo/Cat.png": png()})
    os.mkfifo("zoo/Ape.png")
    os.symlink("gone.png", "zoo/Bear.png")
    art, warnings = read()
    assert (list(art), len(warnings)) == (["Cat"], 2)


@pytest.mark.parametrize("rival", ["A-pe.jpg", "APE.webp"])
def test_an_exact_name_and_an_older_format_come_first(rival):
    write({"zoo.toml": ZOO_TOML, "zoo/ape.png": png(), f"zoo/{rival}": "never opened"})
    warning = f'zoo/{rival}: is a second piece of art for "Ape", and ape.png is used; remove one'
    assert read() == ({"Ape": png()}, [warning])


def test_two_exact_files_for_one_card_are_an_error():
    write({"zoo.toml": ZOO_TOML, "zoo/Ape.png": png(), "zoo/ape.jpg": jpeg()})
    (problem,) = complaints(read_art, "zoo.toml")
    assert problem.endswith('is a second piece of art for "Ape", beside Ape.png; remove one')


def test_a_file_that_fits_two_cards_is_an_error_unless_neither_needs_it():
    write({"band.toml": BAND, "band/C.png": png(), "band/C+.png": png(1)})
    fits = 'C.png: fits "C+" and "C++"; spell its name as one of them'
    assert complaints(read_art, "band.toml")[0].endswith(fits)
    write({"band/C++.png": png(2)})
    assert read("band.toml") == ({"C+": png(1), "C++": png(2)}, [f"band/{fits}"])


def test_a_card_may_have_the_name_of_a_part():
    theme = ZOO_TOML.replace("Ape", "parts/back").replace("Bear", "Crown")
    files = {"parts-back.png": png(1), "parts/back.png": png(2), "crown.png": png(3)}
    write({"zoo.toml": theme} | {f"zoo/{name}": data for name, data in files.items()})
    art, (warning,) = read()
    assert art == {"parts/back": png(1), "Crown": png(3)}
    assert warning.endswith('is not used, as a card is called "parts/back"; rename it')


@pytest.fixture
def zoo(folder):
    files = ["Ape", "Bear", "faces/Cat", "parts/back", "Stray"]
    write({"zoo.toml": ZOO_TOML} | {f"zoo/{it}.png": png(at) for at, it in enumerate(files)})


def test_art_is_inherited_file_by_file_and_through_a_translation(zoo):
    write({"night.toml": child("zoo"), "night/Bear.png": png(9)})
    write({"nacht.toml": child("night", GERMAN), "nacht/Hirsch.png": png(8)})
    write({"kurz.toml": child("nacht")})
    art = {"Affe": png(0), "Bär": png(9), "faces/Katze": png(2), "Hirsch": png(8)}
    assert read("kurz.toml") == (art | {"parts/back": png(3)}, [])


def test_a_child_with_other_pictures_keeps_only_those_of_the_same_name_and_the_parts(zoo):
    write({"sea.toml": child("zoo", 'pictures = ["Eel", "Cod", "APE", "Stray"]')})
    write({"zoo/Bear.png": "broken, but never opened"})
    assert read("sea.toml") == ({"APE": png(0), "parts/back": png(3)}, [])


def test_a_chosen_folder_stands_in_for_the_themes_own(zoo):
    write({"night.toml": child("zoo"), "night/Deer.png": png(9), "drafts/Ape.png": png(7)})
    art = read_art("night.toml", folder="drafts")
    assert (art["Ape"], art["Bear"], "Deer" in art) == (png(7), png(1), False)
    assert complaints(read_art, "night.toml", folder="gone") == [
        "there is no folder gone; name a folder of pictures"
    ]


def test_on_warning_is_a_function():
    with pytest.raises(TypeError, match="on_warning must be a function or None, not a list of 0"):
        load_art("bedlam", on_warning=[])


def test_art_is_read_from_a_package_in_a_zip(folder, monkeypatch):
    files = {
        "zipped_zoo/__init__.py": "raise SystemExit('imported')",
        "zipped_zoo/zoo.toml": ZOO_TOML,
        "zipped_zoo/Zoo/ape.png": png(1),
        "zipped_zoo/Zoo/parts/back.png": png(2),
        "zipped_zoo-1.dist-info/METADATA": "Name: zipped_zoo\nVersion: 1\n",
        "zipped_zoo-1.dist-info/entry_points.txt": "[bedlam_rules.themes]\nzoo = zipped_zoo\n",
    }
    with zipfile.ZipFile("site.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    monkeypatch.syspath_prepend(folder / "site.zip")
    write({"de.toml": child("zoo", GERMAN)})
    assert load_art("zoo") == {"Ape": png(1), "parts/back": png(2)}
    assert read_art("de.toml") == {"Affe": png(1), "parts/back": png(2)}


def test_art_that_is_written_out_reads_back_the_same():
    theme = Theme.from_data({"name": "Odd", "pictures": ["AC/DC", "../up", "Con", "?", "Mr. Big"]})
    art = {card: png(at) for at, card in enumerate(theme.cards)}
    art |= {"faces/AC/DC": jpeg(), "parts/back": drawing()}
    files = art_files(theme, art)
    assert list(files) == [
        *("AC-DC.png", "-.-up.png", "Con-.png", "-.png", "Mr. Big.png"),
        *("faces/AC-DC.jpg", "parts/back.svg"),
    ]
    write({"odd.toml": dump_theme(theme)} | {f"odd/{name}": it for name, it in files.items()})
    assert read("odd.toml") == (art, [])


def test_art_is_not_written_under_a_name_that_means_another_card():
    write({"band.toml": BAND.replace("C++", "AC-DC")})
    code, message = refusal(art_files, read_theme("band.toml"), {"AC/DC": png()})
    assert (code, message.partition(":")[0]) == ("bad_setup", 'no file can be named for "AC/DC"')


@pytest.mark.parametrize("other", ["Ape.png", "a-pe.png"])
def test_a_heic_beside_other_art_for_its_card_is_passed_over(other):
    write({"zoo.toml": ZOO_TOML, f"zoo/{other}": png(), "zoo/Ape.HEIC": "never opened"})
    assert read() == ({"Ape": png()}, [])
