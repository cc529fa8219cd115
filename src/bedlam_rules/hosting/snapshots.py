"""A state as plain facts, the way back from those by legal play, and the error if there is none.

Rebuilding a state with ``arrange`` and the transitions checks every invariant without stating
any of them a second time: what they cannot reach cannot be loaded.
"""

from collections.abc import Iterator, Sized
from contextlib import contextmanager

import attrs

from bedlam_rules.base import BedlamError, RuleError
from bedlam_rules.core import (
    BonusChoice,
    HasOpenFacts,
    Level,
    Phase,
    State,
    apply_bonus,
    arrange,
    call,
    score_turn,
)
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand


class SaveError(BedlamError, ValueError):
    """A save or message is malformed or impossible.

    ``path`` leads to the bad field, as in ``steps[3].action.cards``; it is "" for the whole.
    """

    path: str

    def __init__(self, path: str, message: str) -> None:
        super().__init__(path, message)
        self.path = path
        self._message = message

    def __str__(self) -> str:
        return f"{self.path}: {self._message}" if self.path else self._message

    def _within(self, outer: str) -> "SaveError":
        """The same error, seen from the object or list that holds the bad value."""
        dot = "." if self.path and not self.path.startswith("[") else ""
        return SaveError(outer + dot + self.path, self._message)


@contextmanager
def within(path: str) -> Iterator[None]:
    """Put ``path`` in front of the path of any ``SaveError``."""
    try:
        yield
    except SaveError as error:
        raise error._within(path) from error.__cause__


@attrs.frozen
class Snapshot:
    """The facts of a state, not yet known to be possible."""

    theme: Theme
    level: Level
    turn: int
    phase: Phase
    lanes: tuple[int, ...]
    progress: tuple[int, ...]
    progress_before: tuple[int, ...]
    hands: tuple[Hand, ...]
    calls: tuple[Hand | None, ...]
    choices: tuple[BonusChoice, ...]


def snapshot_at(
    facts: HasOpenFacts,
    hands: tuple[Hand, ...],
    calls: tuple[Hand | None, ...],
    choices: tuple[BonusChoice, ...],
) -> Snapshot:
    """Put the public facts of a state or a view together with the secret ones."""
    return Snapshot(
        theme=facts.theme,
        level=facts.level,
        turn=facts.turn,
        phase=facts.phase,
        lanes=tuple(piece.lane for piece in facts.pieces),
        progress=tuple(piece.progress for piece in facts.pieces),
        progress_before=tuple(piece.progress for piece in facts.pieces_before),
        hands=hands,
        calls=calls,
        choices=choices,
    )


def snapshot_of(state: State) -> Snapshot:
    """Take a state apart."""
    calls = tuple(state.theme._packer.unpack(call) or None for call in state._calls)
    return snapshot_at(state, state.hands, calls, state._choices + state.bonuses_used)


def restore(saved: Snapshot) -> State:
    """Play the turn from its start to where it was, or raise ``SaveError`` at the bad field."""
    state = _start_of_turn(saved)
    check_by_seat("calls", saved.calls, state.players)
    if saved.phase is not Phase.SWAPPING:
        state = score_turn(state)
    for seat, cards in enumerate(saved.calls):
        if cards is not None:
            with blaming(f"calls[{seat}]"):
                state = call(state, seat, cards)
    for at, (seat, push) in enumerate(saved.choices):
        with blaming(f"choices[{at}]"):
            state = apply_bonus(state, seat, push=push)

    if state.phase is not saved.phase:
        raise SaveError("phase", f"is {saved.phase}, but the rest of the position is {state.phase}")
    if (progress := [piece.progress for piece in state.pieces]) != list(saved.progress):
        message = f"is {list(saved.progress)}, but this turn's hands and bonuses lead to {progress}"
        raise SaveError("progress", message)
    return state


def _start_of_turn(saved: Snapshot) -> State:
    swapping = saved.phase is Phase.SWAPPING
    if swapping and saved.progress_before:
        raise SaveError("progress_before", "must be empty while swapping")
    start = "progress" if swapping else "progress_before"
    try:
        return arrange(
            saved.theme,
            saved.hands,
            level=saved.level,
            lanes=saved.lanes,
            progress=getattr(saved, start),
            turn=saved.turn,
        )
    except RuleError as error:
        field = start if error._argument == "progress" else str(error._argument)
        raise SaveError(field, str(error)) from None


def check_by_seat(path: str, entries: Sized, players: int) -> None:
    """Refuse a list that does not have one entry for each seat."""
    if len(entries) != players:
        raise SaveError(path, f"needs an entry for each of the {players} seats")


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Turn a refusal by the rules into a ``SaveError`` at ``path``."""
    try:
        yield
    except RuleError as error:
        raise SaveError(path, str(error)) from None
