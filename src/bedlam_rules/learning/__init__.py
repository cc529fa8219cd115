"""Environments for reinforcement learning, and a way to bring a trained policy to real games.

>>> games = vector_env("bedlam", 256)
>>> observations, info = games.reset(seed=1)
>>> observations, rewards, ended, stalled, info = games.step(games.action_space.sample())
>>> observations.shape
(256, 95)
"""

try:
    import gymnasium as _gymnasium  # noqa: F401
    import numpy as _numpy  # noqa: F401
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError as _error:
    _message = (
        "bedlam_rules.learning needs NumPy, Gymnasium and PettingZoo: "
        "install the extra, bedlam-rules[learning]"
    )
    raise ModuleNotFoundError(_message, name=_error.name) from _error

from bedlam_rules.learning.every_seat import BedlamEnv as BedlamEnv, env
from bedlam_rules.learning.policy_bot import as_bot
from bedlam_rules.learning.vector import vector_env

__all__ = ["as_bot", "env", "vector_env"]
