"""The one table of theme keys.

The loader, the JSON Schema, the starter file and the reference in the docs are all made from it.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from bedlam_rules.base import as_number, quote
from bedlam_rules.theme.cards import LARGEST_HAND, MOST_EXTRAS, MOST_PICTURES
from bedlam_rules.theme.parts import Extra
from bedlam_rules.theme.phrases.reading import PhraseTable, format_of_phrases, write_phrases
from bedlam_rules.theme.problems import KeyPath
from bedlam_rules.theme.value_types import (
    ByPicture,
    Choice,
    Colour,
    ExtraCard,
    Flag,
    Jumps,
    LanguageTag,
    ListOf,
    Positive,
    Text,
    ValueType,
    Whole,
)

Settings: TypeAlias = dict[str, Any]
"""A theme's values by dotted key, as in ``{"rules.bonus": 2}``."""

NEWEST_FORMAT = 3
MOST_PLAYERS = 16
TEXT = Text()
_PLAYERS = Whole(2, MOST_PLAYERS)
LONGEST_LANE = 200
_SQUARES = Whole(2, LONGEST_LANE)
_MOVE = Whole(-50, 50)
EXTRA = ExtraCard({"name": TEXT, "count": Whole(1, 16), "wild": Flag(), "move": _MOVE})
BY_CARD = {"symbols": ByPicture(TEXT, "symbol"), "colours": ByPicture(Colour(), "colour")}
"""The keys that are tables with a line for each card."""


@attrs.frozen
class Key:
    """One key. ``default`` is ``None`` where there is none, or where it depends on other keys.

    ``since`` is the format that brought it in. A later key is written only when it is in use, so
    that earlier releases can still read every theme that they can play.
    """

    dotted: str
    kind: ValueType
    default: object
    about: str
    since: int = 1
    later_values: tuple[object, ...] = ()  # those that format 1 does not have

    @property
    def table(self) -> str:
        """The table that holds the key, or "" at the top of the file."""
        return self.dotted.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.dotted.rpartition(".")[2]

    def format_for(self, value: Any) -> int:
        """The lowest format that can hold this value of the key."""
        if value == self.default:
            return 1
        if isinstance(self.kind, PhraseTable):
            return format_of_phrases(value)
        return 2 if value in self.later_values else self.since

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
        1,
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
        Flag(),
        None,
        "If true, the pictures and extras are those of the theme in extends, in the same order "
        "but under new names. They keep their symbols, colours and art.",
        since=3,
    ),
    Key(
        "name",
        TEXT,
        None,
        "The edition's name as people see it. It is required, and is never inherited.",
    ),
    Key("author", TEXT, None, "Who made the edition. It is never inherited.", since=2),
    Key(
        "description", Text(500), None, "A line about the edition. It is never inherited.", since=2
    ),
    Key(
        "language", LanguageTag(), "en", "The language that the words and phrases are in.", since=2
    ),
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
        since=3,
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
        since=2,
    ),
    Key(
        "deck.extras",
        ListOf(EXTRA, 0, MOST_EXTRAS, "extra"),
        (),
        "Special cards that no square shows. The deck has count of each. A wild one is always a "
        "match. Each one that a player holds adds its move to theirs.",
        since=2,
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
        since=2,
    ),
    Key(
        "rules.match_cap",
        Whole(1, 16),
        5,
        "The most matches that count at the advanced level. A match is a card that shows the "
        "picture under your piece.",
    ),
    Key(
        "rules.set_size",
        Whole(2, 16),
        3,
        "How many cards of one picture make a set at the advanced level. Matches never make a set.",
    ),
    Key(
        "rules.exact_set",
        Flag(),
        False,
        "If true, a set is exactly set_size cards, and more of a picture are not a set.",
    ),
    Key(
        "rules.bonus_needs",
        Whole(1, 16),
        4,
        "How many matches a player needs, together with a set, to win a bonus.",
    ),
    Key(
        "rules.bonus",
        Whole(1, 50),
        2,
        "How far a bonus moves its winner forward, or pushes an opponent back.",
    ),
    Key(
        "rules.penalty",
        Whole(0, 50),
        2,
        "How far a piece goes back when its player holds a set with too few matches for a bonus. "
        "This is called the twist.",
    ),
    Key(
        "rules.penalty_without_match",
        Flag(),
        False,
        "If true, a player who holds a set and no match at all goes back too.",
    ),
    Key("rules.carry_over", Flag(), True, "If false, a move stops when it reaches the far end."),
    Key(
        "rules.keep_crown",
        Flag(),
        True,
        "If false, a piece can be moved back past the far end, and then loses its crown.",
    ),
    Key("rules.push_finishers", Flag(), True, "If false, a piece at the finish cannot be pushed."),
    Key(
        "rules.ties",
        Choice(("shared", "furthest", "play_on")),
        "shared",
        "What happens when several pieces finish in one turn: they all win, the furthest wins, or "
        "play goes on until one leads.",
        later_values=("play_on",),
    ),
    Key(
        "rules.turn_limit",
        Whole(0, 10_000),
        0,
        "The last turn. If nobody has finished by its end, the leaders win. 0 means no limit.",
    ),
    Key(
        "rules.moves",
        ListOf(_MOVE, 2, LARGEST_HAND + 1, "move", may_be_empty=True),
        (),
        "How far a piece moves for 0 matches, 1 match, 2 matches and so on. The last entry serves "
        "for any more. An empty list means one square for each match.",
        since=2,
    ),
    Key(
        "rules.swap_limit",
        Whole(0, LARGEST_HAND),
        0,
        "The most cards that a player may give in one swap. 0 means no limit.",
        since=2,
    ),
    Key(
        "rules.alike",
        Flag(),
        False,
        "If true, the cards that a player gives in one swap must all show the same picture.",
        since=2,
    ),
    Key(
        "rules.overshoot",
        Choice(("wins", "stays", "bounces")),
        "wins",
        "What happens to a move that would pass the finish: it wins, the piece stays where it is, "
        "or it bounces back.",
        since=2,
    ),
    Key("rules.redeal", Flag(), False, "If true, the cards are dealt afresh every turn.", since=2),
    Key("rules.advanced_level", Flag(), True, "If false, there is only the main level.", since=2),
    Key(
        "phrases",
        PhraseTable(),
        (),
        "The sentences and labels that players read, in your own words or language.",
        since=2,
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
