"""Someone who plays at a person's pace has a fair game against the default bots."""

import pytest

from tests.builders import BEDLAM, EXAMPLE_THEMES
from tests.server.slow_player import SlowPlayer, trial

PARTIES = pytest.mark.parametrize(
    ("theme", "players"), [(BEDLAM, 4), (EXAMPLE_THEMES["street-party"], 12)], ids=["4", "12"]
)
GAMES = 300


def share_taken(taps):
    return taps[None] / taps.total()


@pytest.mark.release
@PARTIES
def test_the_main_button_alone_wins_a_fair_share(theme, players):
    wins, taps = trial(theme, players, GAMES, SlowPlayer.use_main_button)
    print(f"{wins:.1f} wins, where a fair share is {GAMES / players}; taps: {taps}")
    assert wins >= GAMES / players


def test_the_main_button_is_refused_only_when_time_is_up_or_the_cards_have_gone():
    _, taps = trial(BEDLAM, 4, 2, SlowPlayer.use_main_button)
    assert share_taken(taps) > 0.7
    assert set(taps) <= {None, "wrong_phase", "late", "not_in_hand"}


@PARTIES
@pytest.mark.parametrize("games", [3, pytest.param(40, marks=pytest.mark.release)])
def test_taking_the_newest_call_works_four_times_in_five(theme, players, games):
    _, taps = trial(theme, players, games, SlowPlayer.take_newest_call)
    print(f"{share_taken(taps):.0%} of {taps.total()} taps: {taps}")
    assert share_taken(taps) >= 0.8


def test_without_courtesy_it_seldom_works():
    _, taps = trial(BEDLAM, 4, 3, SlowPlayer.take_newest_call, courtesy=0)
    assert share_taken(taps) < 0.5
