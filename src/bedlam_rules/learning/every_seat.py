"""A PettingZoo environment in which every seat is an agent, and they act one at a time (AEC).

A seat's chance is a few steps: it picks cards one at a time, then says what to do with them.
That keeps the actions few. ``docs/agents.md`` tabulates them, and the observations.
"""

from collections import deque
from random import Random
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from bedlam_rules.base import as_int, bad_setup, quote
from bedlam_rules.core import Level, Phase, deal, finish, may_give, next_turn, score_turn
from bedlam_rules.display import text
from bedlam_rules.hosting import (
    Accept,
    Action,
    Call,
    ChooseBonus,
    View,
    Withdraw,
    legal_actions,
    step,
    view,
)
from bedlam_rules.learning.encoding import terms_for_learning
from bedlam_rules.playing.bot_game import DEFAULT_BOTS
from bedlam_rules.playing.stalling import Stalling, is_stalled
from bedlam_rules.theme import Theme

_FACTS_PER_SEAT = 4  # after its square: its progress, its crown, its call and its bonus
_MOST_PROGRESS = 2  # as a share of the way; a space needs bounds
Observation: TypeAlias = dict[str, NDArray[Any]]


def env(
    theme: Theme | str,
    players: int = 4,
    level: Level | str = "main",
    *,
    chances: int | None = None,
    render_mode: str | None = None,
) -> "BedlamEnv":
    """Make a PettingZoo ``AECEnv`` of one game, in which every seat is an agent.

    In each turn a seat has so many ``chances``, and in each it picks cards and then calls, accepts,
    withdraws or passes. The winners share a reward of 1, and a stalled game is truncated.
    """
    return BedlamEnv(theme, players, level, chances, render_mode)


class BedlamEnv(AECEnv):  # type: ignore[misc]
    """The timer is ``chances`` rounds, and in each every seat acts once, in a shuffled order."""

    metadata = {"name": "bedlam_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        theme: Theme | str,
        players: int,
        level: Level | str,
        chances: int | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            message = f'render_mode must be "ansi" or "human", not {quote(render_mode)}'
            raise bad_setup("render_mode", message)
        setup = terms_for_learning(theme, players, level, DEFAULT_BOTS, chances)
        theme, players, self.chances = setup.theme, setup.players, setup.chances
        self.game = deal(theme, players, seed=0, level=level)
        self.theme, self.render_mode, self.rng = theme, render_mode, Random()
        self.kinds = {card: kind for kind, card in enumerate(theme.cards)}
        self.finish = finish(theme)
        self.possible_agents = [f"seat_{seat}" for seat in range(players)]
        self.seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.PASS, self.CALL, self.WITHDRAW = range(len(self.kinds), len(self.kinds) + 3)
        self.actions = self.WITHDRAW + players
        self.per_seat = len(theme.pictures) + _FACTS_PER_SEAT
        self.size = 3 * len(self.kinds) + players * self.per_seat + 2
        self.mask: NDArray[np.int8] = np.zeros(self.actions, np.int8)
        most = max(theme.deck.hand, self.chances)
        self.action_spaces = {agent: spaces.Discrete(self.actions) for agent in self.seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, most, (self.size,), np.float32),
                action_mask=spaces.Box(0, 1, (self.actions,), np.int8),
            )
            for agent in self.seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal. A seed decides this game, and every one after it until the next seed."""
        if seed is not None:
            self.rng = Random(int(seed))
        self.game = deal(
            self.theme, self.game.players, seed=self.rng.getrandbits(128), level=self.game.level
        )
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self.stalling = Stalling.at(self.game)
        self._begin_turn()
        self._next_chance()

    def observe(self, agent: str) -> Observation:
        """Give a seat's observation, and its mask, which is all 0 unless it is to act."""
        seat = self.seats[agent]
        if seat != self.seen.seat:
            numbers = self._numbers(view(self.game, seat), seat)
            return {"observation": numbers, "action_mask": np.zeros_like(self.mask)}
        numbers = self.unpicked.copy()
        for card in self.picked:
            numbers[len(self.kinds) + self.kinds[card]] += 1
        return {"observation": numbers, "action_mask": self.mask.copy()}

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. One that its mask forbids is a ``ValueError``."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number = as_int(action)
        if number is None or not 0 <= number < self.actions or not self.mask[number]:
            allowed = np.flatnonzero(self.mask).tolist()
            raise bad_setup("action", f"{agent} may take {allowed}, not {action}")
        if number < self.PASS:
            self.picked.append(self.theme.cards[number])
            self.mask = self._mask()
            return
        if move := self.decode(number):
            self.game, _ = step(self.game, self.seats[agent], move)
        self._next_chance()

    def decode(self, action: int) -> Action | None:
        """Give the library's action for a number that ends a chance."""
        other = (self.seats[self.agent_selection] + action - self.WITHDRAW) % self.game.players
        if self.game.pending_bonuses:
            return ChooseBonus(None if action == self.PASS else other)
        if action == self.CALL:
            return Call(self.picked)
        if action == self.WITHDRAW:
            return Withdraw()
        return None if action == self.PASS else Accept(other, self.picked)

    def render(self) -> str | None:
        """Draw the board, every hand included."""
        if self.render_mode == "human":
            print(text(self.game))
        return text(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin_turn(self) -> None:
        seats = range(self.game.players)
        self.order = deque(
            seat for _ in range(self.chances) for seat in self.rng.sample(seats, len(seats))
        )
        self.left = [self.chances] * len(seats)
        self.acting: int | None = None

    def _next_chance(self) -> None:
        if self.acting is not None:
            self.left[self.acting] -= 1
        if not self.order and self.game.phase is Phase.SWAPPING:
            self.game = score_turn(self.game)
        if self.game.phase in {Phase.MOVED, Phase.OVER} and not self._end_turn():
            self.game = next_turn(self.game, seed=self.rng.getrandbits(128))
            self._begin_turn()
        self.acting = self.order.popleft() if self.order else None
        if self.acting is not None:
            seat = self.acting
        elif self.game.pending_bonuses:
            seat = self.game.pending_bonuses[0]
        else:  # the episode is over, and each agent in turn will be told so
            seat = 0
        self.agent_selection, self.seen = self.agents[seat], view(self.game, seat)
        self.picked: list[str] = []
        self.unpicked, self.mask = self._numbers(self.seen, seat), self._mask()

    def _end_turn(self) -> bool:
        """Give out any rewards, and tell whether the episode is over."""
        winners = self.game.winners
        self.stalling = self.stalling.after_turn(self.game)
        stalled = bool(is_stalled(self.game.theme, self.stalling.idle_turns)) and not winners
        for agent, seat in self.seats.items():
            self.rewards[agent] = 1 / len(winners) if seat in winners else 0.0
            self.terminations[agent], self.truncations[agent] = bool(winners), stalled
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
        return bool(winners) or stalled

    def _numbers(self, seen: View, seat: int) -> NDArray[np.float32]:
        kinds, numbers, call = self.kinds, np.zeros(self.size, np.float32), seen.own_call
        for first, cards in ((0, seen.own_hand), (2 * len(kinds), call.cards if call else ())):
            for card in cards:
                numbers[first + kinds[card]] += 1
        for other, piece in enumerate(seen.pieces):
            first = 3 * len(kinds) + (other - seat) % len(seen.calls) * self.per_seat
            numbers[first + kinds[piece.picture]] = 1
            facts = (
                min(piece.progress / self.finish, _MOST_PROGRESS),
                piece.crowned,
                seen.calls[other] or 0,
                other in seen.pending_bonuses,
            )
            numbers[first + self.per_seat - _FACTS_PER_SEAT : first + self.per_seat] = facts
        numbers[-2], numbers[-1] = self.left[seat], seat in seen.pending_bonuses
        return numbers

    def _mask(self) -> NDArray[np.int8]:
        seen, picked, mask = self.seen, self.picked, np.zeros(self.actions, np.int8)
        if seen.phase is not Phase.SWAPPING:
            for choice in legal_actions(seen):
                assert isinstance(choice, ChooseBonus)
                mask[self.PASS if choice.push is None else self._action_on(choice.push)] = 1
            return mask
        hand = seen.own_hand
        for card in set(hand):
            if hand.count(card) > picked.count(card) and may_give(self.theme, [*picked, card]):
                mask[self.kinds[card]] = 1
        mask[self.PASS], mask[self.CALL] = 1, bool(picked)
        for other, count in enumerate(seen.calls):
            if other == seen.seat:
                mask[self.WITHDRAW] = bool(count) and not picked
            elif count == len(picked):
                mask[self._action_on(other)] = 1
        return mask

    def _action_on(self, other: int) -> int:
        """Give the number with which the selected agent accepts or pushes another seat."""
        return self.WITHDRAW + (other - self.seats[self.agent_selection]) % len(self.seats)
