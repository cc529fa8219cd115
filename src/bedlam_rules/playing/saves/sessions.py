"""Gathers the facts of a session from its three parts, and puts them back."""

from collections.abc import Mapping

from bedlam_rules.hosting import SavedSession
from bedlam_rules.playing.bots.built_in import BotMaker
from bedlam_rules.playing.courtesy import Courtesy, callers
from bedlam_rules.playing.saves.bots import restore_bots, save_bot, state_of, wind_to
from bedlam_rules.playing.scheduler import Scheduler
from bedlam_rules.playing.timetable import Timetable


def save(scheduler: Scheduler, timetable: Timetable, courtesy: Courtesy) -> SavedSession:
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
        generator=state_of(scheduler.order_rng),
        events=tuple(scheduler.events[len(scheduler.events) - unheard :]),
        bots=bots,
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
    wind_to(scheduler.order_rng, saved.generator)
    restore_bots(scheduler, saved, own_bots)
