"""The names of cards stay text."""

import pytest

from bedlam_rules.cli.export_plan import as_csv, as_text, card_file_name


@pytest.mark.parametrize(
    ("card", "file"),
    [
        ("Palm Tree", "03-Palm-Tree.png"),
        ("AC/DC", "03-AC-DC.png"),
        ("../..\\up", "03-up.png"),
        ('a:b*?"<>|.', "03-a-b.png"),
        ("CON", "03-CON.png"),
        ("Ba\u0308r", "03-Bär.png"),
        ("हाथी", "03-हाथी.png"),
        ("🐸", "03.png"),
        ("𠀀" * 64, f"03-{'𠀀' * 40}.png"),
    ],
)
def test_a_file_name_keeps_only_letters_and_digits(card, file):
    assert card_file_name(3, card) == file


def test_a_spreadsheet_finds_no_formula_or_number_in_a_name():
    names = ["=A1", "+1", "-x", "@x", "＝x", "007", "1/2", "7 Up", 'a,"b"', "猫"]
    assert as_csv([[as_text(name), 2] for name in names]).decode().split(",2\r\n") == [
        *("\ufeff'=A1", "'+1", "'-x", "'@x", "'＝x", "'007", "'1/2"),
        *("7 Up", '"a,""b"""', "猫", ""),
    ]


@pytest.mark.parametrize(
    "name", ["1e5", "1 Jan", "MARCH1", "3 März", "12 PM", "2:30p", "1月2日", "$5", "TRUE", "#N/A"]
)
def test_a_spreadsheet_finds_no_date_time_or_other_value_in_a_name(name):
    assert as_text(name) == f"'{name}"
