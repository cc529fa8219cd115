import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import example, given

from bedlam_rules import Theme, dump_theme, read_theme
from bedlam_rules.testing import themes
from bedlam_rules.theme_files.discovery import folders
from bedlam_rules.theme_files.warnings import find_warnings

BASED = 'name = "Mine"\nextends = "bedlam"\n'


def warnings(path, text):
    Path(path).write_text(text, encoding="utf-8")
    return find_warnings(read_theme(path), Path(path), folders(()))


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        ("rules.bonus_needs = 6", 3, "nobody can win a bonus"),
        ("players.max = 3", None, "try bonus_needs = 3 and set_size = 3"),
        ("rules.turn_limit = 1.000", 3, "is read as 1; write 1 with no point, or 1000 if"),
        ("rules.bonus_needs = 1", 3, "the twist can never happen"),
        (
            "board.lanes = [\n['Clown', 'Candle'],\n['Candle', 'Clown'],\n['Clown', 'Candle'],\n"
            "['Candle', 'Candle']]",
            6,
            "lanes 0 and 2 (counting from 0) are alike",
        ),
    ],
)
def test_a_suspect_theme_loads_with_a_warning(folder, more, line, words):
    (warning,) = warnings("mine.toml", BASED + more)
    assert warning.line == line
    assert words in warning.message


def test_hiding_another_theme_is_suspect_unless_the_file_extends_it(folder):
    assert warnings("bedlam.toml", BASED) == ()
    (warning,) = warnings("pandemonio.toml", BASED)
    assert 'the name "pandemonio" hides the theme in' in warning.message


@given(themes())
@example(theme=Theme.from_data({"name": "Tiny", "pictures": ["A", "B", "C"]}))
def test_the_suggested_values_leave_both_the_bonus_and_the_twist_in_reach(tmp_path_factory, theme):
    path = tmp_path_factory.getbasetemp() / "suspect.toml"
    for warning in warnings(path, dump_theme(theme)):
        if advice := re.search(r"try (.*) under \[rules\]", warning.message):
            cured = theme.replace(rules=tomllib.loads(re.sub(" and |, ", "\n", advice[1])))
            assert not any("[rules]" in it.message for it in warnings(path, dump_theme(cured)))
