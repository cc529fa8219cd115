"""``Theme`` and its parts."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Literal, NoReturn, final

import attrs

from bedlam_rules.core.cards import Packer
from bedlam_rules.core.text import quote
from bedlam_rules.core.theme.inheritance import merge
from bedlam_rules.core.theme.keys import FORMAT, KEYS, Settings, nest
from bedlam_rules.core.theme.problems import ProblemList
from bedlam_rules.core.theme.reading import read_keys
from bedlam_rules.core.theme.value_types import LONGEST_NAME


@attrs.frozen
class Timer:
    """What ends the swapping. The library keeps no clock: these are for its callers."""

    name: str
    seconds: float


@attrs.frozen
class Words:
    """What an edition calls a piece, a crown, one step and several, and the two levels."""

    piece: str
    crown: str
    step: str
    steps: str
    main: str
    advanced: str


@attrs.frozen
class Players:
    """The fewest and the most who can play."""

    min: int
    max: int


@attrs.frozen
class Board:
    """The lanes, listed or generated: each is ``length`` pictures, start square first."""

    length: int
    lanes: tuple[tuple[str, ...], ...] = attrs.field(hash=False)  # so that hashing stays cheap
    _listed: bool = attrs.field(repr=False)


@attrs.frozen
class Rules:
    """The numbers and flags of a theme file's ``[rules]`` table."""

    match_cap: int
    set_size: int
    exact_set: bool
    bonus_needs: int
    bonus: int
    penalty: int
    penalty_without_match: bool
    carry_over: bool
    keep_crown: bool
    push_finishers: bool
    ties: Literal["shared", "furthest"]
    turn_limit: int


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
    timer: Timer
    words: Words
    players: Players
    board: Board
    rules: Rules
    _packer: Packer = attrs.field(eq=False)

    def __init__(self, *_args: NoReturn, **_kwargs: NoReturn) -> None:
        raise TypeError("make a Theme with load_theme(), Theme.from_data() or theme.replace()")

    def __repr__(self) -> str:
        size = f"{len(self.pictures)} pictures, {self.board.length} squares"
        return f"<Theme {quote(self.name)}: {size}, {self.players.min}-{self.players.max} players>"

    @staticmethod
    def from_data(data: Mapping[str, object]) -> "Theme":
        """Make a theme from data in a theme file's shape, or raise ``ThemeError``."""
        return _override({}, data)

    def replace(self, /, **overrides: object) -> "Theme":
        """Give a copy with some keys overridden, as ``extends`` does, but keeping the name."""
        return _override(settings_of(self), overrides)

    def to_data(self) -> dict[str, object]:
        """Give every key, in a theme file's shape, as plain dicts and lists."""
        settings = settings_of(self)
        settings["pictures"] = list(self.pictures)
        if self.board._listed:
            settings["board.lanes"] = [list(lane) for lane in self.board.lanes]
        if len(self.words.steps) > LONGEST_NAME:
            del settings["words.steps"]  # only the default plural can be too long to write
        return nest(settings)


def has_listed_lanes(theme: Theme) -> bool:
    """Tell whether a theme draws its own board, rather than having one generated."""
    return theme.board._listed


def settings_of(theme: Theme) -> Settings:
    """Give the settings that make a theme."""
    unused = "board.length" if theme.board._listed else "board.lanes"
    special = {"format", "extends", "symbols", unused}
    settings = {key: attrgetter(key)(theme) for key in KEYS if key not in special}
    pairs = zip(theme.pictures, theme.symbols, strict=True)
    return settings | {"format": FORMAT, "symbols": {name: sign for name, sign in pairs if sign}}


def _override(parent: Settings, data: object) -> Theme:
    problems = ProblemList()
    own = read_keys(data, problems)
    if own.get("extends"):
        problems.add(("extends",), "is for files; in Python, use load_theme(name).replace(...)")
    return build_theme(own, parent, problems)


def build_theme(own: Settings, parent: Settings, problems: ProblemList) -> Theme:
    """Make the theme that sets ``own`` over ``parent``, or raise all of its problems."""
    data = nest(merge(own, parent, problems))
    pictures, players = data["pictures"], Players(**data["players"])
    listed = data["board"].get("lanes")
    lanes = listed or _generate_lanes(pictures, players.max, data["board"]["length"])
    theme = object.__new__(Theme)
    theme.__attrs_init__(
        name=data["name"],
        pictures=pictures,
        symbols=tuple(map(data["symbols"].get, pictures)),
        timer=Timer(**data["timer"]),
        words=Words(**data["words"]),
        players=players,
        board=Board(len(lanes[0]), lanes, listed=bool(listed)),
        rules=Rules(**data["rules"]),
        packer=Packer(pictures),
    )
    return theme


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
