"""Plays one game between bots, with no clock."""

from collections.abc import Iterator

from bedlam_rules.base import check_seed
from bedlam_rules.core import Level, State, deal, finish
from bedlam_rules.hosting import HOST, ChooseBonus, Record, TimeUp
from bedlam_rules.playing.bots.built_in import Bots
from bedlam_rules.playing.scheduler import Scheduler, Taken
from bedlam_rules.playing.terms import DEFAULT_BOTS, Terms, check_terms
from bedlam_rules.theme import Theme

STALLED_AFTER = 100  # turns in a row in which no piece gets nearer the finish than it has been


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
    game = BotGame(check_terms(theme, players, level, bots, chances), check_seed(seed))
    return Record(game.start, [step[:2] for step in game.steps()])


class BotGame:
    """A game to be played once, by ``turns`` or by ``steps``. A long one takes no more memory."""

    def __init__(self, terms: Terms, seed: int) -> None:
        seated = terms.seating(seed)
        self.names = [name for name, _ in seated]
        self.start = deal(terms.theme, terms.players, seed=seed, level=terms.level)
        self._scheduler = Scheduler(self.start, seed, terms.chances, log=None)
        for seat, (name, make) in enumerate(seated):
            self._scheduler.seat_bot(seat, make, name, f" of the game with seed {seed}")

    def turns(self) -> Iterator[State]:
        """Play, yielding the state at the end of each turn, until the game is over or stalled."""
        scheduler, theme = self._scheduler, self.start.theme
        furthest, idle_turns, home = [0] * self.start.players, 0, finish(theme)
        while True:
            for seat, left in scheduler.turn_order():
                scheduler.give_chance(seat, left)
            scheduler.take(HOST, TimeUp())
            for seat in scheduler.state.pending_bonuses:
                scheduler.give_chance(seat, 1, ChooseBonus())
            yield (state := scheduler.state)
            pairs = zip(furthest, state.pieces, strict=True)
            reached = [max(best, min(piece.progress, home)) for best, piece in pairs]
            furthest, idle_turns = reached, idle_turns + 1 if reached == furthest else 0
            if state.winners or (idle_turns >= STALLED_AFTER and not theme.rules.turn_limit):
                return
            scheduler.start_next_turn()

    def steps(self) -> Iterator[Taken]:
        """Play, yielding every step, a turn at a time."""
        log = self._scheduler.log = []
        for _ in self.turns():
            yield from log
            log.clear()
