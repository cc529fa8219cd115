"""Records over 8 MiB, which are parsed a step at a time. Most tests lower that line."""

import json
import re
import subprocess
import sys

import pytest

from bedlam_rules.hosting import Call, Record, SaveError, Withdraw, dumps, loads
from bedlam_rules.hosting.saves import forms, json_text, serialising
from tests.builders import position

RECORD = Record(position(), [(0, Call("A")), (0, Withdraw())] * 200)
TEXT = dumps(RECORD)
EMPTY = dumps(Record(position(), []))


@pytest.fixture
def small_limits(monkeypatch):
    for module in (serialising, json_text):
        monkeypatch.setattr(module, "LARGEST_PARSED", 6000)
    for module in (forms, json_text):
        monkeypatch.setattr(module, "MOST_STEPS", 400)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        json.dumps(json.loads(TEXT), indent=1, sort_keys=True) + " " * 9000,
    ],
)
def test_a_long_record_loads_as_a_short_one_does(small_limits, text):
    assert loads(text, Record) == RECORD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[:-30], "steps[399]: is not a step, or the text is cut short"),
        (TEXT[:-2] + ",]}", "steps[399]: is not a step"),
        (TEXT[:-2] + ",{}]}", "steps: has more than 400 steps"),
        (TEXT.replace('"sender":0', '"sender":9', 1), "steps[0]: 9 is not a seat"),
        (TEXT.replace('"A"]}},{', "1]}},{", 1), "steps[0].action.cards[0]: must be a string"),
        (TEXT.replace('"steps"', '"other"'), "the limit for all but a record's steps"),
        (TEXT[:-1] + f',"more":"{"x" * 6000}"}}', "the limit for all but a record's steps"),
        (f"[{TEXT}]", "the limit for all but a record's steps"),
    ],
    ids=range(8),
)
def test_a_bad_long_record_is_refused_with_the_cause(small_limits, text, cause):
    with pytest.raises(SaveError, match=re.escape(cause)):
        loads(text, Record)


def test_a_record_that_is_too_long_is_not_replayed_on_saving(small_limits):
    with pytest.raises(SaveError, match="more than 400 steps"):
        dumps(Record(position(), [(0, Withdraw())] * 401))


JUNK = {
    "empty steps": 'head + b"{}," * n + b"{}]}"',
    "lists": 'head + b"[]," * n + b"[]]}"',
    "one step": "head + b'{\"action\":[' + b'[],' * n + b'[]]}]}'",
    "no steps": 'b"[" + b"{}," * n + b"{}]"',
    "a wide character": "head + '{\"\U0001f600\":0},'.encode() + b'{},' * n + b'{}]}'",
    "a step too many": 'head + b\'{"sender":0,"action":{"type":"call","cards":["A"]}},\' '
    '* 2_000_000 + b"{}]}"',
}


@pytest.mark.release
@pytest.mark.parametrize("junk", JUNK)
def test_255_mebibytes_of_junk_are_refused_within_a_gigabyte_and_a_half(junk):
    program = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, (1500 * 10**6,) * 2)
from bedlam_rules.hosting import *
head, n = {EMPTY[:-2].encode()!r}, 85 * 2**20
try:
    loads({JUNK[junk]}, Record)
except SaveError as error:
    print("refused")
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "refused\n"
