"""What the tuner claims is true, and it finds what can be found. These take minutes."""

import pytest

from bedlam_rules import Theme
from bedlam_rules.design import simulate, statistics, tune
from bedlam_rules.design.faults import UNFAIR
from bedlam_rules.design.statistics import is_exact, worst_seat
from bedlam_rules.design.tuning import search, tuner
from bedlam_rules.design.tuning.tuner import is_shown_fairer, lanes_within
from benchmarks.inputs import PARTY
from tests.builders import BEDLAM

pytestmark = pytest.mark.release

# Each of its lanes is the last with the pictures passed round, so four seats are exactly equal.
FOUR = Theme.from_data({"name": "Four", "pictures": list("ABCD"), "players": {"max": 4}})
FRESH_SEED = 99


def afresh(report, games=40_000):
    terms = {"bots": report.bots, "chances": report.chances, "batched": True}
    return simulate(report.theme, report.players, games=games, seed=FRESH_SEED, **terms)


def off_in_wins(report):
    """The worst lane by its wins alone, whatever has been proved of it."""
    return max(abs(wins.value * report.players - 1) for wins in report.wins_by_seat)


def test_luck_on_an_exactly_fair_board_is_taken_for_neither_a_gain_nor_a_miss(monkeypatch):
    for module in (search, statistics, tuner):  # or the proof would settle it, with no games
        monkeypatch.setattr(module, "is_exactly_fair", lambda *_: False)
    lanes = [[FOUR.pictures[(at + square) % 4] for square in range(8)] for at in range(4)]
    fair = FOUR.replace(board={"lanes": lanes}, players={"min": 4})
    found = [tune(fair, seed=seed, effort=0.3) for seed in range(20)]
    met = sum(it.verdict == "met" for it in found)
    claims = sum(
        it.verdict == "missed" or it.theme != fair or is_shown_fairer(it.after, it.before)
        for it in found
    )
    print(f"met {met} times, with {claims} false claims")
    assert met >= 16
    assert claims <= 1


def test_the_real_unfairness_of_bedlam_for_three_is_found_and_mended():
    found = tune(BEDLAM, [3])
    fresh = simulate(found.theme, 3, games=40_000, seed=FRESH_SEED, batched=True)
    print(f"from {worst_seat(found.before[1]):.1%} to {worst_seat(fresh):.1%} in fresh games")
    assert is_shown_fairer(found.after, found.before)
    assert (found.verdict, worst_seat(fresh) < 0.05) == ("met", True)


@pytest.mark.parametrize("minutes", [3, 5, 8, 12])
def test_four_pictures_get_the_length_asked_for(minutes):
    found = tune(FOUR, [4], minutes=minutes)
    assert afresh(found.after[0], 4000).minutes.value == pytest.approx(minutes, rel=0.1)


def test_a_party_edition_is_made_fair_enough_for_practised_players():
    found = tune(PARTY, range(8, 13), bots=["collector", "tactician"])
    fresh = [off_in_wins(afresh(report)) for report in found.after]
    print(found.verdict, *(f"{it:.1%}" for it in fresh))
    assert max(fresh) < 0.1


def test_the_bounds_on_a_party_edition_hold_in_fresh_games_at_both_tables():
    found = tune(PARTY)
    assert found.verdict != "missed"
    for report in found.after:
        fresh = off_in_wins(afresh(report))
        print(report.players, found.verdict, f"{lanes_within(report):.1%}, fresh: {fresh:.1%}")
        assert fresh <= lanes_within(report)


@pytest.mark.parametrize(
    ("pictures", "fewest", "most", "minutes", "within"), [(7, 2, 5, 6, 0.06), (12, 6, 12, 10, 0.1)]
)
def test_a_whole_edition_is_tuned_with_no_option_but_the_minutes(
    pictures, fewest, most, minutes, within
):
    tables = {"pictures": list("ABCDEFGHIJKL"[:pictures]), "players": {"min": fewest, "max": most}}
    found = tune(Theme.from_data({"name": "Whole", **tables}), minutes=minutes)
    worst = max(off_in_wins(afresh(report)) for report in found.after)
    print(f"{found.verdict}, within {found.lanes_within:.1%}; fresh: {worst:.1%}")
    assert (found.met, worst < within) == (True, True)


def test_tuning_for_one_number_of_players_spares_the_others():
    six = Theme.from_data({"name": "Six", "pictures": list("ABCDEF"), "players": {"max": 6}})
    found = tune(six, [3])
    assert found.met
    assert all(map(is_exact, found.after))
    assert not any(UNFAIR.is_shown(afresh(report, 20_000)) for report in found.others_after)
