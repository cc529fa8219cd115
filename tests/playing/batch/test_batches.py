"""Batches give the reports that playing game by game gives."""

from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter

import pytest

from bedlam_rules.design import simulate
from bedlam_rules.playing import CollectorBot
from bedlam_rules.playing.bots import BOTS
from tests.builders import BEDLAM, refusal

HOUSE = BEDLAM.replace(
    deck={"hand": 7, "extras": [{"name": "Bull", "wild": True}, {"name": "Bear", "move": -2}]},
    board={"length": 6, "jumps": {2: 4}},
    rules={"alike": True, "overshoot": "bounces", "bonus_needs": 2, "set_size": 2, "turn_limit": 8},
)
SHORT = BEDLAM.replace(board={"length": 6}, rules={"bonus_needs": 3, "turn_limit": 8})


@pytest.mark.parametrize("theme", [SHORT, HOUSE], ids=["plain", "house rules"])
@pytest.mark.parametrize(
    "bot",  # test_policy.py compares every bot's choices, so here one serves for each commit
    [it if it == "expert" else pytest.param(it, marks=pytest.mark.release) for it in BOTS],
)
def test_batched_and_game_by_game_reports_agree(theme, bot):
    terms = {"level": "advanced", "bots": [bot, "collector"], "chances": 4}
    slow, quick = (
        simulate(theme, 4, games=200, **terms),
        simulate(theme, 4, games=2000, batched=True, **terms),
    )
    figures = attrgetter("turns", "matches", "ties", "bonuses", "twists", "lead_changes")
    for one, other in zip(
        *((*figures(it), it.wins_by_bot[bot]) for it in (slow, quick)), strict=True
    ):
        slack = (one.high - one.low) / 4  # there are 84 of these, and 1 in 20 would miss by chance
        assert one.low - slack <= other.high
        assert other.low <= one.high + slack


def test_a_batched_report_depends_on_the_seed_alone(monkeypatch):
    monkeypatch.setattr("bedlam_rules.design.batch_tally._CELLS", 3200)
    done, terms = [], {"games": 250, "chances": 2, "batched": True}
    alone = simulate(SHORT, 4, on_progress=done.append, **terms)
    with ThreadPoolExecutor(3) as pool:
        assert (
            simulate(SHORT, 4, executor=pool, **terms)
            == alone
            != simulate(SHORT, 4, seed=1, **terms)
        )
    assert (done, alone.batched) == ([100, 200, 250], True)


def test_a_subclass_of_a_built_in_bot_is_not_batched_in_its_place():
    mine = type("Mine", (CollectorBot,), {})
    assert refusal(simulate, BEDLAM, 4, bots=[mine], batched=True) == (
        "bad_setup",
        'batches play only the built-in bots and policies from as_bot, not "Mine"; '
        "pass batched=False",
    )


@pytest.mark.parametrize("batched", [False, True])
def test_any_bot_meets_any_other_as_often(batched):
    bots = {"a": "collector", "b": "collector", "r1": "random", "c": "collector", "r2": "random"}
    wins = simulate(SHORT, 2, games=1000, bots=bots, chances=3, batched=batched).wins_by_bot
    assert max(wins[it].low for it in "abc") < min(wins[it].high for it in "abc")


@pytest.mark.parametrize("batched", [False, True])
def test_a_tie_that_is_played_on_for_ever_is_a_stall(batched):
    theme = SHORT.replace(rules={"ties": "play_on", "turn_limit": 0, "moves": [1, 1]})
    assert simulate(theme, 2, games=2, chances=0, batched=batched).stalled == 2
