"""Each piece of advice that ``simulate`` can give is followed here, and its fault goes."""

import re
import tomllib

import attrs
import pytest
import tomlkit
from hypothesis import given

from bedlam_rules import Level, dump_theme, parse_theme
from bedlam_rules.design import Estimate, simulate, tune
from bedlam_rules.design.advice import find_faults
from bedlam_rules.testing import themes
from bedlam_rules.theme.keys import KEYS
from tests.builders import BEDLAM


def findings(theme, players, level="main", **terms):
    return simulate(
        theme, players, level=level, batched=True, **{"games": 600, "chances": 4} | terms
    ).findings


def followed(theme, finding):
    """Write the advice into the theme's file, as a designer would, and load that."""
    values = tomllib.loads(re.sub(" and |, ", "\n", re.search(r"Try (.*)\.$", finding)[1]))
    file = tomllib.loads(dump_theme(theme))
    tables = {key.name: key.dotted.partition(".")[0] for key in KEYS.values()}
    for name, value in values.items():
        file.setdefault(tables[name], {})[name] = value
    file.pop("format", None)
    return parse_theme(tomlkit.dumps(file))


SHORT = {"board": {"length": 7}}


@pytest.mark.parametrize(
    ("tables", "players", "fault", "advice"),
    [
        (
            {"rules": {"set_size": 2, "penalty": 50, "moves": [0, 0, 0, 0, 1]}},
            3,
            "stalled",
            "turn_limit = 30",
        ),
        (
            {"timer": {"seconds": 120}, "board": {"length": 30}},
            3,
            "Games are long",
            "turn_limit = 15",
        ),
        ({"timer": {"seconds": 3600}}, 3, "Games are long", "seconds = 60 and turn_limit = 30"),
        ({"board": {"length": 2}}, 4, "Games are over", "length = "),
        ({"rules": {"turn_limit": 1}}, 4, "Games are over", "turn_limit = 0"),
        ({"board": {"jumps": {1: 22, 2: 22, 3: 22}}}, 4, "Games are over", "jumps = {}"),
        (
            {"rules": {"moves": [1, 2], "overshoot": "stays"}},
            4,
            "in a tie",
            'ties = "play_on", overshoot = "wins", turn_limit = 30, '
            "redeal = true and swap_limit = 1.",
        ),
        ({"rules": {"turn_limit": 1, "ties": "play_on"}}, 4, "in a tie", "turn_limit = 30"),
        (
            {"rules": {"moves": [1, 2], "turn_limit": 30, "ties": "play_on"}},
            4,
            "in a tie",
            "redeal",
        ),
        (
            {"rules": {"moves": [1, 2], "ties": "furthest"}, "board": {"length": 4}},
            4,
            "in a tie",
            'ties = "play_on"',
        ),
        ({}, 2, "A bonus", "bonus_needs = 2 and set_size = 2"),
        ({}, 2, "The twist", "bonus_needs = 2 and set_size = 2"),
        ({}, 3, "A bonus", "bonus_needs = 3"),
        (SHORT | {"rules": {"set_size": 5, "bonus_needs": 3}}, 5, "A bonus", "set_size = 4"),
        (SHORT | {"rules": {"set_size": 5, "bonus_needs": 3}}, 5, "The twist", "set_size = 4"),
        (
            SHORT | {"rules": {"set_size": 2, "bonus_needs": 6, "penalty": 0, "turn_limit": 2}},
            6,
            "A bonus",
            "bonus_needs = 5",
        ),
        (SHORT | {"rules": {"set_size": 2, "bonus_needs": 1}}, 4, "The twist", "bonus_needs = 2"),
    ],
)
def test_advice_on_keys(tables, players, fault, advice):
    theme = BEDLAM.replace(**tables)
    terms = {"level": "advanced"} if fault in {"stalled", "A bonus", "The twist"} else {}
    terms |= {"games": 5} if fault == "stalled" else {}
    finding = next(it for it in findings(theme, players, **terms) if fault in it)
    assert f"Try {advice}" in finding
    after = findings(followed(theme, finding), players, **terms)
    assert not any(fault in it or "stalled" in it for it in after)


@given(themes(house_rules=True))
def test_all_advice_can_be_written_into_any_theme(theme):
    never, most = Estimate(0, 0, 0), Estimate(0.9, 0.9, 0.9)
    everything_wrong = attrs.evolve(
        simulate(BEDLAM, 2, games=1, chances=0, bots=["idle"]),
        theme=theme,
        players=theme.players.min,
        level=Level.ADVANCED if theme.rules.advanced_level else Level.MAIN,
        games=200,
        stalled=10,
        turns=Estimate(2, 2, 2),
        minutes=Estimate(99, 99, 99),
        wins_by_seat=(),
        ties=most,
        bonuses=never,
        twists=never,
    )
    advice = [it for it in find_faults(everything_wrong) if " = " in it]
    assert len(advice) >= 2
    for finding in advice:
        followed(theme, finding)  # which raises if the file no longer loads


def test_a_longer_board_never_puts_a_snake_across_the_crown():
    theme = BEDLAM.replace(board={"length": 3, "jumps": {3: 2}}, rules={"keep_crown": True})
    theme = theme.replace(deck={"extras": [{"name": "Jet", "count": 8, "move": 9}]})
    advice = next(it for it in findings(theme, 4) if "Games are over" in it)
    assert followed(theme, advice).board.length > 3


def test_advice_on_short_games_suits_a_theme_that_lists_its_lanes():
    lanes = [lane[:2] for lane in BEDLAM.board.lanes[:4]]
    theme = BEDLAM.replace(board={"lanes": lanes}, timer={"seconds": 12})
    advice = next(it for it in findings(theme, 4) if "Games are over" in it)
    squares, minutes = re.search(
        r"List lanes of (\d+) squares, .* --minutes (\d+)", advice
    ).groups()
    by_hand = theme.replace(board={"lanes": [it[: int(squares)] for it in BEDLAM.board.lanes[:4]]})
    tuned = tune(theme, [4], minutes=int(minutes), effort=0.02).theme
    assert not any("Games are over" in it for it in findings(by_hand, 4) + findings(tuned, 4))


@pytest.mark.parametrize(("players", "pictures"), [(2, "ABCDEFGH"), (3, "ABCDEFGH"), (4, "ABCDEF")])
def test_advice_on_ties_leaves_no_leaders_level_for_good(players, pictures):
    theme = BEDLAM.replace(pictures=list(pictures))
    advice = next(it for it in findings(theme, players, chances=15) if "in a tie" in it)
    after = findings(followed(theme, advice), players, chances=15)
    assert not any("stalled" in it or "in a tie" in it for it in after)


def test_advice_on_ties_and_on_long_games_does_not_go_round_in_circles():
    drafts = [BEDLAM.replace(timer={"seconds": 180})]
    while advice := [it for it in findings(drafts[-1], 2, games=150, chances=30) if " = " in it]:
        drafts.append(followed(drafts[-1], advice[0]))
        assert drafts[-1] not in drafts[:-1]
    assert len(drafts) > 1


def test_advice_to_shorten_the_timer():
    tried = {"ties": "play_on", "turn_limit": 30, "redeal": True, "swap_limit": 1}
    theme = BEDLAM.replace(rules={"moves": [1, 2], **tried})
    assert any(it.endswith("Try a shorter timer.") for it in findings(theme, 4, chances=None))
    shorter = theme.replace(timer={"seconds": 15})
    assert not any("in a tie" in it for it in findings(shorter, 4, chances=None))


def test_advice_on_the_twist_does_not_put_the_bonus_out_of_reach():
    rules = {"set_size": 2, "bonus_needs": 2, "penalty_without_match": True}
    theme, terms = BEDLAM.replace(rules=rules, **SHORT), {"games": 200, "chances": None}
    slow = findings(theme.replace(timer={"seconds": 180}), 2, "advanced", **terms)
    assert next(it for it in slow if "The twist" in it).endswith("Try a shorter timer.")
    assert not any("came up" in it for it in findings(theme, 2, "advanced", **terms))


def test_advice_to_make_the_moves_smaller():
    theme = BEDLAM.replace(
        board={"length": 200}, deck={"extras": [{"name": "Jet", "count": 8, "move": 50}]}
    )
    assert any(it.endswith("Try smaller moves.") for it in findings(theme, 2, bots=["idle"]))
    smaller = theme.replace(deck={"extras": [{"name": "Jet", "count": 8, "move": 5}]})
    assert not any("Games are over" in it for it in findings(smaller, 2))


def test_advice_to_keep_to_the_main_level():
    theme = BEDLAM.replace(pictures=list("ABC"), deck={"hand": 2}, **SHORT)
    assert any("keep to the main level" in it for it in findings(theme, 3, "advanced"))
    assert not any("came up" in it for it in findings(theme, 3))


def test_advice_on_more_players_than_pictures():
    theme = BEDLAM.replace(pictures=list("ABCDE"))
    assert "have 6 pictures, or at most 5 players" in findings(theme, 6, chances=10)[0]
    assert not any(
        "Seat" in it
        for it in findings(theme, 5) + findings(theme.replace(pictures=list("ABCDEF")), 6)
    )


def test_advice_to_tune():
    lanes = [["Clown"] * 6, *(lane[:6] for lane in BEDLAM.board.lanes[1:4])]
    theme = BEDLAM.replace(board={"lanes": lanes}, timer={"seconds": 12})
    assert findings(theme, 4)[0].endswith("Let tune draw a fairer board.")
    assert not any("Seat" in it for it in findings(tune(theme, [4], effort=0.1).theme, 4))


def test_advice_to_play_more_games():
    assert "it takes 100 or more" in findings(BEDLAM, 4, games=99)[0]
    assert not any("Too few" in it for it in findings(BEDLAM, 4, games=100))


def test_half_of_games_tied_is_a_finding():
    report = simulate(BEDLAM, 4, games=1000, batched=True)
    assert 0.35 < report.ties.value < 0.6
    assert any("end in a tie" in it for it in report.findings)
