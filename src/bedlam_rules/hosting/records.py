"""A game as its first state and the actions since."""

from collections.abc import Iterable, Iterator
from typing import Self, final

import attrs

from bedlam_rules.base import RuleError, check_type, counted
from bedlam_rules.core import State
from bedlam_rules.hosting.actions import Action, NextTurn, Sender
from bedlam_rules.hosting.events import Event
from bedlam_rules.hosting.stepping import step


def _pairs(steps: Iterable[tuple[Sender, Action]]) -> tuple[tuple[Sender, Action], ...]:
    return tuple([(sender, action) for sender, action in steps])


@final
@attrs.frozen(repr=False)
class Record:
    """A first state and ``(sender, action)`` pairs. It has every secret, so it is the host's."""

    start: State = attrs.field(validator=lambda _record, _field, start: check_type(start, State))
    steps: tuple[tuple[Sender, Action], ...] = attrs.field(converter=_pairs)

    def __attrs_post_init__(self) -> None:
        if not self.start.theme.rules.redeal:  # 7.7: seeds do nothing, and 1.0 would refuse them
            steps = [(it[0], NextTurn()) if type(it[1]) is NextTurn else it for it in self.steps]
            object.__setattr__(self, "steps", tuple(steps))

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Record of {counted(len(self.steps), 'step')} from {self.start._summary()}>"


def replay(record: Record) -> Iterator[tuple[State, tuple[Event, ...]]]:
    """Lazily yield the state and the events after each step. An illegal step is a ``RuleError``."""
    state = check_type(record, Record).start
    for at, (sender, action) in enumerate(record.steps):
        try:
            state, events = step(state, sender, action)
        except RuleError as error:
            raise RuleError(error.code, f"at steps[{at}], {error}") from None
        yield state, events
