"""Runs the port in step with the library. The benchmark times its failures."""

from collections import Counter

from bedlam_rules.hosting.snapshots import snapshot_of
from bedlam_rules.testing import GameMachine
from tests.builders import BEDLAM, progress
from tests.testing.port import HOUSE_BUGS, Port, RefusedError


def facts_of_port(port):
    """All that a port knows of its game, in the shape that ``facts_of_state`` gives."""
    return {
        "turn": port.turn,
        "phase": port.phase,
        "progress": port.progress,
        "hands": port.hands,
        "calls": {seat: Counter(cards) for seat, cards in port.calls.items()},
        "pending bonuses": port.pending,
        "winners": port.winners,
    }


def facts_of_state(state):
    calls = enumerate(snapshot_of(state).calls)
    return {
        "turn": state.turn,
        "phase": str(state.phase),
        "progress": progress(state),
        "hands": [Counter(hand) for hand in state.hands],
        "calls": {seat: Counter(cards) for seat, cards in calls if cards},
        "pending bonuses": list(state.pending_bonuses),
        "winners": list(state.winners),
    }


def check_step(port, sender, action, after):
    """Have a port take a legal action, and check that it arrives where the library did."""
    try:
        port.take(sender, action)
    except RefusedError as error:
        raise AssertionError(f"the port refuses {action!r} with {error.code}") from None
    ours, theirs = facts_of_state(after), facts_of_port(port)
    for name, fact in ours.items():
        assert theirs[name] == fact, f"the port has {name} {theirs[name]}, and the library {fact}"


def check_refusal(port, sender, action, code):
    """Check that a port refuses an action as the library did."""
    try:
        port.take(sender, action)
    except RefusedError as error:
        refused_with = error.code
    else:
        refused_with = "nothing"
    assert refused_with == code, f"the port refuses {action!r} with {refused_with}, not {code}"


class PortMachine(GameMachine):
    bug = None

    def on_start(self, state):
        self.port = Port(state, self.bug)

    def on_step(self, sender, action, events):
        check_step(self.port, sender, action, self.state)

    def on_refusal(self, sender, action, code):
        check_refusal(self.port, sender, action, code)


def wrong_machine(bug):
    theme = BEDLAM.replace(**HOUSE_BUGS[bug]) if bug in HOUSE_BUGS else None
    return type("Wrong", (PortMachine,), {"bug": bug, "theme": theme})
