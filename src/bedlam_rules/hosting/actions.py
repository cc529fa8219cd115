"""What a seat or the host can ask for.

An action never names its sender, so no client can speak for another, and carries no state
version, so simultaneous players do not lock each other out. Its fields are always of the right
type: a seat that is no whole number, or a card that is no string, is a ``RuleError`` at once.
"""

from enum import Enum
from typing import Final, TypeAlias, final

import attrs

from bedlam_rules.base import ErrorCode, RuleError, as_int, check_seed, quote
from bedlam_rules.theme.cards import LARGEST_HAND, Cards, read_cards


class Host(Enum):
    """The type of ``HOST``. It is no string enum, so no text from a client can equal it."""

    HOST = "host"

    def __repr__(self) -> str:
        return "HOST"


HOST: Final = Host.HOST
Sender: TypeAlias = int | Host


def _cards(cards: Cards) -> tuple[str, ...]:
    """Sort cards, so that the order of picking makes no difference to equality."""
    names = read_cards(cards, LARGEST_HAND)
    for name in names:
        if not isinstance(name, str):
            message = f"{quote(name)} is not a picture; a card is a picture's name"
            raise RuleError(ErrorCode.UNKNOWN_PICTURE, message)
    return tuple(sorted(names))


def _seat(seat: int) -> int:
    number = as_int(seat)
    if number is None:
        message = f"{quote(seat)} is not a seat; seats are whole numbers from 0"
        raise RuleError(ErrorCode.UNKNOWN_SEAT, message)
    return number


def _seat_or_none(seat: int | None) -> int | None:
    return None if seat is None else _seat(seat)


def _seed_or_none(seed: int | None) -> int | None:
    return None if seed is None else check_seed(seed)


@final
@attrs.frozen
class Call:
    """Offer these cards to anyone. Only their number is made public.

    Like every action, it keeps its cards sorted, by Unicode code point.
    """

    cards: tuple[str, ...] = attrs.field(converter=_cards)


@final
@attrs.frozen
class Withdraw:
    """Take back one's open call."""


@final
@attrs.frozen
class Accept:
    """Give these cards for those of ``caller``'s open call."""

    caller: int = attrs.field(converter=_seat)
    cards: tuple[str, ...] = attrs.field(converter=_cards)


@final
@attrs.frozen
class ChooseBonus:
    """Use one's bonus: to move forward, or to ``push`` another seat back."""

    push: int | None = attrs.field(default=None, converter=_seat_or_none)


@final
@attrs.frozen
class Swap:
    """The host makes a swap that two seats have agreed some other way."""

    a: int = attrs.field(converter=_seat)
    a_gives: tuple[str, ...] = attrs.field(converter=_cards)
    b: int = attrs.field(converter=_seat)
    b_gives: tuple[str, ...] = attrs.field(converter=_cards)


@final
@attrs.frozen
class TimeUp:
    """The host ends the swapping."""


@final
@attrs.frozen
class NextTurn:
    """The host starts the next turn. Only a theme with ``redeal`` needs the ``seed``, a secret."""

    seed: int | None = attrs.field(default=None, converter=_seed_or_none, repr=False)


SeatAction: TypeAlias = Call | Withdraw | Accept | ChooseBonus
HostAction: TypeAlias = Swap | TimeUp | NextTurn
Action: TypeAlias = SeatAction | HostAction


SentAction: TypeAlias = tuple[Sender, Action]
