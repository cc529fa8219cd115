"""Every file in themes/, including any that is dropped in later."""

import tomllib

import pytest

from bedlam_rules import available_themes, load_theme, read_theme
from bedlam_rules.cli.main import main
from bedlam_rules.testing import check_theme
from bedlam_rules.theme.rules import RULES
from tests.builders import BEDLAM, PANDEMONIO, ROOT

FILES = sorted(path for path in (ROOT / "themes").iterdir() if path.suffix.lower() == ".toml")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_shipped_theme_is_listed_loads_by_name_and_keeps_the_contract(path):
    assert path.stem in available_themes()
    assert load_theme(path.stem) == read_theme(path)
    assert main(["check", "--strict", path.stem]) == 0
    check_theme(load_theme(path.stem))


@pytest.mark.parametrize("name", ["bedlam", "pandemonio"])
def test_the_two_editions_spell_out_every_published_rule(name):
    written = tomllib.loads((ROOT / f"themes/{name}.toml").read_text(encoding="utf-8"))
    assert set(written["rules"]) == {name for name, rule in RULES.items() if not rule.is_house_rule}
    for table in ("timer", "words", "players"):
        assert written[table] == load_theme(name).to_data()[table]


def test_the_editions_differ_in_their_words_and_one_rule():
    assert list(BEDLAM.to_data()["words"].values()) == [
        *("cone", "disc", "place", "places", "Main Game", "Advanced Game")
    ]
    assert list(PANDEMONIO.to_data()["words"].values()) == [
        *("playing piece", "ring", "space", "spaces", "Pandemonio", "Super Pandemonio")
    ]
    assert BEDLAM.replace(rules={"penalty_without_match": True}).rules == PANDEMONIO.rules
    assert BEDLAM.rules != PANDEMONIO.rules
