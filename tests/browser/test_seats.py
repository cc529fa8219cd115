"""Seats changing hands, as people see it."""

from playwright.sync_api import expect

from bedlam_rules.server.limits import SECONDS_UNTIL_VACANT
from tests.builders import BEDLAM

say = BEDLAM.phrase


def with_bob_away(stage, phone):
    ann, bob = stage.game("Ann", "Bob", players=4)
    phone.take_over(ann).sees("swapping")
    bob.drop()
    stage.wait(10)
    return ann, bob


def test_typing_an_absent_players_name_gives_a_seat_of_ones_own_at_the_next_turn(
    stage, phone, new_phone
):
    ann, _ = with_bob_away(stage, phone)
    stranger = new_phone().open(stage.address, ann.room)
    expect(stranger["#claims button"]).to_have_text("I am Bob")
    stranger.join("bob")
    expect(stranger["#awaiting-seat"]).to_have_text(say("wait_for_turn"))
    assert stranger.hand == []
    stranger.page.reload()
    expect(stranger["#awaiting-seat"]).to_be_visible()
    stage.wait_for_turn(ann, 2)
    expect(stranger[".seat.own .name"]).to_have_text("bob (2)")
    expect(stranger[".place"]).to_have_count(8)
    expect(phone["#notice"]).to_have_text("bob (2) takes over from Bot 2.")


def test_a_claim_waits_for_a_yes_and_its_owner_is_told(stage, phone, new_phone):
    ann, bob = with_bob_away(stage, phone)
    claimant = new_phone().open(stage.address, ann.room)
    claimant["#claims button"].click()
    expect(claimant["#awaiting-seat"]).to_have_text(say("wait_for_yes", who="Ann"))
    expect(phone["#claim-text"]).to_have_text(say("ask_claim", who="Bob"))
    phone.page.wait_for_timeout(800)  # to read it
    phone["#agree-claim"].click()
    expect(claimant["#awaiting-seat"]).to_have_text(say("wait_for_turn"))
    assert claimant.hand == []
    stage.wait_for_turn(ann, 2)
    expect(claimant[".seat.own .name"]).to_have_text("Bob")

    owner = new_phone().take_over(bob)
    expect(owner["#notice"]).to_contain_text(say("seat_was_claimed"))
    expect(claimant["#door-note"]).to_contain_text(say("seat_lost"))


def test_a_claimant_who_gets_a_no_is_told_so(stage, phone, new_phone):
    ann, _ = with_bob_away(stage, phone)
    claimant = new_phone().open(stage.address, ann.room)
    claimant["#claims button"].click()
    expect(phone["#claim-text"]).to_be_visible()
    phone.page.wait_for_timeout(800)
    phone["#refuse-claim"].click()
    expect(claimant["#door-note"]).to_have_text(say("claim_refused"))


def test_leaving_asks_first_and_joining_again_gives_the_old_seat(stage, phone):
    ann, bob = stage.game("Ann", "Bob", players=4)
    phone.take_over(bob).sees("swapping")
    for answer in ("#stay", "#leave-now"):
        assert stage.door(ann.room)["people"] == ["Ann", "Bob"]
        for button in ("#open-menu", "#leave", answer):
            phone[button].click()
    phone.sees("door").join("Bob")
    expect(phone["#awaiting-seat"]).to_be_visible()
    assert stage.wait_for_turn(ann, 2)["names"] == ["Ann", "Bob", "Bot 2", "Bot 3"]
    expect(phone[".seat.own .name"]).to_have_text("Bob")


def test_someone_who_has_gone_can_be_removed_from_the_lobby(stage, phone):
    ann, bob = stage.party("Ann", "Bob")
    phone.take_over(ann).sees("lobby")
    bob.drop()
    phone["#removable button"].click()
    expect(phone["#people bdi"]).to_have_text(["Ann", "Bot 1"])


def test_an_owner_whose_seat_was_given_away_is_told_what_happened(stage, phone):
    ann, bob = stage.party("Ann", "Bob")
    phone.take_over(bob).sees("lobby").page.goto("about:blank")
    while not ann.look()["away"]:
        phone.page.wait_for_timeout(50)
    stage.wait(SECONDS_UNTIL_VACANT)
    stage.connect(name="Cat", room=ann.room)
    phone.open(stage.address, ann.room)
    expect(phone["#door-note"]).to_have_text(f"{say('seat_lost')} {say('room_full')}")
    phone.open(stage.address).sees("door")
    expect(phone["#return"]).to_have_count(0)
