"""A command replaces only its own earlier output, and only if nobody has edited it."""

import io
import json
import os
from pathlib import Path

import pytest
from PIL import Image

from bedlam_rules.cli import play
from bedlam_rules.cli.console import CommandError
from bedlam_rules.cli.output import check_output, write_output
from bedlam_rules.hosting import Record, loads

PLOT = "simulate bedlam --games 2 --chances 1 --plot"
WRITERS = {
    "box.html": "print bedlam --players 2 -o",
    "plot.png": PLOT,
    "plot.svg": PLOT,
    "plot.pdf": PLOT,
    "schema.json": "schema -o",
    "game.json": "play bedlam --chances 1 --save",
}


def assert_refused(cli, line, name):
    before = Path(name).read_bytes()
    result = cli(line, name)
    assert (result.status, result.out, Path(name).read_bytes()) == (1, "", before)
    assert "is untouched" in result.err


@pytest.mark.parametrize(("name", "line"), WRITERS.items())
def test_a_command_replaces_its_own_output_until_that_is_edited(cli, name, line):
    assert cli(line, name).status == 0
    os.chmod(name, 0o600)
    assert cli(line, name).status == 0
    assert (os.listdir(), os.stat(name).st_mode & 0o777) == ([name], 0o600)
    written = Path(name).read_bytes()
    for edited in (written + b" ", written.replace(b"e", b"E", 1), b"My thesis"):
        Path(name).write_bytes(edited)
        assert_refused(cli, line, name)


def test_a_sealed_file_is_still_sound(cli):
    cli(PLOT, "plot.png")
    cli("schema -o schema.json")
    with Image.open("plot.png") as plot:
        plot.verify()
    assert json.loads(Path("schema.json").read_bytes())["$comment"].startswith("bedlam-rules")


def test_one_command_does_not_replace_the_output_of_another(folder):
    write_output(Path("a.pdf"), b"%PDF-1.4\nstartxref\n9\n%%EOF\n", "print")
    check_output(Path("a.pdf"), "print")
    with pytest.raises(CommandError, match="is not as simulate wrote it"):
        check_output(Path("a.pdf"), "simulate")


def test_a_game_that_a_person_played_is_never_replaced(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert cli("play bedlam --seat 2 --save game.json").status == 0
    assert loads(Path("game.json").read_bytes(), Record).people == (2,)
    for line in ("play bedlam --human --save", "play bedlam --save"):
        assert_refused(cli, line, "game.json")


def test_a_record_that_does_not_say_who_played_is_never_replaced(cli):
    old = Path(__file__).parents[1] / "release/format_3/record.json"
    Path("game.json").write_bytes(old.read_bytes())
    assert_refused(cli, "play bedlam --save", "game.json")


def test_a_game_is_not_lost_if_its_name_is_taken_while_it_is_played(cli, monkeypatch):
    monkeypatch.setattr(play.HumanSeat, "play", lambda _: Path("game.json").write_text("Mine"))
    assert "saved in game-2.json" in cli("play bedlam --human --save game.json").out
    assert Path("game.json").read_text() == "Mine"
    assert loads(Path("game-2.json").read_bytes(), Record).people == (0,)


def test_a_game_is_not_lost_if_its_folder_goes_while_it_is_played(cli, monkeypatch, folder):
    os.mkdir("games")
    monkeypatch.setattr(play, "gettempdir", lambda: folder)
    monkeypatch.setattr(play.HumanSeat, "play", lambda _: os.rmdir("games"))
    assert "bedlam-game.json" in cli("play bedlam --human --save games/game.json").out
    assert loads(Path("bedlam-game.json").read_bytes(), Record).people == (0,)


@pytest.mark.parametrize("name", ["link.json", "x" * 300])
def test_a_place_that_cannot_be_written_is_refused_before_the_game(cli, name):
    os.symlink("gone/game.json", "link.json")
    result = cli("play bedlam --human --save", name)
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("error: cannot write")
