"""Teaches ``st.from_type`` our types, so that it draws only what could be saved and sent."""

from functools import partial
from typing import Any

from hypothesis import strategies as st

from bedlam_rules.core import Piece, Score, State, finish, place
from bedlam_rules.hosting import (
    Accept,
    BonusChosen,
    BonusUsed,
    Call,
    Called,
    ChooseBonus,
    Crowned,
    Jumped,
    Moved,
    NextTurn,
    Record,
    Revealed,
    Swap,
    Swapped,
    TimeUp,
    TurnStarted,
    View,
    Withdraw,
    Withdrawn,
    Won,
)
from bedlam_rules.testing.strategies import games, states, themes, views
from bedlam_rules.theme import Theme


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
            lambda it, a, b: Swap(it[0], a[: len(b)], it[1], b[: len(a)]), two_seats, cards, cards
        ),
        **{kind: st.just(kind()) for kind in (Withdraw, TimeUp, NextTurn)},
        **{kind: st.builds(kind, seat) for kind in (Withdrawn, BonusChosen, Crowned, Jumped)},
        Called: st.builds(Called, seat, count),
        Swapped: st.builds(lambda it, size: Swapped(it[0], it[1], size), two_seats, count),
        Revealed: scored.map(lambda state: Revealed(state.hands, state.scores)),
        BonusUsed: st.builds(
            lambda it, pushes: BonusUsed(it[0], it[1] if pushes else None), two_seats, st.booleans()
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
