"""The cost of single operations."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from random import Random

from bedlam_rules import State, Theme, deal, score_turn, swap
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Action,
    Sender,
    Swap,
    View,
    dumps,
    legal_actions,
    loads,
    replay,
    step,
    view,
)
from bedlam_rules.learning import env
from bedlam_rules.playing.bot_game import play
from bedlam_rules.playing.bots import Bot, CollectorBot, RandomBot, TacticianBot
from benchmarks import inputs, peers
from benchmarks.timing import Work, a_second, each, microseconds, show


def _swaps(theme: Theme, players: int) -> Work:
    arguments = inputs.swaps(theme, players)

    def run() -> None:
        for state, a, a_gives, b, b_gives in arguments:
            swap(state, a, a_gives, b, b_gives)

    return Work(run, len(arguments))


def _steps(theme: Theme, players: int) -> dict[str, Work]:
    trades = list(inputs.calls_and_accepts(deal(theme, players, seed=1), 4000))
    swaps = [(it[0], HOST, Swap(*it[1:])) for it in inputs.swaps(theme, players)]
    kinds: dict[str, Sequence[tuple[State, Sender, Action]]] = {
        "Swap": swaps,
        "Call": [it for it in trades if not isinstance(it[2], Accept)],
        "Accept": [it for it in trades if isinstance(it[2], Accept)],
    }

    def work(name: str) -> Work:
        def run() -> None:
            for state, sender, action in kinds[name]:
                step(state, sender, action)

        return Work(run, len(kinds[name]))

    return {f"step({name})": work(name) for name in kinds}


def _bot_actions(bot: Bot) -> Work:
    """The view, the decision and the step, wherever the bot acted in seeded games of its own."""
    positions = []
    for seed in range(10):
        game = play(inputs.BEDLAM, 4, seed=seed, level="advanced", bots=[type(bot)])
        states = [game.start, *(state for state, _ in replay(game))]
        positions += [(states[at], it[0]) for at, it in enumerate(game.steps) if it[0] is not HOST]

    def run() -> None:
        rng = Random(1)
        for state, seat in positions:
            if action := bot.act(view(state, seat), (), rng):
                step(state, seat, action)

    return Work(run, len(positions))


def _trades_in_the_environment() -> Work:
    """A game of random actions, with an observation before every step."""
    table, actions = env(inputs.BEDLAM), []
    table.reset(seed=1)
    space = table.action_space("seat_0")
    space.seed(1)
    while table.game.acting is not None:
        actions.append(space.sample())
        table.step(actions[-1])
    return Work(partial(peers.replay_episodes, table, [(1, actions)]), len(actions))


def against_peers() -> None:
    """A swap, a bot's action and a trade in the environment, each beside a peer's step."""
    spiel, chess, poker = "OpenSpiel's child()", "python-chess's move", "a step of texas_holdem"
    bots = (RandomBot(), CollectorBot(), TacticianBot())
    works = {
        "swap": _swaps(inputs.BEDLAM, 4),
        spiel: peers.open_spiel_child(),
        chess: peers.python_chess_move(),
        **{f"an action of {type(bot).__name__}": _bot_actions(bot) for bot in bots},
        "a whole trade in the environment": _trades_in_the_environment(),
        poker: peers.texas_holdem_step(),
    }
    time = microseconds(works, rounds=40)
    pairs = [("swap", spiel), ("swap", chess), *((it, chess) for it in works if "Bot" in it)]
    pairs.append(("a whole trade in the environment", poker))
    head = ("ours", "a second", "the peer's", "a second", "ratio of the times")
    rows = [
        [a, a_second(time[a]), b, a_second(time[b]), f"{time[a] / time[b]:.2f}"] for a, b in pairs
    ]
    show("Against the peers", head, rows)


def _everything(theme: Theme, players: int) -> dict[str, Work]:
    states = [arguments[0] for arguments in inputs.swaps(theme, players)]
    views, texts = [view(it, 0) for it in states[:500:100]], list(map(dumps, states[:50]))
    light = [dumps(it, with_theme=False) for it in views]
    return {
        "deal": each(lambda seed: deal(theme, players, seed=seed), range(100)),
        "swap": _swaps(theme, players),
        "score_turn": each(score_turn, states[:500]),
        **_steps(theme, players),
        "view": each(lambda state: view(state, 0), states),
        "legal_actions, the first": each(lambda it: next(legal_actions(it)), views),
        "legal_actions, all": each(lambda it: deque(legal_actions(it), 0), views),
        "hash": each(hash, states),
        "dumps": each(dumps, states[:50]),
        "loads": each(lambda text: loads(text, State), texts),
        "dumps of a view without its theme": each(partial(dumps, with_theme=False), views * 10),
        "loads of that view": each(lambda text: loads(text, View, theme=theme), light * 10),
        "a whole bot game": each(lambda seed: play(theme, players, seed=seed), range(2)),
    }


def every_operation() -> None:
    """Each operation in the usual game and at the limits."""
    usual, limits = _everything(inputs.BEDLAM, 4), _everything(inputs.LARGEST, 16)
    peer = peers.open_spiel_child()
    rows = []
    for name in usual:
        time = microseconds({"usual": usual[name], "limits": limits[name], "peer": peer}, rounds=7)
        cells = (
            f"{time[size]:,.1f} ({time[size] / time['peer']:,.1f})" for size in ("usual", "limits")
        )
        rows.append([name, *cells])
    head = (
        "µs (times OpenSpiel's child())",
        "Bedlam, 4 players",
        "16 players, 16 pictures, 200 squares",
    )
    show("Every operation", head, rows)
