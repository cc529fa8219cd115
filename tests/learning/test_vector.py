import copy
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import vector as wrappers
from hypothesis import given, settings, strategies as st

from bedlam_rules.core import levels_of
from bedlam_rules.learning import as_bot, vector_env
from bedlam_rules.playing import BOT_NAMES, CollectorBot
from tests.builders import ANY_THEME, BEDLAM, at_every_limit, refusal
from tests.learning.shadow import Scrambler, Shadow

SHORT = BEDLAM.replace(board={"length": 3})
STILL = BEDLAM.replace(rules={"moves": [0] * 8 + [1]})  # no deck for so few players has 8 alike


def at_random(env, seed=1):
    """A policy that names few enough cards to meet a call quite often."""
    rng, highs = np.random.default_rng(seed), env.action_space.high + 1

    def choose(_observations):
        actions = rng.integers(highs)
        actions[:, :-1] *= rng.random(actions[:, :-1].shape) < 2 / highs.shape[1]
        return actions

    return choose


def run(env, steps, seed=1):
    """Give each step's observations, rewards, terminations, truncations and info."""
    choose = at_random(env.unwrapped)
    env.reset(seed=seed)
    return [env.step(choose(None)) for _ in range(steps)]


def same(one, other):
    return pickle.dumps(one) == pickle.dumps(other)


@settings(max_examples=20)
@given(ANY_THEME, st.lists(st.sampled_from(BOT_NAMES), min_size=1, max_size=3), st.data())
def test_every_turn_is_a_turn_of_the_core_on_random_house_rules(theme, opponents, data):
    players = data.draw(st.integers(theme.players.min, theme.players.max))
    level = data.draw(st.sampled_from(levels_of(theme)[::-1]))
    env = vector_env(theme, 3, players=players, level=level, opponents=opponents, chances=2)
    with pytest.MonkeyPatch.context() as patch:
        shadow, choose = Shadow(env, patch, seed=1), at_random(env)
        for _ in range(4):
            shadow.play_a_turn(choose)


@pytest.mark.parametrize(
    "rules",
    [{}, {"alike": True, "swap_limit": 2, "push_finishers": False, "redeal": True}],
    ids=["plain", "house rules"],
)
def test_the_shadow_sees_every_kind_of_action_and_a_restart(rules, monkeypatch):
    theme = SHORT.replace(rules={"set_size": 2, "bonus_needs": 1, **rules})
    env = vector_env(theme, 12, level="advanced", opponents=["tactician", "random"], chances=3)
    shadow, choose = Shadow(env, monkeypatch, seed=1), at_random(env)
    for _ in range(5):
        shadow.play_a_turn(choose)
    assert shadow.seen >= {"Call", "Accept", "Withdraw", "push", "forward", "restart"}


def self_play(theme, players, level, others, games, turns):
    """Follow games in which some opponents are a policy, and give what was seen."""
    policy = Scrambler(theme, players)
    env = vector_env(
        theme, games, players=players, level=level, opponents=[as_bot(policy), *others], chances=2
    )
    with pytest.MonkeyPatch.context() as patch:
        shadow, choose = Shadow(env, patch, seed=1, policy=policy), at_random(env)
        for _ in range(turns):
            shadow.play_a_turn(choose)
    assert policy.observed == shadow.checked  # so it was shown nothing else
    return shadow.seen


@settings(max_examples=15)
@given(ANY_THEME, st.lists(st.sampled_from(BOT_NAMES), max_size=2), st.data())
def test_a_policy_among_the_opponents_sees_and_does_what_its_own_seat_would(theme, others, data):
    players = data.draw(st.integers(theme.players.min, theme.players.max))
    self_play(theme, players, levels_of(theme)[-1], others, games=2, turns=3)


@pytest.mark.parametrize("others", [[], ["expert"]])
def test_the_shadow_sees_a_policy_opponent_take_every_kind_of_action(others):
    theme = SHORT.replace(rules={"set_size": 2, "bonus_needs": 1})
    kinds = {f"an opponent's {it}" for it in ("Call", "Accept", "ChooseBonus")}
    assert self_play(theme, 4, "advanced", others, games=10, turns=4) >= {*kinds, "restart"}


def test_each_policy_is_called_on_whole_batches_of_its_own_seats():
    sizes = {"first": [], "second": []}

    def noting(name):
        return as_bot(lambda it: sizes[name].append(len(it)) or np.zeros((len(it), 9), int))

    first = noting("first")
    run(vector_env(BEDLAM, 600, opponents=[first, first, noting("second")], chances=1), 1)
    assert [sum(it) for it in sizes.values()] == [1200, 600]
    assert max(map(len, sizes.values())) <= 6


def test_each_game_has_its_own_seat_and_its_own_order_in_each_round(monkeypatch):
    env = vector_env(BEDLAM, 360, players=3, chances=2)
    shadow = Shadow(env, monkeypatch, seed=1)
    for _ in range(2):
        shadow._step(at_random(env), calls_time=shadow.observations[0, -1] == 1)
    rounds = [(game.actors[:3], game.actors[3:]) for game in shadow.games]
    assert all(sorted(first) == sorted(second) == [0, 1, 2] for first, second in rounds)
    places = Counter(
        (game.seat, first.index(game.seat), second.index(game.seat))
        for game, (first, second) in zip(shadow.games, rounds, strict=True)
    )
    assert len(places) == 27
    assert max(places.values()) < 28  # 13 on average, give or take 3.6


def test_an_observation_does_not_change_when_only_hidden_cards_do():
    env = vector_env(BEDLAM, 50)
    before = run(env, 15)[-1][0]  # in the second turn, so hands have been shown
    games = env._turns.games
    hidden = games.hands[1:].copy()
    for cards in (games.hands, games.offers):
        cards[1:] = np.roll(cards[1:], 1, axis=1)
    assert (games.hands[1:] != hidden).any(axis=(0, 1)).all()
    env._turns._see_position()
    assert np.array_equal(env._turns.observe(), before)
    games.hands[0] = np.roll(games.hands[0], 1, axis=0)
    assert not np.array_equal(env._turns.observe(), before)


def test_the_opponents_share_the_other_seats_evenly():
    env = vector_env(BEDLAM, 100, opponents=["idle", "novice", "expert"])
    env.reset(seed=1)
    assert (np.sort(env._turns.games.seating[1:], axis=0).T == [0, 1, 2]).all()


@pytest.mark.parametrize(("theme", "players"), [(BEDLAM, 2), (at_every_limit(), 16)])
def test_the_spaces_and_results_follow_gymnasiums_conventions(theme, players):
    env = vector_env(theme, 5, players=players, chances=1)
    assert isinstance(env, VectorEnv)
    assert (env.num_envs, env.metadata["autoreset_mode"]) == (5, AutoresetMode.NEXT_STEP)
    assert env.observation_space == batch_space(env.single_observation_space, 5)
    assert env.action_space == batch_space(env.single_action_space, 5)
    assert list(env.single_action_space.nvec) == [theme.deck.hand + 1] * len(theme.cards) + [
        players
    ]
    assert env.reset()[0] in env.observation_space
    for _ in range(7):
        observations, *results, info = env.step(env.action_space.sample())
        assert observations in env.observation_space
        assert observations.flags.c_contiguous
        assert [(it.shape, it.dtype) for it in results] == [
            ((5,), it) for it in (float, bool, bool)
        ]
        assert (info["gain"].shape, info["_gain"].tolist()) == ((5,), [True] * 5)
    env.close()
    assert env.closed


def test_a_seed_decides_every_game_until_the_next_seed():
    env, other = vector_env(SHORT, 8, chances=2), vector_env(SHORT, 8, chances=2)
    first = run(env, 30, seed=7)
    assert env.np_random_seed == 7
    assert same(first, run(other, 30, seed=np.int64(7)))
    following = run(env, 30, seed=None)
    assert same(following, run(other, 30, seed=None))
    assert not same(following, first)
    assert same(first, run(env, 30, seed=7))
    assert not same(first, run(env, 30, seed=8))


def test_what_a_step_gives_is_the_callers_to_keep_or_spoil():
    env = vector_env(SHORT, 8, chances=2)
    expected, choose = run(env, 20), at_random(env)
    env.reset(seed=1)
    for result in expected:
        *arrays, info = found = env.step(choose(None))
        assert same(found, result)
        for array in (*arrays, *info.values()):
            array[:] = 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_plays_on_alike(duplicate):
    env = vector_env(SHORT, 8, opponents="expert", chances=2)
    run(env, 5)
    twin, actions = duplicate(env), at_random(env)(None)
    assert all(same(env.step(actions), twin.step(actions)) for _ in range(12))


def test_a_finished_game_restarts_in_the_next_step_whose_action_is_ignored():
    env = vector_env(SHORT, 50, chances=2)
    results = run(env, 11)
    assert {at % 4 for at, result in enumerate(results) if result[2].any()} == {2}
    ended, twin = results[-1][2], copy.deepcopy(env)
    assert 0 < ended.sum() < 50
    observations, rewards, over, stalled, info = result = env.step(env.action_space.sample())
    assert same(result, twin.step(np.zeros((50, 9), int)))
    assert not np.any([rewards, over, stalled, info["gain"]])
    shown, turn = observations[:, 48:80], observations[:, -2]
    assert ((turn == 1) == ended).all()
    assert (shown.any(axis=1) == ~ended).all()
    assert not observations[ended, 80:84].any()


def test_a_stalled_game_is_truncated_after_100_turns_and_restarts():
    results = run(vector_env(STILL, 2, players=2, opponents="idle", chances=1), 303)
    assert [at for at, result in enumerate(results) if result[3].any()] == [298]
    assert not any(result[1].any() or result[2].any() for result in results)
    assert [results[at][0][0, -2] for at in (298, 299)] == [100, 1]


def test_the_winners_share_the_reward():
    env = vector_env(STILL.replace(rules={"turn_limit": 1}), 3, chances=1)
    assert run(env, 2)[-1][1].tolist() == [0.25] * 3


def test_it_runs_under_gymnasiums_wrappers():
    plain = run(vector_env(SHORT, 20, chances=2), 40)
    recorded = wrappers.RecordEpisodeStatistics(vector_env(SHORT, 20, chances=2), 1000)
    env = wrappers.NormalizeObservation(wrappers.FlattenObservation(recorded))
    env = wrappers.DictInfoToList(wrappers.NormalizeReward(wrappers.ClipReward(env, 0, 1)))
    observations, *_, infos = run(env, 40)[-1]
    assert np.isfinite(observations).all()
    assert [it["gain"] for it in infos] == [0] * 20
    assert recorded.episode_count == sum(result[2].sum() for result in plain) > 20
    assert sum(recorded.return_queue) == pytest.approx(sum(result[1].sum() for result in plain))
    assert {length % 4 for length in recorded.length_queue} == {3}  # the restart does not count


def with_one(value, column, dtype=int):
    actions = np.zeros((2, 9), dtype)
    actions[1, column] = value
    return actions


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        (np.zeros(9, int), "; these have the shape (9,)"),
        (np.zeros((9, 2), int), "; these have the shape (9, 2)"),
        (None, "; these have the shape ()"),
        ([[0] * 9, [0] * 8], "; these have rows of unequal length"),
        (np.zeros((2, 9)), "; these are of the type float64"),
        ([["1"] * 9] * 2, "; these are of the type <U1"),
        (with_one(9, 1), f'[1, 1] is 9, but the count of "{BEDLAM.cards[1]}" must be from 0 to 8'),
        (with_one(256, 1, np.uint64), "must be from 0 to 8"),
        (with_one(-1, 8), "actions[1, 8] is -1, but the seat must be from 0 to 3"),
        (with_one(4, 8), "actions[1, 8] is 4, but the seat must be from 0 to 3"),
    ],
)
def test_a_bad_action_is_refused_at_any_step_and_changes_nothing(actions, complaint):
    env = vector_env(BEDLAM, 2, chances=1)
    expected, choose = run(env, 4), at_random(env)
    env.reset(seed=1)
    for result in expected:
        code, message = refusal(env.step, actions)
        assert (code, message[-len(complaint) :]) == ("bad_setup", complaint)
        assert same(env.step(choose(None).tolist()), result)


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ({"games": 0}, "games must be a whole number from 1 to 1048576, not 0"),
        ({"games": 10**12}, "games must be"),
        ({"chances": 0}, "chances must be a whole number from 1 to 1200, not 0"),
        ({"players": 9}, "players of Bedlam must be"),
        ({"level": "hard"}, '"hard" is not a level'),
        ({"opponents": "colector"}, '"colector" is not a bot'),
        ({"opponents": type("Mine", (CollectorBot,), {})}, "batches play only the built-in bots"),
    ],
)
def test_a_bad_argument_is_refused(options, start):
    assert refusal(vector_env, "bedlam", **{"games": 2} | options)[1].startswith(start)


def test_a_step_needs_a_reset_and_a_reset_is_of_all_the_games():
    env = vector_env("bedlam", 2)
    with pytest.raises(ResetNeeded, match=r"call reset\(\)"):
        env.step(env.action_space.sample())
    for seed in ([1, 2], -1, 1.5):
        assert refusal(env.reset, seed=seed)[1].startswith("seed must be one whole number")
    assert "keep time" in refusal(env.reset, options={"reset_mask": np.array([True, False])})[1]
    assert env.reset(options={"reset_mask": np.array([True, True])})[0].shape == (2, 95)


def test_without_the_extra_the_import_says_what_to_install():
    program = "import sys; sys.modules['gymnasium'] = None; import bedlam_rules.learning"
    error = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert error.endswith("install the extra, bedlam-rules[learning]\n")
