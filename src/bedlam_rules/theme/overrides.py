"""What ``Theme.replace`` takes: keys in a theme file's shape, or a theme's own parts."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

import attrs

from bedlam_rules.theme.keys import BY_CARD, EXTRA, Settings
from bedlam_rules.theme.rules import Board, Deck, Extra, Players, Rules, Timer, Words

_PARTS = {"timer": Timer, "words": Words, "players": Players, "deck": Deck, "rules": Rules}
_CREDITS = ("author", "description")


class TimerKeys(TypedDict, total=False):
    name: str
    seconds: float


class WordsKeys(TypedDict, total=False):
    piece: str
    crown: str
    step: str
    steps: str
    main: str
    advanced: str


class PlayersKeys(TypedDict, total=False):
    min: int
    max: int


class ExtraKeys(TypedDict, total=False):
    name: str
    count: int
    wild: bool
    move: int


class DeckKeys(TypedDict, total=False):
    hand: int
    extras: Sequence[ExtraKeys | Extra]


class BoardKeys(TypedDict, total=False):
    length: int
    lanes: Sequence[Sequence[str]]
    jumps: Mapping[int, int] | Mapping[str, int] | tuple[tuple[int, int], ...]


class RulesKeys(TypedDict, total=False):
    # made from Rules by make docs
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
    ties: Literal["shared", "furthest", "play_on"]
    turn_limit: int
    moves: Sequence[int]
    swap_limit: int
    alike: bool
    overshoot: Literal["wins", "stays", "bounces"]
    redeal: bool
    advanced_level: bool
    # end


class Overrides(TypedDict, total=False):
    """The keys with their types, for an editor to complete. A test holds it to ``KEYS``."""

    translation: Mapping[str, str] | bool
    name: str
    author: str | None
    description: str | None
    notes: Sequence[str]
    language: str
    pictures: Sequence[str]
    symbols: Mapping[str, str] | tuple[str | None, ...]
    colours: Mapping[str, str] | tuple[str | None, ...]
    captions: Mapping[str, str] | tuple[str | None, ...]
    crops: Mapping[str, str] | tuple[str | None, ...]
    timer: TimerKeys | Timer
    words: WordsKeys | Words
    players: PlayersKeys | Players
    deck: DeckKeys | Deck
    board: BoardKeys | Board
    rules: RulesKeys | Rules
    phrases: Mapping[str, str | Mapping[str, str]]


def in_file_shape(overrides: Mapping[str, Any], parent: Settings) -> tuple[Settings, Settings]:
    """Put any parts of a theme among some overrides into a theme file's shape.

    Gives them with the parent's settings, less those that a part does away with. Anything that is
    not such a part is left as it is, to be checked in the usual way.
    """
    data, parent = dict(overrides), dict(parent)
    for table, part in _PARTS.items():
        if isinstance(data.get(table), part):
            data[table] = attrs.asdict(data[table], recurse=False)
    for credit in _CREDITS:
        if parent and credit in data and data[credit] is None:
            del data[credit]
            parent.pop(credit, None)
    _unpack_plural(data)
    _unpack_board(data, parent)
    _unpack_by_position(data, parent)
    _unpack_extras(data)
    return data, parent


def _unpack_plural(data: Settings) -> None:
    """The usual plural may be one letter too long to set, and it need not be set."""
    match data.get("words"):
        case {"step": str(step), "steps": str(steps), **others} if steps == f"{step}s":
            data["words"] = {"step": step, **others}


def _unpack_board(data: Settings, parent: Settings) -> None:
    board = data.get("board")
    if isinstance(board, Board):
        size = {"lanes": board.lanes} if board._listed else {"length": board.length}
        if board._listed and board.lanes == parent.get("board.lanes"):
            size = {}  # setting lanes would reset players.max
        board = data["board"] = {**size, "jumps": board.jumps}
    if isinstance(board, Mapping) and _is_pairs(board.get("jumps")):
        data["board"] = {**board, "jumps": dict(board["jumps"])}


def _is_pairs(jumps: object) -> bool:
    return isinstance(jumps, tuple) and all(
        isinstance(jump, tuple) and len(jump) == 2 and isinstance(jump[0], int) for jump in jumps
    )


def _unpack_by_position(data: Settings, parent: Settings) -> None:
    """``theme.symbols`` and its like have an entry, or ``None``, for each picture."""
    pictures = data.get("pictures", parent.get("pictures"))
    if not isinstance(pictures, list | tuple) or not all(
        isinstance(picture, str) for picture in pictures
    ):
        return
    for table in BY_CARD:
        if isinstance(values := data.get(table), tuple) and len(values) == len(pictures):
            pairs = zip(pictures, values, strict=True)
            data[table] = {picture: value for picture, value in pairs if value is not None}
            inherited = parent.get(table, {}).items()
            parent_pictures = parent.get("pictures", ())
            if inherited:
                parent[table] = {
                    card: value for card, value in inherited if card not in parent_pictures
                }


def _unpack_extras(data: Settings) -> None:
    """An ``Extra`` holds its symbol and the like, which a file has in tables of their own."""
    deck = data.get("deck")
    if not isinstance(deck, Mapping) or not isinstance(deck.get("extras"), list | tuple):
        return
    extras = [*deck["extras"]]
    for place, extra in enumerate(extras):
        if not isinstance(extra, Extra):
            continue
        extras[place] = {name: getattr(extra, name) for name in EXTRA.fields}
        for table, kind in BY_CARD.items():
            value = getattr(extra, kind.noun)
            if value is not None and isinstance(given := data.get(table, {}), Mapping):
                data[table] = {extra.name: value, **given}
    data["deck"] = {**deck, "extras": extras}
