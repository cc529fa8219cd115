"""print, tune, and simulate across players and levels."""

import os
import re
import tomllib
from itertools import product
from pathlib import Path

from bedlam_rules import read_theme
from bedlam_rules.display import box
from bedlam_rules.theme.phrases.catalogue import PHRASES
from tests.builders import ROOT, ZOO_TOML
from tests.display.test_box import PNG


def test_print_finds_art_beside_the_theme_and_names_what_it_cannot_use(cli):
    Path("zoo.toml").write_text(ZOO_TOML)
    os.mkdir("zoo")
    for name in ("APE.PNG", "Baer.png", "Cat.gif", ".DS_Store"):
        Path("zoo", name).write_bytes(PNG)
    result = cli("print zoo.toml --players 3 --paper Letter")
    assert Path("zoo.html").read_text(encoding="utf-8") == box(
        read_theme("zoo.toml"), players=3, paper="letter", art={"Ape": PNG}
    )
    assert result.err.splitlines() == [
        'warning: zoo/Baer.png matches no card; did you mean "Bear"?',
        "warning: zoo/Cat.gif is not a .png, .jpg or .svg file",
    ]
    Path("zoo/Deer.jpg").write_text("no image")
    result = cli("print zoo.toml -o other.html")
    assert (
        result.status,
        'the art "Deer.jpg" is not' in result.err,
        Path("other.html").exists(),
    ) == (1, True, False)


def test_print_replaces_only_a_box(cli):
    Path("mine.html").write_text("precious")
    assert [
        cli(f"print bedlam {it}").status
        for it in ("", "", "-o mine.html", "-o a.pdf", "--art gone")
    ] == [0, 0, 1, 2, 1]
    assert Path("mine.html").read_text() == "precious"


def test_tune_writes_a_theme_that_stands_alone_and_never_overwrites(cli):
    Path("mine.toml").write_text(
        'name = "Mine"\nextends = "bedlam"\ntimer.seconds = 6\nboard.jumps = { 3 = 5 }'
    )
    result = cli("tune mine.toml --players 2,4 -o fair.toml")
    assert (result.status, result.out.endswith("It meets the aim.\n")) == (0, True)
    assert "players worst seat before after minutes before after 2 " in result.words
    assert "extends" not in Path("fair.toml").read_text(encoding="utf-8")
    assert read_theme("fair.toml").board.jumps == ((3, 5),)
    assert cli("check --strict fair.toml").status == 0
    assert "already exists" in cli("tune mine.toml -o fair.toml").err


def test_one_look_gives_a_row_for_each_level_and_number_of_players(cli):
    result = cli("simulate bedlam --players 2-4 --level both --games 100 --chances 2 --plot a.png")
    assert re.findall(r"(?m)^(main|advanced) +(\d) ", result.out) == list(
        product(("main", "advanced"), "234")
    )
    assert "played in batches" in result.out
    assert "Bedlam, advanced, 2 players: A bonus came up in no game." in result.out
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "played one by one" in cli("simulate bedlam --games 2 --no-batch").out
    assert cli("simulate bedlam --players 6-2").status == 2


def test_nothing_reports_on_the_advanced_level_of_a_theme_that_has_none(cli):
    farmyard = str(ROOT / "examples/themes/farmyard.toml")
    for line in (
        "simulate --level both --players 2-3 --games 100 --chances 2",
        "simulate --games 2",
        "odds",
        "check",
    ):
        assert not re.search("(?i)advanced|bonus|twist", cli(line, farmyard).out)
    assert "Advanced" not in cli("show", farmyard).out.partition("The board")[2]


def test_a_translation_starts_as_live_english_lines_and_check_says_what_it_lacks(cli):
    assert cli("new pl --language pl --extends", str(ROOT / "themes/bedlam.toml")).status == 0
    text = Path("pl.toml").read_text(encoding="utf-8")
    assert list(tomllib.loads(text)["phrases"]) == list(PHRASES)
    assert (
        "## $who is a player's name. Placeholders: $who and $count. "
        'Forms go by $count.\ncalled.1 = "$who' in text
    )
    assert (
        "phrases.turn_started: players will read English for turn_started, called"
        in cli("check pl.toml").out
    )
    assert "language tag" in cli("new de --language German").err
