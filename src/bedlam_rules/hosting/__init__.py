"""For running a game among players who do not trust each other. Like the core, it does no I/O.

The host keeps the ``State`` and puts every action through ``step``. Players are sent only
``View``s and ``Event``s, which have no field that could hold another player's secret.

>>> from bedlam_rules import deal, load_theme
>>> state, events = step(deal(load_theme("bedlam"), 4, seed=7), 0, Call(["Clown", "Candle"]))
>>> events
(Called(seat=0, count=2),)
"""

from bedlam_rules.hosting.actions import (
    HOST,
    Accept,
    Action,
    Call,
    ChooseBonus,
    NextTurn,
    Sender,
    Swap,
    TimeUp,
    Withdraw,
)
from bedlam_rules.hosting.events import (
    BonusChosen,
    BonusUsed,
    Called,
    Crowned,
    Event,
    Jumped,
    Moved,
    Revealed,
    Swapped,
    TurnStarted,
    Withdrawn,
    Won,
)
from bedlam_rules.hosting.knowledge import Knowledge
from bedlam_rules.hosting.narration import describe
from bedlam_rules.hosting.sampling import sample_state
from bedlam_rules.hosting.saves.serialising import dumps, from_data, loads, to_data
from bedlam_rules.hosting.snapshots import SaveError
from bedlam_rules.hosting.stepping import Record, replay, step
from bedlam_rules.hosting.views import View, legal_actions, view

__all__ = [
    "HOST",
    "Accept",
    "Action",
    "BonusChosen",
    "BonusUsed",
    "Call",
    "Called",
    "ChooseBonus",
    "Crowned",
    "Event",
    "Jumped",
    "Knowledge",
    "Moved",
    "NextTurn",
    "Record",
    "Revealed",
    "SaveError",
    "Sender",
    "Swap",
    "Swapped",
    "TimeUp",
    "TurnStarted",
    "View",
    "Withdraw",
    "Withdrawn",
    "Won",
    "describe",
    "dumps",
    "from_data",
    "legal_actions",
    "loads",
    "replay",
    "sample_state",
    "step",
    "to_data",
    "view",
]
