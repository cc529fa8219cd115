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
    "board": "The lanes. Set length or lanes, not both.",
    "rules": "The numbers and variants of swapping, scoring, moving and winning.",
}

_KEYS = (
    Key(
        "format",
        Whole(1, NEWEST_FORMAT),
        1,
        "Optional. With it, an older release asks to be upgraded instead of reporting "
        "unknown keys.",
    ),
    Key("extends", TEXT, None, "The name of a theme to start from. Keys set here override it."),
    Key(
        "translation",
        Flag(),
        None,
        "If true, the pictures and extras are those of the extended theme, renamed in order.",
        since=3,
    ),
    Key("name", TEXT, None, "The edition's name as people see it. Required, and never inherited."),
    Key("author", TEXT, None, "Who made the edition. Never inherited.", since=2),
    Key("description", Text(500), None, "A line about the edition. Never inherited.", since=2),
    Key("language", LanguageTag(), "en", "The language of the words and phrases.", since=2),
    Key(
        "pictures",
        ListOf(TEXT, 3, MOST_PICTURES, "picture"),
        None,
        "The pictures on the cards and the board, all different. Required unless inherited.",
    ),
    Key("symbols", BY_CARD["symbols"], None, "Short signs for pictures and extras, such as emoji."),
    Key("colours", BY_CARD["colours"], None, "The colours of pictures and extras.", since=3),
    Key("timer.name", TEXT, "the timer", "What the timer is called in the middle of a sentence."),
    Key("timer.seconds", Positive(3600), 30, "How long the swapping lasts each turn."),
    Key("words.piece", TEXT, "piece", "What a player moves along a lane."),
    Key("words.crown", TEXT, "crown", "What a piece is given at the far end."),
    Key("words.step", TEXT, "square", "One step along a lane."),
    Key("words.steps", TEXT, None, 'Several steps. If left out, it is step with an "s" added.'),
    Key("words.main", TEXT, "Main Game", "The name of the main level."),
    Key("words.advanced", TEXT, "Advanced Game", "The name of the advanced level."),
    Key("players.min", _PLAYERS, 2, "The fewest players."),
    Key("players.max", _PLAYERS, 8, "The most players. Listed lanes set it, if it is left out."),
    Key(
        "deck.hand",
        Whole(2, LARGEST_HAND),
        None,
        "The cards in a hand. If left out, it is the number of pictures.",
        since=2,
    ),
    Key(
        "deck.extras",
        ListOf(EXTRA, 0, MOST_EXTRAS, "extra"),
        (),
        "Special cards. A wild one is always a match, and each one held adds its move.",
        since=2,
    ),
    Key("board.length", _SQUARES, 12, "The squares in each lane of a generated board."),
    Key(
        "board.lanes",
        ListOf(ListOf(TEXT, _SQUARES.low, _SQUARES.high, "square"), 2, MOST_PLAYERS, "lane"),
        None,
        "Your own board: lanes of equal length, each a list of pictures, start square first.",
    ),
    Key(
        "board.jumps",
        Jumps(Whole(0, 2 * (_SQUARES.high - 1))),
        (),
        "Ladders and snakes. Progress counts the squares from the start, out and back.",
        since=2,
    ),
    Key("rules.match_cap", Whole(1, 16), 5, "Advanced level: the most matches that count."),
    Key("rules.set_size", Whole(2, 16), 3, "How many alike, other than matches, make a set."),
    Key("rules.exact_set", Flag(), False, "If true, more than set_size alike is not a set."),
    Key("rules.bonus_needs", Whole(1, 16), 4, "The matches to hold with a set to win a bonus."),
    Key("rules.bonus", Whole(1, 50), 2, "How far a bonus moves its winner or pushes an opponent."),
    Key("rules.penalty", Whole(0, 50), 2, "How far back a set with too few matches moves a piece."),
    Key("rules.penalty_without_match", Flag(), False, "If true, a set and no match goes back too."),
    Key("rules.carry_over", Flag(), True, "If false, a move stops when it reaches the far end."),
    Key("rules.keep_crown", Flag(), True, "If false, moving back can cost a piece its crown."),
    Key("rules.push_finishers", Flag(), True, "If false, a piece at the finish cannot be pushed."),
    Key(
        "rules.ties",
        Choice(("shared", "furthest", "play_on")),
        "shared",
        "When several finish at once: all win, the furthest win, or play goes on until one leads.",
        later_values=("play_on",),
    ),
    Key("rules.turn_limit", Whole(0, 10_000), 0, "The leaders win after this turn. 0: no limit."),
    Key(
        "rules.moves",
        ListOf(_MOVE, 2, LARGEST_HAND + 1, "move", may_be_empty=True),
        (),
        "The move for 0, 1, 2... matches; the last serves for more. Empty: one each.",
        since=2,
    ),
    Key(
        "rules.swap_limit",
        Whole(0, LARGEST_HAND),
        0,
        "The most cards that a side may give in a swap. 0: no limit.",
        since=2,
    ),
    Key(
        "rules.alike",
        Flag(),
        False,
        "If true, a side may give only one picture at a time.",
        since=2,
    ),
    Key(
        "rules.overshoot",
        Choice(("wins", "stays", "bounces")),
        "wins",
        "What a move past the finish does: it wins, is not made, or bounces back.",
        since=2,
    ),
    Key("rules.redeal", Flag(), False, "If true, the cards are dealt afresh every turn.", since=2),
    Key("rules.advanced_level", Flag(), True, "If false, there is only the main level.", since=2),
    Key("phrases", PhraseTable(), (), "What players read, in your words or language.", since=2),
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
