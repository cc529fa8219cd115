"""Any theme as a PettingZoo environment, with turns in order (AEC), on the public API alone.

    python examples/pettingzoo_env.py

A seat's chance is a few steps: it picks cards one at a time, then says what to do with them.
With K kinds of card and P players, the actions are these, so there are never more than 38:

    0 to K-1    pick a card of that kind
    K           pass, putting back any cards; with a bonus, move forward
    K+1         call with the picked cards
    K+2         withdraw
    K+2+n       accept the call of the seat n places on; with a bonus, push that seat

An observation has only what the seat's view has, with seats counted from its own. In order: its
hand, its picked cards and its open call, each as counts by kind; for each seat, its square as one 1
among the pictures, then its progress as a share of the way, its crown, the size of its call and
whether it has a bonus to use; last, the chances left and whether this is a choice of bonus.
"""

from collections import deque
from random import Random
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from bedlam_rules import Phase, Theme, deal, load_theme, may_give, next_turn, score_turn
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

STALLED_AFTER = 100  # turns in a row in which no piece gets nearer the finish
Observation: TypeAlias = dict[str, NDArray[Any]]


def env(
    theme: Theme | str,
    players: int = 4,
    level: str = "main",
    *,
    chances: int | None = None,
    render_mode: str | None = None,
) -> "BedlamEnv":
    """Make an environment. The winners share a reward of 1; a stalled game is truncated."""
    return BedlamEnv(
        load_theme(theme) if isinstance(theme, str) else theme, players, level, chances, render_mode
    )


class BedlamEnv(AECEnv):  # type: ignore[misc]
    """The timer is ``chances`` rounds, and in each every seat acts once, in a shuffled order."""

    metadata = {"name": "bedlam_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self, theme: Theme, players: int, level: str, chances: int | None, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in {None, "ansi", "human"}:
            raise ValueError(f'render_mode must be "ansi" or "human", not {render_mode!r}')
        self.chances = max(round(theme.timer.seconds / 3), 1) if chances is None else chances
        if self.chances < 1:
            raise ValueError(f"chances must be 1 or more, not {chances}")
        self.game = deal(theme, players, seed=0, level=level)
        self.theme, self.render_mode, self.rng = theme, render_mode, Random()
        self.kinds = {card: kind for kind, card in enumerate(theme.cards)}
        self.finish = 2 * (theme.board.length - 1)
        self.possible_agents = [f"seat_{seat}" for seat in range(players)]
        self.seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.PASS, self.CALL, self.WITHDRAW = range(len(self.kinds), len(self.kinds) + 3)
        self.actions = self.WITHDRAW + players
        self.per_seat = len(theme.pictures) + 4
        self.size = 3 * len(self.kinds) + players * self.per_seat + 2
        self.mask: NDArray[np.int8] = np.zeros(self.actions, np.int8)
        self.action_spaces = {it: spaces.Discrete(self.actions) for it in self.seats}
        self.observation_spaces = {
            it: spaces.Dict(
                observation=spaces.Box(
                    0, max(theme.deck.hand, self.chances), (self.size,), np.float32
                ),
                action_mask=spaces.Box(0, 1, (self.actions,), np.int8),
            )
            for it in self.seats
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
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self.furthest, self.last_advance = [0] * self.game.players, 0
        self._begin_turn()
        self._next_chance()

    def observe(self, agent: str) -> Observation:
        """Give a seat's observation, and its mask, which is all 0 unless it is to act."""
        seat, is_acting = self.seats[agent], agent == self.agent_selection
        seen = self.seen if is_acting else view(self.game, seat)
        numbers = (self.unpicked if is_acting else self._numbers(seen, seat)).copy()
        for card in self.picked if is_acting else ():
            numbers[len(self.kinds) + self.kinds[card]] += 1
        mask = self.mask.copy() if is_acting else np.zeros(self.actions, np.int8)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. One that its mask forbids is a ``ValueError``."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < self.actions or not self.mask[action]:
            raise ValueError(f"{agent} may take {np.flatnonzero(self.mask).tolist()}, not {action}")
        if action < self.PASS:
            self.picked.append(self.theme.cards[action])
            self.mask = self._mask()
            return
        if move := self.decode(int(action)):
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
        """Draw the whole table, every hand included."""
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
        seat = self.acting if self.acting is not None else (*self.game.pending_bonuses, 0)[0]
        self.agent_selection, self.seen, self.picked = (
            self.agents[seat],
            view(self.game, seat),
            list[str](),
        )
        self.unpicked, self.mask = self._numbers(self.seen, seat), self._mask()

    def _end_turn(self) -> bool:
        """Give out any rewards, and tell whether the episode is over."""
        for seat, piece in enumerate(self.game.pieces):
            if min(piece.progress, self.finish) > self.furthest[seat]:
                self.furthest[seat], self.last_advance = piece.progress, self.game.turn
        winners = self.game.winners
        stalled = (
            self.game.turn - self.last_advance >= STALLED_AFTER and not self.theme.rules.turn_limit
        )
        for agent, seat in self.seats.items():
            self.rewards[agent] = 1 / len(winners) if seat in winners else 0.0
            self.terminations[agent], self.truncations[agent] = (
                bool(winners),
                stalled and not winners,
            )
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
                min(piece.progress / self.finish, 2),
                piece.crowned,
                seen.calls[other] or 0,
                other in seen.pending_bonuses,
            )
            numbers[first + self.per_seat - 4 : first + self.per_seat] = facts
        numbers[-2], numbers[-1] = self.left[seat], seat in seen.pending_bonuses
        return numbers

    def _mask(self) -> NDArray[np.int8]:
        seen, picked, mask = self.seen, self.picked, np.zeros(self.actions, np.int8)
        seat, players, hand = seen.seat or 0, len(seen.calls), seen.own_hand
        if seen.phase is not Phase.SWAPPING:
            for choice in legal_actions(seen):
                assert isinstance(choice, ChooseBonus)
                mask[
                    self.PASS
                    if choice.push is None
                    else self.WITHDRAW + (choice.push - seat) % players
                ] = 1
            return mask
        for card in set(hand):
            if hand.count(card) > picked.count(card) and may_give(self.theme, [*picked, card]):
                mask[self.kinds[card]] = 1
        mask[self.PASS], mask[self.CALL] = 1, bool(picked)
        for other, count in enumerate(seen.calls):
            if count and (not picked if other == seat else count == len(picked)):
                mask[self.WITHDRAW + (other - seat) % players] = 1
        return mask


if __name__ == "__main__":
    table = env("bedlam", render_mode="ansi")
    table.reset(seed=1)
    for name in table.agent_iter():
        observation, reward, ended, stalled, _ = table.last()
        if ended or stalled:
            print(f"{name}: reward {reward:.2f}")
        table.step(
            None
            if ended or stalled
            else table.action_space(name).sample(observation["action_mask"])
        )
    print(table.render())
