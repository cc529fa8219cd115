"""``new --language``, and what ``check`` says of a translation and of art."""

import re
import tomllib
from pathlib import Path

import pytest

from bedlam_rules import dump_theme, read_art, read_theme
from bedlam_rules.theme.catalogue import PHRASES
from bedlam_rules.theme_files.languages import phrases_shown_by
from tests.art.sample_images import png
from tests.builders import PANDEMONIO

ZOO = """
name = "Zoo"
pictures = ["Ape", "Bear", "Cat"]
rules.advanced_level = false
deck = { hand = 4, extras = [{ name = "Keeper", wild = true }] }
board.lanes = [["Ape", "Bear", "Cat"], ["Bear", "Cat", "Ape"]]
symbols = { Ape = "a", Keeper = "k" }
colours = { Bear = "#8b4513" }
"""
DUTCH_PHRASES = {name: f"nl {name}" for name in PHRASES}
DUTCH_WORDS = dict.fromkeys(["piece", "step", "main", "advanced"], "nl")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def warnings(cli, name):
    return re.findall(r"(?m): warning: (.*)", cli(f"check {name}").out)


@pytest.fixture
def zoo(folder):
    write("zoo.toml", ZOO)
    Path("zoo").mkdir()
    Path("zoo/Ape.png").write_bytes(png())


def dutch(**phrases):
    """A whole translation that stands alone, but for the phrases that are passed as None."""
    own = {name: it for name, it in (DUTCH_PHRASES | phrases).items() if it}
    theme = PANDEMONIO.replace(language="nl", words=DUTCH_WORDS, phrases=own)
    return dump_theme(theme.replace(pictures=[f"nl {it}" for it in theme.pictures]))


def test_translating_the_cards_of_a_starter_keeps_their_look(cli, zoo):
    cli("new de --language de --extends zoo")
    text = Path("de.toml").read_text(encoding="utf-8")
    for old, new in {"Ape": "Affe", "Bear": "Bär", "Keeper": "Wärter"}.items():
        assert text.count(f'"{old}"') == 1
        text = text.replace(f'"{old}"', f'"{new}"')
    write("de.toml", text)
    theme = read_theme("de.toml")
    assert (theme.symbols[0], theme.colours[1], theme.deck.extras[0].symbol) == (
        "a",
        "#8b4513",
        "k",
    )
    assert theme.board.lanes[0] == ("Affe", "Bär", "Cat")
    assert read_art("de.toml") == {"Affe": png()}

    write(
        "zoo.toml",
        ZOO.replace('pictures = ["Ape", "Bear", "Cat"]', 'pictures = ["Cat", "Bear", "Ape"]'),
    )
    reordered = read_theme("de.toml")
    assert (reordered.pictures, reordered.board) == (("Cat", "Bär", "Affe"), theme.board)
    assert (reordered.symbols[2], read_art("de.toml")) == ("a", {"Affe": png()})


def test_check_gives_the_table_that_replaces_a_translation_by_order(cli, zoo):
    start, names = 'name = "De"\nextends = "zoo"\n', 'pictures = ["Affe", "Bär", "Katze"]\n'
    extras = 'deck.extras = [{ name = "Wärter" }]\n'
    write("de.toml", f"{start}{names}{extras}translation = true")
    by_order = read_theme("de.toml")
    (table,) = re.findall(r"replace this one with (.*)", cli("check de").out)
    assert table == 'translation = { Ape = "Affe", Bear = "Bär", Cat = "Katze", Keeper = "Wärter" }'
    for rest in ("", extras, names + extras):
        write("de.toml", start + rest + table)
        assert read_theme("de.toml") == by_order
        assert "translation:" not in cli("check de").out


def test_a_card_note_or_caption_that_a_translation_lacks_is_named(cli, zoo):
    write("zoo.toml", f'{ZOO}notes = ["Losers wash up."]\ncaptions.Ape = "Beat your chest!"')
    cli("new de --language de --extends zoo")
    text = Path("de.toml").read_text(encoding="utf-8")
    write("de.toml", text := text.replace('Cat = "Cat"\n', "").replace('"Ape"', '"Affe"'))
    assert warnings(cli, "de")[:3] == [
        'translation: has no new name for "Cat"; '
        "add a line for each, even if its name stays the same",
        "notes: players will read English for notes; translate each",
        'captions.Ape: players will read English for the caption of "Ape"; translate it',
    ]
    write("de.toml", text.replace("Losers wash up", "Abwasch").replace("Beat your chest", "Los"))
    theme = read_theme("de.toml")
    assert (theme.notes, theme.captions[0]) == (("Abwasch.",), "Los!")
    assert "English for notes" not in cli("check de").out


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("pl", ["1", "x2-4", "xx12-14", "other"]),
        ("pt-BR", ["0-1", "other"]),
        ("tlh", ["1", "other"]),
    ],
)
def test_a_starter_has_the_languages_own_forms_and_only_the_phrases_that_show(
    cli, zoo, language, forms
):
    cli(f"new mine --language {language} --extends zoo")
    phrases = tomllib.loads(Path("mine.toml").read_text(encoding="utf-8"))["phrases"]
    assert (
        list(phrases["called"])
        == list(phrases["for_players"] if language != "tlh" else forms)
        == forms
    )
    assert phrases["called"][forms[0]] == "$who offers $count card."
    assert phrases["turn"] == "Turn $turn"
    assert ("rule_wild" in phrases, {"rule_bonus", "rule_jumps"} & set(phrases)) == (True, set())


@pytest.mark.parametrize("extends", ["", "--extends pandemonio"])
def test_a_starter_that_nobody_has_touched_is_reported(cli, extends):
    cli(f"new nl --language nl {extends}")
    words, phrases = warnings(cli, "nl")
    assert "English for" in words
    assert "words.crown, words.step, words.steps, words.main, words.advanced and pictures;" in words
    assert "English for rule_aim, rule_deck, " in phrases
    assert cli("check --strict nl").out.endswith("nl: fails --strict, with 2 warnings\n")


def test_a_starter_begins_from_its_parents_phrases_and_marks_those_that_it_lacks(cli):
    write("nl.toml", dutch(won=None))
    (warning,) = warnings(cli, "nl.toml")
    advice, command = warning.split("run: bedlam-rules ")
    assert advice.startswith(
        "phrases.won: players will read English for won, though only on a screen; "
    )
    cli(command.replace("NAME", "vlaams").replace("nl ", "nl-BE "))
    text = Path("vlaams.toml").read_text(encoding="utf-8")
    assert tomllib.loads(text)["phrases"] == {
        name: "$who wins!" if name == "won" else DUTCH_PHRASES[name]
        for name in phrases_shown_by(PANDEMONIO)
    }
    assert re.findall(r"## TO TRANSLATE\n(\w+)", text) == ["won"]


def test_a_starter_for_a_third_language_is_reported_and_one_for_english_is_english(cli):
    write("nl.toml", dutch())
    cli("new af --language af --extends nl")
    cli("new en --language en-GB --extends nl")
    assert ['read the language "nl" for' in it for it in warnings(cli, "af")] == [True, True]
    assert read_theme("en.toml").phrase("won", who="Red") == "Red wins!"


def test_what_a_file_sets_itself_counts_as_translated_for_its_children_too(cli):
    same = {"bot": "Bot $seat", "far_end": "Far end", "start": "Start"}
    write("nl.toml", 'extends = "pandemonio"\ntranslation = false\n' + dutch(**same))
    write("kort.toml", 'name = "Kort"\nextends = "nl"')
    assert read_theme("nl.toml").words.crown == PANDEMONIO.words.crown
    assert warnings(cli, "nl") == warnings(cli, "kort") == []


def test_a_word_that_is_only_inherited_is_still_english(cli):
    write(
        "nl.toml",
        'extends = "pandemonio"\ntranslation = false\n' + dutch().replace('crown = "ring"', ""),
    )
    assert warnings(cli, "nl") == [
        "words.crown: players will read English for words.crown; "
        "translate each, or set it in this file to keep it"
    ]


@pytest.mark.parametrize(("unchanged", "count"), [(5, 0), (6, 1)])
def test_many_unchanged_phrases_are_an_unfinished_starter(cli, unchanged, count):
    names = [name for name in PHRASES if name.startswith("refused_")][:unchanged]
    write("nl.toml", dutch(**{name: PHRASES[name].other for name in names}))
    assert len(warnings(cli, "nl")) == count


@pytest.mark.parametrize(
    ("line", "count"), [("", 1), ("translation = true", 0), ("translation = false", 0)]
)
@pytest.mark.parametrize("colours", ["colours", "# colours"])
def test_a_translation_that_would_lose_its_look_is_told(cli, zoo, colours, line, count):
    write("zoo.toml", ZOO.replace("colours", colours))
    write(
        "de.toml",
        f'name = "De"\nextends = "zoo"\nlanguage = "de"\npictures = ["A", "B", "C"]\n{line}',
    )
    assert cli("check de").out.count('add translation = { Ape = "A", Bear = "B"') == count


def test_check_only_warns_about_art(cli, zoo):
    before = warnings(cli, "zoo")
    Path("zoo/Bear.png").write_bytes(png()[:20])
    Path("zoo/Cats.png").write_bytes(png())
    assert cli("check zoo").status == 0
    assert warnings(cli, "zoo") == [
        *before[:-1],
        "is a PNG image that is cut short or damaged; copy or export it again",
        'matches no card; did you mean "Cat"?',
        before[-1],  # that Ape.png is too small to print
    ]
