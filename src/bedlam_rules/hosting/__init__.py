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
    Host as Host,
    Move as Move,
    NextTurn,
    Sender,
    Swap,
    TimeUp,
    Withdraw,
)
from bedlam_rules.hosting.errors import SaveError, within as within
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
from bedlam_rules.hosting.knowledge.knowledge import Knowledge
from bedlam_rules.hosting.narration import (
    describe,
    phrase_list as phrase_list,
    seat_name as seat_name,
)
from bedlam_rules.hosting.records import Record, replay
from bedlam_rules.hosting.sampling import sample_state
from bedlam_rules.hosting.saves.formats import (
    LARGEST_TEXT as LARGEST_TEXT,
    save_schema as save_schema,
)
from bedlam_rules.hosting.saves.json_text import check_size as check_size
from bedlam_rules.hosting.saves.serialising import dumps, from_data, loads, to_data
from bedlam_rules.hosting.saves.session_form import (
    MOST_CHANCES as MOST_CHANCES,
    GeneratorState as GeneratorState,
    Memory as Memory,
    SavedBot as SavedBot,
    SavedSession as SavedSession,
    read_session as read_session,
    write_session as write_session,
)
from bedlam_rules.hosting.snapshots import (
    check_by_seat as check_by_seat,
    snapshot_of as snapshot_of,
)
from bedlam_rules.hosting.stepping import step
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
