"""Works out which language each word and phrase of a theme is in.

Each is in the language of the nearest file that sets it, or else in English. So a file can keep a
word that two languages share, by setting it. The exception is a starter, which sets everything: a
file that repeats a great deal of what it inherits has not translated those parts yet.
"""

from functools import cache
from typing import TypeAlias

from bedlam_rules.theme import Theme
from bedlam_rules.theme.catalogue import PHRASES, THEME_WORDS, count_words
from bedlam_rules.theme.phrases import ENGLISH, primary_language
from bedlam_rules.theme.theme import phrases_of, settings_of
from bedlam_rules.theme_files.loading import ThemeFile

Languages: TypeAlias = dict[str, str]
"""The language that each word or phrase is in, by its key or name."""

_PICTURES = ["Anchor", "Balloon", "Cactus", "Drum", "Egg", "Feather", "Guitar", "Hat"]
_WORDS = (*(key for key in THEME_WORDS.values() if key != "name"), "pictures")
# More than this many that are the same in two languages is no longer a coincidence.
_MOST_SHARED_WORDS = len(_WORDS) // 2
_MOST_SHARED_PHRASES = 5


@cache
def plain_theme() -> Theme:
    """The English theme that a starter shows when it extends no other."""
    return Theme.from_data({"name": "Plain", "pictures": _PICTURES})


def languages_of_words(file: ThemeFile | None) -> Languages:
    """Give the language of the timer's name, of each word, and of the pictures."""
    if file is None:
        return dict.fromkeys(_WORDS, ENGLISH)
    inherited, language = languages_of_words(file.parent), primary_language(file.theme.language)
    before = settings_of(file.parent.theme if file.parent else plain_theme())
    now = settings_of(file.theme)
    own = {key for key in _WORDS if key in file.own}
    if "words.step" in own:
        own.add("words.steps")  # which follows it
    repeated = {key for key in own if now[key] == before[key] and inherited[key] != language}
    if len(repeated) > _MOST_SHARED_WORDS:
        own -= repeated
    return inherited | dict.fromkeys(own, language)


def languages_of_phrases(file: ThemeFile | None) -> Languages:
    """Give the language that each phrase of a theme is in."""
    if file is None:
        return dict.fromkeys(PHRASES, ENGLISH)
    inherited, language = languages_of_phrases(file.parent), primary_language(file.theme.language)
    before = phrases_of(file.parent.theme if file.parent else plain_theme())
    own = dict(file.own.get("phrases", ()))
    repeated = {
        name
        for name, forms in own.items()
        for _form, text in forms
        # One word, such as "Start", may well be the same in another language.
        if inherited[name] != language
        and text in dict(before[name]).values()
        and count_words(text) > 1
    }
    translated = own.keys() - repeated if len(repeated) > _MOST_SHARED_PHRASES else own.keys()
    return inherited | dict.fromkeys(translated, language)
