"""Batched games are the library's games."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import attrgetter

import attrs
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from bedlam_rules import arrange, next_turn
from bedlam_rules.design import simulate
from bedlam_rules.design.batch_tally import play_out, styles_of
from bedlam_rules.hosting import HOST, Accept, Call, ChooseBonus, TimeUp, Withdraw, step, view
from bedlam_rules.playing import CollectorBot
from bedlam_rules.playing.batch.games import Games
from bedlam_rules.playing.bots.built_in import BOTS
from bedlam_rules.playing.terms import check_terms
from bedlam_rules.testing import states
from tests.builders import ANY_THEME, BEDLAM, progress, refusal


class Shadowed(Games):
    """Puts all that happens in the first few games through ``step``, and compares."""

    def start(self):
        self.states = {at: self.arranged(at) for at in range(4)}
        self.steps = 0

    def cards(self, counts):
        return [
            card for card, count in zip(self.theme.cards, counts, strict=True) for _ in range(count)
        ]

    def arranged(self, at):
        hands = [self.cards(hand) for hand in self.hands[:, :, at]]
        return arrange(
            self.theme,
            hands,
            level=self.terms.level,
            progress=self.progress[:, at],
            turn=self.turn[at],
        )

    def take(self, at, sender, action):
        self.states[at], _ = step(self.states[at], sender, action)
        self.steps += 1

    def trade(self, seat, caller, cards):
        for at in (at for at in self.states if seat[:, at].any()):
            sender, given = seat[:, at].argmax(), self.cards(cards[:, at])
            if caller[:, at].any():
                self.take(at, sender, Accept(caller[:, at].argmax(), given))
            elif given or self.calls[sender, at]:
                self.take(at, sender, Call(given) if given else Withdraw())
        super().trade(seat, caller, cards)
        for at, state in self.states.items():
            assert list(map(list, state.hands)) == list(map(self.cards, self.hands[:, :, at]))
            assert [it or 0 for it in view(state, None).calls] == list(self.calls[:, at])

    def score_turn(self):
        scores = super().score_turn()
        for at in self.states:
            self.take(at, HOST, TimeUp())
            ours = [
                (it.matches, it.move, it.outcome == "bonus", it.outcome == "penalty")
                for it in self.states[at].scores
            ]
            assert ours == list(zip(*(it[:, at] for it in attrs.astuple(scores)), strict=True))
        return scores

    def use_bonuses(self, winners, pushes):
        super().use_bonuses(winners, pushes)
        for at, state in list(self.states.items()):
            for seat in state.pending_bonuses:
                self.take(
                    at,
                    seat,
                    ChooseBonus(
                        pushes[seat, :, at].argmax() if pushes[seat, :, at].any() else None
                    ),
                )

    def winners(self):
        winners = super().winners()
        for at, state in self.states.items():
            assert progress(state) == list(self.progress[:, at])
            assert state.winners == tuple(np.flatnonzero(winners[:, at]))
        return winners

    def next_turn(self, going_on):
        before = [state for at, state in self.states.items() if going_on[at]]
        if self.turn[0] == 8:
            raise StopIteration
        super().next_turn(going_on)
        self.states = {at: self.arranged(at) for at in range(len(before))}
        if not self.theme.rules.redeal:
            assert list(self.states.values()) == list(map(next_turn, before))


@settings(max_examples=60)
@given(
    states(theme=ANY_THEME, phase="swapping"),
    st.lists(st.sampled_from(list(BOTS)), min_size=1, max_size=3),
)
def test_batched_turns_replay_through_step(state, bots):
    terms = check_terms(state.theme, state.players, state.level, bots, 2)
    games = Shadowed(terms, 4, np.random.default_rng(1))
    games.progress[:] = [[piece.progress] for piece in state.pieces]
    games.start()
    with suppress(StopIteration):
        play_out(games, styles_of(terms))
    assert games.steps >= 4


HOUSE = BEDLAM.replace(
    deck={"hand": 7, "extras": [{"name": "Bull", "wild": True}, {"name": "Bear", "move": -2}]},
    board={"length": 6, "jumps": {2: 4}},
    rules={"alike": True, "overshoot": "bounces", "bonus_needs": 2, "set_size": 2, "turn_limit": 8},
)
SHORT = BEDLAM.replace(board={"length": 6}, rules={"bonus_needs": 3, "turn_limit": 8})


@pytest.mark.parametrize("theme", [SHORT, HOUSE], ids=["plain", "house rules"])
@pytest.mark.parametrize("bot", BOTS)
def test_batched_and_game_by_game_reports_agree(theme, bot):
    terms = {"level": "advanced", "bots": [bot, "collector"], "chances": 4}
    slow, quick = (
        simulate(theme, 4, games=200, **terms),
        simulate(theme, 4, games=2000, batched=True, **terms),
    )
    figures = attrgetter("turns", "matches", "ties", "bonuses", "twists", "lead_changes")
    for one, other in zip(
        *((*figures(it), it.wins_by_bot[bot]) for it in (slow, quick)), strict=True
    ):
        slack = (one.high - one.low) / 4  # there are 84 of these, and 1 in 20 would miss by chance
        assert one.low - slack <= other.high
        assert other.low <= one.high + slack


def test_a_batched_report_depends_on_the_seed_alone(monkeypatch):
    monkeypatch.setattr("bedlam_rules.design.batch_tally._CELLS", 3200)
    done, terms = [], {"games": 250, "chances": 2, "batched": True}
    alone = simulate(SHORT, 4, on_progress=done.append, **terms)
    with ThreadPoolExecutor(3) as pool:
        assert (
            simulate(SHORT, 4, executor=pool, **terms)
            == alone
            != simulate(SHORT, 4, seed=1, **terms)
        )
    assert (done, alone.batched) == ([100, 200, 250], True)


def test_a_subclass_of_a_built_in_bot_is_not_batched_in_its_place():
    mine = type("Mine", (CollectorBot,), {})
    assert refusal(simulate, BEDLAM, 4, bots=[mine], batched=True) == (
        "bad_setup",
        'batches play only the built-in bots, not "Mine"; pass batched=False',
    )


@pytest.mark.parametrize("batched", [False, True])
def test_any_bot_meets_any_other_as_often(batched):
    bots = {"a": "collector", "b": "collector", "r1": "random", "c": "collector", "r2": "random"}
    wins = simulate(SHORT, 2, games=1000, bots=bots, chances=3, batched=batched).wins_by_bot
    assert max(wins[it].low for it in "abc") < min(wins[it].high for it in "abc")


@pytest.mark.parametrize("batched", [False, True])
def test_a_tie_that_is_played_on_for_ever_is_a_stall(batched):
    theme = SHORT.replace(rules={"ties": "play_on", "turn_limit": 0, "moves": [1, 1]})
    assert simulate(theme, 2, games=2, chances=0, batched=batched).stalled == 2
