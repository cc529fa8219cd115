"""How quickly the kit draws, and finds and shrinks the bugs planted in the tests."""

from importlib import import_module
from statistics import median
from time import process_time
from typing import Any

from hypothesis import given, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from bedlam_rules import State
from bedlam_rules.testing import states
from benchmarks.timing import Work, microseconds, show


def kit() -> None:
    """Time 100 states, and each wrong port and host at default settings, with no database."""

    @settings(max_examples=100, database=None)
    @given(states())
    def draw_states(state: State) -> None:
        """Only the drawing is timed."""

    seconds = microseconds({"states": Work(draw_states, 1)}, rounds=5)["states"] / 1e6
    port = import_module("tests.testing.port")
    ports, hosts = (import_module(f"tests.testing.{it}") for it in ("port_machine", "chat_hosts"))
    machines = [ports.wrong_machine(bug) for bug in [*port.BUGS, *port.HOUSE_BUGS]]
    machines += [hosts.machine_for(wrong_host) for wrong_host in hosts.Host.__subclasses__()]
    hunts = [_seconds_to_find(machine, number) for machine in machines for number in range(3)]
    found = [it for it in hunts if it is not None]
    rows = [
        ["seconds for 100 examples of `states()`", f"{seconds:.2f}"],
        ["bugs planted", str(len(machines))],
        ["runs that found their bug", f"{len(found)} of {len(hunts)}"],
        ["seconds to find and shrink a bug, the median", f"{median(found):.1f}"],
        ["the slowest", f"{max(found):.1f}"],
    ]
    show("The kit", ("measure", "result"), rows)


def _seconds_to_find(machine: Any, number: int) -> float | None:
    """Run the machine from one seed. Gives None if it finds no bug."""
    start = process_time()
    try:
        usual = settings(machine.TestCase.settings, database=None, derandomize=False)
        run_state_machine_as_test(seed(number)(machine), settings=usual)
    except (AssertionError, ExceptionGroup):
        return process_time() - start
    return None
