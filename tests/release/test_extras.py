"""Each extra does its job with no other beside it. ``PYTHON=`` chooses the Python that is tried."""

import json
import socket
import subprocess
import sys
import time
from urllib.error import URLError
from urllib.request import urlopen

import pytest
from websockets.sync.client import connect

from bedlam_rules import read_art
from benchmarks.photos import family_edition
from tests.builders import ROOT
from tests.release.environments import Environment, build, oldest_versions

pytestmark = pytest.mark.release

PLUGIN = ROOT / "examples/theme_package"


@pytest.fixture(params=["wheel newest", "wheel oldest", "git oldest"])
def with_extra(request, tmp_path):
    source, versions = request.param.split()
    url = build("wheel", tmp_path).as_uri() if source == "wheel" else f"git+{ROOT.as_uri()}"
    pins = tmp_path / "pins.txt"
    pins.write_text("\n".join(oldest_versions()) if versions == "oldest" else "")
    return lambda extra: Environment(tmp_path, f"bedlam-rules[{extra}] @ {url}", "-c", pins)


def test_testing_works_alone_and_is_typed(with_extra, request):
    installed = with_extra("testing")
    assert "passes" in installed.run("python", ROOT / "examples/offer_board.py")
    typing = [sys.executable, "-m", "mypy", "--strict", "--python-executable", installed.python]
    if "oldest" in request.node.name:  # whose own run_state_machine_as_test has no types
        typing.append("--untyped-calls-exclude=hypothesis")
    assert "Success" in installed.run(*typing, ROOT / "examples/offer_board.py")


def test_design_works_alone(with_extra, tmp_path):
    installed = with_extra("design")
    installed.run("bedlam-rules", "simulate", "bedlam", "--games", "5", "--plot", "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    (tmp_path / "zoo.toml").write_text('# Mine\nname = "Zoo"\nextends = "bedlam"\n')
    installed.run("bedlam-rules", "tune", "zoo.toml", "--in-place", "--players", "3")
    assert (tmp_path / "zoo.toml").read_text().startswith("# Mine\n")
    assert "lanes" in (tmp_path / "zoo.toml").read_text()


@pytest.mark.parametrize("extra", ["art", "all"])
def test_photos_work_with_the_extra(with_extra, tmp_path, extra):
    theme = family_edition(tmp_path / "edition", (800, 600))
    assert with_extra(extra).run("bedlam-rules", "check", "--strict", theme).endswith(": ok\n")


def test_export_works_alone(with_extra, tmp_path):
    with_extra("export").run("bedlam-rules", "export", "bedlam", "-o", "images", "--dpi", "72")
    assert len(list((tmp_path / "images").rglob("*.png"))) > 8


def test_learning_works_alone(with_extra):
    program = (
        "from bedlam_rules.learning import env, vector_env; "
        + ("env('bedlam').reset(seed=1); " if sys.version_info < (3, 15) else "")
        + "games = vector_env('bedlam', 5); games.reset(seed=1); "
        "print(len(games.step(games.action_space.sample())[0]))"
    )
    assert with_extra("learning").run("python", "-c", program).split()[-1] == "5"


def test_pydantic_works_alone(with_extra):
    program = (
        "from pydantic import TypeAdapter; from bedlam_rules.pydantic import View; "
        "print(TypeAdapter(View).json_schema())"
    )
    assert "own_call" in with_extra("pydantic").run("python", "-c", program)


def test_serve_works_alone_and_serves_a_plugins_edition_with_its_art(with_extra, tmp_path):
    installed = with_extra("serve")
    installed.install(build("wheel", tmp_path, PLUGIN))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, serve = f"http://127.0.0.1:{port}/", ["serve", "night-market", "--port", str(port)]
    command = [installed.python, "-I", "-m", "bedlam_rules", *serve]
    with subprocess.Popen(command, cwd=tmp_path) as server:
        try:
            assert b"<script" in first_answer(address)
            cards = json.loads(first_answer(f"{address}look"))["cards"]
            images = {first_answer(address + it["picture"]) for it in cards if it["picture"]}
            assert set() < images <= set(read_art(next(PLUGIN.rglob("night-market.toml"))).values())
            with connect(f"ws://127.0.0.1:{port}/socket", proxy=None) as page:
                page.send(json.dumps({"name": "Red", "players": 4, "level": "main"}))
                assert "token" in json.loads(page.recv(timeout=20))
        finally:
            server.terminate()


def first_answer(url):
    for _ in range(300):
        try:
            with urlopen(url) as response:
                return response.read()
        except URLError:
            time.sleep(0.1)
    pytest.fail("the server did not start")
