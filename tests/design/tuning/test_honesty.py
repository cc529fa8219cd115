"""What the tuner claims is true, and it finds what can be found. These take minutes."""

import attrs
import pytest

from bedlam_rules import Theme
from bedlam_rules.design import simulate, tune
from bedlam_rules.design.statistics import is_fairer, worst_seat, worst_seat_range
from bedlam_rules.design.tuning import search
from bedlam_rules.design.tuning.aim import RISK_PER_LOOK, judge, mean_minutes
from benchmarks.inputs import PARTY
from tests.builders import BEDLAM

pytestmark = pytest.mark.release

# Each of its lanes is the last with the pictures passed round, so four seats are exactly equal.
FOUR = Theme.from_data({"name": "Four", "pictures": list("ABCD"), "players": {"max": 4}})
FRESH_SEED = 99


def test_luck_on_an_exactly_fair_board_is_taken_for_neither_a_gain_nor_a_miss(monkeypatch):
    # The search would be skipped once this board is shown to be fair, so it is kept in doubt.
    def in_doubt(reports, minutes):
        return attrs.evolve(judge(reports, minutes), seats=("too few games to tell",))

    monkeypatch.setattr(search, "judge", in_doubt)
    lanes = [[FOUR.pictures[(at + square) % 4] for square in range(8)] for at in range(4)]
    fair = FOUR.replace(board={"lanes": lanes})
    found = [tune(fair, [4], seed=seed) for seed in range(20)]
    met = sum(it.verdict == "met" for it in found)
    claims = sum(
        it.verdict == "missed" or it.theme != fair or is_fairer(it.after, it.before, RISK_PER_LOOK)
        for it in found
    )
    print(f"met {met} times, with {claims} false claims")
    assert met >= 16
    assert claims <= 1


def test_the_real_unfairness_of_bedlam_for_three_is_found_and_mended():
    found = tune(BEDLAM, [3])
    fresh = simulate(found.theme, 3, games=40_000, seed=FRESH_SEED, batched=True)
    print(f"from {worst_seat(found.before[0]):.1%} to {worst_seat(fresh):.1%} in fresh games")
    assert is_fairer(found.after, found.before, RISK_PER_LOOK)
    assert (found.verdict, worst_seat(fresh) < 0.05) == ("met", True)


@pytest.mark.parametrize("minutes", [3, 5, 8, 12])
def test_four_pictures_get_the_length_asked_for(minutes):
    found = tune(FOUR, [4], minutes=minutes)
    fresh = simulate(found.theme, 4, games=4000, seed=FRESH_SEED, batched=True)
    print(f"{mean_minutes([fresh]):.2f} minutes for {minutes}: {found.verdict}")
    assert mean_minutes([fresh]) == pytest.approx(minutes, rel=0.1)


def test_a_party_edition_is_fair_enough_and_its_figures_hold_in_fresh_games():
    found = tune(PARTY, range(8, 13))
    for report in found.after:
        fresh = simulate(found.theme, report.players, games=40_000, seed=FRESH_SEED, batched=True)
        claimed = worst_seat_range(report, RISK_PER_LOOK, among=len(found.after))
        print(report.players, found.verdict, claimed, f"fresh: {worst_seat(fresh):.1%}")
        assert claimed.low <= worst_seat(fresh) <= claimed.high
        assert worst_seat(fresh) < 0.1
