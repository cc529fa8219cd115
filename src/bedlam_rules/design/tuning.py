"""Searches for a board that is fair for every number of players, and as long as is asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import islice, product
from math import inf
from random import Random
from statistics import fmean

import attrs

from bedlam_rules.core import (
    Level,
    Theme,
    as_number,
    bad_setup,
    check_players,
    check_seed,
    copies,
    quote,
)
from bedlam_rules.design.boards import nearest_length, promising_board
from bedlam_rules.design.extra import require
from bedlam_rules.design.findings import worst_seat
from bedlam_rules.design.report import Report
from bedlam_rules.design.simulation import run_tasks, simulate
from bedlam_rules.playing import DEFAULT_BOTS, STALLED_AFTER, Bots, Terms, check_terms

FAIR_WITHIN = 0.05  # of a fair share
LENGTH_WITHIN = 0.1  # of the aim
# Games are counted for each opponent, as a share among more seats takes more games to measure.
_ROUNDS = ((16, 400), (8, 800), (4, 1600), (2, 3200))  # of boards, and games for each
_GAMES_TO_TIME, _GAMES_BEFORE, _GAMES_AFTER = 100, 1500, 6000
_FULL_EFFORT_UP_TO = 20_000  # chances, in one game for each opponent; past this, fewer games


@attrs.frozen(kw_only=True)
class Tuning:
    """The best ``theme`` that was found, and a report for each number of players before and after.

    The reports are of games that the search never saw. ``shortfalls`` says how the aim was missed.
    """

    theme: Theme
    before: tuple[Report, ...]
    after: tuple[Report, ...]
    shortfalls: tuple[str, ...]

    @property
    def met(self) -> bool:
        """Whether each seat is within 5% of a fair share, and the mean length within 10% of the aim."""
        return not self.shortfalls


def tune(
    theme: Theme,
    players: Iterable[int],
    *,
    level: Level | str = "main",
    minutes: float | None = None,
    bots: Bots = DEFAULT_BOTS,
    seed: int = 0,
    executor: Executor | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Tuning:
    """Search for a board that is fair for each number of ``players``. All other keys are kept.

    ``minutes`` is the mean length of swapping to aim for; without it the board keeps its length.
    The ``bots`` must be built-in ones. ``on_progress`` is told how much is done, from 0 to 1.
    """
    if not isinstance(players, Iterable) or not (asked := list(islice(players, 100))):
        raise bad_setup(
            "players", f"players must list numbers, as in range(2, 7), not {quote(players)}"
        )
    counts = sorted({check_players(theme, count) for count in asked})
    aim = None if minutes is None else as_number(minutes)
    if minutes is not None and not (aim and 0 < aim <= 600):
        raise bad_setup("minutes", f"minutes must be above 0 and at most 600, not {quote(minutes)}")
    terms = check_terms(theme, counts[0], level, bots, None)
    require("NumPy", "tuning needs")
    rng = Random(f"{check_seed(seed)}:tuning")
    trials = _Trials(terms, counts, rng, executor, on_progress or (lambda _done: None))

    length, turns = _fit_length(theme, aim, trials)
    cost = turns * terms.chances * sum(count * (count - 1) for count in counts)
    trials.effort = min(_FULL_EFFORT_UP_TO / cost, 1)
    boards = [theme] * (length == theme.board.length)
    boards += [promising_board(theme, length, rng) for _ in range(_ROUNDS[0][0] - len(boards))]
    best = _fairest(boards, trials)
    [before], [after] = trials.run([theme], _GAMES_BEFORE), trials.run([best], _GAMES_AFTER)
    trials.on_progress(1)
    return Tuning(theme=best, before=before, after=after, shortfalls=tuple(_shortfalls(after, aim)))


@attrs.define
class _Trials:
    """Plays boards on fresh seeds, and keeps count."""

    terms: Terms
    counts: Sequence[int]
    rng: Random
    executor: Executor | None
    on_progress: Callable[[float], object]
    effort: float = 1
    _done: float = 0

    def run(self, boards: Sequence[Theme], games: int) -> list[tuple[Report, ...]]:
        """Give each board's reports, one for each number of players."""
        trials = {self.rng.getrandbits(48): it for it in product(boards, self.counts)}
        bots = [make for _, make in self.terms.bots]
        play = partial(simulate, level=self.terms.level, bots=bots, batched=True)
        each = max(round(games * self.effort), 20)
        tasks = (
            partial(play, board, players, games=each * (players - 1), seed=seed)
            for seed, (board, players) in trials.items()
        )
        whole = sum(boards * games for boards, games in _ROUNDS) + _GAMES_BEFORE + _GAMES_AFTER
        by_seed = {}
        with closing(run_tasks(tasks, self.executor)) as reports:
            for report in reports:
                by_seed[report.seed] = report
                self._done += games / len(self.counts) / whole
                self.on_progress(min(self._done, 0.99))
        in_order = map(by_seed.__getitem__, trials)
        return [tuple(islice(in_order, len(self.counts))) for _ in boards]


def mean_minutes(reports: Iterable[Report]) -> float:
    """The mean length over some numbers of players. It is endless if one finished no game."""
    return fmean(report.minutes.value if report.minutes else inf for report in reports)


def _fit_length(theme: Theme, aim: float | None, trials: _Trials) -> tuple[int, float]:
    """Give the length of lane whose games are nearest the aim, and the turns that they take."""
    length, timed = theme.board.length, dict[int, float]()
    while length not in timed and len(timed) < 5:
        board = promising_board(theme, length, trials.rng)
        timed[length] = mean_minutes(trials.run([board], _GAMES_TO_TIME)[0])
        if aim:
            wanted = 1 + round((length - 1) * aim / timed[length])
            length = nearest_length(theme, wanted)
    length = min(timed, key=lambda it: abs(timed[it] - (aim or 0)))
    return length, min(timed[length] * 60 / theme.timer.seconds, 10 * STALLED_AFTER)


def _fairest(boards: list[Theme], trials: _Trials) -> Theme:
    """Successive halving: the fairer half of the boards go on, to twice as many games."""
    seen: list[tuple[Theme, list[tuple[Report, ...]]]] = [(board, []) for board in boards]
    for kept, games in _ROUNDS:
        seen = seen[:kept]
        for (_, rounds), reports in zip(
            seen, trials.run([it for it, _ in seen], games), strict=True
        ):
            rounds.append(reports)
        seen.sort(key=lambda it: _unfairness(it[1]))
    return seen[0][0]


def _unfairness(rounds: Iterable[Sequence[Report]]) -> float:
    """Sum the squares of how far each seat is off a fair share, over all of a board's games."""
    score = 0.0
    for reports in zip(*rounds, strict=True):
        players, games = reports[0].players, sum(report.games for report in reports)
        for seat in range(players):
            wins = sum(
                it.wins_by_seat[seat].value * (it.games - it.stalled) for it in reports if it.turns
            )
            score += (wins / games * players - 1) ** 2
    return score


def _shortfalls(reports: Sequence[Report], aim: float | None) -> Iterator[str]:
    theme = reports[0].theme
    for report in reports:
        among = f"With {report.players} players,"
        if report.stalled > report.games / 100:
            yield f"{among} {report.stalled / report.games:.0%} of games stall. Set a turn_limit."
        elif (worst := worst_seat(report)) > FAIR_WITHIN:
            fix = "Try another seed, or a longer game."
            if report.players > len(theme.pictures):
                fix = f"{len(theme.pictures)} pictures are too few: add some, or tune for fewer players."
            elif len(set(map(copies(theme, report.players).get, theme.pictures))) > 1:
                fix = "The deck has more of some pictures than of others. Try a longer game."
            yield f"{among} a seat is {worst:.1%} off a fair share. {fix}"
    if aim and abs((found := mean_minutes(reports)) - aim) > LENGTH_WITHIN * aim:
        why = "no length of lane that its rules and jumps allow comes nearer; change the timer's seconds"
        yield f"Games take {found:.1f} minutes, not {aim:g}: {why}."
