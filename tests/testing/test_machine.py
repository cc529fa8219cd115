import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from bedlam_rules.hosting import view
from bedlam_rules.testing import GameMachine, SessionMachine, check_invariants, themes
from tests.builders import PANDEMONIO
from tests.testing.port import BUGS, HOUSE_BUGS
from tests.testing.port_machine import PortMachine, wrong_machine


@pytest.mark.slow
@pytest.mark.parametrize("theme", [None, themes(house_rules=True)], ids=["plain", "house rules"])
def test_a_port_written_from_the_rules_agrees_with_the_library(theme):
    machine = type("Right", (PortMachine,), {"theme": theme})
    run_state_machine_as_test(
        machine, settings=settings(machine.TestCase.settings, stateful_step_count=25)
    )


@pytest.mark.parametrize("bug", [*BUGS, *HOUSE_BUGS])
def test_a_wrong_port_is_caught_at_default_settings(bug):
    machine = wrong_machine(bug)
    default_search = settings(
        machine.TestCase.settings,
        max_examples=100,
        stateful_step_count=50,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    with pytest.raises(AssertionError):
        run_state_machine_as_test(machine, settings=default_search)


def test_class_attributes_narrow_the_games_and_every_hook_is_called():
    called = set()

    class Narrow(GameMachine):
        theme, players, level = PANDEMONIO, 3, "main"

        def on_start(self, state):
            called.add((state.theme, state.players, state.level, state.phase))
            assert not any(view(state, None).calls)

        def on_step(self, sender, action, events):
            called.add("step")
            check_invariants(self.state)

        def on_refusal(self, sender, action, code):
            called.add("refusal")

    run_state_machine_as_test(Narrow, settings=settings(Narrow.TestCase.settings, max_examples=8))
    assert called == {(PANDEMONIO, 3, "main", "swapping"), "step", "refusal"}


def test_a_hooks_own_attributes_do_not_narrow_the_games():
    class Forgetful(GameMachine):
        def on_start(self, state):
            self.players, self.theme = ["Red", "Green"], None
            sizes.add(state.players)

    sizes = set()
    run_state_machine_as_test(
        Forgetful, settings=settings(Forgetful.TestCase.settings, max_examples=5)
    )
    assert len(sizes) > 1


@pytest.mark.parametrize("kind", [GameMachine, SessionMachine])
def test_settings_that_a_user_leaves_alone_keep_the_machines_defaults(kind):
    @settings(max_examples=5)
    class Brief(kind):
        pass

    class Child(Brief):
        pass

    chosen = Brief.TestCase.settings
    assert (chosen.max_examples, Phase.explain in chosen.phases) == (5, False)
    assert (chosen.deadline, set(chosen.suppress_health_check)) == (None, set(HealthCheck))
    Child.TestCase.settings = settings(phases=[Phase.generate, Phase.explain])
    assert Child.TestCase.settings.phases == (Phase.generate, Phase.explain)
    assert Brief.TestCase.settings is chosen


def test_a_subclass_cannot_hide_a_rule():
    with pytest.raises(TypeError, match="take_action hides a rule"):
        type("Mine", (GameMachine,), {"take_action": lambda self: None})


@pytest.mark.parametrize("kind", [GameMachine, SessionMachine])
def test_a_subclass_inherits_settings_as_a_plain_machine_does(kind):
    def inherited_by_child(base):
        parent = settings(max_examples=7)(type("Parent", (base,), {}))
        return type("Child", (parent,), {}).TestCase.settings.max_examples

    assert inherited_by_child(kind) == inherited_by_child(RuleBasedStateMachine)


@pytest.mark.parametrize("kind", [GameMachine, SessionMachine])
def test_no_hook_can_be_async(kind):
    async def never_run(*_):
        pass

    for name in (it for it in dir(kind) if it.startswith("on_")):
        with pytest.raises(TypeError, match=f"Mine.{name} is async"):
            type("Mine", (kind,), {name: never_run})


@pytest.mark.parametrize(
    ("kind", "name"),
    [(GameMachine, "on_submit"), (GameMachine, "on_steps"), (SessionMachine, "on_step")],
)
def test_a_misnamed_hook_is_warned_of_where_it_was_written(kind, name):
    with pytest.warns(UserWarning, match=f"never calls Mine.{name}; its hooks are on_s") as caught:
        type("Mine", (kind,), {name: lambda *_: None})
    assert [it.filename for it in caught] == [__file__]


def test_a_helper_that_looks_like_no_hook_is_left_alone(recwarn):
    type("Mine", (SessionMachine,), {"on_message": lambda *_: None})
    assert not recwarn


@pytest.mark.parametrize(
    ("kind", "name"),
    [(GameMachine, "state"), (SessionMachine, "state"), (SessionMachine, "session")],
)
def test_a_hook_that_takes_one_of_the_machines_names_is_told_so(kind, name):
    machine = type("Mine", (kind,), {"on_start": lambda self, *_: setattr(self, name, {})})
    brief = settings(machine.TestCase.settings, phases=[Phase.generate])
    with pytest.raises(TypeError, match=f"self.{name} belongs to the machine"):
        run_state_machine_as_test(machine, settings=brief)
