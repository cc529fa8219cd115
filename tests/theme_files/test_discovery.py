import os
import shutil
import subprocess
import sys
import zipapp
from pathlib import Path

import attrs
import pytest

import bedlam_rules
from bedlam_rules import available_themes, load_theme, read_theme
from bedlam_rules.cli.main import main
from tests.builders import BEDLAM, ROOT, ZOO_TOML, complaints

pytestmark = pytest.mark.usefixtures("folder")


def write(path, name="Zoo"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(ZOO_TOML.replace("Zoo", name))


@pytest.fixture
def offer(folder, monkeypatch):
    """Lay out a distribution as an installer would, with a package that must not be imported."""

    def offer(distribution, entry_points):
        info = folder / f"site/{distribution}-1.dist-info"
        write(f"site/{distribution}/zoo.toml", distribution)
        Path(f"site/{distribution}/__init__.py").write_text("raise SystemExit('imported')")
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {distribution}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[bedlam_rules.themes]\n{entry_points}\n")
        monkeypatch.syspath_prepend(folder / "site")

    return offer


def test_sources_are_tried_in_order(offer, monkeypatch):
    offer("plugin", "zoo = plugin\nbedlam = plugin")
    for name in ("asked", "first", "second"):
        write(f"{name}/zoo.toml", name)
    assert load_theme("zoo").name == "plugin"
    assert load_theme("bedlam") == BEDLAM
    monkeypatch.setenv("BEDLAM_RULES_THEME_PATH", os.pathsep.join(["gone", "", "first", "second"]))
    assert load_theme("zoo").name == "first"
    assert load_theme("zoo", search=[Path("asked"), "second"]).name == "asked"
    write("second/bedlam.toml", "mine")
    assert load_theme("bedlam").name == "mine"


def test_names_are_listed_once_in_order_and_matched_in_any_case():
    shipped = available_themes()
    for name in ("Zoo.TOML", "BEDLAM.toml", "Aviary.toml", ".hidden.toml", "notes.txt"):
        write(f"mine/{name}")
    os.mkdir("mine/folder.toml")
    expected = sorted({*shipped, "Zoo", "BEDLAM", "Aviary"} - {"bedlam"}, key=str.lower)
    assert list(available_themes(search="mine")) == expected
    assert load_theme(" zOO ", search="mine").name == "Zoo"


@pytest.mark.parametrize("name", ["../zoo", "mine/zoo", "mine\\zoo", "..", "x" * 999, None])
def test_a_path_is_not_a_name(name):
    write("zoo.toml")
    write("mine/zoo.toml")
    assert "is not a theme's name" in complaints(load_theme, name, search=[".", "mine"])[0]


def test_an_unknown_name_gets_a_suggestion():
    assert complaints(load_theme, "bedlam.toml") == [
        'no theme is named "bedlam.toml"; did you mean "bedlam"?'
    ]
    assert 'the themes are "' in complaints(load_theme, "\0")[0]


def test_a_broken_file_affects_no_other_theme():
    write("mine/zoo.toml")
    Path("mine/broken.toml").write_bytes(b"\xff")
    assert load_theme("zoo", search="mine").name == "Zoo"
    assert "broken" in available_themes(search="mine")


@pytest.mark.parametrize(
    ("entry_point", "cause"),
    [
        ("farm = no_such_package", "not an installed package"),
        ("farm = broken", "has no file farm.toml"),
        ("farm = broken.inner", "must name a top-level package"),
        ("farm = broken:theme", "must name a top-level package"),
        ("not an entry point", 'no theme is named "farm"'),
    ],
)
def test_a_broken_plugin_affects_no_other_theme(offer, entry_point, cause):
    offer("broken", entry_point)
    offer("sound", "zoo = sound")
    assert load_theme("zoo").name == "sound"
    assert "zoo" in available_themes()
    assert cause in complaints(load_theme, "farm")[0]


def test_two_packages_that_offer_one_name_are_both_named(offer):
    offer("one", "zoo = one")
    offer("two", "ZOO = two")
    assert complaints(load_theme, "zoo") == [
        'the packages "one" and "two" each offer "zoo"; uninstall all but one'
    ]


def test_the_themes_command_says_where_each_comes_from_and_what_is_wrong(
    offer, monkeypatch, capsys
):
    offer("plugin", "zoo = plugin\nfarm = plugin")
    write("mine/bedlam.toml")
    Path("mine/empty.toml").write_text("")
    monkeypatch.setenv("BEDLAM_RULES_THEME_PATH", "mine")
    assert main(["themes"]) == 0
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    for start in (
        "bedlam mine/bedlam.toml ok",
        "bedlam shipped hidden by mine/bedlam.toml",
        "empty mine/empty.toml broken: mine/empty.toml: name: is missing",
        "farm package plugin broken:",
        "pandemonio shipped ok",
        "zoo package plugin ok",
    ):
        assert any(row.startswith(start) for row in rows), start


def test_the_source_of_an_installed_package_is_not_said_to_hide_it(offer, capsys):
    offer("plugin", "zoo = plugin")
    for folder, warned in (("source/plugin", False), ("source/other", True)):
        write(f"{folder}/zoo.toml", "Edited")
        main(["check", f"{folder}/zoo.toml"])
        assert ("hides" in capsys.readouterr().out) == warned


def test_loading_a_shipped_theme_does_not_scan_packages():
    code = (
        "import sys, bedlam_rules; bedlam_rules.load_theme('bedlam'); print(*sys.modules)\n"
        "bedlam_rules.available_themes(); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    loading, listing = (set(line.split()) for line in output.splitlines())
    assert not loading & {"importlib.metadata", "difflib", "hypothesis", "bedlam_rules.hosting"}
    assert not loading & {"xml", "bedlam_rules.analysis"}
    assert "importlib.metadata" in listing


def test_a_package_that_is_shadowed_by_a_newer_one_is_no_clash(offer, folder, monkeypatch):
    offer("zoo_theme", "zoo = zoo_theme")
    newer = shutil.copytree("site", folder / "newer")
    (newer / "zoo_theme-1.dist-info/METADATA").write_text("Name: Zoo-Theme\nVersion: 2\n")
    write(newer / "zoo_theme/zoo.toml", "Newer")
    monkeypatch.syspath_prepend(newer)
    assert load_theme("zoo").name == "Newer"


def test_a_home_folder_is_expanded_and_a_missing_one_is_named(folder, monkeypatch):
    write("home/themes/zoo.toml")
    monkeypatch.setenv("HOME", str(folder / "home"))
    assert read_theme("~/themes/zoo.toml") == load_theme("zoo", search="~/themes")
    monkeypatch.setenv("BEDLAM_RULES_THEME_PATH", os.pathsep.join(["~/themes", "gone"]))
    assert load_theme("zoo").name == "Zoo"
    assert "(there is no folder gone)" in complaints(load_theme, "farm")[0]


def test_themes_are_found_inside_a_zipapp_with_no_metadata_and_not_beside_it(offer):
    offer("plugin", "zoo = plugin")
    shutil.copytree(
        ROOT / "src/bedlam_rules", "site/bedlam_rules", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copytree(ROOT / "themes", "site/bedlam_rules/themes")
    for name in ("attr", "attrs"):
        shutil.copytree(Path(attrs.__file__).parents[1] / name, f"site/{name}")
    zipapp.create_archive("site", "app.pyz", main="bedlam_rules.__main__:main")
    write("themes/stray.toml")

    def run(*arguments):
        return " ".join(
            subprocess.check_output(
                [sys.executable, "-IS", "app.pyz", *arguments], text=True
            ).split()
        )

    assert (
        run("themes")
        == "NAME FROM STATUS bedlam shipped ok pandemonio shipped ok zoo package plugin ok"
    )
    assert run("check", "--strict", "bedlam") == "bedlam: ok"
    assert run("--version") == f"bedlam-rules {bedlam_rules.__version__}"
