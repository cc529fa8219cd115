"""Every screen, at every size, can be read and tapped."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.phones import LAPTOP, PHONE, SIDEWAYS, SMALL
from tests.browser.tour import EDITIONS, tour, watchers_tour

MEASURE = Path(__file__).with_name("measure.js").read_text()
ALWAYS_IN_VIEW = ".place, #wanted, #clock, #trade, #sizes .back, .seat.own .square.here"


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_players_screens(edition, stage_of, phone):
    theme, art, players = EDITIONS[edition]
    faults = set()
    for screen in tour(stage_of(theme, art), phone, players):
        for size in (SMALL, SIDEWAYS, LAPTOP, PHONE):
            phone.resize(size)
            faults |= {(screen, size, it) for it in phone.page.evaluate(MEASURE)}
            if screen == "swapping":
                assert phone[ALWAYS_IN_VIEW].count() >= theme.deck.hand + 5
                for part in phone[ALWAYS_IN_VIEW].all():
                    expect(part).to_be_in_viewport(ratio=0.95)
            if screen == "result":
                phone["#again"].click(trial=True, timeout=5000)  # so nothing covers it
    assert sorted(faults) == []


@pytest.mark.parametrize("edition", ["farmyard", "street-party"])
def test_a_watchers_screens_show_every_seat(edition, stage_of, new_phone):
    theme, art, players = EDITIONS[edition]
    television = new_phone(LAPTOP)
    for screen in watchers_tour(stage_of(theme, art), television, players):
        assert television.page.evaluate(MEASURE) == [], screen
        if screen == "watching the swapping":
            expect(television[".seat"].nth(players - 1)).to_be_in_viewport(ratio=0.95)


def test_the_measure_finds_each_kind_of_fault(stage, phone):
    phone.open(stage.address).sees("door")
    phone.page.evaluate(
        """() => {
        document.getElementById("watch").style.cssText = "min-height: 0; height: 34px; padding: 0";
        document.getElementById("about").style.cssText = "color: #858585; background: white";
        document.querySelector(".card .name").style.cssText = "font-size: 60px; white-space: pre";
        document.getElementById("door-help").style.cssText = "flex: none; width: 44px";
        }"""
    )
    faults = " ".join(phone.page.evaluate(MEASURE))
    for fault in ("by 34", "contrast of 3.7", "cut short", "breaks in"):
        assert fault in faults
