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
    port = import_module("tests.testing.port")
    for bug in [*port.BUGS, *port.HOUSE_BUGS]:
        rows.append([bug, ", ".join(_hunt(bug, number) for number in range(3))])
    show("The kit", ("seconds to find and shrink", "seeds 0, 1 and 2"), rows)


def _hunt(bug: str, number: int) -> str:
    machines = import_module("tests.testing.port_machine")
    machine, start = machines.wrong_machine(bug), perf_counter()
    try:
        usual = settings(machine.TestCase.settings, database=None, derandomize=False)
        run_state_machine_as_test(seed(number)(machine), settings=usual)
    except (AssertionError, ExceptionGroup):
        return f"{perf_counter() - start:.1f}"
    return "not found"
