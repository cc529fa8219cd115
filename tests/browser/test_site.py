"""The example site, with the game mounted under a prefix."""

from contextlib import closing

from playwright.sync_api import expect

from tests.builders import BEDLAM
from tests.server.hosts import SiteProcess


def log_in(phone, site, name, password="secret"):
    phone.open(site.address).page.fill("[name=name]", name)
    phone.page.fill("[name=password]", password)
    phone["button"].click()
    return phone


def test_two_users_log_in_play_to_the_end_and_are_in_the_table_of_wins(new_phone, folder, stack):
    site = stack.enter_context(closing(SiteProcess(BEDLAM.replace(rules={"turn_limit": 2}))))
    ann, bob, bobs_tablet, stranger = (new_phone() for _ in range(4))
    log_in(ann, site, "<b>Ann</b>")["#play"].click()
    expect(ann.sees("door")["#enter"]).to_be_enabled()
    expect(ann["[name=name]"]).to_have_count(0)
    ann["#enter"].click()
    ann.sees("lobby").page.select_option("[name=players]", "2")
    link = f"{site.address}game/#{ann.room}"
    expect(ann["#lobby .link"]).to_have_value(link)
    log_in(bob, site, "Bob").open(link).sees("door")["#enter"].click()
    expect(ann["#people bdi"]).to_have_text(["<b>Ann</b>", "Bob"])
    ann["#start"].click()
    hand = bob.sees("swapping").hand

    expect(log_in(stranger, site, "Bob", "guess")["form"]).to_contain_text("another password")
    assert stranger.page.goto(link).status == 403
    log_in(bobs_tablet, site, "Bob")["#play"].click()
    bobs_tablet.sees("door")["#return"].click()
    bobs_tablet.sees("elsewhere")["#play-here"].click()
    assert bobs_tablet.sees("swapping").hand == hand
    bob.sees("elsewhere")

    for screen, button in (("swapping", "#done"), ("time-up", "#next"), ("swapping", "#done")):
        for phone in (ann, bobs_tablet):
            phone.sees(screen)[button].click()
    winners = ann.sees("result")[".winner .name"].all_inner_texts()
    rows = [[name, str(int(name in winners)), "1"] for name in ("<b>Ann</b>", "Bob")]
    cells = [cell for row in sorted(rows, key=lambda row: row[1] == "0") for cell in row]
    expect(ann.open(site.address)["#wins td"]).to_have_text(cells)
