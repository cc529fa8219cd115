"""Plays one game between bots, through ``step``.

The timer is modelled as rounds. In each, every seat gets one chance to act, in a newly
shuffled order; after ``chances`` rounds, time is up.
"""

from collections.abc import Iterator, Sequence
from random import Random

from bedlam_rules.core import (
    Level,
    Phase,
    RuleError,
    State,
    Theme,
    check_seed,
    deal,
    quote,
)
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
from bedlam_rules.playing.bots.built_in import Bot, Bots
from bedlam_rules.playing.terms import DEFAULT_BOTS, Terms, check_terms

STALLED_AFTER = 100  # turns in a row in which no piece gets further than it has been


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
    game = BotGame(check_terms(theme, players, level, bots, chances), check_seed(seed))
    start = game.state
    return Record(start, [move for _ in game.turns() for move in game.steps])


class BotGame:
    """A game in play. It keeps one turn's steps, so a long game takes no more memory."""

    def __init__(self, terms: Terms, seed: int) -> None:
        seated = terms.seating(seed)
        self.names = [name for name, _ in seated]
        self.state = deal(terms.theme, terms.players, seed=seed, level=terms.level)
        self.steps: list[tuple[Sender, Action]] = []
        self._chances = terms.chances
        self._bots: Sequence[Bot] = [make() for _, make in seated]
        self._order = Random(f"{seed}:order")
        self._rngs = [Random(f"{seed}:seat:{seat}") for seat in range(terms.players)]
        self._events: list[Event] = []
        self._told = [0] * terms.players  # how many of the events each bot has been given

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
