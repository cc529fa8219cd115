"""What ``simulate`` and ``odds`` say."""

import json
import re
import tomllib
from itertools import product
from pathlib import Path

import pytest

from bedlam_rules.theme.catalogue import PHRASES
from bedlam_rules.theme_files.languages import phrases_shown_by
from tests.builders import BEDLAM, ROOT


def test_one_look_gives_a_row_for_each_level_and_number_of_players(cli):
    result = cli("simulate bedlam --players 2-4 --level both --games 100 --chances 2 --plot a.png")
    assert re.findall(r"(?m)^(main|advanced) +(\d) ", result.out) == list(
        product(("main", "advanced"), "234")
    )
    assert "played in batches" in result.out
    assert "Bedlam, advanced, 2 players: A bonus came up in no game." in result.out
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert "played one by one" in cli("simulate bedlam --games 2 --no-batch").out
    assert cli("simulate bedlam --players 6-2").status == 2


def test_the_worst_seat_stands_beside_what_chance_alone_gives(cli):
    result = cli("simulate bedlam --players 2,4 --games 400 --chances 2")
    assert "tied worst seat by chance stalled" in result.words
    two, four = map(float, re.findall(r"(?m)^main .* ([\d.]+)% +0$", result.out))
    assert (
        8 < two < 12 < 18 < four < 23
    )  # 2.2 and 2.5 standard errors of a fair seat, less for ties


def test_two_drafts_of_one_name_go_by_their_files(cli):
    Path("a.toml").write_text('name = "Bedlam"\nextends = "bedlam"')
    assert "interval. a.toml bedlam chances" in cli("simulate a.toml bedlam --games 1").words
    assert "interval. Bedlam chances" in cli("simulate a.toml --games 1").words


@pytest.mark.parametrize("how", ["", "--no-batch"])
def test_a_stalled_game_is_won_by_nobody(cli, how):
    Path("a.toml").write_text(
        'name = "A"\nextends = "bedlam"\nboard.length = 4\nrules = { moves = [-1, -1, 2] }'
    )
    line = f"simulate a.toml --games 100 --chances 1 --bots idle,novice --json {how}"
    [report] = json.loads(cli(line).out)["reports"]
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
        "simulate --level both --players 2-3 --games 100 --chances 2",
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
        return cli(f"simulate brief.toml --games 200 --players {players}").words

    assert "100% of games last until the turn_limit, which is turn 3." in said(3)
    assert "turn_limit" not in said(40)


def test_a_worst_seat_past_its_figure_for_chance_is_never_passed_over(cli):
    Path("b.toml").write_text('name = "B"\nextends = "bedlam"\nrules.ties = "furthest"')
    slightly_unfair = cli("simulate b.toml --games 5000 --players 3-4").words
    assert "3 players: The worst seat is further off than luck usually" in slightly_unfair
    assert "Nothing is significantly off" not in slightly_unfair
