"""What a player does in a game, and what each page is told of it."""

import json
import re
import sqlite3
from contextlib import closing
from itertools import pairwise

import attrs
import pytest
from hypothesis import given, settings, strategies as st

from bedlam_rules import Phase, arrange
from bedlam_rules.design import simulate
from bedlam_rules.display import explain
from bedlam_rules.hosting import replay, view
from bedlam_rules.server.limits import SECONDS_UNTIL_STALE
from bedlam_rules.server.look import look
from bedlam_rules.server.updates import clock, table
from tests.builders import A_BONUS, B_BONUS, BEDLAM, EXAMPLE_THEMES, dealt, position
from tests.server.evening import Evening, code_of

WITHDRAW = {"type": "withdraw"}


def test_the_main_button_takes_an_open_call_of_that_size_or_else_makes_one(evening):
    ann, bob = evening.game("Ann", "Bob")
    given_by_ann, given_by_bob = sorted(ann.hand[:2]), sorted(bob.hand[:2])
    assert ann.play(trade=given_by_ann)["view"]["calls"] == [2, None]
    assert bob.play(trade=bob.hand[:3])["view"]["calls"] == [2, 3]
    after = bob.play(trade=given_by_bob)
    assert after["view"]["calls"] == [None, None]
    assert sorted(after["swapped"]["gave"]) == given_by_bob
    assert sorted(after["swapped"]["received"]) == given_by_ann


@pytest.mark.parametrize(("chosen", "taken"), [(None, 1), (0, 0), (2, 1)])
def test_the_chosen_caller_comes_first_and_then_the_oldest_call(evening, chosen, taken):
    ann, bob, _, dan = evening.game("Ann", "Bob", "Cat", "Dan")
    for caller in (bob, ann):
        caller.play(action={"type": "call", "cards": caller.hand[:1]})
    swap = dan.play(trade=dan.hand[:1], caller=chosen)["events"][0]
    assert swap == {"type": "swapped", "a": taken, "b": 3, "count": 1}


def test_a_tap_that_was_long_on_its_way_is_dropped(evening):
    ann, _ = evening.game("Ann", "Bob")
    sent_at = clock(evening.now)
    evening.wait(SECONDS_UNTIL_STALE - 0.1)
    assert code_of(ann.play(trade=ann.hand[:1], sent_at=sent_at)) is None
    evening.wait(0.2)
    assert code_of(ann.play(action=WITHDRAW, sent_at=sent_at)) == "stale"
    assert ann.look()["view"]["calls"] == [1, None]


@pytest.mark.parametrize(
    "move",
    [{"trade": "Clown"}, {"trade": [1]}, {"trade": None}, {"trade": ["Clown"], "caller": "0"}, {}],
)
def test_a_malformed_move_changes_nothing(evening, move):
    ann, _ = evening.game("Ann", "Bob")
    before = ann.look()["view"]
    after = ann.play(**move)
    assert (code_of(after), after["view"]) == ("malformed", before)


def test_the_pause_ends_early_only_once_everyone_is_ready(evening):
    ann, bob = evening.game("Ann", "Bob")
    assert code_of(ann.play(next=True)) == "late"
    evening.wait(BEDLAM.timer.seconds + 0.1)
    assert ann.play(next=True)["waiting"] == "Waiting for Bob..."
    assert bob.play(next=True)["view"]["turn"] == 2


def test_the_swapping_ends_early_only_once_everyone_is_done(evening):
    ann, bob = evening.game("Ann", "Bob")
    assert ann.play(done=True)["is_done"]
    assert "is_done" not in ann.play(done=False)
    ann.play(done=True)
    assert "is_done" not in ann.play(trade=ann.hand[:1])
    assert bob.play(done=True)["view"]["phase"] == "swapping"
    after = ann.play(done=True)
    assert (after["view"]["phase"], after["seconds_left"]) == ("moved", evening.options.pause)
    assert code_of(ann.play(done=True)) == "late"
    evening.wait(evening.options.pause + 0.1)
    assert ann.play(done=True)["view"]["phase"] == "swapping"  # Bob is not done with this turn


@pytest.mark.parametrize("pause", [0, 10])
def test_being_done_early_gives_the_same_turn_as_waiting(evening_of, pause):
    [hasty], [patient] = (evening_of(pause=pause).game("Ann", players=4) for _ in range(2))
    hasty.evening.wait(4)
    hasty.play(done=True)
    patient.evening.wait(BEDLAM.timer.seconds)
    assert hasty.look()["view"] == patient.look()["view"]
    assert any(it.swaps for it in hasty.page.room.saved.notes)


def test_the_outlook_says_where_the_piece_would_land_after_any_jump(evening_of):
    theme = BEDLAM.replace(board={"jumps": {6: 2}})
    ann, _ = evening_of(theme).game_from(dealt(theme, theme.pictures, at=[5]), "Ann", "Bob")
    outlook = ann.look()["outlook"]
    assert outlook["lands"] == {"progress": 2, "square": 2}


@pytest.mark.parametrize(
    ("rules", "progress", "phrase"),
    [
        ({"overshoot": "bounces"}, [20, 0], "rule_bounces"),
        ({"overshoot": "stays"}, [14, 0], "rule_stays"),
        ({"overshoot": "stays"}, [13, 20], None),
        ({}, [20, 0], None),
    ],
)
def test_a_player_near_home_is_reminded_to_land_exactly(evening_of, rules, progress, phrase):
    theme = BEDLAM.replace(rules=rules)
    ann, _ = evening_of(theme).game_from(dealt(theme, theme.pictures, at=progress), "Ann", "Bob")
    assert ann.look()["reminder"] == (phrase and theme.phrase(phrase))


def test_everyone_is_reminded_why_a_tie_plays_on(evening_of):
    theme = BEDLAM.replace(rules={"ties": "play_on"})
    evening = evening_of(theme)
    tied = arrange(theme, [theme.pictures] * 3, progress=[21, 21, 0])
    *_, cat = evening.game_from(tied, "Ann", "Bob", "Cat")
    assert cat.look()["reminder"] is None
    evening.wait(theme.timer.seconds + evening.options.pause + 0.1)
    assert cat.look()["reminder"] == theme.phrase("rule_ties_play_on")


def test_a_new_crown_and_a_win_by_the_turn_limit_are_explained(evening_of):
    theme = BEDLAM.replace(rules={"turn_limit": 1})
    ann, _ = evening_of(theme).game_from(dealt(theme, theme.pictures, at=[10]), "Ann", "Bob")
    ann.evening.wait(theme.timer.seconds)
    assert ann.look()["reasons"][0][-2:] == [
        "Ann's cone reaches the far end and gets its disc.",
        "If nobody has won after turn 1, the leaders win.",
    ]


def test_the_help_leaves_out_what_only_a_real_table_needs():
    told = json.dumps(look(BEDLAM, {})["help"])
    assert BEDLAM.phrase("rule_one_each") in told
    assert BEDLAM.phrase("screen_matches") in told
    assert BEDLAM.phrase("rule_call") not in told
    assert BEDLAM.phrase("rule_bonus_point") not in told


def test_the_help_tells_of_jumps_and_the_timer_as_the_screen_shows_them():
    farmyard = EXAMPLE_THEMES["farmyard"]
    told = json.dumps(look(farmyard, {})["help"], ensure_ascii=False)
    assert farmyard.phrase("screen_jumps") in told
    assert "→" not in told
    assert farmyard.timer.name not in told


def test_a_set_is_warned_of_before_time_is_up_and_each_move_is_explained_after(evening):
    ann, _ = evening.game_from(position("AAGGGBCD", players=4), "Ann", "Bob")
    assert ann.look()["outlook"]["outcome"] == "penalty"
    assert ann.look()["outlook"]["sets"] == ["G"]
    evening.wait(31)
    seen, state = ann.look(), ann.page.room.saved.state
    assert seen["reasons"] == [list(explain(state, at, names=seen["names"])) for at in range(4)]


def test_everyone_is_told_whom_they_wait_for_and_that_the_time_ran_out(evening):
    ann, bob = evening.game_from(position(A_BONUS, B_BONUS), "Ann", "Bob")
    evening.wait(30.1)
    assert {0, 1} <= set(ann.look()["view"]["pending_bonuses"])
    options = bob.look()["options"]
    assert bob.play(action=options[0]["action"])["options"] == []
    evening.wait(5)
    assert bob.look()["waiting"] == "Waiting for Ann..."
    evening.wait(evening.options.patience - 5)
    assert "Ann did not choose in time." in bob.look()["news"]
    assert [any("in time" in it for it in told) for told in bob.look()["reasons"][:2]] == [1, 0]


def test_limits_on_a_swap_are_told_beforehand():
    told = look(BEDLAM.replace(rules={"swap_limit": 2, "alike": True}), {})
    assert (told["largest_swap"], len(told["swap_rules"])) == (2, 2)
    assert "2" in told["swap_rules"][0]
    assert told["cards"][0]["not_with"] == list(BEDLAM.pictures[1:])
    assert look(EXAMPLE_THEMES["corn-exchange"], {})["swap_rules"][-1].endswith("Bull and Bear.")
    assert look(BEDLAM, {})["swap_rules"] == look(BEDLAM, {})["cards"][0]["not_with"] == []


def test_a_record_is_given_only_once_its_game_is_over(evening):
    [ann] = evening.game("Ann", players=4)
    evening.wait(45)
    assert (ann.look()["record"], evening.rooms.record(ann.room, 1, evening.now)) == (None, None)
    assert evening.play_out(ann)["record"] == 1
    ended_as = ann.page.room.saved.state
    ann.send(start=True)
    assert evening.rooms.record(ann.room, 2, evening.now) is None
    *_, (last, _) = replay(evening.rooms.record(ann.room, 1, evening.now))
    assert last == ended_as


def test_while_the_database_is_busy_the_clock_stops_and_nothing_is_lost(evening_of, tmp_path):
    evening = evening_of(path=tmp_path / "games.sqlite")
    [ann] = evening.game("Ann", players=4)
    evening.wait(3)
    before = ann.look()
    with closing(sqlite3.connect(tmp_path / "games.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        evening.wait(4)
        assert evening.refusal(name="Bob", room=ann.room) == "not_saved"
        during = ann.look()
    assert (during["view"], during["running"]) == (before["view"], False)
    evening.wait(1.5)
    assert ann.look()["running"]
    assert ann.look()["seconds_left"] > before["seconds_left"] - 2


def test_two_hosts_on_one_database_never_write_over_each_other(evening_of, tmp_path):
    first, second = (evening_of(path=tmp_path / "games.sqlite", seed=it) for it in (1, 2))
    [ann] = first.party("Ann", players=4)
    second.connect(name="Bob", room=ann.room)
    ann.send(start=True)
    assert ann.page.closed == "not_saved"
    assert ann.come_back().look()["names"][:2] == ["Ann", "Bob"]


@settings(max_examples=8)
@given(seed=st.integers(0, 1000), level=st.sampled_from(["main", "advanced"]))
def test_no_message_holds_a_hidden_card_or_a_seed(seed, level):
    theme = BEDLAM.replace(rules={"redeal": True}, timer={"seconds": 6})
    with closing(Evening(theme, seed=seed, pause=1, patience=1, courtesy=0)) as evening:
        [ann] = evening.game("Ann", players=4, level=level)
        watcher = evening.connect(room=ann.room, watch=True)
        for _ in range(25):
            evening.wait(0.9)
            for guest in (ann, watcher):
                assert_keeps_secrets(guest.look(), guest.page.room.saved.state)
            if ann.page.room.saved.state.phase is Phase.SWAPPING:
                assert_keeps_secrets(ann.play(trade=ann.hand[:2]), ann.page.room.saved.state)


def assert_keeps_secrets(update, state):
    assert not re.search(r'seed|"[0-9a-f]{16,}"|(?<![\d.])\d{16,}', json.dumps(update))
    if state.phase is not Phase.SWAPPING:
        return
    known = {piece.picture for piece in state.pieces}
    if update["seat"] is not None:
        known |= {*state.hands[update["seat"]], *update["swapped"]["gave"]}
    assert [at for at, it in enumerate(update["view"]["hands"]) if it] in ([], [update["seat"]])
    told = [it for it in update["events"] if it["type"] in {"called", "swapped", "withdrawn"}]
    rest = json.dumps(update | {"events": told, "news": []})
    assert {card for card in state.theme.cards if card in rest} <= known


@pytest.mark.parametrize("going", ["leaves", "closes the page"])
@pytest.mark.parametrize(("ask", "waited"), [({"done": True}, 0), ({"next": True}, 30.1)])
def test_the_wait_ends_when_the_last_who_was_awaited_goes(evening, going, ask, waited):
    ann, bob, cat = evening.game("Ann", "Bob", "Cat")
    evening.wait(waited)
    ann.play(**ask)
    before = bob.play(**ask)
    assert (before["waiting"], cat.look()["ready"]) == ("Waiting for Cat...", [0, 1])
    if going == "leaves":
        cat.send(leave=True)
    else:
        cat.drop()
        evening.wait(evening.options.grace - 1)  # she may only be reloading
        assert ann.look()["view"]["phase"] == before["view"]["phase"]
    evening.wait(2 if going == "closes the page" else 0)
    assert ann.look()["view"]["phase"] != before["view"]["phase"]


def test_being_done_takes_ones_offer_back_so_the_move_is_as_it_was_shown(evening):
    [ann] = evening.game("Ann", players=4)
    hand = ann.hand
    outlook = ann.play(trade=hand[:2])["outlook"]
    after = ann.play(done=True)["view"]
    assert (after["hands"][0], after["pieces"][0]["progress"]) == (
        hand,
        outlook["lands"]["progress"],
    )


def test_a_long_timer_is_run_down_a_little_at_a_time(evening_of):
    evening = evening_of(BEDLAM.replace(timer={"seconds": 3600}))
    [ann] = evening.game("Ann", players=4)
    assert 3500 < ann.play(done=True)["seconds_left"] < 3600
    assert ann.page.room.deadline == evening.now
    evening.wait(0)
    assert ann.look()["view"]["phase"] == "moved"


def test_the_first_turn_has_a_countdown_in_which_no_bot_moves(evening_of):
    evening = evening_of(countdown=3)
    [ann] = evening.game("Ann", players=4)
    evening.wait(2.5)
    seen = ann.look()
    assert (seen["starts_in"], seen["seconds_left"]) == (0.5, 30)
    assert seen["view"]["calls"] == [None] * 4
    evening.wait(30.4)
    assert ann.look()["view"]["phase"] == "swapping"
    assert evening.wait_for_turn(ann, 2)["starts_in"] == 0


def test_a_game_in_play_takes_the_waits_of_a_restarted_host(evening):
    ann, _ = evening.game("Ann", "Bob")
    evening.options = attrs.evolve(evening.options, pause=60)
    evening.restart()
    ann = ann.come_back()
    evening.wait(BEDLAM.timer.seconds)
    assert ann.look()["seconds_left"] == 60


def test_a_table_that_stalls_says_so_and_goes_on_at_a_tap(evening):
    def stall():
        evening.wait(10_000)
        seen = ann.look()
        assert (seen["running"], seen["seconds_left"]) == (False, 30)
        assert seen["reminder"] == BEDLAM.phrase("game_stalled")

    hers, his = (lane[0] for lane in BEDLAM.board.lanes[:2])
    no_match = [his if card == hers else card for card in BEDLAM.pictures]
    ann, bob = evening.game_from(dealt(BEDLAM, no_match, players=2), "Ann", "Bob")
    stall()
    assert ann.play(trade=ann.hand[:1])["running"]
    stall()
    assert bob.play(done=True)["running"]


def test_a_push_is_in_the_pushers_reasons_and_one_that_moves_nothing_says_so(evening):
    wanted, other, *rest = dict.fromkeys([BEDLAM.board.lanes[0][0], *BEDLAM.pictures])
    hand = [wanted] * 4 + [other] * 3 + rest[:1]
    ann, *_ = evening.game_from(dealt(BEDLAM, hand, level="advanced"), "Ann", "Bob", "Cat", "Dan")
    evening.wait(BEDLAM.timer.seconds)
    seen = ann.look()
    on_the_start = [piece["progress"] == 0 for piece in seen["view"]["pieces"]]
    assert [bool(option["note"]) for option in seen["options"]] == on_the_start
    assert any(on_the_start)
    after = ann.play(action={"type": "choose_bonus", "push": 3})
    assert "Dan" in after["reasons"][0][-1]


def test_no_bot_is_numbered_0(evening):
    watcher = evening.connect(watch=True, players=3, level="main")
    assert watcher.look()["names"] == ["Bot 1", "Bot 2", "Bot 3"]


@pytest.mark.parametrize("level", ["main", "advanced"])
def test_each_strength_in_the_lobby_beats_the_one_before(level):
    ranked = look(BEDLAM, {})["bots_by_strength"][level]
    for pair in pairwise(ranked):
        rates = simulate(BEDLAM, 4, level=level, bots=pair, games=2000, batched=True).wins_by_bot
        assert rates[pair[1]].low > rates[pair[0]].high


def test_an_update_after_trades_shows_what_a_new_page_would_be_shown(evening):
    ann, bob = evening.game("Ann", "Bob", level="advanced")
    for guest, count in ((ann, 2), (bob, 1), (bob, 2), (ann, 3)):
        guest.play(trade=guest.hand[:count])
        amended, seen = ann.look(), view(ann.page.room.saved.state, 0)
        fresh = json.loads(json.dumps(table(seen, amended["names"], [])))
        assert {key: amended[key] for key in fresh} == fresh


def test_someone_who_has_gone_from_the_result_to_the_lobby_is_ready_and_not_away(evening_of):
    ann, bob = evening_of(BEDLAM.replace(rules={"turn_limit": 1})).game("Ann", "Bob")
    ann.evening.play_out(ann)
    bob.send(again=True)
    assert (ann.look()["ready"], ann.look()["away"]) == ([1], [])
    bob.drop()
    assert (ann.look()["ready"], ann.look()["away"]) == ([], [1])
