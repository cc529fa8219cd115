"""A bot that looks ahead from its own view, measured against the built-in collector.

python examples/search_bot.py
"""

from collections.abc import Sequence
from itertools import islice
from random import Random

from bedlam_rules import load_theme, score_turn
from bedlam_rules.design import simulate
from bedlam_rules.hosting import Accept, Action, Event, View, legal_actions, sample_state, step
from bedlam_rules.playing.bots import CollectorBot


class SearchBot(CollectorBot):
    """Tries each way of accepting a call on guesses at the hidden cards, and takes the best."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        seat = view.seat
        accepts = list(islice((it for it in legal_actions(view) if isinstance(it, Accept)), 30))
        if seat is None or not accepts:
            return super().act(view, events, rng)
        guesses = [sample_state(view, seed=rng.getrandbits(64)) for _ in range(2)]

        def worth(action: Action) -> int:
            futures = (score_turn(step(guess, seat, action)[0]) for guess in guesses)
            return sum(future.scores[seat].move for future in futures)

        return max(accepts, key=worth)


if __name__ == "__main__":
    bots = (SearchBot, CollectorBot)
    report = simulate(load_theme("bedlam"), 4, games=20, level="advanced", bots=bots, chances=3)
    for name, wins in report.wins_by_bot.items():
        print(f"{name}: {wins.value:.0%} of wins a seat ({wins.low:.0%} to {wins.high:.0%})")
