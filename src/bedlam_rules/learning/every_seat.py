"""A PettingZoo environment in which every seat is an agent, and they act one at a time (AEC)."""

from random import Random
from typing import Any

from gymnasium import spaces
from numpy.typing import ArrayLike
from pettingzoo import AECEnv

from bedlam_rules.core import Level
from bedlam_rules.learning.one_game import GameOfAgents
from bedlam_rules.learning.terms import (
    RENDER_MODES,
    action_space,
    check_render_mode,
    observation_space,
    terms_for_learning,
)
from bedlam_rules.playing.batch.encoding import Observations
from bedlam_rules.playing.bot_game import DEFAULT_BOTS, GameSetup
from bedlam_rules.theme import Theme


def env(
    theme: Theme | str,
    players: int = 4,
    level: Level | str = "main",
    *,
    chances: int | None = None,
    render_mode: str | None = None,
) -> "EverySeatEnv":
    """Make a PettingZoo ``AECEnv`` of one game, in which every seat is an agent.

    An agent has a step for each of its ``chances`` in a turn, and for each bonus that it wins. The
    observations, actions and rewards are those of ``vector_env``. Its ``info["gain"]`` is how far
    it has moved since its last step, less its opponents' mean.
    """
    setup = terms_for_learning(theme, players, level, DEFAULT_BOTS, chances)
    return EverySeatEnv(setup, check_render_mode(render_mode))


class EverySeatEnv(AECEnv):  # type: ignore[misc]
    """What ``env`` makes."""

    metadata = {"name": "bedlam_v1", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, setup: GameSetup, render_mode: str | None) -> None:
        super().__init__()
        self.setup, self.render_mode, self._rng = setup, render_mode, Random()
        self.possible_agents = agents = [f"seat_{seat}" for seat in range(setup.players)]
        self.observation_spaces = {agent: observation_space(setup) for agent in agents}
        self.action_spaces = {agent: action_space(setup.theme, setup.players) for agent in agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal. A seed decides this game, and every one after it until the next seed."""
        if seed is not None:
            self._rng = Random(int(seed))
        self.game = GameOfAgents(self.setup, self._rng.getrandbits(128), bots={})
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._tell_the_agents()

    def observe(self, agent: str) -> Observations:
        return self.game.observe(self.possible_agents.index(agent))

    def step(self, action: ArrayLike | None) -> None:
        """Take the selected agent's action."""
        if self.game.acting is None:
            self._was_dead_step(action)
            return
        turn = self.game.state.turn
        self.game.act(() if action is None else action)
        self._tell_the_agents()
        has_turn_ended = self.game.acting is None or self.game.state.turn != turn
        if self.render_mode == "human" and has_turn_ended:
            self.render()

    def render(self) -> str | None:
        """Draw the board, every hand included."""
        return self.game.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _tell_the_agents(self) -> None:
        game, agents = self.game, self.agents
        is_won = bool(game.state.winners)
        self.agent_selection = agents[game.acting or 0]
        self.terminations = dict.fromkeys(agents, is_won)
        self.truncations = dict.fromkeys(agents, game.acting is None and not is_won)
        self.rewards = {agent: game.reward(seat) for seat, agent in enumerate(agents)}
        self.infos = {agent: {"gain": game.gain(seat)} for seat, agent in enumerate(agents)}
        self._accumulate_rewards()
