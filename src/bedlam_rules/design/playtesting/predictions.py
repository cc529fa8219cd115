"""Counts what bots do in games like those that were recorded."""

from functools import lru_cache
from typing import TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from bedlam_rules.core import Level
from bedlam_rules.design.batch_tally import play_out, styles_of
from bedlam_rules.design.playtesting.records import COUNTED
from bedlam_rules.playing import Terms, check_terms
from bedlam_rules.playing.batch import Counts, Flags, Games, Numbers, Scores
from bedlam_rules.theme import Theme

Floats: TypeAlias = NDArray[np.float64]

GAMES = 400  # which is far more than people play, so their luck outweighs that of the bots


@attrs.frozen
class Setting:
    """A value for ``--bots``, and one for ``--chances``."""

    bots: tuple[str, ...]
    chances: int


@attrs.frozen
class Lineup:
    """Who plays: one setting in some seats, and another, if there is one, in the rest."""

    setting: Setting
    seats: frozenset[int]
    rest: Setting | None = None


@attrs.frozen
class Prediction:
    """What happened in many games of one lineup."""

    turns: Numbers
    """``[game]``: how many turns it had."""
    counts: Numbers
    """``[seat, thing counted, game]``: the total over those turns."""
    length: float | None
    """The mean turns of the games that finished, if any did."""

    @property
    def per_turn(self) -> Floats:
        """``[seat, thing counted]``: the mean for one turn."""
        means: Floats = self.counts.sum(axis=-1) / self.turns.sum()
        return means


class _CountedGames(Games):
    """Games that count for each seat what ``count_record`` does."""

    def __init__(self, terms: Terms) -> None:
        super().__init__(terms, GAMES, np.random.default_rng(0))
        self.turns_played = np.zeros(GAMES, np.int64)
        self.counts = np.zeros((terms.players, len(COUNTED), GAMES), np.int64)
        self._still_going = np.arange(GAMES)
        self._swaps = np.zeros_like(self.progress)  # in this turn

    def trade(self, seat: Counts, caller: Counts, cards: Counts) -> None:
        self._swaps += caller + seat * caller.any(axis=0)
        super().trade(seat, caller, cards)

    def score_turn(self) -> Scores:
        scores = super().score_turn()
        in_order = [scores.matches, self._swaps, scores.bonus, scores.twist]
        self.counts[:, :, self._still_going] += np.stack(in_order, axis=1)
        self.turns_played[self._still_going] += 1
        return scores

    def next_turn(self, going_on: Flags) -> None:
        super().next_turn(going_on)
        self._still_going = self._still_going[going_on]
        self._swaps = np.zeros_like(self.progress)


@lru_cache(maxsize=256)
def predict(theme: Theme, players: int, level: Level, lineup: Lineup) -> Prediction:
    """Play a lineup's games. They are the same games every time."""
    settings = [lineup.setting] if lineup.rest is None else [lineup.setting, lineup.rest]
    rounds = max(it.chances for it in settings)
    terms = check_terms(theme, players, level, [bot for it in settings for bot in it.bots], rounds)
    games, styles = _CountedGames(terms), styles_of(terms)
    if lineup.rest:
        # All seats share the rounds, so those with fewer chances let some of theirs pass.
        styles = [
            attrs.evolve(style, pace=max(round(style.pace * it.chances / rounds), 1))
            for style, it in zip(styles, settings, strict=True)
        ]
        for seat in range(players):
            games.seating[seat] = 0 if seat in lineup.seats else 1
    lengths = play_out(games, styles).counts["turns"]
    length = float(np.mean(list(lengths.elements()))) if lengths else None
    return Prediction(games.turns_played, games.counts, length)
