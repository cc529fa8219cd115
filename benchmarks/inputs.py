"""Seeded random games to measure on."""

from collections.abc import Iterator
from random import Random

from bedlam_rules import Phase, State, Theme, deal, load_theme, swap
from bedlam_rules.hosting import HOST, Accept, Action, Call, NextTurn, Sender, TimeUp, step

SwapArguments = tuple[State, int, list[str], int, list[str]]

BEDLAM = load_theme("bedlam")
LARGEST = Theme.from_data(
    {
        "name": "Largest",
        "pictures": [f"Picture {number}" for number in range(16)],
        "players": {"max": 16},
        "board": {"length": 200},
    }
)
PARTY = Theme.from_data(
    {
        "name": "Party",
        "pictures": list("ABCDEFGHIJKL"),
        "players": {"min": 8, "max": 12},
        "timer": {"seconds": 40},
        "deck": {
            "hand": 8,
            "extras": [
                {"name": "Joker", "count": 2, "wild": True},
                {"name": "Puddle", "count": 3, "move": -2},
            ],
        },
        "board": {"jumps": {4: 8, 17: 13}},
        "rules": {
            "moves": [-1, 1, 2, 4, 6],
            "alike": True,
            "overshoot": "bounces",
            "turn_limit": 15,
        },
    }
)


def random_swap(state: State, rng: Random, cards: int = 2) -> SwapArguments:
    """Two seats, and so many cards of each by name."""
    a, b = rng.sample(range(state.players), 2)
    return state, a, rng.sample(state.hands[a], cards), b, rng.sample(state.hands[b], cards)


def swaps(theme: Theme, players: int) -> list[SwapArguments]:
    """The swaps of whole games, ten to a turn, in an even mix of 1 to 4 cards."""
    rng = Random(1)
    state = deal(theme, players, seed=0)
    found: list[SwapArguments] = []
    while len(found) < 4000:
        for _ in range(10):
            found.append(random_swap(state, rng, 1 + len(found) % 4))
            state = swap(*found[-1])
        state, _ = step(state, HOST, TimeUp())
        over = state.phase is Phase.OVER
        state = deal(theme, players, seed=len(found)) if over else step(state, HOST, NextTurn())[0]
    return found


def calls_and_accepts(start: State, count: int) -> Iterator[tuple[State, Sender, Action]]:
    """One long turn, in which every call of two cards is accepted."""
    rng, state = Random(1), start
    for _ in range(count // 2):
        _, a, a_gives, b, b_gives = random_swap(state, rng)
        for sender, action in ((a, Call(a_gives)), (b, Accept(a, b_gives))):
            yield state, sender, action
            state, _ = step(state, sender, action)
