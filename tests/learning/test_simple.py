"""The simple view, and that a policy is played on the numbers that it was trained on."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, settings

from bedlam_rules import may_give
from bedlam_rules.core import levels_of
from bedlam_rules.hosting import Accept, Call, step, view
from bedlam_rules.learning import as_bot, simplify, vector_env
from bedlam_rules.learning.simple import simple_encoding
from tests.builders import ANY_THEME, BEDLAM, dealt, refusal
from tests.learning.test_one_game import MANY_BONUSES, ON_EACH_THEME, make, terms_of


def simply(state, seat, flags, left=4):
    """Give what a simplified bot observes, and what it does with these flags."""
    observed = []
    bot = as_bot(lambda it: observed.append(it[0]) or [flags], simplified=True)()
    bot.on_chance(left)
    return bot.act(view(state, seat), [], None), observed[0]


LANE = list(BEDLAM.board.lanes[0])
# It has two matches, so it will need the third picture of its lane next, and then the fourth.
HAND = [LANE[0]] * 2 + [LANE[2]] * 3 + [LANE[3], LANE[4], LANE[4]]


def test_the_layout_is_the_one_in_the_manual():
    state = dealt(BEDLAM, HAND, at=[0, 3, 11, 0])
    state, _ = step(state, 1, Call(state.hands[1][:2]))
    _, observed = simply(state, 0, [0] * 8)
    assert (4 * observed[:8]).tolist() == [2, 3, 1, 2, 0, 0, 0, 0]
    order = list(dict.fromkeys([LANE[0], *LANE[2:], *BEDLAM.cards]))
    needs = [order[at] for at in observed[16:40].reshape(3, 8).argmax(axis=1)]
    assert needs == [state.pieces[seat].picture for seat in (2, 1, 3)]
    progress, calls, ahead, time = [0, 11 / 22, 3 / 22, 0], [0, 0, 2 / 8, 0], 2 / 3, 1 / 4
    assert observed[64:].tolist() == pytest.approx([*progress, *calls, ahead, time])


def test_flags_accept_the_largest_call_that_fits_and_give_the_least_needed_first():
    state, flags = dealt(BEDLAM, HAND), [0, 0, 1, 1, 1, 1, 1, 1]
    assert sorted(simply(state, 0, flags)[0].cards) == sorted(HAND[5:])
    for seat, count in ((1, 1), (2, 2), (3, 4)):
        state, _ = step(state, seat, Call(state.hands[seat][:count]))
    assert simply(state, 0, flags)[0] == Accept(2, [LANE[4]] * 2)
    assert simply(state, 0, [0] * 8)[0] is None


@settings(max_examples=20)
@given(ANY_THEME)
def test_on_any_theme_it_stays_in_its_space_and_offers_only_what_may_be_given(theme):
    players = theme.players.max
    games = simplify(vector_env(theme, 4, players=players, level=levels_of(theme)[-1], chances=2))
    assert games.reset(seed=1)[0] in games.observation_space
    for _ in range(8):
        flags = np.ones(games.action_space.shape)
        for counts in simple_encoding(theme, players).actions(games._seen, flags)[:, :-1]:
            assert may_give(theme, np.repeat(theme.cards, counts).tolist())
        assert games.step(flags)[0] in games.observation_space


def test_the_wrapper_and_the_bot_observe_and_act_alike():
    table = simplify(make(opponents="idle", chances=3))
    observation, _ = table.reset(seed=1)
    game, seat = table.unwrapped.game, table.unwrapped.seat
    for left in (3, 2):
        flags = [0, 1, 0, 1, 1, 0, 1, left % 2]
        action, observed = simply(game.state, seat, flags, left)
        assert observed.tolist() == observation.tolist()
        expected, _ = step(game.state, seat, action)
        observation = table.step(flags)[0]
        assert game.state == expected


@ON_EACH_THEME
@pytest.mark.filterwarnings("ignore:.*different from the unwrapped version")
def test_gymnasiums_own_check_passes(theme):
    check_env(simplify(make(**terms_of(theme))), skip_render_check=True)


def test_every_step_is_a_chance_and_no_gain_or_reward_is_lost():
    terms = terms_of(MANY_BONUSES) | {"chances": 2}
    plain = vector_env(games=50, **terms)
    simple = RecordEpisodeStatistics(simplify(vector_env(games=50, **terms)), 1000)
    for env in (plain, simple):
        env.reset(seed=1)
    whole = [plain.step(np.zeros((50, 9), int)) for _ in range(5 * 4)]
    short = [simple.step(np.zeros((50, 8))) for _ in range(5 * 2)]
    assert [result[0][0, -1] for result in short] == [1, 1 / 2] * 5
    for part in (lambda it: it[1], lambda it: it[2], lambda it: it[4]["gain"]):
        assert sum(map(part, short)) == pytest.approx(sum(map(part, whole)))
    assert simple.episode_count == sum(result[2].sum() for result in whole) > 0

    alone = simplify(make(**terms))
    for seed in range(10):
        alone.reset(seed=seed)
        while not alone.step([0] * 8)[2]:
            assert alone.unwrapped.game.state.phase == "swapping"


def test_bad_input_is_named():
    assert refusal(simplify, gymnasium.make("CartPole-v1"))[1].startswith("env must be")
    for flags in ([1] * 9, [2] * 8):
        assert "must be 0 or 1" in refusal(simply, dealt(BEDLAM, HAND), 0, flags)[1]
