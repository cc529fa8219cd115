"""``Bedlam-v0``: a plain Gymnasium environment of one game, with one learner among any bots."""

from typing import Any

from gymnasium import Env
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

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
from bedlam_rules.playing.bots import Bots
from bedlam_rules.theme import Theme


class BedlamEnv(Env[NDArray[Any], ArrayLike]):
    """The learner has a random seat, and a step for each chance and each bonus of its own."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        theme: Theme | str = "bedlam",
        players: int = 4,
        level: Level | str = "main",
        opponents: Bots = "collector",
        chances: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.setup = setup = terms_for_learning(theme, players, level, opponents, chances)
        self.render_mode = check_render_mode(render_mode)
        self.observation_space = observation_space(setup)
        self.action_space = action_space(setup.theme, setup.players)
        self.game: GameOfAgents | None = None
        self.seat = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Deal. A seed decides this game, and every one after it until the next seed."""
        super().reset(seed=seed)
        setup, game_seed = self.setup, int.from_bytes(self.np_random.bytes(16))
        self.seat = int(self.np_random.integers(setup.players))
        self.game = GameOfAgents(setup, game_seed, setup.seating_around(self.seat, game_seed))
        return self.game.observe(self.seat), {"gain": 0.0}

    def step(self, action: ArrayLike) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        """Take the learner's action, and play on until its next."""
        game, seat = self.game, self.seat
        if game is None or game.acting is None:
            raise ResetNeeded("call reset() before step(), and again when a game has ended")
        turn = game.state.turn
        game.act(action)
        is_won, has_ended = bool(game.state.winners), game.acting is None
        if self.render_mode == "human" and (has_ended or game.state.turn != turn):
            self.render()
        info = {"gain": game.gain(seat)}
        return game.observe(seat), game.reward(seat), is_won, has_ended and not is_won, info

    def render(self) -> Any:
        """Draw the board, every hand included."""
        return self.game and self.game.render(self.render_mode)
