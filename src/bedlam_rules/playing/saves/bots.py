"""Takes a session's bots out of their seats for a save, and puts them back."""

from collections.abc import Mapping
from random import Random

from bedlam_rules.base import bad_setup, quote, suggest
from bedlam_rules.hosting import (
    GeneratorState,
    Memory,
    SavedBot,
    SavedSession,
    SaveError,
    view,
    within,
)
from bedlam_rules.playing.bots.built_in import BOTS, Bot, BotMaker, built_in_name
from bedlam_rules.playing.bots.policy import resume_plan, withheld_by
from bedlam_rules.playing.scheduler import Scheduler


def state_of(rng: Random) -> GeneratorState:
    """Give where a generator has got to."""
    _version, words, gauss = rng.getstate()
    return GeneratorState(words, gauss)


def wind_to(rng: Random, saved: GeneratorState) -> None:
    """Put a generator back where it had got to."""
    rng.setstate((Random.VERSION, saved.words, saved.gauss))


def save_bot(scheduler: Scheduler, seat: int) -> SavedBot | None:
    """Give the facts of a seat's bot, or ``None`` if the seat is a person's."""
    if seat not in scheduler.bots:
        return None
    seated = scheduler.bots[seat]
    built_in = built_in_name(seated.bot)
    return SavedBot(
        name=built_in or seated.name,
        built_in=built_in is not None,
        generator=state_of(seated.rng),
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
        wind_to(seated.rng, bot.generator)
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
