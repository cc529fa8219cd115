"""Forecasts which seats a board favours without playing on it, and draws boards that look fair."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from random import Random
from typing import TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from bedlam_rules.analysis import has_even_deck
from bedlam_rules.core import copies, finish, place
from bedlam_rules.design.batch_tally import play_out, styles_of
from bedlam_rules.playing.batch import Flags, Games, Numbers, Scores
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.theme import Theme

Floats: TypeAlias = NDArray[np.float64]

_MOST_TURNS_WATCHED = 100  # which bounds the memory that long games take
_CAUSES = 4  # rivals, hoarders, a repeat and copies
_DOUBT = 100  # a cause that was seen only about this often counts for half of what it seemed to


@attrs.frozen
class Forecast:
    """What the pictures of a board are worth to a seat, in fair shares, for so many players."""

    players: int
    with_opponent: Floats
    """``[a, b]``: the gain if its square ``a`` has the picture of an opponent's square ``b``."""
    with_itself: Floats
    """``[a, b]``: the gain if its own squares ``a`` and ``b`` have the same picture."""
    from_deck: Floats
    """``[a, picture]``: the gain if its square ``a`` has that picture."""
    follows: Floats
    """``[a, b]``: how often in a game it starts a turn on square ``a``, after one on ``b``."""

    def advantages(self, board: Floats) -> Floats:
        """Give each seat's wins above a fair share, as a part of that share.

        ``board[lane, square, picture]`` is 1 if that square shows that picture, and otherwise 0.
        """
        own = board[: self.players]
        opponents = own.sum(axis=0) - own
        worth = self.with_opponent @ opponents + self.with_itself @ own + self.from_deck
        gains: Floats = (own * worth).sum(axis=(1, 2))
        return gains - float(gains.sum()) / self.players

    def repeats(self, lanes: Numbers) -> Floats:
        """Give how often in a game each seat collects the picture that it has just collected."""
        own = lanes[: self.players]
        has_same_picture = own[:, :, None] == own[:, None, :]
        times: Floats = (has_same_picture * self.follows).sum(axis=(1, 2))
        return times


@attrs.frozen
class _Turn:
    """The start of one turn, in the games that were still going. The arrays are seats by games."""

    games: Numbers  # their numbers in the batch
    progress: Numbers
    earlier: Numbers | None  # the progress at the start of the turn before

    @property
    def steps_gained(self) -> Numbers:
        """How far each piece went forward in the turn before, which tells how much it collected."""
        assert self.earlier is not None
        steps: Numbers = np.maximum(self.progress - self.earlier, 0)
        return steps


class _WatchedGames(Games):
    """Games that note where the pieces stood in each turn, and who won."""

    def __init__(self, setup: GameSetup, count: int, rng: np.random.Generator) -> None:
        super().__init__(setup, count, rng)
        self.turns_seen: list[_Turn] = []
        self.shares_won = np.ones((setup.players, count))  # 1 is a fair share
        self._still_going = np.arange(count)
        self._earlier: Numbers | None = None

    def score_turn(self) -> Scores:
        if len(self.turns_seen) < _MOST_TURNS_WATCHED:
            self.turns_seen.append(_Turn(self._still_going, self.rows, self._earlier))
        self._earlier = self.rows
        return super().score_turn()

    def winners(self) -> Flags:
        winners = super().winners()
        over = winners.any(axis=0)
        won = winners[:, over]
        self.shares_won[:, self._still_going[over]] = won / won.mean(axis=0)
        return winners

    def next_turn(self, going_on: Flags) -> None:
        self._still_going = self._still_going[going_on]
        if self._earlier is not None:
            self._earlier = self._earlier[:, going_on]
        super().next_turn(going_on)


def lanes_of(theme: Theme) -> Numbers:
    """Give ``[lane, square]``, with each picture given by its place in the theme's list."""
    return np.array([list(map(theme.pictures.index, lane)) for lane in theme.board.lanes])


def learn_forecast(setup: GameSetup, games: int, seed: int) -> Forecast:
    """Watch some games on the board of the setup, and make the forecast for others like it."""
    watched = _WatchedGames(setup, games, np.random.default_rng(seed))
    play_out(watched, styles_of(setup))
    theme, turns = setup.theme, watched.turns_seen
    stops = finish(theme) + 1
    square_at = np.array([place(theme, 0, stop).square for stop in range(stops)])
    deck = np.array([copies(theme, setup.players)[picture] for picture in theme.pictures])
    causes = [_causes(setup, turn, square_at, deck) for turn in turns]
    prospects = _prospects_after(turns, watched.shares_won)
    per_rival, per_hoarder, per_repeat, per_copy = _worth(turns, causes, prospects, stops).T

    # Add up what each cause would have been worth, by the squares on which it could arise.
    length = theme.board.length
    with_opponent, with_itself, follows = np.zeros((3, length, length))
    copy_worth = np.zeros(length)
    neighbour = np.roll(np.arange(setup.players), 1)  # one opponent stands for them all
    for turn in turns:
        here = square_at[turn.progress]
        np.add.at(copy_worth, here, per_copy[turn.progress])
        np.add.at(with_opponent, (here, here[neighbour]), per_rival[turn.progress])
        if turn.earlier is not None:
            before = square_at[turn.earlier]
            np.add.at(with_opponent, (here, before[neighbour]), per_hoarder[turn.progress])
            np.add.at(with_itself, (here, before), per_repeat[turn.progress] * turn.steps_gained)
            np.add.at(follows, (here, before), 1)
    seats = setup.players * games
    return Forecast(
        players=setup.players,
        with_opponent=with_opponent / seats,
        with_itself=with_itself / seats,
        from_deck=np.outer(copy_worth, deck - deck.mean()) / seats,
        follows=follows / seats,
    )


def _causes(setup: GameSetup, turn: _Turn, square_at: Numbers, deck: Numbers) -> Numbers:
    """Give each piece's rivals, hoarders, repeat and copies in a turn: a row for each piece."""
    theme, seats = setup.theme, np.arange(setup.players)[:, None]
    lanes = lanes_of(theme)
    wanted = lanes[seats, square_at[turn.progress]]
    rivals = (wanted[:, None] == wanted).sum(axis=1) - 1
    hoarders = repeat = np.zeros_like(wanted)
    if turn.earlier is not None:
        collected = lanes[seats, square_at[turn.earlier]]
        is_repeat = wanted == collected
        hoarders = (wanted[:, None] == collected).sum(axis=1) - is_repeat
        repeat = is_repeat * turn.steps_gained
    return np.stack([rivals, hoarders, repeat, deck[wanted]], axis=-1).reshape(-1, _CAUSES)


def _prospects_after(turns: Sequence[_Turn], shares_won: Floats) -> list[Floats]:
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
    turns: Sequence[_Turn], causes: Sequence[Numbers], prospects: Sequence[Floats], stops: int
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


# Collecting one picture twice running is dull, and quickens the game. Once a game for each seat
# counts as much against a board as seats that are all this far off a fair share.
_COST_OF_A_REPEAT = 0.03
_EXCHANGES_FOR_A_SQUARE = 3  # which is enough to jumble a board


def is_symmetric(theme: Theme, *counts: int) -> bool:
    """Tell whether every pattern is exactly fair for each of these numbers of players."""
    spaced_evenly = set(accumulate(_prime_factors(len(theme.pictures)), mul))
    return all(players in spaced_evenly and has_even_deck(theme, players) for players in counts)


def draw_lanes(theme: Theme, forecasts: Sequence[Forecast], tries: int, rng: Random) -> Numbers:
    """Start from the pictures in turn, and keep each random change that is forecast no worse.

    The result is ``[lane, square]``, with each picture given by its place in the theme's list.
    """
    pictures, length = len(theme.pictures), theme.board.length
    may_reorder = not any(is_symmetric(theme, forecast.players) for forecast in forecasts)

    def faults(pattern: Sequence[int], shifts: Sequence[int]) -> float:
        lanes = _shifted(pattern, shifts, theme.players.max)
        same_picture = lanes[0][:, None] == lanes[0]
        repeats = sum(forecast.follows[same_picture].sum() for forecast in forecasts) / len(
            forecasts
        )
        unfairness = np.square(forecast_advantages(theme, forecasts, lanes)).mean()
        return float(unfairness + (_COST_OF_A_REPEAT * repeats) ** 2)

    pattern, shifts = [square % pictures for square in range(length)], _even_shifts(pictures, rng)
    least = faults(pattern, shifts)
    for _ in range(tries):
        new_pattern, new_shifts = pattern.copy(), shifts.copy()
        if may_reorder and rng.randrange(3) == 0:
            first, second = rng.sample(range(pictures), 2)
            new_shifts[first], new_shifts[second] = shifts[second], shifts[first]
        else:
            for square in rng.sample(range(length), rng.randint(1, 2)):
                new_pattern[square] = rng.randrange(pictures)
        if has_twins(np.array(new_pattern)):
            continue
        if (found := faults(new_pattern, new_shifts)) <= least:
            pattern, shifts, least = new_pattern, new_shifts, found
    return _shifted(pattern, shifts, theme.players.max)


def with_an_exchange(lanes: Numbers, rng: Random) -> Numbers:
    """Give a copy in which two lanes, chosen at random, have exchanged the pictures of a square."""
    first, second = rng.sample(range(len(lanes)), 2)
    square, changed = rng.randrange(lanes.shape[1]), lanes.copy()
    changed[first, square], changed[second, square] = lanes[second, square], lanes[first, square]
    return changed


def jumbled(theme: Theme, rng: Random) -> Theme:
    """Give a board with no pattern, on which all that can help or hinder a seat comes up often."""
    lanes = lanes_of(theme)
    for _ in range(_EXCHANGES_FOR_A_SQUARE * lanes.size):
        changed = with_an_exchange(lanes, rng)
        if not has_twins(changed):
            lanes = changed
    return with_lanes(theme, lanes)


def has_twins(lanes: Numbers) -> bool:
    """Tell whether a lane has the same picture on two squares side by side."""
    return bool((lanes[..., 1:] == lanes[..., :-1]).any())


def forecast_advantages(theme: Theme, forecasts: Sequence[Forecast], lanes: Numbers) -> Floats:
    """Give the advantage of every seat at the first number of players, then the next, and so on."""
    board = np.eye(len(theme.pictures))[lanes]
    return np.concatenate([forecast.advantages(board) for forecast in forecasts])


def with_lanes(theme: Theme, lanes: Numbers) -> Theme:
    """Give a theme with these lanes, and all else as it was."""
    named = [[theme.pictures[picture] for picture in lane] for lane in lanes]
    jumps, most = dict(theme.board.jumps), theme.players.max  # setting lanes would drop these
    return theme.replace(board={"lanes": named, "jumps": jumps}, players={"max": most})


def _shifted(pattern: Sequence[int], shifts: Sequence[int], lanes: int) -> Numbers:
    pictures, squares = len(shifts), np.arange(len(pattern))
    # With more lanes than pictures the shifts come round again, and then start a square further on.
    head_start, shift = np.divmod(np.arange(lanes), pictures)
    unshifted = np.array(pattern)[(squares + head_start[:, None]) % len(pattern)]
    shifted: Numbers = (unshifted + np.array(shifts)[shift, None]) % pictures
    return shifted


def _even_shifts(pictures: int, rng: Random) -> list[int]:
    """Give each lane its shift, so that the first few lanes are spaced evenly round the pictures.

    Among six pictures the shifts might be 0, 3, 1, 4, 2, 5. The first two lanes are then opposite
    each other, so neither seat of a game for two can differ from the other.
    """
    shifts, gap = [0], 1
    for factor in reversed(_prime_factors(pictures)):
        shifts = [
            shift + gap * step for shift in shifts for step in rng.sample(range(factor), factor)
        ]
        gap *= factor
    return shifts


def _prime_factors(number: int) -> list[int]:
    """Give the primes that multiply to a number, smallest first."""
    first = next((divisor for divisor in range(2, number + 1) if number % divisor == 0), None)
    return [] if first is None else [first, *_prime_factors(number // first)]
