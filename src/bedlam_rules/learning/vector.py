"""A Gymnasium environment of many games at once, each with one learner among built-in bots.

This module speaks Gymnasium, and ``turns`` plays the games.
"""

from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from bedlam_rules.base import as_int, bad_setup, check_number, quote
from bedlam_rules.core import Level
from bedlam_rules.learning.actions import action_space, read_actions
from bedlam_rules.learning.arguments import terms_for_learning
from bedlam_rules.learning.observations import Observations, observation_space
from bedlam_rules.learning.turns import LearnersTurns, Result
from bedlam_rules.playing import Bots, Style, Terms, style_of
from bedlam_rules.playing.batch import Flags
from bedlam_rules.theme import Theme

MOST_GAMES = 2**20
Info: TypeAlias = dict[str, Any]


def vector_env(
    theme: Theme | str,
    games: int,
    *,
    players: int = 4,
    level: Level | str = "main",
    opponents: Bots = "collector",
    chances: int | None = None,
) -> VectorEnv[Observations, ArrayLike, NDArray[Any]]:
    """Make a Gymnasium ``VectorEnv`` of so many ``games``, each with one learner at a random seat.

    The ``opponents`` are a built-in bot, or several that share the other seats. A turn takes a step
    for each of the learner's ``chances``, one for a bonus, and one whose action is ignored, in
    which a finished game restarts. The winners share a reward of 1, and a stalled game is
    truncated. ``info["gain"]`` is how far the learner has just moved, less its opponents' mean.
    """
    terms = terms_for_learning(theme, players, level, opponents, chances)
    return BedlamVectorEnv(terms, check_number("games", games, 1, MOST_GAMES))


class BedlamVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """What ``vector_env`` makes."""

    def __init__(self, terms: Terms, games: int) -> None:
        self._terms, self._styles = terms, _styles_of_opponents(terms)
        self._turns: LearnersTurns | None = None
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = games
        self.single_observation_space = observation_space(terms)
        self.single_action_space = action_space(terms.theme, terms.players)
        self.observation_space = batch_space(self.single_observation_space, games)
        self.action_space = batch_space(self.single_action_space, games)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Start every game afresh. A seed decides these games and all that follow them."""
        number = as_int(seed)
        if seed is not None and (number is None or number < 0):
            message = (
                f"seed must be one whole number, 0 or more, for all the games, not {quote(seed)}"
            )
            raise bad_setup("seed", message)
        if options and not np.all(options.get("reset_mask", True)):
            message = "the games keep time with each other, so reset_mask cannot leave any out"
            raise bad_setup("options", f"{message}; a finished game restarts by itself")
        super().reset(seed=number)
        self._turns = LearnersTurns(self._terms, self._styles, self.num_envs, self.np_random)
        return self._turns.observe(), self._info(Result.of_nothing(self.num_envs))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        """Take the learner's action in every game, and play on until its next."""
        if self._turns is None:
            raise ResetNeeded("call reset() before step()")
        wishes = read_actions(actions, self._terms.theme, self._terms.players, self.num_envs)
        result = self._turns.step(wishes)
        return self._turns.observe(), result.reward, result.over, result.stalled, self._info(result)

    def _info(self, result: Result) -> Info:
        # Gymnasium pairs each entry with a mask of the games that have it.
        return {"gain": result.gain, "_gain": np.ones(self.num_envs, np.bool_)}


def _styles_of_opponents(terms: Terms) -> list[Style]:
    styles = []
    for name, maker in terms.bots:
        style = style_of(maker)
        if style is None:
            message = f"opponents must be built-in bots, not {quote(name)}"
            raise bad_setup("opponents", f"{message}; to play against it, use env() or as_bot()")
        styles.append(style)
    return styles
