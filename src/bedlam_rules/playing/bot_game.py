"""Plays one game between bots, with no clock: who sits where, and how often they act."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any

import attrs

from bedlam_rules.base import bad_setup, check_number, check_seed
from bedlam_rules.core import Level, State, check_level, check_players, deal
from bedlam_rules.hosting import HOST, ChooseBonus, Record, TimeUp
from bedlam_rules.playing.bots import BOTS, BotMaker, Bots, bot_maker
from bedlam_rules.playing.saves import MOST_CHANCES
from bedlam_rules.playing.scheduler import Scheduler, Taken
from bedlam_rules.playing.stalling import Stalling, is_stalled
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import MOST_PLAYERS

DEFAULT_BOTS = ("collector", "tactician")
SECONDS_PER_CHANCE = 3


@attrs.frozen
class GameSetup:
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

    def seating_around(self, taken: int, seed: int) -> dict[int, tuple[str, BotMaker]]:
        """Seat the bots in the same way, in every seat but the one that is ``taken``."""
        others = attrs.evolve(self, players=self.players - 1).seating(seed)
        return {at + (at >= taken): bot for at, bot in enumerate(others)}


def check_setup(
    theme: Theme, players: int, level: Level | str, bots: Bots, chances: int | None
) -> GameSetup:
    """Check the arguments that ``play`` and ``simulate`` share."""
    players, chances = check_players(theme, players), check_chances(theme, chances)
    return GameSetup(theme, players, check_level(level, theme), _name_bots(bots), chances)


def check_chances(
    theme: Theme, chances: int | None, seconds_a_chance: float = SECONDS_PER_CHANCE
) -> int:
    """Give the number of chances that a seat has in a turn: as asked, or else by the timer."""
    if chances is None:
        return max(round(theme.timer.seconds / seconds_a_chance), 1)
    return check_number("chances", chances, 0, MOST_CHANCES)


def _name_bots(bots: Bots) -> tuple[tuple[str, BotMaker], ...]:
    given: list[Any] = [bots]
    if isinstance(bots, Iterable) and not isinstance(bots, str):
        given = list(islice(bots, MOST_PLAYERS + 1))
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


def play(
    theme: Theme,
    players: int,
    *,
    seed: int,
    level: Level | str = "main",
    bots: Bots = DEFAULT_BOTS,
    chances: int | None = None,
) -> Record:
    """Play one game between bots, from ``deal(theme, players, seed=seed)``, and give its record.

    The seats are split evenly among the ``bots``, and shuffled. Repeat a bot to give it more seats.
    ``chances`` is how often each seat may act in a turn: by default, once for every 3 seconds of
    the timer. A game that stalls is cut off.
    """
    game = BotGame(check_setup(theme, players, level, bots, chances), check_seed(seed))
    return Record(game.start, [step[:2] for step in game.steps()], people=())


class BotGame:
    """A game to be played once, by ``turns`` or by ``steps``. A long one takes no more memory."""

    def __init__(self, setup: GameSetup, seed: int) -> None:
        seated = setup.seating(seed)
        self.names = [name for name, _ in seated]
        self.start = deal(setup.theme, setup.players, seed=seed, level=setup.level)
        self._scheduler = Scheduler(self.start, seed, setup.chances, log=None)
        for seat, (name, make) in enumerate(seated):
            self._scheduler.seat_bot(seat, make, name, f" of the game with seed {seed}")

    def turns(self) -> Iterator[State]:
        """Play, yielding the state at the end of each turn, until the game is over or stalled."""
        scheduler, stalling = self._scheduler, Stalling.at(self.start)
        while True:
            for seat, left in scheduler.turn_order():
                scheduler.give_chance(seat, left)
            scheduler.take(HOST, TimeUp())
            for seat in scheduler.state.pending_bonuses:
                scheduler.give_chance(seat, 1, ChooseBonus())
            yield (state := scheduler.state)
            stalling = stalling.after_turn(state)
            if state.winners or is_stalled(state.theme, stalling.idle_turns):
                return
            scheduler.start_next_turn()

    def steps(self) -> Iterator[Taken]:
        """Play, yielding every step, a turn at a time."""
        log = self._scheduler.log = []
        for _ in self.turns():
            yield from log
            log.clear()
