"""The built-in bots' policy on arrays. It follows ``playing/bots/policy.py`` step for step."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from bedlam_rules.analysis import guide_for
from bedlam_rules.playing import Style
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

_TRAITS = (
    "pace",
    "slips",
    "largest_call",
    "bold",
    "minds_sets",
    "withholds",
    "plans_ahead",
    "clock",
)


class BatchBots:
    """The bots of every game in a batch, for one turn."""

    def __init__(self, games: Games, styles: Sequence[Style], seating: Numbers) -> None:
        theme, terms = games.theme, games.terms
        self._games, self._rng, self._styles, self._seating = games, games.rng, styles, seating
        self._guide = guide = guide_for(theme, terms.level, terms.players)
        self._pictures = len(theme.pictures)
        # A trait that all the styles share is one number, and what it turns off is skipped.
        values = {name: np.array([getattr(it, name) for it in styles], np.int8) for name in _TRAITS}
        by_seat = {name: it[seating] for name, it in values.items() if np.ptp(it)}
        self._shared = {name: it[0] for name, it in values.items() if name not in by_seat}
        self._used = {name for name, it in values.items() if it.any()}
        self._is_slow = bool(values["pace"].min() < 100)
        by_seat["target"] = np.array(guide.targets, np.int8)[games.rows]
        self._may_aim = min(guide.targets) < guide.hand
        self._names, self._traits = list(by_seat), np.stack(list(by_seat.values()), axis=1)
        self._squares = games.squares(games.rows)
        if "withholds" in self._used:
            self._withheld = self._find_withheld(values["withholds"][seating])
        ends = np.array(guide.ends).T if "plans_ahead" in self._used else ()
        self._ahead = [games.squares(end[games.rows]) for end in ends]  # by the number of matches

    def trade_until_time_is_up(self) -> None:
        """Play the rounds of a turn. Each game draws its own order for each."""
        for left in range(self._games.terms.chances, 0, -1):
            waiting = np.ones_like(self._games.calls)
            for _ in range(len(waiting)):
                seat = draw(waiting, self._rng)
                waiting -= seat
                self._take_chance(seat, left)

    def pushes(self, winners: Flags) -> Counts:
        """Give each bonus winner's choice of a seat to push, or of none."""
        guide, rng, progress, rows = (
            self._guide,
            self._rng,
            self._games.progress,
            self._games.rows,
        )
        wins, harms, push_harms, pushable = (
            np.array(it)[rows]
            for it in (guide.bonus_wins, guide.bonus_harms, guide.push_harms, guide.pushable)
        )
        uses = np.array([style.bonus for style in self._styles])
        any_way, on_leader = ((uses == it)[self._seating] for it in ("any", "leader"))
        chosen = []
        for seat in range(len(rows)):
            targets = pushable & (np.arange(len(rows)) != seat)[:, None]
            best = np.where(targets, progress, -1).max(axis=0)
            leader = draw(ones_where(targets & (progress == best)), rng)
            is_threat = (best > progress[seat]) & (push_harms & (leader == 1)).any(axis=0)
            pushes = ~wins[seat] & (harms[seat] | (on_leader[seat] & is_threat))
            or_forward = np.vstack([targets, np.ones_like(targets[0])])
            anyone = draw(ones_where(or_forward), rng)[:-1]
            chosen.append(np.where(any_way[seat], anyone, leader * pushes) * winners[seat])
        return np.stack(chosen)

    def _take_chance(self, seat: Counts, left: int) -> None:
        hand = select(self._games.hands, seat)
        style: dict[str, Any] = self._shared | dict(
            zip(self._names, select(self._traits, seat), strict=True)
        )
        first, spares = self._sort(hand, seat, style)
        if "clock" in self._used and left <= max(it.clock for it in self._styles):
            spares *= ones_where((style["clock"] < left) | first.any(axis=0))
        if "slips" in self._used:
            slips = self._happens(style["slips"])
            first, spares = first - first * slips, spares + (hand - spares) * slips
        caller, cards = self._trade(seat, first, spares, style)
        if self._is_slow:
            acts = self._happens(style["pace"])
            seat, caller, cards = seat * acts, caller * acts, cards * acts
        self._games.trade(seat, caller, cards)

    def _find_withheld(self, how_many: Counts) -> Counts:
        progress, withheld = self._games.progress, []
        ranks = np.argsort(np.argsort(-progress - self._rng.random(progress.shape), axis=0), axis=0)
        is_last = progress == progress.min(axis=0)
        for seat, rank in enumerate(ranks):
            others = ranks != rank
            feared = others & (ranks - (rank < ranks) < how_many[seat])
            pitied = others & is_last & (progress < self._games.turn - 1)
            wanted, spared = (select(self._squares, ones_where(it)) > 0 for it in (feared, pitied))
            withheld.append(ones_where(wanted & ~spared))
        return np.stack(withheld)

    def _happens(self, percent: Counts) -> Counts:
        return ones_where(self._rng.random(self._seating.shape[1], np.float32) * 100 < percent)

    def _sort(
        self, hand: Counts, seat: Counts, style: Mapping[str, Counts]
    ) -> tuple[Counts, Counts]:
        guide, target = self._guide, style["target"]
        aiming = ones_where(target < guide.hand)
        matching, first = hand * select(self._squares, seat), np.zeros_like(hand)
        spares = hand - matching
        for kind, name in enumerate(self._games.theme.cards[self._pictures :], self._pictures):
            for roles, applies in ((guide.racing, 1 - aiming), (guide.aiming, aiming)):
                held = hand[kind] * applies
                matching[kind] += held * (name in roles.matching)
                first[kind] += held * (name in roles.shed)
                spares[kind] -= held * (name in roles.matching | roles.shed | roles.kept)
        matches = total(matching)
        if self._may_aim:
            surplus = np.maximum(matches - target, 0)
            matches -= surplus
            for kind, held in enumerate(matching):
                first[kind] += (given := np.minimum(held, surplus))
                surplus -= given
        if "minds_sets" in self._used and guide.has_sets:
            chases = ones_where(matches >= guide.bonus_needs) * (1 - aiming) * style["minds_sets"]
            self._mind_sets(first, spares, chases, style["minds_sets"] - chases)
        if "withholds" in self._used:
            spares -= spares * select(self._withheld, seat)
            for count, squares in enumerate(self._ahead):
                spares *= 1 - select(squares, seat * (matches == count) * style["plans_ahead"])
        if self._may_aim:
            spares *= ones_where((aiming == 0) | (matches != target) | first.any(axis=0))
        return first, spares

    def _mind_sets(self, first: Counts, spares: Counts, chases: Counts, breaks: Counts) -> None:
        pictures, size = spares[: self._pictures], self._guide.set_size
        too_many = (pictures - (size - 1)) * (ones_where(pictures >= size) * breaks)
        pictures -= too_many
        games = np.flatnonzero(chases == 1)  # few are chasing, so they are picked out
        held = pictures[:, games]
        longest = held * draw(ones_where(held == held.max(axis=0, initial=0)), self._rng)
        pictures[:, games] = held - longest
        too_many[:, games] = np.maximum(longest - size, 0)
        first[: self._pictures] += too_many

    def _trade(
        self, seat: Counts, first: Counts, spares: Counts, style: Mapping[str, Counts]
    ) -> tuple[Counts, Counts]:
        """Give the caller whom each seat accepts, if any, and the cards that it gives."""
        guide, calls, rng, givable = self._guide, self._games.calls, self._rng, first + spares
        if guide.alike:
            room = givable[: self._pictures] + total(givable[self._pictures :])
        most = np.minimum(room.max(axis=0) if guide.alike else total(givable), guide.largest_gift)
        fitting = calls * ones_where(calls <= most) * (1 - seat)
        least = np.maximum(fitting.max(axis=0) * style["bold"], 1) if "bold" in self._used else 1
        caller = draw(ones_where(fitting >= least), rng)
        called, most = total(calls * caller), np.minimum(most, style["largest_call"])
        own = np.maximum(below(most, rng) + ones_where(most > 0), most * style["bold"])
        count = called + own * ones_where(called == 0)
        if guide.alike:
            fit = ones_where(room >= count)
            urgent = first[: self._pictures] * fit
            picture = draw(
                urgent + spares[: self._pictures] * fit * ones_where(total(urgent) == 0), rng
            )
            first[: self._pictures] *= picture
            spares[: self._pictures] *= picture
        cards = take(first, count, rng)
        return caller, cards + take(spares, count - total(cards), rng)
