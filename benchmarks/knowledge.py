"""How much counting cards tells a player, and what a bot makes of it."""

from collections.abc import Sequence
from random import Random
from statistics import mean

from bedlam_rules import State, load_theme
from bedlam_rules.design import simulate
from bedlam_rules.hosting import Action, Event, Knowledge, View, replay, view
from bedlam_rules.playing import play
from benchmarks.timing import show
from examples.counting_bot import CountingBot

BEDLAM = load_theme("bedlam")
SIX_TURNS = BEDLAM.replace(rules={"turn_limit": 6})


class ForgetfulBot(CountingBot):
    """The same bot, going by its view alone. The difference is what counting is worth."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        self.knowledge = None
        return super().act(view, events, rng)


def knowledge() -> None:
    """Bedlam for 4: the estimates over 100 games, and the example bot over 800 advanced ones."""
    rows = []
    for name in ("collector", "expert", "random"):
        ratios = [error_ratio(name, 20, first_seed) for first_seed in range(0, 100, 20)]
        rows.append([name, f"{mean(ratios):.2f}", f"{min(ratios):.2f} to {max(ratios):.2f}"])
    head = ("four of", "error of expected, over a guess from the view", "range of 5 runs")
    show("Counting cards", head, rows)

    rows = []
    for bot in (CountingBot, ForgetfulBot):
        bots = (bot, "expert", "expert", "expert")
        report = simulate(BEDLAM, 4, games=800, level="advanced", bots=bots)
        wins = report.wins_by_bot[bot.__name__]
        share = f"{wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%})"
        rows.append([bot.__name__, share, str(report.stalled)])
    show("Against three experts", ("bot", "wins (95% interval)", "stalled of 800"), rows)


def error_ratio(bot: str, games: int, first_seed: int = 0) -> float:
    """Give the mean squared error of ``expected``, over that of a guess from the view alone.

    One of four bots of a kind counts cards, and is judged just before each action that it takes.
    """
    counting = guessing = 0.0
    for seed in range(first_seed, first_seed + games):
        record, seat = play(SIX_TURNS, 4, seed=seed, bots=[bot]), seed % 4
        state, knowledge = record.start, Knowledge.of(view(record.start, seat))
        unheard: list[Event] = []
        last_action: Action | None = None
        for (sender, action), (after, events) in zip(record.steps, replay(record), strict=True):
            if sender == seat:
                knowledge = knowledge.after(view(state, seat), unheard, action=last_action)
                counting += _squared_error(knowledge, state)
                guessing += _squared_error(Knowledge.of(view(state, seat)), state)
                unheard, last_action = [], action
            state = after
            unheard += events
    return counting / guessing


def _squared_error(knowledge: Knowledge, state: State) -> float:
    return sum(
        (count - hand.count(card)) ** 2
        for hand, expected in zip(state.hands, knowledge.expected, strict=True)
        for card, count in expected.items()
    )
