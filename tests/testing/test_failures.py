"""A failure is as small as it can be, and prints as Python that rebuilds it."""

import re

import pytest
from hypothesis import Phase, given, seed, settings, strategies as st
from hypothesis.stateful import run_state_machine_as_test
from hypothesis.vendor.pretty import pretty

import bedlam_rules
from bedlam_rules import Theme, check_win, hosting
from bedlam_rules.testing import GameMachine, events, games, illegal_actions, states, themes, views
from tests.builders import ANY_THEME, position

PLAIN = Theme.from_data({"name": "Plain", "pictures": list("ABCDEFGH")})
NAMES = vars(bedlam_rules) | vars(hosting)


def printed_failure(fails, number):
    @seed(number)
    @settings(max_examples=200, derandomize=False, phases=[Phase.generate, Phase.shrink])
    @given(states())
    def test(state):
        assert not fails(state)

    with pytest.raises(AssertionError) as caught:
        test()
    report = "\n".join(caught.value.__notes__)
    call = report[report.index("test(") : report.rindex(",\n)") + 3]
    return eval(call, NAMES | {"test": lambda state: state})


@pytest.mark.release
@pytest.mark.parametrize(
    ("fails", "players", "theme"),
    [
        (lambda state: True, 2, PLAIN),
        (lambda state: len(check_win(state)) > 1, 2, PLAIN),
        (lambda state: any(piece.crowned for piece in state.pieces), 2, PLAIN),
        (lambda state: any(score.outcome == "penalty" for score in state.scores), 3, PLAIN),
        (lambda state: state.pending_bonuses, 4, PLAIN),
        (
            lambda state: not state.theme.rules.keep_crown,
            2,
            PLAIN.replace(rules={"keep_crown": False}),
        ),
    ],
    ids=["always", "a tie", "a crown", "the twist", "a bonus", "one flag"],
)
def test_a_failure_shrinks_to_the_fewest_players_and_a_plain_theme(fails, players, theme):
    smallest = 0
    for number in range(5):  # shrinking is a local search, and now and then stops short
        state = printed_failure(fails, number)
        assert fails(state)
        smallest += (state.players, state.theme) == (players, theme)
        if smallest == 2:
            break
    assert smallest == 2


@pytest.mark.parametrize(
    "strategy",
    [
        states(),
        themes(),
        views(),
        games(),
        events(),
        games(theme=ANY_THEME),
        states().flatmap(illegal_actions),
    ],
)
@settings(max_examples=30)
@given(data=st.data())
def test_a_value_prints_as_python_that_rebuilds_it(strategy, data):
    value = data.draw(strategy)
    assert eval(pretty(value), dict(NAMES)) == value


def test_a_notebook_shows_only_what_a_view_has():
    class NotebookPrinter(list):
        text = list.append

    printer, seen = NotebookPrinter(), hosting.view(position(), 0)
    seen._repr_pretty_(printer, False)
    assert printer == [repr(seen)]


def test_a_machines_failure_fails_again_when_pasted():
    class Strict(GameMachine):
        def on_refusal(self, sender, action, code):
            assert code != "wrong_phase"

    brief = settings(
        Strict.TestCase.settings, max_examples=500, stateful_step_count=5, phases=[Phase.generate]
    )
    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(Strict, settings=brief)
    program = "\n".join(line for line in caught.value.__notes__ if line.startswith("state"))
    with pytest.raises(AssertionError, match="wrong_phase"):
        exec(program, NAMES | {"Strict": Strict})


@pytest.mark.release
def test_a_machines_failure_shrinks_to_the_one_game_that_shows_it():
    class Late(GameMachine):
        def on_start(self, state):
            starts.append(state)
            assert state.players != 5 or state.theme.rules.carry_over

    starts = []
    whole = settings(
        Late.TestCase.settings, phases=[Phase.generate, Phase.shrink], max_examples=100
    )
    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(Late, settings=whole)
    steps = [line for line in caught.value.__notes__ if line.startswith("state.")]
    assert [line.partition("(")[0] for line in steps] == ["state.start_game", "state.teardown"]
    assert starts[-1].theme == PLAIN.replace(rules={"carry_over": False})


def test_a_failure_shows_the_board_and_the_hands():
    @settings(phases=[Phase.generate])
    @given(states())
    def by_strategy(state):
        raise AssertionError

    wrong = type("Wrong", (GameMachine,), {"on_start": lambda self, state: 1 / 0})
    for test, error in (
        (by_strategy, AssertionError),
        (wrong.TestCase().runTest, ZeroDivisionError),
    ):
        with pytest.raises(error) as caught:
            test()
        assert re.search(r"(?s)# +Seat 1 +\|.*# +Seat 1 +A B C", "\n".join(caught.value.__notes__))


def test_a_theme_is_printed_with_only_the_keys_that_it_needs():
    data = {"name": "Plain", "pictures": list("ABCDEFGH")}
    assert pretty(PLAIN) == f"Theme.from_data({data!r})"
