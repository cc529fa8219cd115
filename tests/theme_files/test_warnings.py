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
            "board.lanes = [\n['Clown', 'Candle'],\n['Slippers', 'Palm Tree'],\n"
            "['Clown', 'Candle'],\n['Bi-plane', 'Saxophone'], ['Telephone', 'Penny Farthing']]",
            6,
            "lanes 1 and 3 are alike",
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


@pytest.mark.slow
@given(themes())
@example(theme=Theme.from_data({"name": "Tiny", "pictures": ["A", "B", "C"]}))
def test_the_suggested_values_leave_both_the_bonus_and_the_twist_in_reach(tmp_path_factory, theme):
    path = tmp_path_factory.getbasetemp() / "suspect.toml"
    for warning in warnings(path, dump_theme(theme)):
        if advice := re.search(r"try (.*) under \[rules\]", warning.message):
            cured = theme.replace(rules=tomllib.loads(re.sub(" and |, ", "\n", advice[1])))
            assert not any("[rules]" in it.message for it in warnings(path, dump_theme(cured)))


SMALL = 'name = "Mine"\npictures = ["A", "B", "C", "D", "E"]\nrules.advanced_level = false\n'
STAYS = 'rules.overshoot = "stays"\n'


@pytest.mark.parametrize(
    ("text", "words", "old", "new"),
    [
        (SMALL + "players.max = 6", "add pictures, or set max = 5", "= 6", "= 5"),
        (SMALL + "players.max = 6", "add pictures", '"E"', '"E", "F"'),
        (
            SMALL + 'board.lanes = [["D", "E"], ["A", "B"], ["C", "A"], ["A", "B"]]',
            'try starting one on "B" or "C"',
            '["A", "B"]]',
            '["C", "B"]]',
        ),
        (
            SMALL + 'board.lanes = [["A", "B"], ["C", "A"], ["D", "A"]]',
            'no square shows "E", so nobody will collect it; edit the lanes',
            '["D", "A"]]',
            '["D", "E"]]',
        ),
        (
            SMALL.replace('"B"', '"A\u200b"'),
            "differ only by U+200B ZERO WIDTH SPACE; rename one",
            "A\u200b",
            "B",
        ),
        (SMALL.replace('"B"', '"A\ufe0f"'), "U+FE0F VARIATION SELECTOR-16", "A\ufe0f", "B"),
        (SMALL + 'deck.extras = [{ name = "\uff21" }]', "U+FF21 FULLWIDTH", "\uff21", "Z"),
        (
            SMALL.replace('"A", "B"', '"A\u201d, \u201cB"'),
            "retype the quotes",
            "\u201d, \u201c",
            '", "',
        ),
        (BASED + "rules.turn_limit = 1.000", "or 1000 if", "1.000", "1000"),
        (
            BASED + "deck.hand = 2\nplayers.min = 4",
            "try advanced_level = false",
            "min = 4",
            "min = 4\nrules.advanced_level = false",
        ),
        (BASED + "rules.swap_limit = 8", "lower it to 7", "= 8", "= 7"),
        (
            BASED + "rules.swap_limit = 1\nrules.alike = true",
            "remove one of the two",
            "rules.alike = true",
            "",
        ),
        (
            BASED + "rules.moves = [0, 1, 2, 3, 4, 5, 6, 7, 8]",
            "as usual; remove it",
            "rules.moves",
            "#",
        ),
        (SMALL + "rules.moves = [0, 1, 2, 4, 6, 8, 9]", "past its first 6 entries", ", 9]", "]"),
        (SMALL + "deck.hand = 5", "anyway; remove it", "deck.hand = 5", ""),
        (SMALL + STAYS + "rules.moves = [0, 1]", "no move can pass the finish", STAYS, ""),
        (
            SMALL + "rules.moves = [0, 2]\nboard.jumps = { 3 = 6 }",
            "no move can end on 3; move it",
            "3 = 6",
            "4 = 6",
        ),
        (
            SMALL + STAYS + "rules.moves = [0, 2, 3]",
            "; let one match move 1",
            "[0, 2,",
            "[0, 1,",
        ),
        (SMALL + STAYS + "rules.moves = [0, 2, 3]", 'or set overshoot = "wins"', "stays", "wins"),
        (
            SMALL + "rules.moves = [0, 1]\nboard.jumps = { 3 = 1 }",
            "move or remove the jump at 3",
            "3 = 1",
            "3 = 5",
        ),
        (
            SMALL + "rules.moves = [0, 0, 0, 1]",
            "with 2 players at the main level",
            "0, 0, 1]",
            "1]",
        ),
    ],
    ids=lambda it: it[-30:],
)
def test_following_a_warnings_advice_makes_it_go(folder, text, words, old, new):
    assert words in warnings("mine.toml", text)[0].message
    assert warnings("mine.toml", text.replace(old, new)) == ()


def test_following_the_advice_on_a_name_that_hides_another(folder):
    assert (
        "rename this file, say to my-pandemonio.toml, or add extends"
        in warnings("pandemonio.toml", BASED)[0].message
    )
    assert (
        warnings("my-pandemonio.toml", BASED)
        == warnings("pandemonio.toml", BASED.replace("bedlam", "pandemonio"))
        == ()
    )


def test_a_small_theme_that_leaves_the_players_alone_is_not_warned(folder):
    assert warnings("mine.toml", SMALL) == ()


def test_a_game_that_nobody_can_finish_is_called_so(folder):
    found = warnings("mine.toml", BASED + STAYS + "rules.moves = [0, 4]")
    assert "7 or 8 players at the main level, nobody can finish" in found[0].message


def test_words_and_pictures_inherited_from_an_english_theme_are_english(folder):
    found = warnings("mine.toml", BASED + 'language = "pl"\nwords.piece = "pionek"')[0].message
    assert [it in found for it in ("words.crown", "pictures", "words.piece")] == [True, True, False]
    assert (
        "timer"
        not in warnings("mine.toml", BASED.replace("bedlam", "pandemonio") + 'language = "pl"')[
            0
        ].message
    )
