"""Language tags, and which way a language, a phrase or a name is written."""

import unicodedata
from functools import lru_cache
from string import Template
from typing import Literal, TypeAlias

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
