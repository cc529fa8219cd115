"""Whatever a client or a damaged file holds, the answer is a SaveError with the cause."""

import pytest
from hypothesis import given, settings, strategies as st

from bedlam_rules import RuleError, State, apply_bonus, deal
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Action,
    Call,
    Record,
    SaveError,
    TimeUp,
    View,
    dumps,
    from_data,
    loads,
    step,
    to_data,
    view,
)
from bedlam_rules.testing import check_invariants
from bedlam_rules.theme.keys import NEWEST_FORMAT
from tests.builders import A_BONUS, B_BONUS, letters, position, scored

CALLING = step(position(A_BONUS, B_BONUS), 0, Call("A"))[0]
CHOOSING = apply_bonus(scored(A_BONUS, B_BONUS), 0, push=2)
MOVED = apply_bonus(CHOOSING, 1)
RECORD = Record(CALLING, [(1, Accept(0, "B")), (HOST, TimeUp())])
GONE = object()


def save_error(load, *arguments):
    with pytest.raises(SaveError) as caught:
        load(*arguments)
    return caught.value


def spoilt(value, where, new):
    data = holder = to_data(value)
    *outer, last = where
    for key in outer:
        holder = holder[key]
    if new is GONE:
        del holder[last]
    else:
        holder[last] = new
    return data


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty or cut short"),
        ('{"type": "ca', "empty or cut short"),
        ("{'type': 'call'}", "not valid JSON at line 1, column 2"),
        ('{"type": "withdraw"} {}', "Extra data"),
        (b'{"type": "\xe9"}', "byte 10 is not valid UTF-8"),
        ({"type": "withdraw"}, "use from_data()"),
        (" " * 2**16 + "1", "larger than 64 KiB"),
        ("[" * 60_000, "nested more than 32 deep"),
        ('{"a":' * 33, "nested more than 32 deep"),
        ("9" * 5000, "5000 digits"),
        ('{"type": "choose_bonus", "push": NaN}', "NaN is not a JSON number"),
        ('{"type": "choose_bonus", "push": 1e999}', "push: must be a whole number"),
        ('{"type": "choose_bonus", "push": true}', "not true"),
        ('{"type": "call", "type": "withdraw"}', '"type" is given twice'),
        ("[]", "must be an object"),
        ("{}", 'type: must be "call", "withdraw"'),
        ('{"type": "called", "seat": 0, "count": 1}', 'not "called"'),
        ('{"type": "call"}', "cards: is missing"),
        ('{"type": "call", "card": []}', 'unknown field "card"; did you mean "cards"?'),
        ('{"type": "withdraw", "seat": 1}', 'unknown field "seat"; remove it'),
        ('{"type": "call", "cards": "A"}', "cards: must be a list"),
        ('{"type": "call", "cards": ["A", {}]}', "cards[1]: must be a string, not an object"),
        ('{"type": "\\u001b[2J"}', '"\\x1b[2J"'),
    ],
)
def test_a_bad_message_is_refused_with_the_cause(text, cause):
    assert cause in str(save_error(loads, text, Action))


def test_brackets_in_a_string_are_not_nesting():
    assert loads(dumps(Call('\\"' + "[" * 99)), Action) == Call('\\"' + "[" * 99)


def test_each_kind_has_its_own_size_limit():
    assert "larger than 8 MiB" in str(save_error(loads, " " * (2**23 + 1), State))


@pytest.mark.parametrize(
    ("value", "where", "new", "path", "cause"),
    [
        (CALLING, ["format"], 99, "format", "needs a newer release"),
        (CALLING, ["format"], GONE, "format", f"from 1 to {NEWEST_FORMAT}, not null"),
        (CALLING, ["type"], "view", "type", 'must be "state"'),
        (CALLING, ["seed"], 7, "", "unknown field"),
        (CALLING, ["theme"], "bedlam", "theme", "a theme is a table"),
        (CALLING, ["theme", "rules", "bonus"], 0, "theme.rules.bonus", "from 1 to 50"),
        (CALLING, ["theme", "extends"], "bedlam", "theme.extends", "is for files"),
        (CALLING, ["level"], "hard", "level", '"main" or "advanced"'),
        (CALLING, ["turn"], 0, "turn", "from 1"),
        (CALLING, ["hands", 0, 0], "B", "hands", "must make up a deck"),
        (CALLING, ["hands", 0, 0], "Z", "hands", "is not a picture"),
        (CALLING, ["hands", 0, 0], GONE, "hands", "must have 8 cards"),
        (CALLING, ["hands"], [], "hands", "for 2 to 8 players"),
        (CALLING, ["lanes", 1], 0, "lanes", "a lane of its own"),
        (CALLING, ["progress", 0], 22, "progress", "from 0 to 21"),
        (CALLING, ["progress_before"], [0] * 6, "progress_before", "must be empty"),
        (CALLING, ["calls"], [], "calls", "each of the 6 seats"),
        (CALLING, ["calls", 0], ["B"], "calls[0]", "holds 0"),
        (CALLING, ["choices"], [{"seat": 0, "push": None}], "choices[0]", "still swapping"),
        (CALLING, ["choices"], [[0, None]], "choices[0]", "must be an object"),
        (CHOOSING, ["calls", 0], ["A"], "calls[0]", "cannot call now"),
        (CHOOSING, ["choices", 0, "seat"], 3, "choices[0]", "won no bonus"),
        (CHOOSING, ["phase"], "over", "phase", "the rest of the position is bonus"),
        (MOVED, ["progress", 0], 21, "progress", "hands and bonuses lead to"),
        (MOVED, ["progress_before"], [], "progress_before", "each of the 6 seats"),
        (RECORD, ["start", "turn"], "1", "start.turn", "whole number"),
        (RECORD, ["steps", 1, "sender"], 0, "steps[1]", "only HOST"),
        (RECORD, ["steps", 1, "sender"], "admin", "steps[1].sender", 'must be "host"'),
        (RECORD, ["steps", 0, "action", "cards"], [1], "steps[0].action.cards[0]", "a string"),
        (view(CALLING, 0), ["theme"], None, "theme", "a theme is a table"),
        (view(CALLING, 0), ["seat"], 6, "seat", "below the number of players"),
        (view(CALLING, 0), ["hands"], [], "hands", "each of the 6 seats"),
        (view(CALLING, 0), ["hands", 1], list(B_BONUS), "hands", "does not agree"),
        (view(CALLING, 0), ["own_call", "cards"], ["Z"], "own_call", "is not a picture"),
        (view(CALLING, 0), ["pieces", 0, "square"], 3, "pieces", "does not agree"),
        (view(CALLING, 0), ["pieces", 0, "lane"], 1, "pieces", "a lane of its own"),
        (view(CALLING, 0), ["winners"], [0], "winners", "does not agree"),
        (view(CHOOSING, 0), ["own_choice", "push"], 0, "own_choice", "cannot push itself"),
        (view(CHOOSING, 1), ["scores", 3, "outcome"], "bonus", "scores", "won no bonus"),
        (view(MOVED, 1), ["bonuses_used", 0, "push"], 0, "bonuses_used", "cannot push itself"),
    ],
    ids=lambda value: type(value).__name__ if hasattr(value, "__attrs_attrs__") else None,
)
def test_an_impossible_save_is_refused_with_the_path_of_the_bad_field(
    value, where, new, path, cause
):
    error = save_error(from_data, spoilt(value, where, new), type(value))
    assert error.path == path
    assert cause in str(error)


def places(data):
    items = data.items() if isinstance(data, dict) else enumerate(data[:2])
    for key, item in items:
        yield [key]
        if isinstance(item, dict | list):
            yield from ([key, *rest] for rest in places(item))


JUNK = [GONE, None, True, -1, 0, 1, 5, 15, 1.5, 2**70, "", "A", "bonus", [], [None], [[]], {}]


@pytest.mark.parametrize(
    "value",
    [CALLING, CHOOSING, RECORD, view(CALLING, 0), view(CHOOSING, 0), view(MOVED, None)],
    ids=lambda value: type(value).__name__,
)
def test_any_one_field_spoilt_gives_a_valid_value_or_a_save_error(value):
    refused = 0
    for where in places(to_data(value)):
        for new in JUNK if "theme" not in where[:-1] else []:
            try:
                loaded = from_data(spoilt(value, where, new), type(value))
            except SaveError:
                refused += 1
                continue
            assert loads(dumps(loaded), type(value)) == loaded
            if isinstance(loaded, State):
                check_invariants(loaded)
    assert refused > 100


@settings(max_examples=200)
@given(st.integers(0, 60), st.integers(0, 9), st.binary(max_size=3) | st.sampled_from([b"1", b'"']))
def test_a_damaged_message_is_refused_or_is_a_legal_action(at, length, junk):
    text = dumps(Accept(0, "B")).encode()
    try:
        state, _ = step(CALLING, 1, loads(text[:at] + junk + text[at + length :], Action))
    except (SaveError, RuleError):
        return
    check_invariants(state)


def test_a_save_cut_short_anywhere_is_refused():
    text = dumps(view(CHOOSING, 0))
    for length in range(0, len(text), 7):
        assert "not valid JSON" in str(save_error(loads, text[:length], View))


@pytest.mark.parametrize(
    ("rules", "field", "value"),
    [({"ties": "play_on"}, "progress", [30, 0]), ({"advanced_level": False}, "level", "advanced")],
)
def test_a_start_that_house_rules_forbid_is_refused_at_its_field(rules, field, value):
    data = to_data(deal(letters(rules=rules), 2, seed=1)) | {field: value}
    assert save_error(from_data, data, State).path == field
