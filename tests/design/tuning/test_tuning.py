from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest

from bedlam_rules import Theme
from bedlam_rules.design import simulate, tune
from bedlam_rules.design.statistics import worst_seat
from bedlam_rules.design.tuning.aim import shortfalls
from tests.builders import refusal

SIX = Theme.from_data({"name": "Six", "pictures": list("ABCDEF"), "players": {"max": 6}})
QUICK = SIX.replace(timer={"seconds": 6}, author="Anon", board={"length": 7, "jumps": {2: 4}})


@pytest.mark.release
@pytest.mark.parametrize("minutes", [None, 10])
def test_six_pictures_are_tuned_for_two_to_six_players(minutes):
    found = tune(SIX, range(2, 7), minutes=minutes)
    assert found.verdict != "missed"
    assert max(map(worst_seat, found.before)) > 0.09 > max(map(worst_seat, found.after))


def test_a_board_is_found_of_the_length_asked_for_and_all_else_is_kept():
    done = []
    found = tune(QUICK, [6, 3], minutes=1, effort=0.2, on_progress=done.append)
    assert [it.players for it in found.after] == [3, 6]
    assert [it.games for it in found.after] == [it.games for it in found.before]
    assert fmean(it.minutes.value for it in found.after) == pytest.approx(1, rel=0.1)
    assert found.before[0].theme == QUICK != found.after[0].theme == found.theme
    assert found.theme.replace(board={"length": 7, "jumps": dict(found.theme.board.jumps)}) == QUICK
    assert (done == sorted(done), done[-1]) == (True, 1)


def test_the_result_depends_on_the_seed_alone():
    with ThreadPoolExecutor(2) as pool:
        assert tune(QUICK, [4], effort=0.02, executor=pool) == tune(QUICK, [4], effort=0.02)


def test_an_aim_that_cannot_be_met_is_said_plainly():
    crowded = QUICK.replace(pictures=list("ABC"), rules={"turn_limit": 4}, board={"length": 7})
    found = tune(crowded, [4], minutes=100, effort=0.05)
    assert (found.verdict, found.met) == ("missed", False)
    assert any(it.startswith("Games take 0.4 minutes, not 100") for it in found.shortfalls)
    unfair = simulate(crowded, 4, games=4000, batched=True)
    assert "3 pictures are too few" in next(shortfalls([unfair], None))


@pytest.mark.parametrize(
    "terms",
    [{"players": 4}, {"players": []}, {"players": [7]}, {"minutes": 0}, {"minutes": float("nan")}],
)
def test_bad_terms_are_refused(terms):
    assert refusal(tune, SIX, **{"players": [4]} | terms)[0] == "bad_setup"
