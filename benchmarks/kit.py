"""How quickly the kit draws, and finds and shrinks the bugs planted in the tests' port."""

from importlib import import_module
from time import perf_counter

from hypothesis import given, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from bedlam_rules import State
from bedlam_rules.testing import states
from benchmarks.timing import Work, microseconds, show


def kit() -> None:
    """Time 100 states, and each wrong port at default settings, with no database."""

    @settings(max_examples=100, database=None)
    @given(states())
    def draw_states(state: State) -> None:
        """Only the drawing is timed."""

    seconds = microseconds({"states": Work(draw_states, 1)}, rounds=5)["states"] / 1e6
    rows = [["100 examples of states()", f"{seconds:.2f}"]]
    port, machines = (import_module(f"tests.testing.{it}") for it in ("port", "port_machine"))
    for bug in [*port.BUGS, *port.HOUSE_BUGS]:
        machine, start = machines.wrong_machine(bug), perf_counter()
        try:
            usual = settings(machine.TestCase.settings, database=None, derandomize=False)
            run_state_machine_as_test(seed(0)(machine), settings=usual)
            rows.append([bug, "not found"])
        except (AssertionError, ExceptionGroup, machines.RefusedError):
            rows.append([bug, f"{perf_counter() - start:.1f}"])
    show("The kit", ("seconds to find and shrink", "result"), rows)
