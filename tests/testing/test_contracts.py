"""The contracts pass what is right, and can fail."""

import attrs
import pytest
from hypothesis import given, settings

from bedlam_rules import Phase, apply_bonus
from bedlam_rules.core import transitions
from bedlam_rules.core.state import new_state
from bedlam_rules.testing import check_invariants, check_theme, contracts, scripted_game
from tests.builders import A_BONUS, ANY_THEME, B_BONUS, BEDLAM, position, refusal, scored

START, BONUS = position(A_BONUS, B_BONUS), scored(A_BONUS, B_BONUS)
MOVED = apply_bonus(apply_bonus(BONUS, 0), 1)
FIRST, SECOND, *REST = START._hands


def forged(state, hands=None, calls=None, **facts):
    facts = attrs.evolve(state._facts, **facts)
    return new_state(facts, hands or state._hands, calls or state._calls, state._choices)


def with_piece(**changes):
    return forged(START, pieces=(attrs.evolve(START.pieces[0], **changes), *START.pieces[1:]))


@pytest.mark.parametrize(
    ("state", "fault"),
    [
        (forged(START, theme=START.theme.replace(players={"max": 5})), "this many players"),
        (forged(START, hands=(FIRST + 1, SECOND, *REST)), "a hand is not full"),
        (forged(START, hands=(FIRST, FIRST, *REST)), "not the deck"),
        (forged(START, calls=(SECOND, 0, 0, 0, 0, 0)), "a call's cards are gone"),
        (forged(MOVED, calls=(FIRST, 0, 0, 0, 0, 0)), "a call is open after time-up"),
        (with_piece(lane=1), "a lane is shared"),
        (with_piece(progress=-1), "behind the start"),
        (with_piece(square=1), "does not follow from its progress"),
        (with_piece(picture="B"), "the wrong picture"),
        (with_piece(crowned=True), "crown is wrong"),
        (with_piece(progress=22, crowned=True), "the end is misjudged"),
        (forged(START, turn=0), "out of range"),
        (forged(START, phase=Phase.MOVED), "scores do not fit"),
        (forged(BONUS, phase=Phase.MOVED), "bonuses do not fit"),
        (forged(BONUS, pending_bonuses=(0,)), "a bonus is lost"),
        (forged(MOVED, winners=(0,)), "winners do not fit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_forged_state_breaks_the_invariants(state, fault):
    with pytest.raises(AssertionError, match=fault):
        check_invariants(state)


@settings(max_examples=20)
@given(ANY_THEME)
def test_any_valid_theme_keeps_the_contract(theme):
    check_theme(theme)


def test_the_contract_notices_a_fault_in_the_library(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(contracts, "parse_theme", lambda _: BEDLAM.replace(name="Other"))
        with pytest.raises(AssertionError, match="through TOML"):
            check_theme(BEDLAM)
    monkeypatch.setattr(transitions, "find_winners", lambda *_: (0,))
    with pytest.raises(AssertionError, match="the end is misjudged"):
        check_theme(BEDLAM)


MAIN_ONLY = {"advanced_level": False}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"rules": MAIN_ONLY | {"moves": [1, 1], "ties": "play_on"}}, "the pieces stay level"),
        (
            {"deck": {"hand": 6}, "board": {"jumps": {16: 13}}, "rules": MAIN_ONLY},
            "with 2 players at the main level, no game can end: no possible moves",
        ),
    ],
)
def test_a_theme_whose_games_cannot_end_breaks_the_contract(changes, reason):
    with pytest.raises(AssertionError, match=reason):
        check_theme(BEDLAM.replace(**changes))


@pytest.mark.parametrize("changes", [{}, {"author": "Anon"}, {"rules": {"ties": "play_on"}}])
def test_the_contract_wants_a_winner_whatever_the_format(monkeypatch, changes):
    monkeypatch.setattr(scripted_game, "_TURNS_FOR_TIES", -21)  # which leaves it one turn
    with pytest.raises(AssertionError, match="no winner"):
        check_theme(BEDLAM.replace(**changes))


def test_the_contract_takes_a_theme_and_not_its_name():
    assert "load_theme()" in refusal(check_theme, "bedlam")[1]
