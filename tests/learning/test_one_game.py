"""``Bedlam-v0`` and PettingZoo's ``env``. ``test_vector`` holds ``vector_env`` to ``as_bot``."""

import copy
import subprocess
import sys
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings, strategies as st
from pettingzoo.test import api_test, seed_test

from bedlam_rules.core.scoring import levels_of
from bedlam_rules.hosting import view
from bedlam_rules.learning import env, vector_env
from bedlam_rules.playing import CollectorBot
from tests.builders import ANY_THEME, BEDLAM, EXAMPLE_THEMES, PANDEMONIO, progress, refusal
from tests.learning.shadow import Scrambler, as_the_manual_says, by_as_bot

HOUSE_RULES = [EXAMPLE_THEMES[it] for it in ("farmyard", "street-party", "corn-exchange")]
ON_EACH_THEME = pytest.mark.parametrize(
    "theme", [BEDLAM, PANDEMONIO, *HOUSE_RULES], ids=lambda theme: theme.name
)
MANY_BONUSES = BEDLAM.replace(board={"length": 4}, rules={"set_size": 2, "bonus_needs": 1})
make = partial(gymnasium.make, "bedlam_rules.learning:Bedlam-v0")


def terms_of(theme):
    return {"theme": theme, "players": max(theme.players.min, 4), "level": levels_of(theme)[-1]}


@ON_EACH_THEME
def test_gymnasiums_own_check_passes_with_no_warning(theme):
    with warnings.catch_warnings(action="error"):
        check_env(make(**terms_of(theme), opponents=["expert", CollectorBot]).unwrapped)


@ON_EACH_THEME
@pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo's advice on spaces
def test_pettingzoos_own_tests_pass(theme):
    make_one = partial(env, **terms_of(theme), chances=2)
    api_test(make_one(), num_cycles=150)
    seed_test(make_one, num_cycles=150)


def test_all_three_environments_have_the_same_spaces():
    one, every_seat, many = make(), env("bedlam"), vector_env("bedlam", 2)
    assert (
        one.observation_space
        == every_seat.observation_space("seat_2")
        == many.single_observation_space
    )
    assert one.action_space == every_seat.action_space("seat_2") == many.single_action_space


def follow(game, observe, step, steps):
    """Check each step against ``as_bot`` and the manual, and give the kinds of action taken."""
    log = game._scheduler.log = []
    policy, kinds = Scrambler(game.state.theme, game.state.players), set()
    for _ in range(steps):
        if (seat := game.acting) is None:
            break
        observation, seen, taken = observe(), view(game.state, seat), len(log)
        events, before = [event for it in log for event in it[2]], progress(game.state)
        expected, action = by_as_bot(seen, events, int(observation[-1]), policy)
        assert (observation.tolist(), observation.dtype) == (expected.tolist(), expected.dtype)
        [numbers] = policy(observation[None])
        assert action == as_the_manual_says(seen, numbers)
        gain = step(numbers, seat)
        assert action is None or log[taken][:2] == (seat, action)
        moves = np.subtract(progress(game.state), before)
        assert gain == pytest.approx(moves[seat] - np.delete(moves, seat).mean())
        kinds.add(type(action).__name__)
    return kinds


def follow_one_seat(terms, steps, seed=1):
    table = make(**terms, chances=2)
    latest = [table.reset(seed=seed)[0]]

    def step(numbers, _seat):
        latest[0], *_, info = table.step(numbers)
        return info["gain"]

    return follow(table.unwrapped.game, lambda: latest[0], step, steps)


def follow_every_seat(terms, steps, seed=1):
    table = env(**terms, chances=2)
    table.reset(seed=seed)

    def step(numbers, seat):
        assert table.agent_selection == f"seat_{seat}"
        table.step(numbers)
        return table.infos[f"seat_{seat}"]["gain"]

    return follow(table.game, lambda: table.last()[0], step, steps)


@settings(max_examples=15)
@given(ANY_THEME, st.sampled_from([follow_one_seat, follow_every_seat]))
def test_each_observes_and_acts_as_as_bot_does_on_random_house_rules(theme, follow_env):
    terms = {"theme": theme, "players": theme.players.max, "level": levels_of(theme)[-1]}
    assert follow_env(terms, steps=40)


@pytest.mark.parametrize("follow_env", [follow_one_seat, follow_every_seat])
def test_every_kind_of_action_is_among_those_followed(follow_env):
    kinds = set().union(*(follow_env(terms_of(MANY_BONUSES), 60, seed) for seed in range(8)))
    assert kinds >= {"Call", "Accept", "ChooseBonus"}


def test_no_step_of_one_seat_is_ignored_and_its_seat_is_drawn_afresh():
    table, seats = make(**terms_of(MANY_BONUSES), chances=2), set()
    table.reset(seed=1)
    for _ in range(30):
        observation, has_ended = table.reset()[0], False
        seats.add(observation[-3])
        while not has_ended:
            assert observation[-1] > 0 or observation[88] == 1  # a chance, or a bonus of its own
            observation, _, has_ended, *_ = table.step(table.action_space.sample())
            assert observation in table.observation_space
    assert seats == {0, 1, 2, 3}
    with pytest.raises(ResetNeeded):
        table.step(table.action_space.sample())


@pytest.mark.parametrize(
    ("moves", "reward", "ends"), [([50, 50], 0.5, [True, False]), ([0, 0, 0, 1], 0, [False, True])]
)
def test_winners_share_the_reward_and_a_stalled_game_is_truncated(moves, reward, ends):
    terms = {"theme": BEDLAM.replace(rules={"moves": moves}), "players": 2, "chances": 1}
    table, found = env(**terms, render_mode="ansi"), []
    table.reset(seed=1)
    for _ in table.agent_iter(1000):
        *_, earned, won, stalled, _ = table.last()
        found += [[earned, won, stalled]] * (won or stalled)
        table.step(None if won or stalled else [0] * 9)
    assert found == [[reward, *ends]] * 2
    assert "Seat 1" in table.render()

    alone, result = make(**terms, opponents="idle"), [0, False, False]
    alone.reset(seed=1)
    while not any(result[1:]):
        result = list(alone.step(np.zeros(9, int))[1:4])
    assert result == [reward, *ends]


def test_an_agent_that_is_waiting_observes_its_own_hand_and_chances():
    table = env(BEDLAM, chances=3)
    table.reset(seed=1)
    first = table.agent_selection
    table.step([0] * 9)
    for seat, agent in enumerate(table.agents):
        observation = table.observe(agent)
        assert list(observation[:8]) == list(map(table.game.state.hands[seat].count, BEDLAM.cards))
        assert observation[-1] == (2 if agent == first else 3)


def test_a_copy_plays_on_alike():
    table = make(opponents="expert")
    table.reset(seed=1)
    twin = copy.deepcopy(table)
    for _ in range(25):
        action = table.action_space.sample()
        assert table.step(action)[0].tolist() == twin.step(action)[0].tolist()


@pytest.mark.parametrize("action", [None, 3, [0] * 8, [[0] * 9], [0.5] * 9, [9] * 9, ["0"] * 9])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    table = env("bedlam")
    table.reset(seed=1)
    before = table.agent_selection, table.last()[0].tolist()
    assert "action" in refusal(table.step, action)[1]
    assert (table.agent_selection, table.last()[0].tolist()) == before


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
