"""The one table of theme keys.

The loader, the JSON Schema, the starter file and the reference in the docs are all made from it.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from bedlam_rules.core.cards import MOST_PICTURES
from bedlam_rules.core.theme.problems import KeyPath
from bedlam_rules.core.theme.value_types import (
    ByPicture,
    Choice,
    Flag,
    ListOf,
    Positive,
    Text,
    ValueType,
    Whole,
)

Settings: TypeAlias = dict[str, Any]
"""A theme's values by dotted key, as in ``{"rules.bonus": 2}``."""

FORMAT = 1
MOST_PLAYERS = 16
TEXT = Text()
_PLAYERS = Whole(2, MOST_PLAYERS)
_SQUARES = Whole(2, 200)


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


def path_of(dotted: str) -> KeyPath:
    return tuple(dotted.split("."))


TABLES = {
    "timer": "The timer that ends the swapping.",
    "words": "What this edition calls things.",
    "players": "How many can play.",
    "board": "The lanes. Set length or lanes, not both.",
    "rules": "The numbers and variants of scoring, moving and winning.",
}

_KEYS = (
    Key("format", Whole(FORMAT, FORMAT), FORMAT, "The version of the theme file format."),
    Key("extends", TEXT, None, "The name of a theme to start from. Keys set here override it."),
    Key("name", TEXT, None, "The edition's name as people see it. Required, and never inherited."),
    Key(
        "pictures",
        ListOf(TEXT, 3, MOST_PICTURES, "picture"),
        None,
        "The pictures, all different. A hand has one card per picture. Required unless inherited.",
    ),
    Key("symbols", ByPicture(TEXT), None, "Short signs for the pictures, such as emoji."),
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
    Key("board.length", _SQUARES, 12, "The squares in each lane of a generated board."),
    Key(
        "board.lanes",
        ListOf(ListOf(TEXT, _SQUARES.low, _SQUARES.high, "square"), 2, MOST_PLAYERS, "lane"),
        None,
        "Your own board: lanes of equal length, each a list of pictures, start square first.",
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
        Choice(("shared", "furthest")),
        "shared",
        "Who wins when several finish in one turn: all of them, or those who went furthest.",
    ),
    Key("rules.turn_limit", Whole(0, 10_000), 0, "The leaders win after this turn. 0: no limit."),
)
KEYS = {key.dotted: key for key in _KEYS}
DEFAULTS: Settings = {key.dotted: key.default for key in _KEYS if key.default is not None}


def nest(settings: Mapping[str, object]) -> dict[str, Any]:
    """Arrange settings in tables, as a file does."""
    data: dict[str, Any] = {}
    for dotted, key in KEYS.items():
        if dotted in settings:
            (data.setdefault(key.table, {}) if key.table else data)[key.name] = settings[dotted]
    return data
