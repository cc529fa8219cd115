"""A failure is as small as it can be, and prints as Python that rebuilds it."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty

import bedlam_rules
from bedlam_rules import Theme, check_win, hosting
from bedlam_rules.testing import games, states, themes, views

PLAIN = Theme.from_data({"name": "Plain", "pictures": list("ABCDEFGH")})
NAMES = vars(bedlam_rules) | vars(hosting)


def printed_failure(fails):
    @settings(max_examples=200, phases=[Phase.generate, Phase.shrink])
    @given(states())
    def test(state):
        assert not fails(state)

    with pytest.raises(AssertionError) as caught:
        test()
    report = "\n".join(caught.value.__notes__)
    call = report[report.index("test(") : report.rindex(",\n)") + 3]
    return eval(call, NAMES | {"test": lambda state: state})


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
    state = printed_failure(fails)
    assert fails(state)
    assert (state.players, state.theme) == (players, theme)


@settings(max_examples=100)
@given(st.one_of(states(), themes(), views(), games()))
def test_a_value_prints_as_python_that_rebuilds_it(value):
    assert eval(pretty(value), dict(NAMES)) == value
