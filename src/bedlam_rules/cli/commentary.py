"""A record, told turn by turn."""

from collections.abc import Iterator, Sequence

from bedlam_rules.cli import boards
from bedlam_rules.cli.console import table
from bedlam_rules.core.scoring import Outcome
from bedlam_rules.core.state import Phase, State
from bedlam_rules.core.text import counted
from bedlam_rules.hosting import (
    BonusChosen,
    Called,
    Record,
    Revealed,
    Swapped,
    TurnStarted,
    Withdrawn,
    Won,
    describe,
    replay,
)

_VERDICTS = {
    Outcome.PLAIN: "",
    Outcome.BONUS: "and a set: a bonus",
    Outcome.PENALTY: "but a set: the twist",
}


def commentary(record: Record, *, verbose: bool) -> Iterator[str]:
    """Yield the lines that tell a game. Unless ``verbose``, each turn's swaps are only counted."""
    state, theme = record.start, record.start.theme
    names = [f"Seat {seat}" for seat in range(state.players)]
    yield f"{theme.name}: {getattr(theme.words, state.level)}, {state.players} players"
    yield from ["", *boards.legend(theme), "", *boards.race(state, names), "", f"Turn {state.turn}"]
    swaps = 0
    for state, events in replay(record):
        for event in events:
            swaps += isinstance(event, Swapped)
            if isinstance(event, TurnStarted):
                yield from ["", f"Turn {event.turn}"]
            elif isinstance(event, Revealed):
                yield f"  After {counted(swaps, 'swap')}, {theme.timer.name} stops."
                yield from _hands(state, names)
                swaps = 0
            elif isinstance(event, Called | Withdrawn | Swapped | BonusChosen):
                yield from [f"  {describe(event, theme)}"] if verbose else []
            elif not isinstance(event, Won):
                yield f"  {describe(event, theme)}"
        if state.phase in {Phase.MOVED, Phase.OVER}:
            yield from ["", *boards.race(state, names)]
    winners = state.winners
    unfinished = f"The record ends in turn {state.turn}, with no winner."
    yield from ["", describe(Won(winners), theme) if winners else unfinished]


def _hands(state: State, names: Sequence[str]) -> list[str]:
    sign = boards.signs(state.theme)
    rows = [
        [
            name,
            " ".join(map(sign.__getitem__, hand)),
            f"{score.matches} x {score.picture} {_VERDICTS[score.outcome]}",
        ]
        for name, hand, score in zip(names, state.hands, state.scores, strict=True)
    ]
    return table(rows, "    ")
