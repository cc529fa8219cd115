"""Events in English, in a theme's own words."""

from collections.abc import Callable, Sequence
from typing import assert_never

from bedlam_rules.core import Outcome, Score, Theme, bad_setup, counted, finish, listed, printable
from bedlam_rules.hosting.events import (
    BonusChosen,
    BonusUsed,
    Called,
    Crowned,
    Event,
    Moved,
    Revealed,
    Swapped,
    TurnStarted,
    Withdrawn,
    Won,
)


def describe(event: Event, theme: Theme, *, names: Sequence[str] | None = None) -> str:
    """Put an event into one line of plain text. ``names`` are the players', by seat.

    Control characters in names are spelt out; escaping for HTML or other markup is the caller's.
    """
    if not isinstance(event, Event):
        raise TypeError(f"expected one event, not a {type(event).__name__}")

    def who(seat: int) -> str:
        if names is None:
            return f"Seat {seat}"
        if isinstance(names, str) or seat >= len(names):
            raise bad_setup("names", f"names must list a name for each seat, seat {seat} included")
        return names[seat]

    return printable(_sentence(event, theme, who))


def _sentence(event: Event, theme: Theme, who: Callable[[int], str]) -> str:
    words = theme.words
    match event:
        case Called(seat, count):
            return f"{who(seat)} offers {counted(count, 'card')}."
        case Withdrawn(seat):
            return f"{who(seat)} withdraws the offer."
        case Swapped(a, b, count):
            return f"{who(a)} and {who(b)} swap {counted(count, 'card')}."
        case Revealed(_, scores):
            shown = "; ".join(
                f"{who(seat)} has {_held(score)}" for seat, score in enumerate(scores)
            )
            return f"Time is up, says {theme.timer.name}: {shown}."
        case BonusChosen(seat):
            return f"{who(seat)} has chosen how to use the bonus."
        case BonusUsed(seat, push):
            use = "move forward" if push is None else f"push {who(push)}'s {words.piece} back"
            return f"{who(seat)} uses the bonus to {use} {distance(theme, theme.rules.bonus)}."
        case Moved(seat, before, after):
            steps = after.progress - before.progress
            way = f"{'forward' if steps > 0 else 'back'} {distance(theme, abs(steps))}"
            where = "the finish" if after.progress >= finish(theme) else after.picture
            loss = f", and loses its {words.crown}" if before.crowned and not after.crowned else ""
            return f"{who(seat)}'s {words.piece} moves {way}, to {where}{loss}."
        case Crowned(seat):
            return f"{who(seat)}'s {words.piece} reaches the far end and gets its {words.crown}."
        case Won(seats):
            return f"{listed(map(who, seats))} {'wins' if len(seats) == 1 else 'share the win'}!"
        case TurnStarted(turn):
            return f"Turn {turn} begins."
        case _:
            assert_never(event)


def distance(theme: Theme, steps: int) -> str:
    """A number of squares, in the theme's words."""
    return counted(steps, theme.words.step, theme.words.steps)


def _held(score: Score) -> str:
    ending = {Outcome.BONUS: " and a set, for a bonus", Outcome.PENALTY: " but a set: the twist"}
    matches = counted(score.matches, f"{score.picture} card")
    return matches + ending.get(score.outcome, "")
