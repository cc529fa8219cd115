"""The strategies for themes, hands, states, views, events and games.

``theme``, ``players``, ``level`` and ``phase`` each take a value or a strategy. Whatever is left
open is built to fit the rest. Values that cannot go together raise ``InvalidArgument``.
"""

from typing import get_args

from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules.core import ErrorCode, Level, Phase, State, Theme, quote
from bedlam_rules.hosting import (
    Action,
    Called,
    Crowned,
    Event,
    Record,
    Sender,
    TurnStarted,
    View,
    Withdraw,
    Withdrawn,
    Won,
    view,
)
from bedlam_rules.testing.draws.actions import Move, draw_call, draw_illegal, draw_legal
from bedlam_rules.testing.draws.basics import number, pick
from bedlam_rules.testing.draws.games import draw_game, draw_turn
from bedlam_rules.testing.draws.scenarios import Narrowing, Scenario, scenarios
from bedlam_rules.testing.scripted_game import Game

_Scenarios = st.SearchStrategy[Scenario]


def themes(*, players: Narrowing[int] = None) -> st.SearchStrategy[Theme]:
    """Draw a theme that allows ``players``: any rules, size and board, and often awkward names."""
    return _themes(scenarios(players=players, level=Level.MAIN))


def hands(theme: Theme | st.SearchStrategy[Theme]) -> st.SearchStrategy[tuple[str, ...]]:
    """Draw one full hand, in the theme's order. It may hold any number of a picture."""
    return _hands(scenarios(theme, level=Level.MAIN))


def states(
    *,
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
) -> st.SearchStrategy[State]:
    """Draw a state, aimed at what is rare: bonuses, the twist, crowns, ties, denied wins."""
    return _states(scenarios(theme, players, level, phase))


def views(
    *,
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
) -> st.SearchStrategy[View]:
    """Draw a seat's or a spectator's view of a state from ``states``."""
    return _views(scenarios(theme, players, level, phase))


def events(
    *,
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
) -> st.SearchStrategy[Event]:
    """Draw an event from a game. ``phase`` is the one that its step leaves the game in."""
    return _events(scenarios(theme, players, level, phase))


def games(
    *,
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
) -> st.SearchStrategy[Record]:
    """Draw a legal record, which starts while swapping with no open call and ends in ``phase``."""
    return _games(scenarios(theme, players, level, phase))


@st.composite
def _themes(draw: st.DrawFn, scenario: _Scenarios) -> Theme:
    return draw(scenario).theme


@st.composite
def _hands(draw: st.DrawFn, scenario: _Scenarios) -> tuple[str, ...]:
    pictures = draw(scenario).theme.pictures
    cards: list[str] = []
    while room := len(pictures) - len(cards):  # in runs, so that sets and many matches are common
        cards += [pick(draw, pictures)] * number(draw, 1, room)
    return tuple(sorted(cards, key=pictures.index))


@st.composite
def _states(draw: st.DrawFn, scenario: _Scenarios) -> State:
    return draw_turn(draw, draw(scenario)).state


@st.composite
def _views(draw: st.DrawFn, scenario: _Scenarios) -> View:
    state = draw(_states(scenario))
    return view(state, pick(draw, [*range(state.players), None]))


@st.composite
def _events(draw: st.DrawFn, scenario: _Scenarios) -> Event:
    # The kind comes first, so that swaps and moves do not crowd out the rest.
    drawn, wanted = draw(scenario), pick(draw, get_args(Event))
    if wanted in {Called, Withdrawn} and drawn.phase in {None, Phase.SWAPPING}:
        game = Game(draw_turn(draw, drawn).start)
        game.play(*draw_call(draw, game.state))
        game.play(game.history[-1].sender, Withdraw())
    else:
        game = draw_game(draw, drawn)
        if drawn.phase is None and wanted in {TurnStarted, Crowned, Won}:
            game.play_out()
        elif drawn.phase is None:
            game.finish_turn()
        elif not game.history:
            game.play(*draw_call(draw, game.state))
    fitting = (played for played in game.history if drawn.phase in {None, played.state.phase})
    found = [event for played in fitting for event in played.events]
    return pick(draw, [event for event in found if type(event) is wanted] or found)


@st.composite
def _games(draw: st.DrawFn, scenario: _Scenarios) -> Record:
    return draw_game(draw, draw(scenario)).record


def actions(state: State) -> st.SearchStrategy[Move]:
    """Draw a ``(sender, action)`` pair that ``step`` accepts, from any seat or the host."""
    if _check_state(state).phase is Phase.OVER:
        raise InvalidArgument("the game is over, so no action is legal; narrow the state's phase")
    return draw_legal(state)


def illegal_actions(state: State) -> st.SearchStrategy[tuple[Sender, Action, ErrorCode]]:
    """Draw a ``(sender, action, code)`` triple that ``step`` refuses with that code."""
    return draw_illegal(_check_state(state))


def _check_state(state: object) -> State:
    if not isinstance(state, State):
        raise InvalidArgument(f"expected a State, not {quote(state)}; use states().flatmap(...)")
    return state
