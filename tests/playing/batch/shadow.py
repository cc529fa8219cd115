"""A batch that puts all that happens in it through ``step``, and compares the two."""

import numpy as np

from bedlam_rules import RuleError, arrange, deal, next_turn
from bedlam_rules.hosting import HOST, Accept, Call, ChooseBonus, TimeUp, Withdraw, step, view
from bedlam_rules.playing.batch import Games, Lineup, batch_players
from tests.builders import progress


class DriftError(AssertionError):
    """The batch and the core disagree."""


def compare(what, batch, core):
    if batch != core:
        raise DriftError(f"{what}: the batch has {batch}, but the core has {core}")


def names(theme, counts):
    """The cards that a column of counts stands for."""
    pairs = zip(theme.cards, counts.tolist(), strict=True)
    return tuple(card for card, count in pairs for _ in range(count))


def chosen(column):
    """The seat that a column chooses, if any."""
    return int(column.argmax()) if column.any() else None


def action_for(state, seat, caller, cards):
    """The library's action for a trade in a batch, or ``None`` if it does nothing."""
    if caller is not None:
        return Accept(caller, cards)
    if cards:
        return Call(cards)
    return Withdraw() if view(state, None).calls[seat] else None


class Shadowed(Games):
    """``states`` are the core's own games, and ``history`` is how each turn of them ended."""

    def __init__(self, terms, starts, seed):
        """``starts`` is the progress to start from, as seats by games."""
        super().__init__(terms, len(starts[0]), np.random.default_rng(seed))
        dealt = deal(self.theme, terms.players, seed=0, level=terms.level)
        compare("the progress at the deal", self.progress[:, 0].tolist(), progress(dealt))
        self.progress[:] = starts
        self.states, self.history = list(map(self._arranged, range(self.count))), []

    def play(self, turns):
        for _ in range(turns):
            bots = Lineup(self, batch_players(self.setup))
            bots.trade_until_time_is_up()
            scores = self.score_turn()
            self.use_bonuses(scores.bonus, bots.pushes(scores.bonus))
            going_on = ~self.winners().any(axis=0)
            if not going_on.any():
                break
            self.next_turn(going_on)
        return self.history

    def trade(self, seat, caller, cards):
        super().trade(seat, caller, cards)
        for at in np.flatnonzero(seat.any(axis=0)):
            sender, given = chosen(seat[:, at]), names(self.theme, cards[:, at])
            if action := action_for(self.states[at], sender, chosen(caller[:, at]), given):
                self._take(at, sender, action)
            calls = [size or 0 for size in view(self.states[at], None).calls]
            compare("the calls after a trade", self.calls[:, at].tolist(), calls)

    def score_turn(self):
        for at, state in enumerate(self.states):
            compare("the hands at time-up", self._hands(at), state.hands)
        scores = super().score_turn()
        for at in range(self.count):
            state = self._take(at, HOST, TimeUp())
            for part, core in {
                "matches": [it.matches for it in state.scores],
                "move": [it.move for it in state.scores],
                "bonus": [it.outcome == "bonus" for it in state.scores],
                "twist": [it.outcome == "penalty" for it in state.scores],
            }.items():
                compare(f"{part} in score_turn", getattr(scores, part)[:, at].tolist(), core)
            compare("progress after score_turn", self.progress[:, at].tolist(), progress(state))
        return scores

    def use_bonuses(self, has_bonus, pushes):
        super().use_bonuses(has_bonus, pushes)
        for at in range(self.count):
            for seat in self.states[at].pending_bonuses:
                self._take(at, seat, ChooseBonus(chosen(pushes[seat, :, at])))
            core = progress(self.states[at])
            compare("progress after use_bonuses", self.progress[:, at].tolist(), core)

    def winners(self):
        winners = super().winners()
        for at, state in enumerate(self.states):
            compare("winners", np.flatnonzero(winners[:, at]).tolist(), list(state.winners))
            self.history.append((state.hands, state.pieces, state.winners))
        return winners

    def next_turn(self, going_on):
        super().next_turn(going_on)
        ended = [state for state, goes in zip(self.states, going_on, strict=True) if goes]
        cores = [next_turn(state, seed=at) for at, state in enumerate(ended)]
        self.states = list(map(self._arranged, range(self.count)))
        # The two shuffle differently, so after a redeal only the fact of it can be compared.
        is_redealt = [it.hands for it in cores] != [it.hands for it in ended]
        if is_redealt and self.count > 3:  # enough that no small deck repeats itself by chance
            has_changed = [it.hands for it in self.states] != [it.hands for it in ended]
            compare("a redeal in next_turn", has_changed, True)
        for ours, core in zip(self.states, cores, strict=True):
            compare("pieces and turn in next_turn", *((it.pieces, it.turn) for it in (ours, core)))
            if not self.theme.rules.redeal:
                compare("the hands after next_turn", ours.hands, core.hands)

    def _hands(self, at):
        return tuple(names(self.theme, hand) for hand in self.hands[:, :, at])

    def _arranged(self, at):
        where = {"progress": self.progress[:, at], "turn": self.turn[at]}
        return arrange(self.theme, self._hands(at), level=self.setup.level, **where)

    def _take(self, at, sender, action):
        try:
            self.states[at], _ = step(self.states[at], sender, action)
        except RuleError as error:
            raise DriftError(f"the batch allows {action}, but the core says: {error}") from None
        return self.states[at]
