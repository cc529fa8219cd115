"""Checks that a saved session, whose fields all have the right shape, is also possible."""

from collections import Counter
from itertools import chain
from math import ulp

from bedlam_rules.base import counted, quote
from bedlam_rules.core import Phase, State, copies, largest_gift
from bedlam_rules.hosting import (
    Called,
    Event,
    Revealed,
    SavedBot,
    SavedSession,
    SaveError,
    Swapped,
    TurnStarted,
    Won,
    check_by_seat,
    view,
)

_ROUNDING_SECONDS = 0.001


def check_possible(saved: SavedSession) -> None:
    """Raise ``SaveError`` at the first field that no session could have written."""
    state = saved.state
    if saved.ends < saved.now and state.phase is not Phase.OVER:
        raise SaveError("ends", f"is {saved.ends}, which is before now, {saved.now}")
    _check_calls(saved)
    _check_rounds(saved)
    _check_chances_left(saved)
    for at, event in enumerate(saved.events):
        if fault := _fault_of(event, state):
            raise SaveError(f"events[{at}]", fault)
    check_by_seat("bots", saved.bots, state.players)
    for seat, bot in enumerate(saved.bots):
        if bot is not None:
            _check_bot(bot, seat, saved)


def _check_calls(saved: SavedSession) -> None:
    check_by_seat("called_at", saved.called_at, saved.state.players)
    for seat, count in enumerate(view(saved.state, None).calls):
        path, time = f"called_at[{seat}]", saved.called_at[seat]
        if time is None:
            if count:
                raise SaveError(path, f"is null, but seat {seat} has an open call")
        elif not count:
            raise SaveError(path, f"must be null, as seat {seat} has no open call")
        elif time > saved.now:
            raise SaveError(path, f"is {time}, which is after now, {saved.now}")


def _check_rounds(saved: SavedSession) -> None:
    """The order is whole rounds, after what is left of one that has begun."""
    players = saved.state.players
    seen = set[tuple[int, int]]()
    for at, seat in enumerate(saved.order):
        if seat >= players:
            raise SaveError(f"order[{at}]", f"must be below the number of players, {players}")
        rounds_after = (len(saved.order) - 1 - at) // players
        if (seat, rounds_after) in seen:
            raise SaveError(f"order[{at}]", f"gives seat {seat} a second chance in one round")
        seen.add((seat, rounds_after))


def _check_chances_left(saved: SavedSession) -> None:
    """The order has the chances that are still to come on the timer, and no others."""
    state, left = saved.state, len(saved.order)
    slots = state.players * saved.chances if state.phase is Phase.SWAPPING else 0
    seconds_left, slots_a_second = saved.ends - saved.now, slots / state.theme.timer.seconds
    # A chance is in the middle of its slot. Times that were moved by a pause have been rounded.
    rounding = _ROUNDING_SECONDS + 4 * ulp(saved.ends)
    slack = 0.5 + rounding * slots_a_second
    if left > slots or abs(left - min(seconds_left * slots_a_second, slots)) > slack:
        has = f"has {counted(left, 'chance')}"
        raise SaveError("order", f"{has}, which does not fit the phase, chances, now and ends")


def _fault_of(event: Event, state: State) -> str | None:
    """Say why an event cannot be from this game, if that is plain."""
    if isinstance(event, Won):
        return None if event.seats == state.winners else "does not name the state's winners"
    if isinstance(event, TurnStarted):
        return None if event.turn <= state.turn else f"is after the state's turn, {state.turn}"
    if isinstance(event, Revealed):
        is_dealt = [*map(len, event.hands)] == [state.theme.deck.hand] * state.players
        deck = Counter(copies(state.theme, state.players))
        if not is_dealt or Counter(chain(*event.hands)) != deck:
            return "shows hands that are not this game's deck"
        return None if len(event.scores) == state.players else "needs a score for each seat"
    if isinstance(event, Called | Swapped) and event.count > largest_gift(state.theme):
        return f"has more cards than a side may give, {largest_gift(state.theme)}"
    if isinstance(event, Swapped) and event.a == event.b:
        return "has a seat swap with itself"
    seats = (getattr(event, field, None) or 0 for field in ("seat", "a", "b", "push"))
    return None if max(seats) < state.players else "names a seat that this game does not have"


def _check_bot(bot: SavedBot, seat: int, saved: SavedSession) -> None:
    if bot.unheard > len(saved.events):
        message = f"is {bot.unheard}, but the session has {counted(len(saved.events), 'event')}"
        raise SaveError(f"bots[{seat}].unheard", message)
    collected = {piece.picture for at, piece in enumerate(saved.state.pieces) if at != seat}
    for picture in bot.withheld or ():
        if picture not in collected:
            message = f"has {quote(picture)}, which no opponent is collecting"
            raise SaveError(f"bots[{seat}].withheld", message)
