"""All who play in a batch: the built-in bots by their styles, and policies from ``as_bot``."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.playing.batch.arrays import Counts, Flags, Numbers, ones_where, select
from bedlam_rules.playing.batch.encoding import (
    BatchActions,
    Observations,
    Observer,
    push_for,
    read_actions,
    trade_for,
)
from bedlam_rules.playing.batch.games import Games
from bedlam_rules.playing.batch.policy import BatchBots
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.playing.bots import Style, plays_in_batches, style_of
from bedlam_rules.theme import Theme


class BatchPolicy(Protocol):
    """What ``as_bot`` gives."""

    def act_in_batches(self, observations: Observations, theme: Theme, players: int) -> ArrayLike:
        """Give an action for each observation."""


BatchPlayer: TypeAlias = Style | BatchPolicy


def batch_players(setup: GameSetup, instead: str = "pass batched=False") -> list[BatchPlayer]:
    """Give how each bot of the setup plays in a batch, or refuse one that cannot."""
    for name, maker in setup.bots:
        if not plays_in_batches(maker):
            only = "batches play only the built-in bots and policies from as_bot"
            raise bad_setup("bots", f"{only}, not {quote(name)}; {instead}")
    return [style_of(maker) or cast(BatchPolicy, maker) for _, maker in setup.bots]


class Lineup:
    """Those who play every game of a batch, for one turn. There is one for each bot of the setup.

    A seat whose ``seating`` is negative is nobody's here.
    """

    def __init__(self, games: Games, players: Sequence[BatchPlayer]) -> None:
        self._games = games
        styles = [player for player in players if isinstance(player, Style)]
        # A style that is there anyway stands in for each policy, and is never given its seats.
        filled = [it if isinstance(it, Style) else styles[0] for it in players] if styles else []
        self._bots = BatchBots(games, filled) if styles else None
        seats_by_policy: dict[BatchPolicy, Counts] = {}
        for at, player in enumerate(players):
            if not isinstance(player, Style):
                seats = ones_where(games.seating == at)
                seats_by_policy[player] = seats_by_policy.get(player, 0) + seats
        self._policies = _Policies(games, seats_by_policy) if seats_by_policy else None

    def trade_until_time_is_up(self) -> None:
        """Play all the rounds of a turn."""
        for left in range(self._games.setup.chances, 0, -1):
            for seat in self._games.order_of_a_round():
                self.take_chance(seat, left)

    def take_chance(self, seat: Counts, left: int) -> None:
        """Have each game's chosen seat act, if it has chosen one, with so many chances left."""
        if self._policies:
            theirs = seat * self._policies.seats
            self._policies.take_chance(theirs, left)
            seat = seat - theirs
        if self._bots:
            self._bots.take_chance(seat, left)

    def pushes(self, has_bonus: Flags) -> Counts:
        """Give each bonus winner's choice of a seat to push, or of none."""
        pushes = np.zeros((len(has_bonus), *has_bonus.shape), np.int8)
        if self._bots:
            pushes = self._bots.pushes(has_bonus)
        if self._policies:
            self._policies.choose_pushes(has_bonus, pushes)
        return pushes


def see_position(observer: Observer, games: Games, has_bonus: Flags | None = None) -> None:
    """Show an observer the public facts of a batch."""
    observer.see_position(
        squares=games.squares(games.rows),
        shown=games.shown,
        progress=games.progress,
        has_bonus=np.zeros(games.calls.shape, np.bool_) if has_bonus is None else has_bonus,
        lanes=games.lane_numbers(),
        turn=games.turn,
    )


class _Policies:
    """Asks each policy once, for all the games in which it is to act."""

    def __init__(self, games: Games, seats_by_policy: dict[BatchPolicy, Counts]) -> None:
        self._games, self._seats_by_policy = games, seats_by_policy
        self.seats: Counts = np.sum(list(seats_by_policy.values()), axis=0, dtype=np.int8)
        players = games.setup.players
        self._observer = Observer(games.theme, players, games.count, seats=players)
        see_position(self._observer, games)

    def take_chance(self, seat: Counts, left: int) -> None:
        games = self._games
        if seat.any():
            hand = select(games.hands, seat)
            actions = self._ask(seat, hand, left)
            games.trade(seat, *trade_for(actions, games.theme, hand, games.calls))

    def choose_pushes(self, has_bonus: Flags, pushes: Counts) -> None:
        """Write the policies' choices into ``pushes``."""
        games = self._games
        see_position(self._observer, games, has_bonus)
        for row, is_choosing in enumerate(self.seats * has_bonus):
            seat = np.zeros_like(self.seats)
            seat[row] = is_choosing
            push = push_for(self._ask(seat, games.hands[row], 0), games.pushable())
            pushes[row] = np.where(is_choosing, push, pushes[row])

    def _ask(self, seat: Counts, hand: Counts, left: int) -> BatchActions:
        """Give the action of each game's chosen seat. A game that has chosen none gets zeros."""
        games, players = self._games, self._games.setup.players
        own_call = select(games.offers, seat)
        # With the seats listed twice over, those that follow any seat come straight after it.
        calls = np.tile(games.calls, (2, 1)).ravel()
        places_on = games.count * np.arange(players)[:, None]
        cards, other = np.zeros_like(hand), np.zeros((2, players, games.count), np.int8)
        for policy, seats in self._seats_by_policy.items():
            acting: Numbers = np.flatnonzero((seat * seats).view(np.bool_))
            if not len(acting):
                continue
            in_games, around = acting % games.count, acting + places_on
            observations = self._observer.observe(
                hand=hand.take(in_games, axis=1),
                own_call=own_call.take(in_games, axis=1),
                calls=calls.take(around),
                chances_left=left,
                of=acting,
            )
            try:
                numbers = policy.act_in_batches(observations, games.theme, players)
                actions = read_actions(numbers, games.theme, players, len(acting))
            except Exception as error:
                error.add_note(f"This was raised by {policy!r}, in a batch of games for {players}.")
                raise
            cards[:, in_games] = actions.cards
            other.ravel()[around] = actions.other
        return BatchActions(cards, other[0] + other[1])
