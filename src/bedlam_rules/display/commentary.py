"""A game told as it goes, in the theme's phrases."""

from collections.abc import Iterable, Iterator

import attrs

from bedlam_rules.core import Phase, State, finish
from bedlam_rules.display.explanations import explain
from bedlam_rules.display.text_board import hand_rows, legend, race
from bedlam_rules.hosting import (
    BonusChosen,
    Called,
    Event,
    Revealed,
    Swapped,
    TurnStarted,
    Withdrawn,
    Won,
    describe,
)
from bedlam_rules.theme import Theme

_SMALL_NEWS = Called | Withdrawn | Swapped | BonusChosen


@attrs.define
class Commentary:
    """Gives the lines that tell a game.

    If ``verbose``, it tells each swap and explains every piece's move. Otherwise it counts the
    swaps, and explains only the moves of the ``person``'s seat.
    """

    theme: Theme
    encoding: str
    verbose: bool
    person: int | None = None
    _swaps: int = 0

    def opening(self, state: State) -> list[str]:
        """Name the game, and draw its start."""
        level = getattr(self.theme.words, state.level)
        return [
            self.theme.phrase("title", level=level, count=state.players),
            *["", *legend(self.theme, self.encoding), "", *race(state, None, self.encoding)],
            *["", self.theme.phrase("turn", turn=state.turn)],
        ]

    def step(self, state: State, events: Iterable[Event]) -> Iterator[str]:
        """Tell of one step, given the state after it."""
        theme = self.theme
        for event in events:
            self._swaps += isinstance(event, Swapped)
            if isinstance(event, TurnStarted):
                yield from ["", theme.phrase("turn", turn=event.turn)]
            elif isinstance(event, Revealed):
                yield f"  {theme.phrase('time_up', count=self._swaps)}"
                yield from hand_rows(state, None, self.encoding, "    ")
                self._swaps = 0
            elif not isinstance(event, Won) and (
                self.verbose or not isinstance(event, _SMALL_NEWS)
            ):
                yield f"  {describe(event, theme)}"
        if state.phase in {Phase.MOVED, Phase.OVER}:
            yield from self._explanations(state)
            yield from ["", *race(state, None, self.encoding)]

    def _explanations(self, state: State) -> Iterator[str]:
        for seat in range(state.players):
            if self.verbose or seat == self.person:
                yield from ["", f"  {self.theme.phrase('seat', seat=seat)}"]
                yield from (f"    {sentence}" for sentence in explain(state, seat))

    def closing(self, state: State) -> list[str]:
        """Name the winners, if there are any."""
        if state.winners:
            return ["", *_why_it_ended(state), describe(Won(state.winners), self.theme)]
        return ["", self.theme.phrase("unfinished", turn=state.turn)]


def _why_it_ended(state: State) -> list[str]:
    """A win needs no explaining, unless the winners are not home."""
    if state.pieces[state.winners[0]].progress >= finish(state.theme):
        return []
    return [state.theme.phrase("rule_turn_limit", turn=state.turn)]
