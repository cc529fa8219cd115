"""``tune``: finds the length, has a board searched for, and weighs it against the old one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import islice
from math import ceil, hypot, inf
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

import attrs

from bedlam_rules.analysis import has_even_deck
from bedlam_rules.base import as_number, bad_setup, check_seed, quote, require_extra
from bedlam_rules.core import Level, check_level, check_players
from bedlam_rules.design.advice import resized, shortest_length, stretched
from bedlam_rules.design.faults import STALLS, UNFAIR, UNFAIR_BY, stalled_share
from bedlam_rules.design.statistics import (
    Report,
    is_exact,
    is_fairer,
    standard_error,
    worst_seat_at_most,
)
from bedlam_rules.design.survey import (
    BEGINNERS,
    USUAL_GAMES,
    Case,
    Simulator,
    Survey,
    cases_of,
    choose_tables,
    in_runs,
    share_out,
    work_of,
)
from bedlam_rules.design.symmetry import is_exactly_fair
from bedlam_rules.playing.bots import Bots
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import LONGEST_LANE
from bedlam_rules.theme.theme import check_theme_type, every_number

Verdict: TypeAlias = Literal["met", "missed", "too few games to tell"]

RISK = 0.01  # that a claim about a board is wrong
_RISK_A_LOOK = RISK / 4  # two boards are compared up to twice, at each of two tables
_LENGTH_WITHIN, _MOST_STALLED = 0.1, 0.01
_STANDARD_ERRORS = 2.58  # either side of a mean, at that risk
_MOST_MINUTES, MOST_EFFORT = 600, 100
_MOST_COUNTS_READ = 100  # so that an endless iterator is refused


@attrs.frozen(kw_only=True)
class Tuning:
    """The best ``theme`` that was found, and reports of fresh games before and after.

    ``before`` and ``after`` have a report for each table and each number that was named.
    ``others_before`` and ``others_after`` are for the other numbers that the theme allows. If no
    clearly better board was found, ``theme`` is the one given, and ``after`` is ``before``.

    For the numbers that were named, every lane is shown to be within ``lanes_within`` of a fair
    share, with 99% confidence. That is 0 if the board is exactly fair by its symmetry.

    The aim is that this is at most 10%, that at most 1% of games stall, and that the mean length is
    within 10% of the minutes asked for. ``verdict`` is ``"met"`` or ``"missed"`` only if that is
    shown, and otherwise ``"too few games to tell"``. ``shortfalls`` says what was missed.
    """

    theme: Theme
    before: tuple[Report, ...]
    after: tuple[Report, ...]
    shortfalls: tuple[str, ...]
    verdict: Verdict
    lanes_within: float = inf
    others_before: tuple[Report, ...] = ()
    others_after: tuple[Report, ...] = ()

    @property
    def met(self) -> bool:
        """Whether the aim is shown to be met. Too few games to tell is not met."""
        return self.verdict == "met"


def tune(
    theme: Theme,
    players: Iterable[int] | None = None,
    *,
    level: Level | str = "main",
    minutes: float | None = None,
    bots: Bots | None = None,
    chances: int | None = None,
    effort: float = 1,
    seed: int = 0,
    executor: Executor | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Tuning:
    """Search for a board that is fair for each number of ``players``. All other keys are kept.

    By default those are all that the theme allows, up to its number of pictures. The other numbers
    are spared where possible. A game for three is balanced on the first three lanes, and so on.

    It is for beginners and practised players, unless ``bots`` or ``chances`` make it one table.
    Bots of your own play only the numbers of players that are named.

    ``minutes`` is the mean length of swapping to aim for, at the first table; without
    it the board keeps its length. The work is bounded, and an ``effort`` of 4 allows four times as
    much. ``on_progress`` is told how much is done, from 0 to 1.
    """
    numbers = _check_numbers(check_theme_type(theme), players)
    minutes = None if minutes is None else _check_amount("minutes", minutes, _MOST_MINUTES)
    effort = _check_amount("effort", effort, MOST_EFFORT)
    tables = choose_tables(theme, bots, chances)
    played = sorted(numbers) if tables[0].has_own_bots else every_number(theme)
    cases = cases_of([check_level(level, theme)], tables, played)
    aim = _Aim([case for case in cases if case.players in numbers], minutes)
    require_extra("design", "tuning needs", "NumPy")
    first_seed = Random(f"{check_seed(seed)}:tuning").getrandbits(48)
    simulator = Simulator(first_seed, tables[0].can_be_batched, executor)
    tell = on_progress or (lambda _done: None)

    before, after = _before_and_after(theme, cases, aim, simulator, effort, tell)
    tell(1)
    others = [case for case in cases if case not in aim.named]
    shortfalls, bound = tuple(aim.shortfalls(after)), max(map(lanes_within, aim.reports(after)))
    is_shown = (
        bound <= UNFAIR_BY
        and aim.length_off(after)[1] <= _LENGTH_WITHIN
        and all(stalled_share(it).high <= _MOST_STALLED for it in aim.reports(after))
    )
    return Tuning(
        theme=after[cases[0]].theme,
        before=aim.reports(before),
        after=aim.reports(after),
        others_before=tuple(before[case] for case in others),
        others_after=tuple(after[case] for case in others),
        lanes_within=bound,
        shortfalls=shortfalls,
        verdict="missed" if shortfalls else "met" if is_shown else "too few games to tell",
    )


def _check_numbers(theme: Theme, players: Iterable[int] | None) -> set[int]:
    if players is None:
        most = max(len(theme.pictures), theme.players.min)
        return {number for number in every_number(theme) if number <= most}
    asked = list(islice(players, _MOST_COUNTS_READ)) if isinstance(players, Iterable) else []
    if not asked:
        message = f"players must list numbers, as in range(2, 7), not {quote(players)}"
        raise bad_setup("players", message)
    return {check_players(theme, count) for count in asked}


def _check_amount(name: str, value: object, most: int) -> float:
    number = as_number(value)
    if not (number and 0 < number <= most):
        raise bad_setup(name, f"{name} must be above 0 and at most {most}, not {quote(value)}")
    return number


def lanes_within(report: Report) -> float:
    """Give the most that any lane can be off a fair share, by proof or else by the games."""
    return worst_seat_at_most(report, RISK / 2)  # either of two boards may be the one reported


def is_shown_fairer(new: Sequence[Report], old: Sequence[Report]) -> bool:
    """Tell whether a board is fairer at some table, and less fair at none.

    The tables are kept apart, since the luck of beginners would drown what the others show.
    """

    def at_some_table(ours: Sequence[Report], theirs: Sequence[Report]) -> bool:
        return any(
            is_fairer(
                [it for it in ours if it.bots == bots],
                [it for it in theirs if it.bots == bots],
                _RISK_A_LOOK,
            )
            for bots in {report.bots for report in ours}
        )

    return at_some_table(new, old) and not at_some_table(old, new)


@attrs.frozen
class _Aim:
    named: list[Case]
    minutes: float | None

    @property
    def paced_by(self) -> list[Case]:
        """The cases whose mean length is to be the minutes."""
        return [case for case in self.named if case.table == self.named[0].table]

    def minutes_for(self, theme: Theme) -> float | None:
        """The minutes to fit the lanes to: none, if the turn_limit ends every game well before."""
        longest = (theme.rules.turn_limit or inf) * theme.timer.seconds / 60
        is_in_reach = self.minutes and longest >= (1 - _LENGTH_WITHIN) * self.minutes
        return self.minutes if is_in_reach else None

    def reports(self, survey: Survey) -> tuple[Report, ...]:
        return tuple(survey[case] for case in self.named)

    def taken(self, survey: Survey) -> float:
        """The mean minutes of a game. They are endless if some case finished no game."""
        lengths = (survey[case].minutes for case in self.paced_by)
        return fmean(minutes.value if minutes else inf for minutes in lengths)

    def length_off(self, survey: Survey) -> tuple[float, float]:
        """The least and the most that the length can be off, as a part of the minutes asked for."""
        if not self.minutes:
            return 0, 0
        errors = [standard_error(it) for case in self.paced_by if (it := survey[case].minutes)]
        off = abs(self.taken(survey) - self.minutes)
        reach = _STANDARD_ERRORS * hypot(*errors) / len(self.paced_by)
        return (off - reach) / self.minutes, (off + reach) / self.minutes

    def stalling(self, survey: Survey) -> list[Report]:
        return [it for it in self.reports(survey) if stalled_share(it).low > _MOST_STALLED]

    def shortfalls(self, survey: Survey) -> Iterator[str]:
        """Say what is shown to be missed, and what to do about it."""
        theme = survey[self.named[0]].theme
        if stalling := self.stalling(survey):
            yield f"{_among(stalling)}, {STALLS.told(stalling)} Run simulate for advice."
        if unfair := [it for it in self.reports(survey) if UNFAIR.is_shown(it)]:
            fix = "Try a longer game, more effort or another seed."
            if max(report.players for report in unfair) > (pictures := len(theme.pictures)):
                fix = f"{pictures} pictures are too few: add some, or tune for fewer players."
            yield f"{_among(unfair)}, no board that was found is fair. {UNFAIR.told(unfair)} {fix}"
        taken = self.taken(survey)
        if self.minutes and taken < inf and self.length_off(survey)[0] > _LENGTH_WITHIN:
            yield _wrong_length(theme, taken, self.minutes)


def _among(reports: Sequence[Report]) -> str:
    return f"With {in_runs(report.players for report in reports)} players"


def _wrong_length(theme: Theme, taken: float, minutes: float) -> str:
    limit, why = theme.rules.turn_limit, "no lane that was tried came nearer"
    fix = "Shorten the timer" if taken > minutes else "Lengthen the timer"
    if taken > minutes and theme.board.length == shortest_length(theme):
        why = "no shorter lane is allowed"
    elif taken < minutes and 0 < limit * theme.timer.seconds / 60 < minutes:
        why, fix = f"the turn_limit ends them after turn {limit}", "Raise it, or lengthen the timer"
    elif taken < minutes and theme.board.length == LONGEST_LANE:
        why = "no longer lane is allowed"
    return (
        f"Games take {taken:.1f} minutes, not {minutes:g}: {why}. "
        f"{fix}, which has seconds = {theme.timer.seconds:g}."
    )


class _Budget(NamedTuple):
    to_search: float
    to_prove: float
    weight_of_beginners: float  # in the search; luck evens out their lanes more than others'


# An uneven deck makes a fair board harder to find, and leaves less hope of proving it so.
_FOR_AN_EVEN_DECK, _FOR_AN_UNEVEN_DECK = _Budget(24, 52, 0.25), _Budget(50, 18, 0.6)
_WORK_TO_JUDGE = 4
_GAMES_TO_TIME, _MOST_LENGTHS_TIMED = 150, 5
# For each opponent. Luck then moves a lane by under 1%, and by about 1.3%.
_GAMES_TO_JUDGE, _GAMES_TO_PROVE = 12_000, 5000
_WEIGHT_OF_OTHERS = 0.3  # the numbers of players that were not named
_WEIGHT_OF_CROWDS = 0.01  # those of them that exceed the pictures, for which no board is fair


@attrs.frozen
class _Judge:
    """Says how many games of each case a board is to play. ``timed`` shows what they cost."""

    timed: Survey
    aim: _Aim
    effort: float
    budget: _Budget

    def weight(self, case: Case) -> float:
        if case in self.aim.named:
            return 1
        is_crowded = case.players > len(self.timed[case].theme.pictures)
        return _WEIGHT_OF_CROWDS if is_crowded else _WEIGHT_OF_OTHERS

    def weight_in_the_search(self, case: Case) -> float:
        is_of_beginners = case.table.name == BEGINNERS
        return self.weight(case) * (self.budget.weight_of_beginners if is_of_beginners else 1)

    def to_judge(self, board: Theme) -> dict[Case, int]:
        return self._games(board, _WORK_TO_JUDGE, _GAMES_TO_JUDGE)

    def to_prove(self, board: Theme) -> dict[Case, int]:
        """Large games take more work, if they are to show a lane to be within the aim."""
        usual = self.to_judge(board)
        needed = self._games(board, self.budget.to_prove, _GAMES_TO_PROVE)
        return usual | {case: max(usual[case], needed[case]) for case in self.aim.named}

    def work_of(self, games: Mapping[Case, int]) -> float:
        return sum(work_of(self.timed[case], count) for case, count in games.items())

    def _games(self, board: Theme, work: float, most: int) -> dict[Case, int]:
        """Where symmetry proves the lanes fair, games need show only the length and the faults."""
        longer = max(board.board.length / self.timed[self.aim.named[0]].theme.board.length, 1)
        in_doubt = {
            it: self.weight(it) for it in self.timed if not is_exactly_fair(board, it.players)
        }
        games = share_out(
            self.timed, in_doubt, self.effort * work / longer, ceil(self.effort * most)
        )
        least = min(_cut_down(USUAL_GAMES, self.effort), max(games.values(), default=USUAL_GAMES))
        return {case: max(games.get(case, 0), least) for case in self.timed}


def _cut_down(games: int, effort: float) -> int:
    """Games that are cheap beside the rest are cut only for a very small effort."""
    return ceil(games * min(10 * effort, 1))


def _before_and_after(
    theme: Theme,
    cases: list[Case],
    aim: _Aim,
    simulator: Simulator,
    effort: float,
    tell: Callable[[float], object],
) -> tuple[Survey, Survey]:
    """Give the survey of the present board, and that of the board to use, which may be it."""
    from bedlam_rules.design.tuning.search import Search

    glimpse = _cut_down(_GAMES_TO_TIME, effort)
    timed = _fit_length(theme, aim, simulator, glimpse)
    sized = timed[aim.named[0]].theme
    timed |= simulator.play(sized, {case: glimpse for case in cases if case not in timed})
    judge = _Judge(timed, aim, effort, _budget_for(theme, aim))
    to_search = effort * judge.budget.to_search
    to_judge = judge.work_of(judge.to_judge(theme)) + judge.work_of(judge.to_prove(sized))
    expected = 4 * simulator.work + to_search + to_judge
    most_done = 0.0

    def on_work(work: float) -> None:
        nonlocal most_done  # since the work of games that are under way is only an estimate
        tell(most_done := min(max(most_done, work / expected), 0.99))

    simulator.on_work = on_work

    def play(board: Theme, games: Mapping[Case, int]) -> Survey:
        start, work = simulator.work, judge.work_of(games)
        return simulator.play(board, games, lambda done: simulator.on_work(start + done * work))

    before = play(theme, judge.to_judge(theme))
    is_right = not _lacks_a_picture(theme) and aim.length_off(before)[1] <= _LENGTH_WITHIN
    if is_right and all(map(is_exact, before.values())):
        return before, before
    weights = {case: judge.weight_in_the_search(case) for case in cases}
    search = Search(simulator, timed, weights, aim.paced_by, aim.minutes_for(theme), to_search)
    best = search.best_board()
    after = play(best, judge.to_prove(best))
    # The present board has had fewer games, so it gets more for as long as it may be kept.
    more = {
        case: games for case, games in judge.to_prove(theme).items() if games > before[case].games
    }
    for table in dict.fromkeys(case.table for case in reversed(cases)):
        if not _is_better(after, before, aim):
            before |= play(theme, {case: more[case] for case in more if case.table == table})
    return before, after if _is_better(after, before, aim) else before


def _budget_for(theme: Theme, aim: _Aim) -> _Budget:
    is_even = all(has_even_deck(theme, case.players) for case in aim.named)
    return _FOR_AN_EVEN_DECK if is_even else _FOR_AN_UNEVEN_DECK


def _fit_length(theme: Theme, aim: _Aim, simulator: Simulator, games: int) -> Survey:
    """Time generated boards until one is near the minutes asked for, and give its games."""
    board, timed = resized(theme, theme.board.length), dict[int, Survey]()
    while board.board.length not in timed and len(timed) < _MOST_LENGTHS_TIMED:
        survey = simulator.play(board, dict.fromkeys(aim.paced_by, games))
        timed[board.board.length] = survey
        if minutes := aim.minutes_for(theme):
            board = stretched(board, aim.taken(survey), minutes)
    return min(timed.values(), key=lambda survey: abs(aim.taken(survey) - (aim.minutes or 0)))


def _lacks_a_picture(theme: Theme) -> int:
    return len(set(theme.pictures).difference(*theme.board.lanes))


def _is_better(after: Survey, before: Survey, aim: _Aim) -> bool:
    """Tell whether there is a reason to change the board. Luck alone must not be one."""
    new, old = after[aim.named[0]].theme, before[aim.named[0]].theme
    if bool(aim.stalling(after)) != bool(aim.stalling(before)):
        return bool(aim.stalling(before))
    if _lacks_a_picture(new) < _lacks_a_picture(old):
        return True
    (new_least, new_most), (old_least, old_most) = aim.length_off(after), aim.length_off(before)
    if old_most > _LENGTH_WITHIN and new_most < old_least:
        return True
    if old_most <= _LENGTH_WITHIN < new_least:
        return False
    named_after, named_before = aim.reports(after), aim.reports(before)
    spoils = any(
        UNFAIR.is_shown(after[case]) and not UNFAIR.is_shown(before[case]) for case in after
    )
    if spoils and not any(map(UNFAIR.is_shown, named_before)):
        return False
    whole_after, whole_before = list(after.values()), list(before.values())
    if all(map(is_exact, named_before)):
        return all(map(is_exact, named_after)) and is_shown_fairer(whole_after, whole_before)
    if all(map(is_exact, named_after)) and not is_shown_fairer(whole_before, whole_after):
        return True  # by proof
    return is_shown_fairer(named_after, named_before)
