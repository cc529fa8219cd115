"""Hypothesis strategies and contracts, for testing your own code against the rules.

Importing this module makes ``st.from_type`` work for ``State``, ``Theme``, ``View`` and
``Record``, and makes Hypothesis print them as Python that rebuilds them.
"""

try:
    from hypothesis import strategies as _st
except ModuleNotFoundError as _error:
    _message = "bedlam_rules.testing needs Hypothesis: install the extra, bedlam-rules[testing]"
    raise ModuleNotFoundError(_message, name=_error.name) from _error

from bedlam_rules.core import State as _State, Theme as _Theme
from bedlam_rules.hosting import Record as _Record, View as _View
from bedlam_rules.testing.contracts import check_invariants, check_theme
from bedlam_rules.testing.machine import GameMachine
from bedlam_rules.testing.printing import print_as_python as _print_as_python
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

_st.register_type_strategy(_Theme, themes())
_st.register_type_strategy(_State, states())
_st.register_type_strategy(_View, views())
_st.register_type_strategy(_Record, games())
_print_as_python()
