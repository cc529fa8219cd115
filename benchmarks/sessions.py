"""What it costs to save and restore a session, against doing so for its state alone."""

import json
from copy import deepcopy

from bedlam_rules import State, Theme, deal, load_theme
from bedlam_rules.hosting import dumps, loads
from bedlam_rules.playing import Session
from benchmarks.timing import Work, each, microseconds, show

BEDLAM = load_theme("bedlam")
# Nobody gets home in 200 turns: the lanes are long, and no hand moves a piece more than a square.
ENDLESS = BEDLAM.replace(board={"length": 200}, rules={"moves": [0, 1]})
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
