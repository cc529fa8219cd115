"""What ``playtest`` reads and says. How well it finds the bots is in tests/design."""

import json
import re
import shlex
from pathlib import Path

import pytest

from bedlam_rules import deal, dump_theme, read_theme
from bedlam_rules.hosting import Record, Swapped, dumps, replay, to_data
from bedlam_rules.playing import Session
from bedlam_rules.playing.bot_game import play
from tests.builders import BEDLAM

SHORT = BEDLAM.replace(name="Short", board={"length": 5}, timer={"seconds": 9})


def save(name, theme=SHORT, players=4, *, seed=1, steps=None, people=None, **terms):
    record = play(theme, players, seed=seed, **{"bots": ["novice"], "chances": 4} | terms)
    record = Record(record.start, record.steps[:steps], people=people)
    Path(name).write_text(dumps(record), encoding="utf-8")
    return record


def test_it_sets_each_seat_beside_the_bots_and_gives_a_command_that_runs(cli):
    Path("my game.toml").write_text(dump_theme(SHORT), encoding="utf-8")
    Path("tuned-my game.toml").touch()
    for seed in range(3):
        save(f"{seed}.json", seed=seed, bots=["random"], chances=3)
    result = cli("playtest 0.json 1.json 2.json ./2.json")
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("Short: 3 games, with ")
    assert "These people play most like --bots random --chances 3." in result.out
    rows = re.findall(r"(?m)^(seat \d|all of them) +\d+( +\d\.\d\d \(\d\.\d\d\)){2}$", result.out)
    assert [label for label, _ in rows] == ["seat 0", "seat 1", "seat 2", "seat 3", "all of them"]
    assert "Luck alone could have moved the people's matches by 0." in result.out

    _, *command = shlex.split(result.out.splitlines()[-1])
    assert "with 3 chances a turn" in cli("", *command, "--players", "2", "--effort", "0.01").out
    assert read_theme("tuned-my game-2.toml").name == "Short"


def test_json_has_the_counts_of_the_record(cli):
    record = save("game.json", players=2, chances=2)
    found = json.loads(cli("playtest game.json --json").out)
    steps = list(replay(record))
    turns = steps[-1][0].turn
    swaps = sum(isinstance(event, Swapped) for _, events in steps for event in events)
    assert (found["theme"], found["files"], found["turns"]) == ("Short", ["game.json"], turns)
    assert found["seats"]["1"]["played"]["swaps"] == swaps / turns > 0
    assert list(found["people"]["predicted"]) == ["matches", "swaps", "bonuses", "twists"]
    assert found["command"].startswith("bedlam-rules tune THEME.toml --level main --bots ")


def test_one_seat_of_one_game_is_not_much_to_go_on(cli):
    save("game.json", SHORT.replace(rules={"turn_limit": 6}), level="advanced", chances=2)
    result = cli("playtest game.json --seats 1")
    assert re.findall(r"(?m)^seat \d", result.out) == ["seat 1"]
    for words in (
        "turns matches swaps bonuses twists",
        "These records cannot tell the following apart:",
        "The other seats played like --bots",
        "More records would narrow that.",
        "so record 3 or more.",
        "One seat shows one person's habits.",
        "Put the theme's file in place of THEME.toml.",
    ):
        assert words in result.words


def test_an_unfinished_game_counts_and_one_with_no_scored_turn_is_left_out(cli):
    save("begun.json", steps=1)
    result = cli("playtest begun.json")
    assert (result.status, "these records have no scored turn" in result.err) == (1, True)
    save("most.json", steps=-1)
    result = cli("playtest begun.json most.json")
    assert result.err == "warning: begun.json has no scored turn, so it is left out\n"
    assert result.out.startswith("Short: 1 game,")
    assert "No game was played to its end." in result.out


@pytest.mark.parametrize(
    ("other", "words"),
    [(BEDLAM, '"Bedlam"'), (SHORT.replace(board={"length": 6}), "another version of it")],
)
def test_records_of_different_themes_are_refused(cli, other, words):
    save("a.json", steps=0)
    save("b.json", other, steps=0)
    result = cli("playtest a.json b.json")
    assert (result.status, result.out) == (1, "")
    assert f'different themes: a.json is of "Short", and b.json is of {words};' in result.err


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("game.json --seats 2-4", 2, "--seats names seat 4, but game.json has only seats 0 to 3"),
        ("game.json --seats me", 2, "is not a number"),
        ("game.json lost.json", 1, "lost.json: there is no such file"),
        ("short.toml", 1, "this is a theme, not a saved game"),
        ("broken.json", 1, "broken.json: "),
    ],
)
def test_what_cannot_be_read_is_named(cli, line, status, words):
    save("game.json")
    Path("short.toml").write_text(dump_theme(SHORT), encoding="utf-8")
    Path("broken.json").write_text("{")
    result = cli(f"playtest {line}")
    assert (result.status, result.out, words in result.err) == (status, "", True)


@pytest.mark.slow
def test_only_the_people_of_each_record_are_measured(cli):
    for seed, people in enumerate([(0,), (2,), ()]):
        save(f"{seed}.json", seed=seed, people=people)
    result = cli("playtest 0.json 1.json 2.json")
    assert re.match(
        r"Short: 2 games, .* Measured: seats 0 and 2, which people played\.\n", result.out
    )
    assert result.err == "warning: bots played all of 2.json, so it is left out\n"
    found = json.loads(cli("playtest 0.json 1.json --json").out)
    assert found["people"]["turns"] == found["scored_turns"]


def test_a_slow_person_among_quick_bots_is_not_taken_for_quick(cli):
    for seed in range(3):
        session = Session(deal(SHORT, 4, seed=seed), seed=seed, now=0, chances=8)
        for seat in (1, 2, 3):
            session.set_bot(seat, "collector")
        while session.deadline is not None:
            session.advance(session.deadline)
        Path(f"{seed}.json").write_text(dumps(session.record))
    found = json.loads(cli("playtest 0.json 1.json 2.json --json").out)
    assert (list(found["seats"]), found["settings"][0]["chances"]) == (["0"], 1)


def test_for_a_record_that_does_not_name_its_people_the_first_line_says_what_was_measured(cli):
    save("old.json", players=2)
    first_line = cli("playtest old.json").out.splitlines()[0]
    assert "Measured: seats 0 and 1, since a record does not say who the people were" in first_line


def test_a_game_that_was_downloaded_twice_is_one_game(cli):
    Path("game (1).json").write_text(json.dumps(to_data(save("game.json")), indent=1))
    result = cli("playtest game.json", "game (1).json")
    assert result.out.startswith("Short: 1 game, ")
    assert "game (1).json is the same game as game.json, so it is counted once" in result.err
