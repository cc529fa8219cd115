"""The games of a batch, and the transitions that move them all on. The rules are the core's."""

from functools import cache

import attrs
import numpy as np

from bedlam_rules.core import Outcome, finish, is_set, judge, move_piece, place, whole_deck
from bedlam_rules.playing import Terms
from bedlam_rules.playing.batch.arrays import (
    Counts,
    Flags,
    Numbers,
    look_up,
    ones_where,
    select,
    total,
)
from bedlam_rules.theme import Theme

_OUTCOMES = list(Outcome)


@attrs.frozen
class Scores:
    """Each seat's score in each game."""

    matches: Numbers
    move: Numbers
    bonus: Flags
    twist: Flags


def lanes_by_progress(theme: Theme, players: int) -> Counts:
    """Give the kind of card that each seat's lane shows at each progress."""
    stops = [[place(theme, lane, at) for at in range(finish(theme) + 1)] for lane in range(players)]
    return np.array([[theme.cards.index(it.picture) for it in lane] for lane in stops], np.int8)


class Games:
    """Games of one theme, all in the same turn."""

    def __init__(self, terms: Terms, count: int, rng: np.random.Generator) -> None:
        theme = self.theme = terms.theme
        self.terms, self.rng, self.turn = terms, rng, 1
        self.progress: Numbers = np.zeros((terms.players, count), np.int64)
        self.hands: Counts = self._deal()
        self.offers: Counts = np.zeros_like(self.hands)
        self.calls: Counts = np.zeros(self.progress.shape, np.int8)
        self._lanes = lanes_by_progress(theme, terms.players)
        self._is_set = np.array(
            [is_set(theme.rules, alike) for alike in range(theme.deck.hand + 1)]
        )
        self._judge, self._move = cache(self._ask_score), cache(self._ask_move)

    @property
    def rows(self) -> Numbers:
        """Each piece's progress, up to the finish: its row in a table."""
        return np.minimum(self.progress, finish(self.theme))

    def pictures_at(self, rows: Numbers) -> Counts:
        """The kind of card that each seat's lane shows at some progress."""
        return np.take_along_axis(self._lanes, rows, axis=1)

    def squares(self, rows: Numbers) -> Counts:
        """The same, as a choice among the kinds."""
        kinds = np.arange(len(self.theme.cards), dtype=np.int8)
        return ones_where(self.pictures_at(rows)[:, None, :] == kinds[:, None])

    def trade(self, seat: Counts, caller: Counts, cards: Counts) -> None:
        """Have a seat accept a caller's call, or with no caller call, or with no cards withdraw."""
        accepts = total(caller)
        gain = select(self.offers, caller) - cards * accepts
        self.hands += (seat - caller)[:, None, :] * gain
        still_open = 1 - seat - caller
        offered = cards - cards * accepts
        self.offers *= still_open[:, None, :]
        self.offers += seat[:, None, :] * offered
        self.calls = self.calls * still_open + seat * total(offered)

    def score_turn(self) -> Scores:
        """Call time, and move every piece by its cards."""
        pictures, squares = len(self.theme.pictures), self.squares(self.rows)
        matches: Numbers = (self.hands * squares).sum(axis=1, dtype=np.int64)
        has_set = self._is_set[(self.hands - self.hands * squares)[:, :pictures]].any(axis=1)
        added: Numbers = np.zeros_like(matches)
        for kind, extra in enumerate(self.theme.deck.extras, pictures):
            matches += self.hands[:, kind] * extra.wild
            added += self.hands[:, kind].astype(np.int64) * extra.move
        move, outcome = look_up(self._judge, matches, np.asarray(has_set, np.int64))
        self.offers[:], self.calls[:] = 0, 0
        self.progress = look_up(self._move, self.progress, move + added)[0]
        bonus, twist = (outcome == _OUTCOMES.index(it) for it in (Outcome.BONUS, Outcome.PENALTY))
        return Scores(matches, move + added, bonus, twist)

    def use_bonuses(self, winners: Flags, pushes: Counts) -> None:
        """Move the pieces by the bonuses. ``pushes`` has each seat's choice of another, or none."""
        forward = winners & ~pushes.any(axis=1)
        net: Numbers = forward - pushes.sum(axis=0, dtype=np.int64)
        self.progress = look_up(self._move, self.progress, net * self.theme.rules.bonus)[0]

    def winners(self) -> Flags:
        """Give the seats that have won, as ``find_winners`` does."""
        rules, home, best = self.theme.rules, finish(self.theme), self.progress.max(axis=0)
        leaders = self.progress == best
        is_won = (best >= home) & ((rules.ties != "play_on") | (leaders.sum(axis=0) == 1))
        by_finishing = self.progress >= home if rules.ties == "shared" else leaders
        return np.where(is_won, by_finishing, leaders & (self.turn == rules.turn_limit))

    def next_turn(self, going_on: Flags) -> None:
        """Drop the games that have ended, and start the next turn of the rest."""
        self.turn += 1
        self.progress = np.compress(going_on, self.progress, axis=-1)
        self.hands, self.offers, self.calls = (
            np.compress(going_on, it, axis=-1) for it in (self.hands, self.offers, self.calls)
        )
        if self.theme.rules.redeal:
            self.hands = self._deal()

    def _deal(self) -> Counts:
        theme, (players, count) = self.theme, self.progress.shape
        deck = np.array(list(map(theme.cards.index, whole_deck(theme, players))), np.int8)
        decks = self.rng.permuted(np.tile(deck, (count, 1)), axis=1)
        dealt = np.ascontiguousarray(decks.T).reshape(theme.deck.hand, players, count)
        return np.stack([total(ones_where(dealt == kind)) for kind in range(len(theme.cards))], 1)

    def _ask_score(self, matches: int, has_set: int) -> tuple[int, int]:
        move, outcome = judge(self.theme.rules, self.terms.level, matches, bool(has_set))
        return move, _OUTCOMES.index(outcome)

    def _ask_move(self, progress: int, steps: int) -> tuple[int]:
        return (move_piece(self.theme, place(self.theme, 0, progress), steps).progress,)
