"""Files as people save them, with their right answers."""

import json

import pytest

from bedlam_rules import parse_theme, read_theme
from tests.builders import ROOT, problems

CASES = json.loads((ROOT / "tests/cases/themes.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["files"], ids=lambda case: case["name"])
def test_a_file_loads_as_the_clean_one_or_is_refused_with_the_cause(case, folder):
    path = folder / "zoo.toml"
    path.write_bytes(case["text"].encode(case["encoding"]))
    if case.get("same_as_clean"):
        assert read_theme("zoo.toml") == parse_theme(CASES["clean"])
        return
    found = problems(read_theme, "zoo.toml")
    message = "\n".join(map(str, found)).lower()
    assert [word for word in case["mentions"] if word.lower() not in message] == []
    assert {problem.source for problem in found} == {"zoo.toml"}
    if "line" in case:
        assert case["line"] in [problem.line for problem in found]
