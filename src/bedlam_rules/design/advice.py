"""Finds changes that mend a theme's faults, by trying them.

A change is first played briefly where the fault shows. The most promising are then played with
every number of players, at each table. One is advised only if it brings no new fault there.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from math import ceil
from operator import attrgetter

import attrs

from bedlam_rules.analysis import dead_ends, rules_within_reach
from bedlam_rules.base import ThemeError, listed
from bedlam_rules.design.faults import (
    CUT_SHORT,
    LONG,
    RARE_BONUS,
    RARE_TWIST,
    SHORT,
    STALLS,
    TIES,
    UNFAIR,
    Fault,
    can_be_judged,
)
from bedlam_rules.design.statistics import Report
from bedlam_rules.design.survey import (
    MOST_WORK_ONE_BY_ONE,
    Case,
    Simulator,
    Survey,
    in_runs,
    lengths,
    showing,
    work_of,
)
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import KEYS, LONGEST_LANE, Settings, nest
from bedlam_rules.theme.theme import every_number, has_listed_lanes, settings_of
from bedlam_rules.theme_files.toml import toml_line

_SHORTEST_LANE = 2


def resized(theme: Theme, length: int) -> Theme:
    """Give a theme a generated board, of the nearest length that its jumps allow."""
    allowed = range(_SHORTEST_LANE, LONGEST_LANE + 1)
    for nearby in sorted(allowed, key=lambda option: abs(option - length)):
        with suppress(ThemeError):
            return theme.replace(board={"length": nearby, "jumps": dict(theme.board.jumps)})
    return theme


def shortest_length(theme: Theme) -> int:
    """The fewest squares that leave room for a theme's jumps."""
    return resized(theme, _SHORTEST_LANE).board.length


def stretched(theme: Theme, taken: float, wanted: float) -> Theme:
    """Give the generated board that should take the minutes wanted, if this one takes those."""
    if not taken:  # under a timer so tiny that the minutes round to nothing
        return resized(theme, LONGEST_LANE)
    steps = min((theme.board.length - 1) * wanted / taken, LONGEST_LANE)
    return resized(theme, 1 + round(steps))


@attrs.frozen
class Advice:
    """Some sentences, the ``changes`` that they ask for by dotted key, and the lengths after."""

    text: str
    changes: Settings
    lengths: tuple[str, ...] = ()


_GAMES_TO_SIFT = 300
_MOST_FULL_TRIALS = 3
_WORK_TO_ADVISE, _SURVEYS_TO_ADVISE = 24, 6  # in batches, whichever allows more


def advise(
    theme: Theme,
    whole: Sequence[Case],
    known: Survey,
    simulator: Simulator,
    on_progress: Callable[[float], object],
) -> Iterator[Advice]:
    """Yield advice for the ``whole`` of an edition, of which some cases are already ``known``.

    Each change is tried on top of those before it.
    """
    games = simulator.usual_games(theme, whole)
    lacking = {case: games for case in whole if case not in known or known[case].games < games}
    if lacking:
        known = known | simulator.look_closer(simulator.play(theme, lacking))
    survey = {case: known[case] for case in whole}
    start, cost = simulator.work, sum(work_of(report, games) for report in survey.values())
    if simulator.batched:
        allowed = max(_WORK_TO_ADVISE, _SURVEYS_TO_ADVISE * cost)
    else:
        allowed = max(MOST_WORK_ONE_BY_ONE - start, 1)
    simulator.on_work = lambda work: on_progress(min((work - start) / allowed, 1))
    trials, opening = _Trials(simulator, games, start + allowed), "Set"
    found: dict[Fault, list[Case]] = {}
    for fault in _REMEDIES:
        found[fault] = showing(fault, survey)
        if found[fault] and (mended := trials.mend(fault, survey)):
            changes, after = mended
            result = f"That mends {listed(_mends(survey, after))}, and brings no new fault."
            survey = after
            yield Advice(f"{opening} {_in_words(changes)}. {result}", changes, (*lengths(survey),))
            opening = "Then set"
    # What is left comes last, since the change for one fault may have mended another too.
    for fault, cases in found.items():
        if cases := [case for case in cases if case in survey and fault.is_likely(survey[case])]:
            advice = _unmended(fault, survey, cases, has_tried_all=not trials.is_out_of_time)
            yield advice
            survey = _with_fewer_numbers(survey, advice.changes)
    if cases := showing(UNFAIR, survey):
        yield _about_lanes(survey[cases[0]].theme, [case.players for case in cases])


def _mends(before: Survey, after: Survey) -> Iterator[str]:
    for fault in _REMEDIES:
        if numbers := _rid_of(fault, before, after):
            yield f"the {fault.topic} with {in_runs(numbers)} players"


def _rid_of(fault: Fault, before: Survey, after: Survey) -> set[int]:
    """Give the numbers of players that showed a fault, and now do not seem to have it."""
    cases = showing(fault, before)
    unhelped = {case.players for case in cases if fault.is_likely(after[case])}
    return {case.players for case in cases} - unhelped


def _with_fewer_numbers(survey: Survey, changes: Settings) -> Survey:
    """Leave out what a new ``players.min`` or ``max`` does. The other games are as they were."""
    theme = next(iter(survey.values())).theme.replace(**nest(changes))
    allowed = (case for case in survey if case.players in every_number(theme))
    return {case: attrs.evolve(survey[case], theme=theme) for case in allowed}


@attrs.define
class _Trials:
    simulator: Simulator
    games: int
    most_work: float
    is_out_of_time: bool = False

    def mend(self, fault: Fault, survey: Survey) -> tuple[Settings, Survey] | None:
        """Give the change that mends a fault for most numbers of players, and its own survey."""
        cases, promising = showing(fault, survey), list[tuple[int, Settings, Theme]]()
        theme, numbers = survey[cases[0]].theme, {case.players for case in cases}
        in_full = sum(work_of(report, self.games) for report in survey.values())
        brief = dict.fromkeys(cases, min(self.games, _GAMES_TO_SIFT))
        for changes, changed in _candidates(fault, theme, survey, cases):
            if not self._can_afford(in_full + sum(work_of(survey[c], brief[c]) for c in cases)):
                break
            helped = _numbers_helped(fault, survey, self.simulator.play(changed, brief))
            if helped == len(numbers) and (after := self._in_full(fault, survey, changed)):
                return changes, after
            if 0 < helped < len(numbers):
                promising.append((helped, changes, changed))
        promising.sort(key=lambda entry: -entry[0])  # of equals, the gentlest stays first
        for _, changes, changed in promising[:_MOST_FULL_TRIALS]:
            if self._can_afford(in_full) and (after := self._in_full(fault, survey, changed)):
                return changes, after
        return None

    def _can_afford(self, work: float) -> bool:
        self.is_out_of_time |= self.simulator.work + work > self.most_work
        return self.simulator.work + work <= self.most_work

    def _in_full(self, fault: Fault, before: Survey, changed: Theme) -> Survey | None:
        after = self.simulator.play(changed, dict.fromkeys(before, self.games))
        if not _numbers_helped(fault, before, after):
            return None
        after = self.simulator.look_closer(after)
        spoils_a_lane = any(_is_harmed(before[case], after[case], [UNFAIR]) for case in after)
        return after if _numbers_helped(fault, before, after) and not spoils_a_lane else None


def _numbers_helped(fault: Fault, before: Survey, after: Survey) -> int:
    """Count the numbers of players that are rid of a fault. It is 0 if any case is harmed.

    The lanes are not judged here, since luck often makes one look unfair in a first few games.
    """
    if any(_is_harmed(before[case], after[case], _REMEDIES) for case in after):
        return 0
    return len(_rid_of(fault, before, after))


def _is_harmed(before: Report, after: Report, faults: Iterable[Fault]) -> bool:
    """A fault is new if it is shown, or if it is both likely and worse than luck could explain."""
    if can_be_judged(before) and not can_be_judged(after):
        return True
    for fault in faults:
        old, new = fault.badness(before), fault.badness(after)
        if new is None or fault.is_shown(before):
            continue
        if fault is UNFAIR:
            is_worse = not fault.is_likely(before)
        else:
            is_worse = old is None or new.value > old.high
        if fault.is_shown(after) or (is_worse and fault.is_likely(after)):
            return True
    return False


def _unmended(fault: Fault, survey: Survey, cases: Sequence[Case], has_tried_all: bool) -> Advice:
    theme, numbers = survey[cases[0]].theme, {case.players for case in cases}
    whom = f"the {fault.topic} with {in_runs(numbers)} players"
    text = f"No rule that was tried mends {whom} without a new fault."
    if not has_tried_all:
        text += " There was not time to try every one."
    if fault is STALLS and any(dead_ends(theme, case.players, case.level) for case in cases):
        text += " Some pieces can never finish: check says why."
    if fault in (LONG, SHORT) and has_listed_lanes(theme):
        text += " For lanes of another length, run tune with --minutes."
    return _leaving_out(theme, numbers, text)


def _about_lanes(theme: Theme, numbers: Sequence[int]) -> Advice:
    text = "No rule mends unfair lanes."
    if min(numbers) <= len(theme.pictures):
        text += " To search for a fairer board, run tune."
    if crowded := {players for players in numbers if players > len(theme.pictures)}:
        text += f" With {in_runs(crowded)} players, some must share a picture, so add pictures."
        crowded = {players for players in every_number(theme) if players >= min(crowded)}
    return _leaving_out(theme, crowded, text)


def _leaving_out(theme: Theme, numbers: set[int], text: str) -> Advice:
    """Name the ``players.min`` or ``max`` that leaves out such of these as are at either end."""
    rest = [players for players in every_number(theme) if players not in numbers]
    ends = {"players.min": min(rest), "players.max": max(rest)} if rest else {}
    if changes := _not_yet_set(theme, ends):
        gone = in_runs(players for players in numbers if not min(rest) <= players <= max(rest))
        text += f" To leave out games for {gone}, set {_in_words(changes)}."
    return Advice(text, changes)


def _in_words(changes: Settings) -> str:
    return ", and ".join(
        f"{listed(toml_line(key, value) for key, value in keys.items())} under [{table}]"
        for table, keys in nest(changes).items()
    )


def _not_yet_set(theme: Theme, wanted: Settings) -> Settings:
    """A child that sets its own length must set its jumps again, so those are never left out."""
    present = {key: KEYS[key].write(value) for key, value in settings_of(theme).items()}
    changes = {key: value for key, value in wanted.items() if present.get(key) != value}
    if "board.length" in changes and theme.board.jumps:
        changes["board.jumps"] = present["board.jumps"]
    return changes


# The changes that might mend each fault, the gentlest first


def _candidates(
    fault: Fault, theme: Theme, survey: Survey, cases: Sequence[Case]
) -> Iterator[tuple[Settings, Theme]]:
    tried: list[Settings] = [{}]
    for wanted in _REMEDIES[fault](theme, [survey[case] for case in cases], _ample_turns(survey)):
        changes = _not_yet_set(theme, wanted)
        # A file may list its lanes or give their length, but not both.
        if changes not in tried and not ("board.length" in changes and has_listed_lanes(theme)):
            tried.append(changes)
            with suppress(ThemeError):
                yield changes, theme.replace(**nest(changes))


def _ample_turns(survey: Survey) -> int:
    """A ``turn_limit`` that few of these games would reach."""
    longest = max((report.turns.value for report in survey.values() if report.turns), default=0)
    return max(10 * ceil(1.4 * longest / 10), 30)


def _rules(**rules: object) -> Settings:
    return {f"rules.{name}": value for name, value in rules.items()}


def _timer(theme: Theme, factor: float) -> Settings:
    return {"timer.seconds": max(round(theme.timer.seconds * factor), 1)}


def _for_stalls(_theme: Theme, _reports: Sequence[Report], turns: int) -> Iterator[Settings]:
    yield _rules(turn_limit=turns)
    yield _rules(overshoot="wins")
    yield _rules(moves=[])
    yield _rules(ties="furthest")
    yield _rules(moves=[], overshoot="wins", turn_limit=turns)


def _for_long_games(theme: Theme, reports: Sequence[Report], _turns: int) -> Iterator[Settings]:
    longest = max(report.minutes.value for report in reports if report.minutes)
    for wanted in (0.8 * LONG.limit, 0.5 * LONG.limit):
        yield {"board.length": stretched(theme, longest, wanted).board.length}
        yield _timer(theme, wanted / longest)
    yield {"timer.seconds": min(theme.timer.seconds, 30)}
    yield _rules(overshoot="wins", swap_limit=0)
    yield _rules(moves=[])


def _for_short_games(theme: Theme, reports: Sequence[Report], turns: int) -> Iterator[Settings]:
    shortest = min(report.turns.value for report in reports if report.turns)
    if theme.rules.turn_limit:
        yield _rules(turn_limit=max(turns, theme.rules.turn_limit))
    for wanted in (1.5 * SHORT.limit, 3 * SHORT.limit):
        yield {"board.length": stretched(theme, shortest, wanted).board.length}
    yield {"board.jumps": {}}
    yield _rules(moves=[])


def _for_ties(theme: Theme, _reports: Sequence[Report], turns: int) -> Iterator[Settings]:
    limit = max(turns, theme.rules.turn_limit)
    furthest = _rules(ties="furthest", overshoot="wins")
    play_on = _rules(ties="play_on", overshoot="wins", turn_limit=limit)
    yield from (furthest, play_on)
    # Leaders who gather all that they need in every turn stay level, so make that harder.
    yield play_on | _rules(redeal=True)
    yield play_on | _rules(redeal=True, swap_limit=1)
    yield play_on | _timer(theme, 1 / 2)
    yield play_on | _rules(redeal=True) | _timer(theme, 1 / 2)
    yield play_on | _rules(redeal=True, swap_limit=1) | _timer(theme, 1 / 2)
    yield _rules(redeal=True, swap_limit=1)


def _for_games_cut_short(
    theme: Theme, _reports: Sequence[Report], turns: int
) -> Iterator[Settings]:
    for limit in (turns, 2 * turns):
        yield _rules(turn_limit=max(limit, theme.rules.turn_limit))
    yield {"board.length": stretched(theme, 2, 1).board.length}


def _for_rare_sets(theme: Theme, reports: Sequence[Report], _turns: int) -> Iterator[Settings]:
    """A bonus takes a set and enough matches. The twist takes a set and too few."""
    rules = theme.rules
    for players in sorted(set(map(attrgetter("players"), reports))):
        yield _rules(**rules_within_reach(theme, players) or {})
    yield _rules(bonus_needs=rules.bonus_needs - 1, exact_set=False)
    yield _rules(set_size=rules.set_size - 1, exact_set=False)
    yield _rules(set_size=rules.set_size - 1, bonus_needs=rules.bonus_needs - 1, exact_set=False)
    yield _rules(penalty_without_match=True)
    yield _rules(bonus_needs=rules.bonus_needs + 1)


_REMEDIES = {
    STALLS: _for_stalls,
    LONG: _for_long_games,
    SHORT: _for_short_games,
    TIES: _for_ties,
    CUT_SHORT: _for_games_cut_short,
    RARE_BONUS: _for_rare_sets,
    RARE_TWIST: _for_rare_sets,
}
