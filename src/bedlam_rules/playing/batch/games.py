"""The games of a batch, and the transitions that move them all on.

Scores and moves are asked of the core. What is restated here, such as counting matches and finding
winners, is checked against the core on every theme key by ``tests/playing/batch/test_games.py``.
"""

from collections.abc import Iterator
from functools import partial

import attrs
import numpy as np

from bedlam_rules.analysis import guide_for
from bedlam_rules.core import (
    Outcome,
    finish,
    is_set,
    judge,
    largest_gift,
    move_piece,
    place,
    whole_deck,
)
from bedlam_rules.playing.batch.arrays import (
    CoreRule,
    Counts,
    Flags,
    Numbers,
    draw,
    ones_where,
    select,
    total,
)
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.playing.stalling import idle_turns_after, is_stalled
from bedlam_rules.theme import Theme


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
    return np.array([[theme.cards.index(stop.picture) for stop in lane] for lane in stops], np.int8)


def may_give(theme: Theme, cards: Counts) -> Flags:
    """Tell in each game whether its cards may go together, as the core's ``may_give`` does."""
    allowed = total(cards) <= largest_gift(theme)
    if theme.rules.alike:
        allowed &= total(ones_where(cards[: len(theme.pictures)] > 0)) < 2
    return allowed


class Games:
    """Games of one theme that swap, score and start their turns together.

    Each has its own ``turn`` number, and its own ``seating``: the bot in each seat, by its place in
    the setup. ``offers`` are the cards of the open calls, and ``calls`` are their sizes. ``shown``
    are the hands as they were last laid down.
    """

    def __init__(self, setup: GameSetup, count: int, rng: np.random.Generator) -> None:
        theme = self.theme = setup.theme
        self.setup, self.rng = setup, rng
        self._deck = np.array(list(map(theme.cards.index, whole_deck(theme, setup.players))))
        self.lanes = lanes_by_progress(theme, setup.players)
        self._pushable = np.array(guide_for(theme, setup.level, setup.players).pushable)
        self._set_sizes = [size for size in range(theme.deck.hand + 1) if is_set(theme.rules, size)]
        self._judge = CoreRule(partial(_ask_score, setup))
        self._move = CoreRule(partial(_ask_move, theme))

        self.turn: Numbers = np.ones(count, np.int64)
        self.progress: Numbers = np.zeros((setup.players, count), np.int64)
        self.hands: Counts = self._deal(count)
        self.shown: Counts = np.zeros_like(self.hands)
        self.offers: Counts = np.zeros_like(self.hands)
        self.calls: Counts = np.zeros(self.progress.shape, np.int8)
        self.seating: Numbers = self.draw_seating(count, setup.players)
        self._furthest: Numbers = np.zeros_like(self.progress)  # in the turns before this one
        self._idle_turns: Numbers = np.zeros(count, np.int64)  # likewise

    @property
    def count(self) -> int:
        """How many games there are."""
        return len(self.turn)

    @property
    def rows(self) -> Numbers:
        """Each piece's progress, up to the finish. It indexes whatever goes by progress."""
        return np.minimum(self.progress, finish(self.theme))

    def pictures_at(self, rows: Numbers) -> Counts:
        """The kind of card that each seat's lane shows at some progress."""
        return np.take_along_axis(self.lanes, rows, axis=1)

    def lane_numbers(self) -> Numbers:
        """Each seat's lane."""
        return np.broadcast_to(np.arange(self.setup.players)[:, None], self.progress.shape)

    def squares(self, rows: Numbers) -> Counts:
        """What ``pictures_at`` gives, as a choice among the kinds."""
        kinds = np.arange(len(self.theme.cards), dtype=np.int8)
        return ones_where(self.pictures_at(rows)[:, None, :] == kinds[:, None])

    def draw_seating(self, count: int, seats: int) -> Numbers:
        """Share so many seats among the bots of new games, as ``GameSetup.seating`` would."""
        bots = len(self.setup.bots)
        in_turn = self.rng.permuted(np.tile(np.arange(bots), (count, 1)), axis=1)
        seated = in_turn[:, np.arange(seats) % bots]
        return np.ascontiguousarray(self.rng.permuted(seated, axis=1).T)

    def order_of_a_round(self) -> Iterator[Counts]:
        """Yield a choice of seat until each has had one. Each game draws its own order."""
        waiting = np.ones_like(self.calls)
        for _ in range(self.setup.players):
            seat = draw(waiting, self.rng)
            waiting -= seat
            yield seat

    def trade(self, seat: Counts, caller: Counts, cards: Counts) -> None:
        """Have a seat accept a caller's call, or with no caller call, or with no cards withdraw."""
        given = cards * total(caller)
        received = select(self.offers, caller)
        self.hands += (seat - caller)[:, None, :] * (received - given)
        still_open, offered = 1 - seat - caller, cards - given
        self.offers *= still_open[:, None, :]
        self.offers += seat[:, None, :] * offered
        self.calls = self.calls * still_open + seat * total(offered)

    def score_turn(self) -> Scores:
        """Call time, and move every piece by its cards."""
        pictures = len(self.theme.pictures)
        matching = self.hands * self.squares(self.rows)
        others = (self.hands - matching)[:, :pictures]
        has_set = np.zeros(self.progress.shape, np.bool_)
        for size in self._set_sizes:
            has_set |= (others == size).any(axis=1)
        matches: Numbers = matching.sum(axis=1, dtype=np.int8).astype(np.int64)
        added: Numbers = np.zeros_like(matches)
        for kind, extra in enumerate(self.theme.deck.extras, pictures):
            held = self.hands[:, kind].astype(np.int64)
            added += held * extra.move
            if extra.wild:
                matches += held
        move, bonus, twist = self._judge.apply(matches, has_set.astype(np.int64))
        self.offers[:], self.calls[:], self.shown = 0, 0, self.hands.copy()
        self._move_pieces(move + added)
        return Scores(matches, move + added, bonus == 1, twist == 1)

    def pushable(self) -> Flags:
        """Give the pieces that an opponent's bonus may push."""
        return self._pushable[self.rows]

    def use_bonuses(self, has_bonus: Flags, pushes: Counts) -> None:
        """Move the pieces by the bonuses. ``pushes`` has each seat's choice of another, or none."""
        goes_forward = has_bonus & ~pushes.any(axis=1)
        times_pushed = pushes.sum(axis=0, dtype=np.int64)
        self._move_pieces((goes_forward - times_pushed) * self.theme.rules.bonus)

    def winners(self) -> Flags:
        """Give the seats that have won, as ``find_winners`` does."""
        rules, home, best = self.theme.rules, finish(self.theme), self.progress.max(axis=0)
        leaders = self.progress == best
        is_won = best >= home  # 6.1
        if rules.ties == "play_on":
            is_won &= leaders.sum(axis=0) == 1  # 7.8
        by_finishing = self.progress >= home if rules.ties == "shared" else leaders  # 6.3
        by_turn_limit = leaders & (self.turn == rules.turn_limit)  # 6.5
        return np.where(is_won, by_finishing, by_turn_limit)

    def stalled(self) -> Flags:
        """Give the games that ``BotGame`` would cut off after this turn, unless they are won."""
        stalled: Flags = is_stalled(self.theme, self._idle_turns_by_now())
        return stalled

    def next_turn(self, going_on: Flags) -> None:
        """Drop the games that have ended, and start the next turn of the rest."""
        self._count_the_turn()
        self.turn = self.turn[going_on]
        self.progress = np.compress(going_on, self.progress, axis=-1)
        self.hands = np.compress(going_on, self.hands, axis=-1)
        self.shown = self.hands.copy()
        self.offers, self.calls = np.zeros_like(self.hands), np.zeros(self.progress.shape, np.int8)
        self.seating = np.compress(going_on, self.seating, axis=-1)
        self._furthest = np.compress(going_on, self._furthest, axis=-1)
        self._idle_turns = self._idle_turns[going_on]
        self._redeal()

    def next_turn_or_game(self, ended: Flags) -> None:
        """Start a new game in place of each that has ended, and the next turn of the rest."""
        self._count_the_turn()
        self._redeal()
        new = np.flatnonzero(ended)
        self.turn[new] = 1
        self.progress[:, new], self.shown[:, :, new] = 0, 0
        self.hands[:, :, new] = self._deal(len(new))
        self.seating[:, new] = self.draw_seating(len(new), self.setup.players)
        self._furthest[:, new] = 0
        self._idle_turns[new] = 0

    def _count_the_turn(self) -> None:
        self._idle_turns = self._idle_turns_by_now()
        self._furthest = np.maximum(self._furthest, self.rows)
        self.turn = self.turn + 1

    def _idle_turns_by_now(self) -> Numbers:
        """For how many turns in a row, this one included, no piece has got nearer the finish."""
        return idle_turns_after(self._idle_turns, self._furthest, self.rows)

    def _redeal(self) -> None:
        if self.theme.rules.redeal:  # 7.7
            self.hands = self._deal(self.count)

    def _deal(self, count: int) -> Counts:
        decks = self.rng.permuted(np.tile(self._deck, (count, 1)), axis=1)
        dealt = decks.T.astype(np.int8, order="C")
        dealt = dealt.reshape(self.theme.deck.hand, self.setup.players, count)
        by_kind = [total(ones_where(dealt == kind)) for kind in range(len(self.theme.cards))]
        return np.stack(by_kind, axis=1)

    def _move_pieces(self, steps: Numbers) -> None:
        self.progress = self._move.apply(self.progress, steps)[0]


def _ask_score(setup: GameSetup, matches: int, has_set: int) -> tuple[int, bool, bool]:
    move, outcome = judge(setup.theme.rules, setup.level, matches, bool(has_set))
    return move, outcome is Outcome.BONUS, outcome is Outcome.PENALTY


def _ask_move(theme: Theme, progress: int, steps: int) -> tuple[int]:
    return (move_piece(theme, place(theme, 0, progress), steps).progress,)
