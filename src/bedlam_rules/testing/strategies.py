"""The strategies for themes, hands, states, views, events and games.

``theme``, ``players``, ``level``, ``phase`` and ``situation`` each take a value or a strategy. What
is left open is built to fit the rest. Values that cannot go together raise ``InvalidArgument``.
"""

from collections import Counter
from functools import partial
from typing import Any, get_args

from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules.base import ErrorCode, check_type
from bedlam_rules.core import Level, Phase, Piece, Score, State, copies, finish, place
from bedlam_rules.hosting import (
    Accept,
    Action,
    BonusChosen,
    BonusUsed,
    Call,
    Called,
    ChooseBonus,
    Crowned,
    Event,
    Jumped,
    Moved,
    NextTurn,
    Record,
    Revealed,
    Sender,
    Swap,
    Swapped,
    TimeUp,
    TurnStarted,
    View,
    Withdraw,
    Withdrawn,
    Won,
    view,
)
from bedlam_rules.hosting.actions import SentAction
from bedlam_rules.testing.draws.actions import draw_call, draw_illegal, draw_legal
from bedlam_rules.testing.draws.basics import number, pick
from bedlam_rules.testing.draws.games import draw_game, draw_turn
from bedlam_rules.testing.draws.scenarios import (
    Narrowing,
    Scenario,
    checking_arguments,
    give_up,
    scenarios,
)
from bedlam_rules.testing.printing import note_board
from bedlam_rules.testing.scripted_game import Game
from bedlam_rules.theme import Theme

_Scenarios = st.SearchStrategy[Scenario]
_STATE_HINT = "use states().flatmap(...)"  # passing the strategy itself is an easy slip
_actions, _illegal_actions = st.composite(draw_legal), st.composite(draw_illegal)


def themes(
    *, players: Narrowing[int] = None, house_rules: bool = False
) -> st.SearchStrategy[Theme]:
    """Draw a theme that allows ``players``: any size and board, and often awkward names.

    Only with ``house_rules`` does it have keys of later formats, in any mix: the house rules, and
    also phrases, colours and credits.
    """
    return _themes(scenarios(players=players, level=Level.MAIN, house_rules=house_rules))


def hands(
    theme: Theme | st.SearchStrategy[Theme], *, players: Narrowing[int] = None
) -> st.SearchStrategy[tuple[str, ...]]:
    """Draw one full hand, in the theme's order.

    With ``players``, it comes from their deck. Without, it may hold any number of a card.
    """
    return _hands(scenarios(theme, players, Level.MAIN), from_deck=players is not None)


def states(
    *,
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
    situation: Narrowing[str] = None,
) -> st.SearchStrategy[State]:
    """Draw a state, aimed at what is rare: bonuses, the twist, crowns, ties, denied wins.

    ``situation`` is "bonus", "twist", "crowning", "jump" or "tie". The turn just scored has it, or
    while swapping, the turn would have it if time were up.
    """
    return _states(scenarios(theme, players, level, phase, situation))


def views(
    *,
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
    situation: Narrowing[str] = None,
) -> st.SearchStrategy[View]:
    """Draw a seat's or a spectator's view of a state from ``states``."""
    return _views(scenarios(theme, players, level, phase, situation))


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
    situation: Narrowing[str] = None,
) -> st.SearchStrategy[Record]:
    """Draw a legal record, which starts while swapping with no open call and ends in ``phase``.

    Its first turn has the ``situation``.
    """
    return _games(scenarios(theme, players, level, phase, situation))


@st.composite
def _themes(draw: st.DrawFn, scenario: _Scenarios) -> Theme:
    return draw(scenario).theme


@st.composite
def _hands(draw: st.DrawFn, scenario: _Scenarios, *, from_deck: bool) -> tuple[str, ...]:
    drawn, cards = draw(scenario), list[str]()
    theme, size = drawn.theme, drawn.theme.deck.hand
    deck = Counter(copies(theme, drawn.players) if from_deck else dict.fromkeys(theme.cards, size))
    while room := size - len(cards):  # in runs, so that sets and many matches are common
        card = pick(draw, list(deck))
        run = [card] * number(draw, 1, min(room, deck[card]))
        cards += run
        deck -= Counter(run)
    return tuple(sorted(cards, key=theme.cards.index))


@st.composite
def _states(draw: st.DrawFn, scenario: _Scenarios) -> State:
    note_board(state := draw_turn(draw, draw(scenario)).state)
    return state


@st.composite
def _views(draw: st.DrawFn, scenario: _Scenarios) -> View:
    state = draw_turn(draw, draw(scenario)).state
    note_board(seen := view(state, pick(draw, [*range(state.players), None])))
    return seen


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
        if drawn.phase is None:
            game.finish_turn()
            if wanted in {TurnStarted, Crowned, Won}:
                game.play_out()
        elif not game.history:
            game.play(*draw_call(draw, game.state))
    fitting = (played for played in game.history if drawn.phase in {None, played.state.phase})
    found = [event for played in fitting for event in played.events]
    if not found:
        give_up("the game has no event in that phase")
    return pick(draw, [event for event in found if type(event) is wanted] or found)


@st.composite
def _games(draw: st.DrawFn, scenario: _Scenarios) -> Record:
    game = draw_game(draw, draw(scenario))
    note_board(game.state)
    return game.record


def actions(state: State) -> st.SearchStrategy[SentAction]:
    """Draw a ``(sender, action)`` pair that ``step`` accepts, from any seat or the host."""
    with checking_arguments():
        check_type(state, State, _STATE_HINT)
    if state.phase is Phase.OVER:
        raise InvalidArgument("the game is over, so no action is legal; narrow the state's phase")
    return _actions(state)


def illegal_actions(state: State) -> st.SearchStrategy[tuple[Sender, Action, ErrorCode]]:
    """Draw a ``(sender, action, code)`` triple that ``step`` refuses with that code."""
    with checking_arguments():
        check_type(state, State, _STATE_HINT)
    return _illegal_actions(state)


def register_types() -> None:
    """Register a strategy for each value, action and event."""
    plain = Theme.from_data({"name": "Plain", "pictures": list("ABCDEFGH")})
    seat, count = st.integers(0, 7), st.integers(1, plain.deck.hand)
    cards = st.lists(st.sampled_from(plain.pictures), min_size=1, max_size=4)
    two_seats = st.lists(seat, min_size=2, max_size=2, unique=True)
    piece = partial(place, plain)
    scored = states(theme=plain, phase="moved")
    by_type: dict[type, st.SearchStrategy[Any]] = {
        Theme: themes(),
        State: states(),
        View: views(),
        Record: games(),
        Piece: st.builds(piece, seat, st.integers(0, finish(plain))),
        Score: scored.map(lambda state: state.scores[0]),
        Call: st.builds(Call, cards),
        Accept: st.builds(Accept, seat, cards),
        ChooseBonus: st.builds(ChooseBonus, st.none() | seat),
        Swap: st.builds(
            lambda seats, a, b: Swap(seats[0], a[: len(b)], seats[1], b[: len(a)]),
            two_seats,
            cards,
            cards,
        ),
        **{kind: st.just(kind()) for kind in (Withdraw, TimeUp, NextTurn)},
        **{kind: st.builds(kind, seat) for kind in (Withdrawn, BonusChosen, Crowned, Jumped)},
        Called: st.builds(Called, seat, count),
        Swapped: st.builds(lambda seats, size: Swapped(seats[0], seats[1], size), two_seats, count),
        Revealed: scored.map(lambda state: Revealed(state.hands, state.scores)),
        BonusUsed: st.builds(
            lambda seats, pushes: BonusUsed(seats[0], seats[1] if pushes else None),
            two_seats,
            st.booleans(),
        ),
        Moved: st.builds(
            lambda at, ends: Moved(at, piece(at, ends[0]), piece(at, ends[1])),
            seat,
            st.lists(st.integers(0, finish(plain)), min_size=2, max_size=2, unique=True),
        ),
        Won: st.sets(seat, min_size=1).map(lambda seats: Won(tuple(sorted(seats)))),
        TurnStarted: st.builds(TurnStarted, st.integers(2, 10_000)),
    }
    for kind, strategy in by_type.items():
        st.register_type_strategy(kind, strategy)
