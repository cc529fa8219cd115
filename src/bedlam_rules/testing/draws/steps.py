"""Draws the steps of a ``GameMachine`` run, in shapes that shrink quickly.

A run has several games, and a failure needs only the last. So a game can shrink to a single number,
which Hypothesis can then delete. Hypothesis also plays on at random after each attempt that does
not fail, so a game can shrink to being the end of its run, after which the steps do nothing.
"""

from functools import lru_cache

import attrs
from hypothesis import strategies as st

from bedlam_rules.base import ErrorCode
from bedlam_rules.core import Phase, State
from bedlam_rules.hosting import HOST, Action, Move, Record, Sender, step
from bedlam_rules.testing.draws.actions import draw_illegal, draw_legal
from bedlam_rules.testing.draws.basics import BLANK, draw_tape, number
from bedlam_rules.testing.draws.games import draw_trading, draw_turn
from bedlam_rules.testing.draws.scenarios import Scenario, scenarios
from bedlam_rules.testing.scripted_game import Game, next_turn_of


@attrs.define
class _Run:
    has_ended: bool = False


MACHINE, _RUN = st.runner(), st.shared(st.builds(_Run))
_scenarios = lru_cache(64, typed=True)(scenarios)


@st.composite
def first_openings(draw: st.DrawFn) -> Record:
    """The game that a run starts with. Its simplest takes no draws, so a later one can move up."""
    if _is_drawn(draw):
        return _draw_opening(draw)
    return draw_turn(BLANK, draw_scenario(draw, plainest=True)).record


@st.composite
def other_openings(draw: st.DrawFn) -> Record | None:
    """Another game, or at its simplest none."""
    return _draw_opening(draw) if not draw(_RUN).has_ended and _is_drawn(draw) else None


@st.composite
def moves(draw: st.DrawFn) -> Move | None:
    """A legal action, while there is one."""
    if draw(_RUN).has_ended:
        return None
    state, tape = _ready(draw), draw_tape(draw)
    return None if state.winners else draw_legal(tape, state)


@st.composite
def trades(draw: st.DrawFn) -> list[Move]:
    """A run of legal actions of the swapping phase."""
    if draw(_RUN).has_ended:
        return []
    game = Game(_ready(draw))
    draw_trading(draw, game)
    return list(game.record.steps)


@st.composite
def attempts(draw: st.DrawFn) -> tuple[Sender, Action, ErrorCode] | None:
    """An illegal action, with the code of its refusal."""
    return None if draw(_RUN).has_ended else draw_illegal(draw_tape(draw), draw(MACHINE).state)


def _is_drawn(draw: st.DrawFn) -> bool:
    return bool(number(draw, 0, 10))  # shrinking tries numbers up to 10 before anything else


def draw_scenario(draw: st.DrawFn, *, plainest: bool = False) -> Scenario:
    """Draw a scenario that fits the running machine's class attributes."""
    kind = type(draw(MACHINE))  # not the instance, whose hooks may well set self.players
    return draw(
        _scenarios(kind.theme, kind.players, kind.level, None, kind.situation, plainest=plainest)
    )


def _draw_opening(draw: st.DrawFn) -> Record:
    opening = draw_turn(draw, draw_scenario(draw)).record
    draw(_RUN).has_ended = not number(draw, 0, 99)
    return opening


def _ready(draw: st.DrawFn) -> State:
    """The state that the machine's next legal action will be taken in."""
    state: State = draw(MACHINE).state
    return step(state, HOST, next_turn_of(state))[0] if state.phase is Phase.MOVED else state
