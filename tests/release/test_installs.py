import shutil
import sys
from pathlib import Path

import pytest

from tests.art.sample_images import png, svg
from tests.builders import ROOT, ZOO_TOML
from tests.docs.pages import blocks
from tests.release.environments import Environment, build, oldest_versions

PLUGIN = ROOT / "examples/theme_package"


def assert_works_with_no_extras(installed):
    sessions = [block.text for block in blocks(ROOT / "README.md") if block.language == "pycon"]
    (installed.folder / "readme.txt").write_text("\n".join(sessions), encoding="utf-8")
    assert "Test passed" in installed.run("python", "-m", "doctest", "-v", "readme.txt")
    listing = "from importlib.metadata import *; print(*sorted(d.name for d in distributions()))"
    assert installed.run("python", "-c", listing).split() == ["attrs", "bedlam-rules"]
    assert installed.run("bedlam-rules", "play", "bedlam", "--seed", "1").endswith("!\n")
    assert installed.run("bedlam-rules", "check", "pandemonio") == "pandemonio: ok\n"
    assert "worst lane" in installed.run("bedlam-rules", "simulate", "bedlam", "--games", "2")
    plotting = installed.run("bedlam-rules", "simulate", "bedlam", "--plot", "a.png", status=1)
    assert "bedlam-rules[design]" in plotting
    assert "bedlam-rules[design]" in installed.run(
        "bedlam-rules", "tune", "bedlam", "-o", "a.toml", status=1
    )
    assert "Wrote bedlam.html" in installed.run("bedlam-rules", "print", "bedlam")
    assert "bedlam-rules[serve]" in installed.run("bedlam-rules", "serve", status=1)
    exporting = installed.run("bedlam-rules", "export", "bedlam", "-o", "images", status=1)
    assert "bedlam-rules[export]" in exporting
    (installed.folder / "art").mkdir()
    (installed.folder / "art/Clown.svg").write_bytes(svg("<circle/>"))
    assert "Wrote" in installed.run("bedlam-rules", "print", "bedlam", "--art", "art")
    (installed.folder / "art/Candle.png").write_bytes(png())
    printing = installed.run("bedlam-rules", "print", "bedlam", "--art", "art", status=1)
    assert "bedlam-rules[art]" in printing
    for extra in ("testing", "learning"):
        importing = installed.run("python", "-c", f"import bedlam_rules.{extra}", status=1)
        assert f"bedlam-rules[{extra}]" in importing


@pytest.mark.slow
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
def test_the_tests_pass_with_the_oldest_version_allowed_of_every_dependency(tmp_path):
    oldest = oldest_versions()
    tools = ["--group", f"{ROOT / 'pyproject.toml'}:browser"]
    installed = Environment(tmp_path, "pip", "--editable", f"{ROOT}[all]", *oldest, *tools)
    for tests in ([], ["tests/browser/test_export.py"]):
        assert " passed" in installed.run("python", "-m", "pytest", "--quiet", *tests, cwd=ROOT)


@pytest.mark.release
def test_a_theme_package_can_be_installed_to_be_edited(tmp_path):
    installed = Environment(
        tmp_path, ROOT, "--editable", shutil.copytree(PLUGIN, tmp_path / "package")
    )
    assert "夜市" in installed.run("bedlam-rules", "play", "night-market")
