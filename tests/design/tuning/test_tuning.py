from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest

from bedlam_rules import Theme
from bedlam_rules.design import tune
from bedlam_rules.design.statistics import worst_seat
from tests.builders import refusal

SIX = Theme.from_data({"name": "Six", "pictures": list("ABCDEF"), "players": {"max": 6}})
QUICK = SIX.replace(timer={"seconds": 6}, author="Anon", board={"length": 7, "jumps": {2: 4}})


@pytest.mark.release
@pytest.mark.parametrize("minutes", [None, 10])
def test_six_pictures_are_tuned_for_two_to_six_players(minutes):
    found = tune(SIX, range(2, 7), minutes=minutes)
    assert found.met
    assert max(map(worst_seat, found.before)) > 0.09 > max(map(worst_seat, found.after))


@pytest.mark.slow
def test_a_board_is_found_of_the_length_asked_for_and_all_else_is_kept():
    done = []
    found = tune(QUICK, [6, 3], minutes=2, effort=0.05, on_progress=done.append)
    assert [(it.players, it.bots[0]) for it in found.after] == [
        (3, "novice"),
        (6, "novice"),
        (3, "collector"),
        (6, "collector"),
    ]
    assert [it.players for it in found.others_after] == [2, 4, 5] * 2
    assert fmean(it.minutes.value for it in found.after[:2]) == pytest.approx(2, rel=0.1)
    assert found.before[0].theme == QUICK != found.after[0].theme == found.theme
    assert found.theme.replace(board={"length": 7, "jumps": dict(found.theme.board.jumps)}) == QUICK
    assert (done == sorted(done), done[-1]) == (True, 1)


def test_the_result_depends_on_the_seed_alone():
    with ThreadPoolExecutor(2) as pool:
        theme, terms = QUICK.replace(players={"min": 3, "max": 4}), {"chances": 2, "effort": 0.02}
        assert tune(theme, executor=pool, **terms) == tune(theme, **terms)


def test_an_aim_that_cannot_be_met_is_said_plainly():
    crowded = QUICK.replace(pictures=list("ABC"), rules={"turn_limit": 4}, board={"length": 7})
    found = tune(crowded, [4], minutes=100, effort=0.05)
    assert (found.verdict, found.met) == ("missed", False)
    assert any(it.startswith("Games take 0.4 minutes, not 100") for it in found.shortfalls)
    assert "3 pictures are too few" in found.shortfalls[0]
    assert found.theme.board.length == 7  # since longer lanes could not help


@pytest.mark.parametrize(
    "terms",
    [{"players": 4}, {"players": []}, {"players": [7]}, {"minutes": 0}, {"minutes": float("nan")}],
)
def test_bad_terms_are_refused(terms):
    assert refusal(tune, SIX, **{"players": [4]} | terms)[0] == "bad_setup"


def test_an_exactly_fair_board_needs_no_search_and_is_kept():
    lanes = [list("ABCDEF"), list("DEFABC")]
    theme = QUICK.replace(board={"lanes": lanes}, players={"max": 2})
    found = tune(theme)
    assert (found.theme, found.lanes_within, found.met) == (theme, 0, True)
    assert max(it.games for it in found.after) == 2000  # which is for the lengths and the findings
    assert tune(theme, effort=0.001).verdict == "too few games to tell"  # that few games stall


@pytest.mark.parametrize("length", [3, 7])
def test_every_picture_is_put_on_the_board(length):
    lanes = [list("ABABABA"[:length]), list("BABABAB"[:length])]
    found = tune(QUICK.replace(board={"lanes": lanes}, players={"max": 2}), effort=0.05)
    assert {picture for lane in found.theme.board.lanes for picture in lane} == set("ABCDEF")


@pytest.mark.slow
def test_the_length_is_that_of_the_drawn_board_though_a_generated_one_is_quicker():
    theme = SIX.replace(
        players={"min": 4, "max": 4},
        timer={"seconds": 12},
        board={"jumps": {4: 7, 15: 13}},
        deck={"extras": [{"name": "Joker", "wild": True}]},
        rules={"moves": [0, 1, 2, 4, 6], "turn_limit": 30},
    )
    found = tune(theme, minutes=5, bots=["novice"], chances=2, effort=0.1)
    assert found.after[0].minutes.value == pytest.approx(5, rel=0.06)
