"""A record, told turn by turn."""

from collections.abc import Iterator, Sequence

from bedlam_rules.cli.console import console_encoding
from bedlam_rules.core import Outcome, Phase, State, counted
from bedlam_rules.display import legend, race, signs, table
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
    yield from [
        "",
        *legend(theme, console_encoding()),
        "",
        *race(state, names, console_encoding()),
        "",
        f"Turn {state.turn}",
    ]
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
            yield from ["", *race(state, names, console_encoding())]
    winners = state.winners
    unfinished = f"The record ends in turn {state.turn}, with no winner."
    yield from ["", describe(Won(winners), theme) if winners else unfinished]


def _hands(state: State, names: Sequence[str]) -> list[str]:
    sign = signs(state.theme, console_encoding())
    rows = [
        [
            name,
            " ".join(map(sign.__getitem__, hand)),
            f"{score.matches} x {score.picture} {_VERDICTS[score.outcome]}",
        ]
        for name, hand, score in zip(names, state.hands, state.scores, strict=True)
    ]
    return table(rows, "    ")
