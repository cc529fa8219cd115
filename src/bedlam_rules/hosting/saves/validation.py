"""Checks that what has the right shape is also possible: states, views and records."""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from bedlam_rules.base import RuleError
from bedlam_rules.core import OpenFacts, State
from bedlam_rules.hosting.actions import Call, Move
from bedlam_rules.hosting.errors import SaveError
from bedlam_rules.hosting.sampling import fill_in
from bedlam_rules.hosting.snapshots import Snapshot, blaming, check_by_seat, restore
from bedlam_rules.hosting.stepping import step
from bedlam_rules.hosting.views import View, new_view, view
from bedlam_rules.theme import NO_CARDS

# The fields of a view that those of a Snapshot come from.
_VIEW_FIELDS = {
    "lanes": "pieces",
    "progress": "pieces",
    "progress_before": "pieces_before",
    "choices": "bonuses_used",
}


_OPEN_FIELDS = tuple(attrs.fields_dict(OpenFacts))


def load_state(**fields: Any) -> State:
    """Make a state from the fields of a save."""
    return restore(Snapshot(**fields))


def legal_steps(state: State, steps: Iterable[Move]) -> Iterator[Move]:
    """Pass on steps while they are legal, so that a bad record is refused at its first fault."""
    for at, move in enumerate(steps):
        try:
            state, _ = step(state, *move)
        except RuleError as error:
            raise SaveError(f"steps[{at}]", str(error)) from None
        yield move


def load_view(**fields: Any) -> View:
    """Make a view from its fields. It is possible if some state, so viewed, gives just those."""
    if "theme" not in fields:
        raise SaveError("theme", "is missing; if it was left out, pass theme= to load the view")
    claimed = _unchecked_view(fields)
    try:
        actual = view(fill_in(claimed, lambda items, _label: list(items)), claimed.seat)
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
    facts = OpenFacts(*map(fields.__getitem__, _OPEN_FIELDS))
    own_call: Call | None = fields["own_call"]
    with blaming("own_call"):
        called = facts.theme._packer.pack(own_call.cards) if own_call else NO_CARDS
    return new_view(facts, seat, fields["hands"], fields["calls"], called, fields["own_choice"])
