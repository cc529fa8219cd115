from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from pettingzoo.test import api_test, seed_test

from bedlam_rules.core.scoring import levels_of
from bedlam_rules.hosting import legal_actions, sample_state, view
from examples.pettingzoo_env import env
from tests.builders import ANY_THEME, BEDLAM, EXAMPLE_THEMES, PANDEMONIO, at_every_limit

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo's advice on dict spaces
THEMES = [
    BEDLAM,
    PANDEMONIO,
    *(EXAMPLE_THEMES[it] for it in ("farmyard", "street-party", "corn-exchange")),
]


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_pettingzoos_own_tests_pass(theme):
    make = partial(env, theme, max(theme.players.min, 4), levels_of(theme)[-1], chances=2)
    api_test(make(), num_cycles=150)
    seed_test(make, num_cycles=150)


def reachable(table):
    """Every action that some run of allowed numbers leads to, picking in the order of kinds."""
    picked, mask = list(table.picked), table.mask
    for number in np.flatnonzero(mask):
        if number >= table.PASS:
            yield table.decode(number)
        elif not picked or number >= table.kinds[picked[-1]]:
            table.step(number)
            yield from reachable(table)
            table.picked, table.mask = list(picked), mask


@settings(max_examples=25)
@given(ANY_THEME.filter(lambda theme: theme.deck.hand <= 8), st.integers(0, 99))
def test_the_masks_allow_exactly_the_legal_actions(theme, seed):
    table, rng = env(theme, theme.players.max, levels_of(theme)[-1], chances=2), Random(seed)
    table.reset(seed=seed)
    for at, agent in enumerate(table.agent_iter(120)):
        if table.terminations[agent]:
            break
        if not table.picked and (at % 5 == 0 or table.game.pending_bonuses):
            assert set(reachable(table)) - {None} == set(
                legal_actions(view(table.game, table.seats[agent]))
            )
        assert table.observation_space(agent).contains(table.observe(agent))
        table.step(rng.choice(np.flatnonzero(table.mask)))


def test_there_are_few_actions_and_no_hidden_card_is_observed():
    assert env(at_every_limit(), 16).action_space("seat_0").n == 38
    table = env(BEDLAM)
    table.reset(seed=1)
    waiting = next(agent for agent in table.agents if agent != table.agent_selection)
    before = table.observe(waiting)
    table.game = sample_state(view(table.game, table.seats[waiting]), seed=1)
    assert np.array_equal(table.observe(waiting)["observation"], before["observation"])
    assert not before["action_mask"].any()
    with pytest.raises(ValueError, match="may take"):
        table.step(table.CALL)


@pytest.mark.parametrize(
    ("moves", "rewards", "ends"), [([50, 50], 0.5, (True, False)), ([0, 0, 0, 1], 0, (False, True))]
)
def test_winners_share_the_reward_and_a_stalled_game_is_truncated(moves, rewards, ends):
    table, found = env(BEDLAM.replace(rules={"moves": moves}), 2, chances=1, render_mode="ansi"), []
    table.reset(seed=1)
    for _ in table.agent_iter(1000):
        _, reward, *over, _ = table.last()
        found += [(reward, tuple(over))] * any(over)
        table.step(None if any(over) else table.PASS)
    assert found == [(rewards, ends)] * 2
    assert "Seat 1" in table.render()
