"""Doubts about what a translation still lacks."""

import re
from collections.abc import Iterator
from pathlib import Path

from bedlam_rules.base import listed
from bedlam_rules.theme import (
    DEFAULTS,
    PHRASES,
    THEME_WORDS,
    Forms,
    Phrase,
    Theme,
    path_of,
    settings_of,
)
from bedlam_rules.theme_files.loading import open_theme
from bedlam_rules.theme_files.warnings.rules import Doubt

_SHOWN = 6


def doubts(theme: Theme, path: Path, extends: str, places: tuple[Path, ...]) -> Iterator[Doubt]:
    """Yield a doubt for the words, and one for the phrases, that are still in English."""
    if _is_in_english(theme):
        return
    settings = settings_of(theme)
    parent = (it := open_theme(path, places).parent) and it.theme
    english = settings_of(parent) if parent and _is_in_english(parent) else {}
    if theme.timer.name[0].isupper():  # a name such as Colin needs no translating
        english.pop("timer.name", None)
    shown = [
        key for key in THEME_WORDS.values() if theme.rules.advanced_level or key != "words.advanced"
    ]
    if words := [
        key
        for key in [*shown, "pictures"]
        if key != "name" and settings[key] in (DEFAULTS.get(key), english.get(key))
    ]:
        yield path_of(words[0]), f"players will read English for {listed(words)}; translate each"
    own = dict(settings.get("phrases", ()))
    lacking = [
        name
        for name, phrase in PHRASES.items()
        if (theme.rules.advanced_level or not phrase.advanced)
        and _is_english(phrase, own.get(name))
    ]
    if lacking:
        more = [f"{len(lacking) - _SHOWN} more"] if len(lacking) > _SHOWN else []
        which = listed([*lacking[:_SHOWN], *more])
        fix = f"bedlam-rules new NAME --language {theme.language} writes them all out to translate"
        fix = "translate each" if own.keys() >= set(lacking) else fix
        yield ("phrases", lacking[0]), f"players will read English for {which}; {fix}"


def _is_in_english(theme: Theme) -> bool:
    return theme.language.lower().partition("-")[0] == "en"


def _is_english(phrase: Phrase, forms: Forms | None) -> bool:
    words = re.findall(r"(?<![$\w])[A-Za-z]+", phrase.other)
    if forms is None:
        return bool(words)
    # One word, such as "Start", may well be the same in another language.
    return len(words) > 1 and any(text in {phrase.other, phrase.one} for _, text in forms)
