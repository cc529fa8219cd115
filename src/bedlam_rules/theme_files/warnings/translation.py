"""Doubts about what a theme in another language has yet to translate."""

import re
from collections.abc import Iterator

from bedlam_rules.base import listed, quote
from bedlam_rules.theme import ENGLISH, PHRASES, Theme, count_words, path_of, primary_language
from bedlam_rules.theme_files.art_loading import has_art_for_cards
from bedlam_rules.theme_files.languages import Languages, languages_of_phrases, languages_of_words
from bedlam_rules.theme_files.loading import ThemeFile
from bedlam_rules.theme_files.warnings.rules import Doubt

_SHOWN = 6


def doubts(file: ThemeFile) -> Iterator[Doubt]:
    """Yield a doubt for the words, and one for the phrases, that are still in another language."""
    theme = file.theme
    if _loses_its_look(file):
        lost = "these have other names than the parent's, so its art and colours are not inherited"
        fix = "if they are the same pictures, add translation = true; if not, translation = false"
        yield ("pictures",), f"{lost}; {fix}"
    if primary_language(theme.language) == ENGLISH:
        return
    for language, keys in _foreign(theme, languages_of_words(file)).items():
        if keys := [key for key in keys if _needs_translating(theme, key)]:
            fix = "translate each, or set it in this file to keep it"
            if all(key in file.own for key in keys):
                fix = "translate each"
            yield path_of(keys[0]), f"{_players_will_read(language, keys)}; {fix}"
    own = dict(file.own.get("phrases", ()))
    for language, names in _foreign(theme, languages_of_phrases(file)).items():
        if names := [name for name in names if _is_read(theme, name)]:
            fix = "translate each" if own.keys() >= set(names) else _how_to_list_phrases(file)
            shown = names[:_SHOWN]
            if len(names) > _SHOWN:
                shown.append(f"{len(names) - _SHOWN} more")
            yield ("phrases", names[0]), f"{_players_will_read(language, shown)}; {fix}"


def _loses_its_look(file: ThemeFile) -> bool:
    """Tell whether a file seems to be a translation, and loses something by not saying so."""
    if file.parent is None or "translation" in file.own:
        return False
    theme, parent = file.theme, file.parent.theme
    seems_translated = (
        primary_language(theme.language) != primary_language(parent.language)
        and len(theme.pictures) == len(parent.pictures)
        and len(theme.deck.extras) == len(parent.deck.extras)
        and set(theme.pictures) != set(parent.pictures)
    )
    return seems_translated and (any(parent.colours) or has_art_for_cards(file.parent))


def _foreign(theme: Theme, languages: Languages) -> dict[str, list[str]]:
    by_language: dict[str, list[str]] = {}
    for name, language in languages.items():
        if language != primary_language(theme.language):
            by_language.setdefault(language, []).append(name)
    return by_language


def _needs_translating(theme: Theme, key: str) -> bool:
    if key == "timer.name":
        return not theme.timer.name[0].isupper()  # a name such as Colin stays as it is
    if key == "pictures":
        return any(map(count_words, theme.pictures))
    return theme.rules.advanced_level or key != "words.advanced"


def _is_read(theme: Theme, name: str) -> bool:
    phrase = PHRASES[name]
    return phrase.has_words and (theme.rules.advanced_level or not phrase.advanced)


def _players_will_read(language: str, names: list[str]) -> str:
    which = "English" if language == ENGLISH else f"the language {quote(language)}"
    return f"players will read {which} for {listed(names)}"


def _how_to_list_phrases(file: ThemeFile) -> str:
    name = file.path.name if file.path else "FILE"
    typed = name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'
    command = f"bedlam-rules new NAME --language {file.theme.language} --extends {typed}"
    return f"to get a file with each of them marked, run: {command}"
