"""Plays many games, here or on any executor, counts what happens in them, and sums them up.

The sums are exact, so the order of adding them makes no difference.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from fractions import Fraction
from functools import partial
from itertools import islice
from random import Random
from typing import TypeVar
from uuid import uuid4

import attrs

from bedlam_rules.base import check_number, check_seed, require_extra
from bedlam_rules.core import Level, Outcome
from bedlam_rules.design.faults import findings
from bedlam_rules.design.statistics import Estimate, Report, mean, rate, scaled, share
from bedlam_rules.playing.bot_game import DEFAULT_BOTS, BotGame, GameSetup, check_setup
from bedlam_rules.playing.bots import Bots
from bedlam_rules.theme import Theme

MATCH_PARTS = 1000  # a game's mean matches are counted in thousandths


@attrs.define
class Tally:
    """Totals over some games. The ``counts`` are of those that finished."""

    games: int = 0
    counts: defaultdict[str, Counter[int]] = attrs.Factory(lambda: defaultdict(Counter))
    """For each thing counted in a game, the number of games with each count."""
    wins: defaultdict[int | str, Fraction] = attrs.Factory(lambda: defaultdict(Fraction))
    """Shares of wins: by seat, and by bot's name for each seat that the bot held."""
    bot_games: Counter[str] = attrs.Factory(Counter)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.bot_games += other.bot_games
        for name, counts in other.counts.items():
            self.counts[name] += counts
        for who, won in other.wins.items():
            self.wins[who] += won


def tally_games(setup: GameSetup, seed: int, numbers: range) -> Tally:
    """Play some of a simulation's games. Each depends on the seed and its own number alone."""
    tally = Tally()
    for number in numbers:
        _count(BotGame(setup, Random(f"{seed}:game:{number}").getrandbits(128)), tally)
    return tally


def _count(game: BotGame, tally: Tally) -> None:
    outcomes: Counter[Outcome] = Counter()
    leader, lead_changes, matches = None, 0, 0
    for state in game.turns():
        for score in state.scores:
            outcomes[score.outcome] += 1
            matches += score.matches
        progress = [piece.progress for piece in state.pieces]
        if progress.count(best := max(progress)) == 1:  # drawing level does not take the lead
            lead_changes += leader not in {None, progress.index(best)}
            leader = progress.index(best)

    tally.games += 1
    tally.bot_games.update(set(game.names))
    if not (winners := state.winners):
        return
    counted = {
        "turns": state.turn,
        "winners": len(winners),
        "bonuses": outcomes[Outcome.BONUS],
        "twists": outcomes[Outcome.PENALTY],
        "lead_changes": lead_changes,
        "matches": round(MATCH_PARTS * matches / (state.turn * state.players)),
    }
    for name, count in counted.items():
        tally.counts[name][count] += 1
    for seat in winners:
        bot = game.names[seat]
        tally.wins[seat] += Fraction(1, len(winners))
        tally.wins[bot] += Fraction(1, len(winners) * game.names.count(bot))


_MOST_TASKS_AT_ONCE = 512  # enough for a cluster, and a bound on memory
_T = TypeVar("_T")


def in_parts(numbers: range, size: int) -> Iterator[range]:
    """Share out the numbers of some games, so many at a time."""
    return (numbers[first : first + size] for first in range(0, len(numbers), size))


def run_tasks(
    tasks: Iterator[Callable[[], _T]], executor: Executor | None
) -> Generator[_T, None, None]:
    """Yield the results of tasks, in any order. Closing this cancels those that have not begun."""
    if executor is None:
        yield from (task() for task in tasks)
        return
    running: set[Future[_T]] = set()
    try:
        while True:
            for task in islice(tasks, _MOST_TASKS_AT_ONCE - len(running)):
                running.add(executor.submit(_run_task, task, uuid4().hex))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for future in running:  # one by one: Dask's executor rejects shutdown(cancel_futures=True)
            future.cancel()


def run_in_order(tasks: Iterable[Callable[[], _T]], executor: Executor | None) -> list[_T]:
    """Give the results of tasks, in the order of the tasks."""
    numbered = (partial(_numbered, number, task) for number, task in enumerate(tasks))
    with closing(run_tasks(numbered, executor)) as done:
        results = dict(done)
    return [results[number] for number in sorted(results)]


def _run_task(task: Callable[[], _T], _unique: str) -> _T:
    """Dask takes equal calls for one task, so cancelling one run would cancel its repeat too."""
    return task()


def _numbered(number: int, task: Callable[[], _T]) -> tuple[int, _T]:
    return number, task()


MOST_GAMES = 10**9
_CHANCES_PER_TASK = 20_000  # game by game, about a fifth of a second: worth sending, quick to drop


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
    batched: bool = False,
) -> Report:
    """Play ``games`` games as ``play`` does, and report on them.

    The report is the same with any ``executor`` or none; the executor is left running.
    ``on_progress`` is called now and then with the number of games played so far.
    ``batched`` plays thousands at once on NumPy arrays. It is far quicker, but only for the
    built-in bots and policies from ``as_bot``. A seed then gives other games, alike on average.
    """
    setup = check_setup(theme, players, level, bots, chances)
    games, seed = check_number("games", games, 1, MOST_GAMES), check_seed(seed)
    [report] = simulate_all(
        [(setup, games)], seed, batched=bool(batched), executor=executor, on_progress=on_progress
    )
    return report


def simulate_all(
    plan: Sequence[tuple[GameSetup, int]],
    seed: int,
    *,
    batched: bool,
    executor: Executor | None,
    on_progress: Callable[[int], object] | None,
) -> list[Report]:
    """Play so many games of each setup. They share the executor, so that it is kept busy."""
    shares = [_tasks(setup, games, seed, batched=batched) for setup, games in plan]
    tasks = (partial(_numbered, at, task) for at, some in enumerate(shares) for task in some)
    totals = [Tally() for _ in plan]
    with closing(run_tasks(tasks, executor)) as done:
        for at, tally in done:
            totals[at].add(tally)
            if on_progress:
                on_progress(sum(total.games for total in totals))
    reports = (
        summarise(setup, seed, total, batched=batched)
        for (setup, _), total in zip(plan, totals, strict=True)
    )
    return [attrs.evolve(report, findings=tuple(findings(report))) for report in reports]


def _tasks(
    setup: GameSetup, games: int, seed: int, *, batched: bool
) -> Iterator[Callable[[], Tally]]:
    if batched:
        require_extra("design", "batches need", "NumPy")
        from bedlam_rules.design.batch_tally import batch_size, tally_batch
        from bedlam_rules.playing.batch import batch_players

        batch_players(setup)  # which refuses, before any work, a bot that cannot be batched
        play_some, size = tally_batch, batch_size(setup)
    else:
        chances_per_game = setup.players * max(setup.chances, 1) * setup.theme.board.length
        play_some, size = tally_games, max(_CHANCES_PER_TASK // chances_per_game, 1)
    return (partial(play_some, setup, seed, part) for part in in_parts(range(games), size))


def summarise(setup: GameSetup, seed: int, total: Tally, *, batched: bool) -> Report:
    """Turn the totals of some games into figures."""
    counts, names = total.counts, tuple(name for name, _ in setup.bots)
    finished = counts["turns"].total()
    report = Report(
        theme=setup.theme,
        players=setup.players,
        level=setup.level,
        bots=names,
        chances=setup.chances,
        seed=seed,
        games=total.games,
        stalled=total.games - finished,
        batched=batched,
    )
    if not finished:
        return report

    def wins(who: int | str, games: int) -> Estimate:
        return share(float(total.wins[who] / games), games)

    def rate_of(name: str) -> Estimate:
        return rate(counts[name]) if setup.level is Level.ADVANCED else Estimate(0.0, 0.0, 0.0)

    turns = mean(counts["turns"])
    return attrs.evolve(
        report,
        lengths=dict(sorted(counts["turns"].items())),
        turns=turns,
        minutes=scaled(turns, setup.theme.timer.seconds / 60),
        wins_by_seat=tuple(wins(seat, total.games) for seat in range(setup.players)),
        wins_by_bot={bot: wins(bot, total.bot_games[bot]) for bot in names if total.bot_games[bot]},
        ties=share((finished - counts["winners"][1]) / finished, finished),
        bonuses=rate_of("bonuses"),
        twists=rate_of("twists"),
        lead_changes=rate(counts["lead_changes"]),
        matches=scaled(mean(counts["matches"]), 1 / MATCH_PARTS),
    )
