"""What it costs to save and restore a session, against doing so for its state alone."""

import json
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

from bedlam_rules import State, Theme, deal, load_theme
from bedlam_rules.hosting import dumps, loads
from bedlam_rules.playing import Session
from benchmarks.release import ROOT, importing_from, release
from benchmarks.timing import Work, each, microseconds, show

BEDLAM = load_theme("bedlam")
# Nobody gets home in 200 turns: the lanes are long, and no hand moves a piece more than a square.
# The limit keeps it from stalling.
ENDLESS = BEDLAM.replace(board={"length": 200}, rules={"moves": [0, 1], "turn_limit": 300})
MOMENTS_IN_A_TURN = range(1, 30, 3)


def saved_sessions() -> None:
    """One person and three experts, at ten moments of a turn, all the way to JSON text and back."""
    cases = {
        "Bedlam, turn 2": _moments(BEDLAM, 2),
        "an endless game, turn 2": _moments(ENDLESS, 2),
        "an endless game, turn 200": _moments(ENDLESS, 200),
    }
    works: dict[str, Work] = {}
    for name, sessions in cases.items():
        works[name] = each(_save_and_restore, sessions)
        works[f"{name}: state"] = each(lambda it: loads(dumps(it.state), State), sessions)
    times = microseconds(works, rounds=40)
    rows = []
    for name, sessions in cases.items():
        size = max(len(json.dumps(session.to_data())) for session in sessions)
        whole, alone = times[name], times[f"{name}: state"]
        rows.append([name, f"{whole:,.0f}", f"{alone:,.0f}", f"{whole / alone:.2f}", f"{size:,}"])
    show("Saved sessions", ("game", "session, µs", "state, µs", "ratio", "bytes"), rows)


_BOT_GAMES = """
from time import process_time
from bedlam_rules import deal, load_theme
from bedlam_rules.playing import Session, play

def by_session(seed):
    bots = dict.fromkeys(range(4), "collector")
    session = Session(deal(theme, 4, seed=seed), bots=bots, seed=seed, now=0)
    while (due := session.deadline) is not None:
        session.advance(due)
    return session.record

theme = load_theme("bedlam")
for run in (lambda seed: play(theme, 4, seed=seed, bots="collector"), by_session):
    start = process_time()
    steps = sum(len(run(seed).steps) for seed in range(100))
    print(1e6 * (process_time() - start) / steps)
"""


def bot_games() -> None:
    """A step of a game among four collectors, beside 1.2.0. The releases take turns."""

    def run(root: Path) -> list[float]:
        command = [sys.executable, "-c", _BOT_GAMES]
        return list(map(float, subprocess.check_output(command, env=importing_from(root)).split()))

    with release() as earlier:
        rounds = [[*run(ROOT), *run(earlier)] for _ in range(5)]
    best = list(map(min, zip(*rounds, strict=True)))
    rows = [
        [name, f"{new:.1f}", f"{old:.1f}", f"{new / old:.2f}"]
        for name, new, old in zip(("`play`", "`Session`"), best[:2], best[2:], strict=True)
    ]
    show("Bot games", ("through", "µs a step", "in 1.2.0", "ratio"), rows)


def _save_and_restore(session: Session) -> Session:
    return Session.from_data(json.loads(json.dumps(session.to_data())))


def _moments(theme: Theme, turn: int) -> list[Session]:
    """Give copies of a session that has really been played as far as each moment of a turn."""
    start = deal(theme, 4, seed=1, level="advanced")
    session = Session(start, bots=dict.fromkeys([1, 2, 3], "expert"), seed=1, now=0, courtesy=3)
    now = 0.0
    while session.state.turn < turn:
        assert session.deadline is not None
        session.advance(now := session.deadline)
    copies = []
    for seconds in MOMENTS_IN_A_TURN:
        session.advance(now + seconds)
        copies.append(deepcopy(session))
    return copies
