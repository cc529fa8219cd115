"""The routes and the sockets, on loopback."""

import asyncio
import json
import re
import socket
import time
from contextlib import closing
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import pytest
import segno
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from bedlam_rules import read_art
from bedlam_rules.art import ON_A_PHONE, sort_art
from bedlam_rules.cli.serve import announce
from bedlam_rules.hosting import Record, loads
from bedlam_rules.server import addresses
from bedlam_rules.server.addresses import Addresses, find_addresses
from bedlam_rules.server.limits import LARGEST_MESSAGE
from bedlam_rules.server.running import listen, web_server
from bedlam_rules.server.web import Site
from tests.art.sample_images import png
from tests.builders import BEDLAM, EXAMPLE_THEMES, ROOT
from tests.server.evening import Evening
from tests.server.hosts import Client
from tests.server.proxy import Proxy

PUBLIC = "https://games.example/bedlam/"


def get(stage, route):
    try:
        response = build_opener(ProxyHandler({})).open(stage.address + route)
    except HTTPError as refusal:
        response = refusal
    with response:
        return SimpleNamespace(
            status=response.status, headers=response.headers, body=response.read()
        )


def get_json(stage, route):
    return json.loads(get(stage, route).body)


def opens(host, origin):
    try:
        with connect(f"ws://127.0.0.1:{host.port}/socket", origin=origin, proxy=None):
            return True
    except InvalidStatus as refusal:
        return refusal.response.status_code


@pytest.fixture
def network(monkeypatch):
    """A machine in a container's network and a home's."""
    ips = ["127.0.0.1", "172.17.0.1", "169.254.0.7", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=it, is_IPv6=False) for it in ips])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])


def test_on_loopback_the_terminal_and_the_lobby_say_how_to_let_friends_in(stage_of, capsys):
    stage = stage_of()
    [ann] = stage.party("Ann", players=2)
    invitation = get_json(stage, f"invitation?room={ann.room}")
    assert (invitation["link"], invitation["qr"]) == (f"{stage.address}#{ann.room}", None)
    announce(stage.addresses)
    for words in (invitation["note"], capsys.readouterr().out):
        assert "Only this" in words
        assert "--host 0.0.0.0" in words


@pytest.mark.usefixtures("network")
def test_on_a_network_both_give_the_machines_address_and_a_qr_code(stage_of, capsys):
    found = find_addresses("0.0.0.0", 8000, None)
    announce(found)
    said = capsys.readouterr().out
    assert said.startswith("Play at http://192.168.1.20:8000/\n")
    assert "█" in said
    assert "try http://172.17.0.1:8000/" in said
    assert "0.0.0.0" not in said

    stage = stage_of(addresses=found)
    [ann] = stage.party("Ann", players=2)
    invitation = get_json(stage, f"invitation?room={ann.room}&page={quote(stage.address)}")
    assert invitation["link"] == f"http://192.168.1.20:8000/#{ann.room}"
    assert invitation["qr"].startswith("data:image/svg+xml")


@pytest.mark.parametrize("routed", ["10.0.0.23", "192.168.64.1", None])
def test_the_address_of_the_default_route_comes_first_and_else_not_a_bridges(monkeypatch, routed):
    ips = [SimpleNamespace(ip=it, is_IPv6=False) for it in ("192.168.64.1", "10.0.0.23")]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(addresses, "_address_of_default_route", lambda is_ipv6: routed)
    assert find_addresses("0.0.0.0", 80, None).shared[0] == f"http://{routed or '10.0.0.23'}:80/"


def test_the_terminals_qr_code_is_black_on_white(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    announce(Addresses("http://127.0.0.1/", (PUBLIC,)))
    lines = re.findall(r"\x1b\[38;5;16;48;5;231m(.*)\x1b\[0m", capsys.readouterr().out)
    inked = [[int(it in half) for it in line] for line in lines for half in ("▀█", "▄█")]
    assert inked[:-1] == [list(row) for row in segno.make_qr(PUBLIC).matrix_iter(border=2)]


def test_connections_send_without_delay():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_windows_gets_the_event_loop_that_goes_on_listening(monkeypatch):
    with monkeypatch.context() as on_windows:
        on_windows.setattr("bedlam_rules.server.running.sys", SimpleNamespace(platform="win32"))
        config = web_server(lambda *_: None).config
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


def test_a_full_rooms_invitation_is_to_watch(stage_of):
    stage = stage_of(public_url=PUBLIC)
    for players, phrase in ((3, "invite"), (2, "invite_to_watch")):
        ann, _ = stage.party("Ann", "Bob", players=players)
        assert get_json(stage, f"invitation?room={ann.room}")["note"] == BEDLAM.phrase(phrase)


def test_behind_a_proxy_that_rewrites_the_host_the_public_url_lets_pages_in(stage_of, stack):
    for public_url, answer, status in ((None, 403, 403), (PUBLIC, True, 200)):
        stage = stage_of(public_url=public_url)
        proxy = stack.enter_context(closing(Proxy(stage.port, rewrites_host=True)))
        assert opens(proxy, "https://games.example") == answer
        assert get(proxy, "door?origin=https://games.example").status == status
    assert opens(proxy, "https://games.example:444") == 403
    assert "--public-url" in get_json(proxy, "door?origin=https://other.example")["why"]
    [ann] = stage.party("Ann", players=2)
    assert get_json(proxy, f"invitation?room={ann.room}")["link"] == f"{PUBLIC}#{ann.room}"


def test_a_malformed_origin_is_refused(stage_of):
    stage = stage_of(public_url=PUBLIC)
    for origin in ("http://[", "null", "http://a:port", "http://[::1"):
        assert opens(stage, origin) == get(stage, f"door?origin={quote(origin)}").status == 403


def test_bad_requests_are_refused_by_their_cause(stage_of):
    stage = stage_of()
    [ann] = stage.game("Ann", players=4)
    for route, status in {
        "door?room=nowhere": 404,
        "invitation": 404,
        f"invitation?room={ann.room}&page=http://%5B": 400,
        f"invitation?room={ann.room}&page={'x' * 600}": 400,
        f"record?room={ann.room}&game=one": 400,
        f"record?room={ann.room}&game=1": 404,
        f"record?room={ann.room}&game={10**30}": 404,
        "art?card=Clown": 404,
        "look.py": 404,
    }.items():
        assert get(stage, route).status == status, route
    stage.play_out(ann)
    assert loads(get(stage, f"record?room={ann.room}&game=1").body.decode(), Record).steps


def test_art_is_served_as_an_image_that_can_run_nothing(stage_of):
    art = read_art(ROOT / "examples/themes/farmyard.toml")
    stage = stage_of(EXAMPLE_THEMES["farmyard"], art)
    look = get_json(stage, "look")
    card = look["cards"][0]
    for key, address in ((card["name"], card["picture"]), ("parts/back", look["back"])):
        image = get(stage, address)
        assert (image.body, image.headers.get_content_type()) == (art[key], "image/svg+xml")
        assert image.headers["Content-Security-Policy"] == "sandbox"


def test_a_themes_name_stays_text_in_the_page(stage_of):
    page = get(stage_of(BEDLAM.replace(name="<b>$x</b>")), "").body.decode()
    assert "<title>&lt;b&gt;$x&lt;/b&gt;</title>" in page


def test_a_message_that_is_too_large_closes_the_socket_and_says_so(stage_of, stack):
    client = Client(stack, stage_of(), name="Ann", players=2, level="main")
    client.read()
    client.send(padding="x" * LARGEST_MESSAGE)
    with pytest.raises(ConnectionClosed) as caught:
        client.read()
    assert caught.value.rcvd.code == 1009


@pytest.mark.slow
def test_the_host_notices_a_half_open_socket_and_the_room_stays_one(stage_of, stack):
    stage = stage_of()
    proxy = stack.enter_context(closing(Proxy(stage.port)))
    ann = Client(stack, proxy, name="Ann", players=4, level="main")
    cat = Client(stack, proxy, name="Cat", room=ann.key["room"])
    for link in proxy.links:
        link.cut_near_end()
    Client(stack, stage, **ann.key).socket.close()
    ann = Client(stack, stage, **ann.key)

    started = time.monotonic()
    ann.until(lambda it: it["away"] == [1])
    assert time.monotonic() - started < 15  # the beats allow 7.5 s; the system's own wait is hours
    for link in proxy.links:
        link.cut()
    Client(stack, stage, name="Bob", room=ann.key["room"])
    assert ann.until(lambda it: it["people"] == 3)["names"][:3] == ["Ann", "Cat", "Bob"]
    assert Client(stack, stage, **cat.key).until(lambda it: True)["seat"] == 1


@pytest.mark.parametrize("hello", [{}, {"protocol": 1}, {"protocol": "any"}])
def test_every_page_is_sent_beats_whatever_protocol_it_names(stage_of, stack, hello):
    ann = Client(stack, stage_of(), name="Ann", players=2, level="main", **hello)
    assert "lobby" in ann.read()
    assert "beat" in json.loads(ann.socket.recv(timeout=20))


def test_a_room_of_another_edition_shows_its_symbols_and_not_the_hosts_art():
    def pictures(theme):
        return {card["picture"] for card in site.look_of(theme)["cards"]} - {None}

    with closing(Evening()) as evening:
        site = Site(evening.rooms, sort_art(BEDLAM, {"Clown": png()}, ON_A_PHONE), lambda: 0)
    assert len(pictures(BEDLAM)) == len(pictures(BEDLAM.replace(rules={"bonus": 3}))) == 1
    assert pictures(BEDLAM.replace(name="Circus")) == set()
