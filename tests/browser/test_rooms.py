"""Getting into a room and staying there, over a network that fails."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from bedlam_rules.server.addresses import Addresses
from bedlam_rules.server.limits import SECONDS_UNTIL_VACANT
from tests.builders import BEDLAM

say = BEDLAM.phrase
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"


def test_the_lobby_says_who_can_use_its_link(stage_of, phone):
    phone.open(stage_of().address).sees("door").join("Ann").sees("lobby")
    expect(phone[".invitation p"]).to_have_text(say("invite_local"))
    expect(phone[".qr"]).to_have_count(0)

    on_a_network = Addresses("http://127.0.0.1:8000/", ("http://192.168.1.20:8000/",))
    phone.open(stage_of(addresses=on_a_network).address).sees("door").join("Ann").sees("lobby")
    expect(phone[".link"]).to_have_value(f"http://192.168.1.20:8000/#{phone.room}")
    expect(phone[".qr"]).to_be_visible()


def test_a_proxy_that_rewrites_the_host_is_explained(proxy, phone):
    proxy.rewrites_host = True
    phone.open(proxy.address)
    expect(phone["#door-note"]).to_have_text(say("wrong_origin"))


def test_a_failed_request_for_the_look_is_tried_again(proxy, phone):
    proxy.failing = b"/look"
    phone.open(proxy.address)
    expect(phone["#loading"]).to_have_text(say("reconnecting"))
    proxy.failing = None
    phone.sees("door")


def test_it_plays_with_storage_blocked_even_through_a_reload(stage, phone):
    phone.context.add_init_script(BLOCK_STORAGE)
    phone.open(stage.address).sees("door").join("Ann").sees("lobby")["#start"].click()
    hand = phone.sees("swapping").hand
    phone.page.reload()
    assert phone.sees("swapping").hand == hand


def test_losing_the_answer_to_join_makes_no_second_seat(stage, proxy, phone):
    [ann] = stage.party("Ann", players=4)
    phone.open(proxy.address, ann.room).sees("door")
    proxy.welcomes_to_lose = 1
    phone.join("Bob").sees("lobby")
    assert (proxy.welcomes_to_lose, ann.look()["names"][1:3]) == (0, ["Bob", "Bot 2"])


def test_a_socket_that_is_left_half_open_does_not_split_the_room(stage, proxy, new_phone):
    ann = new_phone().open(proxy.address).sees("door").join("Ann").sees("lobby")
    dead = proxy.last_socket
    dead.cut_near_end()
    expect(ann["#notice"]).to_have_text(say("reconnecting"))
    expect(ann["#notice"]).to_have_count(0)
    ann.page.reload()
    ann.sees("lobby")
    dead.cut()
    bob = new_phone().open(stage.address, ann.room).sees("door").join("Bob").sees("lobby")
    for phone in (ann, bob):
        expect(phone["#people bdi"]).to_have_text(["Ann", "Bob", "Bot 2", "Bot 3"])


def test_both_ends_notice_a_stalled_network_and_the_tap_never_lands(stage, proxy, new_phone):
    ann, bob = stage.game("Ann", "Bob")
    stalled = new_phone().take_over(ann, proxy.address).sees("swapping")
    other = new_phone().take_over(bob).sees("swapping")
    stalled.pick(0)
    proxy.flowing.clear()
    stalled["#trade"].click()
    expect(stalled["#notice"]).to_have_text(say("reconnecting"))
    expect(other.row_of("Ann")).to_contain_text(say("away"))
    stage.wait(3)
    proxy.flowing.set()
    expect(other.row_of("Ann")).not_to_contain_text(say("away"))
    expect(stalled["#notice"]).to_have_count(0)
    assert stage.run(lambda: stage.store.record(ann.room, 1).steps) == ()


def test_a_player_who_comes_back_is_told_that_a_bot_stood_in(stage, phone):
    _, bob = stage.game("Ann", "Bob")
    bob.drop()
    stage.wait(12)
    expect(phone.take_over(bob).sees("swapping")[".seat.own .name"]).to_have_text("Bob")
    expect(phone["#notice"]).to_have_text(say("stood_in"))


def test_a_second_tab_offers_to_watch_and_takes_the_seat_only_if_asked(stage, phone):
    phone.open(stage.address).sees("door").join("Ann").sees("lobby")
    television, second = phone.context.new_page(), phone.context.new_page()
    television.goto(phone.page.url)
    television.click("#watch-here")
    expect(television.locator("body")).to_have_class(re.compile("watching"))
    expect(phone.sees("lobby")["#start"]).to_be_visible()

    second.goto(phone.page.url)
    second.click("#play-here")
    expect(phone.sees("elsewhere")["#elsewhere-note"]).to_have_text(say("seat_elsewhere"))
    phone["#play-here"].click()
    phone.sees("lobby")
    expect(second.locator("#play-here")).to_be_visible()


def test_a_full_room_says_so_and_can_be_watched_until_a_seat_falls_free(stage, phone):
    ann, bob = stage.party("Ann", "Bob")
    phone.open(stage.address, f"{ann.room}.").sees("door")  # a full stop came with the link
    expect(phone["#door-note"]).to_have_text(say("room_full"))
    expect(phone["#enter"]).to_have_text(say("button_join"))
    expect(phone["#enter"]).to_be_disabled()
    phone["#watch"].click()
    bob.drop()
    expect(phone.sees("lobby")["#people .away"]).to_contain_text("Bob")
    stage.wait(SECONDS_UNTIL_VACANT)
    phone[".sit"].click()
    phone.sees("door").join("Cat").sees("lobby")
    assert ann.look()["names"] == ["Ann", "Cat"]


def test_a_host_on_the_wrong_database_costs_nobody_their_seat(stage, stage_of, proxy, phone):
    phone.open(proxy.address).sees("door").join("Ann").sees("lobby")
    room = phone.room
    for target, screen in ((stage_of(), "door"), (stage, "lobby")):
        proxy.target = target.port
        for link in proxy.links:
            link.cut()
        phone.sees(screen)
        if screen == "door":
            expect(phone["#door-note"]).to_have_text(say("room_unknown"))
    assert phone.room == room
    expect(phone["#people li"].first).to_contain_text(say("you"))


def test_a_busy_database_has_a_message_of_its_own(stage_of, phone, tmp_path):
    stage = stage_of(path=tmp_path / "games.sqlite")
    [ann] = stage.party("Ann", players=2)
    with closing(sqlite3.connect(tmp_path / "games.sqlite", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        phone.open(stage.address, ann.room).sees("door").join("Bob")
        expect(phone["#door-note"]).to_have_text(say("host_busy"))
        expect(phone["#enter"]).to_have_text(say("button_join"))
    phone.join("Bob").sees("lobby")


def test_the_lobby_changes_the_settings_and_offers_no_level_if_there_is_one(stage_of, phone):
    stage = stage_of()
    ann, bob = stage.party("Ann", "Bob")
    phone.take_over(ann).sees("lobby")
    for name, value in {"bot": "expert", "level": "advanced", "players": "5"}.items():
        phone.page.select_option(f"[name={name}]", value)
    expect(phone["#people li"]).to_have_count(5)
    assert bob.look()["lobby"] == {"players": 5, "fewest": 2, "level": "advanced", "bot": "expert"}

    [ann] = stage_of(BEDLAM.replace(rules={"advanced_level": False})).party("Ann", players=2)
    expect(phone.take_over(ann).sees("lobby")["#level"]).to_have_count(0)


def test_in_a_game_one_can_invite_find_the_way_back_and_leave(stage, new_phone):
    ann, bob = stage.game("Ann", "Bob")
    phone = new_phone(permissions=["clipboard-read", "clipboard-write"]).take_over(ann)
    phone["#open-menu"].click()
    phone["#menu .invitation button"].first.click()
    expect(phone["#menu .done"]).to_be_visible()
    assert phone.page.evaluate("navigator.clipboard.readText()") == phone.page.url

    phone.open(stage.address).sees("door")["#return"].click()
    phone.sees("swapping")["#open-menu"].click()
    phone["#leave"].click()
    phone["#leave-now"].click()
    phone.sees("door")
    assert stage.door(bob.room)["people"] == ["Bob"]


def test_the_menu_lists_the_rooms_records_after_the_next_game_has_begun(stage_of, phone):
    stage = stage_of(BEDLAM.replace(rules={"turn_limit": 1}))
    [ann] = stage.party("Ann", players=2)
    for _ in range(2):
        ann.send(start=True)
        stage.play_out(ann)
        ann.send(again=True)
    ann.send(start=True)
    phone.take_over(ann).sees("swapping")["#open-menu"].click()
    expect(phone["#records a"]).to_have_text([say("record_of_game", number=it) for it in (2, 1)])
    with phone.page.expect_download() as download:
        phone["#records a"].last.click()
    assert download.value.suggested_filename == "game-1.json"


def test_while_the_host_is_down_the_clock_stops_and_leaving_works(stage, proxy, phone):
    ann, bob = stage.game("Ann", "Bob")
    phone.take_over(ann, proxy.address).sees("swapping")
    proxy.failing = b"/"
    for link in proxy.links:
        link.cut()
    expect(phone["#notice"]).to_have_text(say("reconnecting"))
    shown = phone["#clock"].inner_text()
    phone.page.wait_for_timeout(1500)
    assert phone["#clock"].inner_text() == shown
    for button in ("#open-menu", "#leave", "#leave-now"):
        phone[button].click()
    phone.sees("door")
    proxy.failing = None
    expect(phone["#inside .tag"]).to_have_text(["Bob"])
    assert say("news_left", who="Ann") in bob.look()["news"]


def test_a_page_under_a_path_works_without_the_last_slash(stage, proxy, phone):
    proxy.prefix = b"/party"
    [ann] = stage.party("Ann", players=2)
    phone.open(f"{proxy.address}party", ann.room).sees("door").join("Bob").sees("lobby")
    assert phone.page.url == f"{proxy.address}party/#{ann.room}"


def test_a_browser_that_is_too_old_is_told_so_and_does_not_reload(stage, phone):
    phone.context.add_init_script("delete Array.prototype.findLast")
    requests = []
    phone.page.on("request", lambda it: requests.append(it.url))
    expect(phone.open(stage.address)["body"]).to_have_text(say("old_browser"))
    phone.page.wait_for_timeout(2500)
    assert (requests.count(stage.address), f"{stage.address}look" in requests) == (1, False)


def test_the_big_screen_shows_all_eight_seats_and_is_kept_awake(stage_of, new_phone):
    stage = stage_of(BEDLAM.replace(rules={"turn_limit": 2}), public_url="https://games.example/")
    ann, *_ = stage.game(*"ABCDEFGH")
    television = new_phone((1280, 800), has_touch=False)
    television.context.add_init_script(
        "if (navigator.wakeLock) navigator.wakeLock.request = async (it) => (window.kept = it)"
    )
    television.watch(stage.address, ann.room)
    for seconds, screen in ((0, "swapping"), (31, "time-up"), (60, "result")):
        stage.wait(seconds)
        expect(television.sees(screen)[".seat"].last).to_be_in_viewport(ratio=1)
    expect(television[".invitation p"]).to_have_text(say("invite_to_watch"))
    assert television.page.evaluate("kept") == "screen"
