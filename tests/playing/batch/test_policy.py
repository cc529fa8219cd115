"""The policy on arrays parts with the same cards as the policy on views, trait by trait.

Both are put in one position many times over. They draw different random numbers, so what is
compared is how often each takes each action.
"""

from collections import Counter
from math import sqrt
from random import Random

import attrs
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from bedlam_rules import arrange, score_turn
from bedlam_rules.core import whole_deck
from bedlam_rules.hosting import Accept, Call, ChooseBonus, step, view
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.playing.batch import Games, lanes_by_progress
from bedlam_rules.playing.batch.policy import BatchBots
from bedlam_rules.playing.bot_game import check_setup
from bedlam_rules.playing.bots import BOTS, ClockWatchingBot, Style, style_of
from bedlam_rules.testing import states
from tests.builders import A_BONUS, ANY_THEME, letters, position, progress
from tests.playing.batch.shadow import action_for, chosen, names

TRIES = 400


class Watched(Games):
    """Keeps the trade that the bots choose, and does not make it."""

    def trade(self, seat, caller, cards):
        self.trades = zip(seat.T, caller.T, cards.T, strict=True)


def on_views(state, style, left, tries):
    """Count seat 0's actions, as a bot of this style takes them one game at a time."""
    kind, seen = type("Bot", (ClockWatchingBot,), {"_style": style}), view(state, 0)
    rng, actions = Random(1), Counter()
    for _ in range(tries):
        bot = kind()
        bot.on_chance(left)
        actions[bot.act(seen, [], rng)] += 1
    return actions


def on_arrays(state, styles, left, tries):
    """Count them in a batch. Seat 0 has the last of the styles, and the other seats the first."""
    theme = state.theme
    games = Watched(
        check_setup(theme, state.players, state.level, ["idle"], 1), tries, np.random.default_rng(1)
    )
    games.seating[0], games.turn[:] = len(styles) - 1, state.turn
    games.lanes = lanes_of(state)
    for seat, hand in enumerate(state.hands):
        games.hands[seat] = [[hand.count(card)] for card in theme.cards]
        games.calls[seat] = view(state, None).calls[seat] or 0
        games.progress[seat] = progress(state)[seat]
    bots, first = BatchBots(games, styles), np.zeros_like(games.calls)
    first[0] = 1
    if state.pending_bonuses:
        return Counter(ChooseBonus(chosen(it)) for it in bots.pushes(first == 1)[0].T)
    bots.take_chance(first, left)
    return Counter(
        action_for(state, 0, chosen(caller), names(theme, cards)) if seat.any() else None
        for seat, caller, cards in games.trades
    )


def lanes_of(state):
    every_lane = lanes_by_progress(state.theme, len(state.theme.board.lanes))
    return every_lane[[piece.lane for piece in state.pieces]]


def features(actions):
    """Count simple facts about actions: there are too many distinct ones to compare each."""
    found = Counter()
    for action, times in actions.items():
        cards = getattr(action, "cards", ())
        facts = [
            f"accepts seat {action.caller}"
            if isinstance(action, Accept)
            else type(action).__name__,
            f"gives {len(cards)} cards",
            *(f"gives some {card}" for card in set(cards)),
            *(f"gives {count} of {card}" for card, count in Counter(cards).items()),
        ]
        if isinstance(action, ChooseBonus):
            facts.append(f"pushes {action.push}")
        found.update(dict.fromkeys(facts, times))
    return found


def differences(one, other):
    """The facts whose counts differ by over 4.5 standard errors, as 1 in 150,000 do by chance."""
    tries, one, other, found = one.total(), features(one), features(other), {}
    for fact in one | other:
        share = (one[fact] + other[fact]) / (2 * tries)
        if abs(one[fact] - other[fact]) > 4.5 * sqrt(2 * tries * share * (1 - share)):
            found[fact] = (one[fact], other[fact])
    return found


def check_agreement(state, styles, left=1, tries=TRIES):
    found = differences(
        on_views(state, styles[-1], left, tries), on_arrays(state, styles, left, tries)
    )
    assert not found, (
        f"With {styles[-1]}, the two policies differ.\n"
        f"Of {tries} tries, (on views, on arrays): {found}.\n"
        "Make playing/batch/policy.py do what playing/bots.py does."
    )


def called(state, *sizes):
    """Have seats 1, 2 and so on call so many cards."""
    for seat, size in enumerate(sizes, 1):
        state, _ = step(state, seat, Call(state.hands[seat][:size]))
    return state


def under(state, **tables):
    return arrange(letters(**tables), state.hands, level=state.level, progress=progress(state))


def with_bonus(*at, **tables):
    return score_turn(under(position(A_BONUS, "BCDEFFGH", "BCDDEEFH", at=at), **tables))


MIXED = position("AABCDEFG")
# For each trait, values other than the usual one, each with a position in which it shows.
CASES = {
    "pace": [(50, MIXED), (0, called(MIXED, 2))],
    "slips": [(40, MIXED), (100, position("AABCCCDE"))],
    "largest_call": [(1, MIXED), (16, MIXED)],
    "bold": [(True, MIXED), (True, called(MIXED, 1, 4, 7, 4))],
    "minds_sets": [
        (True, position("AABCCCDE")),
        (True, position("AAAABBCC")),
        (True, position("AAAACCCC")),
        (True, position("AABCCCDD", alike=True)),
    ],
    "withholds": [
        (1, position("ABCDEFGH", at=[9, 5, 5, 0, 1, 1])),
        (2, position("ABCDEFGH", at=[4, 5, 3, 0, 2, 1])),
        (2, position("ABCDEFGH", players=3, at=[1, 5, 0], turn=2)),
        (2, position("ABCDEFGH", players=3, at=[1, 5, 0], turn=1)),
    ],
    "clock": [(1, MIXED), (2, called(MIXED, 2))],
    "bonus": [
        ("leader", with_bonus(0, 8, 8)),
        ("any", with_bonus(0, 5, 21, rules={"push_finishers": False})),
    ],
}


@pytest.mark.parametrize("trait", attrs.fields_dict(Style))
def test_each_trait_does_the_same_in_both_policies(trait):
    assert trait in CASES, f"Add a position in which {trait} shows to CASES, in {__file__}."
    for value, state in CASES[trait]:
        usual, style = Style(), Style(**{trait: value})
        with_it, without = (on_views(state, it, 1, TRIES) for it in (style, usual))
        assert differences(with_it, without), f"{trait} = {value} does not show in its position"
        # A batch takes one path for a trait that all its styles share, and another if they differ.
        for styles in ([style], [usual, style], [style, usual]):
            check_agreement(state, styles)


EXTRAS = [{"name": "W", "wild": True}, {"name": "X", "move": -2}, {"name": "Y", "move": 1}]


def with_extras(hand, at=0, **rules):
    theme = letters(deck={"extras": EXTRAS}, rules=rules)
    rest = list((Counter(whole_deck(theme, 6)) - Counter(hand)).elements())
    hands = [list(hand), *(rest[seat::5] for seat in range(5))]
    return arrange(theme, hands, level="advanced", progress=[at, 0, 0, 0, 0, 0])


SITUATIONS = {
    "extras": with_extras("ABCDDWXY"),
    "extras, alike": with_extras("ABCDDWXY", alike=True),
    "extras, aiming": with_extras("AACDDWXY", 20, overshoot="stays"),
    "a swap limit": called(position("AABCDEFG", swap_limit=2), 1),
    "just right": position("AABCDEFG", at=[20], overshoot="stays"),
    "too many matches": position("AAAAABCC", at=[18], overshoot="bounces"),
    "a set at the last chance": position("AADDDEFG", at=[0, 3, 3]),
    "nothing to give": step(position("AAAAAAAA", players=8), 0, Call("A"))[0],
    "a bonus that wins": with_bonus(16, 0, 21),
    "a bonus in the lead": with_bonus(9, 5, 8),
    "a bonus with a leader who is safe": with_bonus(0, 0, 10),
    "a bonus before a snake": with_bonus(0, 2, 1, board={"jumps": {6: 1}}),
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_built_in_bots_agree_where_the_rules_change_their_play(situation):
    for name in ("collector", "tactician", "expert"):
        for left in (1, 2) if name == "expert" else (1,):
            check_agreement(SITUATIONS[situation], [style_of(BOTS[name])], left, tries=150)


@settings(max_examples=20)
@given(states(theme=ANY_THEME, phase="swapping"), st.sampled_from(BOT_NAMES), st.integers(1, 2))
def test_the_built_in_bots_agree_on_random_house_rules(state, name, left):
    check_agreement(state, [Style(), style_of(BOTS[name])], left, tries=150)
