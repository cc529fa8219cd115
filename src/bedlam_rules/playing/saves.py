"""A saved session: its JSON form, the checks that it is possible, and taking and restoring it."""

import json
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from math import ulp
from typing import Any, cast

import attrs

from bedlam_rules.base import LARGEST_NUMBER, bad_setup, counted, quote, suggest
from bedlam_rules.core import Phase, State, copies, largest_gift
from bedlam_rules.hosting import Called, Event, Revealed, SaveError, Swapped, TurnStarted, Won, view
from bedlam_rules.hosting.saves.forms import EVENTS, NAME, SEAT, STATES, Seed, by_seat
from bedlam_rules.hosting.saves.json_text import MOST_STEPS
from bedlam_rules.hosting.saves.json_types import (
    Array,
    Integer,
    Nullable,
    Number,
    Object,
    OneOf,
    Plain,
    Tagged,
    check_parsed,
)
from bedlam_rules.hosting.snapshots import check_by_seat, within
from bedlam_rules.playing.bots import BOTS, Bot, BotMaker, built_in_name, resume_plan, withheld_by
from bedlam_rules.playing.scheduler import Scheduler
from bedlam_rules.playing.stalling import Stalling
from bedlam_rules.playing.timetable import Courtesy, Timetable, callers
from bedlam_rules.theme.keys import MOST_PLAYERS
from bedlam_rules.theme.values import Schema, Whole

MOST_CHANCES = 1200  # for each seat in a turn: one every 3 seconds of the longest timer


@attrs.frozen
class Memory:
    """What a bot's own ``to_data`` gave, which may be ``None``."""

    data: object

    @classmethod
    def copy_of(cls, data: object) -> "Memory":
        """Copy data by way of JSON, so that a bot and its save share nothing that can change."""
        try:
            return cls(json.loads(json.dumps(data, allow_nan=False)))
        except (TypeError, ValueError, RecursionError) as error:
            raise SaveError("", f"must be data that JSON can hold: {error}") from None


@attrs.frozen(kw_only=True)
class SavedBot:
    """The facts of a seated bot. ``unheard`` counts back from the last of the session's events."""

    name: str
    built_in: bool
    unheard: int
    withheld: tuple[str, ...] | None
    memory: Memory | None = None


@attrs.frozen(kw_only=True)
class SavedSession:
    """The facts of a session, not yet known to be possible. ``docs/formats.md`` explains each."""

    state: State
    seed: int
    pause: float
    patience: float
    courtesy: float
    chances: int
    now: float
    ends: float
    called_at: tuple[float | None, ...]
    order: tuple[int, ...]
    events: tuple[Event, ...]
    bots: tuple[SavedBot | None, ...]
    stalling: Stalling | None = None  # format 3 kept no count


class _AnyJson:
    """A bot's memory."""

    def read(self, data: object) -> Memory:
        return Memory.copy_of(data)

    def write(self, value: Memory) -> object:
        return value.data

    def schema(self) -> Schema:
        return {}


_WAIT = Number(0, LARGEST_NUMBER)
_MOMENT = Number(-2 * LARGEST_NUMBER, 2 * LARGEST_NUMBER)  # a time, give or take a wait
_COUNT = Integer(Whole(0, LARGEST_NUMBER))
_BOT = Object(
    SavedBot,
    {
        "name": NAME,
        "built_in": Plain(bool, "boolean"),
        "unheard": Integer(Whole(0, MOST_STEPS)),
        "withheld": Nullable(Array(NAME, MOST_PLAYERS)),
        "memory": _AnyJson(),
    },
    optional=("memory",),
    retired=("generator",),
)
_SESSION = Object(
    SavedSession,
    {
        "state": OneOf(STATES),
        "seed": Seed(),
        "pause": _WAIT,
        "patience": _WAIT,
        "courtesy": _WAIT,
        "chances": Integer(Whole(0, MOST_CHANCES)),
        "now": Number(-LARGEST_NUMBER, LARGEST_NUMBER),
        "ends": _MOMENT,
        "called_at": by_seat(Nullable(_MOMENT)),
        "order": Array(SEAT, MOST_CHANCES * MOST_PLAYERS),
        "events": Array(OneOf(EVENTS), MOST_STEPS),
        "bots": by_seat(Nullable(_BOT)),
        "stalling": Object(Stalling, {"furthest": by_seat(_COUNT), "idle_turns": _COUNT}),
    },
    optional=("stalling",),
    retired=("generator",),
)
SESSIONS = OneOf({SavedSession: Tagged("session", _SESSION, has_format=True)})


def write_session(saved: SavedSession) -> dict[str, Any]:
    """Give a session's facts as data that is ready for JSON."""
    return SESSIONS.write(saved)


def read_session(data: object) -> SavedSession:
    """Read a session's facts, or raise ``SaveError`` if they have the wrong shape."""
    return cast(SavedSession, SESSIONS.read(check_parsed(data)))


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
    if saved.stalling:
        check_by_seat("stalling.furthest", saved.stalling.furthest, state.players)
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


def save_bot(scheduler: Scheduler, seat: int) -> SavedBot | None:
    """Give the facts of a seat's bot, or ``None`` if the seat is a person's."""
    if seat not in scheduler.bots:
        return None
    seated = scheduler.bots[seat]
    built_in = built_in_name(seated.bot)
    return SavedBot(
        name=built_in or seated.name,
        built_in=built_in is not None,
        # The built-in bots go by their views alone, so they need no events kept for them.
        unheard=0 if built_in else len(scheduler.events) - seated.told,
        withheld=withheld_by(seated.bot, scheduler.state),
        memory=_memory_of(seated.bot, seat, seated.who),
    )


def _memory_of(bot: Bot, seat: int, who: str) -> Memory | None:
    if not hasattr(bot, "to_data"):
        return None
    try:
        data = bot.to_data()
    except Exception as error:
        error.add_note(f"This was raised in saving {who}.")
        raise
    with within(f"bots[{seat}].memory"):
        return Memory.copy_of(data)


def restore_bots(scheduler: Scheduler, saved: SavedSession, own: Mapping[int, BotMaker]) -> None:
    """Seat the saved bots again. ``own`` has the makers of those that are not built in."""
    scheduler.events = list(saved.events)
    for seat, bot in enumerate(saved.bots):
        if bot is None:
            continue
        make = _maker(bot, seat, own)
        # A function may only wrap the bot that was saved, but another class is another bot.
        name = make.__name__ if isinstance(make, type) and not bot.built_in else bot.name
        if bot.memory is not None:
            make = _remembering(make, bot.memory, f"bots[{seat}].memory")
        scheduler.seat_bot(seat, make, name)
        seated = scheduler.bots[seat]
        seated.told -= bot.unheard
        if bot.withheld is not None:
            resume_plan(seated.bot, view(saved.state, seat), bot.withheld)


def _maker(bot: SavedBot, seat: int, own: Mapping[int, BotMaker]) -> BotMaker:
    if bot.built_in:
        if bot.name not in BOTS:
            message = f"{quote(bot.name)} is not a built-in bot; {suggest(bot.name, BOTS)}"
            raise SaveError(f"bots[{seat}].name", message)
        return BOTS[bot.name]
    if seat not in own:
        played = f"seat {seat} was played by {quote(bot.name)}, which is not a built-in bot"
        raise bad_setup("bots", f"{played}; pass its class again, in bots={{{seat}: ...}}")
    return own[seat]


def _remembering(make: BotMaker, memory: Memory, path: str) -> BotMaker:
    """Give a maker of the bot with its memory, if it has a way to take that back."""

    def make_again() -> Bot:
        from_data = getattr(make, "from_data", None)
        if from_data is None:
            fresh = make()  # a function does not tell us its bot's class until it is called
            from_data = getattr(type(fresh), "from_data", None)
            if from_data is None:
                return fresh
        with within(path):
            try:
                bot: Bot = from_data(memory.data)
            except SaveError:
                raise
            except Exception as error:
                raise SaveError("", f"the bot's from_data raised {error!r}") from error
        if not hasattr(bot, "act"):
            raise TypeError(f"a bot's from_data must return the bot, not {quote(bot)}")
        return bot

    return make_again


def save(
    scheduler: Scheduler, timetable: Timetable, courtesy: Courtesy, stalling: Stalling
) -> SavedSession:
    """Give all that decides what a session will do next."""
    seats, calling = range(scheduler.state.players), callers(scheduler.state)
    bots = tuple(save_bot(scheduler, seat) for seat in seats)
    unheard = max((bot.unheard for bot in bots if bot), default=0)
    return SavedSession(
        state=scheduler.state,
        seed=scheduler.seed,
        pause=timetable.pause,
        patience=timetable.patience,
        courtesy=courtesy.seconds,
        chances=scheduler.chances,
        now=timetable.now,
        ends=timetable.ends,
        called_at=tuple(courtesy.called_at[seat] if seat in calling else None for seat in seats),
        order=tuple(chance.seat for chance in timetable.to_come),
        events=tuple(scheduler.events[len(scheduler.events) - unheard :]),
        bots=bots,
        stalling=stalling,
    )


def restore(
    saved: SavedSession,
    own_bots: Mapping[int, BotMaker],
    scheduler: Scheduler,
    timetable: Timetable,
    courtesy: Courtesy,
) -> None:
    """Bring the parts of a new session, made with the saved arguments, to the saved moment.

    Each saved time is put as far from the timetable's ``now`` as it was from the saved one.
    """

    def moved(time: float) -> float:
        if timetable.now == saved.now:
            return time  # adding and subtracting the same number could round it
        return timetable.now + (time - saved.now)

    timetable.plan(moved(saved.ends), saved.order)
    times = enumerate(saved.called_at)
    courtesy.called_at = {seat: moved(time) for seat, time in times if time is not None}
    restore_bots(scheduler, saved, own_bots)
