from pathlib import Path

import pytest

from bedlam_rules import load_theme, parse_theme, read_theme
from tests.builders import BEDLAM, ZOO_TOML, complaints, problems

pytestmark = pytest.mark.usefixtures("folder")


def write(path, extends, more=""):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f'name = "Child"\nextends = "{extends}"\n{more}')


def test_a_child_overrides_key_by_key():
    theme = parse_theme('name = "Quick"\nextends = "BEDLAM"\nrules.bonus = 3')
    assert theme == BEDLAM.replace(name="Quick", rules={"bonus": 3})


def test_the_name_is_never_inherited():
    assert [problem.key for problem in problems(parse_theme, 'extends = "bedlam"')] == ["name"]


def test_a_parent_is_looked_for_beside_the_file_first():
    write("mine/child.toml", "bedlam")
    Path("mine/bedlam.toml").write_text(ZOO_TOML)
    assert read_theme("mine/child.toml").pictures[0] == "Ape"


def test_text_finds_its_parent_in_the_search_folders_and_not_the_working_one():
    Path("zoo.toml").write_text(ZOO_TOML)
    text = 'name = "Child"\nextends = "zoo"'
    assert parse_theme(text, search=".").pictures[0] == "Ape"
    assert 'no theme is named "zoo"' in complaints(parse_theme, text)[0]


def test_a_file_that_extends_its_own_name_means_the_next_source():
    write("first/bedlam.toml", "bedlam", "rules.bonus = 3")
    write("second/bedlam.toml", "bedlam", "rules.penalty = 1")
    expected = BEDLAM.replace(name="Child", rules={"bonus": 3, "penalty": 1})
    assert load_theme("bedlam", search=["first", "second"]) == expected
    assert read_theme("first/bedlam.toml") == expected.replace(rules={"penalty": 2})


def test_a_cycle_is_refused_with_its_chain():
    write("a.toml", "b")
    write("b.toml", "a")
    write("c.toml", "c")
    assert complaints(read_theme, "a.toml") == [
        "b.toml:2: extends: makes a cycle: a.toml -> b.toml -> a.toml; remove one of the links"
    ]
    assert "a cycle" in complaints(read_theme, "c.toml")[0]


def test_a_chain_has_at_most_eight_links():
    Path("0.toml").write_text(ZOO_TOML)
    for link in range(1, 10):
        write(f"{link}.toml", link - 1)
    assert read_theme("8.toml").pictures[0] == "Ape"
    (complaint,) = complaints(read_theme, "9.toml")
    assert "more than 8 extends: 9.toml -> 8.toml" in complaint


def test_a_parent_must_be_valid_by_itself_and_its_problems_name_its_file():
    Path("parent.toml").write_text(ZOO_TOML + "rules.bonus = 0")
    write("child.toml", "parent", "rules.bonus = 1\nboard.length = 1")
    assert {(it.source, it.line, it.key) for it in problems(read_theme, "child.toml")} == {
        ("parent.toml", 3, "rules.bonus"),
        ("child.toml", 4, "board.length"),
    }
