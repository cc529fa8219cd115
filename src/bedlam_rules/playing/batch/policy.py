"""The built-in bots' policy on arrays. It follows ``playing/bots.py`` step for step.

Where that file says ``if``, this one multiplies by a 1 or a 0 for each game.
"""

from collections.abc import Sequence

import numpy as np

from bedlam_rules.analysis import guide_for
from bedlam_rules.playing.batch.arrays import (
    Counts,
    Flags,
    Numbers,
    below,
    draw,
    ones_where,
    select,
    take,
    total,
)
from bedlam_rules.playing.batch.games import Games
from bedlam_rules.playing.bots import ALWAYS, Style


class _Trait:
    """One number of a style, for every seat of every game."""

    def __init__(self, by_style: Sequence[int], seating: Numbers) -> None:
        self.least, self.most = min(by_style), max(by_style)
        self._by_style, self._seating = np.array(by_style, np.int8), seating
        self._by_seat = self.by_seat() if self.least < self.most else None

    def by_seat(self) -> Counts:
        return self._by_style[self._seating]

    def of(self, seat: Counts) -> Counts:
        """Give its value for each game's chosen seat, or just once if all the styles share it."""
        return self._by_style[:1] if self._by_seat is None else total(self._by_seat * seat)


class BatchBots:
    """The bots of every game in a batch, for one turn. There is a style for each bot of the setup.

    The work for a trait that no style has is skipped.
    """

    def __init__(self, games: Games, styles: Sequence[Style]) -> None:
        theme, seating = games.theme, games.seating
        self._games, self._rng, self._styles = games, games.rng, styles
        self._guide = guide = guide_for(theme, games.setup.level, games.setup.players)
        self._pictures = len(theme.pictures)  # the kinds before this are pictures; the rest, extras

        self._pace = _Trait([style.pace for style in styles], seating)
        self._slips = _Trait([style.slips for style in styles], seating)
        self._largest_call = _Trait([style.largest_call for style in styles], seating)
        self._bold = _Trait([style.bold for style in styles], seating)
        self._minds_sets = _Trait([style.minds_sets for style in styles], seating)
        self._withholds = _Trait([style.withholds for style in styles], seating)
        self._clock = _Trait([style.clock for style in styles], seating)

        self._targets = np.array(guide.targets, np.int8)[games.rows]
        self._may_aim = min(guide.targets) < guide.hand
        self._squares = games.squares(games.rows)
        self._withheld = self._choose_withheld() if self._withholds.most else None

    def take_chance(self, seat: Counts, left: int) -> None:
        """Have each game's chosen seat act, if it has chosen one, with so many chances left."""
        hand = select(self._games.hands, seat)
        unwanted, spares = self._sort(hand, seat)
        if left <= self._clock.most:
            spares *= ones_where((left > self._clock.of(seat)) | unwanted.any(axis=0))
        if self._slips.most:
            slips = self._happens(self._slips.of(seat))
            unwanted = unwanted * (1 - slips)
            spares = spares * (1 - slips) + hand * slips
        caller, cards = self._choose_trade(seat, unwanted, spares)
        if self._pace.least < ALWAYS:
            acts = self._happens(self._pace.of(seat))
            seat, caller, cards = seat * acts, caller * acts, cards * acts
        self._games.trade(seat, caller, cards)

    def pushes(self, has_bonus: Flags) -> Counts:
        """Give each bonus winner's choice of a seat to push, or of none."""
        games, guide, rng = self._games, self._guide, self._rng
        progress, rows, pushable = games.progress, games.rows, games.pushable()
        bonus_wins = np.array(guide.bonus_wins)[rows]
        bonus_harms = np.array(guide.bonus_harms)[rows]
        push_harms = np.array(guide.push_harms)[rows]
        pushes_anyone = np.array([style.bonus == "any" for style in self._styles])[games.seating]
        pushes_leader = np.array([style.bonus == "leader" for style in self._styles])[games.seating]
        forward = np.ones_like(pushable[:1])  # one more choice, after the seats
        choices = []
        for seat in range(games.setup.players):
            targets = pushable.copy()
            targets[seat] = False
            best = np.where(targets, progress, -1).max(axis=0)
            leader = draw(ones_where(targets & (progress == best)), rng)
            is_threat = (best > progress[seat]) & (push_harms & (leader == 1)).any(axis=0)
            pushes = ~bonus_wins[seat] & (bonus_harms[seat] | (pushes_leader[seat] & is_threat))
            anyone = draw(ones_where(np.vstack([targets, forward])), rng)[:-1]
            choices.append(np.where(pushes_anyone[seat], anyone, leader * pushes) * has_bonus[seat])
        return np.stack(choices)

    def _choose_withheld(self) -> Counts:
        """Give each seat the pictures that its leading opponents need, and no straggler does."""
        progress, how_many = self._games.progress, self._withholds.by_seat()
        leader_first = np.argsort(-progress - self._rng.random(progress.shape), axis=0)
        places = np.argsort(leader_first, axis=0)  # each seat's place in that order, from 0
        turns_played = self._games.turn - 1
        is_straggler = (progress == progress.min(axis=0)) & (progress < turns_played)
        withheld = []
        for seat, own_place in enumerate(places):
            is_opponent = places != own_place
            places_among_opponents = places - (own_place < places)
            is_leading = is_opponent & (places_among_opponents < how_many[seat])
            leaders_need = select(self._squares, ones_where(is_leading)) > 0
            stragglers_need = select(self._squares, ones_where(is_opponent & is_straggler)) > 0
            withheld.append(ones_where(leaders_need & ~stragglers_need))
        return np.stack(withheld)

    def _happens(self, percent: Counts) -> Counts:
        return ones_where(self._rng.random(self._games.count, np.float32) * ALWAYS < percent)

    def _sort(self, hand: Counts, seat: Counts) -> tuple[Counts, Counts]:
        """Give the unwanted cards and the spares."""
        guide, target = self._guide, total(self._targets * seat)
        is_aiming = ones_where(target < guide.hand)
        matching, unwanted = hand * select(self._squares, seat), np.zeros_like(hand)
        spares = hand - matching
        for kind, extra in enumerate(self._games.theme.deck.extras, self._pictures):
            for roles, applies in ((guide.racing, 1 - is_aiming), (guide.aiming, is_aiming)):
                held = hand[kind] * applies
                if extra.name in roles.matching:
                    matching[kind] += held
                if extra.name in roles.shed:
                    unwanted[kind] += held
                if extra.name in roles.matching | roles.shed | roles.kept:
                    spares[kind] -= held
        matches = total(matching)
        if self._may_aim:
            surplus = np.maximum(matches - target, 0)
            matches -= surplus
            for kind, held in enumerate(matching):
                given = np.minimum(held, surplus)
                unwanted[kind] += given
                surplus -= given
        if self._minds_sets.most and guide.has_sets:
            minds = self._minds_sets.of(seat)
            chases = minds * ones_where(matches >= guide.bonus_needs) * (1 - is_aiming)
            self._mind_sets(unwanted, spares, chases, breaks=minds - chases)
        if self._may_aim:
            is_just_right = (is_aiming == 1) & (matches == target) & ~unwanted.any(axis=0)
            spares *= ones_where(~is_just_right)
        if self._withheld is not None:
            spares -= spares * select(self._withheld, seat)
        return unwanted, spares

    def _mind_sets(self, unwanted: Counts, spares: Counts, chases: Counts, breaks: Counts) -> None:
        """Change the two piles in place, in the games that break their sets or chase one."""
        pictures, size = spares[: self._pictures], self._guide.set_size
        too_many = (pictures - (size - 1)) * (ones_where(pictures >= size) * breaks)
        pictures -= too_many
        chasing = np.flatnonzero(chases == 1)  # few games are, so picking them out is quicker
        held = pictures[:, chasing]
        commonest = held * draw(ones_where(held == held.max(axis=0, initial=0)), self._rng)
        pictures[:, chasing] = held - commonest
        too_many[:, chasing] = np.maximum(commonest - size, 0)
        unwanted[: self._pictures] += too_many

    def _choose_trade(
        self, seat: Counts, unwanted: Counts, spares: Counts
    ) -> tuple[Counts, Counts]:
        """Give the caller whom each seat accepts, if any, and the cards that it gives."""
        guide, calls, rng, givable = self._guide, self._games.calls, self._rng, unwanted + spares
        most = self._room_by_picture(givable).max(axis=0) if guide.alike else total(givable)
        most = np.minimum(most, guide.largest_gift)

        fitting = calls * ones_where(calls <= most) * (1 - seat)
        if self._bold.most:
            fitting *= ones_where(fitting >= fitting.max(axis=0) * self._bold.of(seat))
        caller = draw(ones_where(fitting > 0), rng)
        accepted = total(calls * caller)

        largest = np.minimum(most, self._largest_call.of(seat))
        own_call = below(largest, rng) + ones_where(largest > 0)
        if self._bold.most:
            own_call = np.maximum(own_call, largest * self._bold.of(seat))
        count = accepted + own_call * ones_where(accepted == 0)

        if guide.alike:
            self._keep_to_one_picture(unwanted, spares, count)
        if not unwanted.any():
            return caller, take(spares, count, rng)
        cards = take(unwanted, count, rng)
        return caller, cards + take(spares, count - total(cards), rng)

    def _room_by_picture(self, cards: Counts) -> Counts:
        """Under ``alike``, how many of these cards could be given along with each picture."""
        return cards[: self._pictures] + total(cards[self._pictures :])

    def _keep_to_one_picture(self, unwanted: Counts, spares: Counts, count: Counts) -> None:
        """Choose a picture that makes up the count, an unwanted one if possible. Drop the rest."""
        fits = ones_where(self._room_by_picture(unwanted + spares) >= count)
        choices = unwanted[: self._pictures] * fits
        choices += spares[: self._pictures] * fits * ones_where(total(choices) == 0)
        picture = draw(choices, self._rng)
        unwanted[: self._pictures] *= picture
        spares[: self._pictures] *= picture
