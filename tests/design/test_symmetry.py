"""A board that is proved exactly fair is so in real games, and no other is called so."""

from itertools import permutations
from random import Random

import pytest
from hypothesis import given, strategies as st

from bedlam_rules import Theme
from bedlam_rules.core import copies
from bedlam_rules.design import simulate
from bedlam_rules.design.statistics import is_exact, shares_of_wins, worst_seat
from bedlam_rules.design.symmetry import is_exactly_fair
from bedlam_rules.playing import CollectorBot

JOKERS = [{"name": "Joker", "count": 4, "wild": True}]


def shifted(shifts, seed=0, jumps=None, **tables):
    """Six pictures, in lanes that show one pattern shifted round the pictures."""
    pattern = [0, *Random(seed).sample(range(1, 6), 5), 0]
    lanes = [["ABCDEF"[(at + shift) % 6] for at in pattern] for shift in shifts]
    board = {"lanes": lanes, "jumps": jumps or {}}
    return Theme.from_data({"name": "Six", "pictures": list("ABCDEF"), "board": board, **tables})


def standard_errors_off(theme, players, **terms):
    """Read the wins themselves, since the worst seat of a proved board is 0 by definition."""
    report = simulate(theme, players, games=10_000, batched=True, **terms)
    error = ((players - 1) / (report.games - report.stalled)) ** 0.5
    return max(abs(wins * players - 1) for wins in shares_of_wins(report)) / error


@pytest.mark.parametrize(
    ("theme", "terms"),
    [
        (shifted([0, 3]), {}),
        (shifted([0, 2, 4], jumps={1: 4, 9: 7}), {"level": "advanced"}),
        (shifted([0, 1, 2, 3, 4, 5], rules={"ties": "furthest"}), {"chances": 4}),
        (shifted([0, 2, 4], deck={"extras": [JOKERS[0] | {"count": 6}]}), {"bots": ["expert"]}),
        (shifted([0, 3], deck={"extras": [JOKERS[0] | {"count": 6}]}), {"bots": ["novice"]}),
    ],
    ids=["two", "jumps", "six", "wild cards", "beginners"],
)
def test_fresh_games_agree_with_the_proof(theme, terms):
    players = len(theme.board.lanes)
    assert is_exactly_fair(theme, players)
    assert standard_errors_off(theme, players, **terms) < 3


def test_an_uneven_deck_is_fair_only_if_the_renaming_keeps_it():
    theme = shifted([0, 3], deck={"extras": JOKERS})
    assert [copies(theme, 2)[it] for it in "ABCDEF"] == [2, 2, 1, 1, 1, 1]
    assert (is_exactly_fair(theme, 2), standard_errors_off(theme, 2) > 5) == (False, True)
    alike = theme.replace(board={"lanes": [list("ACEBDF"), list("BDFACE")]})
    assert (is_exactly_fair(alike, 2), standard_errors_off(alike, 2) < 3) == (True, True)


def test_lanes_that_are_alike_but_meet_each_other_unevenly_are_not_called_fair():
    theme = shifted([0, 1, 2], seed=1)
    assert (is_exactly_fair(theme, 3), standard_errors_off(theme, 3) > 5) == (False, True)


@given(
    st.lists(st.lists(st.sampled_from("ABCD"), min_size=2, max_size=2), min_size=2, max_size=4),
    st.sampled_from([3, 4]),
)
def test_the_proof_agrees_with_trying_every_renaming(lanes, hand):
    tables = {"board": {"lanes": lanes}, "deck": {"hand": hand}}
    theme = Theme.from_data({"name": "Four", "pictures": list("ABCD"), **tables})
    deck, reached = copies(theme, len(lanes)), []
    for order in permutations("ABCD"):
        renaming = dict(zip("ABCD", order, strict=True))
        renamed = [[renaming[it] for it in lane] for lane in lanes]
        if sorted(renamed) == sorted(lanes) and all(
            deck[a] == deck[b] for a, b in renaming.items()
        ):
            reached.append(renamed[0])
    assert is_exactly_fair(theme, len(lanes)) == all(lane in reached for lane in lanes)


def test_the_proof_is_not_used_for_a_bot_that_may_know_a_picture_by_name():
    class Mine(CollectorBot):
        pass

    ours, theirs = (
        simulate(shifted([0, 3]), 2, games=5, chances=1, bots=[it]) for it in ("novice", Mine)
    )
    assert (is_exact(ours), worst_seat(ours), is_exact(theirs)) == (True, 0, False)
