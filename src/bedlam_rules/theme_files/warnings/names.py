"""Doubts about the names of cards, as people type and paste them."""

import re
from collections.abc import Iterator

from bedlam_rules.base import is_invisible, looks, name_of, quote
from bedlam_rules.theme import KeyPath, Theme
from bedlam_rules.theme_files.warnings.rules import Doubt

_QUOTE = "[\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d\uff02]"
_RUN_TOGETHER = re.compile(rf"{_QUOTE}\s*[,\uff0c\u3001]\s*{_QUOTE}")


def doubts(theme: Theme) -> Iterator[Doubt]:
    """Yield a doubt for each name that looks like another, or like several."""
    seen: dict[str, str] = {}
    for at, name in enumerate(theme.cards):
        extra = at - len(theme.pictures)
        path: KeyPath = ("pictures", at) if extra < 0 else ("deck", "extras", extra)
        if (twin := seen.setdefault(looks(name), name)) != name:
            odd = [char for char in name + twin if is_invisible(char)] or [*name, *twin]
            differ = f"they differ only by {name_of(max(odd))}"
            yield path, f"{quote(name)} looks the same as {quote(twin)}: {differ}; rename one"
        if _RUN_TOGETHER.search(name):
            fix = 'retype the quotes between them as straight ones (")'
            yield path, f"{quote(name)} is one name, but looks like several; {fix}"
