"""The parts of a ``Theme``: one for each table of its file."""

from typing import Literal

import attrs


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
class Extra:
    """A kind of card that no square shows. Each one held adds ``move`` to the move (7.2)."""

    name: str
    count: int = 1
    wild: bool = False
    move: int = 0
    symbol: str | None = None
    colour: str | None = None


@attrs.frozen
class Deck:
    """How many cards make a hand, and the extras that are shuffled in with the pictures."""

    hand: int
    extras: tuple[Extra, ...]

    @property
    def wilds(self) -> tuple[str, ...]:
        """The names of the extras that are always a match."""
        return tuple(extra.name for extra in self.extras if extra.wild)


@attrs.frozen
class Board:
    """The lanes, listed or generated: each is ``length`` pictures, start square first.

    ``jumps`` are sorted ``(from, to)`` pairs of progress (7.6).
    """

    length: int
    lanes: tuple[tuple[str, ...], ...] = attrs.field(hash=False)  # so that hashing stays cheap
    jumps: tuple[tuple[int, int], ...]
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
    ties: Literal["shared", "furthest", "play_on"]
    turn_limit: int
    moves: tuple[int, ...]
    swap_limit: int
    alike: bool
    overshoot: Literal["wins", "stays", "bounces"]
    redeal: bool
    advanced_level: bool
