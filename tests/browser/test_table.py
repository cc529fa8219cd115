"""Swapping, time-up and the result, as a player meets them."""

import re

import pytest
from playwright.sync_api import expect

from bedlam_rules.hosting import Record, loads
from tests.browser.phones import LAPTOP, SIDEWAYS, SMALL
from tests.browser.tour import EDITIONS, start_with_a_bonus
from tests.builders import BEDLAM, EXAMPLE_THEMES, HEBREW, dealt

say = BEDLAM.phrase
TIME_UP = BEDLAM.timer.seconds + 0.1
WANTED = BEDLAM.board.lanes[0][0]
OTHERS = [it for it in BEDLAM.pictures if it != WANTED]
FOUR = ("Ann", "Bob", "Cat", "Dan")


def test_a_bots_offer_waits_for_a_person_to_read_it_and_pick(stage, phone):
    [ann] = stage.game("Ann", players=4)
    for _ in range(100):
        stage.wait(0.1)
        if count := max(it or 0 for it in ann.look()["view"]["calls"]):
            break
    phone.take_over(ann).sees("swapping").pick(*range(count))
    stage.wait(0.7 + 0.45 * count)
    expect(phone["#trade"]).to_contain_text(say("button_accept", count=count))
    phone["#trade"].click()
    expect(phone[".place.new"]).to_have_count(count)


def test_offered_cards_stay_marked_through_a_pick_and_a_reload_and_so_do_new_ones(stage, phone):
    ann, bob, *_ = stage.game_from(dealt(BEDLAM, BEDLAM.pictures), *FOUR)
    offered = phone.take_over(ann).sees("swapping").hand[1:3]
    phone.pick(1, 2)
    phone["#trade"].dblclick()
    phone.pick(5)
    expect(phone[".place.offered .name"]).to_have_text(offered)
    phone.page.reload()
    expect(phone[".place.offered .name"]).to_have_text(offered)

    received = bob.play(trade=bob.hand[:2])["swapped"]["gave"]
    expect(phone[".place.new .name"]).to_have_text(received)
    expect(phone[".place.offered"]).to_have_count(0)


def test_a_player_is_told_when_an_offer_has_gone_and_whom_they_swapped_with(stage, phone):
    ann, bob, cat, _ = stage.game(*FOUR)
    bob.play(trade=bob.hand[:2])
    phone.take_over(ann).sees("swapping").pick(0, 1)
    phone.row_of("Dan").locator(".offer").click(force=True)  # who has offered nothing
    expect(phone["#trade .with"]).to_have_text("Bob")
    expect(phone["#notice"]).to_have_count(0)
    cat.play(trade=cat.hand[:2])
    expect(phone["#trade"]).to_contain_text(say("button_call", count=2))
    phone.row_of("Bob").locator(".offer").click(force=True)
    expect(phone["#notice"]).to_have_text(say("offer_gone"))
    phone["#trade"].click()
    expect(phone["#trade"]).to_have_text(say("offer_open"))
    cat.play(trade=cat.hand[:2])
    expect(phone["#partner"]).to_have_text("Cat")
    phone.pick(0)
    phone["#trade"].click()
    expect(phone["#trade"]).to_have_text(say("offer_open"))


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS])
def test_no_card_moves_however_many_sizes_are_on_offer(stage, new_phone, size):
    ann, *others = stage.game(*"ABCDEFGH")
    phone = new_phone(size).take_over(ann).sees("swapping")
    before = [it.bounding_box() for it in phone[".place"].all()]
    for count, guest in enumerate(others, 2):
        guest.play(trade=guest.hand[:count])
    expect(phone["#sizes .back"]).to_have_count(7)
    assert [it.bounding_box() for it in phone[".place"].all()] == before
    assert before[-1]["y"] + before[-1]["height"] <= phone["#trade"].bounding_box()["y"]
    expect(phone["#sizes .back"].last).to_be_in_viewport(ratio=1)


def test_the_whole_move_and_the_next_picture_are_shown_beforehand(stage_of, phone):
    theme = BEDLAM.replace(board={"jumps": {6: 2}})
    ann, *_ = stage_of(theme).game_from(dealt(theme, theme.pictures, at=[5]), *FOUR)
    phone.take_over(ann).sees("swapping")
    expect(phone["#move .loss"]).to_have_text("−3")
    for shown in ("#move .chip", ".square.landing"):
        expect(phone[shown]).to_have_attribute("title", theme.board.lanes[0][2])


def test_a_lone_player_need_not_wait_for_the_timer_or_the_pause(stage, new_phone):
    [ann] = stage.game("Ann", players=4)
    laptop = new_phone(LAPTOP).take_over(ann).sees("swapping")
    laptop.page.keyboard.press("n")
    expect(laptop.sees("time-up")["#next"]).to_contain_text(re.compile(r"\d"))
    expect(laptop[".seat .name"]).to_have_text(["Ann", "Bot 1", "Bot 2", "Bot 3"])
    laptop.page.keyboard.press("n")
    expect(laptop.sees("swapping")["#turn"]).to_have_text(say("turn", turn=2))


def test_a_particular_persons_offer_can_be_taken(stage, phone):
    ann, bob, cat, _ = stage.game(*FOUR)
    for caller in (bob, cat):
        caller.play(action={"type": "call", "cards": caller.hand[:1]})
    phone.take_over(ann).sees("swapping").pick(0)
    phone.page.get_by_role("button", name=re.compile("^Cat offers")).click()
    expect(phone[".place.new"]).to_have_count(1)
    assert bob.look()["view"]["calls"] == [None, 1, None, None]


def test_a_tap_that_was_meant_for_the_last_screen_lands_on_nothing(stage_of, phone):
    stage = stage_of(BEDLAM.replace(rules={"turn_limit": 1}))
    ann, bob = stage.game("Ann", "Bob")
    phone.take_over(ann).sees("swapping")
    phone.page.evaluate(
        """new MutationObserver(() => document.getElementById("again").click())
        .observe(document.body, { attributeFilter: ["data-screen"] })"""
    )
    stage.wait(TIME_UP)
    phone.sees("result")
    bob.send(again=True)
    assert bob.send(start=True)["refused"]["code"] == "early"
    expect(phone["#verdict"]).to_have_text(bob.look()["lobby"]["result"])


def test_after_a_game_there_is_a_record_and_a_way_back_to_the_lobby(stage, phone):
    [ann] = stage.game("Ann", players=4)
    phone.take_over(ann).sees("swapping")
    expect(phone[".record"]).to_have_count(0)
    stage.play_out(stage.connect(room=ann.room, watch=True))
    expect(phone.sees("result")[".swaps"]).to_have_count(4)
    expect(phone["#own-place"]).to_have_text(f"{phone['.own .rank'].inner_text()} Ann")
    assert not re.search(r"2[3-9]/22", " ".join(phone[".position"].all_inner_texts()))
    with phone.page.expect_download() as download:
        phone[".record"].click()
    assert loads(download.value.path().read_text(encoding="utf-8"), Record).steps
    phone["#again"].click()
    expect(phone.sees("lobby")["#people bdi"]).to_have_text(["Ann", "Bot 1", "Bot 2", "Bot 3"])


def test_a_set_is_marked_and_warned_of_and_the_twist_is_explained(stage, phone, new_phone):
    hand = [WANTED, *[OTHERS[0]] * 3, *OTHERS[1:5]]
    ann, bob, *_ = stage.game_from(dealt(BEDLAM, hand, level="advanced", at=[0]), *FOUR)
    phone.take_over(ann).sees("swapping")
    expect(phone[".place.set .name"]).to_have_text([OTHERS[0]] * 3)
    expect(phone["#trade"]).to_have_text(say("guide_set"))
    stage.wait(TIME_UP)
    reasons = bob.look()["reasons"]
    expect(phone.sees("time-up")["#reasons"]).to_have_text(" ".join(reasons[0]))
    expect(phone["#reasons"]).to_contain_text(OTHERS[0])
    expect(phone["#laid-down .in-set"]).to_have_count(3)
    bobs_phone = new_phone().take_over(bob).sees("time-up")
    expect(bobs_phone.row_of("Ann").locator(".why")).to_have_text(" ".join(reasons[0]))


def test_the_rules_are_there_from_the_door_onwards(stage, phone):
    def read_the_rules():
        phone["#open-help"].click()
        expect(phone["#rules"]).to_contain_text(say("rule_aim"))
        expect(phone["#rules"]).to_contain_text(say("guide_ring"))
        phone.page.keyboard.press("Escape")

    phone.open(stage.address).sees("door")
    read_the_rules()
    phone.join("Ann").sees("lobby")["#start"].click()
    phone.sees("swapping")
    read_the_rules()


def test_house_rules_are_shown_beforehand_and_what_cannot_be_offered_is_not(stage_of, phone):
    theme = BEDLAM.replace(rules={"swap_limit": 2, "alike": True}, board={"jumps": {18: 14}})
    stage = stage_of(theme)
    ann, *_ = stage.game_from(dealt(theme, [*[OTHERS[0]] * 3, *OTHERS[1:6]]), *FOUR)
    phone.take_over(ann).sees("swapping")
    expect(phone["#swap-rules"]).to_contain_text(say("rule_swap_limit", count=2))
    expect(phone[".seat.own .jump.home"]).to_have_text("−4")
    can_be_picked = phone[".place:not([aria-disabled=true])"]
    first = phone.hand.index(OTHERS[0])
    for at, count in ((first, 3), (first + 1, 2)):
        phone.pick(at)
        expect(can_be_picked).to_have_count(count)


def test_a_bonus_among_twelve_shows_positions_and_the_others_see_who_they_wait_for(
    stage_of, new_phone
):
    stage = stage_of(EXAMPLE_THEMES["street-party"])
    ann, bob = start_with_a_bonus(stage, 12, ("Ann", "Bob"))
    chooser, waiter = new_phone().take_over(ann), new_phone().take_over(bob)
    stage.wait(stage.theme.timer.seconds + 0.1)
    expect(chooser.sees("choosing")[".seat:has(.choice button) .position"]).to_have_count(12)
    expect(chooser["#verdict"]).to_be_focused()
    own_square = ann.look()["view"]["pieces"][0]["square"]
    expect(chooser[".own .square"].nth(own_square + 2)).to_have_class(re.compile("landing"))
    expect(waiter.sees("time-up")["#awaited"]).to_contain_text("Waiting for Ann")
    stage.wait(stage.options.patience)
    expect(waiter.row_of("Ann")).to_contain_text(say("bonus_timed_out", who="Ann"))


def test_a_swap_by_keyboard_takes_a_key_a_card_and_keeps_the_focus(stage, new_phone):
    ann, bob = stage.game("Ann", "Bob")
    bob.play(trade=bob.hand[:2])
    laptop = new_phone(LAPTOP).take_over(ann).sees("swapping")
    expect(laptop.page.get_by_role("button", name=re.compile("^Bob offers 2"))).to_be_visible()
    for key in ("3", "4", "Enter"):
        laptop.page.keyboard.press(key)
    expect(laptop[".place.new"]).to_have_count(2)
    expect(laptop[".place"].nth(3)).to_be_focused()
    expect(laptop.page.locator("#spoken")).to_contain_text(say("card_new"))
    for key, offered in (("1", 0), ("Enter", 1), ("Backspace", 0)):
        laptop.page.keyboard.press(key)
        expect(laptop[".place.offered"]).to_have_count(offered)


def test_a_hebrew_edition_is_mirrored(stage_of, phone):
    ann, _ = stage_of(HEBREW).game("Ann", "Bob")
    phone.take_over(ann).sees("swapping")
    for selector in (".place", ".seat.own .square"):
        first, second = (phone[selector].nth(at).bounding_box()["x"] for at in (0, 1))
        assert first > second


def test_a_lane_that_is_too_long_for_the_screen_shows_that_it_goes_on(stage_of, phone):
    theme = BEDLAM.replace(board={"length": 60})
    ann, *_ = stage_of(theme).game_from(dealt(theme, BEDLAM.pictures, at=[30]), *FOUR)
    phone.take_over(ann).sees("swapping")
    expect(phone[".seat.own .lane.more-before.more-after"]).to_be_visible()
    expect(phone[".seat.own .square.here"]).to_be_in_viewport()


def call(guest, count):
    guest.play(action={"type": "call", "cards": guest.hand[:count]})


def test_a_swap_is_never_with_another_player_than_the_one_who_was_chosen(stage, phone):
    ann, bob, cat, dan = stage.game(*FOUR)
    call(bob, 2)
    call(cat, 3)
    phone.take_over(ann).sees("swapping").pick(0, 1, 2)
    expect(phone["#trade .with"]).to_have_text("Cat")
    phone.row_of("Bob").locator(".offer").click()
    expect(phone["#trade"]).to_contain_text(say("pick_count", count=2))
    phone["#trade"].click(force=True)
    phone.pick(2)
    expect(phone["#trade .with"]).to_have_text("Bob")
    call(dan, 2)
    bob.play(action={"type": "withdraw"})
    expect(phone["#notice"]).to_have_text(say("offer_gone"))
    expect(phone["#trade .with"]).to_have_text("Dan")
    assert bob.look()["view"]["calls"] == [None, None, 3, 2]


def test_an_offer_that_goes_while_the_tap_is_on_its_way_leaves_the_cards_picked(
    stage, proxy, phone
):
    ann, bob, cat, _ = stage.game(*FOUR)
    for caller in (bob, cat):
        call(caller, 2)
    phone.take_over(ann, proxy.address).sees("swapping").pick(0, 1)
    proxy.flowing.clear()
    phone["#trade"].click()
    bob.play(action={"type": "withdraw"})
    proxy.flowing.set()
    expect(phone["#notice"]).to_have_text(say("offer_gone"))
    expect(phone["#trade .with"]).to_have_text("Cat")
    assert cat.look()["view"]["calls"] == [None, None, 2, None]


def test_a_number_on_offer_can_be_tapped(stage, phone):
    ann, bob, *_ = stage.game(*FOUR)
    call(bob, 2)
    phone.take_over(ann).sees("swapping").pick(0, 1)
    phone["#sizes button"].click()
    expect(phone[".place.new"]).to_have_count(2)


@pytest.mark.parametrize("seconds_a_key", [0.2, 0.9])
def test_keys_that_were_meant_for_a_swap_spend_no_bonus_and_skip_no_reasons(
    stage, new_phone, seconds_a_key
):
    ann, bob = start_with_a_bonus(stage, 4, ("Ann", "Bob"))
    laptops = [new_phone(LAPTOP).take_over(it).sees("swapping") for it in (ann, bob)]
    stage.wait(TIME_UP)
    for laptop in laptops:
        for key in ("2", "3", "5", "Enter"):
            laptop.page.keyboard.press(key)
            laptop.page.wait_for_timeout(1000 * seconds_a_key)
        assert (ann.look()["view"]["phase"] == "bonus") == (laptop is laptops[0])
        stage.wait(stage.options.patience if laptop is laptops[0] else 0)
    assert bob.look()["ready"] == []


def test_everyone_sees_who_is_done_and_who_is_awaited(stage, phone):
    ann, bob, _ = stage.game("Ann", "Bob", "Cat")
    expect(phone.take_over(ann).sees("swapping")["#done"]).to_have_text(say("button_done"))
    bob.play(done=True)
    expect(phone.row_of("Bob")).to_contain_text(say("ready"))
    phone["#done"].click()
    expect(phone["#trade"]).to_have_text("Waiting for Cat...")
    phone["#open-help"].click()
    expect(phone["#rules"]).to_contain_text(say("guide_done"))


def test_an_opponents_move_that_is_not_their_matches_has_its_reason(stage_of, phone):
    theme = BEDLAM.replace(rules={"moves": [0, 1, 2, 4]})
    stage = stage_of(theme)
    _, bob, *_ = stage.game_from(dealt(theme, [WANTED] * 3 + OTHERS[:5]), *FOUR)
    stage.wait(TIME_UP)
    why = phone.take_over(bob).sees("time-up").row_of("Ann").locator(".why")
    expect(why).to_have_text(" ".join(bob.look()["reasons"][0]))


def test_a_name_is_set_apart_on_a_bonus_button(stage_of, new_phone):
    stage = stage_of(EXAMPLE_THEMES["tohuwabohu"])
    [ann] = start_with_a_bonus(stage, 4, ("Ann",))
    ann.play(done=True)
    phone = new_phone((360, 640)).take_over(ann).sees("choosing")
    expect(phone[".choice .whom"]).to_have_text(["Automat 1", "Automat 2", "Automat 3"])


def test_farmyard_shows_its_piece_and_every_lane_where_there_is_room(stage_of, new_phone):
    theme, art, players = EDITIONS["farmyard"]
    [ann] = stage_of(theme, art).game("Ann", players=players)
    phone = new_phone((390, 720)).take_over(ann).sees("swapping")
    expect(phone[".lane .figure"]).to_have_count(4)
    expect(phone[".lane"].last).to_be_in_viewport(ratio=1)
    assert phone[".figure"].first.evaluate("it => it.decode().then(() => it.naturalWidth)")


def test_the_single_keys_can_be_turned_off_for_good(stage, new_phone):
    ann, _ = stage.game("Ann", "Bob")
    laptop = new_phone(LAPTOP).take_over(ann).sees("swapping")
    laptop["#open-menu"].click()
    laptop["#use-keys"].click()
    laptop.page.reload()
    laptop.sees("swapping").page.keyboard.press("1")
    laptop.pick(1)
    expect(laptop[".place[aria-pressed=true]"]).to_have_count(1)
    expect(laptop["kbd"]).to_have_count(0)


def test_the_lobby_takes_the_focus_and_the_first_turn_has_a_countdown(stage_of, phone):
    phone.open(stage_of(countdown=3).address).sees("door").join("Ann").sees("lobby")
    expect(phone["#lobby"]).to_be_focused()
    assert phone["#notice"].count() == 0  # nobody needs telling that they have joined
    expect(phone["[name=bot]"].locator("option")).to_have_count(3)
    phone["#start"].click()
    expect(phone["#countdown"]).to_contain_text(say("get_ready"))
    expect(phone["#clock"]).to_have_text("30")


def test_taps_that_go_on_and_on_are_taken_in_the_end(stage, phone):
    [ann] = stage.game("Ann", players=4)
    phone.take_over(ann).sees("swapping")["#done"].click()
    phone["#next"].wait_for()
    phone.page.evaluate('setInterval(() => document.getElementById("next").click(), 250)')
    expect(phone["#turn"]).to_have_text(say("turn", turn=2))
