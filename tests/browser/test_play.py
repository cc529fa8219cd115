"""A whole game on a real host and clock: two people's pages, and two bots."""

import json
import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error as PlaywrightError, expect

from bedlam_rules.hosting import Won, describe
from tests.builders import BEDLAM
from tests.server.hosts import HostProcess

# With sets of two and one match for a bonus, people who never swap still win some.
QUICK = BEDLAM.replace(
    timer={"seconds": 2},
    board={"length": 14},
    rules={"set_size": 2, "bonus_needs": 1, "bonus": 1, "redeal": True, "moves": [2, 3, 4]},
)


class Player:
    def __init__(self, browser, address, name):
        self.page, self.heard, self.errors = (
            browser.new_page(viewport={"width": 390, "height": 760}),
            [],
            [],
        )
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self.hear))
        self.page.goto(address)
        self.page.fill("[name=name]", name)

    def hear(self, text):
        self.heard.append(json.loads(text))

    def tap(self, selector):
        """Tap something, unless the timer takes it away first."""
        with suppress(PlaywrightError):
            self.page.locator(selector).first.click(timeout=300, force=True)

    def click_when_settled(self, selector):
        self.page.click(f"#screens:not([aria-disabled]) {selector}")

    def events(self, kind):
        return [
            it for message in self.heard for it in message.get("events", ()) if it["type"] == kind
        ]


def play_a_little(red, blue):
    for player in (red, blue):
        if player.page.locator("#hand").is_visible():
            player.page.keyboard.press("1")
            player.page.keyboard.press("Enter")
        elif player.page.locator("#screens:not([aria-disabled]) .choice button").count():
            player.tap(".choice button")
    red.page.wait_for_timeout(100)


def test_two_people_and_two_bots_play_through_a_reload_and_a_restart(browser, folder, request):
    host = HostProcess(QUICK, "--pause", "0.3", "--patience", "3")
    request.addfinalizer(host.kill)
    red = Player(browser, host.address, "<b>x</b>")
    red.click_when_settled("#enter")
    red.page.select_option("[name=level]", "advanced")
    link = red.page.locator("#lobby .link")
    expect(link).to_have_value(re.compile("#."))
    blue = Player(browser, link.input_value(), "Blue")
    blue.click_when_settled("#enter")
    expect(red.page.locator("#people bdi")).to_have_text(["<b>x</b>", "Blue", "Bot 2", "Bot 3"])
    red.click_when_settled("#start")

    mishaps = [blue.page.reload, lambda: (host.kill(), host.start())]
    for _ in range(600):
        play_a_little(red, blue)
        if mishaps and len(red.events("turn_started")) > 2 - len(mishaps):
            mishaps.pop(0)()
        if red.page.locator("#again").is_visible():
            break
    assert mishaps == []

    winners = red.heard[-1]["view"]["winners"]
    for seat, player in enumerate((red, blue)):
        expect(player.page.locator("#verdict")).to_have_text(
            describe(Won(tuple(winners)), QUICK, names=red.heard[-1]["names"])
        )
        assert "<b>x</b>" in player.page.locator(".who .name").all_inner_texts()
        assert (player.page.locator(".name b, #news b").count(), player.errors) == (0, [])
        updates = [it for it in player.heard if it.get("view", {}).get("phase") == "swapping"]
        assert len(updates) > 10
        for update in updates:
            assert [at for at, hand in enumerate(update["view"]["hands"]) if hand] == [seat]
            public = {it["picture"] for it in update["view"]["pieces"]} | {
                *update["view"]["hands"][seat]
            }
            rest = json.dumps(
                {key: it for key, it in update.items() if key not in {"events", "news", "swapped"}}
            )
            assert {card for card in QUICK.cards if card in rest} <= public
        assert all(
            set(it) <= {"type", "seat", "a", "b", "count"}
            for kind in ("called", "swapped")
            for it in player.events(kind)
        )
    assert any({it["a"], it["b"]} == {0, 1} for it in red.events("swapped"))
    assert any(it["seat"] < 2 for it in red.events("bonus_used"))

    for player in (blue, red):
        player.click_when_settled("#again")
        expect(player.page.locator("#start")).to_be_visible()
    red.click_when_settled("#start")
    expect(red.page.locator("#turn")).to_have_text("Turn 1")
    assert "Traceback" not in Path("host.log").read_text()
