"""Worked deals, lanes and turns with their right answers."""

import json

import pytest

from bedlam_rules import apply_bonus, arrange, check_win, deal, load_theme, score_turn
from tests.builders import ROOT, progress

CASES = json.loads((ROOT / "tests/cases/rules.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["deals"], ids=lambda case: str(case["seed"]))
def test_a_seed_names_its_deal(case):
    state = deal(load_theme(case["theme"]), case["players"], seed=case["seed"])
    assert [list(hand) for hand in state.hands] == case["hands"]


@pytest.mark.parametrize("case", CASES["lanes"], ids=lambda case: str(case["seat"]))
def test_a_generated_lane(case):
    assert list(load_theme(case["theme"]).board.lanes[case["seat"]]) == case["lane"]


@pytest.mark.parametrize("case", CASES["turns"], ids=lambda case: "{clause} {name}".format(**case))
def test_a_turn(case):
    theme = load_theme(case["theme"]).replace(rules=case["rules"])
    state = arrange(theme, case["hands"], level=case["level"], progress=case["progress"])
    state = score_turn(state)
    assert progress(state) == case["after_cards"]
    assert list(state.pending_bonuses) == [bonus["seat"] for bonus in case["bonuses"]]
    for bonus in case["bonuses"]:
        state = apply_bonus(state, bonus["seat"], push=bonus["push"])
    assert progress(state) == case["after"]
    assert list(check_win(state)) == case["winners"]
