"""Trains a policy for Bedlam in plain NumPy, then has it play real games as a bot.

    python examples/train_policy.py

It needs the extra ``learning``. The policy rates each kind of card and each seat by weighted sums.
The weights start at zero and are shared between cards, so what is learnt about one holds for all.
Training is by evolution strategies: in every turn, each game tries slightly different weights,
and the weights move towards those that gained the most on the opponents.
"""

from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bedlam_rules import load_theme
from bedlam_rules.design import Estimate, simulate
from bedlam_rules.learning import as_bot, vector_env

Array: TypeAlias = NDArray[Any]

THEME, PLAYERS, CHANCES = load_theme("bedlam"), 4, 10
KINDS = len(THEME.cards)
STEPS_PER_TURN = CHANCES + 2
CARD_FACTS, SEAT_FACTS = 5, 4  # how many of each the policy weighs
LATE = 3  # chances left
NOISE, LEARNING_RATE = 0.5, 1.0


def policy(weights: Array, observations: Array) -> Array:
    """Choose an action in each game. There is one row of weights, or a row for each game."""
    games = np.arange(len(observations))
    # docs/agents.md has the layout. Seat 0 is always the learner.
    by_kind, by_seat = np.split(observations[:, :-3], [(2 + 2 * PLAYERS) * KINDS], axis=1)
    by_kind = by_kind.reshape(len(games), -1, KINDS)
    hand, squares, shown = by_kind[:, 0], by_kind[:, 2 : 2 + PLAYERS], by_kind[:, 2 + PLAYERS :]
    progress, calls = by_seat[:, :PLAYERS], by_seat[:, PLAYERS : 2 * PLAYERS]
    needed, others_need = squares[:, 0], squares[:, 1:].max(axis=1)
    is_leader = progress[:, 1:] == progress[:, 1:].max(axis=1, keepdims=True)
    leaders_need = (squares[:, 1:] * is_leader[:, :, None]).max(axis=1)
    is_late = observations[:, -1:] <= LATE

    # A card with a rating above 0 is one that it is willing to give.
    card_facts = [1, needed, others_need, leaders_need, others_need * is_late]
    card_ratings = weigh(card_facts, weights[:, :CARD_FACTS])
    spares = (hand * (card_ratings > 0)).sum(axis=1, keepdims=True)

    # It may call with all of those, or accept any call that they can meet.
    is_own = np.arange(PLAYERS) == 0
    sizes = np.where(is_own, spares, calls)
    had_what_it_needs = np.einsum("gsk,gk->gs", shown, needed)
    needs_the_same = np.einsum("gsk,gk->gs", squares, needed)
    seat_facts = [is_own, sizes / 2, had_what_it_needs * ~is_own, needs_the_same]
    seat_ratings = weigh(seat_facts, weights[:, CARD_FACTS:])
    seat = np.where((sizes > 0) & (sizes <= spares), seat_ratings, -np.inf).argmax(axis=1)

    # It gives that many cards, the highest rated first.
    counts, to_give = np.zeros_like(hand), sizes[games, seat]
    for kind in np.argsort(-card_ratings, axis=1).T:
        counts[games, kind] = given = np.minimum(hand[games, kind], to_give)
        to_give -= given
    return np.column_stack([counts, seat]).astype(int)


def weigh(facts: list[Any], weights: Array) -> Array:
    """Add up the facts, each times its weight."""
    return np.asarray(sum(fact * weights[:, [at]] for at, fact in enumerate(facts)))


def train(turns: int, games: int = 4096) -> Array:
    """Learn from so many turns of many games at once, and give the weights."""
    env, rng = vector_env(THEME, games, players=PLAYERS, chances=CHANCES), np.random.default_rng(1)
    observations, _ = env.reset(seed=1)
    weights = np.zeros((1, CARD_FACTS + SEAT_FACTS), np.float32)
    for _ in range(turns):
        noise = rng.standard_normal((games, weights.size), np.float32)
        gains = np.zeros(games)
        for _ in range(STEPS_PER_TURN):
            observations, *_, info = env.step(policy(weights + NOISE * noise, observations))
            gains += info["gain"]
        weights += LEARNING_RATE * (gains - gains.mean()) @ noise / games
    return weights


def mean_reward(weights: Array, games: int = 4096) -> float:
    """Play new games to the end. Restarts are left out, since they would favour short games."""
    env = vector_env(THEME, games, players=PLAYERS, chances=CHANCES)
    observations, _ = env.reset(seed=2)
    total, is_first = 0.0, np.ones(games, bool)
    while is_first.any():
        observations, rewards, ended, stalled, _ = env.step(policy(weights, observations))
        total += rewards[is_first].sum()
        is_first &= ~(ended | stalled)
    return total / games


def share_of_wins(weights: Array, games: int = 300) -> Estimate:
    """Seat the policy as a bot, and play games one by one as ``simulate`` does for any other."""
    bots: dict[str, Any] = {"trained": as_bot(partial(policy, weights))}
    bots |= {f"collector {number}": "collector" for number in range(1, PLAYERS)}
    report = simulate(THEME, PLAYERS, games=games, bots=bots, chances=CHANCES)
    return report.wins_by_bot["trained"]


if __name__ == "__main__":
    weights = train(turns=100)
    print(f"Mean reward against three collectors: {mean_reward(weights):.3f}")
    wins = share_of_wins(weights)
    print(f"Share of wins in real games: {wins.value:.3f} ({wins.low:.3f} to {wins.high:.3f})")
