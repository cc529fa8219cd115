"""Every kind of save and message: how long each may be, and the schema of them all."""

from bedlam_rules.core import State
from bedlam_rules.hosting.records import Record
from bedlam_rules.hosting.saves.game_forms import ACTIONS, EVENTS, RECORDS, STATES, VIEWS
from bedlam_rules.hosting.saves.json_types import OneOf
from bedlam_rules.hosting.saves.knowledge_form import KNOWLEDGE
from bedlam_rules.hosting.saves.long_records import LARGEST_PARSED
from bedlam_rules.hosting.saves.session_form import SESSIONS
from bedlam_rules.hosting.views import View
from bedlam_rules.theme import DIALECT, NEWEST_FORMAT, Schema, theme_schema

EVERYTHING = OneOf({**STATES, **VIEWS, **RECORDS, **ACTIONS, **EVENTS})
"""All that ``dumps`` writes and ``loads`` reads."""

LARGEST_TEXT: dict[type, int] = {
    **dict.fromkeys(ACTIONS, 64 * 2**10),
    **dict.fromkeys(EVENTS, 2**20),
    State: LARGEST_PARSED,
    View: LARGEST_PARSED,
    Record: 256 * 2**20,
}
"""The longest JSON text of each kind, in bytes or characters."""


def save_schema() -> Schema:
    """Describe every save and message. Each has a definition under the name of its ``type``."""
    any_kind = OneOf({**EVERYTHING.by_class, **SESSIONS.by_class, **KNOWLEDGE.by_class})
    definitions = {
        **{form.tag: form.schema() for form in any_kind.by_class.values()},
        "action": OneOf(ACTIONS).schema(),
        "event": OneOf(EVENTS).schema(),
        "theme": theme_schema(),
        "open_theme": theme_schema(closed=False),
    }
    title = f"bedlam-rules saves and messages, formats 1 to {NEWEST_FORMAT}"
    return {"$schema": DIALECT, "title": title, **any_kind.schema(), "definitions": definitions}
