"""Programs keep working: the public surface is as it was recorded."""

import inspect
import typing
from importlib import import_module
from types import SimpleNamespace

import pytest

from bedlam_rules.testing import GameMachine, SessionMachine
from tests.release.surface import MODULES, members, recorded, surface


def test_every_recorded_name_argument_and_option_is_still_there():
    assert sorted(set(recorded()) - set(surface())) == []


def test_nothing_is_public_by_accident():
    new = sorted(set(surface()) - set(recorded()))
    assert new == [], "to promise these for good, run: make docs"


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_has_type_hints_that_resolve(module):
    for value in map(vars(import_module(module)).get, import_module(module).__all__):
        parts = (
            [value, *(getattr(value, it, None) for it in members(value))]
            if inspect.isclass(value)
            else [value]
        )
        for part in (getattr(it, "fget", it) for it in parts):
            if part in (
                GameMachine,
                SessionMachine,
            ):  # Hypothesis's base class has hints that do not resolve
                part = SimpleNamespace(__annotations__=inspect.get_annotations(part))
            if inspect.isfunction(part) or isinstance(part, type | SimpleNamespace):
                assert isinstance(typing.get_type_hints(part), dict)


@pytest.mark.parametrize("module", MODULES)
def test_a_public_module_has_no_function_or_class_that_is_not_listed(module):
    module = import_module(module)
    named = {
        name
        for name, value in vars(module).items()
        if not name.startswith("_") and not inspect.ismodule(value) and name != "TYPE_CHECKING"
    }
    assert named == set(module.__all__)
