import re
from random import Random

import attrs
import pytest
from hypothesis import given, settings

from bedlam_rules import check_win, deal
from bedlam_rules.design import simulate
from bedlam_rules.hosting import HOST, Call, ChooseBonus, Withdraw, replay, step, view
from bedlam_rules.playing import ExpertBot, NoviceBot
from bedlam_rules.playing.bot_game import play
from bedlam_rules.playing.bots import BOTS, CollectorBot, IdleBot, RandomBot, TacticianBot
from bedlam_rules.testing import states
from bedlam_rules.testing.scripted_game import swaps_to
from benchmarks.rival import RivalBot
from tests.builders import A_BONUS, ANY_THEME, BEDLAM, letters, position, refusal, scored


def acts(bot, state):
    return {bot().act(view(state, 0), [], Random(seed)) for seed in range(60)}


def offered(bot, state):
    return {card for action in acts(bot, state) for card in action.cards}


@settings(max_examples=100)
@given(states(theme=ANY_THEME))
def test_every_bot_acts_within_the_rules_of_any_theme(state):
    for seat in [None, *range(state.players)]:
        assert IdleBot().act(view(state, seat), [], Random(0)) is None
        for bot in BOTS.values():
            if action := bot().act(view(state, seat), [], Random(0)):
                assert step(state, seat, action)[1]


def test_the_random_bot_parts_with_anything_and_the_collector_keeps_its_matches():
    assert offered(RandomBot, position("AABCDEFG")) == set("ABCDEFG")
    assert offered(CollectorBot, position("AABCDEFG")) == set("BCDEFG")


def test_a_bot_with_nothing_to_trade_takes_back_its_call():
    perfect = position("AAAAAAAA", players=8)
    assert acts(CollectorBot, perfect) == {None}
    assert acts(CollectorBot, step(perfect, 0, Call("A"))[0]) == {Withdraw()}


def test_the_tactician_dumps_a_set_before_the_twist():
    assert all("C" in action.cards for action in acts(TacticianBot, position("AABCCCDE")))


def test_the_tactician_chases_a_set_once_it_has_enough_matches():
    assert offered(TacticianBot, position("AAAABCCD")) == {"B", "D"}


@pytest.mark.parametrize(
    ("at", "push"),
    [([0, 5, 8], 2), ([9, 5, 8], None), ([16, 0, 21], None), ([0, 0, 10], None)],
    ids=["the leader", "when leading", "to win", "when the leader cannot go back"],
)
def test_the_tactician_pushes_the_leader_unless_moving_on_is_better(at, push):
    state = scored(A_BONUS, "BCDEFFGH", "BCDDEEFH", at=at)
    assert acts(TacticianBot, state) == {ChooseBonus(push)}


def test_the_tactician_favours_no_seat_or_picture_in_a_tie():
    level = scored(A_BONUS, "BCDEFFGH", "BCDDEEFH", at=[0, 8, 8])
    assert acts(TacticianBot, level) == {ChooseBonus(1), ChooseBonus(2)}
    assert {Call("B"), Call("C")} <= acts(TacticianBot, position("AABBBCCC"))
    assert offered(TacticianBot, position("AAAABBCC")) == {"B", "C"}


def test_a_game_is_repeated_by_its_seed_and_ends_with_a_winner():
    record = play(BEDLAM, 4, seed=3, level="advanced")
    assert record == play(BEDLAM, 4, seed=3, level="advanced")
    assert record.start == deal(BEDLAM, 4, seed=3, level="advanced")
    assert check_win(list(replay(record))[-1][0])


@pytest.mark.parametrize(
    ("seconds", "chances", "expected"), [(30, None, 10), (1, None, 1), (30, 4, 4)]
)
def test_the_timer_is_a_number_of_chances_for_each_seat(seconds, chances, expected):
    theme = BEDLAM.replace(timer={"seconds": seconds}, rules={"turn_limit": 1})
    record = play(theme, 3, seed=1, bots=["random"], chances=chances)
    senders = [sender for sender, _ in record.steps if sender is not HOST]
    rounds = [senders[first : first + 3] for first in range(0, len(senders), 3)]
    assert [sorted(it) for it in rounds] == [[0, 1, 2]] * expected
    assert expected == 1 or len(set(map(tuple, rounds))) > 1


def test_a_bot_is_given_its_own_view_and_each_event_once():
    heard = {}

    class Listener(CollectorBot):
        def act(self, view, events, rng):
            hidden = view.hands.count(None)
            assert hidden == (3 if view.phase == "swapping" else 0)
            heard.setdefault(view.seat, []).extend(events)
            return super().act(view, events, rng)

    record = play(BEDLAM, 4, seed=1, bots=[Listener])
    happened = [event for _, events in replay(record) for event in events]
    assert len(heard) == 4
    for events in heard.values():
        assert events == happened[: len(events)]
        assert len(events) > len(happened) - 20


def test_a_bot_that_breaks_a_rule_is_named():
    class Cheat:
        def act(self, view, events, rng):
            return Call("Joker")

    code, message = refusal(play, BEDLAM, 2, seed=1, bots=[Cheat])
    assert code == "unknown_picture"
    assert re.match(r'the bot "Cheat" in seat \d of the game with seed 1 broke a rule', message)


@pytest.mark.parametrize("method", ["__init__", "act"])
def test_a_bot_that_raises_is_named_with_a_seed_that_repeats_it(method):
    broken = type("Broken", (IdleBot,), {method: lambda *_: 1 / 0})
    with pytest.raises(ZeroDivisionError) as first:
        simulate(BEDLAM, 2, bots=[broken, "idle"])
    seed = re.search(r'"Broken" in seat \d of the game with seed (\d+)', *first.value.__notes__)[1]
    with pytest.raises(ZeroDivisionError) as again:
        play(BEDLAM, 2, seed=int(seed), bots=[broken, "idle"])
    assert again.value.__notes__ == first.value.__notes__


def holding(hand, at=0, **tables):
    state = deal(letters(**tables), 6, seed=1, progress=[at, 0, 0, 0, 0, 0])
    for action in swaps_to(state, {0: tuple(hand)}):
        state, _ = step(state, HOST, action)
    return state


@pytest.mark.parametrize("bot", [CollectorBot, TacticianBot])
def test_a_bot_keeps_a_wild_card_and_sheds_a_bear(bot):
    extras = [{"name": "W", "wild": True}, {"name": "X", "move": -2}, {"name": "Y", "move": 1}]
    for rules in ({}, {"alike": True}):
        state = holding("ABCDDWXY", deck={"extras": extras}, rules=rules)
        assert offered(bot, state) == set("BCDX")
        assert all("X" in action.cards for action in acts(bot, state))


@pytest.mark.parametrize("bot", [CollectorBot, TacticianBot])
@pytest.mark.parametrize(
    "tables", [{"rules": {"overshoot": "stays"}}, {"rules": {"overshoot": "bounces"}}]
)
def test_a_bot_aims_for_the_count_that_lands_it_home(bot, tables):
    assert "A" not in offered(bot, holding("ABCDEFGH", 20, **tables))
    assert acts(bot, holding("AABCDEFG", 20, **tables)) == {None}
    assert {it.cards.count("A") for it in acts(bot, holding("AAABCDEF", 20, **tables))} == {1}


def test_a_bot_stops_at_the_foot_of_a_ladder():
    assert acts(CollectorBot, holding("AABCDEFG", board={"jumps": {2: 20}})) == {None}


def test_the_expert_withholds_trades_boldly_and_watches_the_clock():
    state = position("ABCDEFGH", at=[0, 5, 5, 0, 1, 1])
    assert acts(ExpertBot, state) == {Call(list("DEFGH"))}
    late = ExpertBot()
    late.on_chance(1)
    assert late.act(view(state, 0), [], Random(0)) is None
    stuck = position("ABCDEFGH", players=3, at=[1, 5, 0], turn=9)
    assert offered(ExpertBot, stuck) == set("CDEFGH")


def test_the_novice_is_slow_and_careless():
    choices = acts(NoviceBot, position("AAAABCDE"))
    assert None in choices
    assert max(len(it.cards) for it in choices if it) == 2
    assert any("A" in it.cards for it in choices if it)


def test_the_expert_beats_the_field_and_a_table_of_experts_finishes():
    def wins(others, games, **options):
        report = simulate(
            BEDLAM, 4, games=games, level="advanced", bots=["expert", *[others] * 3], **options
        )
        return report.wins_by_bot["expert"], report.stalled

    assert wins("tactician", 2000, batched=True)[0].low > 0.85
    assert wins(RivalBot, 150)[0].low > 0.25
    assert wins("expert", 1000, batched=True)[1] < 10


def test_a_frozen_subclass_of_a_built_in_bot_still_plays():
    frozen = attrs.frozen(type("Frozen", (CollectorBot,), {}))
    assert play(BEDLAM, 3, seed=1, bots=[frozen]) == play(BEDLAM, 3, seed=1, bots=["collector"])
