"""Bad TOML is explained in a designer's words, and nothing but a ThemeError comes of it."""

import datetime
import json

import pytest
from hypothesis import given, settings, strategies as st

from bedlam_rules import Theme, ThemeError, parse_theme, read_theme
from bedlam_rules.base import is_control
from bedlam_rules.theme.keys import KEYS, TABLES
from tests.builders import ROOT, ZOO, ZOO_TOML, problems


@pytest.mark.parametrize(
    ("more", "line", "cause"),
    [
        ("timer.name = \u201cTim\u201d", 3, "curly quotes"),
        ('timer.name = "Tim\u201d', 3, "curly quotes"),
        ('timer.name = "Tim\n', 3, "closing quote"),
        ("timer.name = Tim", 3, 'text goes in quotes, as in "Tim"'),
        ("rules.keep_crown = True", 3, "write true in lower case"),
        ("rules.keep_crown = no", 3, "write true or false"),
        ("rules.bonus: 3", 3, "not a colon"),
        ("timer.name =", 3, "expected a value"),
        ("[rules]\nbonus = three", 4, "write a whole number from 1 to 50"),
        ("[rules]\nmatch cap = 3", 4, "write match_cap"),
        ("timer.name = Big Ben # a bell", 3, 'as in "Big Ben"'),
        ('board.lanes = [["Ape, "Cat"]]', 3, "missing one of its quotes"),
        ('board.lanes = [["Ape", "Cat"]\n# end\n[rules]', 5, "list above this line"),
        ('extends = "C:\\Users"', 3, "must be doubled"),
        ("rules.bonus = 3;", 3, "semicolon"),
        ("```", 3, "delete this line"),
        ("// a comment", 3, "a comment starts with #"),
        ("rules.bonus\u00a0= 3", 3, "U+00A0"),
        ("rules.bonus \uff1d 3", 3, "retype it as plain"),
        ("timer.seconds = 2,5", 3, "no comma"),
        ("timer.seconds = 30 seconds", 3, "at most 3600, and nothing else"),
        ('timer.name = "Big" Ben', 3, "more after the value"),
        ('timer.name = "a\\b\\c"', 3, "must be doubled"),
        ('name = "Again"', 3, "duplicate"),
        ("[rules]\n[timer]\n[rules]", 5, "given twice"),
        ("rules.redeal = true\n[timer]\n[rules]", 5, "clashes with line 3; put that line under"),
        ("[rules]\nrules.redeal = true", 4, 'is under [rules], so remove the "rules."'),
        ("[phrases]\ndeck.hand = 4", 4, 'under the heading [deck], and remove the "deck."'),
        ("[colours]\nboard.length = 4", 4, "under the heading [board]"),
        ("[my rules]", 3, "one word in square brackets"),
        ('[symbols]\nPalm Tree = "p"', 4, "quotes round a key"),
        ('board.lanes = [["Ape" "Cat"]]', 3, "missing a comma"),
        ('board.lanes = [["Ape", "Cat"],\nformat = 1', 4, "missing its closing ]"),
        ('board.lanes = [["Ape", "Cat"],\n\n[rules]', 5, "missing its closing ]"),
        ('board.lanes = [["Ape",\n    Cat]]', 4, 'text goes in quotes, as in "Cat"'),
        ("rules = {bonus = 3,}", 3, "TOML 1.1"),
        ("rules = {\nbonus = 3}", 3, "TOML 1.1"),
        ('timer.name = "\\e"', 3, "TOML 1.1"),
        ('timer.name = "\\x41"', 3, "TOML 1.1"),
        ("\nrules.bonus = " + "9" * 5000, 4, "too many digits"),
        ("rules.bonus = 0x" + "f" * 5000, 3, "a huge number"),
        ("rules.bonus = nan", 3, "not nan"),
        ("rules.bonus = 2000-01-01", 3, "date"),
        ("a" + ".a" * 20_000 + " = 1", 3, "more than 16 deep"),
        ("[a" + ".a" * 20_000 + "]", 3, "more than 16 deep"),
        ("a = " + "[" * 100_000, 3, "more than 16 deep"),
        ("a = " + "{a = " * 100_000, 3, "more than 16 deep"),
    ],
)
def test_a_slip_is_explained_on_its_line(more, line, cause):
    (problem,) = problems(parse_theme, ZOO_TOML + more)
    assert problem.line == line
    assert cause in problem.message


@pytest.mark.parametrize(
    ("more", "key"),
    [("[rules]\nbonus = ?", "rules.bonus"), ("[board]\nlanes = [\n?]", "board.lanes"), ("?", None)],
)
def test_a_syntax_error_names_its_key_in_full(more, key):
    assert problems(parse_theme, ZOO_TOML + more)[0].key == key


def test_lines_are_counted_through_strings_comments_and_inline_tables():
    text = """# bonus = [
name = '''
Zoo'''
pictures = ["[[[[[[[[[[[[[[[[[[", "# = {", 'a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a']
timer = {name = "Tim", seconds = 0}
["rules"]
"\\u0062onus" = 0
"""
    found = problems(parse_theme, text)
    assert [(it.line, it.key) for it in found] == [(5, "timer.seconds"), (7, "rules.bonus")]


def loads_or_explains(load, source):
    try:
        assert isinstance(load(source), Theme)
    except ThemeError as error:
        shown = [str(problem) for problem in error.problems]
    else:
        return
    assert shown
    assert all(0 < len(line) < 2000 and not any(map(is_control, line)) for line in shown)


SHIPPED = (ROOT / "themes/bedlam.toml").read_bytes()
SYNTAX = [
    *"\"'[]{}=,.#\\\n\r\0\x1b",
    '"""',
    "'''",
    "[[",
    "]]",
    "nan",
    "\\u001b",
    "\\ud800",
    "9" * 99,
]
splices = st.tuples(
    st.integers(0, len(SHIPPED)),
    st.integers(0, 20),
    st.binary(max_size=4) | st.sampled_from(SYNTAX).map(str.encode),
)


@settings(max_examples=300)
@given(st.lists(splices, min_size=1, max_size=4))
def test_damaged_bytes_give_a_theme_or_a_theme_error(tmp_path_factory, splices):
    data = SHIPPED
    for at, length, junk in splices:
        data = data[:at] + junk + data[at + length :]
    path = tmp_path_factory.getbasetemp() / "damaged.toml"
    path.write_bytes(data)
    loads_or_explains(read_theme, path)


NAMES = [*(key.name for key in KEYS.values()), *TABLES, *ZOO["pictures"], "bedlam"]
names = st.sampled_from(NAMES) | st.text(max_size=3)
values = st.recursive(
    names | st.booleans() | st.integers(-1, 17) | st.integers() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(names, inner, max_size=3),
    max_leaves=8,
)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return str(value) if isinstance(value, float | datetime.date) else json.dumps(value)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from([*KEYS, *TABLES]), values, min_size=1, max_size=3))
def test_any_structure_gives_a_theme_or_a_theme_error(keys):
    lines = (f"{key} = {as_toml(value)}\n" for key, value in (ZOO | keys).items())
    loads_or_explains(parse_theme, "".join(lines))


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*SYNTAX, "a", "rules", " = ", "1"]), max_size=12))
def test_any_run_of_punctuation_gives_a_theme_or_a_theme_error(tokens):
    loads_or_explains(parse_theme, ZOO_TOML + "".join(tokens))
