"""The intervals, against SciPy and in seeded trials."""

from collections import Counter

import attrs
import numpy as np
import pytest
from scipy import stats

from bedlam_rules.design import Estimate, simulate
from bedlam_rules.design.faults import findings
from bedlam_rules.design.statistics import mean, rate, share
from tests.builders import BEDLAM


def ends(estimate):
    return estimate.low, estimate.high


@pytest.mark.parametrize(
    ("hits", "games"), [(0, 10), (1, 2), (50, 100), (3, 300), (300, 300), (250_000, 10**6)]
)
def test_a_share_has_the_exact_interval(hits, games):
    exact = stats.binomtest(hits, games).proportion_ci()
    assert ends(share(hits / games, games)) == pytest.approx(exact, abs=1e-7)


@pytest.mark.parametrize("sample", [[109, 111], [5, 9, 26, 30], [2, 4] * 50])
def test_a_mean_has_students_interval(sample):
    exact = stats.t.interval(0.95, len(sample) - 1, np.mean(sample), stats.sem(sample))
    assert ends(mean(Counter(sample))) == pytest.approx((max(exact[0], 0), exact[1]))


def test_what_was_never_seen_may_still_happen():
    assert ends(rate(Counter({0: 300}))) == pytest.approx(
        (0, stats.chi2.ppf(0.975, 2) / 600), abs=1e-4
    )


@pytest.mark.parametrize("games", [1, 2, 5, 30, 300])
@pytest.mark.parametrize(
    ("interval", "truth"),
    [
        (rate, stats.poisson(0.004)),
        (rate, stats.poisson(0.3)),
        (rate, stats.poisson(4)),
        (rate, stats.nbinom(0.2, 0.6)),
        (mean, stats.binom(12, 0.5, loc=3)),
        (mean, stats.bernoulli(0.05, loc=8)),
        (lambda it: share(it[1] / it.total(), it.total()), stats.bernoulli(0.0006)),
        (lambda it: share(it[1] / it.total(), it.total()), stats.bernoulli(0.25)),
    ],
)
def test_intervals_reach_their_coverage(interval, truth, games):
    samples, true = truth.rvs((1000, games), random_state=1).tolist(), truth.mean()
    covered = sum(it.low <= true <= it.high for it in map(interval, map(Counter, samples)))
    assert stats.binomtest(covered, 1000, 0.95, alternative="less").pvalue > 0.01


@pytest.mark.parametrize(("players", "games"), [(16, 100), (8, 100), (4, 1000)])
def test_a_fair_theme_is_called_unfair_under_once_in_a_hundred_times(players, games):
    base = attrs.evolve(
        simulate(BEDLAM, 2, games=1),
        bots=("mine",),
        minutes=None,
        players=players,
        games=games,
        stalled=0,
        turns=None,
        ties=None,
    )

    def is_flagged(wins):
        return any(findings(attrs.evolve(base, wins_by_seat=(Estimate(wins / games, 0, 1),))))

    chances = stats.binom(games, 1 / players).pmf(range(games + 1))
    likely = [wins for wins in range(games + 1) if chances[wins] > 1e-9]
    assert 0 < players * sum(chances[wins] for wins in likely if is_flagged(wins)) < 0.01
