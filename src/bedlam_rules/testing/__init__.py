"""Hypothesis strategies and contracts, for testing your own code against the rules.

Importing this module makes ``st.from_type`` work for our values, actions and events, and makes
Hypothesis print them as Python that rebuilds them.
"""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError as _error:
    _message = "bedlam_rules.testing needs Hypothesis: install the extra, bedlam-rules[testing]"
    raise ModuleNotFoundError(_message, name=_error.name) from _error

from bedlam_rules.testing.contracts import check_invariants, check_theme
from bedlam_rules.testing.from_type import register_types as _register_types
from bedlam_rules.testing.machine import GameMachine
from bedlam_rules.testing.printing import print_as_python as _print_as_python
from bedlam_rules.testing.session_machine import SessionMachine
from bedlam_rules.testing.strategies import (
    actions,
    events,
    games,
    hands,
    illegal_actions,
    states,
    themes,
    views,
)

__all__ = [
    "GameMachine",
    "SessionMachine",
    "actions",
    "check_invariants",
    "check_theme",
    "events",
    "games",
    "hands",
    "illegal_actions",
    "states",
    "themes",
    "views",
]

_register_types()
_print_as_python()
