"""``tune``, and what it gives back."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from itertools import islice
from random import Random

import attrs

from bedlam_rules.base import as_number, bad_setup, check_seed, quote, require_extra
from bedlam_rules.core import Level, check_players
from bedlam_rules.design.simulation import with_findings
from bedlam_rules.design.statistics import Report
from bedlam_rules.design.tuning.aim import Verdict, judge, shortfalls
from bedlam_rules.playing.bot_game import DEFAULT_BOTS, check_setup
from bedlam_rules.playing.bots import Bots
from bedlam_rules.theme import Theme

_MOST_MINUTES = 600
_MOST_EFFORT = 100
_MOST_COUNTS_READ = 100  # so that an endless iterator is refused


@attrs.frozen(kw_only=True)
class Tuning:
    """The best ``theme`` that was found, and a report for each number of players before and after.

    Both sets of reports are of equally many games, which the search never saw. If the board was
    already as good as any that was found, ``theme`` is the one that was given, and ``after`` is
    ``before``.

    The aim is that each seat is within 5% of a fair share, that at most 1% of games stall, and that
    the mean length is within 10% of the minutes asked for. ``verdict`` is ``"met"`` or ``"missed"``
    only when the games show it with 99% confidence, and otherwise ``"too few games to tell"``.
    ``shortfalls`` says in sentences what was missed, or is still in doubt.
    """

    theme: Theme
    before: tuple[Report, ...]
    after: tuple[Report, ...]
    shortfalls: tuple[str, ...]
    verdict: Verdict

    @property
    def met(self) -> bool:
        """Whether the aim is shown to be met. Too few games to tell is not met."""
        return not self.shortfalls


def tune(
    theme: Theme,
    players: Iterable[int],
    *,
    level: Level | str = "main",
    minutes: float | None = None,
    bots: Bots = DEFAULT_BOTS,
    chances: int | None = None,
    effort: float = 1,
    seed: int = 0,
    executor: Executor | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Tuning:
    """Search for a board that is fair for each number of ``players``. All other keys are kept.

    A game for three is balanced on the first three lanes, and so on. ``minutes`` is the mean length
    of swapping to aim for; without it the board keeps its length. The ``bots`` must be built-in
    ones, and ``chances`` is as for ``simulate``. The work is bounded, and stops early once the aim
    is met; an ``effort`` of 4 allows four times as much. ``on_progress`` is told how much is done,
    from 0 to 1.
    """
    counts = _check_counts(theme, players)
    aim = None if minutes is None else _check_amount("minutes", minutes, _MOST_MINUTES)
    effort = _check_amount("effort", effort, _MOST_EFFORT)
    setup = check_setup(theme, counts[0], level, bots, chances)
    rng = Random(f"{check_seed(seed)}:tuning")
    require_extra("design", "tuning needs", "NumPy")
    from bedlam_rules.design.tuning.search import BoardTester, before_and_after

    tell = on_progress or (lambda _done: None)
    before, after = before_and_after(BoardTester(setup, counts, rng, executor), aim, effort, tell)
    tell(1)
    return Tuning(
        theme=after[0].theme,
        before=tuple(map(with_findings, before)),
        after=tuple(map(with_findings, after)),
        shortfalls=tuple(shortfalls(after, aim)),
        verdict=judge(after, aim).verdict,
    )


def _check_counts(theme: Theme, players: Iterable[int]) -> list[int]:
    asked = list(islice(players, _MOST_COUNTS_READ)) if isinstance(players, Iterable) else []
    if not asked:
        message = f"players must list numbers, as in range(2, 7), not {quote(players)}"
        raise bad_setup("players", message)
    return sorted({check_players(theme, count) for count in asked})


def _check_amount(name: str, value: object, most: int) -> float:
    number = as_number(value)
    if not (number and 0 < number <= most):
        raise bad_setup(name, f"{name} must be above 0 and at most {most}, not {quote(value)}")
    return number
