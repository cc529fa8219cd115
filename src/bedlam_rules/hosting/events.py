"""What happened. Every event is public: send each one to everybody."""

from typing import TypeAlias, final

import attrs

from bedlam_rules.core import Piece, Score


@final
@attrs.frozen
class Called:
    """A seat offers ``count`` cards."""

    seat: int
    count: int


@final
@attrs.frozen
class Withdrawn:
    """A seat takes back its call. Calls ended by a swap or by time-up give no such event."""

    seat: int


@final
@attrs.frozen
class Swapped:
    """Two seats swap ``count`` cards each, which ends both their calls. ``a`` is the caller."""

    a: int
    b: int
    count: int


@final
@attrs.frozen
class Revealed:
    """Time is up: all hands are shown and scored, and all calls end."""

    hands: tuple[tuple[str, ...], ...]
    scores: tuple[Score, ...]


@final
@attrs.frozen
class BonusChosen:
    """A seat has chosen how to use its bonus. The choice is still secret."""

    seat: int


@final
@attrs.frozen
class BonusUsed:
    """A seat's choice takes effect: it pushes seat ``push``, or with ``None`` moves forward."""

    seat: int
    push: int | None


@final
@attrs.frozen
class Moved:
    """A piece's progress changes."""

    seat: int
    before: Piece
    after: Piece


@final
@attrs.frozen
class Jumped:
    """A piece has moved to the start of a jump. The next ``Moved`` takes it to the jump's end."""

    seat: int


@final
@attrs.frozen
class Crowned:
    """A piece gets its crown, or gets it back. A lost crown shows only in a ``Moved``."""

    seat: int


@final
@attrs.frozen
class Won:
    """The game is over."""

    seats: tuple[int, ...]


@final
@attrs.frozen
class TurnStarted:
    """Swapping begins again."""

    turn: int


Event: TypeAlias = (
    Called
    | Withdrawn
    | Swapped
    | Revealed
    | BonusChosen
    | BonusUsed
    | Moved
    | Crowned
    | Won
    | TurnStarted
    | Jumped
)
