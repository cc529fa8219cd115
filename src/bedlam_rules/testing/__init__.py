"""Hypothesis strategies and contracts, for testing your own code against the rules.

Importing this module makes ``st.from_type`` work for our values, actions and events, and makes
Hypothesis print them as Python that rebuilds them.
"""

from bedlam_rules.base import require_extra as _require_extra

_require_extra("testing", "bedlam_rules.testing needs", "Hypothesis")

from bedlam_rules.testing.contracts import check_invariants, check_theme
from bedlam_rules.testing.machines import GameMachine, SessionMachine
from bedlam_rules.testing.printing import print_as_python as _print_as_python
from bedlam_rules.testing.strategies import (
    actions,
    events,
    games,
    hands,
    illegal_actions,
    register_types as _register_types,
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
