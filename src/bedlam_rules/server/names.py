"""People's names: safe to show, as their owners wrote them, and each unlike the others."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from bedlam_rules import Theme
from bedlam_rules.server.options import LONGEST_NAME

_JOINERS = "\u200c\u200d"  # which Persian and emoji are spelt with
_FLAG_TAGS = range(0xE0020, 0xE0080)  # which the flags of Wales and Scotland are spelt with
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # controls, overrides of direction and line breaks


def name_for(typed: str, theme: Theme, others: Iterable[str], seat: int) -> str:
    """Give a newcomer's name. One that another person or a bot could have is numbered."""
    name = "".join(filter(_is_safe, typed)).strip()[:LONGEST_NAME].strip().strip(_JOINERS)
    if not _as_read(name):
        name = theme.phrase("seat", seat=seat)
    bots = [bot_name(theme, at) for at in range(theme.players.max)]
    taken = {_as_read(it) for it in (*others, *bots)}
    if _as_read(name) not in taken:
        return name
    numbered = (f"{name} ({number})" for number in count(2))
    return next(it for it in numbered if _as_read(it) not in taken)


def bot_name(theme: Theme, seat: int) -> str:
    """The name of a seat that no person has had."""
    return theme.phrase("bot", seat=seat)


def _is_safe(character: str) -> bool:
    if character in _JOINERS or ord(character) in _FLAG_TAGS:
        return True
    return unicodedata.category(character) not in _UNSAFE


def _as_read(name: str) -> str:
    """What is left of a name without the differences that a reader would miss."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(it for it in plain if it.isprintable() and not it.isspace())
