"""The text of a new theme file, made from the table of keys and the catalogue of phrases."""

from collections.abc import Iterator

from bedlam_rules.base import listed
from bedlam_rules.theme import (
    DEFAULTS,
    GROUPS,
    KEYS,
    NOT_INHERITED,
    TABLES,
    THEME_WORDS,
    Key,
    Theme,
    settings_of,
    symbols_of,
)
from bedlam_rules.theme_files.writing import phrase_lines, toml_line

_PICTURES = ["Anchor", "Balloon", "Cactus", "Drum", "Egg", "Feather", "Guitar", "Hat"]
_OWN_TABLES = ("symbols", "colours", "phrases")
_EXAMPLES = {
    "deck.extras": '[{ name = "Joker", wild = true }, { name = "Mud", count = 2, move = -1 }]',
    "board.jumps": "{ 3 = 6, 15 = 12 }",
    "rules.moves": "[0, 1, 2, 4, 6]",
}


def starter_text(name: str, extends: tuple[str, Theme] | None, language: str | None) -> str:
    """Give a valid theme with each optional key explained, and commented out at its value.

    With a ``language``, all that a translator must change is a live line.
    """
    theme = extends[1] if extends else Theme.from_data({"name": name, "pictures": _PICTURES})
    theme = theme.replace(name=name, language=theme.language if language is None else language)
    settings = settings_of(theme)
    values = DEFAULTS | {
        "extends": "bedlam",
        "translation": False,
        "author": "Your name",
        "description": "A line about it",
    }
    values |= {"deck.hand": theme.deck.hand, "board.length": theme.board.length}
    values |= {key: it for key, it in settings.items() if key not in NOT_INHERITED[1:]}
    values |= {"board.lanes": theme.board.lanes} | ({"extends": extends[0]} if extends else {})
    live = {"format", "name", "extends" if extends else "pictures"}
    if language is not None:
        words = (key for key in KEYS if key.startswith("words."))
        live |= {"language", "pictures", "timer.name", *words, *settings.keys() & {"deck.extras"}}

    def entry(key: Key) -> list[str]:
        line = toml_line(key.name, key.write(values[key.dotted]))
        lines = [row if key.dotted in live else f"# {row}" for row in line.split("\n")]
        example = [f"## For example: {_EXAMPLES[key.dotted]}"] if key.dotted in _EXAMPLES else []
        return ["", f"## {key.about}", f"## Allowed: {key.kind.allowed}.", *example, *lines]

    lines = [
        "## A theme for bedlam-rules. To change a key, remove the # before it and edit its value.",
        "## Then save this file as UTF-8, and run bedlam-rules check on it.",
    ]
    for table in ("", *TABLES):
        lines += ["", "", f"## {TABLES[table]}", f"[{table}]"] if table else []
        keys = (key for key in KEYS.values() if key.table == table and key.name not in _OWN_TABLES)
        lines += [line for key in keys for line in entry(key)]
    symbols = symbols_of(theme)
    shown = symbols or {theme.pictures[0]: "*"}
    mark = "" if symbols and language is not None else "# "
    lines += ["", "", f"## {KEYS['symbols'].about}", "[symbols]"]
    lines += [mark + toml_line(card, symbol) for card, symbol in shown.items()]
    lines += ["", "", f"## {KEYS['phrases'].about}", "[phrases]"]
    if language is None:
        lines += ["## For a file that lists them all, run: bedlam-rules new NAME --language TAG"]
    else:
        lines += _phrase_lines()
    return "\n".join(lines) + "\n"


def _phrase_lines() -> Iterator[str]:
    yield "## Translate the text in quotes, and keep each $placeholder as it is."
    yield f"## Any phrase may also use {listed(f'${word}' for word in THEME_WORDS)}."
    yield "## A phrase about a number may have forms: name.1, name.2-4, name.x1 (by last digit) and"
    yield "## so on, with name.other for the rest. For one form only, write the name alone."
    for title, phrases in GROUPS.items():
        yield from ["", "", f"## --- {title} ---"]
        for phrase in phrases:
            uses = listed(f"${name}" for name in phrase.placeholders)
            forms = f" Forms go by ${phrase.number}." if phrase.number else ""
            yield from ["", f"## {phrase.note}{uses and f' Placeholders: {uses}.'}{forms}"]
            yield phrase_lines(phrase.name, dict(phrase.english) if phrase.one else phrase.other)
