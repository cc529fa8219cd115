"""Forecasts which lanes a pattern favours without playing on it, and draws some that look fair.

Four *causes* help or hinder a piece in a turn: rivals who want its picture now, hoarders who
collected that picture in the last turn, having collected it itself, and the copies of it in the
deck. A batch of games on random patterns shows what each is worth, and where it tends to arise.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import attrs
import numpy as np

from bedlam_rules.core import copies
from bedlam_rules.design.tuning.boards import (
    GamesOnBoards,
    Turn,
    even_shifts,
    lanes_from,
    random_patterns,
    squares_by_progress,
)
from bedlam_rules.playing.batch import Floats, Numbers
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.theme import Theme

_CAUSES = 4
_DOUBT = 100  # a cause that was seen only about this often counts for half of what it seemed to
_BOARDS_WATCHED = 200


@attrs.frozen
class Forecast:
    """What the pictures of a board are worth to a seat, in fair shares, for so many players."""

    players: int
    with_opponent: Floats
    """``[a, b]``: the gain if its square ``a`` has the picture of an opponent's square ``b``."""
    from_deck: Floats
    """``[a, picture]``: the gain if its square ``a`` has that picture."""
    with_itself: Floats
    """``[a, b]``: the gain if its squares ``a`` and ``b`` have the same picture."""


def learn_forecast(setup: GameSetup, games: int, seed: int) -> Forecast:
    """Watch some games on random boards of the setup's length."""
    theme, rng = setup.theme, np.random.default_rng(seed)
    patterns = random_patterns(theme, _BOARDS_WATCHED, rng)
    boards = lanes_from(theme, patterns, even_shifts(theme, _BOARDS_WATCHED, rng))
    watched = GamesOnBoards(setup, boards, games, seed).play()
    turns, square_at = watched.turns_seen, squares_by_progress(theme)
    earlier = [None, *(_those_left(before, turn) for before, turn in pairwise(turns))]
    deck = np.array([copies(theme, setup.players)[picture] for picture in theme.pictures])
    causes = [_causes(turn, before, deck) for turn, before in zip(turns, earlier, strict=True)]
    prospects = _prospects_after(turns, watched.shares_won)
    worth = _worth(turns, causes, prospects, len(square_at))
    per_rival, per_hoarder, per_repeat, per_copy = worth.T

    # Add up what each cause would have been worth, by the squares on which it could arise.
    with_opponent, with_itself = np.zeros((2, theme.board.length, theme.board.length))
    copy_worth = np.zeros(theme.board.length)
    neighbour = np.roll(np.arange(setup.players), 1)  # one opponent stands for them all
    for turn, before in zip(turns, earlier, strict=True):
        here = square_at[turn.progress]
        np.add.at(copy_worth, here, per_copy[turn.progress])
        np.add.at(with_opponent, (here, here[neighbour]), per_rival[turn.progress])
        if before:
            last = square_at[before.progress]
            np.add.at(with_opponent, (here, last[neighbour]), per_hoarder[turn.progress])
            np.add.at(with_itself, (here, last), per_repeat[turn.progress])
    seats = setup.players * games
    from_deck = np.outer(copy_worth, deck - deck.mean())
    return Forecast(setup.players, with_opponent / seats, from_deck / seats, with_itself / seats)


def _those_left(before: Turn, turn: Turn) -> Turn:
    """Give the turn before, in only those games that went on."""
    kept = np.searchsorted(before.games, turn.games)
    return Turn(turn.games, before.progress[:, kept], before.wanted[:, kept])


def _causes(turn: Turn, before: Turn | None, deck: Numbers) -> Numbers:
    """Give each piece's causes in a turn: a row for each piece."""
    wanted = turn.wanted
    rivals = (wanted[:, None] == wanted).sum(axis=1) - 1
    hoarders = repeats = np.zeros_like(rivals)
    if before:
        repeats = wanted == before.wanted
        hoarders = (wanted[:, None] == before.wanted).sum(axis=1) - repeats
    return np.stack([rivals, hoarders, repeats, deck[wanted]], axis=-1).reshape(-1, _CAUSES)


def _prospects_after(turns: Sequence[Turn], shares_won: Floats) -> list[Floats]:
    """Give each piece's prospects after each turn: the mean winnings of all that stood as it did.

    Later luck is averaged out of these, so they show a cause far more clearly than wins do.
    """
    after_each_turn = []
    for turn, following in zip(turns, [*turns[1:], None], strict=True):
        prospects = shares_won.copy()  # which is right for the games that ended in this turn
        if following:
            won = shares_won[:, following.games]
            prospects[:, following.games] = _mean_by_progress(won, following.progress)
        after_each_turn.append(prospects[:, turn.games].ravel())
    return after_each_turn


def _mean_by_progress(values: Floats | Numbers, progress: Numbers) -> Floats:
    """Replace each piece's value by the mean over all the pieces with its progress."""
    totals = np.bincount(progress.ravel(), values.ravel())
    return totals[progress] / np.bincount(progress.ravel())[progress]


def _worth(
    turns: Sequence[Turn], causes: Sequence[Numbers], prospects: Sequence[Floats], stops: int
) -> Floats:
    """Give ``[progress, cause]``: what one more of that cause adds to a piece's prospects there.

    It is a least-squares fit for each progress, among pieces that stood there in the same turn.
    """
    cause_by_cause = np.tile(_DOUBT * np.eye(_CAUSES), (stops, 1, 1))
    cause_by_effect = np.zeros((stops, _CAUSES, 1))
    for turn, met, effect in zip(turns, causes, prospects, strict=True):
        progress = turn.progress.ravel()
        unusual = np.stack([counts - _mean_by_progress(counts, progress) for counts in met.T])
        for stop in np.unique(progress):
            there = progress == stop
            cause_by_cause[stop] += unusual[:, there] @ unusual[:, there].T
            cause_by_effect[stop] += unusual[:, there] @ effect[there, None]
    return np.linalg.solve(cause_by_cause, cause_by_effect)[:, :, 0].astype(np.float64)


# Collecting one picture twice running is dull, and quickens the game. So this much of what all
# the lanes gain by it counts as unfairness.
_COST_OF_REPEATS = 0.15
_WORTH_A_CHANGE = 0.97  # a change to one lane must cut the faults to this part of what they were


def draw_boards(
    theme: Theme, forecasts: Sequence[tuple[Forecast, float]], count: int, tries: int, seed: int
) -> Numbers:
    """Start from random patterns, and keep each random change that is forecast to be no worse.

    Each forecast comes with its weight. The result is ``[board, lane, square]``, the best first.
    """
    rng, boards = np.random.default_rng(seed), np.arange(count)
    patterns, shifts = random_patterns(theme, count, rng), even_shifts(theme, count, rng)

    def improve(
        start: Numbers, faults: Callable[[Numbers], Floats], times: int, by: float
    ) -> Floats:
        least = faults(start)
        for _ in range(times):
            changed = start.copy()
            for _ in range(rng.integers(1, 3)):
                squares = [rng.integers(size, size=count) for size in start.shape[1:]]
                changed[boards, *squares] = rng.integers(len(theme.pictures), size=count)
            found = faults(changed)
            is_kept = found <= by * least
            start[is_kept], least[is_kept] = changed[is_kept], found[is_kept]
        return least

    of_lanes = partial(_faults, theme, forecasts)
    least = improve(patterns, lambda it: of_lanes(lanes_from(theme, it, shifts)), tries, 1)
    lanes = lanes_from(theme, patterns, shifts)
    # Where some pictures are rarer than others, one pattern cannot suit every lane.
    if any(forecast.from_deck.any() for forecast, _ in forecasts):
        least = improve(lanes, of_lanes, 4 * tries, _WORTH_A_CHANGE)
    is_whole = np.floor(least) == np.floor(least.min())  # it lacks no more pictures than it must
    return lanes[np.argsort(least)[: is_whole.sum()]]


def _faults(theme: Theme, forecasts: Sequence[tuple[Forecast, float]], lanes: Numbers) -> Floats:
    """Score each board: under 1 for unfairness and repeats, and 1 for each picture it lacks."""
    shown = np.eye(len(theme.pictures), dtype=np.float32)[lanes]  # [board, lane, square, picture]
    total, weights = np.zeros(len(lanes)), sum(weight for _, weight in forecasts)
    for forecast, weight in forecasts:
        ours = shown[:, : forecast.players]
        on_any_lane = forecast.with_opponent @ ours.sum(axis=1) + forecast.from_deck
        is_repeat = lanes[:, : forecast.players, :, None] == lanes[:, : forecast.players, None]
        from_repeats = np.tensordot(is_repeat, forecast.with_itself)
        # A lane is not its own opponent, so what it would gain from itself as one is taken off.
        from_itself = np.tensordot(is_repeat, forecast.with_opponent)
        from_others = np.einsum("blsp,bsp->bl", ours, on_any_lane) - from_itself
        dullness = (_COST_OF_REPEATS * from_repeats.mean(axis=1)) ** 2
        total += weight / weights * ((from_others + from_repeats).var(axis=1) + dullness)
    lacking = (~shown.any(axis=(1, 2))).sum(axis=1)
    has_twins = (lanes[..., 1:] == lanes[..., :-1]).any(axis=(1, 2))
    return np.where(has_twins, np.inf, np.minimum(total, 0.99) + lacking)
