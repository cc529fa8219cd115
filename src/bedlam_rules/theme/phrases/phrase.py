"""What a phrase is, and short ways to declare the common kinds."""

import re
from functools import cache
from string import Template

import attrs

from bedlam_rules.theme.phrases.forms import OTHER, Forms

THEME_WORDS = {
    "game": "name",
    "timer": "timer.name",
    **{word: f"words.{word}" for word in ("piece", "crown", "step", "steps", "main", "advanced")},
}
"""The placeholders that any phrase may use, and the keys that fill them."""
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"  # Thai, Lao, Japanese and Chinese
_WORD = rf"[{_UNSPACED}]|[^\W\d_]+"  # slow to compile, so that waits until it is used


@attrs.frozen
class Phrase:
    """One phrase. ``one`` is its English for the number 1, where that differs."""

    name: str
    note: str
    other: str
    one: str | None = None
    advanced: bool = False  # whether only the advanced level shows it
    most_repeats: int = 3  # of a placeholder
    since: int = 2  # the format that added it

    @property
    def english(self) -> Forms:
        return (("1", self.one), (OTHER, self.other)) if self.one else ((OTHER, self.other),)

    @property
    def placeholders(self) -> tuple[str, ...]:
        """Its own placeholders, which are those that its English uses."""
        return _own_placeholders(self.other)

    @property
    def has_words(self) -> bool:
        """Whether there is anything in it to translate, beyond placeholders and signs."""
        return count_words(self.other) > 0

    @property
    def number(self) -> str | None:
        """The placeholder that chooses among its forms."""
        return next((it for it in ("count", "turn") if it in self.placeholders), None)


def count_words(wording: str) -> int:
    """Count a phrase's own words. In a script that has no spaces, each character is one."""
    return len(re.findall(_WORD, Template.pattern.sub(" ", wording)))


@cache
def _own_placeholders(text: str) -> tuple[str, ...]:
    return tuple(it for it in Template(text).get_identifiers() if it not in THEME_WORDS)


def about_steps(
    name: str, note: str, text: str, *, advanced: bool = False, since: int = 2
) -> Phrase:
    """A phrase with "$count $steps" in it, which reads "$count $step" for one."""
    one = text.replace("$count $steps", "$count $step")
    return Phrase(name, note, text, one, advanced, since=since)


def about_cards(
    name: str, note: str, text: str, *, advanced: bool = False, since: int = 2
) -> Phrase:
    """A phrase with "cards" in it, which reads "card" for one."""
    return Phrase(name, note, text, text.replace(" cards", " card", 1), advanced, since=since)


def joiner(name: str, note: str, text: str) -> Phrase:
    """A phrase that adds to a list. It is fed its own result, so it must not repeat that."""
    return Phrase(name, note, text, most_repeats=1)


def advanced_only(
    name: str, note: str, text: str, one: str | None = None, *, since: int = 2
) -> Phrase:
    """A phrase that only the advanced level shows."""
    return Phrase(name, note, text, one, advanced=True, since=since)
