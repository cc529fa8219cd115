import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from bedlam_rules import Theme, dump_theme
from bedlam_rules.hosting import dumps
from bedlam_rules.playing import play
from tests.builders import ROOT, ZOO, ZOO_TOML
from tests.docs.pages import blocks
from tests.release.environments import Environment, build
from tests.theme.test_format_2 import NEW

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PLUGIN = ROOT / "examples/theme_package"


def assert_works_with_no_extras(installed):
    sessions = [block.text for block in blocks(ROOT / "README.md") if block.language == "pycon"]
    (installed.folder / "readme.txt").write_text("\n".join(sessions), encoding="utf-8")
    assert "Test passed" in installed.run("python", "-m", "doctest", "-v", "readme.txt")
    listing = "from importlib.metadata import *; print(*sorted(d.name for d in distributions()))"
    assert installed.run("python", "-c", listing).split() == ["attrs", "bedlam-rules"]
    assert installed.run("bedlam-rules", "play", "bedlam", "--seed", "1").endswith("!\n")
    assert installed.run("bedlam-rules", "check", "pandemonio") == "pandemonio: ok\n"
    assert "wins by seat" in installed.run("bedlam-rules", "simulate", "bedlam", "--games", "2")
    plotting = installed.run("bedlam-rules", "simulate", "bedlam", "--plot", "a.png", status=1)
    assert "bedlam-rules[design]" in plotting
    assert "bedlam-rules[design]" in installed.run(
        "bedlam-rules", "tune", "bedlam", "-o", "a.toml", status=1
    )
    assert "Wrote bedlam.html" in installed.run("bedlam-rules", "print", "bedlam")
    importing = installed.run("python", "-c", "import bedlam_rules.testing", status=1)
    assert "bedlam-rules[testing]" in importing


def test_the_wheel_works_alone_and_with_a_plugin_beside_a_broken_one(tmp_path):
    source = tmp_path / "source"
    for part in ("src", "themes"):
        shutil.copytree(ROOT / part, source / part)
    for part in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / part, source)
    (source / "themes/dropped-in.toml").write_text(ZOO_TOML)
    installed = Environment(tmp_path, build("wheel", tmp_path, source))
    shutil.rmtree(source)
    assert_works_with_no_extras(installed)
    assert 'name = "Zoo"' in installed.run("bedlam-rules", "show", "dropped-in")

    broken = shutil.copytree(PLUGIN, tmp_path / "broken")
    settings = (PLUGIN / "pyproject.toml").read_text().replace("night-market", "ruins")
    (broken / "pyproject.toml").write_text(settings.replace("night_market", "ruins"))
    (broken / "bedlam_ruins").mkdir()
    (broken / "bedlam_ruins/ruins.toml").write_text("name = ")
    (broken / "bedlam_ruins/__init__.py").write_text("raise SystemExit('imported')")
    installed.install(build("wheel", tmp_path, PLUGIN), build("wheel", tmp_path, broken))
    assert "夜市" in installed.run("bedlam-rules", "play", "night-market")
    listing = " ".join(installed.run("bedlam-rules", "themes").split())
    assert "night-market package bedlam-night-market ok" in listing
    assert "ruins package bedlam-ruins broken:" in listing

    typing = [sys.executable, "-m", "mypy", "--strict", "--python-executable", installed.python]
    usage = Path(__file__).with_name("typed_usage.py")
    assert "Success" in installed.run(
        *typing, "--disallow-any-expr", usage, ROOT / "examples/search_bot.py"
    )


@pytest.mark.release
def test_the_sdist_works_alone(tmp_path):
    assert_works_with_no_extras(Environment(tmp_path, build("sdist", tmp_path)))


@pytest.mark.release
def test_a_git_url_works_alone(tmp_path):
    assert_works_with_no_extras(Environment(tmp_path, f"git+{ROOT.as_uri()}"))


@pytest.mark.release
def test_the_testing_extra_works_alone_and_is_typed(tmp_path):
    installed = Environment(tmp_path, f"{ROOT}[testing]")
    assert "passes" in installed.run("python", ROOT / "examples/offer_board.py")
    typing = [sys.executable, "-m", "mypy", "--strict", "--python-executable", installed.python]
    assert "Success" in installed.run(*typing, ROOT / "examples/offer_board.py")


@pytest.mark.release
def test_the_design_extra_works_alone(tmp_path):
    installed = Environment(tmp_path, f"{ROOT}[design]")
    installed.run("bedlam-rules", "simulate", "bedlam", "--games", "5", "--plot", "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.release
def test_the_tests_pass_with_the_oldest_attrs_and_hypothesis_allowed(tmp_path):
    project = PROJECT["project"]
    bounds = [*project["dependencies"], *project["optional-dependencies"]["testing"]]
    oldest = [bound.replace(">=", "==") for bound in bounds]
    tools = ["--group", f"{ROOT / 'pyproject.toml'}:test"]
    installed = Environment(tmp_path, "pip", "--editable", f"{ROOT}[design]", *oldest, *tools)
    assert " passed" in installed.run("python", "-m", "pytest", "--quiet", cwd=ROOT)


@pytest.mark.release
def test_a_theme_package_can_be_installed_to_be_edited(tmp_path):
    installed = Environment(
        tmp_path, ROOT, "--editable", shutil.copytree(PLUGIN, tmp_path / "package")
    )
    assert "夜市" in installed.run("bedlam-rules", "play", "night-market")


@pytest.mark.release
def test_release_1_0_opens_a_plain_game_and_asks_for_a_newer_release_for_any_other(tmp_path):
    old = Environment(tmp_path, f"git+{ROOT.as_uri()}@370b8d8")
    assert old.run("bedlam-rules", "--version") == "bedlam-rules 1.0.0\n"
    for at, tables in enumerate([{}, *NEW]):
        theme = Theme.from_data(ZOO | tables)
        (tmp_path / "game.json").write_text(dumps(play(theme, 3, seed=1)))
        (tmp_path / "zoo.toml").write_text(dump_theme(theme))
        for command in (["replay", "game.json"], ["show", "zoo.toml"]):
            assert (
                "needs a newer release" in old.run("bedlam-rules", *command, status=int(at > 0))
            ) == (at > 0)
