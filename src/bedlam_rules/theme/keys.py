"""The one table of theme keys.

The loader, the JSON Schema, the starter file and the reference in the docs are all made from it.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from bedlam_rules.base import as_number, quote
from bedlam_rules.theme.cards import LARGEST_HAND, MOST_EXTRAS, MOST_PICTURES
from bedlam_rules.theme.phrases import PhraseTable, write_phrases
from bedlam_rules.theme.rules import MOVE, RULES, Extra
from bedlam_rules.theme.values import (
    ByPicture,
    Choice,
    Colour,
    ExtraCard,
    Flag,
    Jumps,
    KeyPath,
    LanguageTag,
    ListOf,
    Positive,
    Schema,
    Text,
    Translation,
    ValueType,
    Whole,
)

Settings: TypeAlias = dict[str, Any]
"""A theme's values by dotted key, as in ``{"rules.bonus": 2}``."""

NEWEST_FORMAT = 4
MOST_PLAYERS = 16
TEXT = Text()
_PLAYERS = Whole(2, MOST_PLAYERS)
LONGEST_LANE = 200
_SQUARES = Whole(2, LONGEST_LANE)
EXTRA = ExtraCard({"name": TEXT, "count": Whole(1, 16), "wild": Flag(), "move": MOVE})
BY_CARD = {
    "symbols": ByPicture(TEXT, "symbol"),
    "colours": ByPicture(Colour(), "colour"),
    "captions": ByPicture(Text(100), "caption"),
    "crops": ByPicture(Choice(("middle", "top", "bottom", "left", "right", "none")), "crop"),
}
"""The keys that are tables with a line for each card."""
TRANSLATION = Translation(TEXT, "new name")


@attrs.frozen
class Key:
    """One key. ``default`` is ``None`` where there is none, or where it depends on other keys."""

    dotted: str
    kind: ValueType
    default: object
    about: str

    @property
    def table(self) -> str:
        """The table that holds the key, or "" at the top of the file."""
        return self.dotted.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.dotted.rpartition(".")[2]

    def write(self, value: Any) -> object:
        """Give a stored value in a theme file's shape, as plain dicts and lists."""
        if isinstance(self.kind, Jumps):
            return {str(start): end for start, end in value}
        return write_phrases(value) if isinstance(self.kind, PhraseTable) else _plain(value)


def _plain(value: object) -> object:
    if isinstance(value, Extra):
        return {name: getattr(value, name) for name in EXTRA.fields}
    if isinstance(value, tuple):
        return [item if type(item) is str else _plain(item) for item in value]
    return value


def path_of(dotted: str) -> KeyPath:
    return tuple(dotted.split("."))


TABLES = {
    "timer": "The timer that ends the swapping.",
    "words": "What this edition calls things.",
    "players": "How many can play.",
    "deck": "The size of a hand, and any special cards.",
    "board": "The board, which has a lane for each player. Set length or lanes, but not both.",
    "rules": "The numbers and variants of swapping, scoring, moving and winning.",
}

_KEYS = (
    Key(
        "format",
        Whole(1, NEWEST_FORMAT),
        None,
        "The file format. It is optional. With it, an older release asks to be upgraded instead "
        "of reporting unknown keys.",
    ),
    Key(
        "extends",
        TEXT,
        None,
        "The name of a theme to start from. This theme inherits whatever it does not set itself.",
    ),
    Key(
        "translation",
        TRANSLATION,
        None,
        "A new name for each card of the theme in extends. The card keeps its art, colour, symbol "
        "and squares.",
    ),
    Key(
        "name",
        TEXT,
        None,
        "The edition's name as people see it. It is required, and is never inherited.",
    ),
    Key("author", TEXT, None, "Who made the edition. It is never inherited."),
    Key("description", Text(500), None, "A line about the edition. It is never inherited."),
    Key(
        "notes",
        ListOf(Text(500), 0, 20, "note"),
        None,
        "Whatever else players should be told, such as a forfeit. Each note is on the rule sheet "
        "and in the browser's help.",
    ),
    Key("language", LanguageTag(), "en", "The language that the words and phrases are in."),
    Key(
        "pictures",
        ListOf(TEXT, 3, MOST_PICTURES, "picture"),
        None,
        "The names of the pictures on the cards and the board. They must all differ, and are "
        "required unless they are inherited.",
    ),
    Key(
        "symbols",
        BY_CARD["symbols"],
        None,
        "A short sign for each picture or extra, such as an emoji. It is shown where there is no "
        "art.",
    ),
    Key(
        "colours",
        BY_CARD["colours"],
        None,
        "The colour of each picture or extra, on paper and on screen. A card that is left out is "
        "given one.",
    ),
    Key("captions", BY_CARD["captions"], None, "A line to show on a picture's or an extra's card."),
    Key(
        "crops",
        BY_CARD["crops"],
        None,
        'Which part of a card\'s photo to keep: "middle", "top", "bottom", "left" or "right". With '
        '"none", all of it is shown.',
    ),
    Key("timer.name", TEXT, "the timer", "What the timer is called in the middle of a sentence."),
    Key("timer.seconds", Positive(3600), 30, "How many seconds the swapping lasts in each turn."),
    Key("words.piece", TEXT, "piece", "What a player moves along a lane."),
    Key(
        "words.crown",
        TEXT,
        "crown",
        "What a piece is given when it reaches the far end of its lane.",
    ),
    Key("words.step", TEXT, "square", "What one step along a lane is called."),
    Key(
        "words.steps",
        TEXT,
        None,
        'What several steps are called. If left out, it is step with an "s" added.',
    ),
    Key("words.main", TEXT, "Main Game", "The name of the main level."),
    Key("words.advanced", TEXT, "Advanced Game", "The name of the advanced level."),
    Key("players.min", _PLAYERS, 2, "The fewest players."),
    Key(
        "players.max",
        _PLAYERS,
        8,
        "The most players. If it is left out and you list lanes, it is the number of lanes.",
    ),
    Key(
        "deck.hand",
        Whole(2, LARGEST_HAND),
        None,
        "How many cards each player holds. If left out, it is the number of pictures.",
    ),
    Key(
        "deck.extras",
        ListOf(EXTRA, 0, MOST_EXTRAS, "extra"),
        (),
        "Special cards that no square shows. The deck has count of each. A wild one is always a "
        "match. Each one that a player holds adds its move to theirs.",
    ),
    Key(
        "board.length",
        _SQUARES,
        12,
        "How many squares each lane has, when the board is made for you.",
    ),
    Key(
        "board.lanes",
        ListOf(ListOf(TEXT, _SQUARES.low, _SQUARES.high, "square"), 2, MOST_PLAYERS, "lane"),
        None,
        "Your own board. Each lane is a list of pictures, from the start square to the far end, "
        "and all are the same length.",
    ),
    Key(
        "board.jumps",
        Jumps(Whole(0, 2 * (_SQUARES.high - 1))),
        (),
        "Ladders and snakes: 3 = 6 takes a piece that lands on 3 to 6. These numbers are "
        "progress, which counts the squares from 0 at the start, out to the far end and back.",
    ),
    *(Key(f"rules.{name}", rule.kind, rule.default, rule.about) for name, rule in RULES.items()),
    Key(
        "phrases",
        PhraseTable(),
        (),
        "The sentences and labels that players read, in your own words or language.",
    ),
)
KEYS = {key.dotted: key for key in _KEYS}
DEFAULTS: Settings = {key.dotted: key.default for key in _KEYS if key.default is not None}
ONLY_WHILE_LOADING = ("extends", "translation")
NOT_INHERITED = ("name", "author", "description")
_PLACES = [(key.dotted, key.table, key.name) for key in _KEYS]


def needs_newer_release(version: object) -> str | None:
    """Give the refusal of a theme's or a save's format number, if it is from the future."""
    number = as_number(version)
    if isinstance(number, int) and number > NEWEST_FORMAT:
        reads = f"this one reads up to format {NEWEST_FORMAT}"
        return f"{quote(number)} needs a newer release of bedlam-rules: {reads}"
    return None


def nest(settings: Mapping[str, object]) -> dict[str, Any]:
    """Arrange settings in tables, as a file does."""
    data: dict[str, Any] = {}
    for dotted, table, name in _PLACES:
        if dotted in settings:
            (data.setdefault(table, {}) if table else data)[name] = settings[dotted]
    return data


DIALECT = "http://json-schema.org/draft-07/schema#"  # the newest that most editors follow


def theme_schema() -> Schema:
    """Describe a theme file's shape.

    The loader also checks what a schema cannot, such as whether lanes name real pictures.
    """
    properties = nest({dotted: _describe(key) for dotted, key in KEYS.items()})
    table: Schema = {"type": "object", "additionalProperties": False}
    for name, about in TABLES.items():
        properties[name] = {"description": about, **table, "properties": properties[name]}
    properties["pictures"]["uniqueItems"] = True
    properties["deck"]["properties"]["extras"]["items"] |= table
    properties["board"]["not"] = {"required": ["length", "lanes"]}
    return {
        "title": "A bedlam-rules theme",
        **table,
        "properties": properties,
        "required": ["name"],
        "anyOf": [{"required": ["pictures"]}, {"required": ["extends"]}],
    }


def _describe(key: Key) -> Schema:
    default = {} if key.default is None else {"default": key.write(key.default)}
    return {"description": key.about, **key.kind.schema(), **default}
