"""Environments for reinforcement learning, and a way to bring a trained policy to real games.

Importing this registers ``Bedlam-v0`` with Gymnasium.

>>> games = vector_env("bedlam", 256)
>>> observations, info = games.reset(seed=1)
>>> observations, rewards, ended, stalled, info = games.step(games.action_space.sample())
>>> observations.shape
(256, 95)
"""

from importlib.util import find_spec as _find_spec
from typing import TYPE_CHECKING

from bedlam_rules.base import require_extra as _require_extra

_require_extra("learning", "bedlam_rules.learning needs", "NumPy", "Gymnasium")

from gymnasium import register as _register

from bedlam_rules.learning.policy_bot import as_bot
from bedlam_rules.learning.simple import simplify
from bedlam_rules.learning.vector import vector_env

_register("Bedlam-v0", entry_point="bedlam_rules.learning.one_seat:BedlamEnv")

if TYPE_CHECKING or _find_spec("pettingzoo"):
    from bedlam_rules.learning.every_seat import env
else:

    def env(*_arguments: object, **_options: object) -> object:
        """Stands in where PettingZoo cannot be installed, so that the rest can still be used."""
        message = "env needs PettingZoo, which the extra learning brings up to Python 3.14"
        raise ModuleNotFoundError(message, name="pettingzoo")


__all__ = ["as_bot", "env", "simplify", "vector_env"]
