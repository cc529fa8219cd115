"""Checked by mypy against the installed package, with no expression allowed to be Any."""

from collections.abc import Iterator
from fractions import Fraction
from typing import assert_never, assert_type

from bedlam_rules import (
    RuleError,
    State,
    Theme,
    check_win,
    deal,
    design,
    hosting,
    load_theme,
    playing,
    score_hand,
    swap,
)
from bedlam_rules.hosting import Action, Event, View


def core() -> None:
    theme = assert_type(load_theme("bedlam").replace(rules={"bonus": 3}), Theme)
    assert_type(Theme.from_data(theme.to_data()), Theme)
    state = assert_type(swap(deal(theme, 4, seed=1), 0, "Clown", 1, ["Candle"]), State)
    assert_type(state.hands, tuple[tuple[str, ...], ...])
    assert_type(check_win(state), tuple[int, ...])
    assert_type(score_hand(theme, state.hands[0], state.pieces[0].picture).move, int)
    assert_type(design.odds(theme, 4).no_set, Fraction)
    assert_type(
        design.simulate(theme, 4, bots=[playing.IdleBot, "random"]).to_data(), dict[str, object]
    )


def saves(state: State, error: RuleError) -> None:
    action = assert_type(hosting.loads("{}", Action), Action)
    seen = assert_type(hosting.from_data(hosting.to_data(hosting.view(state, 0)), View), View)
    assert_type(hosting.loads("{}", View | Event), View | Event)
    assert_type(hosting.step(state, hosting.HOST, action), tuple[State, tuple[Event, ...]])
    assert_type(hosting.legal_actions(seen), Iterator[Action])
    assert_type(hosting.Call("Clown").cards, tuple[str, ...])
    assert_type(error.code.value, str)


def narrow_action(action: Action) -> None:
    match action:
        case hosting.Call(cards) | hosting.Accept(_, cards) | hosting.Swap(_, cards):
            assert_type(cards, tuple[str, ...])
        case hosting.ChooseBonus(push):
            assert_type(push, int | None)
        case hosting.Withdraw() | hosting.TimeUp() | hosting.NextTurn():
            pass
        case _:
            assert_never(action)


def narrow_event(event: Event) -> None:
    match event:
        case hosting.Moved(_, before):
            assert_type(before.crowned, bool)
        case hosting.Called() | hosting.Withdrawn() | hosting.Crowned() | hosting.Jumped():
            assert_type(event.seat, int)
        case hosting.BonusChosen() | hosting.BonusUsed() | hosting.Swapped():
            pass
        case hosting.Revealed() | hosting.Won() | hosting.TurnStarted():
            pass
        case _:
            assert_never(event)
