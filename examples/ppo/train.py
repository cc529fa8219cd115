"""Trains a bot for Bedlam for four with Stable-Baselines3's PPO, and saves it as ppo_bot.zip.

    pip install ".[learning]" stable-baselines3
    python examples/ppo/train.py              among collectors, for about a minute
    python examples/ppo/train.py --league     among experts and its earlier selves, for about three

bot.py then lets any command seat it.
"""

from argparse import ArgumentParser
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from bedlam_rules.learning import as_bot, simplify, vector_env
from bedlam_rules.playing import BotMaker

GAMES, STEPS_A_GAME = 512, 40  # between updates
USUAL_STEPS, LEAGUE_STEPS, LEAGUE_ROUNDS = 2_000_000, 4_000_000, 10


class Games(VecEnv):  # type: ignore[misc]
    """``vector_env`` in the shape that Stable-Baselines3 expects, with the gain as the reward."""

    def __init__(self, opponents: list[str | BotMaker], seed: int) -> None:
        self.games = games = simplify(vector_env("bedlam", GAMES, opponents=opponents))
        self.first_seed = seed
        super().__init__(GAMES, games.single_observation_space, games.single_action_space)

    def reset(self) -> Any:
        return self.games.reset(seed=self.first_seed)[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, _wins, won, stalled, info = self.games.step(self.actions)
        infos: list[dict[str, Any]] = [{}] * GAMES
        for game in np.flatnonzero(stalled):
            last = info["final_obs"][game]
            infos[game] = {"TimeLimit.truncated": True, "terminal_observation": last}
        return observations, info["gain"], won | stalled, infos

    def get_attr(self, name: str, indices: object = None) -> list[Any]:
        return [getattr(self.games, name)] * GAMES

    def env_is_wrapped(self, wrapper_class: object, indices: object = None) -> list[bool]:
        return [False] * GAMES

    def close(self) -> None:
        self.games.close()

    def set_attr(self, *_arguments: object, **_options: object) -> Any:
        raise NotImplementedError("the games are one batch, and have no attributes of their own")

    env_method = set_attr


def last_saved() -> BotMaker:
    """Give a bot that plays as the model did when it was last saved."""
    model = PPO.load("ppo_bot")
    return as_bot(lambda observations: model.predict(observations)[0], simplified=True)


def train(steps: int, seed: int, *, league: bool) -> None:
    """In a league, each round is played among experts and one of the model's earlier selves."""
    rounds = LEAGUE_ROUNDS if league else 1
    model = PPO(
        "MlpPolicy",
        Games(["expert" if league else "collector"], seed),
        n_steps=STEPS_A_GAME,
        batch_size=1024,
        n_epochs=3,
        gamma=0.97,
        gae_lambda=0.9,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
    )
    for done in range(rounds):
        if done:
            model.set_env(Games(["expert"] * 5 + [last_saved()], seed + 1000 * done))
        model.lr_schedule = lambda left, done=done: 0.002 * (rounds - done - 1 + left) / rounds
        model.learn(steps // rounds)
        model.save("ppo_bot")
        print(f"Saved ppo_bot.zip, after round {done + 1} of {rounds}.", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser(description="Train a bot, and save it as ppo_bot.zip.")
    parser.add_argument("--league", action="store_true", help="play experts and earlier selves")
    parser.add_argument("--steps", type=int, help="how many chances to learn from")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)  # so small a network gains nothing from more
    steps = options.steps or (LEAGUE_STEPS if options.league else USUAL_STEPS)
    train(steps, options.seed, league=options.league)
