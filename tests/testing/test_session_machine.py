from collections import Counter

import pytest
from hypothesis import Phase, seed, settings, strategies as st
from hypothesis.errors import InvalidArgument
from hypothesis.stateful import run_state_machine_as_test

import bedlam_rules
from bedlam_rules import hosting
from bedlam_rules.testing import SessionMachine, themes
from tests.builders import BEDLAM
from tests.testing.chat_hosts import (
    HostMachine,
    LosesAChoice,
    RestartsTheTimer,
    ResumesWithAnotherSeed,
    machine_for,
)

NAMES = vars(bedlam_rules) | vars(hosting)


def run(machine, **changes):
    run_state_machine_as_test(machine, settings=settings(machine.TestCase.settings, **changes))


@pytest.mark.parametrize(
    "attributes",
    [{}, {"theme": themes(house_rules=True), "host_actions": True}],
    ids=["plain", "house rules and the host's actions"],
)
def test_a_host_that_stores_its_whole_session_passes(attributes):
    run(type("Right", (HostMachine,), attributes), max_examples=20, stateful_step_count=30)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "attributes", "needed"),
    [
        (RestartsTheTimer, {}, "submit"),
        (ResumesWithAnotherSeed, {}, "restart_the_host"),
        pytest.param(RestartsTheTimer, {"bots": ()}, "submit", marks=pytest.mark.release),
    ],
)
def test_a_wrong_host_is_found_and_shrunk_at_default_settings(host, attributes, needed):
    wrong = type("Wrong", (HostMachine,), {"make_host": host, **attributes})
    with pytest.raises(AssertionError) as caught:
        run(wrong, max_examples=100, stateful_step_count=50, report_multiple_bugs=False)
    program = [line for line in caught.value.__notes__ if line.startswith("state")]
    _, _, *steps, _ = program  # between starting the session and tearing it down
    assert len(steps) <= 5
    assert any(step.startswith(f"state.{needed}") for step in steps)
    with pytest.raises(AssertionError):
        exec("\n".join(program), NAMES | {"Wrong": wrong})


def run_at_defaults(machine, with_seed):
    changes = {"max_examples": 100, "stateful_step_count": 50, "derandomize": False}
    run(seed(with_seed)(machine), **changes, phases=[Phase.generate], report_multiple_bugs=False)


@pytest.mark.parametrize("runs", [2, pytest.param(20, marks=pytest.mark.release)])
def test_a_host_that_loses_a_choice_while_another_is_pending_is_caught_nine_times_in_ten(runs):
    caught = 0
    for number in range(runs):
        try:
            run_at_defaults(machine_for(LosesAChoice), number)
        except AssertionError:
            caught += 1
    assert caught >= 0.9 * runs


@pytest.mark.slow
def test_each_rare_situation_comes_up_at_the_default_settings():
    seen = Counter()

    class Watcher(SessionMachine):
        def on_wait(self, now, steps):
            for step in steps:
                seen.update(type(event).__name__ for event in step.events)
                seen.update(score.outcome.value for score in step.state.scores)
                seen["tie"] += len(step.state.winners) > 1
            seen["stall"] += self.session.stalled

        def on_submit(self, sender, action, events):
            if isinstance(action, hosting.ChooseBonus):
                seen["choice"] += 1
                seen["choice beside another"] += bool(self.state.pending_bonuses)

    for number in range(3):
        run_at_defaults(type("Run", (Watcher,), {}), number)
    rare = ["penalty", "Crowned", "Won", "tie", "stall", "choice beside another"]
    assert [name for name in rare if not seen[name]] == []
    assert seen["choice"] > 3 * 15


def test_a_failure_names_a_shipped_theme_and_tells_the_time_and_the_deadline():
    class Failing(SessionMachine):
        theme, bots, options = BEDLAM, (), {"now": 7}

        def on_start(self, state, options):
            raise AssertionError

    with pytest.raises(AssertionError) as caught:
        run(Failing)
    report = "\n".join(caught.value.__notes__)
    assert 'arrange(load_theme("bedlam"), ' in report
    assert "The time is 7, and the deadline is 37." in report


@pytest.mark.slow
def test_it_does_all_that_it_promises():
    seen = set()

    class Watcher(SessionMachine):
        theme = BEDLAM

        def on_start(self, state, options):
            self.turn, self.due = state.turn, self.session.deadline
            if 0 < len(options["bots"]) < state.players:
                seen.add("people and bots")

        def on_wait(self, now, steps):
            assert self.session.deadline is None or self.session.deadline > now
            if now == self.due:
                seen.add("on a deadline")
            if self.state.turn > self.turn + 1:
                seen.add("several turns")
            if not steps:
                seen.add("nothing due")
            self.turn, self.due = self.state.turn, self.session.deadline

        def on_submit(self, sender, action, events):
            assert sender in set(range(self.state.players)) - set(self.session.bots)
            seen.add(type(action).__name__)

        def on_refusal(self, sender, action, code):
            assert sender is not hosting.HOST
            seen.add("from a bot's seat" if sender in self.session.bots else "illegal")

        def on_leave(self, seat, bot):
            assert self.session.bots[seat] == bot
            seen.add("left")

        def on_return(self, seat):
            assert seat not in self.session.bots
            seen.add("returned")

        def on_restart(self):
            seen.add("restart")

    run(Watcher, max_examples=400)  # so that a person is sure to win a bonus
    assert seen == {
        *("people and bots", "on a deadline", "several turns", "nothing due"),
        *("Call", "Accept", "Withdraw", "ChooseBonus", "illegal", "from a bot's seat"),
        *("left", "returned", "restart"),
    }


def test_class_attributes_say_what_a_host_offers():
    pauses, senders = set(), set()

    class Narrow(SessionMachine):
        theme, players, bots, host_actions = BEDLAM, 3, ("novice",), True
        options = {"courtesy": 2, "pause": st.sampled_from([7, 8])}  # noqa: RUF012

        def on_start(self, state, options):
            assert (state.theme, state.players, options["courtesy"]) == (BEDLAM, 3, 2)
            pauses.add(options["pause"])

        def on_submit(self, sender, action, events):
            assert set(self.session.bots.values()) <= {"novice"}
            senders.add(sender)

    run(Narrow, max_examples=20)
    assert (pauses, senders) == ({7, 8}, {0, 1, 2, hosting.HOST})


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"bots": ["exprt"]}, 'did you mean "expert"'),
        ({"bots": "expert"}, "must list names"),
        ({"options": {"curtesy": 3}}, 'did you mean "courtesy"'),
    ],
)
def test_a_slip_in_a_class_attribute_is_named(attributes, message):
    with pytest.raises(InvalidArgument, match=message):
        run(type("Slip", (SessionMachine,), attributes), phases=[Phase.generate])


def test_a_subclass_cannot_hide_a_rule():
    with pytest.raises(TypeError, match=r"Mine\.submit hides a rule of SessionMachine"):
        type("Mine", (SessionMachine,), {"submit": lambda self: None})
