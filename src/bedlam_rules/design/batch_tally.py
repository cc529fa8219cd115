"""Plays a batch to its end, and counts what happened as ``simulation`` does."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

import numpy as np

from bedlam_rules.design.simulation import MATCH_PARTS, Tally
from bedlam_rules.playing.batch import (
    BatchPlayer,
    Flags,
    Games,
    Lineup,
    Numbers,
    Scores,
    batch_players,
)
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.playing.bots import are_all_built_in

_CELLS = 2**20  # counts in a batch's hands: enough that NumPy's cost for each call hardly shows
_CELLS_FOR_POLICIES = 2**17  # fewer, since each count is then observed several times over
_NOBODY = -1


def batch_size(setup: GameSetup) -> int:
    """Give the number of games in a batch."""
    cells = _CELLS if are_all_built_in(setup.bots) else _CELLS_FOR_POLICIES
    return cells // (setup.players * len(setup.theme.cards))


def tally_batch(setup: GameSetup, seed: int, numbers: range) -> Tally:
    """Play some of a simulation's games. They depend on the seed and their numbers alone."""
    rng = np.random.default_rng(Random(f"{seed}:batch:{numbers.start}").getrandbits(128))
    return play_out(Games(setup, len(numbers), rng), batch_players(setup))


def play_out(games: Games, players: Sequence[BatchPlayer]) -> Tally:
    """Play until every game is over or stalled. There is a player for each bot of the setup."""
    tally, so_far = Tally(games=games.count), _RunningCounts(games.count)
    while True:
        bots = Lineup(games, players)
        bots.trade_until_time_is_up()
        scores = games.score_turn()
        if scores.bonus.any():
            games.use_bonuses(scores.bonus, bots.pushes(scores.bonus))
        so_far.add_turn(scores, games.progress)

        winners = games.winners()
        over = winners.any(axis=0)
        mean_matches = MATCH_PARTS * so_far.matches / (games.turn * games.setup.players)
        counted = {
            "turns": games.turn,
            "winners": winners.sum(axis=0),
            "bonuses": so_far.bonuses,
            "twists": so_far.twists,
            "lead_changes": so_far.lead_changes,
            "matches": np.rint(mean_matches).astype(np.int64),
        }
        for name, values in counted.items():
            tally.counts[name].update(_frequencies(values[over]))

        going_on = ~over & ~games.stalled()
        _count_wins(tally, games.setup, winners[:, ~going_on], games.seating[:, ~going_on])
        if not going_on.any():
            return tally
        so_far.keep(going_on)
        games.next_turn(going_on)


class _RunningCounts:
    """What has happened so far in each game that is still being played."""

    def __init__(self, count: int) -> None:
        self.bonuses: Numbers = np.zeros(count, np.int64)
        self.twists: Numbers = np.zeros(count, np.int64)
        self.matches: Numbers = np.zeros(count, np.int64)
        self.lead_changes: Numbers = np.zeros(count, np.int64)
        self._leader: Numbers = np.full(count, _NOBODY)  # the last seat to have led alone

    def add_turn(self, scores: Scores, progress: Numbers) -> None:
        self.bonuses += scores.bonus.sum(axis=0)
        self.twists += scores.twist.sum(axis=0)
        self.matches += scores.matches.sum(axis=0)
        leaders = progress == progress.max(axis=0)
        leader = np.where(leaders.sum(axis=0) == 1, leaders.argmax(axis=0), self._leader)
        self.lead_changes += (self._leader != _NOBODY) & (leader != self._leader)
        self._leader = leader

    def keep(self, going_on: Flags) -> None:
        self.bonuses = self.bonuses[going_on]
        self.twists = self.twists[going_on]
        self.matches = self.matches[going_on]
        self.lead_changes = self.lead_changes[going_on]
        self._leader = self._leader[going_on]


def _frequencies(values: Numbers) -> dict[int, int]:
    found, times = np.unique(values, return_counts=True)
    return dict(zip(found.tolist(), times.tolist(), strict=True))


def _count_wins(tally: Tally, setup: GameSetup, winners: Flags, seating: Numbers) -> None:
    sharing = np.broadcast_to(winners.sum(axis=0), winners.shape)

    def add(who: int | str, divisors: Numbers) -> None:
        tally.wins[who] += sum(
            Fraction(times, divisor) for divisor, times in _frequencies(divisors).items()
        )

    for seat, won in enumerate(winners):
        add(seat, sharing[seat][won])
    for bot in dict(setup.bots):
        seats = np.array([name == bot for name, _ in setup.bots])[seating]
        tally.bot_games[bot] += int(seats.any(axis=0).sum())
        add(bot, (sharing * seats.sum(axis=0))[winners & seats])
