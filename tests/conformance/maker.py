"""Makes the text of docs/conformance.json, which docs/testing.md describes."""

import json

from tests.conformance import house_rules, setting_up, swapping, turns

ABOUT = (
    "Conformance cases for ports of bedlam-rules. "
    "docs/testing.md says how to run them, and each clause is one of docs/rules.md."
)


def conformance_text():
    """Give the whole file: ASCII, with one case to a line, in the order of the clauses."""
    cases = [case for part in (setting_up, swapping, turns, house_rules) for case in part.cases()]
    cases.sort(key=lambda case: [int(number) for number in case["clause"].split(".")])
    lines = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    return f'{{"about":{json.dumps(ABOUT)},\n"cases":[\n{lines}\n]}}\n'
