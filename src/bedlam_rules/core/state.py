"""A game at one moment: what lies open to everyone, and what each seat keeps hidden."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NoReturn, Self, TypeAlias

import attrs

from bedlam_rules.base import quote
from bedlam_rules.core.board import Piece
from bedlam_rules.core.scoring import Level, Score
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand, Pile

BonusChoice: TypeAlias = tuple[int, int | None]
"""A seat, and the seat that it pushes; ``None`` if it moves its own piece forward."""


class Phase(StrEnum):
    """Where a turn has got to."""

    SWAPPING = "swapping"
    BONUS = "bonus"
    MOVED = "moved"
    OVER = "over"


@attrs.frozen(cache_hash=True)
class OpenFacts:
    """All that everyone knows and no swap changes. The states of one phase share them."""

    theme: Theme
    level: Level
    turn: int
    phase: Phase
    pieces: tuple[Piece, ...]
    scores: tuple[Score, ...] = ()
    pieces_before: tuple[Piece, ...] = ()
    pending_bonuses: tuple[int, ...] = ()
    bonuses_used: tuple[BonusChoice, ...] = ()
    winners: tuple[int, ...] = ()


@attrs.frozen(repr=False, weakref_slot=False)
class HasOpenFacts:
    """The attributes that a ``State`` and a ``View`` have in common."""

    _facts: OpenFacts

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    @property
    def theme(self) -> Theme:
        """The edition being played."""
        return self._facts.theme

    @property
    def level(self) -> Level:
        """The level being played."""
        return self._facts.level

    @property
    def players(self) -> int:
        """How many are playing. Their seats count from 0."""
        return len(self._facts.pieces)

    @property
    def turn(self) -> int:
        """The turn, counting from 1."""
        return self._facts.turn

    @property
    def phase(self) -> Phase:
        """Where the turn has got to."""
        return self._facts.phase

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Each seat's piece."""
        return self._facts.pieces

    @property
    def pending_bonuses(self) -> tuple[int, ...]:
        """The seats that have yet to choose how to use a bonus, ascending."""
        return self._facts.pending_bonuses

    @property
    def scores(self) -> tuple[Score, ...]:
        """Each seat's score in the turn just scored; ``()`` while swapping."""
        return self._facts.scores

    @property
    def pieces_before(self) -> tuple[Piece, ...]:
        """Each seat's piece as it stood at time-up; ``()`` while swapping."""
        return self._facts.pieces_before

    @property
    def bonuses_used(self) -> tuple[BonusChoice, ...]:
        """This turn's ``(seat, push)`` choices, by seat; ``()`` until the last is made."""
        return self._facts.bonuses_used

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, ascending; ``()`` unless the game is over."""
        return self._facts.winners

    def _summary(self) -> str:
        # No cards: a repr ends up in logs and error reports.
        progress = [piece.progress for piece in self.pieces]
        game = f"{quote(self.theme.name)} {self.level}"
        return f"{game}, turn {self.turn}, {self.phase}, progress {progress}"


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class State(HasOpenFacts):
    """A whole game at one moment, secrets included: frozen, hashable, comparable, picklable.

    It holds no seed, generator or history. Get one from ``deal`` or ``arrange``.
    """

    _hands: tuple[Pile, ...]
    _calls: tuple[Pile, ...]  # by seat; NO_CARDS where there is no open call
    _choices: tuple[BonusChoice, ...]  # made but still secret, by seat

    def __init__(self, *_args: NoReturn, **_kwargs: NoReturn) -> None:
        raise TypeError("make a State with deal() or arrange()")

    def __repr__(self) -> str:
        return f"<State {self._summary()}>"

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Each seat's cards, in the theme's order."""
        return tuple(map(self._facts.theme._packer.unpack, self._hands))


def unfrozen(kind: type[HasOpenFacts]) -> Callable[[], Any]:
    """Make a twin of a frozen class whose slots can be set. Setting ``__class__`` then freezes it.

    That is twice as quick as an ``__init__`` that has to get past the freeze for every slot.
    """
    methods = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Unfrozen{kind.__name__}", (kind,), {"__slots__": (), **methods})


_UnfrozenState = unfrozen(State)


def new_state(
    facts: OpenFacts,
    hands: tuple[Pile, ...],
    calls: tuple[Pile, ...],
    choices: tuple[BonusChoice, ...],
) -> State:
    """Make a state from parts that are known to be valid."""
    state = _UnfrozenState()
    state._facts = facts
    state._hands = hands
    state._calls = calls
    state._choices = choices
    state.__class__ = State
    return state  # type: ignore[no-any-return]
