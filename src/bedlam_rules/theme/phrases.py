"""A theme's own phrases: their number forms and direction, filling them in, and reading them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum, auto
from functools import lru_cache
from itertools import accumulate
from string import Template
from typing import Literal, TypeAlias

import attrs

from bedlam_rules.base import as_int, bad_setup, closest, listed, printable, quote, suggest
from bedlam_rules.theme.catalogue import OTHER, PHRASES, RETIRED_PHRASES, THEME_WORDS, Forms, Phrase
from bedlam_rules.theme.values import KeyPath, ProblemList, Schema, Text, refuse

FORM_PATTERN = "other|[0-9]{1,4}(-[0-9]{1,4})?|xx[0-9]{1,2}(-[0-9]{1,2})?|x[0-9](-[0-9])?"


class FormKind(IntEnum):
    """The kinds of form, in the order in which they are tried."""

    EXACT = auto()
    RANGE = auto()
    LAST_TWO_DIGITS = auto()
    LAST_DIGIT = auto()
    OTHER = auto()


def kind_of(form: str) -> FormKind:
    if form == OTHER:
        return FormKind.OTHER
    if form.startswith("xx"):
        return FormKind.LAST_TWO_DIGITS
    if form.startswith("x"):
        return FormKind.LAST_DIGIT
    return FormKind.RANGE if "-" in form else FormKind.EXACT


def numbers_of(form: str) -> range:
    """The numbers that a form other than ``other`` is for; for an ``x`` form, their last digits."""
    low, _, high = form.lstrip("x").partition("-")
    return range(int(low), int(high or low) + 1)


def text_for(forms: Forms, number: int | None) -> str:
    """Choose the text for a number. The last form is always ``other``."""
    for form, text in forms[:-1]:
        if number is not None and _is_for(form, number):
            return text
    return forms[-1][1]


def _is_for(form: str, number: int) -> bool:
    last_digits = form.count("x")
    return (number % 10**last_digits if last_digits else number) in numbers_of(form)


Direction: TypeAlias = Literal["ltr", "rtl"]

ENGLISH = "en"

# ISO 15924 scripts that run from right to left, and the languages usually written in one of them.
_SCRIPTS = frozenset("adlm arab aran hebr mand mend nkoo rohg samr syrc thaa yezi".split())  # noqa: SIM905
_LANGUAGES = frozenset(
    """
    acm aeb aii ajp apc ar ara arc arq ars ary arz azb bal bgn bqi ckb dv fa fas glk haz he heb
    iw ji khw ks lki lrc luz mzn nqo pa-pk pbt pbu pes pnb prs ps rhg sd sdh skr syc syr
    trw ug ur urd uz-af ydd yi
    """.split()  # noqa: SIM905
)


def primary_language(tag: str) -> str:
    """The language of a tag without its region or script, as "de" is of "de-AT"."""
    language = tag.lower().partition("-")[0]
    return tag.lower() if language == "x" else language  # "x-" starts every private tag


def is_right_to_left(text: str) -> bool:
    """Tell whether text has any letter that is written from right to left."""
    return not text.isascii() and not {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, text))


@lru_cache(maxsize=1024)  # every sentence that is narrated asks
def direction_of_wording(wording: str) -> Direction | None:
    """The direction of a phrase's own letters. ``None`` if it is all placeholders and signs."""
    own = Template.pattern.sub("", wording)
    if is_right_to_left(own):
        return "rtl"
    return "ltr" if "L" in map(unicodedata.bidirectional, own) else None


def direction_of_language(tag: str) -> Direction | None:
    """The direction that a language tag implies. ``None`` if nothing in it says right to left."""
    language, *subtags = tag.lower().split("-")
    second = subtags[0] if subtags and language != "x" else ""
    if len(second) == 4 and second.isalpha():  # a script, as in "az-Arab" and "ar-Latn"
        return "rtl" if second in _SCRIPTS else "ltr"
    return "rtl" if language in _LANGUAGES or f"{language}-{second}" in _LANGUAGES else None


START_ISOLATE, END_ISOLATE = "\u2068", "\u2069"
# Unicode's classes of the characters that set a direction. Arabic digits (AN) turn a comma round.
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = frozenset({"L"}), frozenset({"R", "AL", "AN"})


def fill_phrase(
    name: str, own: Mapping[str, Forms], values: Mapping[str, object], direction: Direction
) -> str:
    """Give a theme's ``own`` wording of a phrase, or else the English, with the values in it.

    A wording with no letters, such as "$items, $item", runs in the theme's ``direction``.
    """
    if name not in PHRASES:
        match = closest(name, PHRASES)
        hint = f"; did you mean {quote(match)}?" if match else ""
        raise bad_setup("name", f"{quote(name)} is not a phrase{hint}")
    phrase = PHRASES[name]
    if missing := [needed for needed in phrase.placeholders if needed not in values]:
        raise bad_setup("values", f"the phrase {quote(name)} needs a value for {listed(missing)}")
    text = text_for(own.get(name, phrase.english), as_int(values.get(phrase.number or "")))
    template, rtl = Template(text), (direction_of_wording(text) or direction) == "rtl"
    return template.substitute(
        {used: isolated(str(values[used]), rtl=rtl) for used in template.get_identifiers()}
    )


def isolated(text: str, *, rtl: bool = False) -> str:
    """Make text printable, and fence it off if it runs against the line that it will stand in.

    What is fenced off already does not count. A second fence round a list of fenced names would
    have no letters of its own, and would lay them out from left to right in any language.
    """
    text = printable_line(text)
    if text.isascii() and not rtl:
        return text
    against = _LEFT_TO_RIGHT if rtl else _RIGHT_TO_LEFT
    if against.isdisjoint(map(unicodedata.bidirectional, _outside_isolates(text))):
        return text
    return f"{START_ISOLATE}{text}{END_ISOLATE}"


def can_encode(text: str, encoding: str) -> bool:
    """Tell whether an encoding has all of these characters."""
    return text.encode(encoding, "ignore").decode(encoding) == text


def for_encoding(lines: str, encoding: str) -> str:
    """Drop the marks round right-to-left text if an encoding lacks them, and escape all else."""
    if not can_encode(START_ISOLATE, encoding):
        lines = lines.replace(START_ISOLATE, "").replace(END_ISOLATE, "")
    return lines.encode(encoding, "backslashreplace").decode(encoding)


def _outside_isolates(text: str) -> Iterator[str]:
    depth = 0
    for char in text:
        depth += (char == START_ISOLATE) - (char == END_ISOLATE)
        if depth == 0:
            yield char


def printable_line(line: str) -> str:
    """As ``printable``, but keep paired isolates, which can reorder nothing around them."""
    if START_ISOLATE not in line:
        return printable(line)
    parts = re.split(f"([{START_ISOLATE}{END_ISOLATE}])", line)
    depths = list(accumulate(1 if mark == START_ISOLATE else -1 for mark in parts[1::2]))
    if depths[-1] or min(depths) < 0:
        return printable(line)
    return "".join(part if at % 2 else printable(part) for at, part in enumerate(parts))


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
            elif name in RETIRED_PHRASES:
                continue
            elif match := closest(name, PHRASES):
                problems.add(where, f"unknown phrase; did you mean {quote(match)}?")
            else:
                message = "unknown phrase; bedlam-rules new NAME --language TAG lists them all"
                problems.add(where, message, toml="other keys go above [phrases]")
        return tuple(found)


def write_phrases(phrases: Iterable[tuple[str, Forms]]) -> dict[str, object]:
    """Give stored phrases in a theme file's shape."""
    return {name: dict(forms) if len(forms) > 1 else forms[0][1] for name, forms in phrases}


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
    used = Counter(match["named"] or match["braced"] for match in Template.pattern.finditer(text))
    allowed = [f"${name}" for name in (*phrase.placeholders, *THEME_WORDS)]
    for name, times in used.items():
        if name and f"${name}" not in allowed:
            start = next(
                (placeholder[1:] for placeholder in allowed if f"${name}".startswith(placeholder)),
                None,
            )
            fix = f"write ${{{start}}} to put letters straight after it" if start else None
            message = (
                f"has no placeholder {quote('$' + name)}; {fix or suggest('$' + name, allowed)}"
            )
            problems.add(path, message)
        elif name and times > phrase.most_repeats:
            problems.add(path, f"uses ${name} {times} times; keep to {phrase.most_repeats}")
    return text
