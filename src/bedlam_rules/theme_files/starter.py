"""The text of a new theme file, made from the table of keys and the catalogue of phrases.

A line that starts with ``##`` is a note. One that starts with ``#`` is a key that is switched off.
"""

import re
import textwrap
from collections.abc import Iterator

from bedlam_rules.base import listed
from bedlam_rules.theme import Theme
from bedlam_rules.theme.catalogue import GROUPS, THEME_WORDS, Forms, Phrase
from bedlam_rules.theme.keys import BY_CARD, KEYS, TABLES, Key, Settings
from bedlam_rules.theme.phrases import ENGLISH, primary_language, text_for
from bedlam_rules.theme.theme import by_card, phrases_of, settings_of
from bedlam_rules.theme_files.discovery import zip_of
from bedlam_rules.theme_files.languages import (
    languages_of_phrases,
    number_forms,
    phrases_shown_by,
    plain_theme,
)
from bedlam_rules.theme_files.loading import ThemeFile
from bedlam_rules.theme_files.toml import phrase_lines, toml_line

_WIDTH = 100
_OWN_TABLES = (*BY_CARD, "translation", "phrases")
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
## This file is a translation. On the lines that are switched on, translate the text in quotes after
## the = sign. Leave extends and language as they are."""
_STAND_INS = {
    "extends": "bedlam",
    "author": "Your name",
    "description": "A line about it",
}
_CREDITS = ("author", "description")
_FORMS_FOR_ONE = ("1", "0-1", "x1", "xx1")
_SAMPLES = {"symbols": "*", "colours": "#2e8b57", "captions": "Take a bow!", "crops": "top"}
_EXAMPLES = {
    "deck.extras": '[{ name = "Joker", wild = true }, { name = "Mud", count = 2, move = -1 }]',
    "notes": '["Whoever finishes last deals the next game."]',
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
    if is_translation:
        values |= {key: credit for key in _CREDITS if (credit := getattr(theme, key))}
    switched_on = {"name", "pictures"}
    if parent and parent.path:
        values["extends"] = (zip_of(parent.path) or parent.path).stem
        switched_on = {"name", "extends"}
    if language is not None:
        switched_on |= {"format", "language", "pictures", *THEME_WORDS.values()}
    if is_translation:
        switched_on |= {"notes"} if theme.notes else set()
        switched_on |= {key for key in _CREDITS if getattr(theme, key)}
        for key in ("pictures", "deck.extras", "board.lanes"):  # which name the parent's cards
            del values[key]

    lines = [_INTRODUCTION, _FOR_TRANSLATORS] if is_translation else [_INTRODUCTION]
    lines += _keys(values, switched_on)
    lines += _cards_to_translate(theme) if is_translation else _tables_by_card(theme, values)
    lines += _heading("phrases", KEYS["phrases"].about)
    if language is None:
        lines += _note(
            "To get a file that lists them all, run: bedlam-rules new NAME --language en"
        )
    else:
        lines += _phrases(parent, theme)
    return "\n".join(lines) + "\n"


def _values(theme: Theme) -> Settings:
    """A value to show for every key: the theme's own, even where a file would leave it out."""
    implied = {
        "notes": theme.notes,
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


def _tables_by_card(theme: Theme, values: Settings) -> Iterator[str]:
    yield from ["", "", *_note(KEYS["translation"].about)]
    yield "## To get that table, add --extends THEME --language TAG to bedlam-rules new."
    for table in BY_CARD:
        yield from _heading(table, KEYS[table].about)
        lines = values.get(table) or {theme.pictures[0]: _SAMPLES[table]}
        yield from (f"# {toml_line(card, value)}" for card, value in lines.items())


def _cards_to_translate(theme: Theme) -> Iterator[str]:
    yield from _heading("translation", f"{KEYS['translation'].about} Change only the right side.")
    yield from (toml_line(card, card) for card in theme.cards)
    if captions := by_card(theme, "captions"):
        yield from _heading(
            "captions", "The line on each of these cards. Change only the right side."
        )
        yield from (toml_line(card, caption) for card, caption in captions.items())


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


def _phrases(parent: ThemeFile | None, theme: Theme) -> Iterator[str]:
    """The phrases that the theme can show, as the parent has them, for a translator to change."""
    language = primary_language(theme.language)
    if language == ENGLISH and parent and primary_language(parent.theme.language) != ENGLISH:
        parent = None  # the library's own English is the better start
    wordings = phrases_of(parent.theme if parent else plain_theme())
    languages, shown = languages_of_phrases(parent), phrases_shown_by(theme)
    is_partly_done = language in languages.values()
    yield from _about_phrases(theme.language)
    for title, phrases in GROUPS.items():
        yield from ["", "", f"## --- {title} ---"]
        for phrase in (phrase for phrase in phrases if phrase.name in shown):
            yield from ["", *_note(_about_phrase(phrase))]
            forms = wordings[phrase.name]
            if languages[phrase.name] != language:
                forms = _in_forms_of(theme.language, phrase, forms)
                if is_partly_done and phrase.has_words:
                    yield "## TO TRANSLATE"
            yield phrase_lines(phrase.name, dict(forms) if len(forms) > 1 else forms[0][1])


def _about_phrases(language: str) -> Iterator[str]:
    words = listed(f"${word}" for word in THEME_WORDS)
    yield from _note(
        "Translate the text in quotes. A word that starts with $ is a placeholder, which the game "
        f"fills in, so keep it as it is. Any phrase may also use {words}. Where your grammar "
        "needs another form of such a word, write that form in place of the placeholder."
    )
    yield "##"
    yield from _note(
        "These are the phrases that this edition can show, grouped by where they show. If you will "
        "only print it, the first two groups are enough."
    )
    yield "##"
    yield from _note(
        "A phrase about a number can have a form for each kind of number: name.1 for exactly 1, "
        "name.2-4 for a range, name.xx12-14 for the last two digits, name.x1 for the last digit, "
        "and name.other for the rest. If one form will do, write the name alone."
    )
    for forms in number_forms(language) or ():
        if len(forms) > 1:
            yield from _note(f"In this language, give {listed(forms)} the same text.")


def _about_phrase(phrase: Phrase) -> str:
    notes = [phrase.note]
    if phrase.placeholders:
        notes.append(f"Placeholders: {listed(f'${name}' for name in phrase.placeholders)}.")
    if phrase.number:
        notes.append(f"The form is chosen by ${phrase.number}.")
    return " ".join(notes)


def _in_forms_of(language: str, phrase: Phrase, forms: Forms) -> Forms:
    """Give a phrase that counts something the forms of a language, each with the nearest text."""
    wordings = number_forms(language)
    if not wordings or not (phrase.one or re.search(r"\$count (?!x )[a-z$]", phrase.other)):
        return forms
    return tuple(
        (form, text_for(forms, 1 if form in _FORMS_FOR_ONE else None))
        for wording in wordings
        for form in wording
    )
