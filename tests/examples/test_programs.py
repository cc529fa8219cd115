"""The examples that run by themselves. The site, policy and theme package have tests apart."""

import json
import re
import subprocess
import sys
from itertools import product

import pytest

from bedlam_rules import read_theme
from bedlam_rules.design import simulate
from bedlam_rules.testing import check_theme
from tests.builders import EXAMPLE_THEMES, ROOT

EXAMPLES = ROOT / "examples"


def run(program, folder, *arguments):
    command = [sys.executable, EXAMPLES / program, *arguments]
    return subprocess.check_output(command, cwd=folder, text=True)


def test_no_program_is_left_untested():
    programs = {path.relative_to(EXAMPLES).as_posix() for path in EXAMPLES.rglob("*.py")}
    tested_here = {"counting_bot.py", "offer_board.py", "search_bot.py"}
    assert programs == {*tested_here, "game_site.py", "ppo/bot.py", "ppo/train.py"}


@pytest.mark.slow
def test_the_kit_finds_the_offer_boards_bug_and_passes_the_fix(folder):
    output = run("offer_board.py", folder)
    assert output.startswith("OfferBoardMachine fails\n")
    assert "'name': 'Plain'" in output
    assert output.endswith("FixedOfferBoardMachine passes\n")


@pytest.mark.slow
def test_the_search_bot_plays_whole_games(folder):
    shares = dict(re.findall(r"(\w+): (\d+)% of wins", run("search_bot.py", folder)))
    assert list(shares) == ["SearchBot", "collector"]
    assert abs(sum(map(int, shares.values())) - 50) <= 1


def wins_and_stalls(games, folder):
    """The counting bot's share of wins with its lower bound, in percent, and the games stalled."""
    pattern = rf"CountingBot wins (.+)% \((.+)% to .*\n(\d+) of {games} games stalled\n"
    return map(float, re.fullmatch(pattern, run("counting_bot.py", folder, str(games))).groups())


@pytest.mark.slow
def test_the_counting_bot_wins_more_than_a_fair_share_against_three_experts(folder):
    _wins, at_least, stalled = wins_and_stalls(20, folder)
    assert at_least > 25
    assert stalled == 0


@pytest.mark.release
def test_the_counting_bot_wins_three_games_in_five_and_seldom_stalls(folder):
    _wins, at_least, stalled = wins_and_stalls(800, folder)
    assert at_least >= 60
    assert stalled < 0.02 * 800


def test_the_example_themes_are_clean_and_keep_the_contract(cli):
    files = [path for path in EXAMPLES.rglob("*.toml") if path.name != "pyproject.toml"]
    for result in json.loads(cli("check --json", *map(str, files)).out)["themes"]:
        # A translation may lag behind a new phrase.
        doubts = [
            it
            for it in result["warnings"]
            if "players will read English" not in it["message"]
            or not it["key"].startswith("phrases")
        ]
        assert (result["problems"], doubts) == ([], [])
    for path in files:
        check_theme(read_theme(path))


@pytest.mark.parametrize("name", EXAMPLE_THEMES)
@pytest.mark.release
def test_no_example_theme_stalls_or_has_an_unfair_seat(name):
    theme = EXAMPLE_THEMES[name]
    levels = ["main", "advanced"] if theme.rules.advanced_level else ["main"]
    for players, level in product(range(theme.players.min, theme.players.max + 1), levels):
        report = simulate(theme, players, level=level, batched=True)
        assert (report.stalled, [it for it in report.findings if "Seat" in it]) == (0, [])
