"""The parts of a ``Theme``, one for each table of its file, and the declaration of each rule.

The table of keys, the schemas, the starter file and the test kit all follow from ``Rules``.
"""

from typing import Any, Literal, NamedTuple

import attrs

from bedlam_rules.theme.cards import LARGEST_HAND
from bedlam_rules.theme.values import Choice, Flag, ListOf, ValueType, Whole

MOVE = Whole(-50, 50)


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
    caption: str | None = None
    crop: str | None = None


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


class Sentence(NamedTuple):
    """What a section of the rule sheet ends with, while a rule is not at its default.

    It becomes the phrase ``rule_NAME``, in which ``$count`` or ``$turn`` is the rule's value.
    ``one`` is its English for the number 1, where that differs.
    """

    section: Literal["setup", "swapping", "scoring", "moving", "winning"]
    text: str
    one: str | None = None


@attrs.frozen
class Rule:
    """All that is declared of one rule. ``clause`` is its number in ``docs/rules.md``.

    A rule with no ``sheet`` is worded together with others, in ``display/rule_sheet.py``.
    """

    kind: ValueType
    default: object
    clause: str
    about: str
    sheet: Sentence | None = None
    house_values: tuple[str, ...] = ()  # choices that make a published rule into a house rule

    @property
    def is_house_rule(self) -> bool:
        return self.clause.startswith("7.")


def _rule(kind: ValueType, default: object, clause: str, about: str, **more: Any) -> Any:
    return attrs.field(metadata={"rule": Rule(kind, default, clause, about, **more)})


@attrs.frozen
class Rules:
    """The numbers and flags of a theme file's ``[rules]`` table."""

    match_cap: int = _rule(
        Whole(1, 16),
        5,
        "3.3",
        "The most matches that count at the advanced level. A match is a card that shows the "
        "picture under your piece.",
    )
    set_size: int = _rule(
        Whole(2, 16),
        3,
        "3.4",
        "How many cards of one picture make a set at the advanced level. Matches never make a set.",
    )
    exact_set: bool = _rule(
        Flag(),
        False,
        "3.4",
        "If true, a set is exactly set_size cards, and more of a picture are not a set.",
    )
    bonus_needs: int = _rule(
        Whole(1, 16),
        4,
        "3.6",
        "How many matches a player needs, together with a set, to win a bonus.",
    )
    bonus: int = _rule(
        Whole(1, 50),
        2,
        "5.1",
        "How far a bonus moves its winner forward, or pushes an opponent back.",
    )
    penalty: int = _rule(
        Whole(0, 50),
        2,
        "3.7",
        "How far a piece goes back when its player holds a set with too few matches for a bonus. "
        "This is called the twist.",
    )
    penalty_without_match: bool = _rule(
        Flag(), False, "3.8", "If true, a player who holds a set and no match at all goes back too."
    )
    carry_over: bool = _rule(
        Flag(), True, "4.2", "If false, a move stops when it reaches the far end."
    )
    keep_crown: bool = _rule(
        Flag(),
        True,
        "4.4",
        "If false, a piece can be moved back past the far end, and then loses its crown.",
    )
    push_finishers: bool = _rule(
        Flag(), True, "5.4", "If false, a piece at the finish cannot be pushed."
    )
    ties: Literal["shared", "furthest", "play_on"] = _rule(
        Choice(("shared", "furthest", "play_on")),
        "shared",
        "6.3",
        "What happens when several pieces finish in one turn: they all win, the furthest wins, or"
        " play goes on until one leads.",
        house_values=("play_on",),
    )
    turn_limit: int = _rule(
        Whole(0, 10_000),
        0,
        "6.5",
        "The last turn. If nobody has finished by its end, the leaders win. 0 means no limit.",
        sheet=Sentence("winning", "If nobody has won after turn $turn, the leaders win."),
    )
    moves: tuple[int, ...] = _rule(
        ListOf(MOVE, 2, LARGEST_HAND + 1, "move", may_be_empty=True),
        (),
        "7.3",
        "How far a piece moves for 0 matches, 1 match, 2 matches and so on. The last entry serves"
        " for any more. An empty list means one square for each match.",
    )
    swap_limit: int = _rule(
        Whole(0, LARGEST_HAND),
        0,
        "7.4",
        "The most cards that a player may give in one swap. 0 means no limit.",
    )
    alike: bool = _rule(
        Flag(),
        False,
        "7.4",
        "If true, the cards that a player gives in one swap must all show the same picture.",
    )
    overshoot: Literal["wins", "stays", "bounces"] = _rule(
        Choice(("wins", "stays", "bounces")),
        "wins",
        "7.5",
        "What happens to a move that would pass the finish: it wins, the piece stays where it is,"
        " or it bounces back.",
    )
    redeal: bool = _rule(Flag(), False, "7.7", "If true, the cards are dealt afresh every turn.")
    advanced_level: bool = _rule(Flag(), True, "7.10", "If false, there is only the main level.")


RULES: dict[str, Rule] = {field.name: field.metadata["rule"] for field in attrs.fields(Rules)}
