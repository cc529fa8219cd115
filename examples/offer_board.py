"""A small client that follows a game from its events, and the test that finds its bug.

python examples/offer_board.py
"""

from typing import ClassVar

from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from bedlam_rules import State
from bedlam_rules.hosting import Action, Called, Event, Revealed, Sender, Swapped, Withdrawn, view
from bedlam_rules.testing import GameMachine


class OfferBoard:
    """Shows which seats are offering cards."""

    def __init__(self) -> None:
        self.offers: dict[int, int] = {}

    def follow(self, event: Event) -> None:
        match event:
            case Called(seat, count):
                self.offers[seat] = count
            case Withdrawn(seat):
                del self.offers[seat]
            case Swapped(caller):
                self.offers.pop(caller, None)
            case Revealed():
                self.offers.clear()


class FixedOfferBoard(OfferBoard):
    """A swap ends the calls of both its seats, not just the caller's."""

    def follow(self, event: Event) -> None:
        super().follow(event)
        if isinstance(event, Swapped):
            self.offers.pop(event.b, None)


class OfferBoardMachine(GameMachine):
    """Runs the board in step with the rules."""

    make_board: ClassVar[type[OfferBoard]] = OfferBoard

    def on_start(self, state: State) -> None:
        self.board = self.make_board()

    def on_step(self, sender: Sender, action: Action, events: tuple[Event, ...]) -> None:
        for event in events:
            self.board.follow(event)
        calls = view(self.state, None).calls
        assert self.board.offers == {seat: count for seat, count in enumerate(calls) if count}


class FixedOfferBoardMachine(OfferBoardMachine):
    make_board = FixedOfferBoard


if __name__ == "__main__":
    brief = settings(
        OfferBoardMachine.TestCase.settings,
        derandomize=True,
        stateful_step_count=10,
        report_multiple_bugs=False,
        phases=[Phase.generate, Phase.shrink],
    )
    for machine in (OfferBoardMachine, FixedOfferBoardMachine):
        try:
            run_state_machine_as_test(machine, settings=brief)
            print(f"{machine.__name__} passes")
        except AssertionError as failure:
            print(f"{machine.__name__} fails", *failure.__notes__, sep="\n")
