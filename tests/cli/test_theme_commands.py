"""new, check, show, schema and odds."""

import json
import os
import re
import shutil
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from bedlam_rules import parse_theme, read_theme
from bedlam_rules.theme.keys import KEYS
from tests.builders import BEDLAM, PANDEMONIO, ROOT, ZOO_TOML


def test_a_new_theme_is_clean_and_explains_every_key(cli):
    assert cli("new zoo").status == 0
    assert cli("check --strict zoo").out == "zoo: ok\n"
    text = Path("zoo.toml").read_text(encoding="utf-8")
    assert read_theme("zoo.toml").name == "Zoo"
    assert all(key.about in text.replace("\n## ", " ") for key in KEYS.values())


@pytest.mark.parametrize("extends", ["", "--extends pandemonio"])
def test_each_commented_line_of_a_starter_works_when_uncommented(cli, extends):
    cli(f"new zoo {extends}")
    text = Path("zoo.toml").read_text(encoding="utf-8")
    entries = list(re.finditer(r"(?m)(^# .*\n)+", text))
    assert len(entries) > 20
    for entry in entries:
        edited = text[: entry.start()] + re.sub("(?m)^# ", "", entry[0]) + text[entry.end() :]
        unchanged = parse_theme(edited) == parse_theme(text)
        assert parse_theme(edited).board.lanes == parse_theme(text).board.lanes
        assert unchanged or re.match(
            "# (extends|lanes|Anchor|.Coffee|author|description)", entry[0]
        )


def test_a_new_theme_may_extend_a_name_or_a_file_beside_it(cli):
    cli("new quick --extends pandemonio")
    cli("new quicker.toml --extends quick.toml")
    assert read_theme("quicker.toml") == PANDEMONIO.replace(name="Quicker")
    os.mkdir("elsewhere")
    assert "put the two files in one folder" in cli("new elsewhere/x --extends quick.toml").err


@pytest.mark.parametrize("line", ["zoo", "ZOO", "zoo.toml", "x --extends nothing", "..", "no/x"])
def test_new_never_overwrites_and_leaves_nothing_when_it_fails(cli, line):
    Path("zoo.toml").write_text("precious")
    result = cli(f"new {line}")
    assert (result.status, result.err[:7]) == (1, "error: ")
    assert (os.listdir(), Path("zoo.toml").read_text()) == (["zoo.toml"], "precious")


def test_a_name_means_the_file_in_the_working_folder_first(cli):
    Path("bedlam.toml").write_text("junk")
    assert cli("check bedlam").out.startswith("bedlam.toml:1: error")
    cli("new pirate's")
    assert read_theme("pirate's.toml").name == "Pirate's"
    assert 'did you mean "pirate\'s"?' in cli("check pirates").out


def test_a_symbol_too_wide_for_the_board_does_not_cost_the_others_theirs(cli):
    Path("zoo.toml").write_text(ZOO_TOML + '[symbols]\nApe = "*"\nBear = "grizzly"')
    assert "* Ape Bea Bear" in cli("show zoo").words


def test_check_reports_on_every_file_as_a_compiler_would(cli):
    Path("bad.toml").write_text(ZOO_TOML + "[rules]\nbonsu = 1\npenalty = -1")
    result = cli("check bad.toml gone.toml bedlam")
    assert result.status == 1
    assert result.out.splitlines() == [
        'bad.toml:4: error: rules.bonsu: unknown key; did you mean "bonus"?',
        "bad.toml:5: error: rules.penalty: must be a whole number from 0 to 50, not -1",
        "gone.toml: error: there is no such file; check the name and the folder",
        "bedlam: ok",
    ]


def test_warnings_fail_only_under_strict(cli):
    Path("zoo.toml").write_text(ZOO_TOML)
    lenient, strict = cli("check zoo.toml"), cli("check --strict --json zoo.toml")
    assert (lenient.status, strict.status) == (0, 1)
    assert "warning: rules.bonus_needs: nobody can win a bonus" in lenient.out
    data = json.loads(strict.out)
    (theme,) = data["themes"]
    assert (data["ok"], theme["theme"], theme["ok"], theme["problems"]) == (
        False,
        "zoo.toml",
        False,
        [],
    )
    assert list(theme["warnings"][0]) == ["source", "line", "key", "message"]


def test_show_gives_inherited_values_the_board_and_the_scoring_table(cli):
    Path("mine.toml").write_text('name = "Mine"\nextends = "bedlam"\nrules.penalty = 3')
    result = cli("show mine.toml")
    values, _, rest = result.out.partition("The board")
    assert parse_theme(values) == BEDLAM.replace(name="Mine", rules={"penalty": 3})
    assert "lane 8" in rest
    assert "lane 0" not in rest  # they count from 1, as on the printed board
    assert "0 stay stay stay 1 forward 1 forward 1 back 3" in result.words
    assert "5 forward 5 forward 5 forward 5, and a bonus" in result.words
    assert result.words.endswith("8 forward 8 forward 5 impossible")


def test_the_printed_schema_accepts_a_starter(cli):
    cli("new zoo")
    validator = Draft7Validator(json.loads(cli("schema").out))
    assert validator.is_valid(tomllib.loads(Path("zoo.toml").read_text(encoding="utf-8")))
    assert Draft7Validator(json.loads(cli("schema saves").out)).is_valid({"type": "withdraw"})


def test_odds_are_given_for_each_number_of_players(cli):
    assert "2 always never never never" in cli("odds bedlam").words
    assert "4 73.4% 11.4% 15.2% 1 in 15,491" in cli("odds bedlam").words
    rows = json.loads(cli("odds bedlam --json").out)["odds"]
    assert [row.pop("players") for row in rows] == list(range(2, 9))
    assert {sum(map(Fraction, row.values())) for row in rows} == {1}


def test_the_schema_is_the_same_printed_or_written(cli):
    assert cli("schema -o s.json").status == 0
    assert Path("s.json").read_text(encoding="ascii") == cli("schema").out


def test_a_starter_spells_out_the_extras_that_it_inherits_but_not_the_credits(cli):
    shutil.copy(ROOT / "examples/themes/corn-exchange.toml", "corn.toml")
    cli("new mine --extends corn")
    assert '#     { name = "Bear", count = 1, wild = false, move = -2 },' in Path(
        "mine.toml"
    ).read_text(encoding="utf-8")
    assert (read_theme("mine.toml").description, read_theme("mine.toml").deck) == (
        None,
        read_theme("corn.toml").deck,
    )


def test_the_list_of_themes_says_what_to_do_about_broken_and_hidden_ones(cli, monkeypatch):
    assert cli("themes").out.splitlines()[-1].endswith("ok")
    Path("bedlam.toml").write_text("junk")
    monkeypatch.setenv("BEDLAM_RULES_THEME_PATH", ".")
    assert cli("themes").out.splitlines()[-3:] == [
        "A hidden theme has the name of another that is found first. Rename one to use both.",
        "",
        "To see all that is wrong with a broken theme, run: bedlam-rules check NAME",
    ]
