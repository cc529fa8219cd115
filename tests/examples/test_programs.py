"""The examples that run by themselves. The server and the theme package have their own tests."""

import re
import subprocess
import sys

from bedlam_rules import read_theme
from bedlam_rules.cli.main import main
from bedlam_rules.testing import check_theme
from tests.builders import ROOT

EXAMPLES = ROOT / "examples"


def run(program, folder):
    return subprocess.check_output([sys.executable, EXAMPLES / program], cwd=folder, text=True)


def test_no_program_is_left_untested():
    programs = {path.relative_to(EXAMPLES).as_posix() for path in EXAMPLES.rglob("*.py")}
    server = {f"server/{name}.py" for name in ("host", "web", "rooms", "messages", "store")}
    assert programs == {"offer_board.py", "search_bot.py", "pettingzoo_env.py", *server}


def test_the_kit_finds_the_offer_boards_bug_and_passes_the_fix(folder):
    output = run("offer_board.py", folder)
    assert output.startswith("OfferBoardMachine fails\n")
    assert "'name': 'Plain'" in output
    assert output.endswith("FixedOfferBoardMachine passes\n")


def test_the_pettingzoo_example_plays_a_game(folder):
    assert run("pettingzoo_env.py", folder).count("reward") == 4


def test_the_search_bot_plays_whole_games(folder):
    shares = dict(re.findall(r"(\w+): (\d+)% of wins", run("search_bot.py", folder)))
    assert list(shares) == ["SearchBot", "collector"]
    assert abs(sum(map(int, shares.values())) - 50) <= 1


def test_the_example_themes_are_clean_and_keep_the_contract():
    files = [path for path in EXAMPLES.rglob("*.toml") if path.name != "pyproject.toml"]
    assert main(["check", "--strict", *map(str, files)]) == 0
    for path in files:
        check_theme(read_theme(path))
