"""What a room remembers of a game, beyond its state, in order to show it to people."""

from collections.abc import Container, Iterable, Sequence

import attrs

from bedlam_rules import State
from bedlam_rules.hosting import Accept, BonusChosen, Called, Swapped, TurnStarted, view
from bedlam_rules.playing import Step


@attrs.frozen
class SeatNotes:
    """One seat's swaps in this game, and the cards of its last in this turn, which are secret."""

    swaps: int = 0
    gave: Sequence[str] = ()
    received: Sequence[str] = ()
    called_at: int = 0  # larger for a later call
    chose_late: bool = False  # whether the time for its bonus ran out in this turn


Notes = tuple[SeatNotes, ...]


def notes_after(
    notes: Notes, before: State, steps: Iterable[Step], waited_for: Container[int]
) -> Notes:
    """Bring the notes up to date. A bonus chosen for a seat in ``waited_for`` was chosen late."""
    seats = list(notes)
    for step in steps:
        match step.events[0]:
            case Called(seat):
                latest = max(it.called_at for it in seats)
                seats[seat] = attrs.evolve(seats[seat], called_at=latest + 1)
            case Swapped(caller, taker):
                call = view(before, caller).own_call
                assert call is not None  # a room makes no swaps but by calls
                assert isinstance(step.action, Accept)
                seats[caller] = _after_swap(seats[caller], call.cards, step.action.cards)
                seats[taker] = _after_swap(seats[taker], step.action.cards, call.cards)
            case BonusChosen(seat) if seat in waited_for:
                seats[seat] = attrs.evolve(seats[seat], chose_late=True)
            case TurnStarted():
                seats = [SeatNotes(it.swaps) for it in seats]
        before = step.state
    return tuple(seats)


def _after_swap(notes: SeatNotes, gave: tuple[str, ...], received: tuple[str, ...]) -> SeatNotes:
    return SeatNotes(notes.swaps + 1, gave, received)
