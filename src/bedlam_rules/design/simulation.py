"""Plays many games, here or on any executor, and sums them up."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from itertools import islice

import attrs

from bedlam_rules.core import Level, Theme, check_number, check_seed
from bedlam_rules.design.estimates import Estimate, mean, share
from bedlam_rules.design.findings import find_faults
from bedlam_rules.design.report import Report
from bedlam_rules.design.tally import Tally, tally_games
from bedlam_rules.playing import DEFAULT_BOTS, Bots, Terms, check_terms

MOST_GAMES = 10**9
_CHANCES_PER_TASK = 20_000  # about a fifth of a second: worth sending, and quick to abandon
_MOST_TASKS_AT_ONCE = 512  # enough for a cluster, and a bound on memory


def simulate(
    theme: Theme,
    players: int,
    *,
    games: int = 1000,
    seed: int = 0,
    level: Level | str = "main",
    bots: Bots = DEFAULT_BOTS,
    chances: int | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Report:
    """Play ``games`` games as ``play`` does, and report on them.

    The report is the same with any ``executor`` or none; the executor is left running.
    ``on_progress`` is called now and then with the number of games played so far.
    """
    terms = check_terms(theme, players, level, bots, chances)
    games, seed = check_number("games", games, 1, MOST_GAMES), check_seed(seed)
    chances_per_game = terms.players * max(terms.chances, 1) * theme.board.length
    size = max(_CHANCES_PER_TASK // chances_per_game, 1)
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))

    total = Tally()
    with closing(_run(terms, seed, batches, executor)) as tallies:
        for tally in tallies:
            total.add(tally)
            if on_progress:
                on_progress(total.games)
    report = _summarise(terms, seed, total)
    return attrs.evolve(report, findings=tuple(find_faults(report)))


def _run(
    terms: Terms, seed: int, batches: Iterator[range], executor: Executor | None
) -> Generator[Tally, None, None]:
    if executor is None:
        yield from (tally_games(terms, seed, batch) for batch in batches)
        return
    running: set[Future[Tally]] = set()
    try:
        while True:
            for batch in islice(batches, _MOST_TASKS_AT_ONCE - len(running)):
                running.add(executor.submit(tally_games, terms, seed, batch))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for future in running:  # one by one: Dask's executor rejects shutdown(cancel_futures=True)
            future.cancel()


def _summarise(terms: Terms, seed: int, total: Tally) -> Report:
    finished = total.counts["turns"].total()
    names = tuple(name for name, _ in terms.bots)
    report = Report(
        theme=terms.theme,
        players=terms.players,
        level=terms.level,
        bots=names,
        chances=terms.chances,
        seed=seed,
        games=total.games,
        stalled=total.games - finished,
    )
    if not finished:
        return report

    def wins(who: int | str, games: int) -> Estimate:
        return share(float(total.wins[who] / games), games)

    turns = mean(total.counts["turns"])
    return attrs.evolve(
        report,
        lengths=dict(sorted(total.counts["turns"].items())),
        turns=turns,
        minutes=Estimate(*(it * terms.theme.timer.seconds / 60 for it in attrs.astuple(turns))),
        wins_by_seat=tuple(wins(seat, finished) for seat in range(terms.players)),
        wins_by_bot={bot: wins(bot, total.bot_games[bot]) for bot in names if total.bot_games[bot]},
        ties=share((finished - total.counts["winners"][1]) / finished, finished),
        bonuses=mean(total.counts["bonuses"]),
        twists=mean(total.counts["twists"]),
        lead_changes=mean(total.counts["lead_changes"]),
    )
