"""Plays a whole edition, with every number of players and two kinds of player, and sums it up."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import groupby, permutations, product
from math import ceil
from typing import NamedTuple, TypeAlias

import attrs

from bedlam_rules.base import listed
from bedlam_rules.core import Level
from bedlam_rules.design.faults import (
    FAULTS,
    FEWEST_GAMES,
    LONG,
    UNFAIR,
    UNFAIR_BY,
    Fault,
    can_be_judged,
    span,
)
from bedlam_rules.design.simulation import simulate_all
from bedlam_rules.design.statistics import (
    Report,
    advantages,
    is_fairer,
    worst_seat,
    worst_seat_by_chance,
)
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.playing.bot_game import (
    DEFAULT_BOTS,
    SECONDS_PER_CHANCE,
    GameSetup,
    check_chances,
    check_setup,
)
from bedlam_rules.playing.bots import BotMaker, Bots, are_all_built_in, can_all_be_batched
from bedlam_rules.playing.stalling import STALLED_AFTER
from bedlam_rules.theme import Theme

BEGINNERS = "beginners"


@attrs.frozen
class Table:
    """A kind of player. Without ``chances``, they follow the timer."""

    name: str
    bots: tuple[tuple[str, BotMaker], ...] = attrs.field(hash=False)
    chances: int | None = None
    seconds_a_chance: float = SECONDS_PER_CHANCE

    @property
    def can_be_batched(self) -> bool:
        return can_all_be_batched(self.bots)

    @property
    def has_own_bots(self) -> bool:
        """Such a bot may know only one number of players, or one set of rules."""
        return not are_all_built_in(self.bots)


def choose_tables(theme: Theme, bots: Bots | None, chances: int | None) -> list[Table]:
    """Give beginners and practised players, or else the one table that is asked for."""

    def checked(bots: Bots) -> tuple[tuple[str, BotMaker], ...]:
        return check_setup(theme, theme.players.min, Level.MAIN, bots, chances).bots

    if bots is None and chances is None:
        beginners = Table(BEGINNERS, checked(["novice"]), seconds_a_chance=30 / 4)
        return [beginners, Table("practised players", checked(DEFAULT_BOTS))]
    return [Table("players", checked(DEFAULT_BOTS if bots is None else bots), chances)]


class Case(NamedTuple):
    """One way in which an edition may be played."""

    level: Level
    table: Table
    players: int

    def setup(self, theme: Theme) -> GameSetup:
        chances = check_chances(theme, self.table.chances, self.table.seconds_a_chance)
        return GameSetup(theme, self.players, self.level, self.table.bots, chances)


Survey: TypeAlias = dict[Case, Report]


def cases_of(
    levels: Iterable[Level], tables: Iterable[Table], numbers: Iterable[int]
) -> list[Case]:
    return [Case(*terms) for terms in product(levels, tables, numbers)]


def is_of_one_game(surveys: Iterable[Survey]) -> bool:
    """Tell whether all their cases have the same level and number of players."""
    return len({(case.level, case.players) for survey in surveys for case in survey}) == 1


# Work is counted and not timed, so that a busy machine gives the same result. Its unit is about a
# second of one core.
_A_CHANCE, _A_BATCHED_CHANCE, _A_BATCHED_COUNT = 16e-6, 60e-9, 1.5e-9
_A_CHANCE_FOR_A_WHOLE_BATCH, _A_CHANCE_OF_A_POLICY = 130e-6, 1e-6


def work_of_a_game(report: Report) -> float:
    """The work that each of these games took, beyond the overhead of a batch."""
    turns = sum(length * games for length, games in report.lengths.items())
    turns += report.stalled * 2 * STALLED_AFTER  # some progress, and then the long wait
    counts = report.players * len(report.theme.cards)
    each = _A_BATCHED_CHANCE + counts * _A_BATCHED_COUNT if report.batched else _A_CHANCE
    if not set(report.bots) <= set(BOT_NAMES):
        each += _A_CHANCE_OF_A_POLICY
    return each * turns / report.games * report.players * max(report.chances, 1)


def work_of(report: Report, games: int | None = None) -> float:
    """The work of these games, or of so many more like them."""
    longest = max([2 * STALLED_AFTER * bool(report.stalled), *report.lengths])
    chances = report.batched * longest * report.players * max(report.chances, 1)
    return chances * _A_CHANCE_FOR_A_WHOLE_BATCH + (games or report.games) * work_of_a_game(report)


def share_out(
    timed: Survey, weights: Mapping[Case, float], work: float, most: int
) -> dict[Case, int]:
    """Share out some work as games, with at ``most`` so many for each opponent.

    To be measured as closely, a case needs games in proportion to its opponents.
    """
    needs = {case: weight * (case.players - 1) for case, weight in weights.items()}
    each = sum(need * work_of_a_game(timed[case]) for case, need in needs.items())
    return {case: ceil(need * min(work / each, most)) for case, need in needs.items()}


USUAL_GAMES = 2000
_GLIMPSE, _USUAL_WORK_ONE_BY_ONE = 2, 12
MOST_WORK_ONE_BY_ONE = 40  # advice included, so that the answer comes within a minute
_CLOSER_LOOKS, _WORK_TO_LOOK_CLOSER = (10_000, 40_000), 1.3


@attrs.define
class Simulator:
    """Plays surveys, each with games of its own, and counts the work."""

    seed: int
    batched: bool
    executor: Executor | None
    on_work: Callable[[float], object] = lambda _work: None
    work: float = 0

    def play(
        self,
        theme: Theme,
        games: Mapping[Case, int],
        on_progress: Callable[[float], object] = lambda _done: None,
    ) -> Survey:
        """Play so many games of each case. ``on_progress`` is told the share that is done."""
        total = sum(games.values())
        plan = [(case.setup(theme), count) for case, count in games.items()]
        reports = simulate_all(
            plan,
            self.seed,
            batched=self.batched,
            executor=self.executor,
            on_progress=lambda done: on_progress(done / total),
        )
        self.seed += 1
        self.count(sum(map(work_of, reports)))
        return dict(zip(games, reports, strict=True))

    def survey(
        self,
        theme: Theme,
        cases: Sequence[Case],
        games: int | None = None,
        on_progress: Callable[[float], object] = lambda _done: None,
    ) -> Survey:
        """Play so many games of each case. By default, play the usual number, and look closer."""
        each = dict.fromkeys(cases, games or self.usual_games(theme, cases))
        survey = self.play(theme, each, on_progress)
        return survey if games else self.look_closer(survey)

    def count(self, work: float) -> None:
        self.work += work
        self.on_work(self.work)

    def usual_games(self, theme: Theme, cases: Sequence[Case]) -> int:
        """Give the games to play of each case. One by one, that is as many as there is time for."""
        if self.batched:
            return USUAL_GAMES
        glimpse = attrs.evolve(self).play(theme, dict.fromkeys(cases, _GLIMPSE))
        each = sum(map(work_of_a_game, glimpse.values()))
        usual, most = _USUAL_WORK_ONE_BY_ONE / each, MOST_WORK_ONE_BY_ONE / each
        games = max(usual, FEWEST_GAMES) if most >= FEWEST_GAMES else usual
        return min(max(round(games / 10) * 10, _GLIMPSE), USUAL_GAMES)

    def look_closer(self, survey: Survey) -> Survey:
        """Play more games where a lane may look unfair by luck, the quickest first."""
        survey, most = dict(survey), self.work + _WORK_TO_LOOK_CLOSER
        for games in _CLOSER_LOOKS if self.batched else ():
            for case, report in sorted(survey.items(), key=lambda pair: work_of_a_game(pair[1])):
                if _needs_more_games(report) and self.work + work_of(report, games) <= most:
                    survey |= self.play(report.theme, {case: games})
        return survey


def _needs_more_games(report: Report) -> bool:
    """Among so many cases, some lane may be only just shown unfair by luck."""
    badness = UNFAIR.badness(report)
    return _is_in_doubt(report) or bool(badness and 0 < badness.low < UNFAIR_BY / 2)


def _is_in_doubt(report: Report) -> bool:
    if not can_be_judged(report) or UNFAIR.is_shown(report):
        return False
    return worst_seat(report) > max(0.75 * UNFAIR_BY, worst_seat_by_chance(report))


# In words


def in_runs(numbers: Iterable[int]) -> str:
    """List numbers of players, as in "2, or 4 to 7"."""
    words: list[str] = []
    for _, pairs in groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return listed(words, "or")


def by_table(survey: Survey, cases: Iterable[Case]) -> Iterator[tuple[str, list[Case]]]:
    """Group some of a survey's cases by table and level, each with the words for whom it is."""
    has_levels = len({case.level for case in survey}) > 1
    for (level, table), group in groupby(cases, key=lambda case: case[:2]):
        those, where = list(group), f" at the {level} level" * has_levels
        yield f"{in_runs(case.players for case in those)} {table.name}{where}", those


def lengths(survey: Survey) -> Iterator[str]:
    """Say how long a game takes."""
    for whom, cases in by_table(survey, (case for case in survey if survey[case].minutes)):
        minutes = [estimate.value for case in cases if (estimate := survey[case].minutes)]
        yield f"For {whom}, a game takes {span(minutes, '.1f')} minutes of swapping."


def what_is_wrong(survey: Survey) -> Iterator[str]:
    """Say which faults are shown, and for whom. Then say what the games leave in doubt."""
    for fault in FAULTS:
        for whom, cases in by_table(survey, showing(fault, survey)):
            reports = [survey[case] for case in cases]
            yield f"For {whom}: {fault.told(reports)}{_worst(reports) if fault is UNFAIR else ''}"
    doubted = (case for case, it in survey.items() if UNFAIR.is_likely(it) and _is_in_doubt(it))
    for whom, cases in by_table(survey, doubted):
        figures = UNFAIR.figures([survey[case] for case in cases])
        doubt = f"It takes more games to tell whether that is truly over {UNFAIR_BY:.0%}."
        yield f"For {whom}: A lane looks {figures} off. {doubt}"
    for whom, _ in by_table(survey, (case for case in survey if not can_be_judged(survey[case]))):
        yield f"For {whom}: Too few games finished to judge the theme."


def showing(fault: Fault, survey: Survey) -> list[Case]:
    return [case for case, report in survey.items() if fault.is_shown(report)]


def _worst(reports: Sequence[Report]) -> str:
    report = max(reports, key=worst_seat)
    lane, advantage = max(enumerate(advantages(report), 1), key=lambda pair: abs(pair[1]))
    return f" With {report.players}, lane {lane} wins too {'often' if advantage > 0 else 'seldom'}."


_FALSE_DIFFERENCES = 0.01
_NOTICEABLY_SHORTER = 0.95


def compare(drafts: Mapping[str, Survey]) -> Iterator[str]:
    """Say in what each draft is clearly better or shorter than another, and for whom."""
    for (name, ours), (rival, theirs) in permutations(drafts.items(), 2):
        shared = [case for case in ours if case in theirs]
        than = f" than {rival}" * (len(drafts) > 2)
        for fault in FAULTS:
            better = (it for it in shared if _is_better(fault, ours[it], theirs[it], len(shared)))
            for whom, cases in by_table(ours, better):
                gap = _widest_gap(fault, ours, theirs, cases)
                yield f"{name} is better{than} in {fault.topic}, for {whom}. {gap}."
        shorter = (case for case in shared if _is_shorter(ours[case], theirs[case]))
        for whom, cases in by_table(ours, shorter):
            gap = _widest_gap(attrs.evolve(LONG, style=".1f"), ours, theirs, cases)
            yield f"{name} is shorter{than}, for {whom}. {gap} minutes."


def _widest_gap(fault: Fault, ours: Survey, theirs: Survey, cases: Sequence[Case]) -> str:
    def gap(case: Case) -> float:
        new, old = fault.figure(ours[case]), fault.figure(theirs[case])
        return abs(new.value - old.value) if new and old else 0

    case = max(cases, key=gap)
    new, old = fault.figures([ours[case]]), fault.figures([theirs[case]])
    return f"With {case.players}: {new} against {old}"


def _is_better(fault: Fault, ours: Report, theirs: Report, among: int) -> bool:
    new, old = fault.badness(ours), fault.badness(theirs)
    if not (new and old):
        return False
    if fault is UNFAIR:
        return is_fairer([ours], [theirs], _FALSE_DIFFERENCES / among)
    is_noticeable = fault.noticeable is not None and old.value - new.value >= fault.noticeable
    return new.high < old.low and (is_noticeable or old.low > 0)


def _is_shorter(ours: Report, theirs: Report) -> bool:
    new, old = ours.minutes, theirs.minutes
    if not (new and old and can_be_judged(ours) and can_be_judged(theirs)):
        return False
    return new.high < old.low and new.value < _NOTICEABLY_SHORTER * old.value
