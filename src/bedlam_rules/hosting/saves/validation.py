"""Checks that what has the right shape is also possible: states, views and records."""

from typing import Any

import attrs

from bedlam_rules.core import NO_CARDS, RuleError, State, Table
from bedlam_rules.hosting.actions import Call
from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.records import Record
from bedlam_rules.hosting.sampling import sample_state
from bedlam_rules.hosting.snapshots import Snapshot, blaming, check_by_seat, restore
from bedlam_rules.hosting.stepping import step
from bedlam_rules.hosting.views import View, new_view, view

# The fields of a view that those of a Snapshot come from.
_VIEW_FIELDS = {
    "lanes": "pieces",
    "progress": "pieces",
    "progress_before": "pieces_before",
    "choices": "bonuses_used",
}


def load_state(**fields: Any) -> State:
    """Make a state from the fields of a save."""
    return restore(Snapshot(**fields))


def check_record(record: Record) -> Record:
    """Give back a record if every step of it is legal."""
    state = record.start
    for at, (sender, action) in enumerate(record.steps):
        try:
            state, _ = step(state, sender, action)
        except RuleError as error:
            raise SaveError(f"steps[{at}]", str(error)) from None
    return record


def load_view(**fields: Any) -> View:
    """Make a view from its fields. It is possible if some state, so viewed, gives just those."""
    claimed = _unchecked_view(fields)
    try:
        actual = view(sample_state(claimed, seed=0), claimed.seat)
    except SaveError as error:
        field = error.path.partition("[")[0]
        if field == "choices" and not claimed.bonuses_used:
            field = "own_choice" if claimed.own_choice else "scores"
        raise SaveError(_VIEW_FIELDS.get(field, field), error._message) from None
    for name, value in fields.items():
        if getattr(actual, name) != value:
            raise SaveError(name, "does not agree with the rest of the view")
    return actual


def _unchecked_view(fields: dict[str, Any]) -> View:
    players, seat = fields["players"], fields["seat"]
    for name in ("pieces", "hands", "calls"):
        check_by_seat(name, fields[name], players)
    if seat is not None and seat >= players:
        raise SaveError("seat", f"must be below the number of players, {players}")
    table = Table(**{name: fields[name] for name in attrs.fields_dict(Table)})
    own_call: Call | None = fields["own_call"]
    with blaming("own_call"):
        called = table.theme._packer.pack(own_call.cards) if own_call else NO_CARDS
    return new_view(table, seat, fields["hands"], fields["calls"], called, fields["own_choice"])
