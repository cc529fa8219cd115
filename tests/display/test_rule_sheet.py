import inspect
import re
from itertools import combinations

import pytest

from bedlam_rules.display import box, how_to_play, rule_sheet
from bedlam_rules.display.rule_sheet import examples
from bedlam_rules.theme.rules import RULES
from tests.builders import BEDLAM, ROOT, refusal
from tests.play_keys import PLAY_KEYS, themes_for, values_of

# These keys show in the cards, the board and the heading of the box, and not in a sentence.
SHOWN_BY_THE_PARTS = {"pictures", "players.min", "players.max", "board.length", "board.lanes"}
MUD = {"extras": [{"name": "Mud", "count": 2, "move": -2}]}


def sheet(level=None, **changes):
    sections = how_to_play(BEDLAM.replace(**changes), level=level)
    return "\n".join(line for heading, sentences in sections for line in (heading, *sentences))


@pytest.mark.parametrize("key", PLAY_KEYS)
def test_each_key_that_bears_on_play_has_a_clause(key):
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    table, _, name = key.rpartition(".")
    number = re.escape(RULES[name].clause) if table == "rules" else r"\d+\.\d+"
    clauses = "\n".join(re.findall(rf"^- \*\*{number}\*\* .*(?:\n  .*)*", page, re.MULTILINE))
    word = table if table == "players" else name
    assert re.search(rf"`{word}\b", clauses), (
        f"No clause says what {key} does. Write one in docs/rules.md that names `{word}`."
    )


@pytest.mark.parametrize("key", PLAY_KEYS)
def test_each_key_that_bears_on_play_changes_the_rule_sheet(key):
    printed = map(box if key in SHOWN_BY_THE_PARTS else how_to_play, themes_for(key))
    for (one, its_sheet), (other, others_sheet) in combinations(
        zip(values_of(key), printed, strict=True), 2
    ):
        assert its_sheet != others_sheet, (
            f"The rule sheet is the same with {key} = {one} and {other}. "
            "Give its field in theme/rules.py a Sentence, or word it in display/rule_sheet.py."
        )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rules": {"penalty": 0}}, "too few matches, your matches do not move you."),
        ({"deck": MUD}, "takes 2 places off your move.\nIf that takes your move below zero, go"),
        ({"deck": {"extras": [*MUD["extras"], {"name": "Dud"}]}}, "off your move.\nIf that takes"),
        ({"board": {"jumps": {4: 8}}}, "If any move, forward or back, ends on a number"),
        ({"rules": {"moves": [-1, 1, 4]}}, "0 matches: back 1.\n1 match: forward 1.\n2 or more"),
        ({"rules": {"overshoot": "bounces", "ties": "furthest"}}, "share the win."),
        ({"rules": {"swap_limit": 7}}, "at most 7 cards"),
        ({"rules": {"alike": True}, "deck": MUD}, "You may add these to any swap: Mud."),
        ({"rules": {"push_finishers": False}}, "cannot be pushed"),
        ({}, "count to three together"),
        ({}, "Use as many lanes as there are players, starting from lane 1."),
    ],
)
def test_the_sheet_says_what_happens(changes, words):
    assert words in sheet(**changes)


@pytest.mark.parametrize(
    ("before", "changes", "words"),
    [
        ({}, {"penalty": 0}, "instead"),
        ({}, {"moves": [0, 1, 3]}, "No more than"),
        ({}, {"match_cap": 8}, "No more than"),
        ({}, {"bonus_needs": 6}, "bonus"),
        ({}, {"bonus_needs": 1}, "twist"),
        ({}, {"set_size": 9}, "a set"),
        ({}, {"advanced_level": False}, "Advanced Game"),
        ({}, {"advanced_level": False}, "goes back"),
        ({"ties": "furthest"}, {"overshoot": "bounces"}, "left over"),
        ({"swap_limit": 7}, {"swap_limit": 8}, "at most"),
        ({"alike": True}, {"swap_limit": 1}, "must be alike"),
        ({"moves": [0, 2]}, {"moves": list(range(9))}, "depends on"),
    ],
)
def test_a_rule_that_does_nothing_is_left_out(before, changes, words):
    assert words in sheet(rules=before)
    assert words not in sheet(rules=before | changes)


def test_one_level_has_only_what_it_needs():
    assert "harder game" in sheet()
    assert "twist" in sheet("advanced")
    assert "harder game" not in sheet("advanced")
    assert sheet("main") == sheet(rules={"advanced_level": False})


def test_examples_name_the_level_only_if_there_are_two():
    one_level = BEDLAM.replace(rules={"advanced_level": False})
    assert next(examples(BEDLAM, 4))[2] == "Main Game, on Clown: forward 2."
    assert next(examples(one_level, 4))[2] == "On Clown: forward 2."


def test_slips_are_named():
    assert "is not a level" in refusal(how_to_play, BEDLAM, level="hard")[1]
    assert "must be a Theme" in refusal(how_to_play, "bedlam")[1]


@pytest.mark.parametrize("name", RULES)
def test_each_rule_has_words_of_its_own(name):
    """A rule may change the table of moves, and still not be stated."""
    is_asked_of_the_core = name in {"moves", "swap_limit", "advanced_level"}
    is_worded_by_hand = f"rules.{name}" in inspect.getsource(rule_sheet)
    assert RULES[name].sheet or is_worded_by_hand or is_asked_of_the_core, (
        f"The rule sheet does not state {name}. Give its field in theme/rules.py a Sentence."
    )
