"""What a bot is, and those that come with the library."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Protocol, TypeAlias, cast

from bedlam_rules.base import bad_setup, quote, suggest
from bedlam_rules.hosting import Action, Event, View
from bedlam_rules.playing.bots.policy import ClockWatchingBot, StyledBot
from bedlam_rules.playing.bots.style import Style


class Bot(Protocol):
    """A player. A new one is made for each seat in each game, so it may remember things.

    If it also has ``on_chance(left)``, that is called before each ``act`` with the number of
    chances that it has left in the turn, counting that one.

    To keep its memory in a saved ``Session``, give it ``to_data()``, which returns data that is
    ready for JSON, and give its class ``from_data(data)``, which makes the bot again.
    """

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act, given the events since the last one. ``None`` lets it pass.

        A seat that wins a bonus gets one more chance, in which ``None`` moves it forward.
        """


BotMaker: TypeAlias = Callable[[], Bot]
Bots: TypeAlias = Iterable[str | BotMaker] | Mapping[str, str | BotMaker]


class IdleBot:
    """Never swaps."""

    _style = Style(pace=0)

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Let the chance pass."""
        return None


class RandomBot(StyledBot):
    """Trades any of its cards, and uses a bonus any way it may."""

    _style = Style(slips=100, bonus="any")


class NoviceBot(StyledBot):
    """Plays like a child: slowly, a card or two at a time, and now and then giving a match away."""

    _style = Style(pace=50, slips=15, largest_call=2)


class CollectorBot(StyledBot):
    """Keeps its matches and trades the rest, blind to sets. Its bonuses move it forward."""

    _style = Style()


class TacticianBot(StyledBot):
    """Collects, and at the advanced level minds its sets.

    With enough matches for a bonus it chases a set. With too few it dumps any set before the
    twist can catch it. Its bonuses push the leader.
    """

    _style = Style(minds_sets=True, bonus="leader")


class ExpertBot(ClockWatchingBot):
    """Trades all that it can spare at once, and watches the clock.

    It keeps back what the two leading opponents need.
    """

    _style = Style(largest_call=16, bold=True, minds_sets=True, withholds=2, clock=1)


BOTS: dict[str, BotMaker] = {
    "idle": IdleBot,
    "random": RandomBot,
    "novice": NoviceBot,
    "collector": CollectorBot,
    "tactician": TacticianBot,
    "expert": ExpertBot,
}
BOT_NAMES: tuple[str, ...] = tuple(BOTS)
"""The names of the built-in bots, from the weakest to the strongest."""


def bot_maker(bot: str | BotMaker) -> BotMaker:
    """Give the maker that a caller's name, class or function stands for."""
    maker = BOTS.get(bot) if isinstance(bot, str) else bot
    if not callable(maker):
        if hasattr(bot, "act"):
            name = type(bot).__name__
            raise bad_setup("bots", f"a bot is given by its class: pass {name}, not {name}()")
        raise bad_setup("bots", f"{quote(bot)} is not a bot's name or class; {suggest(bot, BOTS)}")
    return maker


def style_of(maker: BotMaker) -> Style | None:
    """Give a built-in bot's style. A subclass may play otherwise, so it has none."""
    return cast(Style, vars(maker)["_style"]) if maker in BOTS.values() else None


def built_in_name(bot: Bot) -> str | None:
    """Give a bot's name, if it is a built-in one. A subclass is its author's own."""
    return next((name for name, kind in BOTS.items() if type(bot) is kind), None)
