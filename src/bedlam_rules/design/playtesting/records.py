"""Counts what each seat did in a recorded game."""

from collections import Counter

import attrs

from bedlam_rules.core import Level, Outcome
from bedlam_rules.hosting import Record, Revealed, Swapped, replay
from bedlam_rules.theme import Theme

COUNTED = ("matches", "swaps", "bonuses", "twists")


@attrs.frozen
class PlayedGame:
    """What a record shows. Only turns that were scored count."""

    theme: Theme
    players: int
    level: Level
    turns: int
    length: int | None  # in turns, if the game was finished; a record may begin part of the way in
    counts: tuple[Counter[str], ...]  # for each seat, of each thing that is counted


def count_record(record: Record) -> PlayedGame:
    """Replay a record, and count. A swap counts for both of its seats."""
    state, turns = record.start, 0
    counts = tuple(Counter[str]() for _ in range(state.players))
    swaps_this_turn = Counter[int]()
    for after, events in replay(record):
        state = after
        for event in events:
            if isinstance(event, Swapped):
                swaps_this_turn.update([event.a, event.b])
            elif isinstance(event, Revealed):
                turns += 1
                for seat, score in enumerate(event.scores):
                    counts[seat].update(
                        matches=score.matches,
                        swaps=swaps_this_turn.pop(seat, 0),
                        bonuses=int(score.outcome is Outcome.BONUS),
                        twists=int(score.outcome is Outcome.PENALTY),
                    )
    length = state.turn if state.winners else None
    return PlayedGame(state.theme, state.players, state.level, turns, length, counts)
