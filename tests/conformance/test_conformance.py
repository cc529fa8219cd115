"""The published cases: the library passes them, and they catch what a port can get wrong."""

import json
import re
from collections import Counter

import pytest

from bedlam_rules import ErrorCode, RuleError, State, Theme, ThemeError, deal
from bedlam_rules.hosting import HOST, Action, Event, SaveError, from_data, step, to_data, view
from bedlam_rules.theme import KEYS
from tests.builders import ROOT
from tests.conformance.maker import conformance_text
from tests.play_keys import PLAY_KEYS
from tests.testing.port import BUGS, HOUSE_BUGS, Port, RefusedError, check_setup, dealt_hands
from tests.testing.port_machine import check_refusal, check_step

TEXT = (ROOT / "docs/conformance.json").read_text(encoding="ascii")
CASES = json.loads(TEXT)["cases"]
# The library keeps no time, so no case can show the timer.
TIMER_CLAUSE, TIMER_KEY = "2.2", "timer.seconds"


def sender_of(case):
    return HOST if case["sender"] == "host" else case["sender"]


def library_gives(case):
    """The fields that answer a case, as the library fills them in."""
    try:
        if case["kind"] == "deal":
            choices = {name: case[name] for name in ("level", "lanes", "progress")}
            theme, seed = Theme.from_data(case["theme"]), int(case["seed"])
            return {"state": to_data(deal(theme, case["players"], seed=seed, **choices))}
        state = from_data(case["state"], State)
        if case["kind"] == "view":
            return {"view": to_data(view(state, case["seat"]), with_theme=False)}
        state, events = step(state, sender_of(case), from_data(case["action"], Action))
        return {"next_state": to_data(state), "events": list(map(to_data, events))}
    except RuleError as error:
        return {"refusal": error.code}


def library_passes(case):
    return all(case.get(field) == value for field, value in library_gives(case).items())


def port_passes(case, bug=None):
    """The second implementation makes no views or events, and leaves lanes to its caller."""
    try:
        if case["kind"] == "step":
            port = Port(from_data(case["state"], State), bug)
            move = sender_of(case), from_data(case["action"], Action)
            if "refusal" in case:
                check_refusal(port, *move, case["refusal"])
            else:
                check_step(port, *move, from_data(case["next_state"], State))
        elif case["kind"] == "deal" and case["lanes"] is case["progress"] is None:
            theme = Theme.from_data(case["theme"])
            check_setup(theme, case["players"], case["level"], bug)
            hands = dealt_hands(theme, case["players"], int(case["seed"]), bug)
            return "state" in case and hands == list(map(Counter, case["state"]["hands"]))
    except RefusedError as error:
        return case.get("refusal") == error.code
    except AssertionError:
        return False
    return True


def test_the_file_is_up_to_date_and_under_a_megabyte():
    is_fresh = conformance_text() == TEXT
    assert is_fresh, "run: make docs"
    assert len(TEXT) < 1_000_000


def test_the_library_passes_every_case():
    assert [case["name"] for case in CASES if not library_passes(case)] == []


def test_the_second_implementation_passes_every_case():
    assert [case["name"] for case in CASES if not port_passes(case)] == []


@pytest.mark.parametrize("bug", [*BUGS, *HOUSE_BUGS])
def test_every_planted_bug_fails_a_case(bug):
    assert not all(port_passes(case, bug) for case in CASES)


def test_every_clause_that_a_case_can_show_has_one():
    rules = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    clauses = set(re.findall(r"(?m)^- \*\*(\d+\.\d+)\*\*", rules)) - {TIMER_CLAUSE}
    assert {case["clause"] for case in CASES} == clauses, "add a case in tests/conformance/"


def test_every_refusal_action_and_event_is_in_some_case():
    steps = [case for case in CASES if "events" in case]
    assert {case["refusal"] for case in CASES if "refusal" in case} == set(ErrorCode)
    assert {type(from_data(case["action"], Action)) for case in steps} == set(Action.__args__)
    events = {type(from_data(it, Event)) for case in steps for it in case["events"]}
    assert events == set(Event.__args__)


def test_a_case_has_a_name_of_its_own_and_the_format_of_its_theme():
    assert len({case["name"] for case in CASES}) == len(CASES)
    for case in CASES:
        theme = Theme.from_data(case.get("theme") or case["state"]["theme"])
        assert case["format"] == theme.to_data()["format"]


def differs_without(case, key):
    """Tell whether a port that ignored a key, and took its default, would fail a case."""
    changed = json.loads(json.dumps(case))
    theme = changed.get("theme") or changed["state"]["theme"]
    table, name = key.split(".")
    if theme.get(table, {}).pop(name, KEYS[key].default) == KEYS[key].default:
        return False
    try:
        answer = library_gives(changed)
    except (SaveError, ThemeError):
        return True
    return any(but_for_theme(case.get(field)) != but_for_theme(it) for field, it in answer.items())


def but_for_theme(value):
    return value | {"theme": None, "format": None} if isinstance(value, dict) else value


@pytest.mark.parametrize("key", [key for key in PLAY_KEYS if key not in {"pictures", TIMER_KEY}])
def test_every_key_that_bears_on_play_decides_some_case(key):
    is_shown = any(differs_without(case, key) for case in CASES)
    assert is_shown, f"add a case that {key} decides to tests/conformance/, and run: make docs"
