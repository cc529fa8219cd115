"""A Gymnasium environment of many games at once, each with one learner among bots and policies."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias, assert_never

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from bedlam_rules.base import as_int, bad_setup, check_number, quote
from bedlam_rules.core import Level
from bedlam_rules.learning.terms import action_space, observation_space, terms_for_learning
from bedlam_rules.playing.batch import (
    BatchPlayer,
    Counts,
    Flags,
    Floats,
    Games,
    Lineup,
    Numbers,
    batch_players,
)
from bedlam_rules.playing.batch.encoding import (
    BatchActions,
    Observations,
    Observer,
    push_for,
    read_actions,
    trade_for,
)
from bedlam_rules.playing.batch.lineup import see_position
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.playing.bots import Bots
from bedlam_rules.theme import Theme

LEARNER = 0  # its row in every array that goes by seat


class GamesOfALearner(Games):
    """Games whose seats are counted on from the learner's, so that it is always the first row.

    That is the order in which it observes and acts. Seats differ only in their lanes, so
    ``learners_seat`` is needed only to look those up.
    """

    def __init__(self, setup: GameSetup, count: int, rng: np.random.Generator) -> None:
        super().__init__(setup, count, rng)
        self.learners_seat: Numbers = rng.integers(setup.players, size=count)
        self._find_lanes()

    def _find_lanes(self) -> None:
        self._lane_numbers = (self.learners_seat + super().lane_numbers()) % self.setup.players
        self._starts_of_lanes = self._lane_numbers * self.lanes.shape[1]

    def lane_numbers(self) -> Numbers:
        return self._lane_numbers

    def pictures_at(self, rows: Numbers) -> Counts:
        pictures: Counts = self.lanes.take(self._starts_of_lanes + rows)
        return pictures

    def draw_seating(self, count: int, seats: int) -> Numbers:
        opponents = super().draw_seating(count, seats - 1)
        return np.vstack([np.full(count, -1), opponents])  # no bot has the learner's seat

    def next_turn_or_game(self, ended: Flags) -> None:
        super().next_turn_or_game(ended)
        self.learners_seat[ended] = self.rng.integers(self.setup.players, size=ended.sum())
        self._find_lanes()


class Result(NamedTuple):
    """What a step brought in each game."""

    gain: Floats
    reward: Floats
    over: Flags
    stalled: Flags

    @classmethod
    def of_nothing(cls, count: int) -> "Result":
        """The result of a step in which no piece moves."""
        return cls(np.zeros(count), np.zeros(count), np.zeros(count, bool), np.zeros(count, bool))


class _Awaiting(Enum):
    TRADE = auto()
    BONUS = auto()
    NEXT_TURN = auto()


class LearnersTurns:
    """Games that are waiting for the learner's next action. One that ends is replaced."""

    def __init__(
        self, setup: GameSetup, bots: Sequence[BatchPlayer], count: int, rng: np.random.Generator
    ) -> None:
        self.games = games = GamesOfALearner(setup, count, rng)
        self._players, self._observer = bots, Observer(setup.theme, setup.players, count)
        self._learner: Counts = np.zeros_like(games.calls)  # as a choice of seat
        self._learner[LEARNER] = 1
        self._has_bonus: Flags = np.zeros(games.calls.shape, np.bool_)
        self._ended: Flags = np.zeros(count, np.bool_)
        self._begin_turn()

    def observe(self) -> Observations:
        """Give what the learner may know now."""
        return self._observer.observe(
            hand=self.games.hands[LEARNER],
            own_call=self.games.offers[LEARNER],
            calls=self.games.calls,
            chances_left=self._chances_left,
        )

    def step(self, batch_actions: BatchActions) -> Result:
        """Take the learner's action, and play on until its next."""
        match self._awaiting:
            case _Awaiting.TRADE:
                return self._trade(batch_actions)
            case _Awaiting.BONUS:
                return self._use_bonuses(batch_actions)
            case _Awaiting.NEXT_TURN:
                self.games.next_turn_or_game(self._ended)
                self._begin_turn()
                return Result.of_nothing(self.games.count)
            case _:
                assert_never(self._awaiting)

    def _begin_turn(self) -> None:
        self._awaiting, self._chances_left = _Awaiting.TRADE, self.games.setup.chances
        self._bots = Lineup(self.games, self._players)
        self._see_position()
        self._begin_round()

    def _begin_round(self) -> None:
        """Draw the order of a round, and let the opponents who come before the learner act."""
        self._rest_of_round: list[Counts] = []
        learner_has_acted = np.zeros(self.games.count, np.int8)
        for seat in self.games.order_of_a_round():
            self._rest_of_round.append(seat * learner_has_acted)
            learner_has_acted += seat[LEARNER]
            self._let_opponents_act(seat * (1 - learner_has_acted))

    def _let_opponents_act(self, seat: Counts) -> None:
        if seat.any():
            self._bots.take_chance(seat, self._chances_left)

    def _trade(self, batch_actions: BatchActions) -> Result:
        games = self.games
        caller, cards = trade_for(batch_actions, games.theme, games.hands[LEARNER], games.calls)
        games.trade(self._learner, caller, cards)
        for seat in self._rest_of_round:
            self._let_opponents_act(seat)
        self._chances_left -= 1
        if self._chances_left:
            self._begin_round()
            return Result.of_nothing(games.count)

        before = games.progress.copy()
        self._awaiting, self._has_bonus = _Awaiting.BONUS, games.score_turn().bonus
        self._see_position()
        return Result.of_nothing(games.count)._replace(gain=self._gain_since(before))

    def _use_bonuses(self, batch_actions: BatchActions) -> Result:
        games, before = self.games, self.games.progress.copy()
        if self._has_bonus.any():
            pushes = self._bots.pushes(self._has_bonus)
            pushes[LEARNER] = push_for(batch_actions, games.pushable()) * self._has_bonus[LEARNER]
            games.use_bonuses(self._has_bonus, pushes)
            self._has_bonus = np.zeros_like(self._has_bonus)
            self._see_position()

        winners = games.winners()
        sharing: Numbers = winners.sum(axis=0)
        over = sharing > 0
        stalled = games.stalled() & ~over
        self._awaiting, self._ended = _Awaiting.NEXT_TURN, over | stalled
        reward = winners[LEARNER] / np.maximum(sharing, 1)
        return Result(self._gain_since(before), reward, over, stalled)

    def _gain_since(self, before: Numbers) -> Floats:
        moves = self.games.progress - before
        gain: Floats = moves[LEARNER] - moves[LEARNER + 1 :].mean(axis=0)
        return gain

    def _see_position(self) -> None:
        see_position(self._observer, self.games, self._has_bonus)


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

    The ``opponents`` are built-in bots or policies from ``as_bot``, which share the other seats. A
    policy is called on all the games in which it is to act. A turn takes a step
    for each of the learner's ``chances``, one for a bonus, and one whose action is ignored, in
    which a finished game restarts. The winners share a reward of 1, and a stalled game is
    truncated. ``info["gain"]`` is how far the learner has just moved, less its opponents' mean.
    """
    setup = terms_for_learning(theme, players, level, opponents, chances)
    return BedlamVectorEnv(setup, check_number("games", games, 1, MOST_GAMES))


class BedlamVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """What ``vector_env`` makes."""

    def __init__(self, setup: GameSetup, games: int) -> None:
        self.setup = setup
        self._bots = batch_players(setup, 'to play against it, make "Bedlam-v0"')
        self._turns: LearnersTurns | None = None
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = games
        self.single_observation_space = observation_space(setup)
        self.single_action_space = action_space(setup.theme, setup.players)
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
        self._turns = LearnersTurns(self.setup, self._bots, self.num_envs, self.np_random)
        return self._turns.observe(), self._info(Result.of_nothing(self.num_envs))

    def step(self, actions: ArrayLike) -> tuple[Observations, Floats, Flags, Flags, Info]:
        """Take the learner's action in every game, and play on until its next."""
        if self._turns is None:
            raise ResetNeeded("call reset() before step()")
        batch_actions = read_actions(actions, self.setup.theme, self.setup.players, self.num_envs)
        result = self._turns.step(batch_actions)
        return self._turns.observe(), result.reward, result.over, result.stalled, self._info(result)

    def _info(self, result: Result) -> Info:
        # Gymnasium pairs each entry with a mask of the games that have it.
        return {"gain": result.gain, "_gain": np.ones(self.num_envs, np.bool_)}
