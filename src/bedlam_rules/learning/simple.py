"""A simpler view of the game, which general-purpose learners take to far more quickly.

It is made from a seat's own observation and the theme, and so holds no secret. The wrappers and
``as_bot`` share one ``SimpleEncoding``, so a policy plays on the numbers that it was trained on.
"""

from copy import deepcopy
from functools import lru_cache
from itertools import product
from typing import Any, SupportsFloat, overload

import numpy as np
from gymnasium import Env, Wrapper, spaces
from gymnasium.utils import RecordConstructorArgs
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.core import Level, copies, finish, judge, largest_gift, move_piece, place
from bedlam_rules.learning.one_seat import BedlamEnv
from bedlam_rules.learning.vector import BedlamVectorEnv, Info
from bedlam_rules.playing.batch import Numbers
from bedlam_rules.playing.batch.encoding import Observations, columns_of
from bedlam_rules.theme import Theme


class SimpleEncoding:
    """Turns observations into simple ones, and give-or-keep flags into actions."""

    def __init__(self, theme: Theme, players: int) -> None:
        self._theme, self._players, self._columns = theme, players, columns_of(theme, players)
        self._kinds, hand = len(theme.cards), theme.deck.hand
        self._most_alike = min(max(copies(theme, players).values()), hand)
        self._wilds = [theme.cards.index(card) for card in theme.deck.wilds]
        positions = (len(theme.board.lanes), finish(theme) + 1, hand + 1)
        orders = [_soonest_first(theme, *position) for position in product(*map(range, positions))]
        self._orders = np.array(orders).reshape(*positions, self._kinds)
        self.observation_space = spaces.Box(0, 1, (2 * players * (self._kinds + 1) + 2,))
        self.action_space = spaces.MultiBinary(self._kinds)

    def observe(self, observations: Observations) -> Observations:
        """Give the simple observations for a batch of full ones."""
        part, games = self._parts(observations), np.arange(len(observations))[:, None]
        kinds, progress = self._order(part), part["progress"]
        leader_first = 1 + np.argsort(-progress[:, 1:], axis=1, kind="stable")
        seats = np.column_stack([np.zeros_like(games), leader_first])
        cells = (leader_first[:, :, None] * self._kinds + kinds[:, None]).reshape(len(games), -1)
        simple = [
            part["hand"][games, kinds] / self._most_alike,
            part["own_call"][games, kinds] / self._most_alike,
            part["squares"][games, cells],
            part["shown"][games, cells] / self._most_alike,
            np.minimum(progress[games, seats] / finish(self._theme), 1),
            part["calls"][games, seats] / self._theme.deck.hand,
            (progress[:, 1:] > progress[:, :1]).mean(axis=1, keepdims=True),
            1 / np.maximum(part["chances_left"], 1),
        ]
        return np.concatenate(simple, axis=1, dtype=np.float32)

    def actions(self, observations: Observations, flags: ArrayLike) -> Numbers:
        """Accept the largest call that the flagged cards can meet, or else call with them."""
        part, games = self._parts(observations), np.arange(len(observations))[:, None]
        flags, kinds = self._checked(flags, len(games)), self._order(part)
        spares = (part["hand"][games, kinds] * flags).astype(np.int64)
        if self._theme.rules.alike:  # so it gives only the picture of which it can spare most
            is_picture = kinds < len(self._theme.pictures)
            commonest = (spares * is_picture).argmax(axis=1, keepdims=True)
            spares *= ~is_picture | (np.arange(self._kinds) == commonest)
        most = np.minimum(spares.sum(axis=1, keepdims=True), largest_gift(self._theme))
        fitting = part["calls"].astype(np.int64)
        fitting *= (fitting <= most) & (np.arange(self._players) > 0)
        seat = fitting.argmax(axis=1, keepdims=True)
        size = np.where(seat > 0, fitting[games, seat], most)
        # The kinds that will be needed last are given first.
        given_before = spares.sum(axis=1, keepdims=True) - spares.cumsum(axis=1)
        actions = np.zeros((len(games), self._kinds + 1), np.int64)
        actions[games, kinds] = np.clip(size - given_before, 0, spares)
        actions[:, -1:] = seat  # which is 0 with a bonus, as nobody is calling then
        return actions

    def _parts(self, observations: Observations) -> dict[str, Observations]:
        return {part: observations[:, columns] for part, columns in self._columns.items()}

    def _order(self, part: dict[str, Observations]) -> Numbers:
        hand, own_square = part["hand"], part["squares"][:, : self._kinds]
        matches = (hand * own_square).sum(axis=1) + hand[:, self._wilds].sum(axis=1)
        progress = np.minimum(part["progress"][:, 0], finish(self._theme))
        position = (part["lane"][:, 0], progress, matches)
        order: Numbers = self._orders[tuple(it.astype(np.int64) for it in position)]
        return order

    def _checked(self, flags: ArrayLike, games: int) -> NDArray[Any]:
        array, shape = np.asarray(flags), (games, self._kinds)
        if array.shape != shape or not ((array == 0) | (array == 1)).all():
            needs = (
                f"simple actions must be 0 or 1, in the shape {shape}: a flag for each kind of card"
            )
            raise bad_setup("actions", f"{needs}; these have the shape {array.shape}")
        return array


simple_encoding = lru_cache(16)(SimpleEncoding)


def _soonest_first(theme: Theme, lane: int, progress: int, matches: int) -> list[int]:
    """Order the kinds: the picture to collect, the one where so many matches lead, and onwards."""
    piece = place(theme, lane, progress)
    lands = move_piece(theme, piece, judge(theme.rules, Level.MAIN, matches, has_set=False)[0])
    ahead = range(lands.progress, min(lands.progress + len(theme.pictures), finish(theme)))
    pictures = [piece.picture, *(place(theme, lane, at).picture for at in ahead)]
    return [theme.cards.index(card) for card in dict.fromkeys([*pictures, *theme.cards])]


@overload
def simplify(env: Env[Any, Any]) -> Env[Any, Any]: ...
@overload
def simplify(env: VectorEnv[Any, Any, Any]) -> VectorEnv[Any, Any, Any]: ...
def simplify(env: Any) -> Any:
    """Wrap ``Bedlam-v0`` or a ``vector_env`` in a view of the game that is quicker to learn.

    Observations run from 0 to 1. The kinds of card come in the order in which the learner will need
    them, and the opponents come leader first. An action has a flag for each kind: 1 to give it, and
    0 to keep it. Every step is a chance to trade, since a bonus always moves forward.

    Play what you train here with ``as_bot(policy, simplified=True)``.
    """
    if not isinstance(getattr(env, "unwrapped", None), BedlamEnv | BedlamVectorEnv):
        raise bad_setup("env", f'env must be "Bedlam-v0" or a vector_env, not {quote(env)}')
    return _Simple(env) if isinstance(env, Env) else _SimpleVector(env)


def _encoding_of(env: Any) -> SimpleEncoding:
    return simple_encoding(env.unwrapped.setup.theme, env.unwrapped.setup.players)


class _Simple(Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    def __init__(self, env: Env[Any, Any]) -> None:
        RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self._encoding = encoding = _encoding_of(env)
        self.observation_space = deepcopy(encoding.observation_space)
        self.action_space = deepcopy(encoding.action_space)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        self._seen, info = self.env.reset(seed=seed, options=options)
        return self._encoding.observe(self._seen[None])[0], info

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, Info]:
        [numbers] = self._encoding.actions(self._seen[None], np.asarray(action)[None])
        self._seen, reward, is_won, is_stalled, info = self.env.step(numbers)
        if not (self._seen[-1] or is_won or is_stalled):  # it has a bonus
            self._seen, reward, is_won, is_stalled, after = self.env.step(0 * numbers)
            info = after | {"gain": info["gain"] + after["gain"]}
        return self._encoding.observe(self._seen[None])[0], reward, is_won, is_stalled, info


class _SimpleVector(VectorWrapper):  # which is not generic in Gymnasium 1.2
    def __init__(self, env: VectorEnv[Any, Any, Any]) -> None:
        super().__init__(env)
        self._encoding = encoding = _encoding_of(env)
        self.metadata = env.metadata | {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.single_observation_space = deepcopy(encoding.observation_space)
        self.single_action_space = deepcopy(encoding.action_space)
        self.observation_space = batch_space(encoding.observation_space, env.num_envs)
        self.action_space = batch_space(encoding.action_space, env.num_envs)

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Any, Info]:
        self._seen, info = self.env.reset(seed=seed, options=options)
        return self._encoding.observe(self._seen), info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        numbers = self._encoding.actions(self._seen, actions)
        self._seen, rewards, won, stalled, info = self.env.step(numbers)
        if not self._seen[0, -1]:  # time is up, so take the bonus step and the one that restarts
            last, rewards, won, stalled, after = self.env.step(0 * numbers)
            self._seen = self.env.step(0 * numbers)[0]
            finals = {"final_obs": self._encoding.observe(last), "_final_obs": won | stalled}
            info = after | finals | {"gain": info["gain"] + after["gain"]}
        return self._encoding.observe(self._seen), rewards, won, stalled, info
