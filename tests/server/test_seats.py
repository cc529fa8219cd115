"""Joining, coming back, leaving and watching."""

import pytest

from bedlam_rules.server import requests, rooms, store
from bedlam_rules.server.limits import (
    LONGEST_NAME,
    PHRASES,
    SECONDS_TO_READ_RESULT,
    SECONDS_UNTIL_FORGETTABLE,
    SECONDS_UNTIL_VACANT,
    RefusedError,
    closing,
)
from tests.builders import BEDLAM
from tests.server.evening import code_of

ONE_TURN = BEDLAM.replace(rules={"turn_limit": 1})
KEY = "a-key-that-the-page-chose"


def test_a_dead_socket_that_times_out_late_does_not_split_its_room(evening):
    [dead] = evening.party("Ann", players=4)
    dead.come_back().drop()
    ann = dead.come_back()
    dead.drop()
    bob = evening.connect(name="Bob", room=ann.room)
    assert bob.page.room is ann.page.room
    ann.send(start=True)
    evening.restart()
    assert bob.come_back().look()["names"][:2] == ["Ann", "Bob"]


def test_making_or_joining_a_room_twice_is_harmless(evening):
    ann, ann_again = (evening.connect(name="Ann", players=4, level="main", key=KEY) for _ in "12")
    assert (ann_again.room, ann.page.closed) == (ann.room, "replaced")
    for _ in range(2):
        bob = evening.connect(name="Bob", room=ann.room, key=KEY.upper())
    assert bob.look()["names"] == ["Ann", "Bob", "Bot 2", "Bot 3"]


def test_a_key_that_could_be_guessed_is_refused(evening):
    assert evening.refusal(name="Ann", players=4, level="main", key="1234") == "malformed"


NO_HANDS = [None] * 4


@pytest.fixture
def bob_is_away(evening):
    ann, bob = evening.game("Ann", "Bob", players=4)
    bob.drop()
    evening.wait(10)
    ann.look()
    return ann, bob


def test_only_the_seat_of_someone_who_is_away_can_be_claimed(evening):
    _, bob = evening.game("Ann", "Bob")
    assert evening.refusal(room=bob.room, claim="Bob") == "seat_in_use"
    bob.drop()
    assert evening.refusal(room=bob.room, claim="Bob") == "seat_in_use"  # it may be a reload
    evening.wait(evening.options.grace)
    assert evening.door(bob.room)["claims"] == [{"name": "Bob", "label": "I am Bob"}]


def test_a_namesake_gets_a_seat_of_their_own_when_a_turn_starts(evening, bob_is_away):
    ann, _ = bob_is_away
    stranger = evening.connect(name="bob", room=ann.room)
    seen = stranger.look()
    assert (seen["seat"], seen["view"]["hands"]) == (None, NO_HANDS)
    assert seen["awaiting_seat"] == BEDLAM.phrase("wait_for_turn")
    seen = evening.wait_for_turn(stranger, 2)
    assert (seen["seat"], seen["names"][1:3], seen["awaiting_seat"]) == (
        2,
        ["Bob", "bob (2)"],
        None,
    )
    assert ann.look()["notices"] == ["bob (2) takes over from Bot 2."]
    assert ann.page.room.saved.bots == {1, 3}


def test_a_namesake_in_the_lobby_does_not_get_the_seat_of_someone_in_another_app(evening):
    [alex] = evening.party("Alex", players=3)
    alex.drop()
    other = evening.connect(name="Alex", room=alex.room)
    assert other.look()["names"] == ["Alex", "Alex (2)", "Bot 2"]
    assert (other.look()["removable"], code_of(other.send(remove="Alex"))) == ([], "late")
    assert alex.come_back().look()["seat"] == 0


def test_a_claim_needs_a_yes_and_a_new_turn_and_the_owner_is_told(evening, bob_is_away):
    ann, bob = bob_is_away
    claimant = evening.connect(room=ann.room, claim="Bob")
    seen = evening.wait_for_turn(claimant, 4)
    assert (seen["view"]["hands"], seen["awaiting_seat"]) == (
        NO_HANDS,
        "Waiting for Ann to agree that the seat is yours.",
    )
    ann.answer(True)
    assert claimant.look()["view"]["hands"] == NO_HANDS
    assert evening.wait_for_turn(claimant, 5)["seat"] == 1
    assert "Bob is now playing from another browser." in ann.look()["news"]
    claimant.play(trade=claimant.hand[:1], number=2**53 - 1)

    seen = bob.come_back().look()
    assert (seen["seat"], seen["number"], claimant.page.closed) == (1, 0, "unknown_token")
    assert seen["notices"] == [BEDLAM.phrase("seat_was_claimed")]


def test_a_claim_ends_with_a_no_or_with_the_owners_return(evening, bob_is_away):
    ann, bob = bob_is_away
    first = evening.connect(room=ann.room, claim="Bob")
    [question] = ann.look()["questions"]
    ann.answer(False)
    assert first.page.closed == evening.refusal(room=ann.room, token=first.token) == "claim_refused"
    second = evening.connect(room=ann.room, claim="Bob")
    assert code_of(ann.send(claim=question["claim"], agree=True)) == "late"
    bob.come_back()
    assert (second.page.closed, ann.look()["questions"]) == ("seat_in_use", [])


def test_someone_who_came_later_cannot_agree_to_a_claim_even_after_a_restart(evening, bob_is_away):
    ann, _ = bob_is_away
    accomplice = evening.connect(name="Eve", room=ann.room)
    evening.wait_for_turn(accomplice, 2)
    evening.restart()
    ann, accomplice = ann.come_back(), accomplice.come_back()
    evening.wait(10)
    evening.connect(room=ann.room, claim="Bob")
    [question] = ann.look()["questions"]
    assert accomplice.look()["questions"] == []
    assert code_of(accomplice.send(claim=question["claim"], agree=True)) == "late"


def test_with_nobody_to_agree_a_claim_waits_a_minute_and_time_runs(evening):
    [ann] = evening.game("Ann", players=4)
    ann.drop()
    evening.wait(10)
    claimant = evening.connect(room=ann.room, claim="Ann")
    seen = evening.wait_for_turn(claimant, 2)  # 50 seconds after she went
    assert seen["awaiting_seat"] == BEDLAM.phrase("wait_for_absence", who="Ann")
    assert evening.wait_for_turn(claimant, 3)["seat"] == 0


def test_a_claim_in_the_lobby_is_granted_by_waiting_alone(evening):
    [ann] = evening.party("Ann", players=2)
    ann.drop()
    claimant = evening.connect(room=ann.room, claim="Ann")
    evening.wait(SECONDS_UNTIL_VACANT - 1)
    assert claimant.look()["seat"] is None
    evening.wait(2)
    assert claimant.look()["seat"] == 0


def test_a_claimant_cannot_use_up_the_numbers_of_the_next(evening, bob_is_away):
    ann, _ = bob_is_away
    for turn in (2, 3):
        claimant = evening.connect(room=ann.room, claim="Bob")
        ann.answer(True)
        evening.wait_for_turn(claimant, turn)
        assert code_of(claimant.play(trade=claimant.hand[:1], number=2**53 - 1)) is None
        claimant.drop()
        evening.wait(10)


def test_a_claimant_who_leaves_gives_up_only_the_claim(evening, bob_is_away):
    ann, bob = bob_is_away
    claimant = evening.connect(room=ann.room, claim="Bob")
    ann.answer(True)
    evening.wait_for_turn(claimant, 2)
    claimant.send(leave=True)
    assert (claimant.page.closed, bob.come_back().look()["seat"]) == ("left", 1)


def test_someone_who_leaves_and_joins_again_gets_their_old_seat(evening):
    ann, bob = evening.game("Ann", "Bob", players=4)
    bob.send(leave=True)
    seen = evening.wait_for_turn(evening.connect(name="Bob", room=ann.room), 2)
    assert (seen["seat"], seen["names"]) == (1, ["Ann", "Bob", "Bot 2", "Bot 3"])


def test_a_newcomer_keeps_their_place_in_the_queue_but_not_a_seat_whose_owner_is_back(evening):
    ann, bob = evening.game("Ann", "Bob")
    bob.drop()
    evening.wait(SECONDS_UNTIL_VACANT)
    cat = evening.connect(name="Cat", room=ann.room)
    assert evening.refusal(name="Dan", room=ann.room) == "full"
    evening.restart()
    cat = cat.come_back()
    bob.come_back()
    evening.wait(40)
    assert cat.page.closed == "full"


def test_someone_who_has_closed_their_page_can_be_removed_from_the_lobby(evening):
    ann, bob = evening.party("Ann", "Bob")
    assert code_of(ann.send(remove="Bob")) == "late"
    bob.drop()
    assert ann.look()["removable"] == [{"name": "Bob", "label": "Remove Bob"}]
    seen = ann.send(remove="Bob")
    assert (seen["names"], seen["notices"]) == (["Ann", "Bot 1"], ["Bob is no longer playing."])
    assert evening.refusal(room=ann.room, token=bob.token) == "removed"


def test_a_start_from_the_result_waits_for_the_others_too(evening_of):
    evening = evening_of(ONE_TURN)
    ann, _ = evening.game("Ann", "Bob")
    evening.play_out(ann)
    assert code_of(ann.send(start=True)) == "early"


def test_a_seat_that_has_been_left_for_a_while_can_be_taken(evening):
    ann, bob, cat = evening.party("Ann", "Bob", "Cat")
    cat.drop()
    evening.wait(1)
    bob.drop()
    assert ann.look()["away"] == [1, 2]
    assert evening.refusal(name="Dan", room=ann.room) == "full"
    evening.wait(SECONDS_UNTIL_VACANT)
    assert evening.connect(name="Dan", room=ann.room).look()["names"] == ["Ann", "Bob", "Dan"]
    assert evening.refusal(room=ann.room, token=cat.token) == "unknown_token"
    assert bob.come_back().look()["away"] == []


def test_time_for_which_the_host_was_stopped_is_not_time_away(evening):
    ann, _ = evening.party("Ann", "Bob")
    evening.wait(10 * SECONDS_UNTIL_VACANT)
    evening.restart()
    assert evening.refusal(name="Cat", room=ann.room) == "full"


def test_leaving_the_lobby_frees_the_seat(evening):
    ann, bob = evening.party("Ann", "Bob")
    ann.send(leave=True)
    assert (bob.look()["names"], bob.look()["seat"]) == (["Bob", "Bot 1"], 0)
    assert evening.refusal(room=ann.room, token=ann.token) == "unknown_token"


def test_a_bot_plays_at_once_for_someone_who_leaves_a_game_and_a_newcomer_can_take_over(evening):
    ann, bob = evening.game("Ann", "Bob")
    bob.send(leave=True)
    evening.wait(evening.options.grace - 0.1)
    assert ann.look()["view"]["calls"][1]
    assert evening.wait_for_turn(evening.connect(name="Cat", room=ann.room), 2)["seat"] == 1


def test_the_settings_can_be_changed_in_the_lobby_and_not_in_a_game(evening):
    ann, bob, _ = evening.party("Ann", "Bob", "Cat", players=4)
    ann.send(settings={"players": 6, "level": "advanced", "bot": "expert"})
    assert bob.look()["lobby"] == {"players": 6, "fewest": 3, "level": "advanced", "bot": "expert"}
    for settings in ({"players": 2}, {"players": 99}, {"level": "hard"}, {"bot": "clever"}):
        assert code_of(bob.send(settings=settings)) == "bad_settings"
    assert code_of(bob.send(settings={"players": "5"})) == "malformed"
    view = bob.send(start=True)["view"]
    assert (view["players"], view["level"]) == (6, "advanced")
    assert code_of(ann.send(settings={"players": 5})) == "late"


def test_the_same_people_go_back_to_the_lobby_each_in_their_own_time(evening_of):
    evening = evening_of(ONE_TURN)
    ann, bob = evening.game("Ann", "Bob", players=3)
    result = evening.play_out(ann)["headline"]
    lobby = ann.send(again=True)["lobby"]
    assert (lobby["result"], lobby["waiting"]) == (result, "Waiting for Bob...")
    ann.send(settings={"players": 2})
    assert code_of(ann.send(start=True)) == "early"
    assert (bob.look()["headline"], len(bob.look()["names"])) == (result, 3)
    evening.wait(SECONDS_TO_READ_RESULT)
    ann.send(start=True)
    assert (bob.look()["game"], bob.look()["names"]) == (2, ["Ann", "Bob"])


def test_a_newcomer_is_not_given_a_bots_win(evening):
    [ann] = evening.game("Ann", players=4)
    before = evening.play_out(ann)
    assert 0 not in before["view"]["winners"]
    for name in ("Bob", "Cat", "Dan"):
        newcomer = evening.connect(name=name, room=ann.room)
        assert newcomer.look()["lobby"]["result"] == ann.look()["headline"] == before["headline"]


def test_a_player_is_told_once_that_a_bot_stood_in_and_only_if_it_did(evening):
    _, bob = evening.game("Ann", "Bob", players=4)
    bob.drop()
    evening.wait(1)
    bob = bob.come_back()
    assert not bob.look()["stood_in"]
    bob.drop()
    evening.wait(20)
    bob = bob.come_back()
    assert [bob.look()["stood_in"], bob.look()["stood_in"]] == [True, False]


def test_the_clock_stops_while_nobody_with_a_seat_is_there(evening):
    [ann] = evening.game("Ann", players=4)
    watcher = evening.connect(room=ann.room, watch=True)
    evening.wait(4)
    ann.drop()
    evening.wait(1000)
    assert not watcher.look()["running"]
    assert ann.come_back().look()["seconds_left"] == pytest.approx(BEDLAM.timer.seconds - 4)


def test_a_full_room_can_be_watched_but_a_watcher_can_change_nothing(evening):
    ann, _ = evening.party("Ann", "Bob")
    assert evening.door(ann.room)["full"] == BEDLAM.phrase("room_full")
    watcher = evening.connect(room=ann.room, watch=True)
    for message in ({"start": True}, {"leave": True}, {"again": True}, {"settings": {}}):
        assert code_of(watcher.send(**message)) == "watching"
    ann.send(start=True)
    assert code_of(watcher.play(trade=ann.hand[:1])) == "watching"
    assert watcher.look()["view"]["hands"] == [None, None]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Kit", "Kit (2)"),
        (" k i t ", "k i t (2)"),
        ("Ｋｉｔ", "Ｋｉｔ (2)"),
        ("Bot 2", "Bot 2 (2)"),
        ("bot 5", "bot 5 (2)"),
        ("山田\u3000太郎", "山田\u3000太郎"),
        ("گل\u200cناز", "گل\u200cناز"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("A\x1b[2J\n\u202eb\ud800", "A[2Jb"),
        ("\u200d ", "Seat 1"),
        ("x" * 1000, "x" * LONGEST_NAME),
    ],
)
def test_names_are_kept_as_written_and_told_apart(evening, typed, shown):
    kit, _ = evening.party("Kit", typed, players=4)
    assert kit.look()["names"] == ["Kit", shown, "Bot 2", "Bot 3"]


def test_each_cause_of_a_refusal_has_its_own_words():
    assert len({closing(BEDLAM, RefusedError(cause))["why"] for cause in PHRASES}) == len(PHRASES)


def test_a_watcher_too_many_is_refused(evening, monkeypatch):
    monkeypatch.setattr(requests, "MOST_WATCHERS", 2)
    [ann] = evening.party("Ann", players=2)
    first, _ = (evening.connect(room=ann.room, watch=True) for _ in "12")
    assert evening.refusal(room=ann.room, watch=True) == "too_many_watchers"
    first.drop()
    assert evening.connect(room=ann.room, watch=True).look()["seat"] is None


def test_an_open_room_too_many_is_refused_but_the_others_can_still_be_joined(evening, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_OPEN_ROOMS", 1)
    [ann] = evening.party("Ann", players=2)
    assert evening.refusal(name="Cat", players=2, level="main") == "too_many_rooms"
    assert evening.connect(name="Bob", room=ann.room).look()["people"] == 2


def test_a_full_database_forgets_only_a_room_that_is_long_unused(evening, monkeypatch):
    monkeypatch.setattr(store, "MOST_SAVED_ROOMS", 2)
    [ann], [bob] = (evening.party(name, players=2) for name in ("Ann", "Bob"))
    bob.drop()
    assert evening.refusal(name="Cat", players=2, level="main") == "too_many_rooms"
    evening.wait(SECONDS_UNTIL_FORGETTABLE + 1)
    evening.party("Cat", players=2)
    assert evening.refusal(room=bob.room, token=bob.token) == "unknown_room"
    assert ann.come_back().look()["seat"] == 0


def test_a_full_database_forgets_rooms_that_never_had_a_game_first(evening, monkeypatch):
    monkeypatch.setattr(store, "MOST_SAVED_ROOMS", 2)
    [ann] = evening.game("Ann", players=2)
    ann.drop()
    evening.wait(SECONDS_UNTIL_FORGETTABLE + 1)
    [bob] = evening.party("Bob", players=2)
    bob.drop()
    assert evening.refusal(name="Cat", players=2, level="main") == "too_many_rooms"
    evening.wait(SECONDS_UNTIL_FORGETTABLE + 1)
    evening.game("Cat", players=2)
    assert evening.refusal(room=bob.room, token=bob.token) == "unknown_room"
    evening.party("Dan", players=2)  # only now does a room with a game go
    assert evening.refusal(room=ann.room, token=ann.token) == "unknown_room"
