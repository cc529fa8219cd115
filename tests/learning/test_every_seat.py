import subprocess
import sys
from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from pettingzoo.test import api_test, seed_test

from bedlam_rules.core.scoring import levels_of
from bedlam_rules.hosting import legal_actions, sample_state, view
from bedlam_rules.learning import env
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


def test_after_the_last_turn_each_seat_observes_its_own_hand_and_progress():
    game, rng, checked = env(BEDLAM.replace(rules={"turn_limit": 2}), chances=1), Random(1), []
    game.reset(seed=1)
    for agent in game.agent_iter():
        observation, _, ended, *_ = game.last()
        if ended:
            seat, numbers = game.seats[agent], observation["observation"]
            assert list(numbers[:8]) == list(map(game.game.hands[seat].count, BEDLAM.cards))
            assert numbers[32] == np.float32(game.game.pieces[seat].progress / 22)
            assert not observation["action_mask"].any()
            checked.append(seat)
        game.step(None if ended else rng.choice(np.flatnonzero(observation["action_mask"])))
    assert checked == [0, 1, 2, 3]


@pytest.mark.parametrize("action", [None, -1, 99, 8.0, "8", [8]])
def test_what_is_no_action_is_refused(action):
    game = env("bedlam")
    game.reset(seed=1)
    with pytest.raises(ValueError, match=r"seat_\d may take \["):
        game.step(action)


@pytest.mark.parametrize("options", [{"chances": 0}, {"render_mode": "rgb"}, {"players": 9}])
def test_a_bad_argument_is_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} "):
        env("bedlam", **options)


def test_without_pettingzoo_only_env_is_refused():
    program = (
        "import sys; sys.modules['pettingzoo'] = None; import bedlam_rules.learning as it; "
        "it.vector_env('bedlam', 2); it.env('bedlam')"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "ModuleNotFoundError: env needs PettingZoo" in result.stderr
