"""The published cases: the library passes them, and they catch what a port can get wrong."""

import json
import re
from collections import Counter
from functools import cache, partial
from types import SimpleNamespace

import pytest

from bedlam_rules import ErrorCode, State, Theme, ThemeError
from bedlam_rules.hosting import HOST, Action, Event, SaveError, from_data, loads
from bedlam_rules.theme.keys import KEYS, NEWEST_FORMAT
from tests.builders import ROOT, has_house_rules
from tests.docs.pages import blocks
from tests.play_keys import PLAY_KEYS
from tests.testing.port import BUGS, HOUSE_BUGS, Port, RefusedError, check_setup, dealt_hands
from tests.testing.port_machine import check_refusal, check_step

FILE = ROOT / "docs/conformance.json"
TEXT = FILE.read_text(encoding="ascii")
CASES = json.loads(TEXT)["cases"]
# The library keeps no time, so no case can show the timer.
TIMER_CLAUSE, TIMER_KEY = "2.2", "timer.seconds"


def sender_of(case):
    return HOST if case["sender"] == "host" else case["sender"]


_load_state = cache(partial(loads, kind=State))  # each bug is tried on the same states


def state_of(case, field):
    return _load_state(json.dumps(case[field]))


def runner_in_the_manual():
    """The names that the runner of docs/testing.md defines. It puts each case to the library."""
    names = {}
    exec(
        next(it.text for it in blocks(ROOT / "docs/testing.md") if "def failures" in it.text), names
    )
    return SimpleNamespace(**names)


RUNNER = runner_in_the_manual()


def port_passes(case, bug=None):
    """The second implementation makes no views or events, and leaves lanes to its caller."""
    try:
        if case["kind"] == "step":
            port = Port(state_of(case, "state"), bug)
            move = sender_of(case), from_data(case["action"], Action)
            if "refusal" in case:
                check_refusal(port, *move, case["refusal"])
            else:
                check_step(port, *move, state_of(case, "next_state"))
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


def test_the_file_is_under_a_megabyte():
    assert len(TEXT) < 1_000_000


def test_the_library_passes_every_case():
    assert RUNNER.failures(FILE, newest_format=NEWEST_FORMAT) == []


def test_the_runner_reports_a_wrong_answer_and_skips_newer_formats(tmp_path):
    wrong = tmp_path / "wrong.json"
    wrong.write_text(TEXT.replace('"refusal":"mixed_cards"', '"refusal":"no_call"', 1))
    assert RUNNER.failures(wrong) == ["clause 7.4: a call of two pictures"]
    assert RUNNER.failures(wrong, newest_format=1) == []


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


def test_a_case_has_a_name_of_its_own_and_says_whether_it_has_house_rules():
    assert len({case["name"] for case in CASES}) == len(CASES)
    for case in CASES:
        theme = Theme.from_data(case.get("theme") or case["state"]["theme"])
        assert case["format"] == (2 if has_house_rules(theme) else 1)


def differs_without(case, key):
    """Tell whether a port that ignored a key, and took its default, would fail a case."""
    changed = json.loads(json.dumps(case))
    theme = changed.get("theme") or changed["state"]["theme"]
    table, name = key.split(".")
    if theme.get(table, {}).pop(name, KEYS[key].default) == KEYS[key].default:
        return False
    try:
        answer = RUNNER.answer(changed)
    except (SaveError, ThemeError):
        return True
    return any(but_for_theme(case.get(field)) != but_for_theme(it) for field, it in answer.items())


def but_for_theme(value):
    return value | {"theme": None, "format": None} if isinstance(value, dict) else value


@pytest.mark.parametrize("key", [key for key in PLAY_KEYS if key not in {"pictures", TIMER_KEY}])
def test_every_key_that_bears_on_play_decides_some_case(key):
    is_shown = any(differs_without(case, key) for case in CASES)
    assert is_shown, f"add a case that {key} decides to tests/conformance/, and run: make docs"
