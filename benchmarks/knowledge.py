"""How much counting cards tells a player, and what a bot makes of it."""


from bedlam_rules import State, load_theme
from bedlam_rules.hosting import Action, Event, Knowledge, replay, view
from bedlam_rules.playing import play

SIX_TURNS = load_theme("bedlam").replace(rules={"turn_limit": 6})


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
