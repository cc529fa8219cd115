"""Draws the steps of a state machine's run, in shapes that shrink quickly."""

from functools import lru_cache
from typing import Any

import attrs
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules.analysis import can_happen
from bedlam_rules.base import ErrorCode, quote, suggest
from bedlam_rules.core import Level, Outcome, Phase, State, deal, score_turn
from bedlam_rules.hosting import HOST, Action, ChooseBonus, Record, Sender, step
from bedlam_rules.hosting.actions import SentAction
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.testing.draws.actions import draw_action_of, draw_illegal, draw_legal
from bedlam_rules.testing.draws.basics import (
    BLANK,
    Draw,
    DrawnBytes,
    draw_bytes,
    number,
    one_in,
    part,
    pick,
)
from bedlam_rules.testing.draws.games import draw_trading, draw_turn
from bedlam_rules.testing.draws.scenarios import Scenario, scenarios
from bedlam_rules.testing.scripted_game import Game, next_turn_of
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import MOST_PLAYERS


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
def moves(draw: st.DrawFn) -> SentAction | None:
    """A legal action, while there is one."""
    if draw(_RUN).has_ended:
        return None
    state, drawn = _ready(draw), draw_bytes(draw)
    return None if state.winners else draw_legal(drawn, state)


@st.composite
def trades(draw: st.DrawFn) -> list[SentAction]:
    """A run of legal actions of the swapping phase."""
    if draw(_RUN).has_ended:
        return []
    game = Game(_ready(draw))
    draw_trading(draw, game)
    return list(game.record.steps)


@st.composite
def attempts(draw: st.DrawFn) -> tuple[Sender, Action, ErrorCode] | None:
    """An illegal action, with the code of its refusal."""
    return None if draw(_RUN).has_ended else draw_illegal(draw_bytes(draw), draw(MACHINE).state)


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


_LIKE_A_WALL_CLOCK = 1_700_000_000.25
_A_YEAR = 365 * 24 * 3600
_SHORTEST_TIMER = 0.001  # a shorter one can be lost in rounding, and then turns take no time
_LONGEST_TIMER_FOR_USUAL_CHANCES = 60  # longer ones give the bots hundreds of chances in a turn


@st.composite
def openings(draw: st.DrawFn) -> tuple[State, dict[str, Any]]:
    """A state to start from, and the keyword arguments of its ``Session``."""
    kind = type(draw(MACHINE))
    _check_bot_names(kind.bots)
    scenario = draw_scenario(draw)
    if scenario.theme.timer.seconds < _SHORTEST_TIMER:
        theme = scenario.theme.replace(timer={"seconds": _SHORTEST_TIMER})
        scenario = attrs.evolve(scenario, theme=theme)
    state = part(draw, _draw_start, scenario)
    options = _draw_options(draw_bytes(draw), state.theme)
    for name, value in kind.options.items():
        if name not in options:
            raise InvalidArgument(f"{quote(name)} cannot be in options; {suggest(name, options)}")
        options[name] = draw(value) if isinstance(value, st.SearchStrategy) else value
    bots = _draw_bots(draw_bytes(draw, 2 * MOST_PLAYERS), state.players, kind.bots)
    return state, options | {"bots": {} if has_several_bonuses(state) else bots}


def _check_bot_names(names: Any) -> None:
    if not isinstance(names, list | tuple):
        raise InvalidArgument(f'bots must list names, as in ["expert"], not {quote(names)}')
    for name in names:
        if name not in BOT_NAMES:
            raise InvalidArgument(f"{quote(name)} is not a bot; {suggest(name, BOT_NAMES)}")


def _draw_start(draw: Draw, scenario: Scenario) -> State:
    """A deal makes for a long game, and an aimed position for bonuses and endings."""
    theme, players = scenario.theme, scenario.players
    kind = pick(draw, ["deal", "bonuses", "aimed", "bonuses", "aimed"])
    if kind == "deal" and not scenario.situation:
        return deal(theme, players, seed=number(draw, 0, 99), level=scenario.level)
    has_bonuses = scenario.level is Level.ADVANCED and can_happen(Outcome.BONUS, theme, players)
    if kind == "bonuses" and has_bonuses and not scenario.situation:
        scenario = attrs.evolve(scenario, phase=Phase.BONUS, situation="bonus")  # a seat for each
    return draw_turn(draw, scenario).start


def has_several_bonuses(state: State) -> bool:
    """Tell whether several seats would win a bonus, if time were up now."""
    return len(score_turn(state).pending_bonuses) > 1


def _draw_options(drawn: DrawnBytes, theme: Theme) -> dict[str, Any]:
    timer = theme.timer.seconds
    usual_chances = None if timer <= _LONGEST_TIMER_FOR_USUAL_CHANCES else 10
    return {
        "seed": number(drawn, 0, 255),
        "now": pick(drawn, [0, _LIKE_A_WALL_CLOCK]),
        "pause": pick(drawn, [5, 5, 0, 0.5]),
        "patience": pick(drawn, [15, 15, 0, 2]),
        "chances": pick(drawn, [usual_chances, usual_chances, 0, 1, 3]),
        "courtesy": pick(drawn, [0, 3, 3, timer / 2]),
    }


def _draw_bots(drawn: DrawnBytes, players: int, names: tuple[str, ...]) -> dict[int, str]:
    bots = {}
    for seat in range(players if names else 0):
        name = pick(drawn, names)
        if one_in(drawn, 2):
            bots[seat] = name
    return bots


@st.composite
def waits(draw: st.DrawFn) -> float:
    """Some seconds. They go by the timer, so that bots have only a few turns to play."""
    machine, drawn = draw(MACHINE), draw_bytes(draw, 1)
    timer = machine.state.theme.timer.seconds
    moment = min(timer / 4, 1)
    just_too_soon = max(machine.session.seconds_left - moment / 4, 0)
    short = [moment, 2 * moment, 3 * moment, moment / 2, 0]
    long = [timer / 2, just_too_soon, timer, 1.5 * timer, 4 * timer]
    if not (machine.session.bots or machine.state.theme.rules.turn_limit):
        long += [_A_YEAR] * 3  # in which the game ends or stalls
    return float(pick(drawn, [*short, *long]))


@st.composite
def choices(draw: st.DrawFn) -> ChooseBonus | None:
    """A way to use a bonus, which may be refused, or ``None`` for no choice."""
    drawn = draw_bytes(draw, 2)
    pushed = number(drawn, 0, draw(MACHINE).state.players - 1)
    return pick(drawn, [None, ChooseBonus(), ChooseBonus(pushed)])


@st.composite
def legal_moves(draw: st.DrawFn) -> SentAction | None:
    """An action that a person may send, or the host if it takes part; ``None`` if there is none."""
    machine, drawn = draw(MACHINE), draw_bytes(draw, 20)
    state = machine.state
    if type(machine).host_actions and one_in(drawn, 3) and not state.winners:
        sender, action = draw_legal(drawn, state)
        if sender is HOST:
            return sender, action
    seats = state.pending_bonuses or range(state.players)
    if people := [seat for seat in seats if seat not in machine.session.bots]:
        return draw_action_of(drawn, state, pick(drawn, people))
    return None


@st.composite
def illegal_moves(draw: st.DrawFn) -> SentAction | None:
    """An action that breaks a rule, or a legal one from the seat of a bot."""
    machine, drawn = draw(MACHINE), draw_bytes(draw, 20)
    if one_in(drawn, 5) and (bots := list(machine.session.bots)):
        return draw_action_of(drawn, machine.state, pick(drawn, bots))
    sender, action, _ = draw_illegal(drawn, machine.state)
    if sender is HOST and not type(machine).host_actions:
        return None
    return sender, action


@st.composite
def seat_changes(draw: st.DrawFn) -> tuple[int, str | None] | None:
    """A seat, and the bot that takes it over, or ``None`` if a bot has it now."""
    machine, drawn = draw(MACHINE), draw_bytes(draw, 2)
    names, seat = type(machine).bots, number(drawn, 0, machine.state.players - 1)
    if not names:
        return None
    return seat, None if seat in machine.session.bots else pick(drawn, names)
