"""Searches for a board that is fair for every number of players, and as long as is asked."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from math import inf
from random import Random
from statistics import fmean
from typing import TypeVar

import attrs

from bedlam_rules.analysis import has_even_deck
from bedlam_rules.base import ThemeError, as_number, bad_setup, check_seed, quote
from bedlam_rules.core import Level, check_players
from bedlam_rules.design.extra import require
from bedlam_rules.design.findings import worst_seat
from bedlam_rules.design.report import Report
from bedlam_rules.design.simulation import in_parts, run_tasks, simulate
from bedlam_rules.playing import DEFAULT_BOTS, STALLED_AFTER, Bots, Terms, check_terms
from bedlam_rules.theme import LONGEST_LANE, Theme

FAIR_WITHIN = 0.05  # of a fair share
LENGTH_WITHIN = 0.1  # of the aim
# Games are counted for each opponent, as a share among more seats takes more games to measure.
_GAMES_TO_TIME, _GAMES_TO_SIFT, _GAMES_BEFORE, _GAMES_AFTER = 100, 250, 1500, 5000
_GENERATIONS, _ROUNDS, _FINALISTS, _FEWEST_BOARDS, _MOST_BOARDS = 3, 4, 3, 12, 120
_CLEARLY_FAIR = 0.025  # which leaves room for chance, in the search and in the games after it
_CHANCES_A_ROUND = 60_000_000  # the work is counted, not timed, so that the seed decides the result
_PARTS = 1000  # of a win, in which shared ones are counted
_T = TypeVar("_T")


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
        """Whether each seat is within 5% of a fair share, and the length within 10% of the aim."""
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
    rng, tell = Random(f"{check_seed(seed)}:tuning"), on_progress or (lambda _done: None)
    search = _Search(terms, counts, rng, executor, tell)

    best = search.fairest(search.fit_length(aim))
    effort = min(2 * _CHANCES_A_ROUND / (_GAMES_AFTER * search.chances(counts)), 1)
    before = search.reports(theme, round(_GAMES_BEFORE * effort))
    after = search.reports(best, round(_GAMES_AFTER * effort))
    tell(1)
    return Tuning(theme=best, before=before, after=after, shortfalls=tuple(_shortfalls(after, aim)))


def mean_minutes(reports: Iterable[Report]) -> float:
    """The mean length over some numbers of players. It is endless if one finished no game."""
    return fmean(report.minutes.value if report.minutes else inf for report in reports)


@attrs.define
class _Search:
    """Plays boards, always on fresh seeds."""

    terms: Terms
    counts: Sequence[int]
    rng: Random
    executor: Executor | None
    on_progress: Callable[[float], object]
    turns: float = 0  # in a game of the length that was chosen

    def chances(self, counts: Iterable[int]) -> float:
        """The work in one game for each opponent, at each of these numbers of players."""
        return self.turns * self.terms.chances * sum(it * (it - 1) for it in counts)

    def reports(self, theme: Theme, games: int) -> tuple[Report, ...]:
        bots = [make for _, make in self.terms.bots]
        play = partial(simulate, theme, level=self.terms.level, bots=bots, batched=True)
        seed, games = self.rng.getrandbits(48), max(games, 20)
        return tuple(
            self._run(
                [partial(play, it, games=games * (it - 1), seed=seed + it) for it in self.counts]
            )
        )

    def fit_length(self, aim: float | None) -> Theme:
        """Give the theme with a generated board whose games are nearest the aim."""
        theme, timed = self.terms.theme, dict[Theme, float]()
        board = _resized(theme, theme.board.length)
        while board not in timed and len(timed) < 5:
            timed[board] = mean_minutes(self.reports(board, _GAMES_TO_TIME))
            self.on_progress(0.01 * len(timed))
            if aim:
                board = _resized(theme, 1 + round((board.board.length - 1) * aim / timed[board]))
        board = min(timed, key=lambda it: abs(timed[it] - (aim or 0)))
        self.turns = min(timed[board] * 60 / theme.timer.seconds, 10 * STALLED_AFTER)
        return board

    def fairest(self, sized: Theme) -> Theme:
        """Try new boards, and then, while the best is not clearly fair, boards that are like it."""
        from bedlam_rules.design.tuning.boards import boards_like, is_symmetric, promising_boards

        counts = [it for it in self.counts if not is_symmetric(sized, it)]
        boards = promising_boards(
            attrs.evolve(self.terms, theme=sized), counts or self.counts, self.rng
        )
        if not counts:
            return next(boards)
        for generation in range(_GENERATIONS):
            best, worst = self._halve(boards, counts, generation)
            if worst < _CLEARLY_FAIR:
                break
            boards = boards_like(best, self.rng)
        return best

    def _halve(
        self, boards: Iterator[Theme], counts: Sequence[int], generation: int
    ) -> tuple[Theme, float]:
        """Successive halving: after each round the fairer boards go on, to more games each."""
        games = _CHANCES_A_ROUND / self.chances(counts)
        entries = min(max(round(games / _GAMES_TO_SIFT), _FEWEST_BOARDS), _MOST_BOARDS)
        wins = {board: Counter[tuple[int, int]]() for board in islice(boards, entries)}
        for done in range(_ROUNDS):
            self.on_progress(0.05 + 0.85 * (generation + done / _ROUNDS) / _GENERATIONS)
            self._contest(wins, counts, min(games, _GAMES_TO_SIFT * _MOST_BOARDS))
            kept = round(entries * (_FINALISTS / entries) ** min((done + 1) / (_ROUNDS - 1), 1))
            ranked = sorted(wins, key=lambda it: sum(off**2 for off in _unfairness(wins[it])))
            holder = [next(iter(wins))] if generation else []  # the best so far is not left to luck
            wins = {board: wins[board] for board in [*holder, *ranked[:kept]]}
        return min(((it, max(_unfairness(wins[it]))) for it in wins), key=lambda it: it[1])

    def _contest(
        self, wins: Mapping[Theme, Counter[tuple[int, int]]], counts: Sequence[int], games: float
    ) -> None:
        """Share out some games among the boards, and add to their wins by players and seat."""
        from bedlam_rules.design.batch_tally import batch_size
        from bedlam_rules.design.tuning.contest import count_wins

        tasks = []
        for players in counts:
            terms = attrs.evolve(self.terms, theme=next(iter(wins)), players=players)
            for part in in_parts(max(round(games * (players - 1)), len(wins)), batch_size(terms)):
                tasks.append(partial(count_wins, terms, list(wins), part, self.rng.getrandbits(64)))
        for by_board in self._run(tasks):
            for so_far, by_seat in zip(wins.values(), by_board, strict=True):
                so_far.update(
                    {(len(by_seat), seat): round(_PARTS * it) for seat, it in enumerate(by_seat)}
                )

    def _run(self, tasks: Sequence[Callable[[], _T]]) -> list[_T]:
        numbered = (partial(_numbered, at, task) for at, task in enumerate(tasks))
        with closing(run_tasks(numbered, self.executor)) as results:
            return [result for _, result in sorted(results, key=lambda it: it[0])]


def _numbered(number: int, task: Callable[[], _T]) -> tuple[int, _T]:
    return number, task()


def _unfairness(wins: Counter[tuple[int, int]]) -> Iterator[float]:
    """Yield how far each seat is off a fair share, at each number of players."""
    for (players, _), won in wins.items():
        yield abs(won * players / max(sum(wins[players, it] for it in range(players)), 1) - 1)


def _resized(theme: Theme, length: int) -> Theme:
    """Give a theme a generated board, of the nearest length that its jumps allow."""
    for nearby in sorted(range(2, LONGEST_LANE + 1), key=lambda it: abs(it - length)):
        with suppress(ThemeError):
            return theme.replace(board={"length": nearby, "jumps": dict(theme.board.jumps)})
    return theme


def _shortfalls(reports: Sequence[Report], aim: float | None) -> Iterator[str]:
    theme = reports[0].theme
    for report in reports:
        among = f"With {report.players} players,"
        if report.stalled > report.games / 100:
            yield f"{among} {report.stalled / report.games:.0%} of games stall. Set a turn_limit."
        elif (worst := worst_seat(report)) > FAIR_WITHIN:
            fix = "Try another seed, or a longer game."
            if report.players > len(theme.pictures):
                fix = (
                    f"{len(theme.pictures)} pictures are too few: add some, "
                    "or tune for fewer players."
                )
            elif not has_even_deck(theme, report.players):
                fix = "The deck has more of some pictures than of others. Try a longer game."
            yield f"{among} a seat is {worst:.1%} off a fair share. {fix}"
    if aim and abs((found := mean_minutes(reports)) - aim) > LENGTH_WITHIN * aim:
        why = (
            "no length of lane that its rules and jumps allow comes nearer; "
            "change the timer's seconds"
        )
        yield f"Games take {found:.1f} minutes, not {aim:g}: {why}."
