"""Follows every game of a ``vector_env`` through ``step``, with ``as_bot`` as the learner.

The built-in opponents' choices are copied from the batch. The learner's action is worked out three
times: by the environment, by the bot from its view, and here from the manual's words. An opponent
that is a ``Scrambler`` must observe and do just what it would from its own view.
"""

from random import Random

import numpy as np

from bedlam_rules import Phase, arrange, may_give, next_turn
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Call,
    ChooseBonus,
    TimeUp,
    Withdraw,
    legal_actions,
    step,
    view,
)
from bedlam_rules.learning import as_bot, vector
from tests.builders import progress
from tests.playing.batch.shadow import action_for, chosen, names


def as_the_manual_says(seen, numbers):
    """Give the library's action for a learner's numbers."""
    other = (seen.seat + numbers[-1]) % seen.players
    if seen.phase is Phase.BONUS:
        return ChooseBonus(other if ChooseBonus(other) in legal_actions(seen) else None)
    held = [seen.own_hand.count(card) for card in seen.theme.cards]
    cards = names(seen.theme, np.minimum(numbers[:-1], held))
    if not cards or not may_give(seen.theme, cards):
        return Withdraw() if seen.own_call else None
    if other != seen.seat and seen.calls[other] == len(cards):
        return Accept(other, cards)
    return Call(cards)


class Scrambler:
    """A policy whose every choice depends on every number that it observes."""

    def __init__(self, theme, players):
        self.highs, self.observed = [2] * len(theme.cards) + [players], set()

    def __call__(self, observations):
        self.observed |= {row.tobytes() for row in observations}
        return [np.random.default_rng(row.astype(int)).integers(self.highs) for row in observations]


def by_as_bot(seen, events, left, policy):
    """Give what ``as_bot`` observes in a position, and the action that it takes."""
    asked = []
    bot = as_bot(lambda it: asked.append(it) or policy(it))()
    bot.on_chance(left)
    action = bot.act(seen, events, Random(0))
    return asked[0][0], action


class OneGame:
    """The core's copy of one game. A *row* is a seat counted on from the learner's."""

    def __init__(self, games, at):
        self.seat, self.players = int(games.learners_seat[at]), games.setup.players
        self.state = arrange(games.theme, self.hands_in(games, at), level=games.setup.level)
        self.bot, self.news, self.actors = as_bot(self._policy)(), [], []
        self.events = []

    def seat_of(self, row):
        return None if row is None else (self.seat + row) % self.players

    def hands_in(self, games, at):
        by_seat = np.roll(games.hands[:, :, at], self.seat, axis=0)
        return tuple(names(games.theme, hand) for hand in by_seat)

    def take(self, sender, action):
        if action:
            self.state, events = step(self.state, sender, action)
            self.news += events
            self.events += events

    def ask_the_bot(self, observation, numbers):
        """Check that the bot observes the same and does the same, and give its action."""
        seen, self._numbers = view(self.state, self.seat), numbers
        self.bot.on_chance(int(observation[-1]) or 1)
        action, self.news = self.bot.act(seen, self.news, Random(0)), []
        assert self._observed.tolist() == [observation.tolist()]
        assert self._observed.dtype == observation.dtype
        assert action == as_the_manual_says(seen, numbers)
        return action

    def _policy(self, observations):
        self._observed = observations
        return [self._numbers]


class Shadow:
    """Steps an environment and the core together. ``seen`` has the kinds of thing that happened."""

    def __init__(self, env, monkeypatch, seed, policy=None):
        """``policy`` is the ``Scrambler`` that is the first of the opponents, if any."""
        shadow, self.env, self.seen, self.policy = self, env, set(), policy

        self.checked = set()  # the policy's observations that some seat's own view has given

        class Followed(vector.GamesOfALearner):
            def __init__(self, *arguments):
                super().__init__(*arguments)
                shadow.batch = self
                shadow.games = [OneGame(self, at) for at in range(self.count)]

            def trade(self, seat, caller, cards):
                super().trade(seat, caller, cards)
                shadow.follow_trade(seat, caller, cards)

            def use_bonuses(self, has_bonus, pushes):
                super().use_bonuses(has_bonus, pushes)
                shadow.follow_bonuses(pushes)

            def next_turn_or_game(self, ended):
                super().next_turn_or_game(ended)
                shadow.follow_next_turn()

        monkeypatch.setattr(vector, "GamesOfALearner", Followed)
        self.observations, _ = env.reset(seed=seed)

    def play_a_turn(self, choose):
        chances, seats = self.batch.setup.chances, list(range(self.batch.setup.players))
        for left in range(chances, 0, -1):
            assert (self.observations[:, -1] == left).all()
            self._step(choose, calls_time=left == 1)
        for game in self.games:  # each round gave one chance to each seat that does not dawdle
            assert all(game.actors.count(seat) <= chances for seat in seats)
            assert game.actors.count(game.seat) == chances
        self._step(choose, ends_turn=True)
        self._step(choose, starts_turn=True)

    def _step(self, choose, calls_time=False, ends_turn=False, starts_turn=False):
        actions, before = choose(self.observations), [progress(it.state) for it in self.games]
        self._intended = {
            at: game.ask_the_bot(self.observations[at], actions[at])
            for at, game in enumerate(self.games)
            if game.state.phase is Phase.SWAPPING or game.seat in game.state.pending_bonuses
        }
        self.observations, rewards, over, stalled, info = self.env.step(actions)
        assert self.observations in self.env.observation_space
        for at, game in enumerate(self.games):
            if calls_time:
                game.take(HOST, TimeUp())
            state = game.state
            assert game.hands_in(self.batch, at) == state.hands
            assert np.roll(self.batch.progress[:, at], game.seat).tolist() == progress(state)
            moves = np.subtract(progress(state), before[at]) * (not starts_turn)
            assert info["gain"][at] == moves[game.seat] - np.delete(moves, game.seat).mean()
            winners = state.winners if ends_turn else ()
            assert (over[at], stalled[at]) == (bool(winners), False)
            assert rewards[at] == (1 / len(winners) if game.seat in winners else 0)

    def follow_trade(self, seats, callers, cards):
        for at in np.flatnonzero(seats.any(axis=0)):
            game = self.games[at]
            seat, caller = (game.seat_of(chosen(it[:, at])) for it in (seats, callers))
            action = action_for(game.state, seat, caller, names(game.state.theme, cards[:, at]))
            if seat == game.seat:
                assert action == self._intended[at]
                self.seen.add(type(action).__name__)
            self._check_opponent(at, seat, action)
            game.take(seat, action)
            game.actors.append(seat)

    def _check_opponent(self, at, seat, action):
        game, setup = self.games[at], self.batch.setup
        if self.policy and self.batch.seating[(seat - game.seat) % game.players, at] == 0:
            left, policy = (
                setup.chances - game.actors.count(seat),
                Scrambler(setup.theme, game.players),
            )
            observation, own = by_as_bot(view(game.state, seat), game.events, left, policy)
            assert observation.tobytes() in self.policy.observed
            assert action == own
            self.seen.add(f"an opponent's {type(action).__name__}")
            self.checked.add(observation.tobytes())

    def follow_bonuses(self, pushes):
        for at, game in enumerate(self.games):
            for seat in game.state.pending_bonuses:
                row = (seat - game.seat) % game.players
                action = ChooseBonus(game.seat_of(chosen(pushes[row, :, at])))
                if seat == game.seat:
                    assert action == self._intended[at]
                    self.seen.add("forward" if action.push is None else "push")
                self._check_opponent(at, seat, action)
                game.take(seat, action)

    def follow_next_turn(self):
        for at, game in enumerate(self.games):
            if game.state.winners:
                self.games[at] = OneGame(self.batch, at)
                self.seen.add("restart")
                continue
            state, game.actors = next_turn(game.state, seed=0), []
            if state.theme.rules.redeal:  # the two shuffle differently
                where = {"level": state.level, "progress": progress(state), "turn": state.turn}
                state = arrange(state.theme, game.hands_in(self.batch, at), **where)
            game.state = state
