"""play, replay and simulate."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bedlam_rules import check_win, dump_theme
from bedlam_rules.design import simulate
from bedlam_rules.display import explain
from bedlam_rules.display.lettering import width
from bedlam_rules.hosting import Record, Won, describe, dumps, loads, replay
from bedlam_rules.playing.bot_game import play
from tests.builders import BEDLAM, PANDEMONIO, ROOT, ZOO_TOML

NIGHT_MARKET = ROOT / "examples/theme_package/bedlam_night_market/night-market.toml"


def test_a_game_is_told_in_the_themes_words_saved_and_told_again(cli):
    played = cli("play pandemonio --seed 3 --players 5 --level advanced --save game.json")
    record = loads(Path("game.json").read_bytes(), Record)
    assert record == play(PANDEMONIO, 5, seed=3, level="advanced")
    end = list(replay(record))[-1][0]
    assert played.out.endswith(describe(Won(check_win(end)), PANDEMONIO) + "\n")
    assert played.out.count("Colin the coffee cup stops") == end.turn
    assert all(words in played.out for words in ("Super Pandemonio", "playing piece", "ring"))
    assert cli("replay game.json").out == played.out.partition("\n")[2]
    assert " offers " in cli("replay game.json --verbose").out
    assert " offers " not in played.out


def test_an_unseeded_game_says_how_to_repeat_it(cli):
    first = cli("play bedlam").out
    assert cli("play bedlam --seed", re.match(r"Seed (\d+)", first)[1]).out == first


def test_a_record_with_no_winner_says_so(cli):
    record = play(BEDLAM, 2, seed=1)
    Path("part.json").write_text(dumps(Record(record.start, record.steps[:3])))
    assert cli("replay part.json").out.endswith("The record ends in turn 1, with no winner.\n")


def test_a_win_by_the_turn_limit_is_explained_and_no_other(cli):
    Path("brief.toml").write_text('name = "Brief"\nextends = "bedlam"\nrules.turn_limit = 2')
    assert "after turn 2, the leaders win.\nSeat" in cli("play brief.toml --seed 1").out
    assert "the leaders win" not in cli("play bedlam --seed 1").out


def test_a_bad_record_is_refused_before_any_of_it_is_told(cli):
    Path("cut.json").write_text(dumps(play(BEDLAM, 2, seed=1))[:-9])
    for file, cause in [("cut.json", "cut short"), ("gone.json", "no such"), (".", "not a file")]:
        result = cli("replay", file)
        assert (result.status, result.out) == (1, "")
        assert cause in result.err


def test_lanes_line_up_in_a_wide_script(cli):
    out = cli("play --seed 1 --players 8", str(NIGHT_MARKET)).out
    lanes = [line[: line.rindex("|")] for line in out.splitlines() if "|" in line]
    assert len(lanes) > 16
    assert len(set(map(width, lanes))) == 1
    assert [width(text) for text in ("abc", "夜市", "e\u0301", "🧑\u200d🚀", "✈\ufe0f")] == [
        3,
        4,
        1,
        2,
        2,
    ]


def test_markup_in_a_name_stays_text(cli):
    theme = BEDLAM.replace(name="[red]%s{0}", pictures=["[bold]$x$", "B", "C"])
    Path("odd.toml").write_text(dump_theme(theme))
    assert "[bold]$x$" in cli("play odd.toml --seed 1").out
    assert "[red]%s{0}" in cli("simulate odd.toml --games 3").out


def test_simulate_prints_the_librarys_report_whatever_the_jobs(cli):
    line = "simulate bedlam --games 20 --seed 2 --players 3 --bots idle,collector --chances 2"
    report = simulate(
        BEDLAM, 3, games=20, seed=2, bots=["idle", "collector"], chances=2, batched=True
    )
    for jobs in "12":
        command = [
            sys.executable,
            "-m",
            "bedlam_rules",
            *line.split(),
            "--json",
            "--no-advice",
            "--jobs",
            jobs,
        ]
        result = subprocess.run(command, capture_output=True, text=True)
        assert (json.loads(result.stdout), result.stderr) == (
            {
                "reports": [{"source": "bedlam", "table": "players", **report.to_data()}],
                "advice": [],
            },
            "",
        )
    assert (
        f"turns {report.turns.value:.1f} ({report.turns.low:.1f} to"
        in cli(line, "--no-advice").words
    )


@pytest.mark.parametrize(
    ("file", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_a_plot_is_written_in_the_format_of_its_name(cli, file, start):
    assert cli("simulate bedlam --games 3 --plot", file).status == 0
    assert (os.listdir(), Path(file).read_bytes()[: len(start)]) == ([file], start)


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--plot a.bmp", 2, ".png, .svg or .pdf"),
        ("--plot no/a.png", 1, "there is no folder"),
        ("--jobs 0", 2, "jobs must be"),
        ("--players 9", 2, "from 2 to 8"),
        ("--bots clever", 2, "not a bot's name"),
    ],
)
def test_bad_options_are_refused_before_any_game_is_played(cli, options, status, cause):
    result = cli(f"simulate bedlam --games 1000000000 {options}")
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_an_interrupted_save_leaves_the_old_file_and_no_other(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    cli("play bedlam --seed 1 --save game.json")
    old = Path("game.json").read_text()
    monkeypatch.setattr(Path, "replace", interrupt)
    assert cli("play bedlam --save game.json").status == 130
    assert (os.listdir(), Path("game.json").read_text()) == (["game.json"], old)


@pytest.mark.slow
def test_a_plot_is_drawn_whatever_backend_a_notebook_has_set(folder):
    command = [
        sys.executable,
        "-m",
        "bedlam_rules",
        "simulate",
        "bedlam",
        "--games",
        "2",
        "--plot",
        "a.png",
    ]
    subprocess.run(
        command, env=os.environ | {"MPLBACKEND": "inline_missing"}, check=True, capture_output=True
    )
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_a_verbose_replay_explains_every_move(cli):
    record = play(BEDLAM, 3, seed=1, level="advanced")
    Path("game.json").write_text(dumps(record))
    *_, (end, _) = replay(record)
    told = cli("replay game.json --verbose").words
    assert all(" ".join([f"Seat {seat}", *explain(end, seat)]) in told for seat in range(3))
    assert explain(end, 0)[0] not in cli("replay game.json").words


@pytest.mark.parametrize(("file", "text"), [("a.toml", "name ="), ("a.txt", ZOO_TOML)])
def test_a_theme_in_place_of_a_record_is_named(cli, file, text):
    Path(file).write_text(text, encoding="utf-8")
    assert "this is a theme, not a saved game; try play" in cli("replay", file).err
