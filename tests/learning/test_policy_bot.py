import json
import pickle
from random import Random

import numpy as np
import pytest

from bedlam_rules import RuleError, arrange, deal, score_turn
from bedlam_rules.design import simulate
from bedlam_rules.hosting import HOST, Call, ChooseBonus, NextTurn, TimeUp, sample_state, step, view
from bedlam_rules.learning import as_bot
from bedlam_rules.playing import Session, play
from tests.builders import A_BONUS, B_BONUS, BEDLAM, letters, refusal, scored


def by_what_was_shown(observations):
    """For four players of Bedlam: offer one each of what the next seat was last seen to hold."""
    return np.column_stack([observations[:, 56:64] > 0, np.ones(len(observations), int)])


def observed(state, seat, events=(), left=1):
    found = []
    bot = as_bot(lambda it: found.append(it) or [[0] * (len(state.theme.cards) + 1)])()
    bot.on_chance(left)
    bot.act(view(state, seat), events, Random(0))
    return found[0][0].tolist()


def test_the_layout_of_an_observation_is_the_one_in_the_manual():
    theme = letters(
        pictures=list("ABC"),
        players={"max": 3},
        deck={"hand": 3, "extras": [{"name": "X"}]},
        board={"lanes": [list("ABCABC"), list("BCABCA"), list("CABCAB")]},
    )
    state = arrange(theme, map(list, ["AAB", "BBX", "ACC"]), lanes=[1, 2, 0], progress=[3, 1, 0])
    state, events = step(state, HOST, TimeUp())
    for sender, action in [(HOST, NextTurn()), (1, Call(["B", "X"])), (0, Call("A"))]:
        state, _ = step(state, sender, action)
    assert observed(state, 1, events, left=7) == [
        *(0, 2, 0, 1),  # its hand
        *(0, 1, 0, 1),  # its call
        *(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0),  # the squares of seats 1, 2 and 0
        *(0, 2, 0, 1, 1, 0, 2, 0, 2, 1, 0, 0),  # the hands last shown
        *(1, 1, 4),  # progress
        *(2, 0, 1),  # calls
        *(0, 0, 0),  # bonuses
        *(2, 2, 7),  # its lane, the turn, and the chances left
    ]


def test_no_hidden_card_or_secret_choice_is_observed():
    state, _ = step(deal(BEDLAM, 4, seed=1), 0, Call(deal(BEDLAM, 4, seed=1).hands[0][:2]))
    other = sample_state(view(state, 1), seed=1)
    assert other.hands != state.hands
    assert observed(other, 1) == observed(state, 1)
    choosing = scored(A_BONUS, B_BONUS)
    assert observed(step(choosing, 0, ChooseBonus(1))[0], 1) == observed(choosing, 1)
    assert observed(choosing, 1)[-9:] == [1, 0, 0, 0, 0, 1, 1, 1, 0]


def test_a_bot_with_nothing_to_decide_does_not_ask_its_policy():
    bot, state = as_bot(lambda _: 1 / 0)(), deal(BEDLAM, 4, seed=1)
    for seen in (view(state, None), view(score_turn(state), 0)):
        assert bot.act(seen, [], Random(0)) is None


def test_the_maker_goes_by_the_policys_name_and_pickles():
    maker = as_bot(by_what_was_shown)
    terms = {"games": 2, "level": "advanced", "chances": 2}
    report = simulate(BEDLAM, 4, bots=[maker, "collector"], **terms)
    assert report.bots == ("by_what_was_shown", "collector")
    copy = pickle.loads(pickle.dumps(maker))
    assert simulate(BEDLAM, 4, bots=[copy, "collector"], **terms) == report


def test_the_bot_remembers_the_hands_shown_when_its_session_is_saved():
    bots = {0: as_bot(by_what_was_shown), 1: "collector", 2: "collector", 3: "collector"}
    session = Session(deal(BEDLAM, 4, seed=1), bots=bots, seed=1, now=0)
    while session.deadline < 45:
        session.advance(session.deadline)
    restored = Session.from_data(json.loads(json.dumps(session.to_data())), bots={0: bots[0]})
    steps = session.advance(60)
    assert restored.advance(60) == steps
    assert any(it.sender == 0 and hasattr(it.action, "cards") for it in steps)


def test_a_bad_policy_is_refused_and_named():
    assert refusal(as_bot, np.zeros(3))[1].startswith("policy must be a function")

    def flat(observations):
        return np.zeros(9, int)

    with pytest.raises(RuleError, match=r"shape \(1, 9\).* have the shape \(9,\)") as caught:
        play(BEDLAM, 4, seed=1, bots=[as_bot(flat)])
    assert 'the bot "flat" in seat' in caught.value.__notes__[0]


def spare_all(observations):
    """For four players of Bedlam: offer the next seat two of each card that it does not need."""
    return np.column_stack([2 - 2 * observations[:, 16:24], np.ones(len(observations))]).astype(int)


def test_a_batched_simulation_takes_a_policy_and_agrees_with_games_played_one_by_one():
    theme, bots = BEDLAM.replace(rules={"turn_limit": 3}), [as_bot(spare_all), "collector"]
    batched, single = (
        simulate(theme, 4, bots=bots, chances=3, games=games, batched=games > 1000)
        for games in (4000, 200)
    )
    assert single.wins_by_bot["spare_all"].low < batched.wins_by_bot["spare_all"].value
    assert batched.wins_by_bot["spare_all"].value < single.wins_by_bot["spare_all"].high
    assert single.matches.low < batched.matches.value < single.matches.high


def test_a_policy_that_fails_in_a_batch_is_named():
    with pytest.raises(RuleError, match="the seat must be from 0 to 1") as caught:
        simulate(BEDLAM, 2, bots=as_bot(lambda it: np.full((len(it), 9), 2)), batched=True)
    assert caught.value.__notes__ == [
        "This was raised by as_bot(<lambda>), in a batch of games for 2."
    ]
