"""Searches for a board that is fair for every number of players, and as long as is asked.

It draws some candidates and plays them in rounds. After each round the better half go on, so each
gets twice as many games in the next. Between rounds, each is mended where its games showed a seat
to be off. The search stops as soon as the best is clearly good enough.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from math import ceil, inf

import attrs

from bedlam_rules.design.lengths import stretched
from bedlam_rules.design.tasks import run_in_order
from bedlam_rules.design.tuning.aim import FAIR_WITHIN, LENGTH_WITHIN, MOST_STALLED
from bedlam_rules.design.tuning.boards import is_symmetric, jumbled
from bedlam_rules.design.tuning.candidates import Candidate, draw_candidate
from bedlam_rules.design.tuning.forecast import Forecast, learn_forecast
from bedlam_rules.design.tuning.trials import Arena
from bedlam_rules.theme import Theme

ROUNDS = 6
_FEW_CANDIDATES, _MOST_CANDIDATES = 3, 16
_GAMES_TO_SIFT = 300  # for each opponent: with fewer, a round says little about a candidate
_FEWEST_WORTH_SIFTING = 5
_MOST_GAMES_WATCHED = 4000
_MOST_LENGTHS = 3
_CHANGES_TRIED = 1000  # in drawing a board, and again each time that it is mended
_LARGEST_QUICK_FORECAST = 500_000  # multiplications; a slower forecast gets fewer tries
# These are inside the aim's limits, to leave room for luck in the games that judge the board.
_CLEARLY_FAIR, _CLEARLY_LONG_ENOUGH = 0.7 * FAIR_WITHIN, 0.5 * LENGTH_WITHIN


@attrs.frozen
class Search:
    """One search. ``games`` is how many a round may play for each opponent, among all boards."""

    arena: Arena
    minutes: float | None
    games: float
    effort: float
    on_progress: Callable[[float], object]

    def best_board(self, sized: Theme) -> Theme:
        """Give the best board that is found, starting from a theme of about the right length."""
        candidates = self._first_round(sized)
        best = copy(candidates[0])  # as it was played, since mending can also do harm
        for done in range(1, ROUNDS):
            self.on_progress(done / ROUNDS)
            if best.likely_worst_seat <= _CLEARLY_FAIR:
                break
            candidates = candidates[: ceil(len(candidates) / 2)]
            self._mend(candidates)
            candidates = self._play_round(candidates)
            best = min(best, copy(candidates[0]), key=self._faults)
        return best.board

    def _first_round(self, sized: Theme) -> list[Candidate]:
        """Draw and play new boards, and boards of another length if these take the wrong time."""
        candidates: list[Candidate] = []
        for _ in range(_MOST_LENGTHS):
            drawn = self._play_round(self._draw(sized))
            candidates = sorted([*candidates, *drawn], key=self._faults)
            best = candidates[0]
            if not self.minutes or self._length_error(best) <= _CLEARLY_LONG_ENOUGH:
                break
            sized = stretched(best.sized, best.minutes, self.minutes)
            if best.minutes == inf or any(it.sized == sized for it in candidates):
                break
        return candidates[: len(drawn)]

    def _draw(self, sized: Theme) -> list[Candidate]:
        """Draw more boards than can be played, and give those with the best forecasts."""
        forecasts, tries = self._learn_forecasts(sized), self._tries(sized)
        wanted = min(ceil(self.games / _GAMES_TO_SIFT), _MOST_CANDIDATES)
        if wanted < _FEWEST_WORTH_SIFTING:
            wanted = 1  # it gains more from mending, with all the games, than from a choice
        count = max(wanted, ceil(_MOST_CANDIDATES * self.effort))
        if is_symmetric(sized, *self.arena.counts):
            wanted = count = min(wanted, _FEW_CANDIDATES)  # they differ only in their minutes
        drawn = [draw_candidate(sized, forecasts, tries, self.arena.rng) for _ in range(count)]
        self._mend(drawn)
        return sorted(drawn, key=lambda it: it.unfairness)[:wanted]

    def _learn_forecasts(self, sized: Theme) -> list[Forecast]:
        arena, tasks = self.arena, []
        board = jumbled(sized, arena.rng)
        for players in arena.counts:
            games = min(ceil(self.games * (players - 1)), _MOST_GAMES_WATCHED)
            terms, seed = arena.terms_for(board, players), arena.rng.getrandbits(64)
            tasks.append(partial(learn_forecast, terms, games, seed))
        return run_in_order(tasks, arena.executor)

    def _tries(self, sized: Theme) -> int:
        size = sized.board.length**2 * len(sized.pictures) * sum(self.arena.counts)
        return ceil(_CHANGES_TRIED * min(self.effort, 1) * min(_LARGEST_QUICK_FORECAST / size, 1))

    def _mend(self, candidates: Sequence[Candidate]) -> None:
        for candidate in candidates:
            if candidate.likely_worst_seat > _CLEARLY_FAIR:
                candidate.mend(self._tries(candidate.sized), self.arena.rng)

    def _play_round(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Share a round's games among the candidates, and give them back with the best first."""
        games = self.games / len(candidates)
        played = self.arena.measure([it.board for it in candidates], games)
        for candidate, reports in zip(candidates, played, strict=True):
            candidate.learn(reports, games)
        return sorted(candidates, key=self._faults)

    def _faults(self, candidate: Candidate) -> float:
        """Add up the squares of all that is wrong with a board."""
        wrong_length = min(max(self._length_error(candidate) - _CLEARLY_LONG_ENOUGH, 0), 1)
        stalls = max(candidate.stalled - MOST_STALLED, 0)
        return candidate.unfairness + wrong_length**2 + stalls**2

    def _length_error(self, candidate: Candidate) -> float:
        return abs(candidate.minutes / self.minutes - 1) if self.minutes else 0
