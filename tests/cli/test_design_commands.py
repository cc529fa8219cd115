"""What ``simulate`` and ``odds`` say."""

import json
import re
import time
import tomllib
from pathlib import Path

import pytest

from bedlam_rules.cli import console
from bedlam_rules.theme.catalogue import PHRASES
from bedlam_rules.theme_files.languages import phrases_shown_by
from tests.builders import BEDLAM, ROOT

GARDEN = 'name = "Garden"\npictures = ["A", "B", "C", "D", "E"]\nplayers.max = 4\n'


@pytest.mark.slow
def test_with_no_options_the_whole_edition_is_judged_on_one_screen(cli):
    Path("garden.toml").write_text(GARDEN)
    lines = cli("simulate garden.toml").out.splitlines()
    assert lines[1].startswith("For 2 to 4 beginners, a game takes ")
    assert re.fullmatch(
        r"For 2 to 4 practised players: \d+% to 100% of games end in a tie.", lines[3]
    )
    assert [line[0] for line in lines if line[:1].isdigit()] == ["2", "3", "4"]
    assert "swap_limit = 1 and redeal = true under [rules]" in lines[-3]
    assert len(lines) < 25


@pytest.mark.slow
def test_advice_for_one_number_of_players_is_tried_at_all_of_them(cli):
    Path("garden.toml").write_text(GARDEN)
    found = json.loads(cli("simulate garden.toml --players 4 --games 200 --json").out)
    assert [(it["table"], it["players"]) for it in found["reports"]] == [
        ("beginners", 4),
        ("practised players", 4),
    ]
    assert found["advice"][0]["changes"]["rules.swap_limit"] == 1  # which only two players need


def test_each_level_has_a_table(cli):
    result = cli(
        "simulate bedlam --players 2-4 --level both --games 100 --chances 2",
        *("--no-advice", "--plot", "a.png"),
    )
    assert re.findall(r"(?m)^(main|advanced|\d)\b", result.out) == [
        "main",
        *"234",
        "advanced",
        *"234",
    ]
    assert "played in batches" in result.out
    assert "For 2 to 4 players at the advanced level: A bonus is rare: 0.00" in result.out
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert cli("simulate bedlam --players 6-2").status == 2


def test_one_by_one_it_says_how_much_it_could_miss(cli):
    result = cli("simulate bedlam --players 3 --chances 1 --games 100 --no-batch --no-advice")
    assert re.search(r"played one by one.\nSo few can miss a lane that is 3\d% off", result.out)


@pytest.mark.parametrize(
    ("options", "rows"), [("", 0), ("--level advanced", 2), ("--bots novice,expert", 2)]
)
def test_bots_that_play_alike_have_no_rows_of_their_own(cli, options, rows):
    assert cli(f"simulate bedlam --players 4 --games 5 {options}").out.count("wins by each") == rows


@pytest.mark.slow
def test_two_drafts_are_compared_in_what_differs_and_for_whom(cli):
    rules = "[rules]\nties = 'play_on'\nturn_limit = 30\nredeal = true\n"
    Path("a.toml").write_text(f"{GARDEN}{rules}")
    Path("b.toml").write_text(f"{GARDEN}{rules}swap_limit = 1\n")
    Path("c.toml").write_text(f"{GARDEN}{rules}")
    said = cli("simulate a.toml b.toml --games 400").out
    assert re.search(
        r"b.toml is better in ties, for 2 .*practised players. With 2: 2\d% against 9\d%", said
    )
    assert "a.toml is better in ties" not in said
    assert cli("simulate a.toml c.toml --games 400").out.startswith("These games show no draft")


def test_slow_work_shows_its_progress_in_a_pipe(monkeypatch, capsys):
    monkeypatch.setattr(console, "_SECONDS_BETWEEN_LINES", 0.01)
    said = ""
    with console.progress_bar("Tuning") as show:
        show(0.25)
        for _ in range(500):
            if "Tuning: 25% done\n" in (said := said + capsys.readouterr().err):
                break
            time.sleep(0.01)
    assert "Tuning: 25% done\n" in said


def test_the_worst_lane_stands_beside_what_chance_alone_gives(cli):
    result = cli("simulate bedlam --players 2,4 --games 400 --chances 2")
    assert "tied worst lane by chance" in result.words
    two, four = map(float, re.findall(r"(?m)^\d .* (\d+)%$", result.out))
    # 2.2 and 2.5 standard errors of a fair lane, less for ties
    assert 8 < two < 12 < 18 < four < 23


@pytest.mark.slow
def test_two_drafts_of_one_name_go_by_their_files(cli):
    Path("a.toml").write_text('name = "Bedlam"\nextends = "bedlam"')
    assert {"a.toml", "bedlam"} < set(cli("simulate a.toml bedlam --games 1").out.splitlines())
    assert cli("simulate a.toml --games 1").out.startswith("Bedlam\n")


@pytest.mark.parametrize("how", ["", "--no-batch"])
def test_a_stalled_game_is_won_by_nobody(cli, how):
    Path("a.toml").write_text(
        'name = "A"\nextends = "bedlam"\nboard.length = 4\nrules = { moves = [-1, -1, 2] }'
    )
    line = "simulate a.toml --players 4 --games 100 --chances 1 --bots idle,novice"
    [report] = json.loads(cli(f"{line} --json --no-advice {how}").out)["reports"]
    won = 1 - report["stalled"] / 100
    assert 0 < won < 0.99
    assert sum(it["value"] for it in report["wins_by_seat"]) == pytest.approx(won)
    assert sum(2 * it["value"] for it in report["wins_by_bot"].values()) == pytest.approx(won)


@pytest.mark.parametrize("command", ["simulate", "odds", "tune -o new.toml"])
def test_a_saved_game_is_not_taken_for_a_theme(cli, command):
    cli("play bedlam --seed 1 --chances 1 --save game.json")
    result = cli(f"{command} game.json")
    assert (result.status, "this is a saved game; try replay" in result.err) == (1, True)


def test_nothing_reports_on_the_advanced_level_of_a_theme_that_has_none(cli):
    farmyard = str(ROOT / "examples/themes/farmyard.toml")
    for line in (
        "simulate --level both --players 2-3 --games 100 --chances 2 --no-advice",
        "simulate --games 2",
        "odds",
        "check",
    ):
        assert not re.search("(?i)advanced|bonus|twist", cli(line, farmyard).out)
    assert "Advanced" not in cli("show", farmyard).out.partition("The board")[2]


def test_a_translation_starts_as_live_english_lines_and_check_says_what_it_lacks(cli):
    assert cli("new pl --language pl --extends", str(ROOT / "themes/bedlam.toml")).status == 0
    text = Path("pl.toml").read_text(encoding="utf-8")
    assert list(tomllib.loads(text)["phrases"]) == [
        name for name in PHRASES if name in phrases_shown_by(BEDLAM)
    ]
    assert (
        "## $who is a player's name. Placeholders: $who and $count. "
        'The form is chosen by $count.\ncalled.1 = "$who' in text
    )
    assert (
        "phrases.rule_aim: players will read English for rule_aim, rule_deck"
        in cli("check pl.toml").out
    )
    assert "language tag" in cli("new de --language German").err


@pytest.mark.parametrize("players", ["4", "3-4"])
def test_games_that_the_turn_limit_ends_are_pointed_out(cli, players):
    def said(limit):
        Path("brief.toml").write_text(f'name = "B"\nextends = "bedlam"\nrules.turn_limit = {limit}')
        return cli(f"simulate brief.toml --games 200 --no-advice --players {players}").words

    assert "100% of games last until the turn_limit." in said(3)
    assert "turn_limit" not in said(40)


def test_a_lane_that_looks_unfair_is_never_passed_over(cli):
    Path("b.toml").write_text('name = "B"\npictures = ["A", "B", "C", "D", "E", "F"]')
    line = "simulate b.toml --players 5 --level advanced --chances 10 --no-advice"
    doubt = "% off. It takes more games to tell whether that is truly over 10%."
    assert doubt in cli(f"{line} --games 2000").out
    assert "Each figure is from 2,000 games" not in cli(line).out  # by default, it looks closer
