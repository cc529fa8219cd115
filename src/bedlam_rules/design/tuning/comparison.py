"""Measures the present board and the search's best alike, and chooses between them."""

from collections.abc import Callable
from typing import TypeAlias

from bedlam_rules.design.fairness import is_fairer, worst_seat_range
from bedlam_rules.design.lengths import resized, stretched
from bedlam_rules.design.report import Report
from bedlam_rules.design.tuning.aim import LOOKS, RISK_PER_LOOK, judge, mean_minutes
from bedlam_rules.design.tuning.boards import is_symmetric
from bedlam_rules.design.tuning.search import Search
from bedlam_rules.design.tuning.trials import Arena, work_of_a_game

Reports: TypeAlias = tuple[Report, ...]

# Each stage ends at whichever comes first: enough games for each opponent, or its bound on work.
_GAMES_TO_TIME, _WORK_TO_TIME = 100, 2e8
_GAMES_IN_A_ROUND, _WORK_IN_A_ROUND = 6400, 2.5e9
_GAMES_TO_JUDGE, _WORK_TO_JUDGE = 16_000, 8e9  # enough to show that a fair board is within 5%
_FEWEST_GAMES_TO_SHOW_FAIRNESS = 4000
_MOST_LENGTHS_TIMED = 5
_SEARCH_STARTS, _SEARCH_ENDS = 0.1, 0.7  # on the scale of progress


def before_and_after(
    arena: Arena, minutes: float | None, effort: float, on_progress: Callable[[float], object]
) -> tuple[Reports, Reports]:
    """Give the reports of the present board, and those of the board to use, which may be it."""
    theme = arena.terms.theme
    [glimpse] = arena.measure([theme], games=0)  # the fewest, to see how much work a game is
    timed = _fit_length(arena, minutes, work_of_a_game(glimpse))
    sized = timed[0].theme
    work = max(work_of_a_game(glimpse), work_of_a_game(timed))
    work_in_a_round, work_to_judge = _WORK_IN_A_ROUND, _WORK_TO_JUDGE
    if is_symmetric(sized, *arena.counts):
        work_to_judge *= 2  # any pattern is fair, so the search will leave most of its work undone
    elif work_to_judge / work < _FEWEST_GAMES_TO_SHOW_FAIRNESS:
        # The games are too large to prove a board fair, so more is spent on making it so.
        work_in_a_round, work_to_judge = 2 * work_in_a_round, work_to_judge / 2
    most_games = effort * min(_GAMES_TO_JUDGE, work_to_judge / work)
    looks = [part * most_games for part in LOOKS]

    present = arena.new_trial(theme)
    for games in looks:
        arena.play_up_to(games, present)
        before = arena.reports(present)
        verdict = judge(before, minutes).verdict
        on_progress(_SEARCH_STARTS * games / most_games)
        if verdict != "too few games to tell":
            break
    if not _needs_a_search(verdict):
        return before, before

    def on_search_progress(done: float) -> None:
        on_progress(_SEARCH_STARTS + done * (_SEARCH_ENDS - _SEARCH_STARTS))

    games_in_a_round = effort * min(_GAMES_IN_A_ROUND, work_in_a_round / work_of_a_game(timed))
    search = Search(arena, minutes, max(games_in_a_round, 1), effort, on_search_progress)
    found = arena.new_trial(search.best_board(sized))
    for games in looks:
        arena.play_up_to(max(games, present.games), present, found)
        before, after = arena.reports(present), arena.reports(found)
        on_progress(_SEARCH_ENDS + (1 - _SEARCH_ENDS) * games / most_games)
        is_settled = judge(after, minutes).verdict != "too few games to tell"
        if is_settled and _is_better(after, before, minutes):
            break
    return before, after if _is_better(after, before, minutes) else before


def _needs_a_search(verdict: str) -> bool:
    return verdict != "met"


def _fit_length(arena: Arena, minutes: float | None, work: float) -> Reports:
    """Time generated boards until one is near the minutes asked for, and give its reports."""
    theme, timed = arena.terms.theme, dict[int, Reports]()
    board = resized(theme, theme.board.length)
    while board.board.length not in timed and len(timed) < _MOST_LENGTHS_TIMED:
        [reports] = arena.measure([board], min(_GAMES_TO_TIME, _WORK_TO_TIME / work))
        timed[board.board.length], work = reports, work_of_a_game(reports)
        if minutes:
            board = stretched(board, mean_minutes(reports), minutes)
    return min(timed.values(), key=lambda reports: _minutes_off(reports, minutes))


def _minutes_off(reports: Reports, minutes: float | None) -> float:
    return abs(mean_minutes(reports) - minutes) if minutes else 0


def _is_better(after: Reports, before: Reports, minutes: float | None) -> bool:
    """Tell whether the games give a reason to change the board. Luck alone must not be one."""
    new, old = judge(after, minutes), judge(before, minutes)
    if ("missed" in new.stalls) != ("missed" in old.stalls):
        return "missed" in old.stalls
    is_resized = after[0].theme.board.length != before[0].theme.board.length
    is_nearer = _minutes_off(after, minutes) < _minutes_off(before, minutes)
    if old.length != "met" and (new.length == "met" or (is_resized and is_nearer)):
        return True
    if old.length == "met" and new.length == "missed":
        return False
    was_unfair = any(worst_seat_range(it, RISK_PER_LOOK, among=len(before)).low for it in before)
    return (was_unfair and new.verdict == "met") or is_fairer(after, before, RISK_PER_LOOK)
