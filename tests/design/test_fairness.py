"""Wins are drawn here from known chances, so what the figures should say is known."""

from random import Random

import attrs
import pytest

from bedlam_rules.design import Estimate, simulate
from bedlam_rules.design.statistics import (
    is_fairer,
    worst_seat,
    worst_seat_at_most,
    worst_seat_by_chance,
)
from tests.builders import BEDLAM

BLANK = attrs.evolve(simulate(BEDLAM, 2, games=1), ties=Estimate(0, 0, 0), bots=("mine",))
TRIALS = 200


def reports(weights, games, seed=0):
    """Yield reports of seats that win in proportion to these weights."""
    rng, seats = Random(seed), range(len(weights))
    for _ in range(TRIALS):
        winners = rng.choices(seats, weights, k=games)
        wins = tuple(Estimate(winners.count(seat) / games, 0, 1) for seat in seats)
        yield attrs.evolve(BLANK, players=len(weights), games=games, wins_by_seat=wins)


@pytest.mark.parametrize("players", [2, 4, 12])
def test_a_fair_board_passes_the_figure_for_chance_about_once_in_twenty(players):
    passed = sum(worst_seat(it) > worst_seat_by_chance(it) for it in reports([1] * players, 1000))
    assert 1 <= passed <= 0.09 * TRIALS


@pytest.mark.parametrize(("weights", "truth"), [([1, 1, 1], 0), ([1.2, 0.9, 0.9], 0.2)])
def test_the_bound_on_the_worst_seat_holds_the_truth(weights, truth):
    bounds = [worst_seat_at_most(it, 0.01) for it in reports(weights, 1000)]
    assert sum(bound < truth for bound in bounds) <= 0.03 * TRIALS
    assert max(bounds) < truth + 0.3


@pytest.mark.parametrize(("old", "fewest", "most"), [([1, 1, 1], 0, 2), ([1.4, 1, 0.6], 195, 200)])
def test_a_gain_is_claimed_only_when_there_is_one(old, fewest, most):
    pairs = zip(reports([1, 1, 1], 1000), reports(old, 1000, seed=1), strict=True)
    assert fewest <= sum(is_fairer([new], [old], 0.01) for new, old in pairs) <= most
