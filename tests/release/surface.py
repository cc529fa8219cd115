"""The public surface, one promise to a line. ``python -m tests.release.surface`` records new ones.

A line that no longer holds is a broken program. Remove one only with a step in the changelog.
"""

import argparse
import enum
import inspect
from importlib import import_module
from pathlib import Path
from types import UnionType
from typing import Union, get_args, get_origin

from bedlam_rules.cli.main import build_parser
from bedlam_rules.hosting import Action, Event
from bedlam_rules.theme.catalogue import PHRASES, THEME_WORDS

RECORD = Path(__file__).with_name("surface.txt")
MODULES = [
    "bedlam_rules",
    *(
        f"bedlam_rules.{it}"
        for it in ("hosting", "playing", "display", "design", "learning", "server", "testing")
    ),
]
CONSTRUCTED = {
    "Record",
    "Session",
    "Player",
    "RuleError",
    "ThemeError",
    "SaveError",
}  # besides actions and events


def surface():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            path = f"{module.__name__}.{name}"
            yield path
            yield from _promises(path, getattr(module, name))
    yield from _options("bedlam-rules", build_parser())
    yield from (f"every phrase may use ${word}" for word in THEME_WORDS)
    for name, phrase in PHRASES.items():
        yield f"phrase {name} has {', '.join(sorted(phrase.placeholders)) or 'no placeholders'}"


def _promises(path, value):
    if inspect.isfunction(value):
        yield from _parameters(path, value)
    elif isinstance(value, enum.EnumType):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in value)
    elif inspect.isclass(value):
        yield from _class(path, value)
    elif get_origin(value) in (Union, UnionType):
        yield from (f"{path} includes {kind.__name__}" for kind in get_args(value))


def _class(path, kind):
    if issubclass(kind, Exception):
        yield from (f"{path} is a {base.__name__}" for base in kind.__mro__[1:-2])
    if kind.__name__ in CONSTRUCTED or kind in get_args(Action | Event):
        yield from _parameters(path, kind)
    for name in members(kind):
        yield f"{path}.{name}"
        if inspect.isfunction(method := getattr(kind, name, None)):
            yield from _parameters(f"{path}.{name}", method)


def members(kind):
    """A class's public attributes and methods."""
    ours = [base for base in kind.__mro__[::-1] if base.__module__.startswith("bedlam_rules")]
    names = dict.fromkeys(
        name for base in ours for name in [*inspect.get_annotations(base), *vars(base)]
    )
    # A state machine's TestCase is Hypothesis's, though we give it other settings.
    return [name for name in names if not name.startswith("_") and name != "TestCase"]


def _parameters(path, function):
    for place, it in enumerate(inspect.signature(function).parameters.values()):
        position = "by name" if it.kind is it.KEYWORD_ONLY else f"at {place}"
        yield f"{path}({it.replace(annotation=it.empty)}) {position}"


def _options(path, parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from _options(f"{path} {name}", command)
        elif action.dest != "help":
            option = f"{path} {action.option_strings[0] if action.option_strings else action.dest}"
            takes = {0: "nothing", None: "one", "?": "at most one", "+": "several"}[action.nargs]
            yield f"{option} takes {takes}, default {action.default!r}"
            yield from (f"{option} may be {choice}" for choice in action.choices or ())


def recorded():
    return RECORD.read_text().splitlines()


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted({*recorded(), *surface()})))
