"""What a designer is told, and on which line."""

import pytest

from bedlam_rules import Theme, parse_theme, read_theme
from bedlam_rules.base import listed
from bedlam_rules.theme.keys import NEWEST_FORMAT
from bedlam_rules.theme.rules import RULES
from tests.builders import ZOO, ZOO_TOML, complaints, problems

TOP = "at the top of the file"
MISSING = "is missing; add a line such as"


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("[rules]\nbonsu = 1", 'line 4: rules.bonsu: unknown key; did you mean "bonus"?'),
        ("[rules]\nBonus = 1", 'line 4: rules.Bonus: unknown key; did you mean "bonus"?'),
        ("[words]\nmins = 1", 'line 4: words.mins: unknown key; did you mean "main"?'),
        (
            "[timer]\ncard = 1",
            "line 4: timer.card: unknown key; the keys here are name and seconds",
        ),
        ("[Rules]", 'line 3: Rules: unknown key; did you mean "rules"?'),
        ("[players]\nzzz = 1", "line 4: players.zzz: unknown key; the keys here are min and max"),
        (
            '[players]\n"z z" = 1',
            'line 4: players."z z": unknown key; the keys here are min and max',
        ),
        ("bonus = 1", f"line 3: bonus: belongs under [rules], not {TOP}"),
        ("[timer]\nbonus = 1", "line 4: timer.bonus: belongs under [rules], not under [timer]"),
        ("[rules]\nmax = 1", "line 4: rules.max: belongs under [players], not under [rules]"),
        ("[words]\nmin = 1", "line 4: words.min: belongs under [players], not under [words]"),
        (
            "[players]\nsecond = 1",
            'line 4: players.second: unknown key; did you mean "seconds"? '
            "It belongs under [timer], not under [players]",
        ),
        (
            "[timer]\nformat = 1",
            f"line 4: timer.format: belongs {TOP}, above the first [table], not under [timer]",
        ),
        (
            "[rules]\nplayers = 4",
            "line 4: rules.players: is a table of its own; write [players] on a line",
        ),
        (
            "players = true",
            "line 3: players: must be a table, not true; "
            "write [players] on a line, and below it min or max",
        ),
        (
            '[symbols]\nApe = "a"\nDear = "d"',
            'line 5: symbols.Dear: "Dear" is not in pictures; did you mean "Deer"?',
        ),
        (
            '[symbols]\nApe = "a"\nAPE = "b"',
            'line 5: symbols.APE: "Ape" already has a symbol; remove one of the two',
        ),
        (
            "[symbols]\nApe = 1",
            "line 4: symbols.Ape: must be text of 1 to 64 characters, not 1; put it in quotes",
        ),
        (
            '[symbols]\n"" = "a"',
            'line 4: symbols."": must be text of 1 to 64 characters, not ""; '
            "it has nothing to show",
        ),
        (
            "[symbols]\nbonus = 3",
            "line 4: symbols.bonus: belongs under [rules], not under [symbols]",
        ),
        (
            '[board]\nlanes = [\n["Ape", "Cat"],\n["Cat",\n"Cart"],\n["Cart", "Ape"]]',
            'line 7: board.lanes: "Cart" is not in pictures; did you mean "Cat"?',
        ),
        (
            '[board]\nlanes = [\n["Ape", "Cat", "Ape"],\n["Cat", "Ape"],\n["Ape", "Ape"]]',
            "line 5: board.lanes: lane 1 has 3 squares, but another has 2; make them equal",
        ),
        (
            '[board]\nlanes = [["Ape", "Cat"],\n["Cat",\n1]]',
            "line 6: board.lanes: must be text of 1 to 64 characters, not 1; put it in quotes",
        ),
        (
            '[board]\nlanes = [["Ape", "Cat"], ["Cat", "Ape"]]\nlength = 2',
            "line 5: board.length: cannot be set as well as lanes; remove one of the two",
        ),
        (
            "[players]\nmin = 9",
            "line 4: players.min: is 9, but at most 8 can play; lower it, or allow more players",
        ),
        (
            'players.max = 3\nboard.lanes = [["Ape", "Cat"], ["Cat", "Ape"]]',
            "line 3: players.max: is 3, but the board has 2 lanes; lower it, or list more lanes",
        ),
        (
            "format = 99.0\nnovelty = 1",
            "line 3: format: 99 needs a newer release of bedlam-rules: "
            f"this one reads up to format {NEWEST_FORMAT}",
        ),
    ],
)
def test_one_slip_is_one_problem_with_its_line_key_cause_and_fix(more, expected):
    assert complaints(parse_theme, ZOO_TOML + more) == [expected]


def test_missing_keys_are_named_with_an_example():
    assert complaints(parse_theme, "") == [
        f'name: {MISSING} name = "My Game" {TOP}',
        f'pictures: {MISSING} pictures = ["Ape", "Bear", "Cat"] {TOP}',
    ]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ('Name = "Zoo"\npicture = ["A", "B", "C"]', ["Name", "picture"]),
        (ZOO_TOML + '[symbols]\nEel = "e"\nFox = "f"', ["symbols.Eel", "symbols.Fox"]),
        ('name = "Zoo"\nextend = "bedlam"', ["extend"]),
        ('name = "Zoo"\n[symbols]\npictures = ["A", "B", "C"]', ["symbols.pictures"]),
        ('name = "Zoo"\nextends = "nothing"\n[players]\nmin = 9', ["extends"]),
        ('pictures = ["A", "B", "C"]\n[timer]\nName = "Tim"', ["timer.Name", "name"]),
        ('name = "Zoo"\npictures = ["A", 2, "C"]\n[symbols]\nB = "b"', ["pictures"]),
    ],
)
def test_one_slip_is_not_reported_again_as_its_consequence(text, keys):
    assert [problem.key for problem in problems(parse_theme, text)] == keys


def test_each_repeat_of_a_picture_is_found_on_its_own_line():
    text = 'name = "Zoo"\npictures = [1,\n"Café",\n"CAFE\\u0301",\n"café"]'
    assert complaints(parse_theme, text)[1:] == [
        'line 4: pictures: "CAFÉ" repeats "Café"; rename or remove one',
        'line 5: pictures: "café" repeats "Café"; rename or remove one',
    ]


def test_a_picture_may_be_named_like_a_key():
    theme = parse_theme('name = "T"\npictures = ["crown", "B", "C"]\n[symbols]\ncrown = "👑"')
    assert theme.symbols == ("👑", None, None)


def test_every_problem_is_reported_at_once_in_the_order_of_the_file():
    text = '[rules]\nbonus = 0\n[symbols]\nEel = "e"\n[timer]\nseconds = -1'
    found = problems(parse_theme, 'pictures = ["A", "B", "C"]\n' + text)
    assert [(it.line, it.key) for it in found] == [
        (3, "rules.bonus"),
        (5, "symbols.Eel"),
        (7, "timer.seconds"),
        (None, "name"),
    ]


def test_junk_stops_at_a_hundred_problems(folder):
    (folder / "junk.toml").write_text("".join(f"junk{number} = 1\n" for number in range(5000)))
    found = problems(read_theme, "junk.toml")
    assert [problem.line for problem in found] == [*range(1, 101), None]
    assert str(found[-1]) == "junk.toml: stopped after 100 problems"


@pytest.mark.parametrize(("letters", "quoted"), [(69, False), (70, True), (5000, True)])
def test_a_very_long_key_is_cut_short(letters, quoted):
    (problem,) = problems(Theme.from_data, ZOO | {"z" * letters: 1})
    assert problem.key.startswith('"') == quoted
    assert len(problem.key) < 80


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("zoo", 'a theme is a table of keys, not "zoo"'),
        (ZOO | {"rules": {1: 2}}, "rules: keys must be text, not 1"),
        (
            ZOO | {"symbols": {1: "a"}},
            "symbols: must be text of 1 to 64 characters, not 1; put it in quotes",
        ),
        (
            ZOO | {"extends": "bedlam"},
            "extends: is for files; in Python, use load_theme(name).replace(...)",
        ),
    ],
)
def test_data_that_no_file_could_hold_is_refused_too(data, expected):
    assert complaints(Theme.from_data, data) == [expected]


@pytest.mark.parametrize(
    ("more", "ending"),
    [
        ("[rules]\nteams = 2", f"the keys here are {listed(RULES)}"),
        ("[rules]\nexact_finish = true", f"the keys here are {listed(RULES)}"),
        ("[players]\nmxa = 2", 'did you mean "max"?'),
        ("[rules]\nphrases = 1", "rules.phrases: is a table of its own; write [phrases] on a line"),
        ("[rules]\nsymbols = 1", "rules.symbols: is a table of its own; write [symbols] on a line"),
        (
            '"$schema" = "x"',
            '"$schema": is for JSON files; in TOML, '
            "make the first line #:schema ./theme.schema.json",
        ),
        (
            '[symbols]\nMr. Fox = "*"',
            'line 4: symbols.Mr: a name with a dot goes in quotes: write "Mr. Fox" = ...',
        ),
        ('[symbols]\nDr. Who = "*"', 'write "Dr.Who" = ...'),
        (
            '[symbols]\n"Mr.\u00a0Fox" = "*"',
            'did you mean "Mr. Fox"? Yours has U+00A0 NO-BREAK SPACE',
        ),
        (
            '[symbols]\n"Ape\u200b\u200b\u3164" = "*"',
            'did you mean "Ape"? Yours has U+200B ZERO WIDTH SPACE',
        ),
        ('[symbols]\n"\u0410pe" = "*"', "Yours has U+0410 CYRILLIC CAPITAL LETTER A"),
        (
            '[symbols]\nCafe = "*"',
            'did you mean "Café"? That has U+00E9 LATIN SMALL LETTER E WITH ACUTE',
        ),
        ('[symbols]\n"Cafè" = "*"', 'did you mean "Café"?'),
    ],
)
def test_a_hint_is_given_only_for_a_likely_slip_and_names_what_cannot_be_seen(more, ending):
    (complaint,) = complaints(
        parse_theme, 'name = "Zoo"\npictures = ["Ape", "Mr. Fox", "Café"]\n' + more
    )
    assert complaint.endswith(ending)


def test_a_picture_may_be_named_like_a_new_key():
    theme = parse_theme('name = "Zoo"\npictures = ["Hand", "B", "C"]\n[symbols]\nhand = "*"')
    assert theme.symbols == ("*", None, None)
