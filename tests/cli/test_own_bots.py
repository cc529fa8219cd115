"""``module:name``, wherever a command takes a bot."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bedlam_rules import read_theme
from tests.builders import BEDLAM
from tests.server.hosts import Client, HostProcess

MODULE = """
import numpy as np
from bedlam_rules.learning import as_bot
from bedlam_rules.playing import CollectorBot, IdleBot

class Hoarder(IdleBot):
    pass

class Mine(CollectorBot):
    pass

class Rude:
    pass

def policy(observations):
    return np.column_stack([1 - observations[:, 16:24], np.ones(len(observations))]).astype(int)

for_four = as_bot(lambda it: policy(it.reshape(-1, 95)))  # which does not pickle
expert, instance = Hoarder, Hoarder()
"""
SHORT = 'name = "Short"\nextends = "bedlam"\n[board]\nlength = 4\n'


@pytest.fixture(autouse=True)
def my_bots(folder, monkeypatch):
    Path("my_bots.py").write_text(MODULE)
    Path("broken.py").write_text("open('weights.zip')")
    Path("short.toml").write_text(SHORT)
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_play_seats_it_under_its_name(cli):
    told = cli(
        "play short.toml --seed 1 --bots my_bots:Hoarder,my_bots:expert,expert,my_bots:for_four"
    )
    assert told.status == 0
    assert set(told.out.splitlines()[0].rstrip(".").split(": ")[-1].split(", ")) == {
        "Hoarder",
        "my_bots:expert",
        "expert",
        "for_four",
    }


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "is_batched"), [("Hoarder", False), ("for_four", True)])
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_simulate_gives_the_same_with_workers(cli, bot, is_batched, start):
    line = f"simulate short.toml --players 4 --games 40 --json --bots my_bots:{bot},collector"
    program = f"import multiprocessing as m; m.set_start_method({start!r}); "
    program += "from bedlam_rules.__main__ import main; main()"
    command = [sys.executable, "-I", "-c", program, *line.split(), "--jobs", "2"]
    data = json.loads(cli(line).out)
    assert json.loads(subprocess.check_output(command)) == data
    [report] = data["reports"]
    assert (list(report["wins_by_bot"]), report["batched"]) == ([bot, "collector"], is_batched)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["Mine", "for_four"])
def test_tune_searches_with_it_and_only_for_the_players_that_are_named(cli, bot):
    terms = "--players 4 --chances 2 --minutes 1 --effort 0.02"
    told = cli(f"tune short.toml {terms} -o new.toml --bots my_bots:{bot}")
    assert (told.err, read_theme("new.toml").board.length < 4) == ("", True)


def test_serve_offers_it_in_the_lobby_and_seats_it(stack):
    host = HostProcess(
        BEDLAM.replace(rules={"turn_limit": 1}), "--bots", "my_bots:Hoarder,my_bots:for_four"
    )
    stack.callback(host.kill)
    ann = Client(stack, host, name="Ann", players=4, level="main")
    assert ann.welcome["look"]["own_bots"] == ["Hoarder", "for_four"]
    assert ann.until(lambda it: True)["lobby"]["bot"] == "Hoarder"
    ann.send(settings={"bot": "for_four"})
    ann.send(start=True)
    ann.send(done=True, game=1, turn=1)
    ann.until(lambda it: any(event["type"] == "called" for event in it["events"]))
    ann.send(settings={"bot": "my_bots:Mine"})
    assert ann.refusal()["code"] == "bad_settings"  # a page cannot name code
    assert Path("host.log").read_text() == ""


@pytest.mark.parametrize(
    "command", ["play bedlam", "simulate bedlam", "tune bedlam -o a.toml", "serve"]
)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("my_bot:Hoarder", "cannot import my_bot:Hoarder: ModuleNotFoundError"),
        ("broken:Bot", "No such file or directory: 'weights.zip'"),
        ("my_bots:Horder", 'did you mean "Hoarder"'),
        ("my_bots.py:Hoarder", "must be module:name"),
        ("my_bots:", "must be module:name"),
        ("my_bots:Rude", "has no method act"),
        ("my_bots:instance", "name a class"),
        ("my_bots:policy", "name as_bot(policy)"),
    ],
)
def test_a_name_that_is_no_bot_is_refused_before_anything_starts(cli, command, name, words):
    told = cli(f"{command} --bots {name}")
    assert (told.status, told.out, words in told.err) == (2, "", True)
    assert list(Path().glob("*.sqlite")) == list(Path().glob("a.*")) == []
