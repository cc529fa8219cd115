"""The games of a batch are the core's games, whatever a theme's keys say."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from bedlam_rules import may_give
from bedlam_rules.core import finish, levels_of
from bedlam_rules.playing import BOT_NAMES, batch
from bedlam_rules.playing.batch.arrays import CoreRule, take
from bedlam_rules.playing.bot_game import check_setup
from bedlam_rules.testing import states
from tests.builders import ANY_THEME, BEDLAM
from tests.play_keys import PLAY_KEYS, PLAYERS, themes_for, values_of
from tests.playing.batch.shadow import DriftError, Shadowed, compare, names

# These only say who may play and for how many rounds, which check_setup settles for both.
KEYS_OF_THE_TERMS = {"players.min", "players.max", "timer.seconds"}


def shadowed_turns(theme):
    """Play three turns of twelve games, from all over the board, in a batch and in the core."""
    terms = check_setup(theme, PLAYERS, levels_of(theme)[-1], ["tactician"] * 2 + ["random"], 3)
    starts = np.random.default_rng(1).integers(finish(theme), size=(PLAYERS, 12))
    return Shadowed(terms, starts, seed=1).play(turns=3)


def compare_what_may_be_given(theme):
    piles = np.random.default_rng(1).poisson(0.25, (len(theme.cards), 100)).astype(np.int8)
    for pile, allowed in zip(piles.T, batch.may_give(theme, piles).tolist(), strict=True):
        if pile.sum() <= theme.deck.hand:
            cards = names(theme, pile)
            compare(f"may_give of {cards}", allowed, may_give(theme, cards))


@pytest.mark.parametrize("key", PLAY_KEYS)
def test_the_batches_follow_the_core_on_every_key(key):
    histories = []
    for value, theme in zip(values_of(key), themes_for(key), strict=True):
        try:
            compare_what_may_be_given(theme)
            histories.append(shadowed_turns(theme))
        except DriftError as drift:
            message = (
                f"With {key} = {value}, the batches do not play by the core's rules.\n{drift}.\n"
                "Add the rule to src/bedlam_rules/playing/batch/games.py, which restates it on "
                "arrays. If the bots should allow for it, add it to analysis/guide.py too."
            )
            raise pytest.fail.Exception(message, pytrace=False) from None
    if key not in KEYS_OF_THE_TERMS and all(it == histories[0] for it in histories):
        pytest.fail(
            f"{key} made no difference to these games, so they do not check the batches on it. "
            "In tests/play_keys.py, give it stronger _VALUES, or _NEEDS that bring it into play."
        )


@settings(max_examples=20)
@given(
    states(theme=ANY_THEME, phase="swapping"),
    st.lists(st.sampled_from(BOT_NAMES), min_size=1, max_size=3),
)
def test_the_batches_follow_the_core_on_random_house_rules(state, bots):
    terms = check_setup(state.theme, state.players, state.level, bots, 2)
    starts = [[piece.progress] * 4 for piece in state.pieces]
    assert len(Shadowed(terms, starts, seed=1).play(turns=6)) >= 4


def new_games(count, bots=("collector",), players=4):
    terms = check_setup(BEDLAM, players, "main", bots, 1)
    return batch.Games(terms, count, np.random.default_rng(1))


def test_each_game_counts_its_own_turns_and_its_own_stall():
    games, stalled_at = new_games(3), {}
    for turn in range(1, 131):
        games.progress[0, 1] = min(turn, 20)  # the second game advances for 20 turns
        for game in np.flatnonzero(games.stalled()):
            stalled_at.setdefault(int(game), turn)
        games.next_turn_or_game(np.array([False, False, turn == 30]))  # the third starts again
    assert stalled_at == {0: 100, 1: 120, 2: 130}
    assert games.turn.tolist() == [131, 131, 101]


def test_a_new_game_has_a_new_deal_and_seating_and_the_others_keep_theirs():
    games, ended = new_games(200, ["idle", "random"]), np.arange(200) < 100
    games.progress[:] = 5
    hands, seating = games.hands.copy(), games.seating.copy()
    games.next_turn_or_game(ended)
    assert (games.progress == np.where(ended, 0, 5)).all()
    assert ((games.hands != hands).any(axis=(0, 1)) == ended).all()
    is_reseated = (games.seating != seating).any(axis=0)
    assert is_reseated[ended].sum() > 70  # of six seatings, five are new
    assert not is_reseated[~ended].any()
    assert (games.seating.sum(axis=0) == 2).all()


@pytest.mark.parametrize("drawing", [9000, 900], ids=["most games", "few games"])
def test_cards_are_taken_fairly_and_without_putting_back(drawing):
    pile = np.tile(np.array([[1], [0], [3], [2]], np.int8), 9002)
    count = np.array([6, 9] + [3] * drawing + [0] * (9000 - drawing), np.int8)
    taken = take(pile, count, np.random.default_rng(1))
    assert (taken.sum(axis=0) == np.minimum(count, 6)).all()
    assert ((taken >= 0) & (taken <= pile)).all()
    assert taken[:, 2 : 2 + drawing].mean(axis=1) == pytest.approx([0.5, 0, 1.5, 1], abs=0.07)


@pytest.mark.parametrize("scale", [1, 10**12], ids=["small numbers", "large numbers"])
def test_the_core_is_asked_once_for_each_pair(scale):
    asked = []
    rule = CoreRule(lambda *pair: asked.append(pair) or (sum(pair), pair[1]))
    first, second = np.array([[0, 2, 2, 1] * 9]) * scale, np.array([[-1, 3, 3, -1] * 9])
    for _ in range(2):
        assert np.array_equal(rule.apply(first, second), [first + second, second])
    assert asked == [(0, -1), (scale, -1), (2 * scale, 3)]
