"""The ``[phrases]`` table of a theme: reading, checking and writing it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from string import Template

import attrs

from bedlam_rules.base import closest, quote, suggest
from bedlam_rules.theme.phrases.catalogue import PHRASES
from bedlam_rules.theme.phrases.forms import (
    FORM_PATTERN,
    OTHER,
    Forms,
    format_of_form,
    kind_of,
    numbers_of,
)
from bedlam_rules.theme.phrases.phrase import THEME_WORDS, Phrase
from bedlam_rules.theme.problems import KeyPath, ProblemList
from bedlam_rules.theme.value_types import Schema, Text, refuse

_LINE = Text(500)
_MOST_FORMS = 20


@attrs.frozen
class PhraseTable:
    """The type of the ``phrases`` key, which is stored as pairs of a name and its forms."""

    allowed = "a table from phrase names to text"

    def schema(self) -> Schema:
        by_number = {
            "type": "object",
            "propertyNames": {"pattern": f"^({FORM_PATTERN})$"},
            "additionalProperties": _LINE.schema(),
            "required": [OTHER],
        }
        return {
            "type": "object",
            "propertyNames": {"enum": list(PHRASES)},
            "additionalProperties": {"anyOf": [_LINE.schema(), by_number]},
        }

    def read(
        self, value: object, path: KeyPath, problems: ProblemList
    ) -> tuple[tuple[str, Forms], ...] | None:
        if not isinstance(value, Mapping):
            hint = problems.advice("write [phrases], then a line for each phrase")
            refuse(self, value, path, problems, hint)
            return None
        found = []
        for name, wording in value.items():
            where = (*path, str(name))
            if name in PHRASES:
                found.append((name, _read_forms(PHRASES[name], wording, where, problems)))
            elif match := closest(name, PHRASES):
                problems.add(where, f"unknown phrase; did you mean {quote(match)}?")
            else:
                message = "unknown phrase; bedlam-rules new NAME --language TAG lists them all"
                problems.add(where, message, toml="other keys go above [phrases]")
        return tuple(found)


def write_phrases(phrases: Iterable[tuple[str, Forms]]) -> dict[str, object]:
    """Give stored phrases in a theme file's shape."""
    return {name: dict(forms) if len(forms) > 1 else forms[0][1] for name, forms in phrases}


def format_of_phrases(phrases: Iterable[tuple[str, Forms]]) -> int:
    """Give the lowest format that can hold some stored phrases."""
    return max(
        max(PHRASES[name].since, format_of_form(form))
        for name, forms in phrases
        for form, _ in forms
    )


def _read_forms(phrase: Phrase, wording: object, path: KeyPath, problems: ProblemList) -> Forms:
    if not isinstance(wording, Mapping):
        return ((OTHER, _read_text(phrase, wording, path, problems)),)
    if phrase.number is None:
        message = "is not about a number, so it has one form"
        problems.add(path, message, toml=f'write {path[-1]} = "..."')
        return ()
    if len(wording) > _MOST_FORMS:
        problems.add(path, f"has {len(wording)} forms; keep to {_MOST_FORMS}")
        return ()
    if OTHER not in wording:
        fix = problems.advice(f'add {path[-1]}.other = "..."', 'add one called "other"')
        problems.add(path, f"needs a form for any other number; {fix}")
    forms: dict[str, str] = {}
    for form, text in zip(map(str, wording), wording.values(), strict=True):
        if fault := _form_fault(form, forms):
            problems.add((*path, form), fault)
        else:
            forms[form] = _read_text(phrase, text, (*path, form), problems)
    return tuple(sorted(forms.items(), key=lambda pair: (kind_of(pair[0]), pair[0])))


def _form_fault(form: str, earlier: Iterable[str]) -> str | None:
    if form == OTHER:
        return None
    if not re.fullmatch(FORM_PATTERN, form) or not numbers_of(form):
        kinds = "a number, a range (2-4), last digits (x1, x2-4, xx12-14) or other"
        return f"is not a number form; use {kinds}"
    for rival in earlier:
        if kind_of(rival) == kind_of(form) and set(numbers_of(rival)) & set(numbers_of(form)):
            return f"overlaps the form {rival}; give each number to one of the two"
    return None


def _read_text(phrase: Phrase, value: object, path: KeyPath, problems: ProblemList) -> str:
    text = _LINE.read(value, path, problems) or ""
    if not Template(text).is_valid():
        problems.add(path, "has a $ that starts no placeholder; write $$ for the sign itself")
    used = Counter(it["named"] or it["braced"] for it in Template.pattern.finditer(text))
    allowed = [f"${name}" for name in (*phrase.placeholders, *THEME_WORDS)]
    for name, times in used.items():
        if name and f"${name}" not in allowed:
            start = next((it[1:] for it in allowed if f"${name}".startswith(it)), None)
            fix = f"write ${{{start}}} to put letters straight after it" if start else None
            message = (
                f"has no placeholder {quote('$' + name)}; {fix or suggest('$' + name, allowed)}"
            )
            problems.add(path, message)
        elif name and times > phrase.most_repeats:
            problems.add(path, f"uses ${name} {times} times; keep to {phrase.most_repeats}")
    return text
