"""Advice is followed here as a designer would, and then judged in fresh games."""

import re
import tomllib
from random import Random

import attrs
import pytest
import tomlkit
from hypothesis import given

from bedlam_rules import Level, Theme, ThemeError, dump_theme, parse_theme
from bedlam_rules.design import Estimate, advice, faults, simulate
from bedlam_rules.design.advice import advise
from bedlam_rules.design.faults import LONG, RARE_BONUS, RARE_TWIST, SHORT, STALLS, TIES, UNFAIR
from bedlam_rules.design.survey import Simulator, cases_of, choose_tables, showing
from bedlam_rules.testing import themes
from bedlam_rules.theme.theme import every_number
from tests.builders import BEDLAM

GARDEN = Theme.from_data({"name": "Garden", "pictures": list("ABCDE"), "players": {"max": 4}})


@pytest.fixture
def few_games(monkeypatch):
    monkeypatch.setattr("bedlam_rules.design.survey.USUAL_GAMES", 500)


def surveyed(theme, level="main", bots=None, chances=None, seed=0):
    cases = cases_of([Level(level)], choose_tables(theme, bots, chances), every_number(theme))
    return Simulator(seed, True, None).survey(theme, cases)


def advice_on(survey):
    theme = next(iter(survey.values())).theme
    return list(advise(theme, list(survey), survey, Simulator(50, True, None), lambda _: None))


def shown(survey):
    return {(fault, case) for fault in faults.FAULTS for case in showing(fault, survey)}


def followed(theme, *texts):
    """Write what the sentences say into the theme's file, and load that."""
    file = tomllib.loads(dump_theme(theme))
    file.pop("format", None)
    for text in texts:
        for lines, table in re.findall(r"(?:[Ss]et|, and) (\w+ = .*?) under \[(\w+)\]", text):
            values = tomllib.loads(re.sub(r"(?: and|,) (?=[a-z_]+ = )", "\n", lines))
            file.setdefault(table, {}).update(values)
    return parse_theme(tomlkit.dumps(file))


BRIEF = {"board": {"length": 7}}
JETS = {"extras": [{"name": "Jet", "count": 8, "move": 2}]}


@pytest.mark.usefixtures("few_games")
@pytest.mark.parametrize(
    ("tables", "players", "fault"),
    [
        ({"board": {"length": 4}, "rules": {"moves": [-1, -1, -1, 2]}}, 2, STALLS),
        ({"timer": {"seconds": 120}, "board": {"length": 30}}, 3, LONG),
        ({"timer": {"seconds": 3600}}, 3, LONG),
        ({"board": {"length": 2}}, 4, SHORT),
        ({"rules": {"turn_limit": 1}}, 4, SHORT),
        ({"board": {"jumps": {1: 22, 2: 22, 3: 22}}}, 4, SHORT),
        (
            {"board": {"length": 3, "jumps": {3: 2}}, "rules": {"keep_crown": True}, "deck": JETS},
            4,
            SHORT,
        ),
        ({"rules": {"moves": [1, 2], "overshoot": "stays"}}, 4, TIES),
        ({"rules": {"moves": [1, 2], "turn_limit": 30, "ties": "play_on"}}, 4, TIES),
        ({"rules": {"moves": [1, 2], "ties": "furthest"}, "board": {"length": 5}}, 4, TIES),
        ({"rules": {"turn_limit": 7}}, 4, faults.CUT_SHORT),
        ({}, 2, RARE_BONUS),
        ({}, 2, RARE_TWIST),
        ({}, 3, RARE_BONUS),
        (BRIEF | {"rules": {"set_size": 5, "bonus_needs": 3}}, 5, RARE_BONUS),
        (BRIEF | {"rules": {"set_size": 5, "bonus_needs": 3}}, 5, RARE_TWIST),
        (BRIEF | {"rules": {"set_size": 2, "bonus_needs": 1}}, 4, RARE_TWIST),
    ],
    ids=lambda it: getattr(it, "topic", None),
)
def test_following_the_advice_mends_the_fault_and_brings_no_other(tables, players, fault):
    theme = BEDLAM.replace(players={"min": players, "max": players}, **tables)
    terms = {"level": "advanced" if fault in (RARE_BONUS, RARE_TWIST) else "main", "chances": 4}
    terms |= {"bots": ["novice"], "chances": 1} if fault is STALLS else {}
    before = surveyed(theme, **terms)
    assert showing(fault, before)
    after = surveyed(followed(theme, *(it.text for it in advice_on(before))), seed=99, **terms)
    assert not showing(fault, after)
    assert shown(after) <= shown(before)


@pytest.mark.slow
@pytest.mark.usefixtures("few_games")
def test_changes_that_work_only_together_are_advised_together():
    before = surveyed(GARDEN)
    assert (
        min(before[case].ties.value for case in showing(TIES, before) if case.players == 2) > 0.99
    )
    [only] = advice_on(before)
    assert only.changes.items() >= {"rules.redeal": True, "rules.swap_limit": 1}.items()
    assert "mends the ties with 2 to 4 players" in only.text
    assert not shown(surveyed(followed(GARDEN, only.text), seed=99))


@pytest.mark.slow
@pytest.mark.usefixtures("few_games")
def test_a_change_that_harms_another_number_of_players_is_not_advised(monkeypatch):
    play_on = {"rules.ties": "play_on", "rules.turn_limit": 30}
    monkeypatch.setitem(advice._REMEDIES, TIES, lambda *_: iter([play_on]))
    harmed = surveyed(GARDEN.replace(rules={"ties": "play_on", "turn_limit": 30}))
    assert [case.players for case in showing(TIES, harmed)] == [2, 3]  # so it does help four
    [only] = advice_on(surveyed(GARDEN))
    assert only.text.startswith("No rule that was tried mends the ties with 2 to 4 players")


@pytest.mark.usefixtures("few_games")
def test_a_number_that_no_rule_helps_is_left_out_by_name(monkeypatch):
    monkeypatch.setitem(advice._REMEDIES, TIES, lambda *_: iter([]))
    [only] = advice_on(surveyed(BEDLAM.replace(players={"max": 4}, rules={"ties": "furthest"})))
    assert only.text.endswith("To leave out games for 2, set min = 3 under [players].")


@pytest.mark.usefixtures("few_games")
def test_more_players_than_pictures_is_named_as_a_cause_of_unfairness():
    theme = GARDEN.replace(players={"min": 5, "max": 6}, rules={"ties": "furthest"})
    last = advice_on(surveyed(theme, chances=10))[-1]
    assert "lanes. With 6 players, some must share a picture" in last.text
    assert not showing(UNFAIR, surveyed(followed(theme, last.text), chances=10))


@pytest.mark.usefixtures("few_games")
def test_a_theme_that_lists_its_lanes_is_sent_to_tune_for_another_length(monkeypatch):
    monkeypatch.setitem(advice._REMEDIES, TIES, lambda *_: iter([]))  # which would lengthen it
    theme = BEDLAM.replace(board={"lanes": [lane[:2] for lane in BEDLAM.board.lanes[:2]]})
    assert "run tune with --minutes" in advice_on(surveyed(theme, chances=4))[0].text


@pytest.mark.usefixtures("few_games")
def test_a_fault_that_goes_with_another_is_not_said_to_be_left(monkeypatch):
    monkeypatch.setitem(advice._REMEDIES, SHORT, lambda *_: iter([]))
    before = surveyed(BEDLAM.replace(players={"min": 4, "max": 4}, rules={"turn_limit": 1}))
    assert showing(SHORT, before)
    assert not any("No rule" in it.text for it in advice_on(before))


@pytest.mark.slow
@given(themes(house_rules=True))
def test_every_change_that_may_be_advised_can_be_written_into_the_file(theme):
    [case] = cases_of([Level.MAIN], choose_tables(theme, None, 1), [theme.players.min])
    lengths = {"turns": Estimate(2, 2, 2), "minutes": Estimate(99, 99, 99)}
    report = attrs.evolve(ANY_REPORT, theme=theme, players=case.players, **lengths)
    for fault in advice._REMEDIES:
        for changes, changed in advice._candidates(fault, theme, {case: report}, [case]):
            assert followed(theme, f"Set {advice._in_words(changes)}.") == changed


ANY_REPORT = simulate(BEDLAM, 2, games=1, chances=1)


def house_ruled(seed):
    rng = Random(seed)
    while True:
        fewest, pictures = rng.randint(2, 4), list("ABCDEFGH"[: rng.randint(4, 8)])
        rules = {
            "ties": rng.choice(["share", "furthest", "play_on"]),
            "overshoot": rng.choice(["wins", "stays", "bounces"]),
            "moves": rng.choice([[], [], [0, 1, 3, 5], [-1, 1, 2, 4]]),
            "turn_limit": rng.choice([0, 0, 15, 40]),
            "swap_limit": rng.choice([0, 0, 2, 4]),
            "redeal": rng.random() < 0.3,
            "alike": rng.random() < 0.2,
        }
        extras = [
            {"name": "Joker", "count": 2, "wild": True},
            {"name": "Mud", "count": 2, "move": -1},
        ]
        try:
            return BEDLAM.replace(
                pictures=pictures,
                players={"min": fewest, "max": fewest + 2},
                timer={"seconds": rng.choice([10, 20, 30])},
                board={"length": rng.randint(4, 14), "jumps": rng.choice([{}, {1: 3}, {5: 4}])},
                deck={"extras": rng.sample(extras, rng.randint(0, 2))},
                rules=rules,
            )
        except ThemeError:
            continue


@pytest.mark.release
def test_on_random_house_rules_advice_brings_new_findings_no_more_often_than_chance():
    changed = by_advice = by_chance = 0
    for seed in range(50):
        theme = house_ruled(seed)
        level = "advanced" if seed % 3 == 0 else "main"
        before = surveyed(theme, level)
        advised = followed(theme, *(it.text for it in advice_on(before)))
        if advised != theme:
            changed += 1
            new = shown(surveyed(advised, level, seed=99)) - shown(before)
            by_advice += bool(new)
            by_chance += bool(shown(surveyed(theme, level, seed=99)) - shown(before))
            print(seed, [(fault.topic, case.table.name, case.players) for fault, case in new])
    print(f"{changed} changed; new findings in {by_advice} by advice, and {by_chance} by chance")
    assert changed >= 20
    assert by_advice <= by_chance + 1
