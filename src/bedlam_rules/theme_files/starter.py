"""The text of a new theme file, made from the table of keys and the catalogue of phrases.

A line that starts with ``##`` is a note. One that starts with ``#`` is a key that is switched off.
"""

import textwrap
from collections.abc import Iterator

from bedlam_rules.base import listed
from bedlam_rules.theme import Theme
from bedlam_rules.theme.catalogue import GROUPS, THEME_WORDS
from bedlam_rules.theme.keys import BY_CARD, KEYS, TABLES, Key, Settings
from bedlam_rules.theme.phrases import ENGLISH, primary_language
from bedlam_rules.theme.theme import phrases_of, settings_of
from bedlam_rules.theme_files.languages import languages_of_phrases, plain_theme
from bedlam_rules.theme_files.loading import ThemeFile
from bedlam_rules.theme_files.toml import phrase_lines, toml_line

_WIDTH = 100
_OWN_TABLES = (*BY_CARD, "phrases")
_INTRODUCTION = """\
## A theme for bedlam-rules: an edition of the game, with its own pictures, words and rules.
##
## A line that starts with ## is a note for you.
## A line that starts with one # is a setting that is switched off. To change that setting, remove
## the # and edit the value.
##
## Art goes in a folder beside this file that has the same name, without .toml. Name each image for
## its picture: Anchor.png serves a picture called Anchor.
##
## After each change, save the file as UTF-8 and run bedlam-rules check on it."""
_FOR_TRANSLATORS = """\
##
## This file is a translation. Translate the text in quotes on the lines that are switched on, but
## leave extends and language as they are. Keep the pictures in the same order."""
_STAND_INS = {
    "extends": "bedlam",
    "translation": False,
    "author": "Your name",
    "description": "A line about it",
}
_SAMPLES = {"symbols": "*", "colours": "#2e8b57"}
_EXAMPLES = {
    "deck.extras": '[{ name = "Joker", wild = true }, { name = "Mud", count = 2, move = -1 }]',
    "board.jumps": "{ 3 = 6, 15 = 12 }",
    "rules.moves": "[0, 1, 2, 4, 6]",
}


def starter_text(name: str, parent: ThemeFile | None, language: str | None) -> str:
    """Give a valid theme with each optional key explained, and switched off at its value.

    With a ``language``, all that a translator must change is switched on.
    """
    theme = parent.theme if parent else plain_theme()
    theme = theme.replace(name=name, language=theme.language if language is None else language)
    is_translation = parent is not None and language is not None
    values = _values(theme)
    switched_on = {"name", "pictures"}
    if parent and parent.path:
        values["extends"] = parent.path.stem
        switched_on = {"name", "extends"}
    if language is not None:
        switched_on |= {"format", "language", "pictures", *THEME_WORDS.values()}
    if is_translation:
        values["translation"] = True
        switched_on |= {"translation", "deck.extras"} if theme.deck.extras else {"translation"}
        del values["board.lanes"]  # which would go on naming the pictures as the parent does

    lines = [_INTRODUCTION, _FOR_TRANSLATORS] if is_translation else [_INTRODUCTION]
    lines += _keys(values, switched_on)
    for table in BY_CARD:
        by_card = values.get(table) or {theme.pictures[0]: _SAMPLES[table]}
        lines += _heading(table, KEYS[table].about)
        if is_translation:
            lines += _note("These carry over from the theme that you translate.")
        else:
            lines += [f"# {toml_line(card, value)}" for card, value in by_card.items()]
    lines += _heading("phrases", KEYS["phrases"].about)
    if language is None:
        lines += _note(
            "To get a file that lists them all, run: bedlam-rules new NAME --language en"
        )
    else:
        lines += _phrases(parent, primary_language(theme.language))
    return "\n".join(lines) + "\n"


def _values(theme: Theme) -> Settings:
    """A value to show for every key: the theme's own, even where a file would leave it out."""
    implied = {
        "deck.hand": theme.deck.hand,
        "board.length": theme.board.length,
        "board.lanes": theme.board.lanes,
    }
    return settings_of(theme) | implied | _STAND_INS


def _keys(values: Settings, switched_on: set[str]) -> Iterator[str]:
    for table in ("", *TABLES):
        if table:
            yield from _heading(table, TABLES[table])
        for key in KEYS.values():
            if key.table == table and key.dotted in values and key.name not in _OWN_TABLES:
                yield from _entry(key, values[key.dotted], is_on=key.dotted in switched_on)


def _heading(table: str, about: str) -> list[str]:
    return ["", "", *_note(about), f"[{table}]"]


def _note(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent="## ", subsequent_indent="## ", break_on_hyphens=False
    )


def _entry(key: Key, value: object, *, is_on: bool) -> Iterator[str]:
    yield ""
    yield from _note(key.about)
    yield from _note(f"Allowed: {key.kind.allowed}.")
    if key.dotted in _EXAMPLES:
        yield f"## For example: {_EXAMPLES[key.dotted]}"
    for line in toml_line(key.name, key.write(value)).split("\n"):
        yield line if is_on else f"# {line}"


def _phrases(parent: ThemeFile | None, language: str) -> Iterator[str]:
    """Every phrase as the parent has it, for a translator to change."""
    if language == ENGLISH and parent and primary_language(parent.theme.language) != ENGLISH:
        parent = None  # the library's own English is the better start
    wordings = phrases_of(parent.theme if parent else plain_theme())
    languages = languages_of_phrases(parent)
    is_partly_done = language in languages.values()
    words = listed(f"${word}" for word in THEME_WORDS)
    yield from _note(
        "Translate the text in quotes. A word that starts with $ is a placeholder, which the game "
        f"fills in, so keep it as it is. Any phrase may also use {words}."
    )
    yield "##"
    yield from _note(
        "A phrase about a number can have a form for each kind of number: name.1 for exactly 1, "
        "name.2-4 for a range, name.xx12-14 for the last two digits, name.x1 for the last digit, "
        "and name.other for the rest. If your language needs only one form, write the name alone."
    )
    for title, phrases in GROUPS.items():
        yield from ["", "", f"## --- {title} ---"]
        for phrase in phrases:
            notes, forms = [phrase.note], wordings[phrase.name]
            if phrase.placeholders:
                notes.append(f"Placeholders: {listed(f'${name}' for name in phrase.placeholders)}.")
            if phrase.number:
                notes.append(f"The form is chosen by ${phrase.number}.")
            yield from ["", *_note(" ".join(notes))]
            if is_partly_done and languages[phrase.name] != language and phrase.has_words:
                yield "## TO TRANSLATE"
            yield phrase_lines(phrase.name, dict(forms) if len(forms) > 1 else forms[0][1])
