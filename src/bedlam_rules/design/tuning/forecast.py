"""Forecasts which seats a board favours, without playing on it.

Four things help or hinder a seat on a square:

- rivals: opponents who want the same picture in the same turn;
- hoarders: opponents who collected that picture in the turn before;
- a repeat: the seat collected that picture itself in the turn before, and still holds it;
- copies: an uneven deck has more of some pictures than of others.

One batch of games shows what each is worth on each square, and where the pieces tend to stand.
That batch then serves for any board of the same length. A forecast is only a guide: the boards
that it likes are then tried in play.
"""

from collections.abc import Sequence
from typing import TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from bedlam_rules.core import copies, finish, place
from bedlam_rules.design.batch_tally import play_out, styles_of
from bedlam_rules.playing import Terms
from bedlam_rules.playing.batch import Flags, Games, Numbers, Scores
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

    def __init__(self, terms: Terms, count: int, rng: np.random.Generator) -> None:
        super().__init__(terms, count, rng)
        self.turns_seen: list[_Turn] = []
        self.shares_won = np.ones((terms.players, count))  # 1 is a fair share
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


def learn_forecast(terms: Terms, games: int, seed: int) -> Forecast:
    """Watch some games on the board of the terms, and make the forecast for others like it."""
    watched = _WatchedGames(terms, games, np.random.default_rng(seed))
    play_out(watched, styles_of(terms))
    theme, turns = terms.theme, watched.turns_seen
    stops = finish(theme) + 1
    square_at = np.array([place(theme, 0, it).square for it in range(stops)])
    deck = np.array([copies(theme, terms.players)[it] for it in theme.pictures])
    causes = [_causes(terms, turn, square_at, deck) for turn in turns]
    prospects = _prospects_after(turns, watched.shares_won)
    per_rival, per_hoarder, per_repeat, per_copy = _worth(turns, causes, prospects, stops).T

    # Add up what each cause would have been worth, by the squares on which it could arise.
    length = theme.board.length
    with_opponent, with_itself, follows = np.zeros((3, length, length))
    copy_worth = np.zeros(length)
    neighbour = np.roll(np.arange(terms.players), 1)  # one opponent stands for them all
    for turn in turns:
        here = square_at[turn.progress]
        np.add.at(copy_worth, here, per_copy[turn.progress])
        np.add.at(with_opponent, (here, here[neighbour]), per_rival[turn.progress])
        if turn.earlier is not None:
            before = square_at[turn.earlier]
            np.add.at(with_opponent, (here, before[neighbour]), per_hoarder[turn.progress])
            np.add.at(with_itself, (here, before), per_repeat[turn.progress] * turn.steps_gained)
            np.add.at(follows, (here, before), 1)
    seats = terms.players * games
    return Forecast(
        players=terms.players,
        with_opponent=with_opponent / seats,
        with_itself=with_itself / seats,
        from_deck=np.outer(copy_worth, deck - deck.mean()) / seats,
        follows=follows / seats,
    )


def _causes(terms: Terms, turn: _Turn, square_at: Numbers, deck: Numbers) -> Numbers:
    """Give each piece's rivals, hoarders, repeat and copies in a turn: a row for each piece."""
    theme, seats = terms.theme, np.arange(terms.players)[:, None]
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
        unusual = np.stack([it - _mean_by_progress(it, progress) for it in met.T])
        for stop in np.unique(progress):
            there = progress == stop
            cause_by_cause[stop] += unusual[:, there] @ unusual[:, there].T
            cause_by_effect[stop] += unusual[:, there] @ effect[there, None]
    return np.linalg.solve(cause_by_cause, cause_by_effect)[:, :, 0].astype(np.float64)
