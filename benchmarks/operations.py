"""The cost of single operations."""

from collections import deque
from collections.abc import Sequence
from random import Random

from bedlam_rules import State, Theme, deal, score_turn, swap
from bedlam_rules.design import Bot, CollectorBot, RandomBot, TacticianBot, play
from bedlam_rules.hosting import (
    HOST,
    Accept,
    Action,
    Sender,
    Swap,
    dumps,
    legal_actions,
    loads,
    replay,
    step,
    view,
)
from benchmarks import inputs, peers
from benchmarks.timing import TARGETS, Work, against, each, microseconds, show


def _swaps(theme: Theme, players: int, cards: int = 2) -> Work:
    arguments = inputs.swaps(theme, players, cards)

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


def against_peers() -> None:
    """A swap, a step and a bot's action, beside OpenSpiel and python-chess."""
    spiel, chess = "OpenSpiel's child()", "python-chess's move"
    works = {
        "swap": _swaps(inputs.BEDLAM, 4),
        spiel: peers.open_spiel_child(),
        chess: peers.python_chess_move(),
    }
    time = microseconds(works, rounds=100)
    show("Times", ("operation", "µs"), [[name, f"{time[name]:.2f}"] for name in works])
    rows = [
        against(f"swap / {spiel}", time["swap"] / time[spiel], 1),
        against(f"swap / {chess}", time["swap"] / time[chess], 1 / 6),
    ]

    steps = _steps(inputs.BEDLAM, 4)
    bots = {
        f"an action of {type(bot).__name__}": _bot_actions(bot)
        for bot in (RandomBot(), CollectorBot(), TacticianBot())
    }
    for ours, yardstick, target in ((steps, "swap", 3), (bots, chess, 1)):
        time = microseconds({**ours, yardstick: works[yardstick]}, rounds=60)
        rows += [against(f"{it} / {yardstick}", time[it] / time[yardstick], target) for it in ours]
    show("Against the peers", TARGETS, rows)


def _everything(theme: Theme, players: int) -> dict[str, Work]:
    states = [arguments[0] for arguments in inputs.swaps(theme, players)]
    views, texts = [view(it, 0) for it in states[:500:100]], list(map(dumps, states[:50]))
    return {
        "deal": each(lambda seed: deal(theme, players, seed=seed), range(100)),
        "swap": _swaps(theme, players),
        "swap, of 4 cards": _swaps(theme, players, 4),
        "score_turn": each(score_turn, states[:500]),
        **_steps(theme, players),
        "view": each(lambda state: view(state, 0), states),
        "legal_actions, the first": each(lambda it: next(legal_actions(it)), views),
        "legal_actions, all": each(lambda it: deque(legal_actions(it), 0), views),
        "hash": each(hash, states),
        "dumps": each(dumps, states[:50]),
        "loads": each(lambda text: loads(text, State), texts),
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


def board_length() -> None:
    """A long board against a short. Their inputs are made together, to lie alike in memory."""
    short, long = (_everything(inputs.BEDLAM.replace(board={"length": n}), 4) for n in (12, 200))
    rows = []
    for name in ("swap", "score_turn", "step(Accept)", "view", "hash"):
        time = microseconds({"short": short[name], "long": long[name]}, rounds=60)
        rows.append(against(f"{name}: 200 squares / 12", time["long"] / time["short"], 1.1))
    show("Board length", TARGETS, rows)
