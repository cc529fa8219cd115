"""The terms of a game between bots: which bots play, where they sit, and how often they act."""

from collections.abc import Iterable, Mapping
from itertools import islice
from random import Random
from typing import Any

import attrs

from bedlam_rules.base import bad_setup, check_number
from bedlam_rules.core import Level, check_level, check_players
from bedlam_rules.hosting import MOST_CHANCES as MOST_CHANCES
from bedlam_rules.playing.bots.built_in import BOTS, BotMaker, Bots, bot_maker
from bedlam_rules.theme import MOST_PLAYERS, Theme

DEFAULT_BOTS = ("collector", "tactician")
SECONDS_PER_CHANCE = 3


@attrs.frozen
class Terms:
    """The checked terms on which games are played."""

    theme: Theme
    players: int
    level: Level
    bots: tuple[tuple[str, BotMaker], ...]
    chances: int

    def seating(self, seed: int) -> list[tuple[str, BotMaker]]:
        """Seat the bots as evenly as they go, at random, so that any may meet any other."""
        rng, (each, odd) = Random(f"{seed}:seating"), divmod(self.players, len(self.bots))
        seated = [*self.bots * each, *rng.sample(self.bots, odd)]
        rng.shuffle(seated)
        return seated


def check_terms(
    theme: Theme, players: int, level: Level | str, bots: Bots, chances: int | None
) -> Terms:
    """Check the arguments that ``play`` and ``simulate`` share."""
    players, chances = check_players(theme, players), check_chances(theme, chances)
    return Terms(theme, players, check_level(level, theme), _name_bots(bots), chances)


def check_chances(theme: Theme, chances: int | None) -> int:
    """Give the number of chances that a seat has in a turn: as asked, or else by the timer."""
    if chances is None:
        return max(round(theme.timer.seconds / SECONDS_PER_CHANCE), 1)
    return check_number("chances", chances, 0, MOST_CHANCES)


def _name_bots(bots: Bots) -> tuple[tuple[str, BotMaker], ...]:
    is_many = isinstance(bots, Iterable) and not isinstance(bots, str)
    given: list[Any] = list(islice(bots, MOST_PLAYERS + 1)) if is_many else [bots]
    if not 1 <= len(given) <= MOST_PLAYERS:
        raise bad_setup("bots", f"bots must list 1 to {MOST_PLAYERS} bots")
    if isinstance(bots, Mapping):
        return tuple((str(name), bot_maker(bots[name])) for name in given)
    names = {maker: name for name, maker in BOTS.items()}
    makers = list(map(bot_maker, given))
    for place, maker in enumerate(makers):
        if maker not in names:
            name = getattr(maker, "__name__", type(maker).__name__)
            names[maker] = f"{name} {place}" if name in names.values() else name
    return tuple((names[maker], maker) for maker in makers)
