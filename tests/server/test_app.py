"""``create_app``, mounted in another app."""

import json
import logging
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Mount
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from bedlam_rules import RuleError
from bedlam_rules.hosting import Call
from bedlam_rules.playing import CollectorBot
from bedlam_rules.server import Player, create_app, hooks
from bedlam_rules.server.limits import Options, RefusedError
from tests.builders import BEDLAM, ROOT
from tests.server.evening import Guest

ONE_TURN = BEDLAM.replace(rules={"turn_limit": 1})
NEW = {"players": 3, "level": "main"}
ROUTES = ("", "page.js", "look", "art?card=Clown", "door", "invitation", "record", "records", "x")


def identify(connection):
    user = connection.headers.get("user")
    return Player(f"id of {user}", user) if user else None


def mounted(theme=ONE_TURN, **options):
    game = create_app(theme, **{"identify": identify, "countdown": 0} | options)
    return TestClient(Starlette(routes=[Mount("/game", game)]))


class Seat:
    """A page. The client is not entered, so each page has a thread and an event loop of its own."""

    def __init__(self, socket, hello):
        self.socket = socket
        self.send(**hello)
        self.welcome = socket.receive_json()
        self.room = self.welcome.get("room")

    def send(self, **message):
        self.socket.send_json(message)

    def until(self, wanted):
        for _ in range(200):
            self.last = self.socket.receive_json()
            self.send(ready=True)
            if "beat" not in self.last and wanted(self.last):
                return self.last
        raise AssertionError(self.last)

    def be_done(self):
        seen = self.until(lambda it: "view" in it)
        self.send(done=True, game=seen["game"], turn=seen["view"]["turn"])

    def result(self):
        return self.until(lambda it: it.get("view", {}).get("winners"))


@contextmanager
def seat(client, user, path="/game", **hello):
    with client.websocket_connect(f"{path}/socket", headers={"user": user}) as socket:
        yield Seat(socket, hello)


def play_a_game(client, **settings):
    with seat(client, "Ann", **NEW) as ann:
        ann.send(settings=settings)
        ann.send(start=True)
        ann.be_done()
        ann.result()
    return ann


def get(client, route, user="Ann"):
    return client.get(f"/game/{route}", headers={"user": user})


@pytest.mark.parametrize("is_async", [False, True])
def test_two_users_play_under_their_own_names_and_the_app_hears_who_won(is_async):
    results, heard = [], threading.Event()

    def keep(result):
        results.append(result)
        heard.set()

    async def keep_async(result):
        keep(result)

    async def identify_async(connection):
        return identify(connection)

    asynchronous = {"identify": identify_async, "on_game_over": keep_async} if is_async else {}
    client = mounted(**{"on_game_over": keep} | asynchronous)
    with seat(client, "Ann", name="Eve", **NEW) as ann, seat(client, "Bob", room=ann.room) as bob:
        ann.send(start=True)
        ann.be_done()
        bob.be_done()
        seen = ann.result()
        assert heard.wait(20)
    assert seen["names"] == ["Ann", "Bob", "Bot 2"]
    assert "id of" not in json.dumps([ann.welcome, seen])
    result = results[0]
    assert (result.room, result.game) == (ann.room, 1)
    assert result.players == ("id of Ann", "id of Bob", None)
    assert (list(result.record.end.winners), result.record.people) == (
        seen["view"]["winners"],
        (0, 1),
    )


def test_the_timer_runs_on_after_the_page_that_started_it_has_gone():
    client = mounted(ONE_TURN.replace(timer={"seconds": 0.5}))
    with seat(client, "Ann", **NEW) as ann:
        with seat(client, "Bob", room=ann.room) as bob:
            bob.send(start=True)
            bob.until(lambda it: "view" in it)
        assert ann.result()["away"] == [1]


def test_someone_who_is_not_logged_in_gets_nothing_from_any_route():
    client = mounted("bedlam")
    assert get(client, "art?card=Clown").status_code == 200
    for route in ROUTES:
        answer = client.get(f"/game/{route}")
        assert (answer.status_code, answer.json()["cause"]) == (403, "not_logged_in")
    assert client.get("/game/", headers={"accept": "text/html"}).text == "Log in to play."
    with pytest.raises(WebSocketDisconnect) as caught, client.websocket_connect("/game/socket"):
        pass
    assert caught.value.reason == "not_logged_in"


def test_identify_may_send_a_stranger_to_the_login_page():
    def to_the_login(_connection):
        raise HTTPException(303, headers={"Location": "/login"})

    answer = mounted(identify=to_the_login).get("/game/", follow_redirects=False)
    assert (answer.status_code, answer.headers["location"]) == (303, "/login")


def test_a_theme_file_brings_its_art_and_a_second_edition_cannot_have_its_database(folder):
    farmyard = mounted(ROOT / "examples/themes/farmyard.toml", database="games.sqlite")
    with pytest.raises(RuleError, match="the database of the app for Farmyard"):
        create_app("bedlam", database="games.sqlite")
    assert get(farmyard, "art?card=Cow").status_code == 200


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ({"type": "start"}, "needs one of the keys"),
        ({"done": True}, "game"),
        ({"done": True, "game": 1, "turn": "Turn 1"}, "$.turn"),
        ({"settings": {"level": "easy"}}, '"easy" is not a level'),
    ],
)
def test_a_clients_slip_is_named(message, words):
    with seat(mounted(), "Ann", **NEW) as ann:
        ann.send(**message)
        assert words in ann.until(lambda it: it["refused"])["refused"]["detail"]


def test_a_socket_from_another_site_is_refused_though_it_brings_the_login():
    headers = {"user": "Ann", "origin": "https://elsewhere.example"}
    with (
        pytest.raises(WebSocketDisconnect),
        mounted().websocket_connect("/game/socket", headers=headers),
    ):
        pass


def test_a_seat_belongs_to_an_id_on_any_device_and_to_no_token_or_claim():
    client = mounted(BEDLAM, grace=0)
    with (
        seat(client, "Ann", players=2, level="main") as ann,
        seat(client, "Bob", room=ann.room) as bob,
    ):
        room, token = ann.room, ann.welcome["token"]
        ann.send(start=True)
        hand = ann.until(lambda it: "view" in it)["view"]["hands"][0]
        assert get(client, "door").json() == {"last_room": room, "you": "Ann"}
        assert [
            get(client, f"door?room={room}", it).json()["is_yours"] for it in ("Ann", "Eve")
        ] == [True, False]
        with seat(client, "Ann", room=room, unless_playing=True) as television:
            assert television.welcome["closed"] == "replaced"
        with seat(client, "Ann", room=room) as phone:
            assert phone.until(lambda it: True)["view"]["hands"] == [hand, None]
        bob.until(lambda it: it["away"] == [0])
        for hello, cause in (({"token": token}, "unknown_token"), ({"claim": "Ann"}, "full")):
            with seat(client, "Eve", room=room, **hello) as eve:
                assert eve.welcome["cause"] == cause


def test_only_a_seat_that_was_held_from_the_deal_has_an_id(evening_of):
    evening = evening_of(BEDLAM.replace(rules={"turn_limit": 5}))

    def connect(name, **hello):
        return Guest(evening, *evening.rooms.connect(hello, evening.now, Player(len(name), name)))

    ann = connect("Ann", players=4, level="main")
    leaver, absentee = connect("Lena", room=ann.room), connect("Abdul", room=ann.room)
    ann.send(start=True)
    leaver.send(leave=True)
    absentee.drop()
    evening.wait(61)
    connect("Latecomer", room=ann.room)
    connect("Substitute", room=ann.room)
    with pytest.raises(RefusedError, match="full"):
        connect("One too many", room=ann.room)
    assert evening.play_out(ann)["names"] == ["Ann", "Substitute", "Abdul", "Latecomer"]
    assert ann.page.room.saved.result.ids == (3, None, 5, None)


def test_a_hook_that_fails_harms_no_room_and_is_called_again_until_it_works(monkeypatch, caplog):
    calls = []

    def keep(result):
        calls.append(result)
        if len(caplog.records) < 1:
            raise OSError("the scores are down")

    monkeypatch.setattr(hooks, "SECONDS_UNTIL_RETRY", 0)
    client = mounted(on_game_over=keep)
    ann = play_a_game(client)
    for _ in range(2):
        assert get(client, f"records?room={ann.room}").json()["records"][0]["game"] == 1
    assert "the scores are down" in caplog.text
    assert len(calls) > 1
    calls.clear()
    get(client, "look")
    assert calls == []


def test_two_themes_are_mounted_in_one_app():
    games = [Mount(f"/{name}", create_app(name)) for name in ("bedlam", "pandemonio")]
    client = TestClient(Starlette(routes=games))
    with seat(client, "", "/bedlam", name="Ann", **NEW) as ann:
        assert ann.welcome["look"]["name"] == "Bedlam"
        assert client.get("/pandemonio/look").json()["name"] == "Pandemonio"
        assert client.get(f"/pandemonio/door?room={ann.room}").status_code == 404
        link = client.get(f"/bedlam/invitation?room={ann.room}").json()["link"]
        assert link == f"http://testserver/bedlam/#{ann.room}"


class Hoarder:
    def act(self, view, events, rng):
        return None


def failing_in(method):
    def fail(*_):
        raise ZeroDivisionError

    return type("Failing", (Hoarder,), {method: fail})


class Cheat:
    def act(self, view, events, rng):
        return Call(["No such card"])


def test_the_lobby_offers_the_apps_own_bot_and_it_plays():
    client = mounted(bots={"Hoarder": Hoarder})
    ann = play_a_game(client, bot="Hoarder")
    assert ann.welcome["look"]["own_bots"] == ["Hoarder"]
    assert ann.last["swaps"] == ["0 swaps"] * 3


@pytest.mark.parametrize("bot", [*map(failing_in, ("act", "__init__", "to_data")), Cheat])
def test_a_bot_that_fails_is_replaced_by_ours_and_the_game_goes_on(bot, caplog):
    ann = play_a_game(mounted(bots={"Mine": bot}, bot="Mine"))
    assert ann.last["swaps"][1] != "0 swaps"
    assert [it.levelno for it in caplog.records] == [logging.ERROR]


def test_an_own_bot_keeps_its_memory_from_turn_to_turn(evening_of):
    made = []

    class Counted(CollectorBot):
        def __init__(self):
            made.append(self)

    evening = evening_of(bots={"Mine": Counted}, bot="Mine")
    [ann] = evening.game("Ann", players=2)
    evening.wait_for_turn(ann, 3)
    assert len(made) == 1


def test_a_saved_room_whose_bot_is_no_longer_offered_gets_a_collector(evening_of):
    evening = evening_of(bots={"Hoarder": Hoarder}, bot="Hoarder")
    [ann] = evening.game("Ann", players=3)
    evening.wait(5)
    evening.options = Options()
    evening.restart()
    ann = ann.come_back()
    assert evening.play_out(ann)["swaps"][1] != "0 swaps"
    assert ann.send(again=True)["lobby"]["bot"] == "collector"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"theme": 7}, "theme must be a Theme"),
        ({"art": {"Clwn": b""}}, "Clwn"),
        ({"bots": [Hoarder]}, "bots must map names to bots"),
        ({"bots": {"Mine": Hoarder()}}, "pass Hoarder, not Hoarder()"),
        ({"bots": {"expert": Hoarder}}, "built-in"),
        ({"bot": "Hoarder"}, "not a bot's name"),
        ({"bots": {"Mine": dict}}, "dict is no bot"),
        ({"identify": "user"}, "identify must be a function"),
        ({"on_game_over": lambda: None}, "on_game_over must be a function of one argument"),
        ({"pause": float("nan")}, "pause must be a number"),
        ({"public_url": 80}, "needs a whole address"),
        ({"database": "nowhere/games.sqlite"}, "cannot use nowhere"),
    ],
)
def test_a_bad_argument_is_named_and_no_file_is_made(folder, options, words):
    with pytest.raises(RuleError) as caught:
        create_app(**{"theme": BEDLAM, "database": "games.sqlite"} | options)
    assert words in str(caught.value)
    assert list(Path().iterdir()) == []


def test_an_identify_that_gives_something_else_is_told_so():
    with pytest.raises(TypeError, match=r"identify must return Player\(id, name\)"):
        get(mounted(identify=lambda _: {"id": 1}), "look")
