"""Wording for messages: other people's values go in, and short, harmless text comes out."""

import unicodedata
from collections.abc import Iterable

_LONGEST_QUOTE = 70
# These reorder the text around them, so they could make one message read as another.
_BIDI_CONTROLS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {
        "\u0131": "i",
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
    }
    | {"\u2019": "'"}
)
_BLANK_NAMES = ("VARIATION SELECTOR", " FILLER", "GRAPHEME JOINER", "PATTERN BLANK")


def is_control(char: str) -> bool:
    """Tell whether a terminal would obey or choke on a character instead of showing it."""
    return unicodedata.category(char) in {"Cc", "Cs", "Zl", "Zp"} or char in _BIDI_CONTROLS


def is_invisible(char: str) -> bool:
    """Tell whether a character shows as nothing, or as a space though it is not the plain one."""
    return (char != " " and unicodedata.category(char) in {"Cf", "Zs"}) or any(
        word in unicodedata.name(char, "") for word in _BLANK_NAMES
    )


def name_of(char: str) -> str:
    """Identify a character that a reader could not tell from its looks."""
    return f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()


def printable(text: str) -> str:
    """Spell out control characters and line breaks as backslash escapes."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_control(char) else char for char in text)


def quote(value: object) -> str:
    """Show any value in a few words, however large, deep or strange it is."""
    if isinstance(value, str):
        cut = "..." if len(value) > _LONGEST_QUOTE else ""
        return f'"{printable(value[:_LONGEST_QUOTE])}{cut}"'
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return str(value)
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return "a table"
    return f"a value of type {type(value).__name__}"


def fold(name: str) -> str:
    """Reduce a name so that letter case and the encoding of accents make no difference."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def looks(name: str) -> str:
    """Reduce a name to what a reader sees of it, so that look-alikes are equal."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).split())
    return fold(" ".join("".join(char for char in spaced if not is_invisible(char)).split()))


def unaccented(name: str) -> str:
    """Reduce a name to what someone would type of it on a keyboard with no accents."""
    letters = unicodedata.normalize("NFD", looks(name))
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def names_starting(typed: str, names: Iterable[str]) -> list[str]:
    """Give the names that typed text could mean: a whole name, or else those that start so.

    Accents count as long as some name fits with them. Commas never count.
    """
    names = tuple(names)
    for reduce in (looks, unaccented):
        start, reduced = reduce(typed), {name: reduce(name.replace(",", " ")) for name in names}
        whole = [name for name, text in reduced.items() if text == start]
        begun = [name for name, text in reduced.items() if start and text.startswith(start)]
        if whole or begun:
            return whole or begun
    return []


def counted(count: int, one: str, many: str | None = None) -> str:
    """Put a number before its noun: "1 card", "2 cards"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does: "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def closest(word: object, options: Iterable[str]) -> str | None:
    """Find the option that ``word`` is a likely slip for: one wrong letter, two if long."""
    import difflib  # slow to import, and needed only on the way to an error

    if not isinstance(word, str):
        return None
    typed, by_looks = looks(word[:_LONGEST_QUOTE]), {looks(option): option for option in options}
    for match in difflib.get_close_matches(typed, by_looks):
        longest = max(len(typed), len(match))
        blocks = difflib.SequenceMatcher(None, typed, match).get_matching_blocks()
        if longest - sum(block.size for block in blocks) <= (1 if longest <= 5 else 2):
            return by_looks[match]
    return None


def suggest(word: object, options: Iterable[str]) -> str:
    """End a message with the likely fix, or failing that with all the options."""
    options = tuple(options)
    if (match := closest(word, options)) is None:
        return f"use {listed(map(quote, options), 'or')}"
    typed = str(word)[:_LONGEST_QUOTE]
    for text, other, whose in ((typed, match, "Yours"), (match, typed, "That")):
        for char in text:
            if char not in other and (is_invisible(char) or other.isascii() > char.isascii()):
                return f"did you mean {quote(match)}? {whose} has {name_of(char)}"
    return f"did you mean {quote(match)}?"
