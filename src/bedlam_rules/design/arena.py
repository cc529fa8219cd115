"""Plays one game between bots, through ``step``.

The timer is modelled as rounds. In each, every seat gets one chance to act, in a newly
shuffled order; after ``chances`` rounds, time is up.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any

import attrs

from bedlam_rules.core.errors import RuleError
from bedlam_rules.core.scoring import Level
from bedlam_rules.core.setup import bad_setup, check_level, check_number, check_players, deal
from bedlam_rules.core.shuffle import check_seed
from bedlam_rules.core.state import Phase, State
from bedlam_rules.core.text import quote, suggest
from bedlam_rules.core.theme.keys import MOST_PLAYERS
from bedlam_rules.core.theme.values import Theme
from bedlam_rules.design.bots import BOTS, Bot, BotMaker, Bots
from bedlam_rules.hosting import (
    HOST,
    Action,
    ChooseBonus,
    Event,
    NextTurn,
    Record,
    Sender,
    TimeUp,
    step,
    view,
)

DEFAULT_BOTS = ("collector", "tactician")
SECONDS_PER_CHANCE = 3
MOST_CHANCES = 1200
STALLED_AFTER = 100  # turns in a row in which no piece gets further than it has been


@attrs.frozen
class Match:
    """The checked terms on which games are played."""

    theme: Theme
    players: int
    level: Level
    bots: tuple[tuple[str, BotMaker], ...]
    chances: int

    def seating(self, seed: int) -> list[tuple[str, BotMaker]]:
        """Seat the bots as evenly as they go, at random, so no bot's strength shows as a seat's."""
        rng = Random(f"{seed}:seating")
        first = rng.randrange(len(self.bots))
        seated = [self.bots[(first + seat) % len(self.bots)] for seat in range(self.players)]
        rng.shuffle(seated)
        return seated


def check_match(
    theme: Theme,
    players: int,
    level: Level | str,
    bots: Bots,
    chances: int | None,
) -> Match:
    """Check the arguments that ``play`` and ``simulate`` share."""
    players = check_players(theme, players)
    if chances is None:
        chances = max(round(theme.timer.seconds / SECONDS_PER_CHANCE), 1)
    chances = check_number("chances", chances, 0, MOST_CHANCES)
    return Match(theme, players, check_level(level), _name_bots(bots), chances)


def _name_bots(bots: Bots) -> tuple[tuple[str, BotMaker], ...]:
    is_many = isinstance(bots, Iterable) and not isinstance(bots, str)
    given: list[Any] = list(islice(bots, MOST_PLAYERS + 1)) if is_many else [bots]
    if not 1 <= len(given) <= MOST_PLAYERS:
        raise bad_setup("bots", f"bots must list 1 to {MOST_PLAYERS} bots")
    if isinstance(bots, Mapping):
        return tuple((str(name), _maker(bots[name])) for name in given)
    names = {maker: name for name, maker in BOTS.items()}
    makers = list(map(_maker, given))
    for place, maker in enumerate(makers):
        if maker not in names:
            name = getattr(maker, "__name__", type(maker).__name__)
            names[maker] = f"{name} {place}" if name in names.values() else name
    return tuple((names[maker], maker) for maker in makers)


def _maker(bot: str | BotMaker) -> BotMaker:
    maker = BOTS.get(bot) if isinstance(bot, str) else bot
    if not callable(maker):
        raise bad_setup("bots", f"{quote(bot)} is not a bot's name or class; {suggest(bot, BOTS)}")
    return maker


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

    The ``bots`` share the seats. ``chances`` is how often each seat may act in a turn: by default,
    once for every 3 seconds of the timer. A game that stalls is cut off.
    """
    game = BotGame(check_match(theme, players, level, bots, chances), check_seed(seed))
    start = game.state
    return Record(start, [move for _ in game.turns() for move in game.steps])


class BotGame:
    """A game in play. It keeps one turn's steps, so a long game takes no more memory."""

    def __init__(self, match: Match, seed: int) -> None:
        seated = match.seating(seed)
        self.names = [name for name, _ in seated]
        self.state = deal(match.theme, match.players, seed=seed, level=match.level)
        self.steps: list[tuple[Sender, Action]] = []
        self._chances = match.chances
        self._bots: Sequence[Bot] = [make() for _, make in seated]
        self._order = Random(f"{seed}:order")
        self._rngs = [Random(f"{seed}:seat:{seat}") for seat in range(match.players)]
        self._events: list[Event] = []
        self._told = [0] * match.players  # how many of the events each bot has been given

    def turns(self) -> Iterator[State]:
        """Play, yielding the state at the end of each turn, until the game is over or stalled."""
        furthest, idle_turns = [0] * self.state.players, 0
        while True:
            self._play_turn()
            yield self.state
            reached = [
                max(it, piece.progress)
                for it, piece in zip(furthest, self.state.pieces, strict=True)
            ]
            furthest, idle_turns = reached, idle_turns + 1 if reached == furthest else 0
            stalled = idle_turns >= STALLED_AFTER and not self.state.theme.rules.turn_limit
            if stalled or self.state.phase is Phase.OVER:
                return
            heard_by_all = min(self._told)
            del self._events[:heard_by_all], self.steps[:]
            self._told = [told - heard_by_all for told in self._told]
            self._take(HOST, NextTurn())

    def _play_turn(self) -> None:
        seats = list(range(self.state.players))
        for _ in range(self._chances):
            self._order.shuffle(seats)
            for seat in seats:
                if action := self._ask(seat):
                    self._take(seat, action)
        self._take(HOST, TimeUp())
        for seat in self.state.pending_bonuses:
            self._take(seat, self._ask(seat) or ChooseBonus())

    def _ask(self, seat: int) -> Action | None:
        told, self._told[seat] = self._told[seat], len(self._events)
        news = self._events[told:]
        return self._bots[seat].act(view(self.state, seat), news, self._rngs[seat])

    def _take(self, sender: Sender, action: Action) -> None:
        try:
            self.state, events = step(self.state, sender, action)
        except RuleError as error:
            assert sender is not HOST
            who = f"the bot {quote(self.names[sender])} in seat {sender}"
            raise RuleError(error.code, f"{who} broke a rule: {error}") from None
        self._events += events
        self.steps.append((sender, action))
