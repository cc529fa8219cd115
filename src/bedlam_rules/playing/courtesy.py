"""Which calls the bots must leave alone, so that people have time to accept them."""

from collections.abc import Collection, Iterable

import attrs

from bedlam_rules.core import State
from bedlam_rules.hosting import HOST, Call, view
from bedlam_rules.playing.scheduler import Taken


@attrs.define
class Courtesy:
    """How long a call is left for people, and when each seat last made one."""

    seconds: float
    called_at: dict[int, float]

    def note_calls(self, steps: Iterable[Taken], now: float) -> None:
        """Note the time of any call among these steps."""
        for sender, action, _events, _state in steps:
            if sender is not HOST and isinstance(action, Call):
                self.called_at[sender] = now

    def left_for_people(self, state: State, bots: Collection[int], now: float) -> list[int]:
        """Give the seats whose calls are still young, and that some person could accept."""
        if not self.seconds:
            return []
        people = set(range(state.players)).difference(bots)
        return [
            seat
            for seat in callers(state)
            if people - {seat} and now < self.called_at[seat] + self.seconds
        ]


def callers(state: State) -> list[int]:
    """Give the seats that have an open call."""
    return [seat for seat, count in enumerate(view(state, None).calls) if count]
