"""``Theme`` and its parts."""

from collections.abc import Mapping
from operator import attrgetter
from typing import NoReturn, Self, Unpack, final, overload

import attrs

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.theme.cards import Packer
from bedlam_rules.theme.catalogue import PHRASES, THEME_WORDS, Forms
from bedlam_rules.theme.checks import read_keys
from bedlam_rules.theme.inheritance import merge
from bedlam_rules.theme.keys import BY_CARD, KEYS, NEWEST_FORMAT, ONLY_WHILE_LOADING, Settings, nest
from bedlam_rules.theme.overrides import Overrides, in_file_shape
from bedlam_rules.theme.phrases import (
    Direction,
    direction_of_language,
    direction_of_wording,
    fill_phrase,
)
from bedlam_rules.theme.rules import Board, Deck, Players, Rules, Timer, Words
from bedlam_rules.theme.values import LONGEST_NAME, ProblemList


@final
@attrs.frozen(init=False, repr=False)
class Theme:
    """An edition of the game, in the shape of its file. A theme that exists is valid.

    >>> zoo = Theme.from_data({"name": "Zoo", "pictures": ["Ape", "Bear", "Cat"]})
    >>> zoo.replace(rules={"bonus": 3}).rules.bonus
    3
    """

    name: str
    pictures: tuple[str, ...]
    symbols: tuple[str | None, ...]
    colours: tuple[str | None, ...]
    captions: tuple[str | None, ...]
    crops: tuple[str | None, ...]
    timer: Timer
    words: Words
    players: Players
    board: Board
    rules: Rules
    deck: Deck
    author: str | None
    description: str | None
    notes: tuple[str, ...]
    language: str
    _phrases: dict[str, Forms] = attrs.field(hash=False)
    _packer: Packer = attrs.field(eq=False)
    _direction: Direction = attrs.field(eq=False)

    def __init__(self, *_args: NoReturn, **_kwargs: NoReturn) -> None:
        raise TypeError("make a Theme with load_theme(), Theme.from_data() or theme.replace()")

    def __repr__(self) -> str:
        size = f"{len(self.pictures)} pictures, {self.board.length} squares"
        return f"<Theme {quote(self.name)}: {size}, {self.players.min}-{self.players.max} players>"

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    @property
    def cards(self) -> tuple[str, ...]:
        """The name of every kind of card, in a hand's order: the pictures, then the extras."""
        return self._packer.names

    @staticmethod
    def from_data(data: Mapping[str, object]) -> "Theme":
        """Make a theme from data in a theme file's shape, or raise ``ThemeError``."""
        return _override({}, data)

    # The first lets an editor complete the keys. The second lets any mapping be passed with **.
    @overload
    def replace(self, /, **overrides: Unpack[Overrides]) -> "Theme": ...
    @overload
    def replace(self, /, **overrides: object) -> "Theme": ...
    def replace(self, /, **overrides: object) -> "Theme":
        """Give a copy with some keys overridden, as ``extends`` does. Name and credits stay.

        A value is in a theme file's shape, as in ``rules={"bonus": 3}``. Or it is a part of any
        theme, as in ``rules=other.rules`` or ``deck={"extras": other.deck.extras}``.
        """
        return _override(settings_of(self), overrides)

    __replace__ = replace  # for copy.replace

    def to_data(self) -> dict[str, object]:
        """Give the keys in a theme file's shape, in the newest format."""
        data = {key: KEYS[key].write(value) for key, value in settings_of(self).items()}
        if len(self.words.steps) > LONGEST_NAME:
            del data["words.steps"]  # only the default plural can be too long to write
        return nest(data)

    def phrase(self, name: str, /, **values: object) -> str:
        """Give one of the phrases that players read, in this theme's words and language.

        ``values`` fill its placeholders. The result is one line of plain text.

        >>> zoo = Theme.from_data({"name": "Zoo", "pictures": ["Ape", "Bear", "Cat"]})
        >>> zoo.phrase("called", who="Red", count=2)
        'Red offers 2 cards.'
        """
        words = {word: get(self) for word, get in _THEME_WORDS.items()}
        return fill_phrase(name, self._phrases, words | values, self._direction)


_THEME_WORDS = {word: attrgetter(key) for word, key in THEME_WORDS.items()}
_LEFT_OUT_IF_EMPTY = ("notes", "captions", "crops")  # few themes have them, and saves stay small
_GETTERS = {
    key: attrgetter(key)
    for key in KEYS
    if key not in {"format", "phrases", *BY_CARD, *ONLY_WHILE_LOADING}
}


def check_theme_type(theme: object) -> Theme:
    """Give ``theme`` back, if it is one."""
    if not isinstance(theme, Theme):
        raise bad_setup(
            "theme", f"theme must be a Theme, not {quote(theme)}; get one from load_theme()"
        )
    return theme


def every_number(theme: Theme) -> range:
    """Give each number of players that a theme allows."""
    return range(theme.players.min, theme.players.max + 1)


def usual_number(theme: Theme) -> int:
    """Four players, or the nearest number that a theme allows."""
    return max(min(4, theme.players.max), theme.players.min)


def has_listed_lanes(theme: Theme) -> bool:
    """Tell whether a theme draws its own board, rather than having one generated."""
    return theme.board._listed


def by_card(theme: Theme, table: str) -> dict[str, str]:
    """Give a table such as ``symbols``, with a line for each picture and extra that has one."""
    of_extras = (getattr(extra, BY_CARD[table].noun) for extra in theme.deck.extras)
    values = [*getattr(theme, table), *of_extras]
    return {card: value for card, value in zip(theme.cards, values, strict=True) if value}


def direction_of(theme: Theme) -> Direction:
    """Give the direction of a theme's language, as HTML's ``dir`` spells it."""
    return theme._direction


def phrases_of(theme: Theme) -> dict[str, Forms]:
    """Give every phrase as the theme words it, which is in English unless it has its own."""
    return {name: phrase.english for name, phrase in PHRASES.items()} | theme._phrases


def settings_of(theme: Theme) -> Settings:
    """Give the settings that make a theme, which are those that a child inherits."""
    settings = {key: get(theme) for key, get in _GETTERS.items()}
    del settings["board.length" if theme.board._listed else "board.lanes"]
    settings |= {table: by_card(theme, table) for table in BY_CARD}
    settings |= {key: settings[key] or None for key in _LEFT_OUT_IF_EMPTY}
    settings["phrases"] = tuple(theme._phrases.items())
    if theme.deck.hand == len(theme.pictures):
        del settings["deck.hand"]  # 1.2: it is implied, so it follows a child's own pictures
    own = {key: value for key, value in settings.items() if value is not None}
    return own | {"format": NEWEST_FORMAT}


def _override(parent: Settings, data: object) -> Theme:
    if isinstance(data, Mapping):
        data, parent = in_file_shape(data, parent)
    problems = ProblemList()
    own = read_keys(data, problems)
    if own.get("extends"):
        problems.add(("extends",), "is for files; in Python, use load_theme(name).replace(...)")
    return build_theme(own, parent, problems)


def build_theme(own: Settings, parent: Settings, problems: ProblemList) -> Theme:
    """Make the theme that sets ``own`` over ``parent``, or raise all of its problems."""
    settings = merge(own, parent, problems)
    data = nest(settings)
    pictures, players, board = data["pictures"], Players(**data["players"]), data["board"]
    lanes = board.get("lanes") or _generate_lanes(pictures, players.max, board["length"])
    extras = tuple(
        attrs.evolve(
            extra, **{kind.noun: data[table].get(extra.name) for table, kind in BY_CARD.items()}
        )
        for extra in data["deck"]["extras"]
    )
    theme = object.__new__(Theme)
    theme.__attrs_init__(
        name=data["name"],
        pictures=pictures,
        **{table: tuple(map(data[table].get, pictures)) for table in BY_CARD},
        timer=Timer(**data["timer"]),
        words=Words(**data["words"]),
        players=players,
        board=Board(len(lanes[0]), lanes, board["jumps"], listed="lanes" in board),
        rules=Rules(**data["rules"]),
        deck=Deck(data["deck"]["hand"], extras),
        author=data.get("author"),
        description=data.get("description"),
        notes=data.get("notes", ()),
        language=data["language"],
        phrases=dict(data["phrases"]),
        direction=_direction(data["language"], dict(data["phrases"])),
        packer=Packer((*pictures, *(extra.name for extra in extras))),
    )
    return theme


def _direction(language: str, phrases: Mapping[str, Forms]) -> Direction:
    """Where the tag does not settle it, the wording of the rule sheet's first sentence does.

    That serves a theme that names no language, or a rare one.
    """
    aim = phrases.get("rule_aim", PHRASES["rule_aim"].english)
    return direction_of_language(language) or direction_of_wording(aim[-1][1]) or "ltr"


def _generate_lanes(
    pictures: tuple[str, ...], lanes: int, length: int
) -> tuple[tuple[str, ...], ...]:
    """1.6: lane i starts on picture i, and goes on to i+1, i-1, i+2, i-2 and so on."""
    count = len(pictures)
    zigzag = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(count)]
    return tuple(
        tuple(pictures[(lane + zigzag[square % count]) % count] for square in range(length))
        for lane in range(lanes)
    )
