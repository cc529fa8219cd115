"""Runs the port in step with the library. The benchmark times its failures."""

from collections import Counter

from bedlam_rules import check_win
from bedlam_rules.hosting import view
from bedlam_rules.testing import GameMachine
from tests.builders import BEDLAM, progress
from tests.testing.port import HOUSE_BUGS, Port, RefusedError


class PortMachine(GameMachine):
    bug = None

    def on_start(self, state):
        self.port = Port(state, self.bug)

    def on_step(self, sender, action, events):
        self.port.take(sender, action)
        port, state, calls = self.port, self.state, view(self.state, None).calls
        assert (port.turn, port.phase, port.progress) == (state.turn, state.phase, progress(state))
        assert port.hands == list(map(Counter, state.hands))
        assert (tuple(port.pending), tuple(port.winners)) == (
            state.pending_bonuses,
            check_win(state),
        )
        assert sorted(port.calls) == [seat for seat, count in enumerate(calls) if count]

    def on_refusal(self, sender, action, code):
        try:
            self.port.take(sender, action)
        except RefusedError:
            return
        raise AssertionError(f"the port allows what should be refused with {code}")


def wrong_machine(bug):
    theme = BEDLAM.replace(**HOUSE_BUGS[bug]) if bug in HOUSE_BUGS else None
    return type("Wrong", (PortMachine,), {"bug": bug, "theme": theme})
