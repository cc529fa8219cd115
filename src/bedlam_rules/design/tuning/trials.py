"""Plays boards for the tuner, and counts the work that it takes.

Games are counted *for each opponent*: 1,000 means 1,000 games of two players and 3,000 of four.
That measures a seat's advantage equally well at every number of players, with a variance of about
one over the count. Work is counted and never timed, so that the seed alone decides the result.
"""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from random import Random

import attrs

from bedlam_rules.design.batch_tally import batch_size, tally_batch
from bedlam_rules.design.report import Report
from bedlam_rules.design.simulation import summarise
from bedlam_rules.design.tally import Tally
from bedlam_rules.design.tasks import in_parts, run_in_order
from bedlam_rules.playing import STALLED_AFTER, Terms
from bedlam_rules.theme import Theme

_FEWEST_GAMES = 20
_WORK_OF_A_CHANCE = 20  # beyond 1 for each count in the hands: one for each seat and kind of card


@attrs.define
class Trial:
    """One board, and the totals of its games so far by the number of players."""

    board: Theme
    seed: int
    games: int = 0
    tallies: defaultdict[int, Tally] = attrs.Factory(lambda: defaultdict(Tally))


@attrs.frozen
class Arena:
    """The terms on which every board is played, at each of the numbers of players."""

    terms: Terms
    counts: Sequence[int]
    rng: Random
    executor: Executor | None

    def terms_for(self, board: Theme, players: int) -> Terms:
        """Give the terms of one board's games."""
        return attrs.evolve(self.terms, theme=board, players=players)

    def new_trial(self, board: Theme) -> Trial:
        """Start a trial whose games no other trial has."""
        return Trial(board, self.rng.getrandbits(48))

    def play_up_to(self, games: float, *trials: Trial) -> None:
        """Play on until each trial has had so many games for each opponent."""
        wanted = max(round(games), _FEWEST_GAMES)
        tasks, totals = [], []
        for trial in trials:
            for players in self.counts:
                terms, opponents = self.terms_for(trial.board, players), players - 1
                numbers = range(trial.games * opponents, wanted * opponents)
                for part in in_parts(numbers, batch_size(terms)):
                    tasks.append(partial(tally_batch, terms, trial.seed + players, part))
                    totals.append(trial.tallies[players])
            trial.games = max(trial.games, wanted)
        for total, tally in zip(totals, run_in_order(tasks, self.executor), strict=True):
            total.add(tally)

    def reports(self, trial: Trial) -> tuple[Report, ...]:
        """Give a trial's figures for each number of players."""
        return tuple(
            summarise(self.terms_for(trial.board, players), trial.seed + players, it, batched=True)
            for players, it in trial.tallies.items()
        )

    def measure(self, boards: Sequence[Theme], games: float) -> list[tuple[Report, ...]]:
        """Give the figures of each board, over fresh games."""
        trials = list(map(self.new_trial, boards))
        self.play_up_to(games, *trials)
        return list(map(self.reports, trials))


def work_of_a_game(reports: Sequence[Report]) -> float:
    """The work of one game for each opponent, at all of these numbers of players together.

    One core does a few hundred million of these units in a second.
    """
    work = 0.0
    for report in reports:
        turns = sum(length * games for length, games in report.lengths.items())
        turns += report.stalled * 2 * STALLED_AFTER  # some progress, and then the long wait
        chances = turns / report.games * report.players * max(report.chances, 1)
        counts_in_hands = report.players * len(report.theme.cards)
        work += (report.players - 1) * chances * (_WORK_OF_A_CHANCE + counts_in_hands)
    return work
