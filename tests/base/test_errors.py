import copy
import pickle

import pytest

from bedlam_rules import BedlamError, ErrorCode, Problem, RuleError, ThemeError
from bedlam_rules.base import require_extra
from bedlam_rules.hosting import SaveError

PROBLEM = Problem("zoo.toml", 3, "rules.bonus", "is wrong")


@pytest.mark.parametrize(
    ("error", "message", "fields"),
    [
        (RuleError(ErrorCode.NO_CALL, "no"), "no", {"code": "no_call"}),
        (
            ThemeError(PROBLEM, Problem(None, None, None, "too")),
            "zoo.toml:3: rules.bonus: is wrong\ntoo",
            {"problems": (PROBLEM, Problem(None, None, None, "too"))},
        ),
        (SaveError("hands[0]", "is wrong"), "hands[0]: is wrong", {"path": "hands[0]"}),
    ],
)
def test_an_error_is_a_value_error_that_survives_pickling(error, message, fields):
    for clone in (error, pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
        assert isinstance(clone, BedlamError)
        assert isinstance(clone, ValueError)
        assert (type(clone), str(clone)) == (type(error), message)
        assert {name: getattr(clone, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("problem", "shown"),
    [
        (Problem("zoo.toml", None, None, "is wrong"), "zoo.toml: is wrong"),
        (Problem(None, 3, "name", "is wrong"), "line 3: name: is wrong"),
        (Problem("\x1b[2J.toml", 1, None, "is wrong"), "\\x1b[2J.toml:1: is wrong"),
    ],
)
def test_a_problem_shows_what_is_known_of_its_place(problem, shown):
    assert str(problem) == shown


def test_a_missing_package_is_named_with_its_extra():
    require_extra("art", "photos need", "Pillow", "pillow-heif", "Attrs")
    with pytest.raises(ModuleNotFoundError) as caught:
        require_extra("magic", "spells need", "Attrs", "No_Such_Wand")
    assert (caught.value.name, str(caught.value)) == (
        "no_such_wand",
        "spells need No_Such_Wand: install the extra, bedlam-rules[magic]",
    )
