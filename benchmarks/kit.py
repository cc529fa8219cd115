"""How quickly the kit draws, and finds and shrinks the bugs planted in the tests."""

from importlib import import_module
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
    rows = [["100 examples of states()", f"{seconds:.2f}"]]
    port = import_module("tests.testing.port")
    ports, hosts = (import_module(f"tests.testing.{it}") for it in ("port_machine", "chat_hosts"))
    wrong = {bug: ports.wrong_machine(bug) for bug in [*port.BUGS, *port.HOUSE_BUGS]}
    wrong["a host restarts the timer"] = hosts.machine_for(hosts.RestartsTheTimer)
    wrong["a host resumes from seconds_left"] = hosts.machine_for(hosts.ResumesFromSecondsLeft)
    for bug, machine in wrong.items():
        rows.append([bug, ", ".join(_hunt(machine, number) for number in range(3))])
    show("The kit", ("seconds to find and shrink", "seeds 0, 1 and 2"), rows)


def _hunt(machine: Any, number: int) -> str:
    start = process_time()
    try:
        usual = settings(machine.TestCase.settings, database=None, derandomize=False)
        run_state_machine_as_test(seed(number)(machine), settings=usual)
    except (AssertionError, ExceptionGroup):
        return f"{process_time() - start:.1f}"
    return "not found"
